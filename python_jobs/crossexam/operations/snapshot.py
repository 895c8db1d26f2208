"""Reads the published snapshot."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from crossexam.databases import attach, connect, literal, records
from crossexam.errors import UserError
from crossexam.project.layout import Layout


@contextmanager
def open_snapshot(layout: Layout) -> Iterator[DuckDBPyConnection]:
    """A read-only connection. An error in a query on it is the user's to put right."""
    if not layout.snapshot.exists():
        raise UserError(f"{layout.snapshot} does not exist yet. Run `crossexam build` first.")
    with connect() as connection:
        try:
            attach(connection, layout.snapshot, "crossexam", "(read_only)")
        except duckdb.Error as error:
            raise UserError(
                f"{layout.snapshot} cannot be opened: {str(error).splitlines()[0]}\n"
                "Have other programs open it read-only (`duckdb -readonly`), or build again."
            ) from None
        try:
            yield connection.execute("use crossexam")
        except duckdb.Error as error:
            raise UserError(str(error)) from None


def published_task(snapshot: DuckDBPyConnection, task: str) -> dict[str, Any]:
    tasks = {row["task"]: row for row in records(snapshot.execute("from tasks order by task"))}
    if task not in tasks:
        raise UserError(
            f"The snapshot has no task `{task}`. It has: {', '.join(tasks)}.\n"
            "Check the name, or run `crossexam build` if the task is new."
        )
    return tasks[task]


def published_documents(
    snapshot: DuckDBPyConnection, task: str, ids: Sequence[str]
) -> list[dict[str, Any]]:
    # Literals, because binding a parameter makes DuckDB import pandas, which takes half a second.
    own = f"from documents where task = {literal(task)}"
    rows = records(snapshot.execute(f"{own} and document_id in ({', '.join(map(literal, ids))})"))
    found = {row["document_id"]: row for row in rows}
    document_id = next((one for one in ids if one not in found), None)
    if document_id is None:
        return [found[one] for one in ids]
    closest = snapshot.execute(
        f"""select document_id {own}
        order by jaro_winkler_similarity(document_id, {literal(document_id)}) desc, position
        limit 3"""
    ).fetchall()
    raise UserError(
        f"Task `{task}` has no document `{document_id}`. "
        f"The closest ids: {', '.join(row[0] for row in closest)}.\n"
        "Check the id, or run `crossexam build` if the document is new."
    )
