"""A Ray cluster answers as one process does."""

import subprocess
import sys

import pytest

import crossexam
from crossexam import hub
from support.local import SMALL
from support.projects import (
    QUESTION,
    QUESTIONS,
    REPOSITORY,
    clauses,
    parsed_project,
    rows,
    write_task,
    write_yaml,
)

OFFLINE = ["unshare", "--map-root-user", "--net"]
MODEL = {"kind": "transformers", "model": SMALL}


def test_two_nodes_give_one_process_answers_and_lose_none_with_a_worker(tmp_path):
    if subprocess.run(["env", *OFFLINE, "true"], check=False).returncode:
        pytest.skip("Ray is only started in a network namespace, and none can be made here.")
    hub.locate(SMALL, tmp_path)
    spread, alone = (parsed_project(tmp_path / name) for name in ("spread", "alone"))
    write_yaml(alone.root / "crossexam.yml", answerers={"local": MODEL})
    write_yaml(spread.root / "crossexam.yml", answerers={"local": MODEL | {"cluster": "auto"}})
    documents = clauses(200)
    write_task(spread.root, "unfair", documents, answerers=["local"])

    script = [sys.executable, "-m", "support.ray_cluster", spread.root]
    done = subprocess.run(
        [*OFFLINE, *script], cwd=REPOSITORY / "tests", capture_output=True, text=True, timeout=600
    )
    assert "Workers killed: 1" in done.stdout, done.stdout + done.stderr

    assert rows(spread, "select answers_asked, answers_failed from runs") == [(600, 0)]
    features = crossexam.QuestionFeatures([QUESTION, *QUESTIONS.values()], project=alone.root)
    expected = features.transform([document["text"] for document in documents])
    found = spread.sql("select primary_question, fee, notice from features.unfair")
    assert found.to_numpy() == pytest.approx(expected, abs=1e-4)
