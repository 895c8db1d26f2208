"""What a task file may hold."""

import re
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PositiveInt,
    StringConstraints,
    field_validator,
    model_validator,
)

from crossexam.embedding import DEFAULT_EMBEDDER
from crossexam.kinds import Metric
from crossexam.passages.shortlist import PASSAGES_PER_QUESTION
from crossexam.project.settings import DEFAULT_ANSWERER
from crossexam.reading.source import Source
from crossexam.students.settings import StudentSettings

PRIMARY_QUESTION = "primary_question"
RESERVED_IDS = frozenset({PRIMARY_QUESTION, "answerer", "document_id", "label", "split"})
MAX_QUESTIONS = 1000
MAX_QUESTION_CHARACTERS = 2000

OptionalMethod = Literal["tfidf", "embedding", "icet"]


def check_name(name: str) -> str:
    """Names become tables and columns, where DuckDB ignores case."""
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,99}", name):
        raise ValueError(
            "use lowercase letters, digits and underscores, starting with a letter "
            "(100 characters at most)"
        )
    return name


def _check_question_id(question_id: str) -> str:
    if question_id in RESERVED_IDS or question_id.startswith("class__"):
        raise ValueError("this id collides with another column of the features. Choose another")
    return check_name(question_id)


def _yes_or_no(value: Any) -> Any:
    """Tools that follow YAML 1.1 save a bare `no` as `false`."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value.lower() if isinstance(value, str) else value


QuestionId = Annotated[str, AfterValidator(_check_question_id)]
QuestionText = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_QUESTION_CHARACTERS),
    # Spacing must not make a second question, to be paid for again.
    AfterValidator(lambda question: " ".join(question.split())),
]
YesOrNo = Annotated[Literal["yes", "no"], BeforeValidator(_yes_or_no)]


class Task(Source):
    question: QuestionText
    questions: dict[QuestionId, QuestionText] = Field(default={}, max_length=MAX_QUESTIONS)
    class_question: QuestionText = '{question} Is the answer "{class}"?'
    answerers: list[str] = Field(default=[DEFAULT_ANSWERER], min_length=1)
    unknown_as: dict[str, YesOrNo] = Field(default={})
    metric: Metric = "macro_f1"
    compare_with: list[OptionalMethod] = Field(default=list(get_args(OptionalMethod)))
    passages_per_question: PositiveInt | None = PASSAGES_PER_QUESTION
    embedder: str = DEFAULT_EMBEDDER
    task_group: str | None = None
    precision: float | None = Field(default=None, gt=0, lt=1)
    discovered: bool = False
    student: StudentSettings | None = None

    def reads_unknown_as(self, answerer: str) -> str:
        return self.unknown_as.get(answerer, self.unknown_as.get("*", "no"))

    @field_validator("questions", mode="before")
    @classmethod
    def _questions_have_ids(cls, questions: Any) -> Any:
        if isinstance(questions, list):
            raise ValueError("give each question an id, as in `my_id: Is it so?`, with no dash")
        return questions or {}

    @field_validator("answerers", "compare_with", mode="before")
    @classmethod
    def _one_name_is_a_list(cls, names: Any) -> Any:
        return [names] if isinstance(names, str) else names

    @field_validator("unknown_as", mode="before")
    @classmethod
    def _one_reading_is_for_every_answerer(cls, reading: Any) -> Any:
        return reading if isinstance(reading, dict) else {"*": reading}

    @field_validator("passages_per_question", mode="before")
    @classmethod
    def _all_is_no_limit(cls, limit: Any) -> Any:
        return None if limit == "all" else limit

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if len(set(self.answerers)) < len(self.answerers):
            raise ValueError("`answerers` names one answerer twice. Remove the repeat")
        if strays := self.unknown_as.keys() - {"*", *self.answerers}:
            raise ValueError(f"`unknown_as` names {min(strays)}, which is not in `answerers`")
        if "{class}" not in self.class_question:
            raise ValueError("`class_question` needs `{class}` where the class's name goes")
        return self
