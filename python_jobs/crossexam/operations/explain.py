"""Gathers one decision, the answers behind it and their evidence."""

from typing import Any

from crossexam.databases import literal, records
from crossexam.errors import UserError
from crossexam.operations.snapshot import open_snapshot, published_documents, published_task
from crossexam.project.layout import Layout

# Also run by `predict`, on tables of the same names.
EXPLANATIONS = """
select
    documents.document_id,
    decisions.predicted,
    decisions.score,
    decisions.classifier_id,
    decisions.needs_review,
    reasons.class,
    reasons.base_value,
    questions.question_id,
    questions.question,
    answers.answer,
    answers.p_yes,
    answers.status,
    answers.by_student,
    question_worth.mean_answer,
    reasons.contribution,
    answers.start_offset,
    answers.end_offset,
    documents.text[answers.start_offset + 1:answers.end_offset] as evidence
from (from documents where {documents}) as documents
inner join tasks using (task)
inner join questions using (task)
inner join answers using (task, answerer, document_id, question_id)
left join reasons using (task, answerer, document_id, question_id)
left join question_worth using (task, answerer, question_id)
left join decisions using (task, document_id)
order by documents.position, reasons.class, abs(reasons.contribution) desc, questions.position
"""


def explain(layout: Layout, task: str, document_id: str) -> list[dict[str, Any]]:
    """One row per class and question, the weightiest first. Each repeats the decision."""
    with open_snapshot(layout) as snapshot:
        settings = published_task(snapshot, task)
        (document,) = published_documents(snapshot, task, [document_id])
        own = f"task = {literal(task)} and document_id = {literal(document_id)}"
        found = records(snapshot.execute(EXPLANATIONS.format(documents=own)))
        thresholds = snapshot.execute("select classifier_id, threshold from classifiers").fetchall()
    if not found:
        raise UserError(f"Task `{task}` asks no question yet. Give it labels or `questions:`.")
    context = {
        "task": task,
        "kind": settings["kind"],
        "primary_question": settings["question"],
        "threshold": dict(thresholds).get(found[0]["classifier_id"]),
        **{column: document[column] for column in ("text", "label", "split")},
    }
    return [row | context for row in found]
