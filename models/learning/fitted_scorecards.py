def model(dbt, session):
    from crossexam.jobs.fitting.scorecards import fit_scorecards
    from crossexam.jobs.run import run_job

    dbt.ref("decision_versions")
    inputs = dbt.ref("problems"), dbt.ref("training_vectors"), dbt.ref("answer_vectors")
    return run_job(fit_scorecards, session, *inputs)
