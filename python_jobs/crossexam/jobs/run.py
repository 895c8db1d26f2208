"""What the jobs of one command share, and how a dbt Python model reaches it."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any
from uuid import uuid4

import pyarrow as pa
from duckdb import DuckDBPyConnection

from crossexam.answerers.interface import Answerer, Budget
from crossexam.errors import UserError
from crossexam.jobs.listeners import Listener
from crossexam.ledger.answers import utc_now
from crossexam.project.config import Config
from crossexam.project.settings import RecordedSettings
from crossexam.project.task import Task


@dataclass
class Run:
    config: Config
    listener: Listener
    command: str = "build"
    only_task: str | None = None
    asks_again: bool = False
    reset_tasks: Sequence[str] = ()
    resets_to_newest: bool = False
    is_empty: bool = False
    is_full_refresh: bool = False
    is_published: bool = False
    plan: pa.Table | None = None
    run_id: str = field(default_factory=lambda: str(uuid4()))
    started_at: datetime = field(default_factory=utc_now)
    cancelled: threading.Event = field(default_factory=threading.Event)
    errors: list[UserError] = field(default_factory=list)
    cleanup: ExitStack = field(default_factory=ExitStack)
    budget: Budget = field(default_factory=lambda: Budget(0))
    opened: dict[str, Answerer] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.budget.limit_usd = self.config.settings.budget_usd

    def for_task(self, name: str, task: Task) -> Run:
        """The same run, with its budget and its loaded models, about this task alone."""
        return replace(self, config=replace(self.config, tasks={name: task}), cleanup=ExitStack())

    def answerer(self, name: str) -> Answerer:
        settings = self.config.answerer(name)
        assert not isinstance(settings, RecordedSettings)
        if name not in self.opened:
            self.opened[name] = settings.open(self.config.layout.root)
        return self.opened[name]

    def progress(self, step: str, done: int, total: int) -> None:
        """Report progress. dbt cannot stop a Python model, so Ctrl-C takes effect here."""
        self.stop_if_cancelled()
        self.listener.progress(step, done, total)

    def stop_if_cancelled(self) -> None:
        if self.cancelled.is_set():
            raise UserError("Interrupted. The answers so far are kept: build again to go on.")

    @contextmanager
    def noting_errors(self) -> Iterator[None]:
        """Keep a user's error as it is, before dbt wraps it in its own."""
        try:
            yield
        except UserError as error:
            # A copy: the error's traceback would keep the warehouse open, and so locked.
            self.errors.append(type(error)(str(error)))
            raise Stopped(str(error)) from None


class Stopped(UserError):
    """dbt prints the traceback of whatever a Python model raises. This one has none."""

    __traceback__ = None
    __module__ = "crossexam"


# dbt calls models from its own threads and passes nothing along, hence the module's state.
_runs: list[Run] = []
_one_at_a_time = threading.RLock()


@contextmanager
def running(run: Run) -> Iterator[Run]:
    with _one_at_a_time, run.cleanup:
        _runs.append(run)
        try:
            yield run
        finally:
            _runs.pop()


def current_run() -> Run | None:
    return _runs[-1] if _runs else None


def run_job(job: Callable[..., Any], session: DuckDBPyConnection, *inputs: Any) -> Any:
    """Call `job(run, cursor, *inputs)`.

    The cursor is outside the model's transaction, so what a job writes to the ledger through it
    survives a failure of the model.
    """
    run = _runs[-1]
    with session.cursor() as cursor, run.noting_errors():
        return job(run, cursor, *inputs)
