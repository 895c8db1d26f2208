"""Sets up the models for texts that are in no task's documents."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import pyarrow as pa
from duckdb import DuckDBPyConnection

from crossexam.databases import literal
from crossexam.jobs.loading.documents import as_loaded
from crossexam.jobs.models import Models
from crossexam.jobs.publishing import warn_of_missing_answers
from crossexam.jobs.run import Run, Stopped, running
from crossexam.jobs.tables import FLAG, TEXT
from crossexam.ledger.file import open_ledger
from crossexam.reading.documents import Documents

_NO_CORRECTIONS = pa.schema({"task": TEXT, "document_id": TEXT, "label": TEXT, "is_applied": FLAG})


@contextmanager
def models_for(
    run: Run, documents: Documents, given: Mapping[str, pa.Table]
) -> Iterator[tuple[Models, DuckDBPyConnection]]:
    """`run.config` holds the one task that the documents are answered for."""
    (task,) = run.config.tasks
    for note in documents.notes:
        run.listener.warn(note)
    with models_on(run, {"loaded_documents": as_loaded(task, documents), **given}) as opened:
        yield opened


@contextmanager
def models_on(
    run: Run, given: Mapping[str, pa.Table], corrected: bool = False
) -> Iterator[tuple[Models, DuckDBPyConnection]]:
    """`given` holds the `loaded_documents` of each task in `run.config`."""
    inputs = {} if corrected else {"corrections": _NO_CORRECTIONS.empty_table()}
    with running(run), open_ledger(run.config.layout.ledger, run.listener.warn) as connection:
        models = Models(connection, inputs | dict(given))
        try:
            yield models, connection
        except Stopped:
            raise run.errors[-1] from None
        if "answers" in models:
            warn_of_missing_answers(run, models["missing_answers"])


def as_published(task: str) -> str:
    """A query of the snapshot for a task's `loaded_documents`, each on the side that it took."""
    return f"""select documents.* replace (source_label as label, side as split), kind,
            documents.label is not null as is_labelled
        from documents inner join tasks using (task)
        where task = {literal(task)} and (split != 'unlabelled' or label is null)"""
