from pathlib import Path

import duckdb

from crossexam.ledger import file


def test_a_ledger_of_the_first_format_opens_whole(tmp_path):
    path = tmp_path / "ledger.duckdb"
    with duckdb.connect(path) as old:
        old.execute(Path(file.__file__).with_name("format_1.sql").read_text())
        old.execute("insert into reasons values (1, 'yes', 'q', 'Is it?', 'no', 0.25, -1, 2, 0, 9)")
    for _ in range(2):
        with file.open_ledger(path, print) as ledger:
            assert ledger.sql("from ledger.reasons").fetchall() == [
                (1, "yes", "q", "Is it?", "no", 0.25, -1, 2, 0, 9, False)
            ]
            assert ledger.sql("from ledger.format").fetchall() == [(1,), (2,)]
