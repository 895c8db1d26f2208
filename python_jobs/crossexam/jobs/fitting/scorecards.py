"""Fits method `crossexam`, and decides every document with its reasons."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from crossexam.jobs.fitting import results
from crossexam.jobs.fitting.problems import Problem, answer_problems, digest, with_documents
from crossexam.jobs.run import Run
from crossexam.jobs.tables import NUMBER, TEXT, stack, with_constants
from crossexam.learning.scorecard import Decisions, Scorecard

_REASON = pa.struct({"class": TEXT, "base_value": NUMBER, "contributions": pa.list_(NUMBER)})
DECISION_COLUMNS = results.PREDICTION_COLUMNS | {"reasons": pa.list_(_REASON)}
_SCHEMA = pa.schema(
    results.PROBLEM_COLUMNS
    | results.CLASSIFIER_COLUMNS
    | DECISION_COLUMNS
    | {"stored_as": TEXT, "final_predicted": TEXT}
)


def fit_scorecards(
    run: Run,
    ledger: DuckDBPyConnection,
    problems: DuckDBPyRelation,
    training: DuckDBPyRelation,
    vectors: DuckDBPyRelation,
) -> pa.Table:
    undecided = results.undecided(ledger, "fitted_scorecards", vectors)
    tables = []
    for problem in answer_problems(problems, training):
        if problem.obstacle:
            run.listener.warn(
                f"{problem.task} has no classifier for `{problem.answerer}`. {problem.obstacle}"
            )
            continue
        run.stop_if_cancelled()
        # Stored even where nothing is undecided: `predict` needs it, and the ledger may be new.
        inputs_hash, stored = scorecard_of(run, ledger, problem)
        names = {"task": problem.task, "answerer": problem.answerer, "stored_as": inputs_hash}
        names |= results.classifier_columns(problem, "crossexam", inputs_hash, stored)
        for table in decide(with_documents(problem, undecided), stored):
            tables.append(with_constants(table, _SCHEMA, **names))
    return stack(tables, _SCHEMA)


def scorecard_of(
    run: Run, ledger: DuckDBPyConnection, problem: Problem
) -> tuple[str, dict[str, Any]]:
    """The fit to a problem's training documents, and its key in the ledger."""
    train = problem.answers.take(problem.train)
    usual = (problem.usual.value, problem.usual.p_yes) if problem.usual else ()
    key = digest(problem.labels_hash, train.question_ids, train.value, train.p_yes, *usual)
    return key, results.remembered(run, ledger, "crossexam", key, partial(_fit, problem))


def decide(problem: Problem, stored: dict[str, Any]) -> Iterator[pa.Table]:
    """A text that was trained on goes to the scorecard that never saw it, wherever it turns up."""
    cards = [*stored["held_out"], stored["final"]]
    fold_of_text = dict(zip(stored["text_hashes"], stored["folds"], strict=True))
    fold_of_text.pop(None, None)
    folds = np.array([fold_of_text.get(text, -1) for text in problem.column("text_hash")], int)
    if len(problem.train):
        folds[problem.train] = stored["folds"]
    for fold in np.unique(folds):
        positions = np.flatnonzero(folds == fold)
        answers = problem.answers.take(positions)
        decisions = Scorecard.from_json(cards[fold]).decide(answers)
        table = results.prediction_rows(problem, positions, decisions.predictions)
        # For the drift checks, which must read every document with one and the same scorecard.
        final = (
            Scorecard.from_json(cards[-1]).predict(answers) if fold >= 0 else decisions.predictions
        )
        table = table.append_column("final_predicted", pa.array(final.predicted, TEXT))
        yield table.append_column("reasons", _reasons(decisions, len(positions)))


def _fit(problem: Problem) -> dict[str, Any]:
    from crossexam.learning.fitting import fit_scorecard

    fit = fit_scorecard(problem.answers.take(problem.train), problem.labels, problem.usual)
    return {
        "family": fit.family,
        "parameters": fit.parameters,
        "threshold": fit.threshold,
        "cv_score": fit.cv_score,
        "final": fit.final.to_json(),
        "held_out": [card.to_json() for card in fit.held_out],
        "folds": fit.folds.tolist(),
        "text_hashes": problem.column("text_hash", problem.train),
    }


def _reasons(decisions: Decisions, documents: int) -> pa.ListArray:
    entries, questions = decisions.contributions.shape
    contributions = pa.ListArray.from_arrays(
        np.arange(entries + 1) * questions, decisions.contributions.ravel()
    )
    reasons = pa.StructArray.from_arrays(
        [pa.array(decisions.classes, TEXT), decisions.base, contributions], fields=list(_REASON)
    )
    starts = np.searchsorted(decisions.rows, np.arange(documents + 1))
    return pa.ListArray.from_arrays(starts, reasons)
