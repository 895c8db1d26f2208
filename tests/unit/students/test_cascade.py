import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit

from crossexam.learning.data import Answers, Labels
from crossexam.learning.fitting import fit_scorecard
from crossexam.students.cascade import as_answers, calibrate, margins


def problem(kind, has_probabilities, seed):
    chance = np.random.default_rng(seed)
    true = chance.normal(0, 2, (6000, 3))
    p_yes = expit(true) if has_probabilities else np.full_like(true, np.nan)
    answers = Answers(("a", "b", "c"), (true > 0).astype(float), p_yes)
    labels = {
        "binary": np.where(true[:, :2].sum(axis=1) > 1, "yes", "no"),
        "multiclass": true.argmax(axis=1).astype(str),
        "multilabel": ["|".join(np.flatnonzero(row > 1).astype(str)) for row in true],
    }[kind]
    known = Labels(kind, list(map(str, labels[:200])), list(map(str, range(200))))
    card = fit_scorecard(answers.take(slice(200)), known).final
    return card, answers, true + chance.normal(0, 1, true.shape)


@settings(max_examples=12)
@given(st.sampled_from(["binary", "multiclass", "multilabel"]), st.booleans(), st.integers(0, 99))
def test_the_wanted_agreement_holds_on_texts_that_were_not_checked(kind, has_probabilities, seed):
    card, answers, readings = problem(kind, has_probabilities, seed)
    rule = calibrate(card, answers.take(slice(1000)), readings[:1000], 0.95)
    guessed = card.predict(as_answers(readings, answers)).predicted
    is_same = np.array(guessed) == np.array(card.predict(answers).predicted)
    is_handed_back = margins(card, readings, answers) <= rule.margin
    assert is_same[1000:].mean() < 0.93
    assert 0.935 < (is_same | is_handed_back)[1000:].mean() < 0.985


def test_an_agreement_that_too_few_checks_cannot_show_hands_everything_back():
    card, answers, _ = problem("binary", True, 0)
    perfect = np.log(answers.p_yes / (1 - answers.p_yes))
    assert calibrate(card, answers.take(slice(30)), perfect[:30], 0.99).margin == np.inf
    assert calibrate(card, answers.take(slice(300)), perfect[:300], 0.99).margin == -np.inf


def test_with_no_classifier_the_answers_themselves_must_agree():
    _, answers, readings = problem("binary", True, 0)
    rule = calibrate(None, answers, readings, 0.95)
    assert rule.agreement_alone == pytest.approx(rule.answer_agreement)
    assert rule.agreement_alone < 0.9 < 0.95 < rule.agreement
