"""Numbers, labels and dates as the page spells them."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any

from crossexam.kinds import LABEL_SEPARATOR, Kind
from crossexam.money import dollars
from crossexam.reading.wording import counted

_ABSENT = "n/a"
_MINUS = "\N{MINUS SIGN}"


def number(value: float | None, sign: str = "") -> str:
    """Three digits or more, whatever the scale of a task's values."""
    if value is None:
        return _ABSENT
    style = ",.0f" if abs(value) >= 100 else ".3g"
    return f"{value:{sign}z{style}}".replace("-", _MINUS)


def tick(value: float) -> str:
    for size, letter in ((1e9, "bn"), (1e6, "m"), (1e4, "k")):
        if abs(value) >= size:
            return tick(value / (1e3 if letter == "k" else size)) + letter
    return f"{round(value, 12):z.6g}".replace("-", _MINUS)


def score(value: float | None, metric: str = "", sign: str = "", decimals: int = 2) -> str:
    """An error has the scale of the task's values. Every other score has fixed decimals."""
    if value is None or metric in ("mae", "rmse"):
        return number(value, sign)
    return f"{value:{sign}z.{decimals}f}".replace("-", _MINUS)


def percent(share: float | None) -> str:
    """Nothing is rounded up to a certainty, or down to an impossibility."""
    if share is None:
        return _ABSENT
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{share:z.0%}"


def classes_of(label: str | None, kind: Kind) -> list[str]:
    if label is None or kind == "regression":
        return []
    return label.split(LABEL_SEPARATOR) if kind == "multilabel" else [label]


def spelled(label: str, kind: Kind) -> str:
    if kind == "regression":
        # A label is shown as it was given, and only a computed value is rounded.
        is_exact = float(f"{float(label):.8g}") == float(label)
        return f"{float(label):,.12g}" if is_exact else number(float(label))
    return ", ".join(classes_of(label, kind)) or "none"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}\N{HORIZONTAL ELLIPSIS}"


def keyed(rows: Iterable[Any], key: str) -> dict[str, Any]:
    return {row[key] if isinstance(row, dict) else getattr(row, key): row for row in rows}


def day(moment: datetime) -> str:
    return f"{moment.day} {moment:%b %Y}"


def moment(moment: datetime) -> str:
    return f"{day(moment)}, {moment:%H:%M} UTC"


_FORMATS = counted, day, dollars, keyed, moment, number, percent, score, shortened, spelled, tick
FILTERS: dict[str, Callable[..., Any]] = {"commas": "{:,}".format} | {
    one.__name__: one for one in _FORMATS
}
