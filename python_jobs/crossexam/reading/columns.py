"""Decide which of a table's columns plays which role, and take them out as text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from crossexam.errors import UserError
from crossexam.reading.cells import column_text
from crossexam.reading.grid import Grid
from crossexam.reading.header import Request, name_key
from crossexam.reading.rows import with_places
from crossexam.reading.source import ColumnName
from crossexam.reading.wording import listed, quoted

Usual = Mapping[str, Sequence[str]]
"""For each role, tiers of names separated by spaces. An earlier tier wins over a later one."""

_KEYS = ("id", "group", "document_id", "question_id")
_FILE_NAMES = "file file_name path file_path"
DOCUMENT_COLUMNS: Usual = {
    "id": ["document_id doc_id", "id", _FILE_NAMES],
    "text": [
        "text",
        "document_text full_text note_text",
        "document content contents body sentence paragraph passage clause review tweet message "
        "abstract",
        "note comment description",
    ],
    "label": ["label labels", "class classes target gold_label"],
    "split": ["split", "data_split train_test partition subset set"],
    "group": ["group group_id"],
}
LABEL_SHEET_COLUMNS: Usual = {
    **{role: DOCUMENT_COLUMNS[role] for role in ("label", "split", "group")},
    "id": ["document_id doc_id", _FILE_NAMES, "id", "document document_name doc name"],
}


@dataclass(frozen=True)
class Layout:
    """The columns sought in a table. The first role of `required` tells its header and sheet."""

    usual: Usual
    required: Sequence[str]
    named: Mapping[str, ColumnName]
    # Roles whose named column need not be in this table, where the usual names then apply.
    lenient: Sequence[str] = ()
    any_sheet: bool = False

    def tiers(self, role: str) -> list[set[str]]:
        usual = [set(map(name_key, tier.split())) for tier in self.usual[role]]
        name = self.named.get(role)
        if name is False:
            return []
        taken = {name_key(other) for other in self.named.values() if other}
        usual = [tier - taken for tier in usual]
        return (
            usual if name is None else [{name_key(name)}, *(usual if role in self.lenient else [])]
        )

    def request(
        self, sheet: str | None = None, encoding: str | None = None, prefix: str | None = None
    ) -> Request:
        names = frozenset(key for role in self.usual for tier in self.tiers(role) for key in tier)
        tiers = reversed(self.tiers(self.required[0]))
        essential = {key: rank for rank, tier in enumerate(tiers, 1) for key in tier}
        return Request(names, essential, sheet, encoding, prefix, self.any_sheet)


@dataclass(frozen=True)
class Picked:
    """A text column for each role that was found, and the names of the columns used and not."""

    table: pa.Table
    used: dict[str, str]
    others: list[str]


def pick_columns(grid: Grid, layout: Layout) -> Picked:
    """Move the columns out of the grid."""
    found = {role: _position(grid, layout, role) for role in layout.usual}
    positions = {role: position for role, position in found.items() if position is not None}
    for role in [*layout.required, *layout.usual]:
        demanded = layout.named.get(role) and role not in layout.lenient
        if role not in positions and (demanded or role in layout.required):
            raise missing_column(grid.name, grid.header, layout, role)
    columns = {role: _text(grid, position, role) for role, position in positions.items()}
    # The raw cells are as large as the text, and whoever holds the grid has no more use for them.
    grid.columns.clear()
    pa.default_memory_pool().release_unused()
    others = [
        name.strip()
        for position, name in enumerate(grid.header)
        if position not in positions.values() and name.strip()
    ]
    used = {role: grid.header[position] for role, position in positions.items()}
    return Picked(with_places(columns, f"{grid.name}, {grid.unit}", grid.numbers), used, others)


def missing_column(name: str, header: Sequence[str], layout: Layout, role: str) -> UserError:
    named = layout.named.get(role)
    present = [column.strip() for column in header if column.strip()]
    return UserError(
        f"{name} has no {f'column {quoted(named)}' if named else f'{role} column'}. "
        f"Its columns are: {listed(present, shown=30) or 'none'}.\n{_how_to_name(layout, role)}"
    )


def _how_to_name(layout: Layout, role: str) -> str:
    rename = f"Call the column `{layout.named.get(role) or layout.usual[role][0].split()[0]}`"
    if role not in layout.named:
        return f"{rename}."
    return f"{rename}, or name yours in the task file: `columns: {{{role}: NAME}}`."


def _position(grid: Grid, layout: Layout, role: str) -> int | None:
    for tier in layout.tiers(role):
        matches = [index for index in grid.columns if name_key(grid.header[index]) in tier]
        exact = [index for index in matches if grid.header[index] == layout.named.get(role)]
        if len(exact or matches) == 1:
            return (exact or matches)[0]
        if matches:
            raise UserError(
                f"{grid.name} has several columns that could be the {role}: "
                f"{listed([grid.header[index] for index in matches])}.\n"
                f"Say which one is meant. {_how_to_name(layout, role)}"
            )
    return None


def _text(grid: Grid, position: int, role: str) -> pa.ChunkedArray:
    cells = grid.columns[position]
    if role == "p_yes" and pa.types.is_floating(cells.type):
        cells = cells.cast(pa.string())  # Several times quicker, and its spelling is of no account.
    try:
        column = column_text(cells, as_labels=role == "label")
    except TypeError, pa.ArrowInvalid, pa.ArrowNotImplementedError:
        raise UserError(
            f"{grid.name}: the column {quoted(grid.header[position])} holds nested or binary "
            f"values.\nThe {role} must be text, a number or a list of them."
        ) from None
    if role in _KEYS and pc.all(pc.match_substring_regex(column, r"^((0|[1-9]\d*)\.0)?$")).as_py():
        # A DataFrame saves a whole column of integers as 1.0, 2.0 once it has held a gap.
        return pc.utf8_slice_codeunits(column, 0, -2)
    return column
