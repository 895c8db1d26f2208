"""Activations, computed once for each model and prompt and kept in the ledger."""

from functools import cached_property
from typing import TYPE_CHECKING, Literal

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from crossexam import hub
from crossexam.answerers.local.architecture import T5Config
from crossexam.answerers.local.settings import LocalSettings
from crossexam.embedding import Vectors
from crossexam.errors import UserError
from crossexam.jobs.run import Run
from crossexam.jobs.tables import matrix

if TYPE_CHECKING:
    from crossexam.probing.reader import Reader

# Each slice is a fair sample of the lengths, so that the pace so far predicts the time left.
_PROMPTS_AT_ONCE = 1024


class Activations:
    """Tables of prompts have the columns `prompt_hash`, `text` and `question`."""

    def __init__(self, run: Run, ledger: DuckDBPyConnection, settings: LocalSettings) -> None:
        self._run = run
        self._ledger = ledger
        self._settings = settings
        self._root = run.config.layout.root

    @cached_property
    def config(self) -> T5Config | None:
        """None for a model that is no T5."""
        folder = hub.describe(self._settings.model, self._root, self._settings.revision)
        try:
            return T5Config.model_validate(hub.read_json(folder / "config.json"))
        except ValueError:
            return None

    @cached_property
    def fingerprint(self) -> str:
        if self.config is None:
            raise UserError(
                f"`{self._settings.model}` is not a T5.\n"
                "Set `model` to one, such as google/flan-t5-base."
            )
        return self._settings.open(self._root).fingerprint

    @cached_property
    def reader(self) -> Reader:
        from crossexam.probing.reader import Reader

        assert self.config is not None
        return Reader(self._settings, self.config, self._root)

    def compute(self, prompts: pa.Table) -> int:
        """Store those that the ledger lacks, a batch at a time, and count them."""
        self._ledger.register("prompts", prompts)
        missing = self._ledger.execute(
            """select distinct prompt_hash, text, question from prompts
            where prompt_hash not in (
                select prompt_hash from ledger.activations where fingerprint = ?
            )
            order by prompt_hash""",
            [self.fingerprint],
        ).fetchall()
        done = 0
        for offset in range(0, len(missing), _PROMPTS_AT_ONCE):
            self._run.progress("Reading activations", done, len(missing))
            part = missing[offset : offset + _PROMPTS_AT_ONCE]
            for batch, states, activations in self.reader.read([row[1:] for row in part]):
                self._store([part[i][0] for i in batch], states.numpy(), activations.numpy())
                done += len(batch)
                self._run.progress("Reading activations", done, len(missing))
        return done

    def fetch(self, prompts: pa.Table, column: Literal["state", "activation"]) -> Vectors:
        """One row a prompt."""
        self._ledger.register("prompts", prompts.append_column("place", [range(len(prompts))]))
        found = self._ledger.sql(
            f"""select stored.{column} from prompts
            inner join ledger.activations as stored using (prompt_hash)
            where stored.fingerprint = ? order by place""",
            params=[self.fingerprint],
        ).to_arrow_table()
        return np.array(matrix(found[column].combine_chunks()))

    def _store(self, hashes: list[str], states: Vectors, activations: Vectors) -> None:
        made = {"prompt_hash": hashes, "state": list(states), "activation": list(activations)}
        self._ledger.register("made", pa.table(made))
        self._ledger.execute(
            """insert into ledger.activations by name
            select *, ? as fingerprint, ? as run_id from made""",
            [self.fingerprint, self._run.run_id],
        )
