"""Times each command and the Python API on a small project, with the default local model.

    python benchmarks/commands.py

`questions` is timed by accuracy.py. Compared steps take turns, and their medians count.
"""

import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pandas as pd
from timing import timed, trivial_project

import crossexam

DEMO = Path(__file__).parents[1] / "seeds" / "demo" / "demo_clauses.csv"
QUESTIONS = ["Does it limit what the company owes?", "Can the account be closed?"]
SCORES = "select method, macro_f1 from metrics where split = 'test'"
NLI = {
    "premise": [f"The dose was {n} mg." for n in range(200)],
    "hypothesis": ["A dose was given.", "No dose was given."] * 100,
    "label": ["yes", "no"] * 100,
}

type Step = Callable[[], float]


def command(root: Path, *words: str) -> Step:
    return lambda: timed(root, *words).seconds


def call(function: Callable[..., object], *arguments: object) -> Step:
    def step() -> float:
        started = time.perf_counter()
        function(*arguments)
        return time.perf_counter() - started

    return step


def show(steps: dict[str, Step], repeats: int = 1) -> None:
    """Repeated steps are compared with the first."""
    rounds = [[step() for step in steps.values()] for _ in range(repeats)]
    seconds = [median(own) for own in zip(*rounds, strict=True)]
    for name, own in zip(steps, seconds, strict=True):
        ratio = f"{own / seconds[0]:.2f}x" if repeats > 1 else ""
        print(f"| {name} | {own:.2f} | {ratio} |", flush=True)


def measure(folder: Path) -> None:
    root, trivial, clauses = folder / "project", folder / "trivial", pd.read_csv(DEMO)
    new, items = str(folder / "new.csv"), str(folder / "items.csv")
    clauses[:100].to_csv(folder / "clauses.csv", index=False)
    clauses[100:].to_csv(new, index=False)
    pd.DataFrame(NLI).to_csv(items, index=False)
    first = clauses["document_id"][0]

    def ours(*lines: tuple[str, ...]) -> dict[str, Step]:
        return {words[0]: command(root, "crossexam", *words) for words in lines}

    (folder / "questions.txt").write_text("\n".join(QUESTIONS))
    add = ("add", "unfair", "../clauses.csv", "--question", "Is this clause unfair?")
    show({"init": command(folder, "crossexam", "init", "project")})
    show(ours((*add, "--questions", "../questions.txt"), ("plan",), ("build",)))

    trivial_project(trivial, like=root)
    builds = {
        "dbt build, as many trivial nodes": command(trivial, "dbt", "build"),
        "dbt build, nothing new": command(root, "dbt", "build"),
    }
    for step in builds.values():
        step()
    show(builds, repeats=3)
    quick = ours(("--help",), ("sql", SCORES), ("explain", "unfair", first))
    show({"python -c 'import duckdb'": command(root, "python", "-c", "import duckdb")} | quick, 9)

    show(ours(("predict", "unfair", new), ("report",), ("drift",)))
    show(ours(("label", "unfair", "--sheet", "sheet.csv"), ("correct", "unfair", first, "yes")))
    project, features = crossexam.open(root), crossexam.QuestionFeatures(QUESTIONS, project=root)
    show(
        {
            "project.sql": call(project.sql, SCORES),
            "project.explain": call(project.explain, "unfair", first),
            "project.predict": call(project.predict, "unfair", clauses[100:]),
            "QuestionFeatures.transform": call(features.transform, clauses["text"]),
            "project.build": call(project.build),
        }
    )
    show(ours(("reset-drift",), ("audit", "unfair"), ("nli", "add", "study", items)))


if __name__ == "__main__":
    print("| Step | Seconds | Against the first of its kind |\n|---|---|---|")
    with TemporaryDirectory() as name:
        measure(Path(name))
