def model(dbt, session):
    from crossexam.jobs.answering.estimates import estimate_pending
    from crossexam.jobs.run import run_job

    return run_job(estimate_pending, session, dbt.ref("workloads"), dbt.ref("student_texts"))
