"""What `nli add`, `audit`, and a build with studies say when they are done."""

from collections import Counter
from typing import TYPE_CHECKING, Any

from duckdb import DuckDBPyConnection

from crossexam.cli.terminal import say, show_table
from crossexam.databases import has_table

if TYPE_CHECKING:
    from crossexam.reading.nli_items import Item

_ARMS = """
select arm || if(is_chosen, ' (chosen on dev)', ''), f1, faithfulness, consistency, accuracy, split
from nli_metrics where study = ? and split != 'train'
qualify split = max(split) over ()
order by arm
"""


def show_added_study(name: str, items: list[Item]) -> None:
    splits = ", ".join(f"{n:,} {split}" for split, n in Counter(i.split for i in items).items())
    rewritten = sum(bool(item.change) for item in items)
    say(f"Wrote studies/{name}.yml: {splits}; {rewritten:,} of them are rewritings.")
    say("Next: `crossexam build`.")


def show_studies(snapshot: DuckDBPyConnection) -> None:
    if not has_table(snapshot, "nli_metrics"):
        return
    studies = snapshot.sql("select study, model, activations_computed from studies order by 1")
    for study, model, computed in studies.fetchall():
        rows = snapshot.execute(_ARMS, [study]).fetchall()
        say(f"{study} ({model}, {rows[0][-1]} split)")
        columns = ["arm", "f1", "faithfulness", "consistency", "accuracy"]
        show_table(columns, (row[:-1] for row in rows))
        say(f"Computed {computed:,} activations. See probe_results and intervention_results.\n")


def show_audit(task: str, results: list[dict[str, Any]]) -> None:
    show_table(
        ["", "test", "question", "subject", "score", "95% interval", "n", "verdict"],
        (
            (
                "FLAG" * row["is_flagged"],
                *(row[column] for column in ("test", "question_id", "subject")),
                f"{row['score']:z.2f}",
                f"{row['score_low']:z.2f} to {row['score_high']:z.2f}",
                row["n"],
                row["verdict"],
            )
            for row in results
        ),
    )
    flagged = Counter(row["test"] for row in results if row["is_flagged"])
    if flagged:
        listed = ", ".join(f"{test} {count}" for test, count in flagged.items())
        say(f"{task}: {flagged.total()} of {len(results)} tests are flagged ({listed}).")
    else:
        say(f"{task} passes all {len(results)} tests." if results else "Nothing could be tested.")
    say("The tables are audit_results and audit_answers.")
