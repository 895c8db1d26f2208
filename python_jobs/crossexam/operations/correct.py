"""Records labels in the ledger. The user's own file is never edited."""

from collections.abc import Callable, Mapping

from crossexam.databases import transaction
from crossexam.errors import about
from crossexam.ledger.answers import utc_now
from crossexam.ledger.file import open_ledger
from crossexam.operations.snapshot import open_snapshot, published_documents, published_task
from crossexam.project.layout import Layout
from crossexam.reading.labels import canonical_label


def correct_labels(
    layout: Layout,
    say: Callable[[str], None],
    task: str,
    labels: Mapping[str, str | None],
    note: str | None = None,
    new_classes: bool = False,
) -> list[str | None]:
    """All of them or none. Returns them as they were stored. None withdraws an earlier one."""
    with open_snapshot(layout) as snapshot:
        settings = published_task(snapshot, task)
        documents = published_documents(snapshot, task, list(labels))
        published = snapshot.execute(
            "select distinct label from documents where task = ? and label is not null", [task]
        ).fetchall()
    stored: list[str | None] = []
    # A task that has no labels yet gets its classes from the first ones typed.
    new_classes = new_classes or not published
    with open_ledger(layout.ledger, say) as ledger, transaction(ledger):
        typed = ledger.execute(
            """select arg_max_null(label, position) as latest from ledger.corrections
            where task = ? group by document_id having latest is not null""",
            [task],
        ).fetchall()
        known = {label for (label,) in published + typed}
        for document, label in zip(documents, labels.values(), strict=True):
            if label is not None:
                with about(f"Document `{document['document_id']}`"):
                    label = canonical_label(label, settings["kind"], known, new_classes)
                known.add(label)
            corrected = [document[key] for key in ("document_id", "text_hash", "source_label")]
            ledger.execute(
                """insert into ledger.corrections
                select ?, ?, ?, ?, ?, ?, ?, ?, count(*) from ledger.corrections""",
                [task, settings["question"], *corrected, label, note, utc_now()],
            )
            stored.append(label)
    return stored
