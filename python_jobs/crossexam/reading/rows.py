"""Rows that remember where they came from, so that a message can point at one."""

from collections.abc import Mapping, Sequence
from functools import reduce

import pyarrow as pa
import pyarrow.compute as pc

from crossexam.errors import UserError
from crossexam.reading.wording import SHOWN, counted, listed, quoted


def with_places(
    columns: Mapping[str, pa.ChunkedArray], origin: str, numbers: pa.ChunkedArray
) -> pa.Table:
    """A table whose rows are at `origin` (such as "a.csv, line") and their number."""
    zeros = pa.repeat(pa.scalar(0, pa.int32()), len(numbers))
    origins = pa.DictionaryArray.from_arrays(zeros, [origin])
    return pa.table({**columns, "origin": origins, "number": numbers})


def place(table: pa.Table, index: int) -> str:
    origin, number = table["origin"][index].as_py(), table["number"][index].as_py()
    return origin if number is None else f"{origin} {number}"


def first_place(table: pa.Table, mask: pa.ChunkedArray) -> str:
    return place(table, pc.index(mask, True).as_py())


def place_of(table: pa.Table, column: str, value: str) -> str:
    return first_place(table, pc.equal(table[column], value))


def count(mask: pa.ChunkedArray) -> int:
    return pc.sum(mask).as_py() or 0


def some(values: pa.ChunkedArray | pa.Array) -> str:
    return listed(values[:SHOWN].to_pylist(), len(values))


def tally(column: pa.ChunkedArray) -> dict[str, int]:
    """How often each value occurs, leaving out the missing and the empty."""
    counts = pc.value_counts(column)
    pairs = zip(counts.field("values").to_pylist(), counts.field("counts").to_pylist(), strict=True)
    return {value: number for value, number in pairs if value}


def repeated(column: pa.ChunkedArray) -> pa.Array:
    counts = pc.value_counts(column)
    return counts.field("values").filter(pc.greater(counts.field("counts"), 1))


def translate(column: pa.ChunkedArray, meanings: Mapping[str, str | None]) -> pa.ChunkedArray:
    """Each value's meaning, or NULL where it has none."""
    indices = pc.index_in(column, pa.array(list(meanings), pa.string()))
    return pc.take(pa.array(list(meanings.values()), pa.string()), indices)


def null_if_empty(column: pa.ChunkedArray) -> pa.ChunkedArray:
    empty = pc.equal(column, "")
    return pc.if_else(empty, None, column) if count(empty) else column


def column_or_nulls(table: pa.Table, name: str) -> pa.ChunkedArray:
    if name in table.column_names:
        return table[name]
    return pa.chunked_array([pa.nulls(table.num_rows, pa.string())])


def with_column(table: pa.Table, name: str, column: pa.ChunkedArray | pa.Array) -> pa.Table:
    kept = [other for other in table.column_names if other != name]
    return table.select(kept).append_column(name, column)


def are_empty(table: pa.Table, columns: Sequence[str]) -> pa.ChunkedArray:
    """Which rows have nothing in any of these columns."""
    return reduce(pc.and_, [pc.equal(table[column], "") for column in columns])


def only(table: pa.Table, mask: pa.ChunkedArray) -> pa.Table:
    """The marked rows, with no copy where that is all of them."""
    return table if count(mask) == table.num_rows else table.filter(mask)


def without_empty(table: pa.Table, columns: Sequence[str]) -> pa.Table:
    return only(table, pc.invert(are_empty(table, columns)))


def check_filled(table: pa.Table, column: str) -> None:
    if number := count(empty := pc.equal(table[column], "")):
        raise UserError(
            f"{first_place(table, empty)} has no {column} ({counted(number, 'row')} in all).\n"
            f"Fill in the {column}, or delete the row if it is a total or a remark."
        )


def check_unique(table: pa.Table, column: str) -> None:
    if duplicates := repeated(table[column]):
        first = duplicates[0].as_py()
        same = table.select(["origin", "number"]).filter(pc.equal(table[column], first))
        raise UserError(
            f"Duplicate ids: {some(duplicates)}. {quoted(first)} is at {place(same, 0)} and at "
            f"{place(same, 1)}.\nGive each document one row and its own id. If the column names "
            "a patient or contract, set `columns: {id: false, group: NAME}` in the task file."
        )
