"""Fits the baselines that read the text itself: `tfidf` and `embedding`."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from crossexam.databases import records
from crossexam.errors import UserError
from crossexam.jobs.fitting import results
from crossexam.jobs.fitting.embeddings import stored_embeddings
from crossexam.jobs.fitting.problems import Problem, digest, problem_of
from crossexam.jobs.run import Run
from crossexam.jobs.tables import TEXT, where, with_constants
from crossexam.learning.data import Fit, Integers

_SCHEMA = results.result_schema(
    results.CLASSIFIER_COLUMNS | results.PREDICTION_COLUMNS | {"method": TEXT}
)


def fit_baselines(
    run: Run,
    ledger: DuckDBPyConnection,
    this: object,
    tasks: DuckDBPyRelation,
    texts: DuckDBPyRelation,
) -> pa.Table:
    work = []
    for task in records(tasks.filter("list_has_any(compare_with, ['tfidf', 'embedding'])")):
        own = where(texts, task=task["task"]).order("unit, text_hash, label, document_id")
        problem = problem_of(task, None, own.to_arrow_table())
        if "tfidf" in task["compare_with"]:
            work.append(results.Work(problem, _tfidf, ("tfidf",)))
        if "embedding" in task["compare_with"]:
            embed = partial(_embedding, run, ledger, task["embedder"])
            work.append(results.Work(problem, embed, ("embedding", task["embedder"])))
    return results.refresh(run, ledger, this, _SCHEMA, "Fitting baselines", work)


def _tfidf(problem: Problem) -> Iterator[pa.Table]:
    from crossexam.learning.baselines import fit_tfidf

    texts = partial(problem.column, "text")
    yield _rows(problem, "tfidf", "", fit_tfidf(texts(problem.train), problem.labels), texts)


def _embedding(
    run: Run, ledger: DuckDBPyConnection, embedder: str, problem: Problem
) -> Iterator[pa.Table]:
    from crossexam.learning.baselines import fit_embedding

    try:
        vectors = stored_embeddings(run, ledger, embedder, problem.table)
    except UserError as error:
        run.stop_if_cancelled()
        raise UserError(
            f"tasks/{problem.task}.yml, the `embedding` baseline: {error}\n"
            "Name a model or folder under `embedder:`, or set `compare_with: [tfidf, icet]`."
        ) from None
    fit = fit_embedding(vectors[problem.train], problem.labels)
    yield _rows(problem, "embedding", embedder, fit, vectors.__getitem__)


def _rows(
    problem: Problem, method: str, model: str, fit: Fit, inputs: Callable[[Integers], Any]
) -> pa.Table:
    inputs_hash = digest(problem.labels_hash, model)
    classifier = results.classifier_columns(problem, method, inputs_hash, vars(fit))
    table = results.apply_fit(problem, fit, inputs, None)
    return with_constants(table, _SCHEMA, method=method, **classifier)
