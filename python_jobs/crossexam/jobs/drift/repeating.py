"""Asks a sample again, and keeps the replies apart from the answers that decide."""

from contextlib import closing

import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from crossexam.answerers.hosted.settings import HostedSettings
from crossexam.answerers.interface import Session
from crossexam.errors import about
from crossexam.jobs.answering.asking import assignments, passages
from crossexam.jobs.run import Run
from crossexam.jobs.tables import COUNT, where
from crossexam.ledger import answers as stored


def ask_again(
    run: Run, ledger: DuckDBPyConnection, workloads: DuckDBPyRelation, sample: DuckDBPyRelation
) -> pa.Table:
    asked = 0
    for assignment in list(assignments(run, workloads)) if run.asks_again else ():
        answerer, settings = assignment.answerer, run.config.answerer(assignment.name)
        if isinstance(settings, HostedSettings) and settings.api == "batch":
            # The same prompts, answered now. A later build would take a batch for new answers.
            answerer = settings.model_copy(update={"api": "chat"}).open(run.config.layout.root)
        work = list(passages(where(sample, answerer_hash=assignment.answerer_hash)))
        step, done = f"Asking {assignment.name} again", 0
        total = sum(len(passage.questions) for passage in work)
        run.progress(step, done, total)
        session = Session(run.budget, cancelled=run.cancelled.is_set)
        with about(f"Answerer `{assignment.name}`"), closing(answerer.answer(work, session)) as got:
            for delivery in got:
                stored.store(ledger, run.run_id, assignment.answerer_hash, delivery, "repeats")
                done += len(delivery.answers)
                run.listener.progress(step, done, total)
        run.stop_if_cancelled()
        asked += done
    if run.asks_again and not asked and not run.is_empty:
        run.listener.warn("Nothing was asked again: no model has given these tasks an answer.")
    return pa.table({"answers_asked": pa.array([asked], COUNT)})
