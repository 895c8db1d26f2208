"""Tests a built task: are its answers stable, do they follow a negation, is there a shortcut?

It asks through the same ledger and budget as a build, keeps its results in the ledger, and adds
them to the snapshot. Later builds publish them again, and never repeat an audit themselves.
"""

from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from crossexam.answerers.local.settings import LocalSettings
from crossexam.databases import attach, identifier, records
from crossexam.errors import UserError
from crossexam.jobs.listeners import Listener
from crossexam.jobs.models import Models
from crossexam.jobs.probing.activations import Activations
from crossexam.jobs.probing.shortcuts import shortcut_errors
from crossexam.jobs.publishing import Table, publish
from crossexam.jobs.run import Run
from crossexam.ledger.answers import utc_now
from crossexam.ledger.file import open_ledger
from crossexam.ledger.findings import store_findings
from crossexam.operations.changed_answers import changed_answers
from crossexam.operations.snapshot import open_snapshot, published_task
from crossexam.probing.shortcuts import FEWEST_DOCUMENTS
from crossexam.project.config import read_config
from crossexam.project.layout import Layout
from crossexam.project.settings import RecordedSettings
from crossexam.project.study import Audit

_TABLES = ("audit_answers", "audit_results")
_SETTINGS = """\
# The settings of `crossexam audit`. While this folder has a file, builds publish audits' results.
# documents: 40          # asked about again, in changed forms
# probe_documents: 200   # whose activations are probed
# negations:             # your own wording, in place of the one in `audit_answers`
#   primary_question: Is it fair?
"""
# In the order of their hashes, and one of each group, so that a leading part is a fair sample.
_DOCUMENTS = """
select distinct on (unit) document_id, text, label from documents
where task = $task and split in (select unnest($splits)) and trim(text) != ''
order by unit, position limit $most
"""
_PROMPTS = """
select document_id, question_id, text[start_offset + 1:end_offset] as text, question
from answers
inner join documents using (task, document_id)
inner join questions using (task, question_id)
where task = $task and answerer = $answerer and status = 'ok' and start_offset is not null
    and document_id in (select unnest($ids::varchar[]))
order by questions.position, unit
"""
_MOST_CUE_DOCUMENTS = 2000


def audit(layout: Layout, listener: Listener, name: str) -> list[dict[str, Any]]:
    """The task's rows of `audit_results`. The test split is not looked at."""
    config = read_config(layout)
    config.task(name)
    settings = config.audits.get(name, Audit())
    with open_snapshot(layout) as snapshot:
        task = published_task(snapshot, name)
        query = "select question_id, question from questions where task = ? order by position"
        questions = dict(snapshot.execute(query, [name]).fetchall())
        sample = _documents(snapshot, name, ["train", "unlabelled"], settings.documents)
        labelled = _documents(snapshot, name, ["train"], _MOST_CUE_DOCUMENTS)
        ids = [document["document_id"] for document in labelled[: settings.probe_documents]]
        key = {"task": name, "answerer": task["answerer"]}
        prompts = records(snapshot.execute(_PROMPTS, key | {"ids": ids}))
    if strays := settings.negations.keys() - questions.keys():
        raise UserError(
            f"audits/{name}.yml: `negations` names {min(strays)}, which is no question of the "
            f"task.\nUse one of: {', '.join(questions)}."
        )
    if not sample:
        raise UserError(f"Task `{name}` has no document outside its test split. Add some.")
    if len(labelled) < FEWEST_DOCUMENTS:
        listener.warn(f"Shortcuts are not sought with under {FEWEST_DOCUMENTS} training labels.")

    run = Run(config, listener, command="audit")
    answerer = config.answerer(task["answerer"])
    found = {}
    if isinstance(answerer, RecordedSettings):
        listener.warn(f"`{task['answerer']}` is recorded, so it cannot be asked anything new.")
    else:
        found["audit_answers"] = changed_answers(
            run, name, task["answerer"], sample, questions, settings.negations
        )
    with open_ledger(layout.ledger, listener.warn) as ledger:
        activations = None
        if isinstance(answerer, LocalSettings):
            activations = Activations(run, ledger, answerer)
        if not (activations and activations.config):
            listener.warn(
                f"`{task['answerer']}` is no local T5, so it has no activations to probe."
            )
            activations = None
        found["audit_errors"] = shortcut_errors(labelled, task["kind"], prompts, activations)
        found["audits"] = pa.Table.from_pylist([key | {"audited_at": utc_now()}])
        store_findings(ledger, found, "run_id", run.run_id)
        if name not in config.audits:
            layout.audits.mkdir(exist_ok=True)
            (layout.audits / f"{name}.yml").write_text(_SETTINGS)
        _add_to_snapshot(run, ledger)
        return records(ledger.execute("from audit_results where task = ?", [name]))


def _documents(
    snapshot: DuckDBPyConnection, task: str, splits: list[str], most: int
) -> list[dict[str, Any]]:
    return records(snapshot.execute(_DOCUMENTS, {"task": task, "splits": splits, "most": most}))


def _add_to_snapshot(run: Run, ledger: DuckDBPyConnection) -> None:
    attach(ledger, run.config.layout.snapshot, "current", "(read_only)")
    Models(ledger, {"tasks": ledger.sql("from current.tasks").to_arrow_table()}).build(*_TABLES)
    listed = ledger.sql(
        "select schema_name || '.' || table_name from duckdb_tables() "
        "where database_name = 'current'"
    )
    tables = {
        name.removeprefix("main."): identifier(f"current.{name}") for (name,) in listed.fetchall()
    }
    publish(
        run, ledger, [Table(*pair) for pair in (tables | {name: name for name in _TABLES}).items()]
    )
