"""Checks an NLI data set and writes its study's file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa

from crossexam.operations.new_files import NewFile, as_written
from crossexam.project.layout import Layout
from crossexam.project.study import Study
from crossexam.project.yaml_files import validate
from crossexam.reading.files import resolve
from crossexam.reading.nli_items import Item, read_items
from crossexam.reading.probe_sets import read_probe_set


def add_study(
    layout: Layout, name: str, items: Path | pa.Table, keys: dict[str, Any]
) -> list[Item]:
    """`keys` are further keys of the file. A table is saved into the project's `data`."""
    new = NewFile(layout, layout.studies, "study", name, items)
    content = {"items": as_written(new.data, layout)} | keys
    if isinstance(sets := keys.get("probe_sets"), Mapping):
        content["probe_sets"] = {k: as_written(Path(str(v)), layout) for k, v in sets.items()}
    if (model := Path(str(keys.get("model", ""))).expanduser()).name and model.is_dir():
        content["model"] = as_written(model, layout)

    study = validate(content, Study, f"studies/{name}.yml")
    found = read_items(items.expanduser() if isinstance(items, Path) else items)
    for probe_set in study.probe_sets.values():
        read_probe_set(resolve(probe_set, layout.root), study.probe_items)
    new.write(content)
    return found
