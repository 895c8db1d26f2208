"""What `drift` says, and what a build says of its changes and its checks."""

from collections import Counter
from itertools import groupby
from typing import Any

from duckdb import DuckDBPyConnection

from crossexam.cli.terminal import say, show_table
from crossexam.databases import records
from crossexam.drift.checks import ALARMS
from crossexam.project.layout import Layout

_WORDS = {"drift": "found drift", "broken": "broke", "too_small": "had too few documents"}


def show_drift(layout: Layout, checks: list[dict[str, Any]], alarms_only: bool) -> None:
    shown = [row for row in checks if row["status"] in ALARMS or not alarms_only]
    if not shown:
        return
    shown.sort(key=lambda row: row["status"] not in ALARMS)
    show_table(
        ["status", "task", "answerer", "finding"],
        ([row[column] for column in ("status", "task", "answerer", "sentence")] for row in shown),
    )
    say(f"\nChecked at {checks[0]['checked_at']:%Y-%m-%d %H:%M} UTC. {_verdict(checks)}")
    if layout.data_docs.is_dir():
        say(f"Data Docs: {layout.data_docs / 'index.html'}")


def show_news(snapshot: DuckDBPyConnection) -> None:
    changes = snapshot.sql(
        """select task, format('{} ({:t,})', replace(change, '_', ' '), count(*)) from changes
        where since is not null group by task, change order by all"""
    )
    for task, own in groupby(changes.fetchall(), lambda row: row[0]):
        say(f"Since the last build, in {task}: {', '.join(row[1] for row in own)}.")
    checks = records(snapshot.execute("select status, n from drift_checks where is_latest"))
    if any(row["n"] for row in checks):
        say(_verdict(checks))


def _verdict(checks: list[dict[str, Any]]) -> str:
    if not any(row["n"] for row in checks):
        return "Nothing has arrived since the reference was set."
    counts = Counter(row["status"] for row in checks)
    parts = (f"{count:,} {_WORDS.get(status, status)}" for status, count in sorted(counts.items()))
    return f"Of {len(checks):,} drift checks, {', '.join(parts)}."
