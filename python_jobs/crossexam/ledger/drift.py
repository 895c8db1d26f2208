"""Reads the findings of the last build that checked for drift."""

from typing import Any

from duckdb import DuckDBPyConnection

from crossexam.databases import records


def last_checks(ledger: DuckDBPyConnection) -> list[dict[str, Any]]:
    found = ledger.sql(
        """from ledger.drift_checks
        where checked_at = (select max(checked_at) from ledger.drift_checks) order by position"""
    )
    return records(found)
