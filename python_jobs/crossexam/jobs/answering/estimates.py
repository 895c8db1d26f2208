"""Says what the pending work would take, spending nothing."""

from dataclasses import asdict

import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from crossexam.answerers.interface import Estimate
from crossexam.jobs.answering.asking import assignments
from crossexam.jobs.run import Run
from crossexam.jobs.tables import COUNT, NUMBER, TEXT
from crossexam.students.settings import SAMPLE

_SCHEMA = pa.schema(
    {
        "answerer": TEXT,
        "answers_pending": COUNT,
        "answers_reused": COUNT,
        "input_tokens": COUNT,
        "output_tokens": COUNT,
        "seconds": NUMBER,
        "cost_usd": NUMBER,
        "advice": TEXT,
    }
)
_STUDENT_PAYS_FROM = 5 * SAMPLE
_NOTHING = Estimate(seconds=0, input_tokens=0, output_tokens=0, cost_usd=0)


def estimate_pending(
    run: Run, _: DuckDBPyConnection, workloads: DuckDBPyRelation, student_texts: DuckDBPyRelation
) -> pa.Table:
    short = dict(workloads.select("answerer, whole_texts").fetchall())
    left = dict(student_texts.filter("role = 'left'").aggregate("answerer, count(*)").fetchall())
    run.plan = pa.Table.from_pylist(
        [
            {
                "answerer": one.name,
                "answers_pending": one.workload.answers,
                "answers_reused": one.answers_reused,
                "advice": _advice(one.name, short[one.name], left.get(one.name, 0)),
                **asdict(one.answerer.estimate(one.workload) if one.workload.answers else _NOTHING),
            }
            for one in assignments(run, workloads)
        ],
        _SCHEMA,
    )
    return run.plan


def _advice(answerer: str, short_texts: int, left: int) -> str | None:
    if left:
        return (
            f"A student stands in for `{answerer}` on {left:,} texts. Those that it hands back are "
            "not counted here: they are known once it has read them."
        )
    if short_texts >= _STUDENT_PAYS_FROM:
        return (
            f"`{answerer}` has {short_texts:,} short texts to read. With `student: 0.95` in the "
            f"task file, it reads {SAMPLE * 5 // 4:,} and those that a small model doubts."
        )
    return None
