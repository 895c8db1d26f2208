"""Proposes secondary questions for a task and writes them into its file."""

from collections.abc import Callable
from typing import Any

from crossexam.answerers.hosted.settings import HostedSettings
from crossexam.errors import UserError
from crossexam.jobs.listeners import Listener
from crossexam.jobs.run import Run
from crossexam.ledger.answers import record_run, record_spending
from crossexam.ledger.file import open_ledger
from crossexam.operations.discover import FEWEST_LABELS, Training, discover_questions, read_training
from crossexam.project.config import read_config, task_files
from crossexam.project.layout import Layout
from crossexam.project.settings import RecordedSettings
from crossexam.project.task import RESERVED_IDS
from crossexam.proposing.local import DEFAULT_GENERATOR, LocalGenerator
from crossexam.proposing.propose import check_count, propose
from crossexam.proposing.taskfile import add_questions
from crossexam.proposing.wording import name_questions

type Generate = Callable[[str], str]

_MOST_DISCOVERED = 11  # Twelve with the primary question.
_PROPOSED = 4
COLUMNS = ("question_id", "question", "worth", "argues_for", "example_id", "example")


def propose_questions(
    layout: Layout,
    listener: Listener,
    name: str,
    count: int | None,
    generator: str | None,
    blind: bool = False,
) -> list[dict[str, Any]]:
    """The questions that were added. Only discovered ones have all the `COLUMNS`.

    `generator` is an answerer's name, or a local model's name or folder.
    """
    if count is not None:
        check_count(count)
    run = Run(read_config(layout), listener, command="questions")
    task, writer = run.config.task(name), _generator(run, generator or DEFAULT_GENERATOR)

    def generate(prompt: str) -> str:
        listener.progress("Writing questions", 0, 0)
        reply = writer(prompt)
        listener.progress("Writing questions", 1, 1)
        return reply

    if not blind and task.answerers[0] not in run.config.recordings(task):
        training = read_training(run, name)
        if training.is_enough:
            return _add_discovered(run, name, training, count, generate if generator else None)
        listener.warn(
            f"Discovery needs {FEWEST_LABELS} training labels of two classes or more, besides the "
            "fifth that it leaves unread. These questions come from the primary question alone."
        )
    return _add_written(run, name, count or _PROPOSED, generate)


def _add_discovered(
    run: Run, name: str, training: Training, count: int | None, generate: Generate | None
) -> list[dict[str, Any]]:
    found = discover_questions(run, name, training, count or _MOST_DISCOVERED, generate)
    taken = {*run.config.task(name).questions, *RESERVED_IDS}
    named = name_questions([one.question for one in found], taken)
    add_questions(task_files(run.config.layout)[name], named, discovered=True)
    if len(found) < (count or 1):
        run.listener.warn(f"Only {len(found)} questions add to what the task's answers tell.")
    rows = (
        (*pair, one.worth, one.argues_for, training.ids[one.example], training.texts[one.example])
        for pair, one in zip(named.items(), found, strict=True)
    )
    return [dict(zip(COLUMNS, row, strict=True)) for row in rows]


def _add_written(run: Run, name: str, count: int, generate: Generate) -> list[dict[str, Any]]:
    task = run.config.task(name)
    proposed = propose(task.question, task.questions, count, generate, RESERVED_IDS)
    add_questions(task_files(run.config.layout)[name], proposed)
    if len(proposed) < count:
        run.listener.warn(f"The model gave only {len(proposed)} usable questions of {count}.")
    return [dict(zip(COLUMNS, pair, strict=False)) for pair in proposed.items()]


def _generator(run: Run, name: str) -> Generate:
    settings = run.config.settings.answerers.get(name)
    if isinstance(settings, RecordedSettings):
        raise UserError(f"`{name}` holds recorded answers and cannot write questions.")
    if not isinstance(settings, HostedSettings):
        return LocalGenerator(settings.model if settings else name, run.config.layout.root)

    def generate(prompt: str) -> str:
        with open_ledger(run.config.layout.ledger, run.listener.warn) as ledger:
            reply, usage = settings.generate(prompt, run.budget)
            record_run(ledger, run.run_id, run.command, run.started_at, reused=0)
            record_spending(ledger, run.run_id, None, usage)
        return reply

    return generate
