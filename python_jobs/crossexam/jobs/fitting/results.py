"""Gathers a fitting job's rows, and reuses those of the last build where nothing changed."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from crossexam.jobs.fitting.problems import Problem, digest
from crossexam.jobs.run import Run
from crossexam.jobs.tables import NUMBER, TEXT, stack, where, with_constants
from crossexam.jobs.versions import stale
from crossexam.learning.data import Fit, Integers, Predictions

PROBLEM_COLUMNS = {"task": TEXT, "answerer": TEXT}
CLASSIFIER_COLUMNS = {
    "classifier_id": TEXT,
    "family": TEXT,
    "parameters": TEXT,
    "threshold": NUMBER,
    "cv_score": NUMBER,
}
PREDICTION_COLUMNS = {"document_id": TEXT, "predicted": TEXT, "score": NUMBER}


def result_schema(columns: dict[str, pa.DataType]) -> pa.Schema:
    return pa.schema({"work_hash": TEXT} | PROBLEM_COLUMNS | columns)


@dataclass(frozen=True)
class Work:
    """`settings` is whatever decides the rows, beside the problem itself."""

    problem: Problem
    compute: Callable[[Problem], Iterable[pa.Table]]
    settings: tuple[str, ...] = ()


def refresh(
    run: Run,
    cursor: DuckDBPyConnection,
    this: object,
    schema: pa.Schema,
    step: str,
    work: Iterable[Work],
) -> pa.Table:
    """The rows of every problem that can be fitted. `this` is the table that they will replace."""
    possible = [one for one in work if one.problem.obstacle is None]
    hashes = [digest(one.problem.work_hash, one.settings) for one in possible]
    known = set() if run.is_full_refresh else _known_hashes(cursor, this)
    total = len(set(hashes) - known)

    def tables() -> Iterator[pa.Table]:
        done = 0
        for one, work_hash in zip(possible, hashes, strict=True):
            if work_hash in known:
                yield where(cursor.sql(f"from {this}"), work_hash=work_hash).to_arrow_table()
                continue
            run.progress(step, done, total)
            names = {"task": one.problem.task, "answerer": one.problem.answerer}
            for table in one.compute(one.problem):
                yield with_constants(table, schema, work_hash=work_hash, **names)
            done += 1
            run.progress(step, done, total)

    return stack(tables(), schema)


def _known_hashes(cursor: DuckDBPyConnection, this: object) -> set[str]:
    try:
        return {row[0] for row in cursor.sql(f"select distinct work_hash from {this}").fetchall()}
    except duckdb.CatalogException:
        return set()


def undecided(
    cursor: DuckDBPyConnection, model: str, vectors: DuckDBPyRelation
) -> DuckDBPyRelation:
    """What a versioned model has to decide: all of a task's training documents, or none."""
    return cursor.sql(
        f"from ({vectors.sql_query()}) semi join ({stale(model)}) using (task, document_id)"
    )


def remembered(
    run: Run, ledger: DuckDBPyConnection, method: str, inputs_hash: str, fit: Callable[[], Any]
) -> Any:
    """The JSON value that `fit` gives, computed once for these inputs and kept in the ledger."""
    if (fitted := recall(ledger, method, inputs_hash)) is not None:
        return fitted
    ledger.execute(
        "insert into ledger.classifiers values (?, ?, ?, ?)",
        [inputs_hash, method, json.dumps(fit()), run.run_id],
    )
    return recall(ledger, method, inputs_hash)


def recall(ledger: DuckDBPyConnection, method: str, inputs_hash: str) -> Any:
    found = ledger.execute(
        "select fitted from ledger.classifiers where method = ? and inputs_hash = ?",
        [method, inputs_hash],
    ).fetchall()
    return json.loads(found[0][0]) if found else None


def prediction_rows(problem: Problem, positions: Integers, predictions: Predictions) -> pa.Table:
    return pa.table(
        {
            "document_id": problem.table["document_id"].take(positions),
            "predicted": pa.array(predictions.predicted, TEXT),
            "score": pa.array(predictions.score, NUMBER),
        }
    )


def classifier_columns(
    problem: Problem, method: str, inputs_hash: str, fit: dict[str, Any]
) -> dict[str, Any]:
    return {
        "classifier_id": digest(problem.task, problem.answerer, method, inputs_hash)[:16],
        "family": fit["family"],
        "parameters": json.dumps(fit["parameters"], sort_keys=True),
        "threshold": fit["threshold"],
        "cv_score": fit["cv_score"],
    }


def apply_fit(
    problem: Problem, fit: Fit, inputs: Callable[[Integers], Any], others: Integers | None
) -> pa.Table:
    """Out-of-fold predictions for the training rows, and the fit's own for `others` or the rest."""
    if others is None:
        others = np.setdiff1d(np.arange(problem.table.num_rows), problem.train)
    parts = [prediction_rows(problem, problem.train, fit.out_of_fold)] if len(problem.train) else []
    if len(others):
        parts.append(prediction_rows(problem, others, fit.predict(inputs(others))))
    return pa.concat_tables(parts)
