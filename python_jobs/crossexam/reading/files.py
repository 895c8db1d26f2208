"""Find the files that a path, folder or glob stands for, and open them."""

import glob
import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from crossexam.errors import UserError
from crossexam.reading.limits import check_bytes

_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx"}


@dataclass(frozen=True)
class Found:
    """Files in a fixed order, and the folder that their ids are relative to."""

    folder: Path
    files: list[Path]


def resolve(path: str, root: Path) -> Path:
    # Path.expanduser raises for a file whose own name starts with a tilde.
    return root / os.path.expanduser(path)  # noqa: PTH111


def find_files(pattern: str, root: Path) -> Found:
    """A name that exists is taken as it is, so only a missing one can be a glob."""
    path = resolve(pattern, root)
    if path.is_file():
        return Found(path.parent, [path])
    if path.is_dir():
        folder, wildcard = path, "**/*"
    else:
        folder = next(parent for parent in path.parents if parent.is_dir())
        wildcard = str(path.relative_to(folder))
        if not any(mark in wildcard for mark in "*?["):
            raise UserError(f"{path} does not exist.\nCheck the path; it is relative to {root}.")
    names = glob.glob(wildcard, root_dir=folder, recursive=True)  # noqa: PTH207
    files = [
        folder / name
        for name in sorted(set(names))
        if not _is_litter(Path(name)) and not (folder / name).is_dir()
    ]
    if not files:
        raise UserError(f"There are no files in {path}.\nCheck the path; it is relative to {root}.")
    return Found(folder, files)


def stamp(patterns: Iterable[str], root: Path) -> str:
    """Changes when the files do. A missing one counts too: reading it will name it."""
    digest = hashlib.sha256()
    for pattern in sorted(set(patterns)):
        with suppress(UserError, OSError):
            for path in find_files(pattern, root).files:
                found = path.stat()
                # Copying can keep the time of a file's contents, but not that of its entry.
                facts = (str(path), found.st_size, found.st_mtime_ns, found.st_ctime_ns)
                digest.update(ascii(facts).encode())
    return digest.hexdigest()


def _is_litter(path: Path) -> bool:
    """What operating systems and open Office programs leave in a folder."""
    return path.name.startswith("~$") or any(part.lower() in _SYSTEM_FILES for part in path.parts)


def check_file(path: Path) -> None:
    """Refuse a file that is missing, unreadable or too large."""
    try:
        with path.open("rb"):
            check_bytes(path, path.stat().st_size)
    except FileNotFoundError:
        raise UserError(f"{path} does not exist.\nCheck the path.") from None
    except OSError as error:
        raise UserError(
            f"{path} cannot be opened: {error.strerror}.\n"
            "Check that it is a file, that you may read it and that no program has locked it."
        ) from None


@contextmanager
def open_text(
    path: Path, encoding: str | None = None, setting: str | None = None
) -> Iterator[TextIO]:
    """Open a text file with LF line ends. `setting` is the key that names its encoding."""
    try:
        file = path.open(encoding=encoding or "utf-8-sig")
    except LookupError:
        raise UserError(
            f"{path}: `{setting}: {encoding}` is not a known encoding.\n"
            "Use a name such as cp1252, utf-16 or shift_jis."
        ) from None
    with file:
        try:
            yield file
        except UnicodeError:
            other = f", or name its encoding in the task file, such as `{setting}: cp1252`"
            raise UserError(
                f"{path} is not {encoding or 'UTF-8'} text.\n"
                f"Save it as UTF-8{other if setting else ''}."
            ) from None
