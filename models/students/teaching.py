def model(dbt, session):
    from crossexam.jobs.answering.teaching import teach_students
    from crossexam.jobs.run import run_job

    dbt.ref("asking")
    inputs = {
        "student_texts": dbt.ref("student_texts"),
        "documents": dbt.ref("documents"),
        "tasks": dbt.ref("tasks"),
        "task_answerers": dbt.ref("task_answerers"),
        "questions": dbt.ref("questions"),
        "reply_words": dbt.ref("reply_words"),
        "loaded_recordings": dbt.ref("loaded_recordings"),
    }
    return run_job(teach_students, session, inputs)
