"""Runs the report's SQL files on the snapshot."""

from importlib.resources import files
from typing import Any

from duckdb import DuckDBPyConnection

from crossexam.databases import literal, records

Row = dict[str, Any]


def set_variables(snapshot: DuckDBPyConnection, **values: str | list[str]) -> None:
    """For `getvariable`. Binding a parameter would make DuckDB import pandas, which is slow."""
    for name, value in values.items():
        if isinstance(value, list):
            snapshot.execute(f"set variable {name} = [{', '.join(map(literal, value))}]::varchar[]")
        else:
            snapshot.execute(f"set variable {name} = {literal(value)}")


def query(snapshot: DuckDBPyConnection, name: str) -> list[Row]:
    return records(snapshot.execute(files().joinpath("sql", f"{name}.sql").read_text("utf-8")))
