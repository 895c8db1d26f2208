"""Gathers what the report says about each probing study."""

from duckdb import DuckDBPyConnection

from crossexam.databases import has_table, records
from crossexam.report.queries import Row, query, set_variables


def gather_studies(snapshot: DuckDBPyConnection) -> list[Row]:
    if not has_table(snapshot, "studies"):
        return []
    studies = records(snapshot.execute("from studies order by study"))
    for study in studies:
        set_variables(snapshot, study=study["study"])
        study |= {name: query(snapshot, name) for name in ("arms", "probes", "interventions")}
    return studies
