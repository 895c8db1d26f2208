"""Moves rows between DuckDB relations, Arrow tables and plain Python."""

from collections.abc import Iterable, Iterator
from typing import Any

import pyarrow as pa
from duckdb import ColumnExpression, ConstantExpression, DuckDBPyRelation

from crossexam.learning.data import Floats

TEXT = pa.string()
NUMBER = pa.float64()
COUNT = pa.int64()
FLAG = pa.bool_()


def where(relation: DuckDBPyRelation, **values: Any) -> DuckDBPyRelation:
    for column, value in values.items():
        relation = relation.filter(ColumnExpression(column) == ConstantExpression(value))
    return relation


def chunks(relation: DuckDBPyRelation, size: int) -> Iterator[list[dict[str, Any]]]:
    """Stream a relation. Nothing else may use its connection until the last chunk."""
    for batch in relation.to_arrow_reader(size):
        yield batch.to_pylist()


def matrix(lists: pa.Array, width: int = -1) -> Floats:
    """Lists of one length as rows, with NaN for NULL."""
    return lists.flatten().to_numpy(zero_copy_only=False).reshape(len(lists), width)


def with_constants(table: pa.Table, schema: pa.Schema, **constants: Any) -> pa.Table:
    for name, value in constants.items():
        column = pa.repeat(pa.scalar(value, schema.field(name).type), table.num_rows)
        table = table.append_column(name, column)
    return table


def stack(tables: Iterable[pa.Table], schema: pa.Schema) -> pa.Table:
    """One table of `schema`, also where there is nothing to stack."""
    parts = (table.select(schema.names).cast(schema) for table in tables)
    return pa.concat_tables([schema.empty_table(), *parts])
