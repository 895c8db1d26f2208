"""Runs before dbt parses a project. It does nothing in a project without `crossexam.yml`."""

import gc
from functools import partial
from pathlib import Path

from dbt.flags import get_flags
from dbt.plugins.manager import dbtPlugin

from crossexam.project.layout import Layout

_OBJECTS_BETWEEN_COLLECTIONS = 500_000


class Crossexam(dbtPlugin):
    def initialize(self) -> None:
        layout = Layout(Path(get_flags().PROJECT_DIR).resolve())
        if layout.settings.is_file() and get_flags().WHICH != "clean":
            _prepare(layout, self.project_name)


def _prepare(layout: Layout, project_name: str) -> None:
    import click
    from dbt.adapters.events.logging import AdapterLogger
    from dbt_common.events.base_types import EventMsg
    from dbt_common.events.event_manager_client import add_callback_to_manager

    from crossexam.jobs.listeners import Lines
    from crossexam.jobs.run import Run, current_run, running
    from crossexam.project.config import read_config
    from dbt_crossexam.package import install

    command = click.get_current_context()
    # dbt and the readers make millions of objects, and few cycles.
    command.call_on_close(partial(gc.set_threshold, *gc.get_threshold()))
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    log = AdapterLogger("crossexam")
    listener = Lines(partial(log.info, "{}"), partial(log.warning, "{}"))
    run = current_run() or command.with_resource(running(Run(read_config(layout), listener)))
    run.is_empty = bool(getattr(get_flags(), "EMPTY", False))
    run.is_full_refresh = bool(getattr(get_flags(), "FULL_REFRESH", False))
    run.asks_again |= getattr(get_flags(), "VARS", {}).get("ask_again") is True
    install(run.config, project_name, for_deps=get_flags().WHICH == "deps")

    def stop_on_interrupt(event: EventMsg) -> None:
        if event.info.name == "LogCancelLine":
            run.cancelled.set()

    add_callback_to_manager(stop_on_interrupt)
