"""Teaches a student once, and keeps it and what it has read in the ledger."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from crossexam.databases import transaction
from crossexam.embedding import Embedder
from crossexam.jobs.run import Run
from crossexam.jobs.tables import chunks, matrix
from crossexam.learning.data import Floats

_TEXTS_AT_ONCE = 1024


@dataclass(frozen=True)
class Readings:
    """Each query has the columns `text_hash` and `text`."""

    run: Run
    ledger: DuckDBPyConnection
    student_id: str
    embedder: Embedder

    @property
    def is_taught(self) -> bool:
        return bool(self._stored("true"))

    def teach(self, hashes: Sequence[str], texts: Sequence[str], log_odds: Floats) -> None:
        """A taught text never gets a reading, and so never checks the student."""
        from crossexam.students.student import teach

        progress = partial(self.run.progress, "Teaching the student")
        weights = teach(self.embedder, texts, log_odds, progress)
        with transaction(self.ledger):
            self.ledger.execute(
                "insert into ledger.students values (?, ?)", [self.student_id, weights]
            )
            self.ledger.execute(
                "insert into ledger.readings select ?, unnest(?), []", [self.student_id, hashes]
            )

    def read(self, query: str) -> None:
        """Those of the texts that have no reading yet."""
        with self.ledger.cursor() as cursor:
            unread = cursor.sql(
                f"""select distinct on (text_hash) text_hash::varchar as text_hash, text
                from ({query}) anti join ({self._own}) using (text_hash)"""
            )
            if not (total := len(unread)):
                return
            from crossexam.students.student import Student

            student = Student(self.embedder, self._stored("weights")[0][0])
            for done, chunk in enumerate(chunks(unread, _TEXTS_AT_ONCE)):
                self.run.progress("The student reads", done * _TEXTS_AT_ONCE, total)
                hashes, texts = ([row[name] for row in chunk] for name in ("text_hash", "text"))
                self._store(hashes, student.read(texts))
        self.run.progress("The student reads", total, total)

    def of(self, query: str) -> Iterator[tuple[pa.Array, Floats]]:
        """The hashes and log odds of these texts, some at a time."""
        found = self.ledger.sql(
            f"""select text_hash::varchar as text_hash, log_odds
            from ({self._own}) semi join ({query}) using (text_hash)
            where len(log_odds) > 0"""
        )
        for batch in found.to_arrow_reader(64 * _TEXTS_AT_ONCE):
            yield batch["text_hash"], matrix(batch["log_odds"]).astype(float)

    @property
    def _own(self) -> str:
        return f"from ledger.readings where student_id = '{self.student_id}'"

    def _stored(self, column: str) -> list[tuple[Any, ...]]:
        query = f"select {column} from ledger.students where student_id = ?"
        return self.ledger.execute(query, [self.student_id]).fetchall()

    def _store(self, hashes: Sequence[str], log_odds: Floats) -> None:
        lists = pa.FixedSizeListArray.from_arrays(np.ravel(log_odds), log_odds.shape[1])
        self.ledger.register("made", pa.table({"text_hash": hashes, "log_odds": lists}))
        self.ledger.execute(
            "insert into ledger.readings by name select *, ? as student_id from made",
            [self.student_id],
        )
