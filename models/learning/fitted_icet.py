def model(dbt, session):
    from crossexam.jobs.fitting.icet import fit_icet
    from crossexam.jobs.run import run_job

    dbt.ref("decision_versions")
    inputs = dbt.ref("problems"), dbt.ref("training_vectors"), dbt.ref("answer_vectors")
    return run_job(fit_icet, session, *inputs)
