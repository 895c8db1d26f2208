"""Writes the snapshot beside the old one and renames it, so that readers never see half of it."""

import shutil
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from crossexam.databases import attach, identifier, literal, transaction
from crossexam.errors import UserError
from crossexam.jobs import versions
from crossexam.jobs.history import remember
from crossexam.jobs.run import Run
from crossexam.reading.files import stamp


@dataclass(frozen=True)
class Table:
    """A name in the snapshot, and its relation in the warehouse."""

    name: str
    relation: str
    is_versioned: bool = False
    only_grows: bool = False

    @property
    def schema(self) -> str:
        return f"draft.{identifier(self.name.rpartition('.')[0] or 'main')}"

    @property
    def draft(self) -> str:
        return f"{self.schema}.{identifier(self.name.rpartition('.')[2])}"

    @property
    def versions(self) -> str:
        return f"{versions.SCHEMA}.{self.name}"


def publish(
    run: Run,
    cursor: DuckDBPyConnection,
    tables: Sequence[Table],
    remembered: Sequence[tuple[str, str]] = (),
) -> None:
    """Each pair in `remembered` is a table of the ledger, and its relation in the warehouse."""
    name, uses = Counter(table.name.lower() for table in tables).most_common(1)[0]
    if uses > 1:
        raise UserError(
            f"Two models are published as `{name}`. Give yours another name, with "
            "`meta: {publish: NAME}`."
        )
    snapshot = run.config.layout.snapshot
    draft = snapshot.with_name(f"{snapshot.name}.draft")
    snapshot.parent.mkdir(exist_ok=True)
    for leftover in (draft, _log_of(draft)):
        leftover.unlink(missing_ok=True)
    extended = _extendable(cursor, snapshot, tables)
    if extended:
        shutil.copyfile(snapshot, draft)
    # An older storage version lets the analyst's own, older DuckDB open it.
    attach(cursor, draft, "draft", "(storage_version 'v1.2.0')")
    try:
        with transaction(cursor):
            for table in tables:
                cursor.execute(_extension(table) if table in extended else _copy(table))
    finally:
        cursor.execute("detach draft")
    # First, so that no reader ever sees a decision that the history lacks.
    remember(cursor, remembered)
    # A log left by someone who wrote to the old snapshot must not be replayed on the new one.
    _log_of(snapshot).unlink(missing_ok=True)
    draft.replace(snapshot)
    run.is_published = True
    _mark_published(cursor, snapshot, tables)
    missing = next(table for table in tables if table.name == "missing_answers")
    warn_of_missing_answers(run, cursor.sql(f"from {missing.relation}"))


def _extendable(cursor: DuckDBPyConnection, snapshot: Path, tables: Sequence[Table]) -> list[Table]:
    """The tables of the last snapshot that have only gained rows.

    None where a document changed or went: a copy of the file would keep its text in a free block.
    """

    def has(table: str, condition: str) -> bool:
        return bool(cursor.sql(f"from {table} where {condition} limit 1").fetchall())

    grown = [one for one in tables if one.is_versioned and has(one.versions, "state = 'published'")]
    if not any(table.name == "documents" for table in grown):
        return []
    if not has(f"{versions.SCHEMA}.snapshot", f"stamp = {_stamp(cursor, snapshot, tables)}"):
        return []
    return grown + [table for table in tables if table.only_grows]


def _copy(table: Table) -> str:
    return f"""create schema if not exists {table.schema};
        create or replace table {table.draft} as from {table.relation}"""


def _extension(table: Table) -> str:
    if table.only_grows:
        return f"""update {table.draft} set is_new = false where is_new;
            insert into {table.draft} from {table.relation} where is_new"""
    return f"""insert into {table.draft} from {table.relation}
        semi join (from {table.versions} where state != 'published') using (task, document_id)"""


def _mark_published(cursor: DuckDBPyConnection, snapshot: Path, tables: Sequence[Table]) -> None:
    if any(table.is_versioned for table in tables):
        with transaction(cursor):
            versions.mark_published(cursor)
            cursor.execute(
                f"""create or replace table {versions.SCHEMA}.snapshot as
                select {_stamp(cursor, snapshot, tables)} as stamp"""
            )


def _stamp(cursor: DuckDBPyConnection, snapshot: Path, tables: Sequence[Table]) -> str:
    """The same only for the very file that was published last, from the same ledger."""
    last = cursor.sql("select arg_max(run_id, build_number) from ledger.builds").fetchall()
    names = sorted(table.name for table in tables)
    return literal(ascii((stamp([snapshot.name], snapshot.parent), last, names)))


def _log_of(database: Path) -> Path:
    return database.with_name(f"{database.name}.wal")


def warn_of_missing_answers(run: Run, missing_answers: DuckDBPyRelation) -> None:
    found = missing_answers.order("task, answerer, status").fetchall()
    for task, answerer, status, count, document_id, reason in found:
        run.listener.warn(
            f"{task}: {count:,} answer(s) of `{answerer}` have the status `{status}`, "
            f"for example in document {document_id}. {reason or ''}".strip()
        )
