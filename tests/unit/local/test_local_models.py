import os
import shutil
import subprocess
import sys

import pytest

from crossexam import hub
from crossexam.answerers.local import prompt
from crossexam.answerers.local.settings import LocalSettings
from crossexam.errors import UserError
from support.local import SMALL, ask, linked_copy


def fingerprint(root, **settings):
    return LocalSettings(**settings).open(root).fingerprint


def run(code, **environment):
    header = "from pathlib import Path; from crossexam.answerers.local.settings import *\n"
    command = [sys.executable, "-c", header + code]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_the_fingerprint_follows_the_weights_not_their_place(small, small_folder, tmp_path):
    shutil.copytree(small_folder, tmp_path / "copy")
    assert fingerprint(tmp_path, model="copy", precision="float32") == small.fingerprint
    with (tmp_path / "copy/model.safetensors").open("r+b") as weights:
        weights.seek(-4, os.SEEK_END)
        weights.write(b"edit")
    assert fingerprint(tmp_path, model="copy") != small.fingerprint


def test_another_prompt_is_another_answerer(small, tmp_path, monkeypatch):
    before = small.fingerprint
    monkeypatch.setattr(prompt, "TEMPLATE", "{question} {text}")
    assert fingerprint(tmp_path, model=SMALL) != before


def test_planning_downloads_no_weights(small, tmp_path):
    code = f"print(LocalSettings(model={SMALL!r}).open(Path()).fingerprint)"
    settings = {
        "HF_HUB_CACHE": str(tmp_path),
        "HF_HUB_OFFLINE": "0",
        "HF_HUB_ETAG_TIMEOUT": "2000000000",
    }
    assert run(code, **settings) == small.fingerprint
    assert not list(tmp_path.rglob("*.safetensors"))


@pytest.mark.usefixtures("small_folder")
def test_a_cached_model_needs_no_network_and_an_idle_build_no_torch():
    run(f"""
import sys
from crossexam import hub
from crossexam.answerers.interface import *
calls = []
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo")
                 and calls.append(event))
answerer = LocalSettings(model={SMALL!r}).open(Path())
answerer.fingerprint, answerer.estimate(Workload(1, 1, 9, 9, 9)), hub.locate({SMALL!r}, Path())
assert not list(answerer.answer([], Session(Budget(0))))
assert not calls and "torch" not in sys.modules
""")


def test_waiting_threads_sleep_unless_the_user_says_otherwise(monkeypatch):
    monkeypatch.delenv("OMP_WAIT_POLICY")
    code = "import os; LocalSettings().open(Path()); print(os.environ['OMP_WAIT_POLICY'])"
    assert run(code) == "PASSIVE"
    assert run(code, OMP_WAIT_POLICY="ACTIVE") == "ACTIVE"


def test_a_folder_may_start_at_home(small_folder, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    copy = linked_copy(small_folder, tmp_path / "model")
    assert hub.locate("~/model", tmp_path / "project") == copy


@pytest.mark.parametrize(
    ("model", "advice"), [("./missing", "no folder"), ("nobody/nothing", "could not be downloaded")]
)
def test_a_model_that_cannot_be_had_is_named(model, advice, tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(UserError, match=f"{model}.*{advice}"):
        hub.locate(model, tmp_path)


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("model.safetensors", None, "Pickled weights"),
        ("model.safetensors", "cut short", "damaged"),
        ("config.json", None, "config.json"),
        ("config.json", '{"model_type": "mamba"}', "`model_type` is 'mamba'"),
        ("tokenizer.json", None, "tokenizer.json"),
        ("tokenizer.json", "{}", "tokenizer"),
    ],
)
def test_a_broken_folder_gets_a_cause_and_a_fix(name, content, advice, small_folder, tmp_path):
    folder = linked_copy(small_folder, tmp_path / "model", without=name)
    if content is not None:
        (folder / name).write_text(content)
    with pytest.raises(UserError, match=advice):
        ask(LocalSettings(model="model").open(tmp_path), ["A cat."])


def test_a_missing_device_is_named(tmp_path):
    with pytest.raises(UserError, match="no device `cuda:99`"):
        ask(LocalSettings(model=SMALL, device="cuda:99").open(tmp_path), ["A cat."])
