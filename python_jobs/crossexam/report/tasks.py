"""Gathers what the report says about one task, apart from its documents."""

from duckdb import DuckDBPyConnection

from crossexam.databases import has_table
from crossexam.report.drift import titled_checks
from crossexam.report.queries import Row, query, set_variables
from crossexam.report.verdicts import judge

_SETTINGS = ("task", "answerer", "kind")
_PARTS = (
    "answers",
    "bands",
    "changes",
    "classes",
    "confusion",
    "decided",
    "drift_spells",
    "missing",
    "question_counts",
    "review",
    "suspects",
    "value_pairs",
)


def gather_task(snapshot: DuckDBPyConnection, settings: Row, scores: list[Row]) -> Row:
    """The task's row of `tasks`, its sizes and its verdict, and the rows of each part by name.

    Its `cards` stay empty until it is known how much room the page has for documents.
    """
    split = scores[0]["split"] if scores else "test"
    set_variables(snapshot, split=split, **{key: settings[key] for key in _SETTINGS})
    (sizes,) = query(snapshot, "sizes")
    task = settings | sizes | {name: query(snapshot, name) for name in _PARTS}
    return task | {
        "split": split,
        "scores": scores,
        "cards": [],
        "checks": titled_checks(snapshot),
        "verdict": judge(scores, sizes["has_classifier"]),
        "obstacle": None if sizes["has_classifier"] else _obstacle(snapshot, settings),
        "audit": query(snapshot, "audit") if has_table(snapshot, "audit_results") else [],
    }


def _obstacle(snapshot: DuckDBPyConnection, settings: Row) -> str | None:
    from crossexam.learning.data import Labels, obstacle  # Only here is numpy needed.

    training = query(snapshot, "training_labels")
    labels, units = ([row[column] for row in training] for column in ("label", "unit"))
    return obstacle(Labels(settings["kind"], labels, units))
