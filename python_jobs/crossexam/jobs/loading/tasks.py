"""Turns the task files and their answerers into a table."""

from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from crossexam.jobs.run import Run
from crossexam.jobs.tables import COUNT, FLAG, NUMBER, TEXT
from crossexam.project.settings import RecordedSettings
from crossexam.project.task import Task
from crossexam.proposing.wording import is_yes_no
from crossexam.reading.files import stamp
from crossexam.reading.source import Source

_ANSWERER = {"answerer": TEXT, "fingerprint": TEXT, "passage_characters": COUNT, "unknown_as": TEXT}
_SCHEMA = pa.schema(
    {
        "task": TEXT,
        "question": TEXT,
        "is_yes_no": FLAG,
        "class_question": TEXT,
        "questions": pa.list_(pa.struct({"question_id": TEXT, "question": TEXT})),
        "answerers": pa.list_(pa.struct(_ANSWERER)),
        "metric": TEXT,
        "compare_with": pa.list_(TEXT),
        "passages_per_question": COUNT,
        "embedder": TEXT,
        "task_group": TEXT,
        "precision": NUMBER,
        "discovered": FLAG,
        "student": pa.struct({"agreement": NUMBER, "sample": COUNT}),
        "is_asked": FLAG,
        "documents_digest": TEXT,
        "recordings_digest": TEXT,
    }
)


def load_tasks(run: Run, _: DuckDBPyConnection) -> pa.Table:
    def describe(answerer: str) -> dict[str, Any]:
        settings = run.config.answerer(answerer)
        if isinstance(settings, RecordedSettings):
            return {"answerer": answerer}
        return {
            "answerer": answerer,
            "fingerprint": run.answerer(answerer).fingerprint,
            "passage_characters": settings.passage_characters,
        }

    tasks = [
        task.model_dump()
        | {
            "task": name,
            "is_yes_no": is_yes_no(task.question),
            "questions": list(task.questions.items()),
            "answerers": [
                describe(answerer) | {"unknown_as": task.reads_unknown_as(answerer)}
                for answerer in task.answerers
            ],
            "is_asked": run.only_task in (None, name),
        }
        | _digests(run, task)
        for name, task in run.config.tasks.items()
        if not run.is_empty
    ]
    return pa.Table.from_pylist(tasks, _SCHEMA)


def _digests(run: Run, task: Task) -> dict[str, str]:
    """While these stay the same, the task's files are not read again. A table always is."""
    root, recordings = run.config.layout.root, run.config.recordings(task)
    reading = task.model_dump_json(include={*Source.model_fields, "precision"})
    files = stamp(task.paths, root) if isinstance(task.documents, str) else run.run_id
    return {
        "documents_digest": reading + files,
        "recordings_digest": repr(recordings) + stamp(recordings.values(), root),
    }
