"""What every answerer takes and gives. Hashes are opaque: they come back as they went in."""

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

# `failed` is passing: the next build asks again. `unreadable` is asked three times in all.
# `refused` (by the model) and `rejected` (by the server, or too long) are lasting.
Status = Literal["ok", "failed", "unreadable", "refused", "rejected"]


@dataclass(frozen=True, slots=True)
class Question:
    question_hash: str
    question: str


@dataclass(frozen=True, slots=True)
class PassageQuestions:
    """One passage, with every question that is pending for it."""

    text_hash: str
    text: str
    questions: tuple[Question, ...]


@dataclass(frozen=True, slots=True)
class Answer:
    """An answer, or the reason why there is none. Only status `ok` has a reply."""

    text_hash: str
    question_hash: str
    status: Status
    reply: Literal["yes", "no", "unknown"] | None = None
    p_yes: float | None = None
    reason: str | None = None


@dataclass(frozen=True, slots=True)
class Usage:
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float = 0.0


@dataclass(frozen=True, slots=True)
class Batch:
    """Work handed to a server to be collected later. `state` is the answerer's own JSON."""

    key: str
    state: str


@dataclass(frozen=True, slots=True)
class Delivery:
    """What an answerer yields. The caller stores it in one transaction before resuming.

    An `opened` batch replaces any earlier one with its key. `closed` is the key of a finished one.
    """

    answers: Sequence[Answer] = ()
    usage: Usage = Usage()
    opened: Batch | None = None
    closed: str | None = None


@dataclass(slots=True)
class Budget:
    """One build's money, shared by its answerers. An answerer adds what it spends or commits."""

    limit_usd: float
    spent_usd: float = 0.0
    _batches: set[str] = field(default_factory=set)

    def commit(self, batch_key: str, ceiling_usd: float) -> None:
        """Counts a batch once, however often a command meets it."""
        if batch_key not in self._batches:
            self._batches.add(batch_key)
            self.spent_usd += ceiling_usd


@dataclass(frozen=True, slots=True)
class Session:
    """What one build lends an answerer."""

    budget: Budget
    open_batches: Sequence[Batch] = ()
    cancelled: Callable[[], bool] = field(default=lambda: False)


@dataclass(frozen=True, slots=True)
class Workload:
    """The size of pending work. The last two are summed over answers, not over passages."""

    passages: int
    answers: int
    passage_characters: int
    answered_characters: int
    question_characters: int


@dataclass(frozen=True, slots=True)
class Estimate:
    """`cost_usd` is None where the price is unknown."""

    seconds: float
    input_tokens: int
    output_tokens: int
    cost_usd: float | None


class Answerer(Protocol):
    @property
    def fingerprint(self) -> str:
        """Everything that decides an answer (model, revision, prompt), and nothing else.

        Every build reads it, so it loads no model and needs no key.
        """

    def estimate(self, workload: Workload) -> Estimate:
        """Say what the work would take, spending nothing."""

    def answer(self, work: Iterable[PassageQuestions], session: Session) -> Generator[Delivery]:
        """Yield answers as they finish, reading `work` lazily and on the caller's thread.

        Return soon after `session.cancelled()`. Where it cannot go on, yield what has been paid
        for and then raise `StopAskingError`.
        """
