"""Runs the real SQL models on tables that a test gives."""

from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa

from crossexam.databases import connect, records
from crossexam.jobs.models import Models
from crossexam.ledger.file import attach_ledger


@contextmanager
def models_on(**given):
    """Each keyword is a model's name, and its value a dict of columns or an Arrow table."""
    with connect() as connection:
        attach_ledger(connection, Path(":memory:"))
        models = Models(connection, {name: pa.table(table) for name, table in given.items()})
        models.connection = connection
        yield models


def result(name, **given):
    with models_on(**given) as models:
        return records(models[name])


def texts(values):
    return pa.array(values, pa.string())


def constant(count, **values):
    return {name: [value] * count for name, value in values.items()}
