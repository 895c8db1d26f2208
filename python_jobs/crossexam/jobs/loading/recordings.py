"""Reads the answers of recorded answerers, for each task that uses them."""

from collections import defaultdict
from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from crossexam.errors import UserError, about
from crossexam.jobs.run import Run
from crossexam.jobs.tables import NUMBER, TEXT, stack, with_constants
from crossexam.jobs.versions import stale_tasks
from crossexam.project.layout import SETTINGS_FILE
from crossexam.reading.files import resolve
from crossexam.reading.recorded import read_recorded
from crossexam.reading.rows import only

# One name for millions of rows takes a byte a row.
_NAME = pa.dictionary(pa.int8(), TEXT)
_SCHEMA = pa.schema(
    dict.fromkeys(("task", "answerer"), _NAME)
    | dict.fromkeys(("document_id", "question_id", "reply"), TEXT)
    | {"p_yes": NUMBER}
)


def load_recordings(run: Run, cursor: DuckDBPyConnection) -> pa.Table:
    """Those of the tasks for which a recording has changed."""
    return stack(_each_use(run, stale_tasks(run, cursor, "loaded_recordings")), _SCHEMA)


def _each_use(run: Run, names: list[str]) -> Iterator[pa.Table]:
    uses = defaultdict(list)
    for name in names:
        for recording in run.config.recordings(run.config.tasks[name]).items():
            uses[recording].append(name)
    for (answerer, path), tasks in uses.items():
        with about(f"{SETTINGS_FILE}, answerer `{answerer}`"):
            recorded = read_recorded(resolve(path, run.config.layout.root))
            if 0 < recorded["task"].null_count < recorded.num_rows:
                raise UserError(f"some rows of {path} have no task. Fill them in.")
        for task in tasks:
            own = only(recorded, pc.equal(recorded["task"], task).fill_null(True))
            yield with_constants(own.drop_columns("task"), _SCHEMA, task=task, answerer=answerer)
