"""Small projects, and the commands that users run in them."""

import csv
import random
import shutil
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from ruamel.yaml import YAML

import crossexam
from support.openai_model import hashed_truth

BIN = Path(sys.executable).parent
REPOSITORY = Path(__file__).parents[2]
QUESTION = "Is it unfair?"
QUESTIONS = {"fee": "Does it mention a fee?", "notice": "Does it mention a notice?"}


def truth(text, question):
    """A noisy reader: mostly Yes where the question's last word is in the text."""
    word = question.rstrip('?"').split()[-1].strip('"')
    return 0.45 * (word in text) + 0.02 + 0.5 * hashed_truth(text, question)


def clauses(count=40, start=0):
    rows = []
    for number in range(start, start + count):
        chance = random.Random(number)
        unfair = chance.random() < 0.4
        subject = "a fee" if (chance.random() < 0.9) == unfair else "a notice"
        rows.append(
            {
                "document_id": f"d{number}",
                "text": f"Clause {number} speaks of {subject}.",
                "label": "yes" if unfair else "no",
                "split": "test" if number % 4 == 0 else "train",
            }
        )
    return rows


def write_csv(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


def write_yaml(path, **content):
    YAML().dump(content, path)


def write_task(root, name, rows, **keys):
    write_csv(root / "data" / f"{name}.csv", rows)
    usual = {"question": QUESTION, "questions": QUESTIONS, "answerers": ["served"]}
    content = usual | {"documents": f"data/{name}.csv", "compare_with": []} | keys
    write_yaml(root / "tasks" / f"{name}.yml", **content)


def served(server, **keys):
    usual = {"kind": "openai", "model": "gpt-6-luna", "api": "decisions"}
    return usual | {"base_url": server.base_url} | keys


@cache
def _parsed():
    folder = TemporaryDirectory()
    run(crossexam.init(folder.name).root, "dbt", "parse")
    return folder


def parsed_project(root):
    """An empty project, for which dbt need not parse our models again."""
    project, name = crossexam.init(root), Path("target", "partial_parse.msgpack")
    (root / "target").mkdir()
    shutil.copyfile(_parsed().name / name, root / name)
    return project


def served_project(root, server):
    """An empty project whose answerer `served` is the local server."""
    project = parsed_project(root)
    write_yaml(root / "crossexam.yml", answerers={"served": served(server)})
    return project


def start(folder, command, *arguments, bin=BIN):
    return subprocess.Popen(
        [bin / command, *map(str, arguments)],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def finish(process, succeeds=True):
    output = process.communicate(timeout=600)[0]
    assert (process.returncode == 0) == succeeds, output
    assert "Traceback" not in output, output
    return output


def run(folder, command, *arguments, succeeds=True, bin=BIN):
    return finish(start(folder, command, *arguments, bin=bin), succeeds)


def wait_until(condition, process):
    while not condition():
        assert process.poll() is None, process.communicate()[0]
        time.sleep(0.02)


def rows(project, query, *parameters):
    frame = project.sql(query, parameters).astype(object)
    return [tuple(row) for row in frame.where(frame.notna(), None).to_numpy()]


def asked(project, **options):
    return project.build(**options)["answers_asked"].item()
