"""Judges a build's tallies and keeps the findings, whether or not the build is published."""

import shutil
from dataclasses import astuple, fields
from itertools import groupby
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from crossexam.databases import records
from crossexam.drift.checks import ALARMS, Check, Finding
from crossexam.drift.judging import judge
from crossexam.drift.limits import Tally
from crossexam.drift.sentences import sentence
from crossexam.errors import DriftError
from crossexam.jobs.fitting.problems import digest
from crossexam.jobs.run import Run
from crossexam.ledger.answers import utc_now
from crossexam.ledger.drift import last_checks
from crossexam.ledger.findings import store_findings

_CHECK = ("task", "answerer", "kind", "measure", "subject")
_ALARMS_SHOWN = 5


def check_drift(
    run: Run,
    ledger: DuckDBPyConnection,
    tallies: DuckDBPyRelation,
    tasks: DuckDBPyRelation,
    questions: DuckDBPyRelation,
) -> pa.Table:
    checks = [] if run.is_empty else read_checks(tallies, questions)
    keys = dict(tasks.filter("is_current").select("task, task_key").fetchall())
    found = _findings(run, ledger, checks) if checks else []
    if found:
        now = {"checked_at": utc_now()}
        stamped = [row | now | {"task_key": keys[row["task"]]} for row in found]
        made = pa.Table.from_pylist(stamped)
        store_findings(ledger, {"drift_checks": made}, "run_id", run.run_id)
    alarms = [row for row in found if row["status"] in ALARMS]
    is_held_back = bool(alarms) and run.config.settings.drift.hold_back
    _tell(run, alarms, is_held_back)
    return pa.table({"run_id": [run.run_id], "is_held_back": [is_held_back]})


def read_checks(tallies: DuckDBPyRelation, questions: DuckDBPyRelation) -> list[Check]:
    texts = {row[:2]: row[2] for row in questions.select("task, question_id, question").fetchall()}
    ordered = records(tallies.order("task, answerer nulls first, kind desc, measure desc, subject"))
    checks = []
    for key, own in groupby(ordered, lambda row: tuple(row[name] for name in _CHECK)):
        sides = {row["role"]: Tally(*(row[one.name] for one in fields(Tally))) for row in own}
        task, answerer, kind, measure, subject = key
        question = texts.get((task, subject.removesuffix(" probability")))
        checks.append(Check(task, answerer, kind, measure, subject, question, **sides))
    return checks


def _findings(run: Run, ledger: DuckDBPyConnection, checks: list[Check]) -> list[dict[str, Any]]:
    """Those of the last build if nothing is new, which spares importing Great Expectations."""
    settings, data_docs = run.config.settings.drift, run.config.layout.data_docs
    limiting = settings.model_dump(exclude={"hold_back", "asked_again"})
    inputs_hash = digest([astuple(check) for check in checks], limiting)
    last = last_checks(ledger)
    usable = (
        {"too_small", "passed", "drift"} if (data_docs / "index.html").is_file() else {"too_small"}
    )
    if last and all(row["inputs_hash"] == inputs_hash and row["status"] in usable for row in last):
        return [{name: row[name] for name in row if name != "run_id"} for row in last]
    shutil.rmtree(data_docs, ignore_errors=True)
    return [
        _row(finding, settings.smallest_batch) | {"inputs_hash": inputs_hash, "position": position}
        for position, finding in enumerate(judge(checks, settings, data_docs))
    ]


def _row(finding: Finding, smallest_batch: int) -> dict[str, Any]:
    check = finding.check
    return {name: getattr(check, name) for name in _CHECK} | {
        "status": finding.status,
        "share": finding.batch.share,
        "reference_share": check.reference.share,
        "lowest": finding.lowest,
        "highest": finding.highest,
        "n": finding.batch.documents,
        "reference_n": None if check.is_repeat else check.reference.documents,
        "sentence": sentence(finding, smallest_batch),
    }


def _tell(run: Run, alarms: list[dict[str, Any]], is_held_back: bool) -> None:
    for row in alarms[:_ALARMS_SHOWN]:
        names = ", ".join(filter(None, (row["task"], row["answerer"])))
        run.listener.warn(f"{names}: {row['sentence']}")
    if not alarms:
        return
    advice = (
        f"{len(alarms)} drift check(s) did not pass. `crossexam drift` lists them, and "
        "`crossexam reset-drift` accepts the documents as they are now."
    )
    if is_held_back:
        run.errors.append(DriftError(f"{advice}\n`hold_back` is set in crossexam.yml."))
    run.listener.warn(advice)
