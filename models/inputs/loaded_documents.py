def model(dbt, session):
    from crossexam.jobs.loading.documents import load_documents
    from crossexam.jobs.run import run_job

    dbt.ref("source_versions")
    return run_job(load_documents, session, dbt.this, dbt.ref("table_sources"))
