"""Decides which of a student's texts go back to the answerer."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit
from scipy.stats import beta

from crossexam.learning.data import Answers, Floats
from crossexam.learning.outputs import choose
from crossexam.learning.readings import probabilities
from crossexam.learning.scorecard import Scorecard

_CONFIDENCE = 0.9
_SUREST = 0.999


@dataclass(frozen=True)
class Cascade:
    """Texts whose margin is at most `margin` are handed back. The rest is of the held-out texts."""

    margin: float
    agreement_alone: float
    agreement: float
    answer_agreement: float


def log_odds(answers: Answers) -> Floats:
    return logit(probabilities(answers).clip(1 - _SUREST, _SUREST))


def as_answers(readings: Floats, like: Answers) -> Answers:
    """With a probability only where the answerer gives one: the scorecard learned from those."""
    p_yes = np.where(np.isnan(like.p_yes).all(axis=0), np.nan, expit(readings))
    return Answers(like.question_ids, (readings >= 0).astype(float), p_yes)


def margins(card: Scorecard | None, readings: Floats, like: Answers) -> Floats:
    """How far each text is from another decision, in log odds."""
    if card is None:
        return np.abs(readings).min(axis=1)
    # Unrounded answers, or with an answerer that gives no probabilities most texts would tie.
    soft = as_answers(readings, like)
    value = np.where(np.isnan(soft.p_yes), expit(readings), soft.value)
    estimates = card.estimates(Answers(soft.question_ids, value, soft.p_yes)).clip(1e-12, 1 - 1e-12)
    if card.kind == "multiclass":
        ranked = np.sort(np.log(estimates / card.cutoffs), axis=1)
        return ranked[:, -1] - ranked[:, -2]
    return np.abs(logit(estimates) - logit(card.cutoffs)).min(axis=1)


def calibrate(card: Scorecard | None, given: Answers, readings: Floats, wanted: float) -> Cascade:
    """The least handing back with which these held-out texts show the `wanted` agreement.

    With no `card`, each answer counts as a decision.
    """
    guessed = as_answers(readings, given)
    same_answers = _outcomes(None, guessed) == _outcomes(None, given)
    same = (_outcomes(card, guessed) == _outcomes(card, given)).all(axis=1) if card else None
    errors = 1 - (same_answers.mean(axis=1) if same is None else same)
    own = margins(card, readings, given)
    cuts = np.concatenate([[-np.inf], np.unique(own)])
    handed_back = np.bincount(np.searchsorted(cuts, own), errors).cumsum()
    left = (errors.sum() - handed_back).clip(0)
    is_shown = beta.ppf(_CONFIDENCE, left + 1, (len(own) - left).clip(1e-9)) <= 1 - wanted
    at = int(is_shown.argmax()) if is_shown.any() else -1
    margin = cuts[at] if is_shown.any() else np.inf
    return Cascade(margin, 1 - errors.mean(), 1 - left[at] / len(own), same_answers.mean())


def _outcomes(card: Scorecard | None, answers: Answers) -> NDArray[np.bool_]:
    return choose(card.kind, card.estimates(answers), card.cutoffs) if card else answers.value > 0.5
