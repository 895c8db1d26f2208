"""Small DuckDB helpers. Calls that take no bound parameters are made safe here."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection, DuckDBPyRelation


def connect() -> DuckDBPyConnection:
    """An in-memory database that downloads no extension and draws no progress bar."""
    connection = duckdb.connect(config={"autoinstall_known_extensions": False})
    return connection.execute("set enable_progress_bar = false")


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def identifier(dotted_name: str) -> str:
    return ".".join('"' + part.replace('"', '""') + '"' for part in dotted_name.split("."))


def attach(connection: DuckDBPyConnection, path: Path, name: str, options: str = "") -> None:
    connection.execute(f"attach {literal(str(path))} as {name} {options}")


def records(result: DuckDBPyConnection | DuckDBPyRelation) -> list[dict[str, Any]]:
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def has_table(connection: DuckDBPyConnection, name: str, schema: str = "main") -> bool:
    own = f"schema_name = {literal(schema)} and table_name = {literal(name)}"
    return bool(connection.execute(f"from duckdb_tables() where {own}").fetchall())


@contextmanager
def transaction(connection: DuckDBPyConnection) -> Iterator[None]:
    connection.begin()
    try:
        yield
    except BaseException:
        connection.rollback()
        raise
    connection.commit()
