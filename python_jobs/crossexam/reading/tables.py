"""Read a table file of any format. Each format's library is imported when it is needed."""

from pathlib import Path

import pyarrow as pa

from crossexam.errors import UserError
from crossexam.reading.delimited import read_delimited
from crossexam.reading.files import check_file
from crossexam.reading.grid import BATCH_ROWS, Grid, row_numbers
from crossexam.reading.header import Request
from crossexam.reading.json_records import read_json
from crossexam.reading.limits import check_bytes, check_rows


def _read_workbook(path: Path, request: Request) -> Grid:
    from crossexam.reading.workbooks import read_workbook

    return read_workbook(path, request)


def _read_parquet(path: Path, request: Request) -> Grid:
    from pyarrow.parquet import ParquetFile

    try:
        with path.open("rb") as stream, ParquetFile(stream) as file:
            check_rows(path, file.metadata.num_rows, request.most_rows)
            header = file.schema_arrow.names
            positions = request.positions(header)
            batches, size = [], 0
            for batch in file.iter_batches(BATCH_ROWS, columns=[header[i] for i in positions]):
                size += batch.nbytes
                check_bytes(f"{path}, unpacked,", size)
                batches.append(batch)
            columns = {
                position: pa.chunked_array(
                    [batch.column(index) for batch in batches], file.schema_arrow.types[position]
                )
                for index, position in enumerate(positions)
            }
            return Grid(str(path), header, columns, row_numbers(file.metadata.num_rows))
    except (pa.ArrowException, OSError) as error:
        raise UserError(f"{path} cannot be read as Parquet: {error}\nExport it again.") from None


_READERS = {
    **dict.fromkeys([".csv", ".tsv", ".tab"], read_delimited),
    **dict.fromkeys([".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"], _read_workbook),
    **dict.fromkeys([".parquet", ".pq"], _read_parquet),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], read_json),
}
TABLE_SUFFIXES = frozenset(_READERS)


def read_grid(path: Path, request: Request) -> Grid:
    check_file(path)
    suffix = path.suffix.lower()
    # Excel saves tab-separated sheets as .txt.
    reader = read_delimited if suffix == ".txt" else _READERS.get(suffix)
    if reader is None:
        raise UserError(
            f"{path} is not in a table format that can be read.\n"
            "Save it as .csv, .tsv, .xlsx, .parquet, .json or .jsonl."
        )
    return reader(path, request)
