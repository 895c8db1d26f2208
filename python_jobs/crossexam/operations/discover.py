"""Runs discovery on a task's training documents, through the ledger and within the budget."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from crossexam.discovery.search import Found, discover
from crossexam.embedding import Embedder
from crossexam.errors import UserError, about
from crossexam.jobs.loading.documents import as_loaded
from crossexam.jobs.run import Run
from crossexam.learning.data import Floats, Labels, obstacle
from crossexam.operations.features import answer_texts
from crossexam.operations.new_texts import as_published, models_on
from crossexam.operations.snapshot import open_snapshot, published_task
from crossexam.proposing.propose import propose_from_examples
from crossexam.reading.documents import read_documents

FEWEST_LABELS = 20
_WRITTEN = 8  # Questions asked of a generator in each round.


@dataclass(frozen=True)
class Training:
    """What discovery may read, and the questions that the task asks already."""

    ids: Sequence[str]
    texts: Sequence[str]
    labels: Labels
    known: Sequence[str]

    @property
    def is_enough(self) -> bool:
        return len(self.ids) >= FEWEST_LABELS and not obstacle(self.labels)


def read_training(run: Run, name: str) -> Training:
    own = run.for_task(name, run.config.task(name))
    with models_on(own, {"loaded_documents": _loaded(own, name)}, corrected=True) as (models, _):
        documents = models["documents"].filter("text is not null")
        found = documents.join(models["discoverable_documents"], "document_id", "semi")
        ordered = found.order("unit, text_hash, label, document_id")
        rows = ordered.select("document_id, text, label, unit::varchar").to_arrow_table()
        ((kind,),) = models["tasks"].select("kind").fetchall()
        known = models["questions"].order("position").select("question").fetchall()
    ids, texts, labels, units = (column.to_pylist() for column in rows.columns)
    return Training(ids, texts, Labels(kind, labels, units), [question for (question,) in known])


def discover_questions(
    run: Run, name: str, training: Training, count: int, generate: Callable[[str], str] | None
) -> list[Found]:
    task = run.config.task(name)
    keys: dict[str, object] = {
        "answerers": task.answerers[:1],
        "embedder": task.embedder,
        "passages_per_question": task.passages_per_question,
    }

    def ask(questions: Sequence[str], rows: Sequence[int]) -> Floats:
        texts = {"document_id": range(len(rows)), "text": [training.texts[row] for row in rows]}
        answers = answer_texts(run, keys, questions, pa.table(texts))
        if 2 * np.isnan(answers).sum() > answers.size:
            raise UserError(
                f"`{task.answerers[0]}` left most of its answers out, for the reasons above.\n"
                "Put that right, or wait for its batch, and run this again. No answer is lost."
            )
        return answers

    def write(rows: Sequence[int]) -> list[str]:
        assert generate
        examples = [(training.texts[row], training.labels.values[row]) for row in rows]
        return propose_from_examples(task.question, training.known, examples, _WRITTEN, generate)

    embed = Embedder(task.embedder, run.config.layout.root).embed
    texts, labels, known = training.texts, training.labels, training.known
    return discover(texts, labels, known, count, ask, embed, write if generate else None)


def _loaded(run: Run, name: str) -> pa.Table:
    """Files are read as they are now. A dbt model's rows are those of the last build."""
    task = run.config.task(name)
    if isinstance(task.documents, str):
        with about(f"tasks/{name}.yml"):
            return as_loaded(name, read_documents(task, run.config.layout.root))
    with open_snapshot(run.config.layout) as snapshot:
        published_task(snapshot, name)
        return snapshot.sql(as_published(name)).to_arrow_table()
