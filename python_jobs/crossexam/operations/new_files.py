"""What `add` and `nli add` share: a new YAML file that names some data."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
from ruamel.yaml import YAML

from crossexam.errors import UserError
from crossexam.project.config import named_files
from crossexam.project.layout import Layout
from crossexam.project.task import check_name
from crossexam.reading.export import write_table


@dataclass(frozen=True)
class NewFile:
    """Making one checks that its name is free. A `source` table is saved into `data`."""

    layout: Layout
    folder: Path
    noun: str
    name: str
    source: Path | pa.Table

    def __post_init__(self) -> None:
        try:
            check_name(self.name)
        except ValueError as error:
            raise UserError(f"`{self.name}` cannot name a {self.noun}: {error}.") from None
        if taken := named_files(self.folder).get(self.name):
            raise UserError(f"{taken} exists already. Edit it, delete it, or choose another name.")
        if not isinstance(self.source, Path) and self.data.exists():
            raise UserError(
                f"{self.data} exists already. Move it, or choose another name for the {self.noun}."
            )

    @property
    def data(self) -> Path:
        saved = self.layout.root / "data" / f"{self.name}.parquet"
        return self.source if isinstance(self.source, Path) else saved

    def write(self, content: dict[str, Any]) -> None:
        if not isinstance(self.source, Path):
            write_table(self.source, self.data)
        self.folder.mkdir(exist_ok=True)
        yaml = YAML()
        yaml.width = sys.maxsize
        yaml.dump(content, self.folder / f"{self.name}.yml")


def as_written(path: Path, layout: Layout) -> str:
    """Relative inside the project, so that the project can move."""
    path = path.expanduser().resolve()
    return (path.relative_to(layout.root) if path.is_relative_to(layout.root) else path).as_posix()
