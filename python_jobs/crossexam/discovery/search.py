"""Screens candidate questions on growing samples, and keeps the few that add held-out skill."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from crossexam.discovery.clauses import Clauses
from crossexam.discovery.corpus import Corpus, Embed
from crossexam.discovery.phrases import Phrases
from crossexam.discovery.ridge import Ridge, best_columns, standardised
from crossexam.learning.data import Floats, Integers, Labels
from crossexam.learning.targets import Target, encode

# Given questions and rows, each answer from 0 to 1, or NaN.
type Ask = Callable[[Sequence[str], Sequence[int]], Floats]
# Given a few rows that differ in their labels, questions that a model wrote.
type Write = Callable[[Sequence[int]], Sequence[str]]

MOST_DOCUMENTS = 400
_EXAMPLES = 6
# A round draws candidates. Each of its steps asks about so many documents, and keeps the best.
# Questions are counted for each one that is wanted. Round two starts from the errors of round one.
_ROUNDS = (
    (4.0, ((48, 2.0), (128, 1.2))),
    (1.4, ((128, 0.3),)),
)
_FEWEST_WANTED = 6


@dataclass(frozen=True)
class Found:
    """`worth` is the share of the labels' variance that is lost without the question.

    `example` is the row with the strongest Yes, and `argues_for` the class that Yes goes with.
    """

    question: str
    worth: float
    example: int
    argues_for: str


def discover(
    texts: Sequence[str],
    labels: Labels,
    known: Sequence[str],
    count: int,
    ask: Ask,
    embed: Embed,
    write: Write | None = None,
) -> list[Found]:
    """At most `count` questions, the best first, that add to the `known` ones."""
    whole = encode(labels)
    rows = _balanced(whole)[:MOST_DOCUMENTS]
    target = whole.take(rows)
    corpus = Corpus([texts[row] for row in rows], [labels.groups[row] for row in rows], embed)
    sources = ((Phrases(corpus), 0.7), (Clauses(corpus), 0.3))

    def answers(questions: Sequence[str], size: int = len(rows)) -> Floats:
        return ask(questions, rows[:size].tolist())

    kept: list[str] = []
    tried, wanted = set(known), max(count, _FEWEST_WANTED)
    model = Ridge.of(target, _readings(answers(known)))
    for drawn, steps in _ROUNDS:
        written = write(rows[_hardest(target, model)].tolist()) if write else ()
        candidates = [one for one in dict.fromkeys(written) if one not in tried]
        for source, part in sources:
            candidates += source.questions(
                model, round(part * drawn * wanted), {*tried, *candidates}
            )
        tried.update(candidates)
        for size, share in steps:
            given = _readings(answers([*known, *kept, *candidates], size))
            old, new = np.split(given, [len(known) + len(kept)], axis=1)
            sample = Ridge.of(target.take(slice(size)), old)
            candidates = [candidates[at] for at in best_columns(sample, new, round(share * wanted))]
        kept += candidates
        given = _readings(answers([*known, *kept]))
        model = Ridge.of(target, given)

    old, new = np.split(given, [len(known)], axis=1)
    chosen = best_columns(Ridge.of(target, old), new, count, must_help=True)

    def loss(columns: list[int]) -> float:
        return Ridge.of(target, np.column_stack([old, new[:, columns]])).loss()

    with_all, with_none = loss(chosen), Ridge.of(target, old[:, :0]).loss()
    return [
        Found(
            kept[at],
            (loss([other for other in chosen if other != at]) - with_all) / with_none,
            int(rows[new[:, at].argmax()]),
            _argues_for(target, new[:, at]),
        )
        for at in chosen
    ]


def _readings(answers: Floats) -> Floats:
    """The scorecard reads both a probability and its log odds."""
    bounded = answers.clip(0.01, 0.99)
    return standardised(standardised(answers) + standardised(np.log(bounded / (1 - bounded))))


def _strata(target: Target) -> Integers:
    if target.kind != "regression":
        return target.codes
    values = target.y[:, 0]
    return np.searchsorted(np.quantile(values, [0.25, 0.5, 0.75]), values)


def _in_turn(strata: Integers, order: Integers) -> Integers:
    """The rows in this order, but with the strata taking turns."""
    turn = np.empty(len(order), int)
    for stratum in np.unique(strata):
        own = strata[order] == stratum
        turn[own] = np.arange(own.sum())
    return order[np.argsort(turn, kind="stable")]


def _balanced(target: Target) -> Integers:
    """Every beginning of these rows holds as much of each rare class as it can."""
    return _in_turn(_strata(target), np.argsort(target.rank))


def _hardest(target: Target, model: Ridge) -> Integers:
    order = np.argsort(-(model.errors() ** 2).sum(axis=1), kind="stable")
    return _in_turn(_strata(target), order)[:_EXAMPLES]


def _argues_for(target: Target, column: Floats) -> str:
    leans = column @ standardised(target.y)
    if target.kind == "binary":
        return "yes" if leans[0] > 0 else "no"
    if target.kind == "regression":
        return "higher" if leans[0] > 0 else "lower"
    return target.classes[int(leans.argmax())]
