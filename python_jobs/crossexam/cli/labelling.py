"""Asks for labels in the terminal, one document at a time."""

from crossexam.cli.terminal import quote, say, warn
from crossexam.errors import UserError
from crossexam.jobs.listeners import Listener
from crossexam.operations.correct import correct_labels
from crossexam.operations.label import offer
from crossexam.operations.snapshot import open_snapshot, published_task
from crossexam.project.layout import Layout

# The scorecard is fitted again after so many.
_ROUND = 8
_TO_TYPE = {
    "binary": "yes or no",
    "multiclass": "a class",
    "multilabel": "classes with | between them, or none",
    "regression": "a number",
}


def ask_for_labels(
    layout: Layout, listener: Listener, task: str, count: int, new_classes: bool
) -> int:
    """Each label is stored as it is typed. Returns how many were."""
    with open_snapshot(layout) as snapshot:
        settings = published_task(snapshot, task)
    say(f"Type {_TO_TYPE[settings['kind']]}. Enter skips a document, and Ctrl-D ends.")
    shown: list[str] = []
    labelled = 0
    while len(shown) < count:
        offered = offer(layout, listener, task, min(_ROUND, count - len(shown)), shown)
        if not offered:
            say("No other document lacks a label.")
            break
        for document in offered.to_pylist():
            shown.append(document["document_id"])
            say(f"\n{len(shown)} of {count}: {shown[-1]}")
            quote(document["text"])
            try:
                labelled += _ask(layout, settings["question"], task, shown[-1], new_classes)
            except EOFError, KeyboardInterrupt:
                say()
                return labelled
    return labelled


def _ask(layout: Layout, question: str, task: str, document_id: str, new_classes: bool) -> bool:
    say(question)
    while typed := input("> ").strip():
        try:
            correct_labels(layout, warn, task, {document_id: typed}, new_classes=new_classes)
        except UserError as error:
            say(str(error))
        else:
            return True
    return False
