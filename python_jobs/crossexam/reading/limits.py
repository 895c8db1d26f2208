"""How much input is read. Anything larger is refused before it can exhaust the memory."""

import zipfile
from pathlib import Path

from crossexam.errors import UserError

MAX_FILE_BYTES = 2_000_000_000
MAX_ROWS = 5_000_000
MAX_ANSWERS = 50_000_000
MAX_CHARACTERS = 10_000_000
MAX_CLASSES = 1_000
MAX_SHEET_CELLS = 50_000_000
# Real Office files shrink about tenfold. Small ones may shrink more, and do no harm.
MAX_PACKING_RATIO = 100
HARMLESS_BYTES = 50_000_000


def check_bytes(name: object, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise UserError(
            f"{name} holds {size / 1e9:.1f} GB, and the limit for one file is "
            f"{MAX_FILE_BYTES / 1e9:g} GB.\nSplit it into several files in one folder."
        )


def check_rows(name: object, rows: int, most: int | None = None) -> None:
    if rows > (most := most or MAX_ROWS):
        raise UserError(
            f"{name} has more than {most:,} rows, which is the limit.\n"
            "Take a sample, or divide the rows among several tasks."
        )


def too_long(place: object) -> UserError:
    return UserError(
        f"{place}: the text is longer than the limit of {MAX_CHARACTERS:,} characters for one "
        "document.\nDivide it into several documents."
    )


def check_archive(path: Path) -> None:
    """Refuse an Excel or Word file that would unpack to an unreasonable size."""
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
    if unpacked > max(HARMLESS_BYTES, MAX_PACKING_RATIO * path.stat().st_size):
        raise UserError(
            f"{path} unpacks to {unpacked / 1e6:,.0f} MB, and the limit is {MAX_PACKING_RATIO} "
            "times its own size.\nIf you trust the file, save it as CSV or plain text."
        )
    check_bytes(f"{path}, unpacked,", unpacked)
