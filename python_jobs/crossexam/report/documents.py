"""Chooses the documents that the page has room for, and renders each with its reasons."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import batched, chain, groupby

from duckdb import DuckDBPyConnection
from markupsafe import Markup

from crossexam.databases import literal, records
from crossexam.operations.explain import EXPLANATIONS
from crossexam.operations.weighing import passages, weighings
from crossexam.report.formats import classes_of
from crossexam.report.queries import Row, query, set_variables
from crossexam.report.rendering import macros

_MOST_QUESTIONS = 8
_FEWEST_CHARACTERS = 1500
_SMALLEST_CARD = 200
_BYTES_AT_ONCE = 10_000_000


@dataclass(frozen=True)
class Card:
    document_id: str
    position: int
    predicted: str | None
    standing: str
    is_cut: bool
    html: Markup
    # On the page, where a document that another section names is shown there too.
    size: int


def fit_documents(
    snapshot: DuckDBPyConnection, tasks: list[Row], room: int, most: int | None
) -> None:
    """Give each task its `cards`: `most` of them, or without it what fits in `room` bytes.

    The smallest task goes first, and leaves what it does not need to the others.
    """
    for done, task in enumerate(sorted(tasks, key=lambda task: task["documents"])):
        share = max(room, 0) // (len(tasks) - done)
        count = min(task["documents"], share // _SMALLEST_CARD if most is None else most)
        task["most_characters"] = max(_FEWEST_CHARACTERS, share // max(2 * count, 1))
        for card in _cards(snapshot, task, count):
            if most is None and card.size > share:
                break
            task["cards"].append(card)
            share -= card.size
            room -= card.size


def _cards(snapshot: DuckDBPyConnection, task: Row, count: int) -> Iterator[Card]:
    """The most wanted first."""
    changed = [row["examples"] for row in task["changes"] if row["change"] == "decision_changed"]
    named = [row["document_id"] for row in chain(task["suspects"], *changed)]
    set_variables(snapshot, task=task["task"], count=str(count), named=named)
    standings = {row["document_id"]: row["standing"] for row in query(snapshot, "candidates")}
    bytes_each = max(len(task["answers"]), 1) * (1000 + task["mean_characters"])
    for ids in batched(standings, max(1, _BYTES_AT_ONCE // bytes_each), strict=False):
        own = f"task = {literal(task['task'])} and document_id in ({', '.join(map(literal, ids))})"
        rows = records(snapshot.execute(EXPLANATIONS.format(documents=own)))
        explained = {key: list(part) for key, part in groupby(rows, lambda r: r["document_id"])}
        found = snapshot.execute(
            "select document_id, position, text, label, source_label, split, predicted, score, "
            "needs_review, by_student "
            f"from documents left join decisions using (task, document_id) where {own}"
        )
        documents = {row["document_id"]: row for row in records(found)}
        for key in ids:
            document = documents[key] | {"standing": standings[key]}
            yield _card(task, document, explained.get(key, []), 1 + named.count(key))


def _card(task: Row, document: Row, rows: list[Row], copies: int) -> Card:
    weighed = weighings(rows, _MOST_QUESTIONS)
    evidence: dict[int, list[Row]] = {}
    for row in passages([row for one in weighed for row in one.shown], document["text"]):
        evidence.setdefault(row["start_offset"], []).append(row)
    decided = classes_of(document["predicted"], task["kind"])
    tags = [f"c{at}" for at, row in enumerate(task["decided"]) if row["class"] in decided]
    html = macros("document.html").card(task, document, weighed, evidence.values(), tags)
    return Card(
        **{name: document[name] for name in ("document_id", "position", "predicted", "standing")},
        is_cut=len(document["text"] or "") > task["most_characters"],
        html=html,
        size=copies * len(html.encode()),
    )
