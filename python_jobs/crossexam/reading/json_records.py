"""JSON and JSON Lines files."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

import pyarrow as pa

from crossexam.errors import UserError
from crossexam.reading.cells import cell_text
from crossexam.reading.files import open_text
from crossexam.reading.grid import BATCH_ROWS, Grid, row_numbers
from crossexam.reading.header import Request, name_key
from crossexam.reading.limits import check_rows

# Numbers stay as they were typed, so that a long id loses no digit.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)
_BETWEEN_ITEMS = re.compile(r"\s*(?:(,?\s*\]\s*\Z)|,\s*)")
# No line of JSON starts like a comment or a code fence, so passing over one loses no data.
_ASIDES = ("//", "```")
_SHAPE = 'Write a list of records such as [{"id": "a", "text": "..."}], or one record a line.'


def read_json(path: Path, request: Request) -> Grid:
    with open_text(path, request.encoding, request.setting("encoding")) as file:
        try:
            return _grid(path, _records(path, file, request), request)
        except UnicodeEncodeError:
            raise UserError(
                f"{path} holds half of a surrogate pair, such as an emoji cut in two.\n"
                "Remove the lone \\ud800 to \\udfff escape."
            ) from None


def _records(path: Path, file: TextIO, request: Request) -> Iterable[Any]:
    """The content tells JSON from JSON Lines, since either is saved under the other's suffix."""
    lines = filter(None, (line.strip() for line in file if not line.startswith(_ASIDES)))
    ends = [(line[0], line[-1]) for line in islice(lines, 2)]
    file.seek(0)
    if not ends:
        raise UserError(f"{path} is empty.\n{_SHAPE}")
    if [start for start, _ in ends] == ["{", "{"] and ends[0][1] not in "[:":
        return (
            _parse(path, _without_last_comma(line), number)
            for number, line in enumerate(file)
            if line.strip() and not line.startswith(_ASIDES)
        )
    text = file.read()
    if text.startswith(_ASIDES) or any(f"\n{aside}" in text for aside in _ASIDES):
        text = re.sub(f"(?m)^(?:{'|'.join(_ASIDES)}).*", "", text)
    return _items(path, text) if ends[0][0] == "[" else _unwrap(_parse(path, text, 0), request)


def _without_last_comma(line: str) -> str:
    line = line.rstrip().removesuffix(",")
    return line[:-1].rstrip().removesuffix(",") + "}" if line.endswith("}") else line


def _items(path: Path, text: str) -> Iterator[Any]:
    """A list's items one at a time, since all of them at once take thrice the file's size."""
    between, done = re.match(r"\s*\[\s*(\]\s*\Z)?", text), 0
    while between and not between[1]:
        try:
            item, end = _DECODER.raw_decode(text, between.end())
        except json.JSONDecodeError, RecursionError:
            between = None
        else:
            yield item
            between, done = _BETWEEN_ITEMS.match(text, end), done + 1
    if between is None:
        # Parsing the whole reports the line of the mistake.
        yield from _parse(path, text, 0)[done:]


def _parse(path: Path, text: str, lines_before: int) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise UserError(
            f"{path}, line {lines_before + error.lineno}, column {error.colno} is not valid "
            f"JSON: {error.msg}.\nLook there for a missing quote or bracket, or a stray comma."
        ) from None
    except RecursionError:
        raise UserError(f"{path} is nested too deeply.\n{_SHAPE}") from None


def _unwrap(value: Any, request: Request) -> Iterable[Any]:
    """The records in an object: one list, one record, one for each id, or columns of values."""
    if not isinstance(value, dict):
        return [value]
    parts = list(value.values())
    lists = [part for part in parts if isinstance(part, list)]
    tables = [part for part in lists if part and isinstance(part[0], dict)]
    by_column = any(name_key(key) in request.essential for key in value)
    if all(isinstance(part, dict) for part in parts):
        if not by_column:
            return ({"id": key, **record} for key, record in value.items())
        rows = dict.fromkeys(row for part in parts for row in part)
        return ({key: part.get(row) for key, part in value.items()} for row in rows)
    if by_column and len(lists) == len(parts) and len(set(map(len, lists))) == 1 and not tables:
        return (dict(zip(value, row, strict=True)) for row in zip(*lists, strict=True))
    holds_documents = len(tables) == 1 and any(
        name_key(k) in request.essential for k in tables[0][0]
    )
    return tables[0] if holds_documents or (len(tables) == 1 and not by_column) else [value]


def _grid(path: Path, records: Iterable[Any], request: Request) -> Grid:
    header: dict[str, None] = {}
    chunks: dict[str, list[pa.Array]] = {}
    total = 0
    remaining = iter(records)
    while batch := list(islice(remaining, BATCH_ROWS)):
        for number, record in enumerate(batch, total + 1):
            if not isinstance(record, dict):
                raise UserError(f"{path}: record {number} is not an object with keys.\n{_SHAPE}")
            if not record.keys() <= header.keys():
                header.update(dict.fromkeys(record))
        for key in header:
            if name_key(key) in request.names:
                column = chunks.setdefault(key, [pa.nulls(total, pa.string())])
                column.append(_array([record.get(key) for record in batch]))
        total += len(batch)
        check_rows(path, total, request.most_rows)
    columns = {list(header).index(key): _column(arrays) for key, arrays in chunks.items()}
    return Grid(str(path), list(header), columns, row_numbers(total), "record")


_LISTS = pa.list_(pa.string())
_NESTED = pa.struct([])


def _array(values: list[Any]) -> pa.Array:
    """Text, lists of text, or a stand-in that is refused if the column turns out to be needed."""
    if not any(isinstance(value, list | dict) for value in values):
        return pa.array([cell_text(value) or None for value in values], pa.string())
    lists = [value if value is None or isinstance(value, list) else [value] for value in values]
    if any(isinstance(item, list | dict) for items in lists for item in items or []):
        return pa.nulls(len(values), _NESTED)
    return pa.array([items and list(map(cell_text, items)) for items in lists], _LISTS)


def _column(arrays: list[pa.Array]) -> pa.ChunkedArray:
    types = {array.type for array in arrays}
    if _NESTED in types:
        return pa.chunked_array([pa.nulls(sum(map(len, arrays)), _NESTED)])
    return pa.chunked_array(map(_as_lists, arrays) if _LISTS in types else arrays)


def _as_lists(array: pa.Array) -> pa.Array:
    if array.type == _LISTS:
        return array
    return pa.array([value and [value] for value in array.to_pylist()], _LISTS)
