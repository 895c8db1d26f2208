"""Searches the paper's classifier families, and predicts with the best setting of each."""

from collections.abc import Iterator

import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from crossexam.jobs.fitting import results
from crossexam.jobs.fitting.problems import Problem, answer_problems, digest, with_documents
from crossexam.jobs.run import Run
from crossexam.jobs.tables import FLAG, stack, with_constants

_SCHEMA = pa.schema(
    results.PROBLEM_COLUMNS
    | results.CLASSIFIER_COLUMNS
    | results.PREDICTION_COLUMNS
    | {"is_chosen": FLAG}
)
_STEP = "Searching ICE-T's classifiers"


def fit_icet(
    run: Run,
    ledger: DuckDBPyConnection,
    problems: DuckDBPyRelation,
    training: DuckDBPyRelation,
    vectors: DuckDBPyRelation,
) -> pa.Table:
    undecided = results.undecided(ledger, "fitted_icet", vectors)
    wanted = answer_problems(problems.filter("'icet' in compare_with"), training)
    pairs = ((one, with_documents(one, undecided)) for one in wanted if not one.obstacle)
    work = [(problem, new) for problem, new in pairs if new.table.num_rows]
    tables: list[pa.Table] = []
    for done, (problem, new) in enumerate(work):
        run.progress(_STEP, done, len(work))
        tables += _families(run, ledger, problem, new)
        run.progress(_STEP, done + 1, len(work))
    return stack(tables, _SCHEMA)


def _families(
    run: Run, ledger: DuckDBPyConnection, problem: Problem, new: Problem
) -> Iterator[pa.Table]:
    from crossexam.learning import icet

    train = problem.answers.take(problem.train)
    inputs_hash = digest(problem.labels_hash, train.value)
    candidates = results.remembered(
        run,
        ledger,
        "icet",
        inputs_hash,
        lambda: [vars(candidate) for candidate in icet.search(train, problem.labels)],
    )
    names = {"task": problem.task, "answerer": problem.answerer}
    # The families that lost are only scored, to show what picking on test would report.
    test = new.side("test")
    for rank, candidate in enumerate(candidates if len(new.train) or len(test) else candidates[:1]):
        fit = icet.fit(icet.Candidate(**candidate), train, problem.labels)
        table = results.apply_fit(new, fit, new.answers.take, test if rank else None)
        classifier = results.classifier_columns(problem, "icet", inputs_hash, vars(fit))
        yield with_constants(table, _SCHEMA, is_chosen=rank == 0, **names, **classifier)
