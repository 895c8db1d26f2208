"""Hand pending work to the Batch API, as far as the budget goes."""

import json
import time
import uuid
from collections.abc import Iterable, Iterator, Sequence

from crossexam.answerers.hosted.asking import answer_request
from crossexam.answerers.hosted.batch_api import BatchApi
from crossexam.answerers.hosted.batch_state import BatchLine, BatchState
from crossexam.answerers.hosted.connection import Connection
from crossexam.answerers.hosted.dialect import Dialect
from crossexam.answerers.hosted.prices import Tariff, affordable, budget_spent
from crossexam.answerers.hosted.prompts import id_prefix
from crossexam.answerers.hosted.settings import HostedSettings
from crossexam.answerers.interface import Delivery, PassageQuestions, Question, Session

# Far below the API's limits, because a batch is held in memory and stored in one transaction.
MOST_REQUESTS = 5000
_MOST_BYTES = 20_000_000


class Submitter:
    def __init__(
        self,
        settings: HostedSettings,
        connection: Connection,
        tariff: Tariff,
        dialect: Dialect,
        session: Session,
    ) -> None:
        self._settings = settings
        self._api = BatchApi(connection, session.cancelled)
        self._tariff = tariff
        self._dialect = dialect
        self._session = session
        self._state, self._file = _empty()

    def submit(self, work: Iterable[tuple[PassageQuestions, bool]]) -> Iterator[Delivery]:
        for passage, singly in work:
            if self._session.cancelled():
                return
            size = 1 if singly else self._settings.request_size
            for start in range(0, len(passage.questions), size):
                if not self._add(passage, passage.questions[start : start + size]):
                    yield from self._flush()
                    raise budget_spent(self._session.budget, self._settings)
                if len(self._state.lines) >= MOST_REQUESTS or len(self._file) >= _MOST_BYTES:
                    yield from self._flush()
        yield from self._flush()

    def _add(self, passage: PassageQuestions, questions: Sequence[Question]) -> bool:
        state = self._state
        body = self._dialect.body(answer_request(passage.text, questions))
        ceiling = self._tariff.quote(body).ceiling_usd
        if not affordable(self._session.budget, state.ceiling_usd + ceiling):
            return False
        request = {
            "custom_id": str(len(state.lines)),
            "method": "POST",
            "url": "/v1/chat/completions",
            "body": body,
        }
        self._file += json.dumps(request).encode() + b"\n"
        hashes = [question.question_hash for question in questions]
        state.question_hashes += [hash_ for hash_ in hashes if hash_ not in state.question_hashes]
        state.lines.append(
            BatchLine(
                text_hash=passage.text_hash,
                prefix=id_prefix(passage.text),
                questions=[state.question_hashes.index(hash_) for hash_ in hashes],
                ceiling_usd=ceiling,
            )
        )
        state.fields.update(body)
        state.ceiling_usd += ceiling
        return True

    def _flush(self) -> Iterator[Delivery]:
        state, file = self._state, self._file
        self._state, self._file = _empty()
        if not state.lines:
            return
        state.dropped, state.room_to_think = set(self._dialect.dropped), self._dialect.thinks
        state.file_id = self._api.upload(state.key, bytes(file))
        state.submitted_at = time.time()
        self._session.budget.commit(state.key, state.ceiling_usd)
        # Stored first, so that whenever this process dies, the next one knows what to look for.
        yield Delivery(opened=state.saved())
        state.batch_id = self._api.submit(state)
        yield Delivery(opened=state.saved())


def _empty() -> tuple[BatchState, bytearray]:
    return BatchState(key=uuid.uuid4().hex), bytearray()
