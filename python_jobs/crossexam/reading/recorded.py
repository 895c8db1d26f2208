"""Answers that were recorded elsewhere, in any table format."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from crossexam.errors import UserError
from crossexam.reading import rows
from crossexam.reading.columns import Layout, pick_columns
from crossexam.reading.limits import MAX_ANSWERS
from crossexam.reading.numbers import parse_number, parse_numbers
from crossexam.reading.spellings import is_missing, yes_or_no
from crossexam.reading.tables import read_grid
from crossexam.reading.wording import listed, quoted

_LAYOUT = Layout(
    usual={
        "task": ["task"],
        "document_id": ["document_id doc_id", "id"],
        "question_id": ["question_id", "question"],
        "answer": ["answer", "reply"],
        "p_yes": ["p_yes"],
    },
    required=["answer", "document_id", "question_id"],
    named={},
)
_KEY = ["task", "document_id", "question_id"]
_PLAIN_PROBABILITY = r"^(0[.,]\d+|[1-9]([.,]\d+)?e-0*[1-9]\d?)$"


def read_recorded(path: Path) -> pa.Table:
    """One row per task, document_id and question_id, with the `reply` as text and `p_yes`.

    An empty answer is the empty string. Rows that repeat each other exactly count once.
    """
    request = replace(_LAYOUT.request(), most_rows=MAX_ANSWERS)
    picked = pick_columns(read_grid(path, request), _LAYOUT)
    found = rows.without_empty(picked.table, list(picked.used))
    rows.check_filled(found, "document_id")
    rows.check_filled(found, "question_id")
    replies = {typed: _reply(typed) for typed in rows.tally(found["answer"])}
    table = pa.table(
        {
            "task": rows.null_if_empty(rows.column_or_nulls(found, "task")),
            "document_id": found["document_id"],
            "question_id": found["question_id"],
            "reply": rows.translate(found["answer"], replies).fill_null(""),
            "p_yes": _probabilities(found),
        }
    )
    repeats = _repeats(table, _KEY)
    if repeats.any() and (clashes := repeats & ~_repeats(table, table.column_names)).any():
        first = table.slice(clashes.argmax(), 1).to_pylist()[0]
        raise UserError(
            f"{rows.place(found, int(clashes.argmax()))}: a second, different answer to the "
            f"question {quoted(first['question_id'])} on the document "
            f"{quoted(first['document_id'])} ({clashes.sum():,} in all).\n"
            "Keep one answer for each. Give each model its own file, and each task its name in "
            "a `task` column."
        )
    return rows.only(table, pa.chunked_array([~repeats]))


def _repeats(table: pa.Table, key: list[str]) -> NDArray[np.bool_]:
    """The rows whose key an earlier row has. Grouping by the texts takes many times the memory."""
    codes = [pc.index_in(table[name], table[name].unique()).to_numpy() for name in key]
    order = np.lexsort(codes)
    repeats = np.zeros(table.num_rows, bool)
    repeats[order[1:]] = np.logical_and.reduce([np.diff(column[order]) == 0 for column in codes])
    return repeats


def _reply(typed: str) -> str:
    # "1." is the start of a numbered list that was cut off, not a yes.
    is_number = parse_number(typed) is not None and not typed.endswith(".")
    is_flag = is_number or typed.lower() in ("true", "false")
    return (yes_or_no(typed) if is_flag else None) or typed


def _probabilities(found: pa.Table) -> pa.ChunkedArray:
    typed = rows.column_or_nulls(found, "p_yes")
    is_plain = pc.match_substring_regex(typed, _PLAIN_PROBABILITY)
    plain = pc.replace_substring(pc.if_else(is_plain, typed, None), ",", ".").cast(pa.float64())
    others = rows.tally(typed.filter(pc.invert(is_plain)))
    values = [value for value in others if not is_missing(value)]
    numbers, _ = parse_numbers(values)
    if wrong := [value for value in values if not 0 <= numbers.get(value, -1) <= 1]:
        raise UserError(
            f"{rows.place_of(found, 'p_yes', wrong[0])}: p_yes is {listed(wrong)}.\n"
            "Give a probability from 0 to 1, or leave the cell empty."
        )
    parsed = rows.translate(typed, {value: repr(number) for value, number in numbers.items()})
    return pc.coalesce(plain, parsed.cast(pa.float64()))
