"""Runs the history and drift models build after build, on answers that a test gives."""

from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pyarrow as pa
from ruamel.yaml import YAML

from crossexam.databases import connect
from crossexam.jobs.history import remember
from crossexam.jobs.listeners import Lines
from crossexam.jobs.models import Models
from crossexam.jobs.run import Run, running
from crossexam.ledger.file import attach_ledger
from crossexam.project.config import Config
from crossexam.project.layout import DBT_FILES, Layout
from crossexam.project.settings import Settings

# One question, whose answer is the decision.
_INPUTS = """
create table documents as
    select *, label as source_label, md5(text)::uuid as text_hash, row_number() over () as position
    from given;
create table tasks as select distinct task, kind, question, 'reader' as answerer from given;
create table task_answerers as select task, answerer, 'a model' as fingerprint from tasks;
create table questions as
    select task, question, 'primary_question' as question_id, 1 as position,
        md5(question)::uuid as question_hash
    from tasks;
create table classifiers as
    select distinct task, 'reader' as answerer, 'crossexam' as method, classifier_id,
        'linear' as family, 0.5 as threshold
    from given;
create table answers as
    select task, 'reader' as answerer, document_id, 'primary_question' as question_id, status,
        if(status = 'ok', answer, null) as answer, null::double as p_yes, 0 as start_offset,
        1 as end_offset, null::double as value, false as by_student
    from given;
create table decisions as
    select task, document_id, coalesce(predicted, answer) as predicted, classifier_id,
        coalesce(try_cast(predicted as double), 0.5) as score
    from given where status = 'ok';
create table fitted_scorecards as
    select *, 'reader' as answerer, predicted as final_predicted from decisions;
create table reasons as
    select task, 'reader' as answerer, document_id, 'yes' as class,
        'primary_question' as question_id, score as contribution, 0.0 as base_value
    from decisions;
create table wanted_answers (
    task varchar, answerer varchar, document_id varchar, answerer_hash uuid, passage_hash uuid,
    question_hash uuid
);
create table asking_again (answers_asked bigint);
"""
_USUAL = {
    "task": "unfair",
    "kind": "binary",
    "question": "Is it?",
    "classifier_id": "first",
    "status": "ok",
    "answer": "no",
} | dict.fromkeys(("document_id", "text", "label", "group_id", "predicted"))


def documents(count, start=0, **columns):
    names = range(start, start + count)
    return [{"document_id": f"d{name}", "text": f"text {name}"} | columns for name in names]


@cache
def _remembered():
    paths = (DBT_FILES / "models" / "history").glob("*.yml")
    models = (YAML().load(path)["models"][0] for path in paths)
    tables = (
        (model.get("config", {}).get("meta", {}).get("remember"), model["name"]) for model in models
    )
    return [pair for pair in tables if pair[0]]


class Builds:
    """Each build starts from an empty warehouse, so all that it knows is in the ledger."""

    def __init__(self, root: Path, **settings):
        self.config = Config(Layout(root), Settings(**settings), {})
        self.connection = connect()
        attach_ledger(self.connection, Path(":memory:"))

    @contextmanager
    def build(self, rows, is_published=True, **requests):
        database = self.connection
        database.execute("drop schema if exists build cascade; create schema build; use build")
        schema = pa.schema(dict.fromkeys(_USUAL, pa.string()))
        database.register("given", pa.Table.from_pylist([_USUAL | row for row in rows], schema))
        database.execute(_INPUTS)
        with running(Run(self.config, Lines(print, print), **requests)):
            models = _Models(database)
            yield models
            if is_published:
                models.build(*(name for _, name in _remembered()))
                remember(database, _remembered())

    def query(self, rows, model, query, **options):
        with self.build(rows, **options) as models:
            models.build(model)
            return self.connection.sql(query).fetchall()


class _Models(Models):
    def __init__(self, connection):
        super().__init__(connection, {})
        self._built |= {name for (name,) in connection.sql("show tables").fetchall()}
