"""Recognise a table's header, which may stand below a title, by the names sought in it."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from crossexam.reading.cells import folded

HEADER_SEARCH_ROWS = 50
_LONGEST_NAME = 1000


@dataclass(frozen=True)
class Request:
    """What to take from a table file.

    `names` holds the `name_key` of every column that may be needed. The right table has one of
    `essential`, whose likelier names rank higher. `prefix` starts the task file's keys for
    `sheet` and `encoding`, and is None where the user has no such keys. With `any_sheet`,
    another sheet will do where the named one is missing. `most_rows` replaces the usual limit.
    """

    names: frozenset[str]
    essential: Mapping[str, int]
    sheet: str | None = None
    encoding: str | None = None
    prefix: str | None = None
    any_sheet: bool = False
    most_rows: int | None = None

    def setting(self, key: str) -> str | None:
        return None if self.prefix is None else self.prefix + key

    def positions(self, header: Sequence[str]) -> list[int]:
        return [index for index, name in enumerate(header) if name_key(name) in self.names]


class Score(NamedTuple):
    """Higher for a row that is more like the header."""

    essential: bool = False
    known: int = 0
    rank: int = 0
    width: int = 0


def name_key(name: str) -> str:
    """`Document ID`, `document_id` and `documentId` are one name."""
    return re.sub(r"[\W_]+", "", folded(name[:_LONGEST_NAME])) or name.strip()


def header_scores(rows: Sequence[Sequence[str]], request: Request) -> list[Score]:
    """A score for each of a table's first rows."""
    keyed = [tuple(map(name_key, cells)) for cells in rows]
    # Below the top row, a word such as "review" that recurs in its column is a value.
    uses = Counter(cell for keys in set(keyed) for cell in enumerate(keys) if any(keys[1:]))
    scores = []
    for index, keys in enumerate(keyed):
        once = {key for column, key in enumerate(keys) if not index or uses[column, key] < 2}
        known = once & request.names
        rank = max((request.essential.get(key, 0) for key in known), default=0)
        scores.append(Score(rank > 0, len(known), rank, sum(map(bool, keys))))
    return scores
