"""The least that a caller of a hosted answerer does: store deliveries and offer pending work."""

from pathlib import Path

from crossexam.answerers.hosted.settings import HostedSettings
from crossexam.answerers.interface import Budget, PassageQuestions, Question, Session

QUESTIONS = (
    "Does it mention a fee?",
    "Does it name a deadline?",
    "Does it say who may end the agreement?",
    "Does it limit what can be claimed?",
    "Does it say which law applies?",
)


class Ledger:
    """A text or a question is its own hash here."""

    def __init__(self, server, texts=6, questions=QUESTIONS, **settings):
        self.server = server
        self.settings = {"kind": "openai", "model": "gpt-6-luna", "base_url": server.base_url}
        self.settings |= settings
        self.texts = texts if isinstance(texts, list) else [f"Clause {n}." for n in range(texts)]
        self.questions = questions
        self.answers = {}
        self.batches = {}
        self.cost_usd = 0.0

    def pending(self):
        for text in self.texts:
            stored = [self.answers.get((text, question)) for question in self.questions]
            left = tuple(
                Question(question, question)
                for question, answer in zip(self.questions, stored, strict=True)
                if answer is None or answer.status in ("failed", "unreadable")
            )
            if left:
                yield PassageQuestions(text, text, left)

    def steps(self, budget_usd=5.0, cancelled=lambda: False, budget=None):
        """Build, pausing after each delivery is stored."""
        self.budget = budget or Budget(budget_usd)
        session = Session(self.budget, list(self.batches.values()), cancelled)
        answerer = HostedSettings(**self.settings).open(Path())
        for delivery in answerer.answer(list(self.pending()), session):
            self.answers |= {(a.text_hash, a.question_hash): a for a in delivery.answers}
            self.cost_usd += delivery.usage.cost_usd
            if delivery.opened:
                self.batches[delivery.opened.key] = delivery.opened
            self.batches.pop(delivery.closed, None)
            yield delivery

    def build(self, **options):
        return list(self.steps(**options))

    def statuses(self):
        return {answer.status for answer in self.answers.values()}

    def assert_right_or_null(self):
        for pair, answer in self.answers.items():
            if answer.status == "ok":
                p_yes = self.server.truth(*pair)
                assert answer.reply == ("yes" if p_yes >= 0.5 else "no"), answer
                assert answer.p_yes is None or abs(answer.p_yes - p_yes) < 1e-6, answer
            else:
                assert (answer.reply, answer.p_yes) == (None, None) and answer.reason, answer

    def assert_complete(self):
        self.assert_right_or_null()
        assert self.statuses() == {"ok"}
        assert len(self.answers) == len(self.texts) * len(self.questions)
