"""The whole method, down to the SQL verdicts, on vectors whose truth is known."""

from functools import partial

import numpy as np
import pyarrow as pa
import pytest
import torch

from crossexam.databases import records
from crossexam.ledger.findings import store_findings
from crossexam.probing import features, interventions
from crossexam.probing.features import probe_feature
from crossexam.probing.interventions import Interventions
from crossexam.probing.probes import train_probes
from crossexam.probing.tallies import tally_draws
from crossexam.probing.tuning import Layer
from crossexam.reading.probe_sets import Pair
from support.sql import models_on

WIDTH, ITEMS, TEMPLATES, HIDDEN = 128, 800, 80, 6


def world():
    """The task's label follows `planted`. `decoy` is as easy to read, and decides nothing.

    `memorised` is a random label of each template, which can be told only by knowing that one.
    """
    random = np.random.default_rng(0)
    template = np.arange(ITEMS) % TEMPLATES
    labels = {name: random.integers(2, size=ITEMS) for name in ("planted", "decoy")}
    labels["memorised"] = random.integers(2, size=TEMPLATES)[template]
    planted, decoy = np.linalg.qr(random.normal(size=(WIDTH, 2))).Q.T
    noise = (
        random.normal(size=(ITEMS, WIDTH)) + 2 * random.normal(size=(TEMPLATES, WIDTH))[template]
    )
    for direction in (planted, decoy):
        noise -= 0.8 * np.outer(noise @ direction, direction)
    vectors = noise + sum(
        np.outer(4 * labels[name] - 2, direction)
        for name, direction in (("planted", planted), ("decoy", decoy))
    )
    sides = np.where(template >= 60, "held_out", np.where(np.arange(ITEMS) < 640, "train", "seen"))
    return torch.tensor(vectors).float(), torch.tensor(planted).float(), labels, template, sides


@pytest.fixture(scope="module")
def findings():
    vectors, weight, labels, template, sides = world()
    entailed = labels["planted"] == 1
    layer, first = Layer(vectors, vectors[:, :16]), torch.arange(64)
    train = (layer[torch.arange(200)], torch.tensor(entailed[:200]))
    arms = Interventions(layer, (layer[first], train[1][first]), (weight, 0), first, 0.5)
    probes, trials, chance = [], [], []
    coin = np.random.default_rng(1).random(ITEMS) < 0.5
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(features, "train_probes", partial(train_probes, hidden_sizes=[HIDDEN]))
        patch.setattr(interventions, "PAPER_SIZES", [HIDDEN])
        for name, values in labels.items():
            pairs = [
                Pair("a", "b", str(group), "", side, str(value), None)
                for group, side, value in zip(template, sides, values, strict=True)
            ]
            probed = probe_feature(vectors, pairs, "monotonicity")
            probes += [row | {"feature": name} for row in probed.tallies]
            for trial in arms.trials(probed.probes, probed.inputs, probed.labels):
                key = {"feature": name, "split": "test"} | vars(trial)
                says = key.pop("scores").numpy() > 0
                for rows, truth in ((trials, entailed), (chance, coin)):
                    rows += [row | key for row in tally_draws(says, truth, template).to_pylist()]
    studies = {"study": ["real", "coin"], "inputs_hash": ["real", "coin"]}
    with models_on(studies=studies) as models:
        for study, rows in (("real", trials), ("coin", chance)):
            found = {"probe_tallies": probes, "intervention_tallies": rows}
            found = {name: pa.Table.from_pylist(rows) for name, rows in found.items()}
            store_findings(models.connection, found, "inputs_hash", study)
        return records(models["probe_results"]), records(models["intervention_results"])


def verdicts(rows, study="real", **key):
    key["study"] = study
    return {row["verdict"] for row in rows if all(row[k] == v for k, v in key.items())}


def test_a_probe_finds_what_is_encoded_and_not_what_it_memorised(findings):
    probes, _ = findings
    assert all(row["is_found"] for row in probes if row["feature"] != "memorised")
    memorised = [row for row in probes if row["feature"] == "memorised"]
    assert max(row["accuracy"] for row in memorised) > 0.9
    assert not any(row["is_found"] for row in memorised)


def test_a_planted_feature_is_needed_and_enough(findings):
    _, rows = findings
    (amnesic,) = verdicts(rows, feature="planted", arm="amnesic")
    assert amnesic.startswith("needed")
    (mnestic,) = verdicts(rows, feature="planted", arm="mnestic", hidden_size=0)
    assert mnestic.startswith("enough")


def test_a_decoy_is_not_credited(findings):
    _, rows = findings
    for arm in ("amnesic", "mnestic", "projected"):
        for verdict in verdicts(rows, feature="decoy", arm=arm):
            assert verdict.startswith(("no different", "no gain"))


def test_a_model_at_chance_gets_no_verdict(findings):
    assert verdicts(findings[1], "coin") == {"no verdict: the base model is at chance"}
