"""What a user may say about a local answerer in crossexam.yml."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from crossexam.answerers.interface import Answerer

DEFAULT_MODEL = "google/flan-t5-base"

Precision = Literal["auto", "float32", "bfloat16", "int8"]


class ClusterSettings(BaseModel):
    """A running Ray cluster. `auto` is the one that this machine is a node of."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    address: str = Field(pattern=r"^(auto|[\w.-]+:\d+)$")
    worker_cpus: int = Field(default=1, ge=1)

    @model_validator(mode="before")
    @classmethod
    def _an_address_will_do(cls, given: Any) -> Any:
        return {"address": given} if isinstance(given, str) else given


class LocalSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    kind: Literal["transformers"] = "transformers"
    model: str = Field(default=DEFAULT_MODEL, min_length=1)
    revision: str | None = None
    device: str = Field(default="auto", pattern=r"^(auto|cpu|mps|cuda(:\d+)?)$")
    precision: Precision = "auto"
    passage_characters: int = Field(default=1200, ge=100)
    cluster: ClusterSettings | None = None

    def open(self, root: Path) -> Answerer:
        """The answerer, with nothing loaded yet. A model's folder is relative to `root`."""
        from crossexam.answerers.local.answerer import LocalAnswerer
        from crossexam.answerers.local.cluster import ClusterAnswerer

        return (ClusterAnswerer if self.cluster else LocalAnswerer)(self, root)
