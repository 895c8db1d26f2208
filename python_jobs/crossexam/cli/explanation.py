"""Prints one decision so that a person can check it."""

from typing import Any

from crossexam.cli.terminal import quote, say, show_table
from crossexam.operations.weighing import Weighing, passages, weighings

_MOST_QUESTIONS = 20

Row = dict[str, Any]


def show_explanation(rows: list[Row]) -> None:
    first = rows[0]
    say(f"{first['task']} / {first['document_id']}: {first['primary_question']}")
    quoted = passages(rows, first["text"])
    if not quoted:
        say()
        quote(first["text"] or "(no text)")
    say()
    say(_decision(first))
    for weighing in weighings(rows, _MOST_QUESTIONS):
        say()
        _show_weights(weighing, first["kind"])
    for row in quoted[:_MOST_QUESTIONS]:
        say()
        finding = "Evidence" if row["answer"] == "yes" else "Closest passage"
        say(
            f"{finding}, characters {row['start_offset']} to {row['end_offset']}: {row['question']}"
        )
        quote(row["evidence"])


def _decision(row: Row) -> str:
    if row["predicted"] is None:
        return "No decision: the task has no classifier yet, or this document has too few answers."
    if row["kind"] == "regression":
        decision = f"Decision: {row['score']:.4g}."
    else:
        threshold = "" if row["threshold"] is None else f", threshold {row['threshold']:.2f}"
        decision = (
            f"Decision: {row['predicted'] or 'no class'} (score {row['score']:.2f}{threshold})."
        )
    decision += " It needs review." * bool(row["needs_review"])
    if row["label"] is not None:
        use = {"train": "training document, decided out of fold", "test": "test document"}
        decision += f" Label: {row['label'] or 'no class'} ({use.get(row['split'], 'not used')})."
    return decision


def _show_weights(weighing: Weighing, kind: str) -> None:
    shown, rest = weighing.shown, weighing.rest
    if weighing.name is None:
        show_table(["question", "answer", "P(yes)"], map(_answer, shown + rest))
        return
    lines = [
        (*_answer(row), _share(row["mean_answer"]), f"{row['contribution']:+.2f}") for row in shown
    ]
    if rest:
        lines.append((f"{len(rest)} other questions", "", "", "", f"{weighing.rest_weight:+.2f}"))
    if kind == "regression":
        heading, summed = "weight", "Total"
    else:
        heading = f"weight for {weighing.name}"
        summed = f"Total, the log-odds of {weighing.probability:.2f}"
    lines += [
        ("Base value", "", "", "", f"{weighing.base_value:+.2f}"),
        (summed, "", "", "", f"{weighing.total:+.2f}"),
    ]
    show_table(["question", "answer", "P(yes)", "usual", heading], lines)


def _answer(row: Row) -> tuple[str, str, str]:
    answer = (row["answer"] or f"({row['status']})") + " (student)" * row["by_student"]
    return row["question"], answer, _share(row["p_yes"])


def _share(value: float | None) -> str:
    return "" if value is None else f"{value:.2f}"
