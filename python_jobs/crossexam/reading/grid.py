"""A table as it was found in a file."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

import pyarrow as pa

from crossexam.errors import UserError
from crossexam.reading.header import HEADER_SEARCH_ROWS, Request, header_scores
from crossexam.reading.limits import check_rows
from crossexam.reading.wording import counted

BATCH_ROWS = 8192

Row = tuple[int, list[str]]
"""A row's number in its file, and its cells."""


@dataclass(frozen=True)
class Grid:
    """Every column's name, the requested columns by position, and each row's number."""

    name: str
    header: list[str]
    columns: dict[int, pa.ChunkedArray]
    numbers: pa.ChunkedArray
    unit: str = "row"
    notes: list[str] = field(default_factory=list)


def is_blank(cells: Sequence[str]) -> bool:
    return not "".join(cells).strip()


def _find_header(top: Sequence[Row], request: Request) -> tuple[int, bool]:
    """The header's position, and whether a row above it looks like more than a title."""
    scores = header_scores([cells for _, cells in top], request)
    start = scores.index(max(scores))
    return start, any(s.essential or s.width >= scores[start].width for s in scores[:start])


def grid_from_rows(name: str, rows: Iterable[Row], request: Request, unit: str) -> Grid:
    """Find the header, and gather the requested columns of the rows below it."""
    filled = (row for row in rows if not is_blank(row[1]))
    top = list(islice(filled, HEADER_SEARCH_ROWS))
    if not top:
        raise UserError(f"{name} is empty.\nIt needs a header, and a row for each document.")
    start, doubtful = _find_header(top, request)
    header_number, header = top[start]
    notes = []
    if doubtful:
        notes.append(
            f"{name}: took {unit} {header_number} as the header, and left out the "
            f"{counted(start, 'row')} above it."
        )
    positions = request.positions(header)
    chunks: dict[int, list[pa.Array]] = {position: [] for position in positions}
    numbers, short, repeated, total = [], [], [], 0
    batch = [*top[start + 1 :], *islice(filled, BATCH_ROWS)]
    # Some programs end every row but the header with a separator.
    width = max(len(header), min((len(cells) for _, cells in batch), default=0))
    while batch:
        repeated += [number for number, cells in batch if cells == header]
        batch = [row for row in batch if row[1] != header]
        for number, cells in batch:
            if len(cells) == len(header):
                continue
            if len(cells) > width or not is_blank(cells[len(header) :]):
                raise UserError(
                    f"{name}, {unit} {number} has {len(cells)} cells, but the header has "
                    f"{len(header)}.\nPut double quotes around a text that holds the separator."
                )
            if not is_blank(header[len(cells) :]):
                short.append(number)
            cells += [""] * (len(header) - len(cells))
        for position in positions:
            chunks[position].append(pa.array([cells[position] for _, cells in batch], pa.string()))
        numbers.append(pa.array([number for number, _ in batch], pa.int64()))
        total += len(batch)
        check_rows(name, total, request.most_rows)
        batch = list(islice(filled, BATCH_ROWS))
    if short:
        notes.append(
            f"{name}: {counted(len(short), 'row')} with fewer cells than the header, first on "
            f"{unit} {short[0]}. The missing cells were read as empty; check for a broken row."
        )
    if repeated:
        notes.append(f"{name}: left out a repeat of the header, first on {unit} {repeated[0]}.")
    columns = {key: pa.chunked_array(value, pa.string()) for key, value in chunks.items()}
    return Grid(name, header, columns, pa.chunked_array(numbers, pa.int64()), unit, notes)


def grid_from_table(name: str, table: pa.Table, request: Request) -> Grid:
    check_rows(name, table.num_rows)
    columns = {index: table.column(index) for index in request.positions(table.column_names)}
    return Grid(name, table.column_names, columns, row_numbers(table.num_rows))


def row_numbers(count: int) -> pa.ChunkedArray:
    return pa.chunked_array([pa.arange(1, count + 1)])
