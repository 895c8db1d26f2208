import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest, norm

from support.sql import constant, models_on, texts


def reviewed(scores, labels, splits, precision=0.9):
    count = len(scores)
    own = {"document_id": [f"d{at}" for at in range(count)]} | constant(count, task="t")
    known = {"label": texts(labels), "split": splits}
    made = constant(count, answerer="a", method="crossexam", classifier_id="c")
    task = {"task": "t", "answerer": "a", "kind": "binary", "precision": precision}
    with models_on(
        tasks=constant(1, **task, discovered=False),
        documents=own | known | {"unit": own["document_id"], "position": range(count)},
        predictions=own | made | {"score": scores, "predicted": [yes(s > 0.5) for s in scores]},
        answer_lists=own | constant(count, answerer="a", answers_missing=0, by_student=[False]),
    ) as models:
        return [models[name].df() for name in ("review_thresholds", "decisions", "review_queue")]


def yes(is_yes):
    return "yes" if is_yes else "no"


def calibrated(count, seed):
    chance = random.Random(seed)
    scores = [round(chance.betavariate(0.3, 0.5), 2) for _ in range(count)]
    return scores, [yes(chance.random() < score) for score in scores]


@given(seed=st.integers(0, 1000), precision=st.sampled_from([0.8, 0.9, 0.95]))
def test_what_needs_no_review_shows_the_precision_on_the_training_split(seed, precision):
    scores, labels = calibrated(300, seed)
    thresholds, decisions, _ = reviewed(scores, labels, ["train"] * 300, precision)
    decisions["label"] = [labels[int(name[1:])] for name in decisions["document_id"]]
    accepted = decisions[~decisions["needs_review"]]
    assert len(accepted) == thresholds["accepted"].sum()
    for predicted, own in accepted.groupby("predicted"):
        right = binomtest(int((own["label"] == predicted).sum()), len(own))
        assert right.proportion_ci(2 * norm.cdf(1.28) - 1, "wilson").low >= precision - 1e-9


def test_the_test_split_checks_a_threshold_and_never_moves_it():
    scores, labels = calibrated(2000, 0)
    splits = ["train", "test"] * 1000
    flipped = [yes(label == "no") if at % 2 else label for at, label in enumerate(labels)]
    held, failed = (reviewed(scores, given, splits)[0] for given in (labels, flipped))
    assert held["least_confidence"].tolist() == failed["least_confidence"].tolist()
    assert held["test_precision"].tolist() == pytest.approx([0.92, 0.92], abs=0.04)
    assert held["verdict"].str.startswith("It holds").all()
    assert failed["verdict"].str.startswith("It is not met").all()


@pytest.mark.parametrize(
    ("labels", "cause"), [(["yes"] * 9, "takes 15 such"), (["yes", "no"] * 20, "are wrong")]
)
def test_a_precision_that_cannot_be_met_sends_everything_to_review(labels, cause):
    splits = ["train"] * len(labels) + ["unlabelled"] * 2
    thresholds, _, queue = reviewed(
        [0.9] * len(labels) + [0.99, 0.6], [*labels, None, None], splits
    )
    assert cause in thresholds["verdict"].item()
    assert queue["confidence"].tolist() == [0.6, 0.99]
