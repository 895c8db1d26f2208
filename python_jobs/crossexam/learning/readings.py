"""The few numbers that a scorecard reads from each answer. This module needs only numpy."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from crossexam.learning.data import Answers, Floats, column_means

ANSWER, UNKNOWN, P_YES, LOG_ODDS, STRONGEST = range(5)


@dataclass(frozen=True)
class Reader:
    """Reads answers as distances from those of the average training document.

    `centre[question]` holds the means of the first four readings. The fifth, "any of these", is
    the strongest yes among the questions whose answers varied in training.
    """

    centre: Floats
    varies: NDArray[np.bool_]
    usual_strongest: float

    @classmethod
    def of(cls, answers: Answers) -> Reader:
        readings = _read(answers)
        varies = np.logical_or.reduce(varying(readings), axis=1)
        strongest = np.fmax.reduce(np.where(varies, readings[..., LOG_ODDS], np.nan), axis=1)
        return cls(column_means(readings), varies, float(column_means(strongest)))

    def __call__(self, answers: Answers) -> Floats:
        """An array of (row, question, reading), all 0 where an answer is missing."""
        readings = _read(answers)
        readings[:, ~self.varies] = np.nan
        log_odds = readings[..., LOG_ODDS]
        strongest = np.fmax.reduce(log_odds, axis=1, keepdims=True)
        excess = strongest - self.usual_strongest
        # A strong yes is the doing of the question that gave it; its lack is the doing of them all.
        credited = np.where(excess > 0, log_odds == strongest, np.isfinite(log_odds))
        share = credited / credited.sum(axis=1, keepdims=True).clip(1)
        deviations = np.dstack([readings - self.centre, share * excess])
        return np.where(np.isnan(deviations), 0, deviations)


def varying(values: Floats) -> NDArray[np.bool_]:
    """Whether the rows that are not NaN differ by more than rounding."""
    return np.fmax.reduce(values) - np.fmin.reduce(values) > 1e-9


def probabilities(answers: Answers) -> Floats:
    """An answer that came with no probability counts as a fairly sure one."""
    return np.where(np.isnan(answers.p_yes), 0.1 + 0.8 * answers.value, answers.p_yes)


def _read(answers: Answers) -> Floats:
    value, p_yes = answers.value, probabilities(answers)
    bounded = p_yes.clip(1e-4, 1 - 1e-4)
    readings = np.dstack([value, value == 0.5, p_yes, np.log(bounded / (1 - bounded))])
    readings[np.isnan(value)] = np.nan
    return readings
