"""The Python side of `versioned` models, which macros/versions.sql describes."""

import hashlib
from importlib.metadata import version

from duckdb import DuckDBPyConnection

from crossexam.databases import has_table, transaction
from crossexam.jobs.run import Run
from crossexam.project.layout import DBT_FILES

SCHEMA = "crossexam_versions"


def stale(model: str) -> str:
    """A query for the tasks or documents that a versioned model has to make rows for."""
    return f"from {SCHEMA}.{model} where state = 'stale'"


def stale_tasks(run: Run, cursor: DuckDBPyConnection, model: str) -> list[str]:
    """Only a build keeps rows. Other commands make them all."""
    if run.command != "build":
        return list(run.config.tasks)
    found = cursor.sql(f"select task {stale(model)}").fetchall()
    return [task for task in run.config.tasks if (task,) in found]


def mark_published(warehouse: DuckDBPyConnection) -> None:
    """Of every versioned model, in the snapshot or not: its rows have passed their tests."""
    listed = f"from duckdb_columns() where schema_name = '{SCHEMA}' and column_name = 'state'"
    for (model,) in warehouse.sql(f"select table_name {listed}").fetchall():
        warehouse.execute(f"update {SCHEMA}.{model} set state = 'published' where state = 'built'")


def forget_other_releases(warehouse: DuckDBPyConnection) -> None:
    """Rows that other code made are not reused."""
    digest = hashlib.sha256(version("crossexam").encode())
    for pattern in ("models/*/*.*", "macros/*.sql"):
        for path in sorted(DBT_FILES.glob(pattern)):
            digest.update(path.read_bytes())
    release = f"release_{digest.hexdigest()[:16]}"
    if has_table(warehouse, release, SCHEMA):
        return
    with transaction(warehouse):
        warehouse.execute(
            f"""drop schema if exists {SCHEMA} cascade;
            create schema {SCHEMA};
            create table {SCHEMA}.{release} (is_current boolean);
            create table {SCHEMA}.snapshot (stamp varchar)"""
        )
