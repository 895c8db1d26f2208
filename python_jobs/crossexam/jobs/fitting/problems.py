"""One task's documents as a classifier sees them, and the hashes that say when they changed."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.metadata import version
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyRelation

from crossexam.databases import records
from crossexam.jobs.tables import matrix, where
from crossexam.kinds import Kind, Metric
from crossexam.learning.data import Answers, Floats, Integers, Labels, obstacle

_VERSION = version("crossexam")


def digest(*parts: Any) -> str:
    """A hash of arrays and JSON values, and of this release, whose methods may differ."""
    sha = hashlib.sha256()
    for part in (_VERSION, *parts):
        if isinstance(part, np.ndarray):
            sha.update(json.dumps(part.shape).encode() + part.tobytes())
        else:
            sha.update(json.dumps(part).encode())
    return sha.hexdigest()[:32]


@dataclass(frozen=True)
class Problem:
    """Rows are ordered by content, so that renaming or reordering documents changes no fit."""

    task: str
    answerer: str | None
    kind: Kind
    metric: Metric
    table: pa.Table
    question_ids: tuple[str, ...] = ()
    training_documents: int = 0

    def column(self, name: str, positions: Integers | None = None) -> list[Any]:
        column = self.table[name]
        return (column if positions is None else column.take(positions)).to_pylist()

    def side(self, split: str) -> Integers:
        return np.flatnonzero(pc.equal(self.table["split"], split).to_numpy())

    @cached_property
    def train(self) -> Integers:
        return self.side("train")

    @cached_property
    def labels(self) -> Labels:
        values, units = (self.column(name, self.train) for name in ("label", "unit"))
        return Labels(self.kind, values, units, self.metric)

    @cached_property
    def obstacle(self) -> str | None:
        lack, answered = obstacle(self.labels), len(self.train)
        if lack and answered < self.training_documents:
            return (
                f"Only {answered:,} of its {self.training_documents:,} training documents have at "
                "least half of their answers. The table `missing_answers` says why."
            )
        return lack

    @cached_property
    def answers(self) -> Answers:
        return Answers(self.question_ids, self._matrix("value"), self._matrix("p_yes"))

    @cached_property
    def usual(self) -> Answers | None:
        """A fair sample, where documents were picked for labelling and so are none."""
        is_usual = self.table["is_usual"].to_numpy()
        return self.answers.take(is_usual) if is_usual.any() else None

    @cached_property
    def labels_hash(self) -> str:
        texts = self.column("text_hash", self.train)
        return digest(self.kind, self.metric, self.labels.values, self.labels.groups, texts)

    @cached_property
    def work_hash(self) -> str:
        """Covers every row, in training or not, and the names that the results are filed under."""
        columns = [self.column(name) for name in ("document_id", "split", "text_hash")]
        answers = (self.answers.value, self.answers.p_yes) if self.question_ids else ()
        names = (self.task, self.answerer, self.question_ids)
        return digest(*names, self.labels_hash, *columns, *answers)

    def _matrix(self, name: str) -> Floats:
        return matrix(self.table[name].combine_chunks(), len(self.question_ids))


def problem_of(settings: dict[str, Any], answerer: str | None, table: pa.Table) -> Problem:
    metric: Metric = "macro_f1" if settings["kind"] == "regression" else settings["metric"]
    question_ids = tuple(settings.get("question_ids", ()))
    training = settings.get("training_documents", 0)
    return Problem(
        settings["task"], answerer, settings["kind"], metric, table, question_ids, training
    )


def answer_problems(problems: DuckDBPyRelation, vectors: DuckDBPyRelation) -> Iterator[Problem]:
    for row in records(problems.order("task, answerer")):
        yield problem_of(row, row["answerer"], _rows_of(vectors, row["task"], row["answerer"]))


def with_documents(problem: Problem, vectors: DuckDBPyRelation) -> Problem:
    """The same problem, about its share of these documents."""
    return replace(problem, table=_rows_of(vectors, problem.task, problem.answerer))


def _rows_of(vectors: DuckDBPyRelation, task: str, answerer: str | None) -> pa.Table:
    own = where(vectors, task=task, answerer=answerer).select("* exclude (task, answerer)")
    return own.order("unit, text_hash, label, value, p_yes, document_id").to_arrow_table()
