"""The part of a task file that says where the documents are and how to read them."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from crossexam.kinds import LABEL_SEPARATOR, Kind

# None looks for the usual names. False says that there is no such column, whatever the header.
ColumnName = str | Literal[False] | None


class _Settings(BaseModel):
    # YAML reads a sheet or column called 2024 as a number.
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class Columns(_Settings):
    """The user's name for each column."""

    id: ColumnName = None
    text: str | None = None
    label: ColumnName = None
    split: ColumnName = None
    group: ColumnName = None


class TableName(_Settings):
    """A table or dbt model in the warehouse."""

    table: str


class Source(_Settings):
    """Documents and their labels. Paths are relative to the project."""

    documents: str | TableName
    columns: Columns = Columns()
    labels: str | None = None
    type: Kind | None = None
    empty_label: Literal["none", "unlabelled"] | None = None
    yes_label: str | None = None
    label_separator: str = Field(default=LABEL_SEPARATOR, min_length=1)
    sheet: str | None = None
    labels_sheet: str | None = None
    encoding: str | None = None
    labels_encoding: str | None = None

    @property
    def paths(self) -> list[str]:
        return [one for one in (self.documents, self.labels) if isinstance(one, str)]
