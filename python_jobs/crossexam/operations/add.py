"""Checks a set of documents and writes its task file."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa

from crossexam.operations.new_files import NewFile, as_written
from crossexam.project.config import Config
from crossexam.project.layout import Layout
from crossexam.project.settings import read_settings
from crossexam.project.task import RESERVED_IDS, Task
from crossexam.project.yaml_files import validate
from crossexam.proposing.wording import name_questions
from crossexam.reading.documents import Documents, read_documents


def add_task(
    layout: Layout,
    name: str,
    documents: Path | pa.Table,
    question: str,
    questions: Sequence[str] | Mapping[str, str],
    keys: dict[str, Any],
) -> tuple[Task, Documents]:
    """`keys` are further keys of the task file. A table is saved into the project's `data`."""
    new = NewFile(layout, layout.tasks, "task", name, documents)
    if keys.get("labels"):
        keys = keys | {"labels": as_written(Path(keys["labels"]), layout)}
    content = {"question": question, "documents": as_written(new.data, layout)} | keys
    if questions:
        content["questions"] = with_ids(questions)

    task = validate(content, Task, f"tasks/{name}.yml")
    Config(layout, read_settings(layout), {name: task})
    found = read_documents(task, layout.root, None if isinstance(documents, Path) else documents)
    if found.kind != "binary":
        # Written down, so that later labels cannot turn it into another kind of task.
        content = {"question": question, "type": found.kind} | content
    new.write(content)
    return task, found


def with_ids(questions: Sequence[str] | Mapping[str, str]) -> dict[str, str]:
    if isinstance(questions, Mapping):
        return dict(questions)
    return name_questions([questions] if isinstance(questions, str) else questions, RESERVED_IDS)
