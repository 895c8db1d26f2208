def model(dbt, session):
    from crossexam.jobs.loading.recordings import load_recordings
    from crossexam.jobs.run import run_job

    dbt.ref("recording_versions")
    return run_job(load_recordings, session)
