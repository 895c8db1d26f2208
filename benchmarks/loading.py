"""Time and memory to load a million short documents into the warehouse, in each table format.

    python benchmarks/loading.py [--rows N] [--formats csv parquet ...]

The documents are random words. Each figure is a whole `dbt build --select +documents`: start-up,
reading, checks, hashes, the split and the dbt tests.
"""

import argparse
import multiprocessing
import random
import tempfile
from dataclasses import astuple
from pathlib import Path

from timing import timed

FORMATS = ["csv", "parquet", "jsonl", "json", "xlsx"]


def write_project(root: Path, form: str, rows: int) -> None:
    import pyarrow as pa

    import crossexam
    from crossexam.reading.export import write_table

    chance = random.Random(0)
    words = ["".join(chance.choices("abcdefghijklmnop", k=6)) for _ in range(5000)]
    words += ["café", "however,", '"quoted"'] * 50
    table = pa.table(
        {
            "document_id": [f"d{row}" for row in range(rows)],
            "text": [" ".join(chance.choices(words, k=20)) for _ in range(rows)],
            "label": chance.choices(["yes", "no"], k=rows),
        }
    )
    crossexam.init(root)
    write_table(table, root / "data" / f"documents.{form}")
    (root / "tasks" / "big.yml").write_text(f"question: Is it?\ndocuments: data/documents.{form}\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=FORMATS)
    options = parser.parse_args()
    print("| Format | File MB | Seconds | CPU seconds | Peak MB |\n" + "|---" * 5 + "|")
    for form in options.formats:
        with tempfile.TemporaryDirectory() as name:
            root = Path(name)
            # In a process of its own: a child's peak memory starts at its parent's.
            writer = multiprocessing.Process(target=write_project, args=(root, form, options.rows))
            writer.start()
            writer.join()
            size = (root / "data" / f"documents.{form}").stat().st_size / 1e6
            seconds, cpu, peak = astuple(timed(root, "dbt", "build", "--select", "+documents"))
        print(f"| {form} | {size:.0f} | {seconds:.0f} | {cpu:.0f} | {peak:.0f} |", flush=True)


if __name__ == "__main__":
    main()
