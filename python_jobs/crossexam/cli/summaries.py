"""What `add`, `plan` and `build` say when they are done."""

from collections import Counter
from typing import TYPE_CHECKING, Any

from crossexam.cli.drift import show_news
from crossexam.cli.probing import show_studies
from crossexam.cli.terminal import say, show_table, warn
from crossexam.databases import records
from crossexam.money import dollars
from crossexam.operations.scores import baselines, beats, deciding_score, scores_by_task
from crossexam.operations.snapshot import open_snapshot
from crossexam.project.layout import Layout

if TYPE_CHECKING:
    from crossexam.project.task import Task
    from crossexam.reading.documents import Documents
    from crossexam.report.writing import Report

_COMMONEST_LABELS = 6
_EXAMPLE_CHARACTERS = 160


def show_added(name: str, task: Task, documents: Documents) -> None:
    for note in documents.notes:
        warn(note)
    labels = Counter(documents.table["label"].drop_null().to_pylist())
    say(
        f"Wrote tasks/{name}.yml: {documents.table.num_rows:,} documents, "
        f"{labels.total():,} labelled, {len(task.questions)} secondary questions."
    )
    if labels:
        commonest = labels.most_common(_COMMONEST_LABELS)
        listed = ", ".join(f"{label or '(none)'} {count:,}" for label, count in commonest)
        say(f"Type {documents.kind}. Labels: {listed}{', ...' * (len(labels) > len(commonest))}")
    more = (
        "" if task.questions else f"add questions to it or run `crossexam questions {name}`, then "
    )
    say(f"Next: {more}`crossexam plan` and `crossexam build`.")


def show_questions(task: str, added: list[dict[str, Any]]) -> None:
    say(f"Added to tasks/{task}.yml:" if added else f"tasks/{task}.yml is unchanged.")
    for row in added:
        say(f"  {row['question_id']}: {row['question']}")
        if "worth" in row:
            example = " ".join(row["example"][: 2 * _EXAMPLE_CHARACTERS].split())
            cut = "..." * (len(example) > _EXAMPLE_CHARACTERS)
            say(f"    Worth {row['worth']:.3f}. Yes argues for {row['argues_for']}.")
            say(f"    Strongest Yes, {row['example_id']}: {example[:_EXAMPLE_CHARACTERS]}{cut}")


def show_plan(estimates: list[dict[str, Any]]) -> None:
    show_table(
        ["answerer", "pending answers", "reused", "tokens in", "tokens out", "time", "cost"],
        (
            (
                row["answerer"],
                *(f"{row[count]:,}" for count in ("answers_pending", "answers_reused")),
                *(f"{row[count]:,}" for count in ("input_tokens", "output_tokens")),
                _duration(row["seconds"]),
                dollars(row["cost_usd"]),
            )
            for row in estimates
        ),
    )
    if not any(row["answers_pending"] for row in estimates):
        say("Nothing is pending.")
    for advice in filter(None, (row["advice"] for row in estimates)):
        say(advice)


def show_build(layout: Layout, run_id: str) -> None:
    with open_snapshot(layout) as snapshot:
        (run,) = records(snapshot.execute("from runs where run_id = ?", [run_id]))
        scores = scores_by_task(snapshot)
        show_studies(snapshot)
        for rows in scores.values():
            _show_scores(rows)
        for row in records(snapshot.execute("from review_thresholds")):
            say(
                f"{row['task']}, decided {row['predicted'] or 'no class'}: "
                f"{row['decided'] - row['accepted']:,} of {row['decided']:,} need review for a "
                f"precision of {row['precision']}. {row['verdict']}"
            )
        for row in records(snapshot.execute("from students")):
            say(
                f"{row['task']}: the student read {row['texts_read']:,} texts and handed back "
                f"{row['texts_handed_back']:,}. On {row['texts_checked']:,} held-out texts, its "
                f"agreement was {row['agreement']:.3f} ({row['agreement_alone']:.3f} alone)."
            )
        show_news(snapshot)
    say(
        f"Asked {run['answers_asked']:,} answers ({run['answers_failed']:,} failed), "
        f"reused {run['answers_reused']:,}, spent {dollars(run['cost_usd'])}. "
        f"Published {layout.snapshot.relative_to(layout.root)}."
    )


def show_report(report: Report) -> None:
    say(f"Wrote {report.path} ({report.path.stat().st_size / 1e6:.1f} MB).")
    if report.documents:
        say(f"It holds the text of {report.shown:,} of {report.documents:,} documents.")


def _show_scores(rows: list[dict[str, Any]]) -> None:
    metric = rows[0]["metric"]
    where = "test split" if rows[0]["split"] == "test" else "training split, out of fold"
    say(f"{rows[0]['task']} ({where})")
    show_table(
        ["method", "answerer", metric, "95% interval", "n", "left out"],
        (
            (
                row["method"],
                row["answerer"],
                row[metric],
                row["n"] and f"{row[f'{metric}_low'] or 0:.2f} to {row[f'{metric}_high'] or 0:.2f}",
                row["n"],
                row["n_left_out"],
            )
            for row in rows
        ),
    )
    if ours := deciding_score(rows):
        for row in baselines(rows):
            if beats(row, ours):
                clear = row["verdict"] == "baseline wins"
                margin = "by a clear margin" if clear else "though the gap may be chance"
                say(f"{row['method']} beats crossexam here, {margin}.")
    say()


def _duration(seconds: float) -> str:
    for unit, size in (("days", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * size:
            return f"{seconds / size:.0f} {unit}"
    return f"{seconds:.0f} s"
