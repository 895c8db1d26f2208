"""Puts the page together and writes it."""

from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from crossexam.databases import records
from crossexam.drafts import draft_of
from crossexam.errors import UserError
from crossexam.operations.scores import scores_by_task
from crossexam.operations.snapshot import open_snapshot, published_task
from crossexam.project.layout import Layout
from crossexam.report.documents import fit_documents
from crossexam.report.drift import unpublished_alarms
from crossexam.report.queries import query
from crossexam.report.rendering import render_page
from crossexam.report.studies import gather_studies
from crossexam.report.tasks import gather_task

# Short of 5 MB, since a search box and a few sentences come with each task's documents.
_MOST_BYTES = 4_500_000


@dataclass(frozen=True)
class Report:
    path: Path
    documents: int
    shown: int


def write_report(
    layout: Layout, output: Path | None, only_task: str | None, most_documents: int | None
) -> Report:
    path = output.expanduser() if output else layout.report
    if path.suffix.lower() not in (".html", ".htm"):
        raise UserError(f"{path}: the report is one HTML file. Give a name that ends in .html.")
    if most_documents is not None and most_documents < 0:
        raise UserError(f"A report cannot show {most_documents} documents. Give 0 or more.")
    with open_snapshot(layout) as snapshot:
        if only_task is None:
            settings = records(snapshot.execute("from tasks order by task"))
        else:
            settings = [published_task(snapshot, only_task)]
        scores = scores_by_task(snapshot)
        tasks = [gather_task(snapshot, row, scores.get(row["task"], [])) for row in settings]
        page = {
            "title": layout.root.name,
            "tasks": tasks,
            "studies": gather_studies(snapshot) if only_task is None else [],
            "runs": query(snapshot, "runs"),
            "unpublished": unpublished_alarms(layout, snapshot, only_task),
            "is_one_task": only_task is not None,
            "written_at": datetime.now(UTC),
        }
        fit_documents(snapshot, tasks, _MOST_BYTES - len(render_page(page)), most_documents)
    with draft_of(path) as draft:
        draft.write_bytes(render_page(page))
    shown = sum(len(task["cards"]) for task in tasks)
    return Report(path, sum(task["documents"] for task in tasks), shown)
