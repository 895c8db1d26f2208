"""Offers the documents most worth labelling, and takes in a sheet of their labels."""

from collections.abc import Collection
from itertools import batched, chain, islice, zip_longest
from pathlib import Path

import pyarrow as pa

from crossexam.errors import UserError
from crossexam.jobs.fitting.problems import answer_problems
from crossexam.jobs.listeners import Listener
from crossexam.jobs.models import Models
from crossexam.jobs.tables import TEXT, where
from crossexam.learning.labelling import worth_labelling
from crossexam.ledger.file import open_ledger
from crossexam.operations.correct import correct_labels
from crossexam.operations.new_texts import as_published
from crossexam.operations.snapshot import open_snapshot, published_task
from crossexam.project.layout import Layout
from crossexam.reading import export
from crossexam.reading.documents import read_filled_labels

_MOST_CANDIDATES = 20_000
# One document in four is for the test, until that is large enough.
_TRAINING_PER_TEST = 3
_ENOUGH_TEST_LABELS = 200
_SAMPLE = f"""select * from loaded where is_labelled or text is not null
    qualify {_MOST_CANDIDATES} >= row_number() over (
        partition by is_labelled order by md5(text_hash::varchar), position
    )"""
_SHEET = pa.schema(dict.fromkeys(("document_id", "label", "text"), TEXT))


def offer(
    layout: Layout, listener: Listener, task: str, count: int, skipped: Collection[str] = ()
) -> pa.Table:
    """A sheet with empty labels. It allows for those recorded since the last build."""
    with open_ledger(layout.ledger, listener.warn) as ledger:
        models = Models(ledger, _last_build(layout, task))
        models.build("documents")
        # Of equal texts one is offered, and none if another has a label.
        free = ledger.execute(
            """select document_id, side, text from documents
            window same as (partition by text_hash)
            qualify count(label) over same = 0 and position = min(position) over same
            order by md5(text_hash::varchar)"""
        ).fetchall()
        texts = {row[0]: row[2] for row in free if row[0] not in skipped}
        train, test = (
            [row[0] for row in free if row[1] == side and row[0] in texts]
            for side in ("train", "test")
        )
        train = list(dict.fromkeys([*_ranked(models, set(train), count), *train]))
        sizes = dict(models["documents"].aggregate("split, count(*)").fetchall())
    wanted = min((sizes.get("train", 0) + count) // _TRAINING_PER_TEST, _ENOUGH_TEST_LABELS)
    lacking = max(wanted - sizes.get("test", 0), 0)
    turns = zip_longest(batched(train, _TRAINING_PER_TEST, strict=False), test[:lacking])
    mixed = chain.from_iterable((*(some or ()), one) for some, one in turns)
    ids = list(islice((one for one in chain(mixed, test[lacking:]) if one is not None), count))
    return pa.table([ids, [None] * len(ids), [texts[one] for one in ids]], schema=_SHEET)


def write_sheet(layout: Layout, listener: Listener, task: str, count: int, path: Path) -> int:
    export.check_format(path)
    if path.exists():
        raise UserError(
            f"{path} exists, and may hold labels.\nTake them in with --read, or name another file."
        )
    sheet = offer(layout, listener, task, count)
    if sheet.num_rows:
        export.write_table(sheet, path)
    return sheet.num_rows


def read_sheet(layout: Layout, listener: Listener, task: str, path: Path, new_classes: bool) -> int:
    with open_snapshot(layout) as snapshot:
        published_task(snapshot, task)
        own = where(snapshot.table("documents"), task=task)
        labels, notes = read_filled_labels(path, own.select("document_id as id").to_arrow_table())
    for note in notes:
        listener.warn(note)
    note = f"From {path.name}"
    return len(correct_labels(layout, listener.warn, task, labels, note, new_classes))


def _last_build(layout: Layout, task: str) -> dict[str, pa.Table]:
    """What the models need to apply today's corrections to the last build's answers."""
    with open_snapshot(layout) as snapshot:
        snapshot.execute("set arrow_lossless_conversion = true")  # Hashes stay UUIDs.
        own = {"task": task, "answerer": published_task(snapshot, task)["answerer"]}
        sample = snapshot.sql(f"with loaded as ({as_published(task)}) {_SAMPLE}")
        answers = where(snapshot.table("answers"), **own).join(sample, "document_id", "semi")
        tasks = where(snapshot.table("tasks"), task=task)
        given = {
            "loaded_documents": sample,
            "loaded_tasks": tasks,
            "tasks": tasks,
            "task_answerers": tasks.select("task, answerer"),
            "questions": where(snapshot.table("questions"), task=task),
            "answers": answers,
        }
        return {name: relation.to_arrow_table() for name, relation in given.items()}


def _ranked(models: Models, free: set[str], count: int) -> list[str]:
    (problem,) = answer_problems(models["problems"], models["answer_vectors"])
    ids = problem.column("document_id")
    pool = [row for row, document_id in enumerate(ids) if document_id in free]
    answers = problem.answers
    best = worth_labelling(answers.take(pool), answers.take(problem.train), problem.labels, count)
    return [ids[pool[row]] for row in best]
