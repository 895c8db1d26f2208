"""Spreads a local answerer over a Ray cluster. Workers only answer: the caller alone stores."""

import logging
import os
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict
from itertools import batched, chain
from pathlib import Path
from typing import Any

import pyarrow as pa

from crossexam.answerers.interface import (
    Answer,
    Budget,
    Delivery,
    PassageQuestions,
    Question,
    Session,
    Usage,
)
from crossexam.answerers.local.answerer import LocalAnswerer
from crossexam.answerers.local.settings import ClusterSettings, LocalSettings
from crossexam.errors import UserError

# What a worker answers before it reports back, and so what is done again if it dies.
_CPU_ANSWERS_IN_A_BLOCK = 128
_GPU_ANSWERS_IN_A_BLOCK = 4096
# Each such window is held in the cluster's memory, and starts its workers anew.
_BLOCKS_IN_A_WINDOW = 8192


class ClusterAnswerer(LocalAnswerer):
    def answer(self, work: Iterable[PassageQuestions], session: Session) -> Generator[Delivery]:
        passages, cluster = iter(work), self._settings.cluster
        if session.cancelled() or (first := next(passages, None)) is None:
            return
        assert cluster
        with _connected(cluster.address) as ray:
            needs, workers = _workers(ray.cluster_resources(), cluster, self._settings.device)
            answers = _GPU_ANSWERS_IN_A_BLOCK if needs["num_gpus"] else _CPU_ANSWERS_IN_A_BLOCK
            size = max(answers // len(first.questions), 1)
            blocks = map(_as_block, batched(chain([first], passages), size, strict=False))
            for window in batched(blocks, _BLOCKS_IN_A_WINDOW, strict=False):
                answered = ray.data.from_arrow(list(window)).map_batches(
                    _Worker,
                    fn_constructor_args=(self._settings, self._root, self.fingerprint),
                    compute=ray.data.ActorPoolStrategy(
                        min_size=1, initial_size=min(workers, len(window)), max_size=workers
                    ),
                    batch_size=None,
                    batch_format="pyarrow",
                    **needs,
                )
                found = answered.iter_batches(batch_size=None, batch_format="pyarrow")
                with closing(iter(found)) as tables:
                    for row in (row for table in tables for row in table.to_pylist()):
                        if row["error"]:
                            raise UserError(f"On the Ray cluster: {row['error']}")
                        given = [Answer(**answer) for answer in row["answers"]]
                        yield Delivery(given, Usage(**row["usage"]))
                        if session.cancelled():
                            return


class _Worker:
    def __init__(self, settings: LocalSettings, root: Path, fingerprint: str) -> None:
        self._answerer = LocalAnswerer(settings, root)
        self._fingerprint = fingerprint

    def __call__(self, block: pa.Table) -> pa.Table:
        work = [
            PassageQuestions(**row | {"questions": tuple(Question(**q) for q in row["questions"])})
            for row in block.to_pylist()
        ]
        try:
            if self._answerer.fingerprint != self._fingerprint:
                raise UserError(
                    "a node has another version of the model than this machine.\n"
                    "Set `revision` in crossexam.yml, or copy the model's folder again."
                )
            deliveries = self._answerer.answer(work, Session(Budget(0)))
            return pa.Table.from_pylist([asdict(one) | {"error": ""} for one in deliveries])
        except UserError as error:
            # Raised, it would reach the user inside Ray's own tracebacks.
            return pa.table({"error": [str(error)]})


def _as_block(passages: Sequence[PassageQuestions]) -> pa.Table:
    return pa.Table.from_pylist([asdict(passage) for passage in passages])


def _workers(
    resources: dict[str, float], cluster: ClusterSettings, device: str
) -> tuple[dict[str, int], int]:
    """What one worker takes, and how many there is room for."""
    gpus = 0 if device == "cpu" else int(resources.get("GPU", 0))
    room = int(resources.get("CPU", 0)) // cluster.worker_cpus
    if not room:
        raise UserError(
            f"The Ray cluster has too few CPUs for `worker_cpus: {cluster.worker_cpus}`.\n"
            "Add a node, or lower that in crossexam.yml."
        )
    return {"num_cpus": cluster.worker_cpus, "num_gpus": min(gpus, 1)}, min(gpus or room, room)


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    try:
        import ray
        import ray.data
    except ImportError:
        raise UserError(
            "`cluster` needs Ray.\nInstall crossexam with its extra: pip install '.[ray]'."
        ) from None
    try:
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except ConnectionError:
        raise UserError(
            f"No Ray cluster answers at `{address}`.\n"
            "Start one with `ray start --head`, or remove `cluster` from crossexam.yml."
        ) from None
    try:
        logging.getLogger("ray.data").setLevel(logging.CRITICAL)
        ray.data.DataContext.get_current().enable_progress_bars = False
        yield ray
    except ray.exceptions.RayError as error:
        cause = str(error).strip().splitlines()[-1]
        raise UserError(
            f"The Ray cluster failed: {cause}\nThe answers so far are kept: build again to go on."
        ) from None
    finally:
        ray.shutdown()
