"""Adds questions to a task file, and leaves the rest of it as the user typed it.

The parser says where the questions go, and they are spliced in there. Dumping the whole file again
would change its indentation, and move a comment away from the key that it describes.
"""

import io
import re
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, Node

from crossexam.drafts import draft_of
from crossexam.errors import UserError
from crossexam.proposing.vocabulary import UNUSABLE_NAMES

_KEY = "questions"
_MARK = "discovered"
# What needs no quotes in any version of YAML. Inside braces, a question always does.
_PLAIN_ID = re.compile(r"[a-z][a-z0-9_]*")
_PLAIN_QUESTION = re.compile(r"""[^\W\d_][\w ,.'"()/%$-]*\?""")


def add_questions(path: Path, questions: Mapping[str, str], discovered: bool = False) -> None:
    """Write `questions` after those under `questions:`. The file changes whole, or not at all."""
    if not questions:
        return
    try:
        text = path.read_bytes().decode()
        task = _yaml().load(text)
    except (OSError, UnicodeDecodeError, YAMLError) as error:
        raise UserError(
            f"{path}: the task file cannot be read ({error}).\nSave it as YAML, in UTF-8."
        ) from error
    if not isinstance(task, dict) or not isinstance(own := task.get(_KEY) or {}, dict):
        raise UserError(
            f"{path}: a task file, and `{_KEY}` in it, must hold `key: value` pairs.\n"
            f"Write each question under `{_KEY}:` as `id: question`."
        )
    if clashes := sorted(own.keys() & questions.keys()):
        raise UserError(f"{path}: `{clashes[0]}` is already a question.\nChoose another id.")

    edited = _splice(text, _yaml().compose(text), questions)
    expected = {**task, _KEY: {**own, **questions}}
    if discovered and not task.get(_MARK) and _reads_as(edited, expected):
        edited, expected = _mark(edited, _yaml().compose(edited)), expected | {_MARK: True}
    if not _reads_as(edited, expected):
        lines = "\n".join([*_block_entries(questions, 2), *[f"{_MARK}: true"] * discovered])
        raise UserError(
            f"{path}: the questions cannot be added without changing something else in the file, "
            f"such as an alias.\nPut them under `{_KEY}:` yourself:\n{lines}"
        )
    _replace(path, edited)


def _yaml() -> YAML:
    return YAML(typ="safe", pure=True)  # The C parser counts positions in other units.


def _reads_as(text: str, expected: object) -> bool:
    try:
        return bool(_yaml().load(text) == expected)
    except YAMLError:
        return False


def _splice(text: str, task: MappingNode, questions: Mapping[str, str]) -> str:
    key, own = next(((k, v) for k, v in task.value if k.value == _KEY), (None, None))
    flow = ", ".join(f"{_id(name)}: {_quote(question)}" for name, question in questions.items())
    if key is None or own is None:
        if task.flow_style:
            return _extend_flow(text, task, f"{_quote(_KEY)}: {{{flow}}}")
        indent = task.start_mark.column
        lines = [f"{' ' * indent}{_KEY}:", *_block_entries(questions, indent + 2)]
        return _insert_lines(text, task.end_mark.index, lines)
    if isinstance(own, MappingNode) and own.value:
        if own.flow_style:
            return _extend_flow(text, own, flow)
        lines = _block_entries(questions, own.value[0][0].start_mark.column)
        return _insert_lines(text, _end(own.value[-1]), lines)

    # Nothing, `null` or `{}` stands after the key.
    start, end = _span_of_empty(text, key, own)
    if task.flow_style:
        return f"{text[:start]} {{{flow}}}{text[end:]}"
    lines = _block_entries(questions, key.start_mark.column + 2)
    return _insert_lines(text[:start] + text[end:], start, lines)


def _mark(text: str, task: MappingNode) -> str:
    for key, value in task.value:
        if key.value == _MARK:
            return f"{text[: value.start_mark.index]}true{text[value.end_mark.index :]}"
    if task.flow_style:
        return _extend_flow(text, task, f'"{_MARK}": true')
    line = f"{_MARK}: true  # Training scores count only the labels that discovery did not read."
    return _insert_lines(text, task.end_mark.index, [" " * task.start_mark.column + line])


def _end(entry: tuple[Node, Node]) -> int:
    key, value = entry
    return (value if value.value or getattr(value, "style", None) else key).end_mark.index


def _span_of_empty(text: str, key: Node, value: Node) -> tuple[int, int]:
    if value.start_mark.index == value.end_mark.index:  # Its mark may be on the next key.
        after_colon = text.index(":", key.end_mark.index) + 1
        return after_colon, after_colon
    return len(text[: value.start_mark.index].rstrip(" ")), value.end_mark.index


def _extend_flow(text: str, mapping: MappingNode, entries: str) -> str:
    position = mapping.value[-1][1].end_mark.index if mapping.value else mapping.end_mark.index - 1
    return f"{text[:position]}{', ' if mapping.value else ''}{entries}{text[position:]}"


def _insert_lines(text: str, position: int, lines: list[str]) -> str:
    """Insert at the first start of a line from `position` on."""
    newline = "\r\n" if "\r\n" in text else "\n"
    if not text.endswith("\n"):
        text += newline
    position = text.index("\n", position - 1) + 1
    return text[:position] + "".join(line + newline for line in lines) + text[position:]


def _block_entries(questions: Mapping[str, str], indent: int) -> list[str]:
    return [
        f"{' ' * indent}{_id(name)}: {text if _PLAIN_QUESTION.fullmatch(text) else _quote(text)}"
        for name, text in questions.items()
    ]


def _id(name: str) -> str:
    return name if _PLAIN_ID.fullmatch(name) and name not in UNUSABLE_NAMES else _quote(name)


def _quote(text: str) -> str:
    writer, stream = _yaml(), io.StringIO()
    writer.default_style = '"'  # type: ignore[assignment]
    writer.width = sys.maxsize
    writer.dump(text, stream)
    return stream.getvalue().rstrip("\n")


def _replace(path: Path, text: str) -> None:
    target = path.resolve()  # A link stays a link.
    with draft_of(target) as draft:
        draft.write_bytes(text.encode())
        shutil.copymode(target, draft)
