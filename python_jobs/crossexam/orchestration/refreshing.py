"""One `dbt build`, reported to Dagster node by node."""

from collections.abc import Iterator
from typing import Any

import dagster as dg

from crossexam.databases import records
from crossexam.errors import UserError
from crossexam.operations.snapshot import open_snapshot
from crossexam.orchestration.dbt_process import run_dbt
from crossexam.orchestration.graph import SNAPSHOT, Graph
from crossexam.project.layout import Layout

ASK_AGAIN_TAG = "crossexam/ask_again"
_LAST_RUN = """select run_id, answers_asked, answers_reused, answers_failed, cost_usd
    from runs order by started_at desc limit 1"""


def refresh_assets(layout: Layout, graph: Graph) -> dg.AssetsDefinition:
    @dg.multi_asset(
        name="dbt_build",
        specs=list(graph.assets.values()),
        check_specs=list(graph.checks.values()),
        can_subset=True,
    )
    def refresh(context: dg.AssetExecutionContext) -> Iterator[Any]:
        try:
            yield from _build(context, layout, graph)
        except UserError as error:
            raise dg.Failure(f"{error}\nThe snapshot was not changed.") from None
        if SNAPSHOT in context.selected_asset_keys:
            with open_snapshot(layout) as snapshot:
                (run,) = records(snapshot.execute(_LAST_RUN))
            yield dg.MaterializeResult(asset_key=SNAPSHOT, metadata=run)

    return refresh


def _build(context: dg.AssetExecutionContext, layout: Layout, graph: Graph) -> Iterator[Any]:
    """Whatever is selected, everything is built, since a part of a build publishes nothing."""
    options = ["--vars", "{ask_again: true}"] * (context.run.tags.get(ASK_AGAIN_TAG) == "true")
    warnings: list[str] = []
    for event in run_dbt(layout, "build", *options):
        asset, check = graph.assets.get(event.node or ""), graph.checks.get(event.node or "")
        if asset and asset.key in context.selected_asset_keys and event.status == "success":
            yield dg.MaterializeResult(asset_key=asset.key)
        elif check and check.key in context.selected_asset_check_keys:
            passed, severities = event.status == "pass", dg.AssetCheckSeverity
            yield dg.AssetCheckResult(
                passed=passed,
                asset_key=check.asset_key,
                check_name=check.name,
                severity=severities.WARN if event.status == "warn" else severities.ERROR,
                # As plain text: a description would be read as Markdown.
                metadata={} if passed else {"warnings": dg.MetadataValue.text("\n".join(warnings))},
            )
        elif event.level in ("warn", "error"):
            warnings.append(event.message)
            context.log.warning(event.message)
        elif not event.node and " START " not in event.message and event.message.strip():
            context.log.info(event.message)
