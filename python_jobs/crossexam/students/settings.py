"""What a task file may say under `student`."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field, model_validator

SAMPLE = 2000


class StudentSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    agreement: float = Field(gt=0.5, lt=1)
    sample: int = Field(default=SAMPLE, ge=100, le=40_000)

    @model_validator(mode="before")
    @classmethod
    def _a_number_is_the_agreement(cls, given: Any) -> Any:
        return given if isinstance(given, dict) else {"agreement": given}
