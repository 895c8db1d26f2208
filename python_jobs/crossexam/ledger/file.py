"""Opens the ledger: one writer at a time, and only in a format that this version knows."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection
from filelock import FileLock, Timeout

from crossexam.databases import attach, connect, transaction
from crossexam.errors import UserError

# Step N makes format N from format N - 1. A released step is never edited.
FORMAT_VERSION = 2


def wait_for_turn(path: Path, say: Callable[[str], None]) -> FileLock:
    """Take the ledger's lock. The system frees it when the process ends, however it ends."""
    lock = FileLock(f"{path}.lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        say("Another build is using this project. Waiting for it to finish.")
        lock.acquire()
    return lock


def attach_ledger(connection: DuckDBPyConnection, path: Path) -> None:
    try:
        attach(connection, path, "ledger")
        version = _format_version(connection)
    except duckdb.Error as error:
        raise UserError(
            f"{path} cannot be opened: {str(error).splitlines()[0]}\n"
            "Close any program that has it open. If it is damaged, restore it from a backup: "
            "deleting it means asking every question again."
        ) from None
    if version > FORMAT_VERSION:
        connection.execute("detach ledger")
        raise UserError(
            f"{path} has format {version}, from a newer crossexam. This one reads format "
            f"{FORMAT_VERSION}.\nUpgrade crossexam. The ledger was not changed."
        )
    for step in range(version + 1, FORMAT_VERSION + 1):
        with transaction(connection):
            connection.execute(Path(__file__).with_name(f"format_{step}.sql").read_text())


@contextmanager
def open_ledger(path: Path, say: Callable[[str], None]) -> Iterator[DuckDBPyConnection]:
    """An in-memory database with the ledger attached, for work outside a build."""
    lock = wait_for_turn(path, say)
    try:
        with connect() as connection:
            attach_ledger(connection, path)
            yield connection
    finally:
        lock.release()


def _format_version(connection: DuckDBPyConnection) -> int:
    if not connection.sql("from duckdb_tables() where database_name = 'ledger'").fetchall():
        return 0
    return connection.sql("select max(version) from ledger.format").fetchall()[0][0]
