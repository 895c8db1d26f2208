"""The local answerer. Only `answer` imports torch, and only when there is work."""

import hashlib
import json
import math
from collections.abc import Generator, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from crossexam import hub
from crossexam.answerers.interface import (
    Answer,
    Delivery,
    Estimate,
    PassageQuestions,
    Session,
    Usage,
    Workload,
)
from crossexam.answerers.local import prompt
from crossexam.answerers.local.architecture import Config, T5Config, read_config
from crossexam.answerers.local.settings import LocalSettings
from crossexam.answerers.local.speed import float32_operations_per_second
from crossexam.batching import batches

if TYPE_CHECKING:
    from crossexam.answerers.local.scorer import Scorer

_CHARACTERS_PER_TOKEN = 4.3
_TEMPLATE_TOKENS = 2
_LOADING_SECONDS = 3
# The model's speed against a bare float32 product, measured with flan-t5-base on AVX2.
_FLOAT32_SPEED = 0.8
_NARROW_SPEED = 1.4


@dataclass(frozen=True, slots=True)
class _Asked:
    text_hash: str
    question_hash: str
    tokens: list[int] | prompt.Rejection

    def size(self) -> int:
        return len(self.tokens) if isinstance(self.tokens, list) else 1


class LocalAnswerer:
    def __init__(self, settings: LocalSettings, root: Path) -> None:
        self._settings = settings
        self._root = root
        self._source = (settings.model, root, settings.revision)

    @cached_property
    def fingerprint(self) -> str:
        """Made of contents alone, so neither a model's name nor its place is part of it."""
        folder = hub.describe(*self._source)
        parts = {
            "config": self._config.model_dump(exclude_defaults=True),
            "tokenizer": hub.file_digest(folder / prompt.TOKENIZER_FILE),
            "weights": hub.weight_digests(*self._source),
            "prompt": prompt.wording(self._config, folder),
        }
        return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()

    def estimate(self, workload: Workload) -> Estimate:
        """The time on this machine's CPU, without the download. A GPU takes less."""
        if not workload.answers:
            return Estimate(0.0, 0, 0, 0.0)
        characters = workload.answered_characters + workload.question_characters
        tokens = round(characters / _CHARACTERS_PER_TOKEN) + _TEMPLATE_TOKENS * workload.answers
        narrow = self._settings.precision != "float32" and isinstance(self._config, T5Config)
        speed = _NARROW_SPEED if narrow else _FLOAT32_SPEED
        operations = tokens * self._config.operations_per_token
        seconds = operations / (speed * float32_operations_per_second())
        return Estimate(_LOADING_SECONDS + seconds, tokens, 0, 0.0)

    def answer(self, work: Iterable[PassageQuestions], session: Session) -> Generator[Delivery]:
        passages = iter(work)
        if session.cancelled() or (first := next(passages, None)) is None:
            return
        scorer = self._scorer
        asked = (
            _Asked(
                passage.text_hash,
                question.question_hash,
                scorer.prompter.tokens(passage.text, question.question),
            )
            for passage in chain([first], passages)
            for question in passage.questions
        )
        for batch in batches(asked, _Asked.size, scorer.batch_tokens):
            if session.cancelled():
                return
            yield _deliver(scorer, batch)

    @cached_property
    def _config(self) -> Config:
        return read_config(hub.describe(*self._source))

    @cached_property
    def _scorer(self) -> Scorer:
        from crossexam.answerers.local.hardware import choose_hardware
        from crossexam.answerers.local.scorer import Scorer

        # What can be refused cheaply is refused before the download.
        config = self._config
        hardware = choose_hardware(self._settings.device, self._settings.precision)
        return Scorer(hub.locate(*self._source), config, hardware)


def _deliver(scorer: Scorer, batch: list[_Asked]) -> Delivery:
    prompts = [asked.tokens for asked in batch if isinstance(asked.tokens, list)]
    scores = iter(scorer.p_yes(prompts) if prompts else ())
    answers = []
    for asked in batch:
        key = (asked.text_hash, asked.question_hash)
        if isinstance(asked.tokens, prompt.Rejection):
            answers.append(Answer(*key, "rejected", reason=asked.tokens.reason))
        elif math.isnan(p_yes := next(scores)):
            answers.append(Answer(*key, "unreadable", reason="The model's output is not a number."))
        else:
            answers.append(Answer(*key, "ok", "yes" if p_yes >= 0.5 else "no", p_yes))
    return Delivery(answers, Usage(input_tokens=sum(map(len, prompts))))
