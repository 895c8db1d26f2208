"""Runs the dbt project's own model files on an in-memory database, for texts outside a build.

`predict` and `QuestionFeatures` need the build's splitting, ledger and roll-up, but neither its
warehouse nor the seconds that dbt takes to start.
"""

import runpy
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import jinja2
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from crossexam.project.layout import DBT_FILES

_JINJA = jinja2.Environment(undefined=jinja2.StrictUndefined, extensions=["jinja2.ext.do"])
# Only a build has a student answer.
_TEXT = "'' as task, '' as answerer, uuid() as text_hash"
_NO_STUDENT = {
    "student_texts": f"{_TEXT}, '' as role",
    "student_readings": f"{_TEXT}, [0::float] as log_odds, [true] as has_probability",
}


class Models:
    """Builds each model when it is first needed. `given` tables or queries stand in for models."""

    def __init__(self, connection: DuckDBPyConnection, given: Mapping[str, pa.Table | str]) -> None:
        self._connection = connection
        self._built: set[str] = set()
        for name, table in given.items():
            self.give(name, table)

    def give(self, name: str, table: pa.Table | str) -> None:
        if isinstance(table, str):
            self._connection.execute(f"create table {name} as {table}")
        else:
            self._connection.from_arrow(table).create(name)
        self._built.add(name)

    def build(self, *names: str) -> None:
        for name in names:
            self._ref(name)

    def __contains__(self, name: str) -> bool:
        return name in self._built

    def __getitem__(self, name: str) -> DuckDBPyRelation:
        return self._connection.table(self._ref(name))

    def _ref(self, name: str) -> str:
        if name in _NO_STUDENT and name not in self._built:
            self.give(name, f"select {_NO_STUDENT[name]} limit 0")
        if name not in self._built:
            path = _files()[name]
            if path.suffix == ".py":
                dbt = SimpleNamespace(ref=self.__getitem__)
                self.give(name, runpy.run_path(str(path))["model"](dbt, self._connection))
            elif path.suffix == ".csv":
                seed = self._connection.read_csv(str(path), auto_type_candidates=["double"])
                self.give(name, seed.to_arrow_table())
            else:
                self._create(name, path)
        return name

    def _create(self, name: str, path: Path) -> None:
        config = {"materialized": "table"}
        sql = _template(path).render(
            ref=self._ref,
            source=lambda database, table: f"{database}.{table}",
            config=lambda **settings: config.update(settings) or "",
        )
        self._connection.execute(f"create {config['materialized']} {name} as {sql}")
        self._built.add(name)


@cache
def _files() -> dict[str, Path]:
    patterns = ("*models/*/*.sql", "*models/*/*.py", "seeds/*.csv")
    return {path.stem: path for pattern in patterns for path in DBT_FILES.glob(pattern)}


@cache
def _template(path: Path) -> jinja2.Template:
    return _JINJA.from_string(path.read_text(), {"crossexam": plain_macros()})


@cache
def plain_macros() -> dict[str, object]:
    """The macros by name. These files use nothing of dbt's beyond Jinja itself."""
    macros: dict[str, object] = {}
    for name in (
        "audits.sql",
        "bootstrap.sql",
        "drift.sql",
        "hashes.sql",
        "identity.sql",
        "scores.sql",
        "versions.sql",
        "words.sql",
        "work.sql",
    ):
        source = (DBT_FILES / "macros" / name).read_text()
        macros |= vars(_JINJA.from_string(source, {"crossexam": macros}).module)
    return macros
