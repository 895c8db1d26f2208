"""Asks each answerer its pending questions, and stores every answer as it comes."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, fields
from uuid import UUID

import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from crossexam.answerers.interface import (
    Answerer,
    PassageQuestions,
    Question,
    Session,
    Workload,
)
from crossexam.databases import records
from crossexam.errors import about
from crossexam.jobs.run import Run
from crossexam.jobs.tables import COUNT, chunks, where
from crossexam.ledger import answers as stored


@dataclass(frozen=True)
class Assignment:
    """A row of `workloads`, with its answerer opened."""

    name: str
    answerer: Answerer
    answerer_hash: UUID
    workload: Workload
    answers_reused: int


def assignments(run: Run, workloads: DuckDBPyRelation) -> Iterator[Assignment]:
    for row in records(workloads.order("answerer")):
        yield Assignment(
            row["answerer"],
            run.answerer(row["answerer"]),
            row["answerer_hash"],
            Workload(*(row[field.name] for field in fields(Workload))),
            row["answers_reused"],
        )


def ask_pending(
    run: Run, ledger: DuckDBPyConnection, workloads: DuckDBPyRelation, pending: DuckDBPyRelation
) -> pa.Table:
    work = list(assignments(run, workloads))
    if not run.is_empty:
        reused = sum(assignment.answers_reused for assignment in work)
        stored.record_run(ledger, run.run_id, run.command, run.started_at, reused)
    asked = 0
    for assignment in work:
        with about(f"Answerer `{assignment.name}`"):
            asked += _ask(run, ledger, assignment, pending)
    return pa.table({"answers_asked": pa.array([asked], COUNT)})


def _ask(
    run: Run, ledger: DuckDBPyConnection, assignment: Assignment, pending: DuckDBPyRelation
) -> int:
    answerer, answerer_hash = assignment.answerer, assignment.answerer_hash
    batches = stored.open_batches(ledger, answerer_hash)
    if not assignment.workload.answers and not batches:
        return 0
    stored.record_answerer(ledger, answerer_hash, answerer.fingerprint)
    step, total, done = f"Asking {assignment.name}", assignment.workload.answers, 0
    run.progress(step, done, total)
    work = passages(where(pending, answerer_hash=answerer_hash))
    session = Session(run.budget, batches, run.cancelled.is_set)
    # The answerer ends by itself when cancelled, after delivering what has been paid for.
    with closing(answerer.answer(work, session)) as deliveries:
        for delivery in deliveries:
            stored.store(ledger, run.run_id, answerer_hash, delivery)
            done += len(delivery.answers)
            run.listener.progress(step, done, max(total, done))
    run.stop_if_cancelled()
    if waiting := stored.open_batches(ledger, answerer_hash):
        run.listener.warn(
            f"`{assignment.name}` has work at the server in {len(waiting)} open batch(es). "
            "A later build collects the answers."
        )
    return done


def passages(pending: DuckDBPyRelation) -> Iterator[PassageQuestions]:
    # Neighbours are of like length, for batching. Lengths take turns by the 64, so that the pace
    # so far predicts the time left.
    ordered = pending.query(
        "pending",
        """select text_hash, text, questions from pending
        order by
            md5(((row_number() over (order by length(text), text_hash) - 1) // 64)::varchar),
            length(text), text_hash""",
    )
    assert ordered is not None
    for chunk in chunks(ordered, 1024):
        for row in chunk:
            questions = tuple(Question(**question) for question in row["questions"])
            yield PassageQuestions(row["text_hash"], row["text"], questions)
