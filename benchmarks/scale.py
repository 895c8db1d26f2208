"""Times `dbt build`, and what reads its snapshot, on recorded answers to ten questions.

python benchmarks/scale.py [DOCUMENTS ...]
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import TASK, Timing, recorded_project, timed, write_answers, write_documents

NEW = 1000
READERS = {
    "`sql`": ("sql", "select method, macro_f1 from metrics where split = 'test'"),
    "`explain`": ("explain", TASK, "d777"),
    "`label --sheet`": ("label", TASK, "--sheet", "sheet.csv"),
    "`report`": ("report",),
}


def steps(root: Path, count: int) -> Iterator[tuple[str, Timing]]:
    recorded_project(root, count, answered=count + NEW)
    yield "First build", timed(root, "dbt", "build")
    write_documents(root, count, NEW)
    yield "1,000 new documents", timed(root, "dbt", "build")
    write_documents(root, count, 2 * NEW)
    write_answers(root, count + 2 * NEW)
    yield "The same, and a longer file of answers", timed(root, "dbt", "build")
    yield "Nothing new", timed(root, "dbt", "build")
    for name, arguments in READERS.items():
        yield name, timed(root, "crossexam", *arguments)


def main() -> None:
    print("| Documents | Step | Seconds | Peak MB |\n|---|---|---|---|")
    for count in list(map(int, sys.argv[1:])) or (100_000, 1_000_000):
        with TemporaryDirectory() as name:
            for step, took in steps(Path(name), count):
                print(
                    f"| {count:,} | {step} | {took.seconds:.1f} | {took.megabytes:.0f} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
