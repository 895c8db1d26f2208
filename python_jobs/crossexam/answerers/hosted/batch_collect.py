"""Collect the batches of earlier builds, and say what is left to ask."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from openai.types import Batch as RemoteBatch

from crossexam.answerers.hosted.asking import Asked
from crossexam.answerers.hosted.batch_api import BatchApi
from crossexam.answerers.hosted.batch_state import BatchLine, BatchState
from crossexam.answerers.hosted.connection import Connection
from crossexam.answerers.hosted.dialect import Dialect
from crossexam.answerers.hosted.failures import FATAL, RequestError
from crossexam.answerers.hosted.prices import Tariff, total
from crossexam.answerers.hosted.replies import read_chat
from crossexam.answerers.interface import Answer, Delivery, PassageQuestions, Session, Usage

_OVER = ("completed", "failed", "expired", "cancelled")


class Collector:
    def __init__(
        self, connection: Connection, tariff: Tariff, dialect: Dialect, session: Session
    ) -> None:
        self._connection = connection
        self._api = BatchApi(connection, session.cancelled)
        self._tariff = tariff
        self._dialect = dialect
        self._session = session
        # Question hashes by text hash: those not to be asked now, and those to be asked singly.
        self._covered: dict[str, tuple[str, ...]] = {}
        self._singly: set[str] = set()
        self._fatal: RequestError | None = None

    def collect(self) -> Iterator[Delivery]:
        states = [BatchState.load(batch) for batch in self._session.open_batches]
        budget = self._session.budget
        for state in states:
            budget.commit(state.key, state.ceiling_usd)
        for state in states:
            if self._session.cancelled():
                return
            for delivery in self._collect_one(state):
                if delivery.closed:
                    budget.spent_usd += delivery.usage.cost_usd - state.ceiling_usd
                yield delivery
                if delivery.closed:
                    self._api.discard(state.file_id)
        if self._fatal:
            raise self._fatal

    def remaining(
        self, work: Iterable[PassageQuestions]
    ) -> Iterator[tuple[PassageQuestions, bool]]:
        """Each passage with what no batch covers, and whether to ask one question a request."""
        for passage in work:
            covered = self._covered.get(passage.text_hash, ())
            if left := tuple(q for q in passage.questions if q.question_hash not in covered):
                singly = self._dialect.singly or passage.text_hash in self._singly
                yield replace(passage, questions=left), singly

    def _collect_one(self, state: BatchState) -> Iterator[Delivery]:
        # A batch shows one unwelcome field at a time, so each passes on what the last ones taught.
        self._dialect.dropped |= state.dropped
        self._dialect.thinks |= state.room_to_think
        if state.batch_id is None:
            found = self._api.find(state)
            if found is None:
                yield Delivery(closed=state.key)
                return
            state.batch_id = found.id
            yield Delivery(opened=state.saved())
        try:
            remote = self._api.retrieve(state.batch_id)
            if remote.status not in _OVER:
                for line in state.lines:
                    self._cover(state.asked(line))
                return
            answers, usage = self._read(state, remote)
        except RequestError as error:
            if error.cause != "missing":
                raise
            # A wrong `base_url` gives a 404 too. Then the list fails, and the batch stays open.
            self._api.find(state)
            reason = f"The server no longer has the batch or its results ({error.reason})"
            answers, usage = _failed(state, state.lines, reason), Usage()
        for answer in answers:
            self._cover(Asked(answer.text_hash, [answer.question_hash]))
        yield Delivery(self._connection.redact_reasons(answers), usage, closed=state.key)

    def _read(self, state: BatchState, remote: RemoteBatch) -> tuple[list[Answer], Usage]:
        unseen = {str(place): line for place, line in enumerate(state.lines)}
        answers: list[Answer] = []
        usage = Usage()
        # Successes come first, so that a 400 is judged knowing whether anything worked.
        for file_id in filter(None, (remote.output_file_id, remote.error_file_id)):
            for result in self._api.results(file_id):
                response = result.get("response")
                if not isinstance(response, dict):
                    continue
                if line := unseen.pop(str(result.get("custom_id")), None):
                    answers += self._settle(state, line, response, worked=usage != Usage())
                    if response.get("status_code") == 200:
                        billed = self._tariff.billed(response.get("body"), line.ceiling_usd)
                        usage = total(usage, billed or Usage(cost_usd=line.ceiling_usd))
        reason = f"The batch ended as {remote.status} with no result for this request"
        if remote.status == "failed":
            errors = (remote.errors.data if remote.errors else None) or []
            reason = f"The batch failed: {errors[0].message if errors else 'no reason was given'}"
            self._fatal = RequestError("invalid", reason)
        return answers + _failed(state, unseen.values(), reason), usage

    def _settle(
        self, state: BatchState, line: BatchLine, response: dict[str, Any], worked: bool
    ) -> list[Answer]:
        """Whatever gets no answer here is still pending, and is asked again in a better way."""
        asked = state.asked(line)
        try:
            if (status := response.get("status_code")) != 200:
                code = status if isinstance(status, int) else 500
                raise self._connection.failure(code, response.get("body"))
            reading = read_chat(response.get("body"), line.prefix, len(line.questions))
        except RequestError as error:
            if error.cause in FATAL:
                self._fatal = error
            elif error.cause == "invalid" and self._dialect.adapt(state.fields, error.complaint):
                return []
            lasting = error.cause == "rejected" or (error.cause == "invalid" and worked)
            return asked.unanswered("rejected" if lasting else "failed", error.reason)
        self._dialect.accepted(state.fields, 0)
        if reading.still_thinking and not state.room_to_think:
            self._dialect.thinks = True
            if len(line.questions) == 1:
                self._singly.add(line.text_hash)
            return []
        answers = asked.settle(reading)
        if len(answers) < len(line.questions):
            self._singly.add(line.text_hash)
        return answers

    def _cover(self, asked: Asked) -> None:
        known = self._covered.get(asked.text_hash, ())
        self._covered[asked.text_hash] = (*known, *asked.question_hashes)


def _failed(state: BatchState, lines: Iterable[BatchLine], reason: str) -> list[Answer]:
    return [answer for line in lines for answer in state.asked(line).unanswered("failed", reason)]
