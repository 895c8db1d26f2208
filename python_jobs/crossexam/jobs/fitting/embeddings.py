"""Sentence embeddings, computed once for each text and kept in the ledger."""

import pyarrow as pa
from duckdb import DuckDBPyConnection

from crossexam.embedding import Embedder
from crossexam.jobs.run import Run
from crossexam.jobs.tables import matrix
from crossexam.learning.data import Floats


def stored_embeddings(run: Run, ledger: DuckDBPyConnection, model: str, texts: pa.Table) -> Floats:
    """One row for each of `texts`, which has the columns `text_hash` and `text`."""
    ledger.register("wanted", texts.append_column("position", [range(texts.num_rows)]))
    missing = ledger.sql(
        """select distinct text_hash, text from wanted
        where text_hash::uuid not in (select text_hash from ledger.embeddings where embedder = ?)
        order by length(text), text_hash""",
        params=[model],
    ).to_arrow_table()
    embedder, done = Embedder(model, run.config.layout.root), 0
    for batch in missing.to_batches(128):
        run.progress("Embedding", done, missing.num_rows)
        vectors = embedder.embed(batch["text"].to_pylist())
        ledger.register(
            "made", pa.table({"text_hash": batch["text_hash"], "embedding": list(vectors)})
        )
        ledger.execute(
            "insert into ledger.embeddings by name select *, ? as embedder from made", [model]
        )
        done += batch.num_rows
        run.progress("Embedding", done, missing.num_rows)
    found = ledger.sql(
        """select embedding from wanted
        inner join ledger.embeddings on wanted.text_hash::uuid = embeddings.text_hash
        where embedder = ? order by position""",
        params=[model],
    ).to_arrow_table()
    return matrix(found["embedding"].combine_chunks())
