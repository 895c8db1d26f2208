"""What the benchmarks of whole commands share: a project of any size, and a stopwatch."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

import duckdb

TASK = "big"
QUESTIONS = {f"q{n}": f"Does it say anything about subject number {n}?" for n in range(1, 10)}
_CHANCE = "(hash({}) % 1000003 / 1000003)"
_IS_YES = f"{_CHANCE.format('i')} < 0.3"
_DOCUMENTS = f"""select
    'd' || i as document_id,
    array_to_string([md5((hash(i, w) % 5000)::varchar)[:7] for w in range(20)], ' ') as text,
    if(i < $labelled and (i % 100 = 0 or i < 500), if({_IS_YES}, 'yes', 'no'), null) as label
from range($count) as _(i)"""
_ANSWERS = f"""select
    'd' || i as document_id,
    question_id,
    round({_CHANCE.format("i, question_id")} ** if({_IS_YES}, 1, 2), 6) as p_yes,
    if(p_yes > 0.5, 'Yes', 'No') as answer
from (select i, unnest({["primary_question", *QUESTIONS]}) as question_id
    from range($count) as _(i))"""


@dataclass(frozen=True)
class Timing:
    seconds: float
    cpu_seconds: float
    megabytes: float


def timed(root: Path, program: str, *arguments: str) -> Timing:
    """One run of a program of this environment, with its peak memory."""
    command = [Path(sys.executable).with_name(program), *arguments]
    started = time.perf_counter()
    with TemporaryFile("w+") as log:
        with subprocess.Popen(command, cwd=root, stdout=log, stderr=log) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            log.seek(0)
            sys.exit(f"{log.read()[-3000:]}\n`{program} {' '.join(arguments)}` failed in {root}.")
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return Timing(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes)


def write_documents(root: Path, count: int, new: int = 0) -> None:
    """Texts of 20 random words. One in a hundred has a label, but none of the `new` ones."""
    _write(root / "data" / "documents.csv", _DOCUMENTS, count=count + new, labelled=count)


def write_answers(root: Path, count: int) -> None:
    """Ten for each document, which lean to its label."""
    _write(root / "data" / "answers.csv", _ANSWERS, count=count)


def _write(path: Path, query: str, **values: int) -> None:
    # Little memory: a child's peak starts at its parent's.
    with duckdb.connect(config={"memory_limit": "200MB", "threads": 1}) as connection:
        connection.execute("set enable_progress_bar = false")
        connection.execute(f"copy ({query}) to $path", values | {"path": str(path)})


def recorded_project(root: Path, count: int, answered: int) -> None:
    timed(Path(), "crossexam", "init", str(root))
    write_documents(root, count)
    write_answers(root, answered)
    answerers = {"earlier": {"kind": "recorded", "path": "data/answers.csv"}}
    task = {
        "question": "Is it so?",
        "documents": "data/documents.csv",
        "questions": QUESTIONS,
        "answerers": ["earlier"],
        "compare_with": ["tfidf", "icet"],
    }
    (root / "crossexam.yml").write_text(json.dumps({"answerers": answerers}))
    (root / "tasks" / f"{TASK}.yml").write_text(json.dumps(task))


def trivial_project(root: Path, like: Path) -> None:
    """A dbt project with as many models, and as many tests, as the one that was built in `like`."""
    built = json.loads((like / "target" / "run_results.json").read_text())["results"]
    tests = sum(result["unique_id"].startswith("test.") for result in built)
    models = len(built) - tests
    output = {"type": "duckdb", "path": "trivial.duckdb"}
    files = {
        "dbt_project.yml": {
            "name": "trivial",
            "profile": "trivial",
            "flags": {"send_anonymous_usage_stats": False},
            "models": {"+materialized": "table"},
        },
        "profiles.yml": {"trivial": {"target": "local", "outputs": {"local": output}}},
    }
    texts = {name: json.dumps(content) for name, content in files.items()}
    texts |= {f"models/m{n}.sql": "select 1 as one" for n in range(models)}
    texts |= {
        f"tests/t{n}.sql": f"from {{{{ ref('m{n % models}') }}}} limit 0" for n in range(tests)
    }
    for name, text in texts.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
