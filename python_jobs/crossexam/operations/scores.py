"""The scores by which each task is judged, for the build's summary and the report."""

from itertools import groupby
from typing import Any

from duckdb import DuckDBPyConnection

from crossexam.databases import records

Row = dict[str, Any]

# With no test documents, the out-of-fold scores on the training split are the best there is.
_SCORES = """
select metrics.*, tasks.metric, tasks.answerer as deciding, comparisons.verdict
from metrics
inner join tasks using (task)
left join comparisons
    on (comparisons.task, comparisons.split, comparisons.answerer, comparisons.baseline)
        = (metrics.task, metrics.split, coalesce(metrics.answerer, tasks.answerer), metrics.method)
qualify metrics.split = min(metrics.split) over (partition by task)
order by task, metrics.answerer nulls first,
    list_position(['majority', 'tfidf', 'embedding', 'zero_shot', 'icet', 'crossexam'], method)
"""


def scores_by_task(snapshot: DuckDBPyConnection) -> dict[str, list[Row]]:
    """One row per answerer and method, with its `verdict` from `comparisons`."""
    rows = records(snapshot.execute(_SCORES))
    return {task: list(own) for task, own in groupby(rows, lambda row: row["task"])}


def deciding_score(scores: list[Row]) -> Row | None:
    """That of the classifier which makes the task's decisions, if it was scored."""
    ours = (row for row in scores if row["method"] == "crossexam" and row["n"])
    return next((row for row in ours if row["answerer"] == row["deciding"]), None)


def baselines(scores: list[Row]) -> list[Row]:
    """The other methods that the deciding classifier is compared with."""
    own = (row for row in scores if row["answerer"] in (None, row["deciding"]) and row["n"])
    return [row for row in own if row["method"] != "crossexam"]


def beats(one: Row, other: Row) -> bool:
    metric = one["metric"]
    return one[metric] < other[metric] if metric == "mae" else one[metric] > other[metric]
