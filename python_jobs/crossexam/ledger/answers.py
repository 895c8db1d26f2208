"""Writes what answerers deliver, and what it cost, to the ledger."""

from datetime import UTC, datetime
from typing import Literal
from uuid import UUID

import pyarrow as pa
from duckdb import DuckDBPyConnection

from crossexam.answerers.interface import Batch, Delivery, Usage
from crossexam.databases import transaction

_ANSWER = pa.schema(
    {
        "text_hash": pa.string(),
        "question_hash": pa.string(),
        "status": pa.string(),
        "reply": pa.string(),
        "p_yes": pa.float64(),
        "reason": pa.string(),
    }
)


def utc_now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def record_run(
    ledger: DuckDBPyConnection, run_id: str, command: str, started_at: datetime, reused: int
) -> None:
    """A command that asks several times is recorded at the first."""
    ledger.execute(
        """insert into ledger.runs select $1, $2, $3, $4
        where $1 not in (select run_id from ledger.runs)""",
        [run_id, command, started_at, reused],
    )


def record_answerer(ledger: DuckDBPyConnection, answerer_hash: UUID, fingerprint: str) -> None:
    ledger.execute(
        "insert into ledger.answerers select ?::uuid, ? except from ledger.answerers",
        [answerer_hash, fingerprint],
    )


def record_spending(
    ledger: DuckDBPyConnection, run_id: str, answerer_hash: UUID | None, usage: Usage
) -> None:
    ledger.execute(
        "insert into ledger.spending values (?, ?, ?, ?, ?)",
        [run_id, answerer_hash, usage.input_tokens, usage.output_tokens, usage.cost_usd],
    )


def store(
    ledger: DuckDBPyConnection,
    run_id: str,
    answerer_hash: UUID,
    delivery: Delivery,
    table: Literal["answers", "repeats"] = "answers",
) -> None:
    """Commit one delivery whole, so that it outlives whatever happens to the build next."""
    with transaction(ledger):
        if delivery.answers:
            columns = [[getattr(one, name) for one in delivery.answers] for name in _ANSWER.names]
            ledger.register("delivered", pa.table(columns, schema=_ANSWER))
            ledger.execute(
                f"""insert into ledger.{table} by name
                select *, ? as answerer_hash, ? as run_id, ? as stored_at from delivered""",
                [answerer_hash, run_id, utc_now()],
            )
        if delivery.usage != Usage():
            record_spending(ledger, run_id, answerer_hash, delivery.usage)
        if delivery.opened:
            _record_batch(ledger, answerer_hash, delivery.opened.key, delivery.opened.state)
        if delivery.closed:
            _record_batch(ledger, answerer_hash, delivery.closed, None)


def open_batches(ledger: DuckDBPyConnection, answerer_hash: UUID) -> list[Batch]:
    rows = ledger.execute(
        """select batch_key, arg_max_null(state, position) as last_state
        from ledger.batches where answerer_hash = ?
        group by batch_key having last_state is not null order by min(position)""",
        [answerer_hash],
    ).fetchall()
    return [Batch(*row) for row in rows]


def _record_batch(
    ledger: DuckDBPyConnection, answerer_hash: UUID, key: str, state: str | None
) -> None:
    ledger.execute(
        "insert into ledger.batches select ?, ?, ?, count(*) from ledger.batches",
        [answerer_hash, key, state],
    )
