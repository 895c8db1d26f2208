"""Answers any questions about any texts, through a project's ledger."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from crossexam.jobs.listeners import Listener
from crossexam.jobs.run import Run
from crossexam.learning.data import Floats
from crossexam.operations.new_texts import models_for
from crossexam.project.config import Config
from crossexam.project.layout import Layout
from crossexam.project.settings import read_settings
from crossexam.project.task import Task
from crossexam.project.yaml_files import validate
from crossexam.reading.documents import read_texts

_NAME = "QuestionFeatures"
# An open question is never asked as it is, so the task asks the given questions alone.
NO_PRIMARY_QUESTION = "What are the answers?"


def question_features(
    layout: Layout, listener: Listener, answerer: str, questions: dict[str, str], texts: pa.Table
) -> Floats:
    """One row per row of `texts` and one column per question."""
    run = Run(Config(layout, read_settings(layout), {}), listener, command="transform")
    return answer_texts(run, {"answerers": [answerer]}, list(questions.values()), texts)


def answer_texts(
    run: Run, keys: dict[str, object], questions: Sequence[str], texts: pa.Table
) -> Floats:
    """`keys` are those of a task file. Every call with one `run` draws on the same budget."""
    content = keys | {
        "question": NO_PRIMARY_QUESTION,
        "documents": _NAME,
        "questions": {f"q{position}": text for position, text in enumerate(questions)},
    }
    task = validate(content, Task, _NAME)
    features = np.full((texts.num_rows, len(questions)), np.nan)
    if not questions or not any(text and text.strip() for text in texts["text"].to_pylist()):
        return features
    documents = read_texts(task, run.config.layout.root, texts)
    with models_for(run.for_task(_NAME, task), documents, {}) as (models, _):
        answered = models["answers"].filter("feature is not null")
        found = answered.select("document_id::int as i, question_id[2:]::int as j, feature")
        cells = found.fetchnumpy()
    features[cells["i"], cells["j"]] = cells["feature"]
    return features
