"""Has each task's student read the texts that were left to it, and asks about the doubtful ones."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from hashlib import sha256
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from crossexam.databases import identifier, literal
from crossexam.embedding import Embedder
from crossexam.jobs.answering.readings import Readings
from crossexam.jobs.fitting.problems import Problem, answer_problems
from crossexam.jobs.fitting.scorecards import scorecard_of
from crossexam.jobs.models import Models
from crossexam.jobs.run import Run
from crossexam.jobs.tables import COUNT, FLAG, NUMBER, TEXT
from crossexam.learning.scorecard import Scorecard
from crossexam.project.task import Task

_SCHEMA = pa.schema(
    dict.fromkeys(("task", "answerer", "student_id"), TEXT)
    | dict.fromkeys(("texts_checked", "texts_read", "texts_handed_back"), COUNT)
    | dict.fromkeys(("wanted", "agreement", "agreement_alone", "answer_agreement"), NUMBER)
    | {"has_probability": pa.list_(FLAG), "handed_back": pa.list_(TEXT)}
)
_ANSWERED = """select distinct on (vectors.text_hash) vectors.*, text, role
    from answer_vectors as vectors
    inner join documents using (task, document_id)
    inner join student_texts on student_texts.text_hash = documents.text_hash
    where list_count(value) = len(value)"""


def teach_students(
    run: Run, ledger: DuckDBPyConnection, inputs: dict[str, DuckDBPyRelation]
) -> pa.Table:
    """`inputs` are the models of these names."""
    waiting = inputs["student_texts"].filter("role = 'left'").select("task").distinct()
    made = []
    for (name,) in waiting.order("task").fetchall():
        # Queries, for the task and its first answerer alone.
        own = {key: f"from ({relation.sql_query()})" for key, relation in inputs.items()}
        own |= {key: f"{own[key]} where task = '{name}'" for key in own if key != "reply_words"}
        own["task_answerers"] += f" and answerer = {literal(run.config.tasks[name].answerers[0])}"
        own["loaded_recordings"] += " and false"
        made.append(_cascade(run, ledger, own, name))
    return pa.Table.from_pylist([row for row in made if row], _SCHEMA)


def _cascade(
    run: Run, ledger: DuckDBPyConnection, own: dict[str, str], name: str
) -> dict[str, Any] | None:
    from crossexam.students import cascade

    task = run.config.tasks[name]
    assert task.student
    training, sample, asked = _answered(ledger, own)
    readings = _taught(run, ledger, task, sample, asked)
    if readings is None:
        run.listener.warn(f"{name}: the student waits for more of its sample to be answered.")
        return None
    readings.read(f"from ({own['documents']}) semi join ({own['student_texts']}) using (text_hash)")

    card = None
    if not training.obstacle and training.kind != "regression":
        card = Scorecard.from_json(scorecard_of(run, ledger, training)[1]["final"])
    held_out = {
        text_hash: row
        for found, log_odds in readings.of(f"{own['student_texts']} and role = 'check'")
        for text_hash, row in zip(found.to_pylist(), log_odds, strict=True)
    }
    checks = np.flatnonzero([one in held_out for one in sample.column("text_hash")])
    if not len(checks):
        run.listener.warn(f"{name}: the student waits for the texts that check it to be answered.")
        return None
    given = sample.answers.take(checks)
    guessed = np.array([held_out[one] for one in sample.column("text_hash", checks)])
    rule = cascade.calibrate(card, given, guessed, task.student.agreement)

    read, handed_back = 0, []
    for found, log_odds in readings.of(f"{own['student_texts']} and role = 'left'"):
        read += len(found)
        is_doubtful = cascade.margins(card, log_odds, given) <= rule.margin
        handed_back += found.filter(is_doubtful).to_pylist()
    if len(handed_back) > read / 2:
        run.listener.warn(
            f"{name}: to show an agreement of {task.student.agreement}, the student hands back "
            f"{len(handed_back):,} of {read:,} texts. Lower it, or raise its `sample`."
        )
    _ask(ledger, own, handed_back)
    return asdict(rule) | {
        "task": name,
        "answerer": task.answerers[0],
        "student_id": readings.student_id,
        "texts_checked": len(checks),
        "texts_read": read,
        "texts_handed_back": len(handed_back),
        "wanted": task.student.agreement,
        "has_probability": (~np.isnan(given.p_yes).all(axis=0)).tolist(),
        "handed_back": handed_back,
    }


def _taught(
    run: Run, ledger: DuckDBPyConnection, task: Task, sample: Problem, asked: object
) -> Readings | None:
    """None until enough of the sample has been answered."""
    from crossexam.students.cascade import log_odds

    assert task.student
    # Neither the task's name nor the release counts: a new student hands back other texts.
    schooling = ascii((asked, task.embedder, task.student.sample))
    student_id = sha256(schooling.encode()).hexdigest()[:16]
    readings = Readings(run, ledger, student_id, Embedder(task.embedder, run.config.layout.root))
    if not readings.is_taught:
        lessons = np.flatnonzero(sample.table["role"].to_numpy() == "lesson")
        if 2 * len(lessons) < task.student.sample:
            return None
        hashes, texts = (sample.column(column, lessons) for column in ("text_hash", "text"))
        readings.teach(hashes, texts, log_odds(sample.answers.take(lessons)))
    return readings


def _answered(ledger: DuckDBPyConnection, own: dict[str, str]) -> tuple[Problem, Problem, object]:
    """What the scorecard will learn from, the student's sample, and what was asked of whom."""
    texts = own["student_texts"]
    given = own | {
        "documents": f"""from ({own["documents"]})
            anti join ({texts} and role = 'left') using (text_hash)
            where split = 'train'
                or text_hash in (select text_hash {texts})
                or text_hash <= (select max(text_hash) {texts} and role = 'check')""",
        "student_texts": f"{texts} and role != 'left'",
        "asking": "select 0 as answers_asked",
    }
    with _models(ledger, given) as models:
        (training,) = answer_problems(models["problems"], models["training_vectors"])
        (sample,) = answer_problems(models["problems"], ledger.sql(_ANSWERED))
        asked = "select fingerprint, question from questions, task_answerers order by position"
        return training, sample, ledger.sql(asked).fetchall()


def _ask(ledger: DuckDBPyConnection, own: dict[str, str], hashes: list[str]) -> None:
    ledger.register("doubtful", pa.table({"text_hash": pa.array(hashes, TEXT)}))
    documents = f"{own['documents']} and text_hash in (select text_hash::uuid from doubtful)"
    given = own | {"documents": documents, "student_texts": f"{own['student_texts']} and false"}
    with _models(ledger, given) as models:
        models.build("asking")


@contextmanager
def _models(ledger: DuckDBPyConnection, given: dict[str, str]) -> Iterator[Models]:
    """The build's own models, on some of its documents."""
    ((warehouse,),) = ledger.sql("select current_database()").fetchall()
    ledger.execute("attach ':memory:' as part; use part")
    try:
        yield Models(ledger, given)
    finally:
        ledger.execute(f"use {identifier(warehouse)}; detach part")
