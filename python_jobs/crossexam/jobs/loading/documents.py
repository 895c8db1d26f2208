"""Reads every task's documents into one table."""

from collections.abc import Iterator

import duckdb
import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from crossexam.errors import UserError, about
from crossexam.jobs.run import Run
from crossexam.jobs.tables import COUNT, TEXT, stack, with_constants
from crossexam.jobs.versions import stale_tasks
from crossexam.reading.documents import Documents, read_documents

_COLUMNS = ("task", "kind", "document_id", "text", "label", "split", "group_id")
_SCHEMA = pa.schema(dict.fromkeys(_COLUMNS, TEXT) | {"position": COUNT, "notes": pa.list_(TEXT)})


def load_documents(
    run: Run, cursor: DuckDBPyConnection, this: object, sources: DuckDBPyRelation
) -> pa.Table:
    """The tasks whose files have changed. The others repeat their warnings."""
    if run.is_empty:
        return _SCHEMA.empty_table()
    changed = stale_tasks(run, cursor, "loaded_documents")
    if len(changed) < len(run.config.tasks):
        for name, note in cursor.sql(f"select task, unnest(notes) from {this}").fetchall():
            run.listener.warn(f"{name}: {note}")
    return stack(_each_task(run, cursor, changed, dict(sources.fetchall())), _SCHEMA)


def as_loaded(task: str, documents: Documents) -> pa.Table:
    """The first row carries the notes."""
    count = documents.table.num_rows
    notes = pa.ListArray.from_arrays(
        np.arange(count + 1).clip(max=1) * len(documents.notes), pa.array(documents.notes, TEXT)
    )
    numbered = documents.table.append_column("position", [np.arange(count)])
    numbered = numbered.append_column("notes", notes)
    return with_constants(numbered, _SCHEMA, task=task, kind=documents.kind)


def _each_task(
    run: Run, cursor: DuckDBPyConnection, names: list[str], relations: dict[str, str]
) -> Iterator[pa.Table]:
    for name in names:
        task = run.config.tasks[name]
        run.stop_if_cancelled()
        with about(f"tasks/{name}.yml"):
            table = _read_relation(cursor, relations[name]) if name in relations else None
            documents = read_documents(task, run.config.layout.root, table)
            if task.precision and documents.kind == "regression":
                raise UserError(
                    "`precision` needs classes, and the labels are numbers.\nRemove it."
                )
        for note in documents.notes:
            run.listener.warn(f"{name}: {note}")
        yield as_loaded(name, documents)


def _read_relation(cursor: DuckDBPyConnection, relation: str) -> pa.Table:
    try:
        return cursor.sql(f"from {relation}").to_arrow_table()
    except duckdb.CatalogException, duckdb.BinderException:
        raise UserError(
            f"there is no dbt model, seed or warehouse table {relation}.\n"
            "Correct the name under `documents: {table: ...}`, or add the model."
        ) from None
