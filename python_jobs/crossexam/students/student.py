"""A sentence embedder, tuned to give the log odds of every answer from one reading of a text."""

from collections.abc import Callable, Sequence
from itertools import batched

import numpy as np
import torch
from safetensors.torch import load, save
from torch import Tensor

from crossexam.embedding import Embedder
from crossexam.learning.data import Floats

_EPOCHS = 3
_FEWEST_STEPS = 120
_TEXTS_IN_A_STEP = 12
_WARM_UP_STEPS = 20
_BODY_RATE, _HEAD_RATE = 1.5e-4, 3e-3
# An embedding has length 1. The head learns at its rate from one of about this length.
_GAIN = 6


def teach(
    embedder: Embedder,
    texts: Sequence[str],
    log_odds: Floats,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> bytes:
    """The weights that were tuned, as safetensors. `embedder` is changed."""
    usual, spread = (torch.tensor(of(log_odds, axis=0)).float() for of in (np.mean, np.std))
    targets = (torch.tensor(log_odds).float() - usual) / spread.clamp(min=1e-3)
    embedder.encoder.get_input_embeddings().requires_grad_(False)
    body = {name: one for name, one in embedder.encoder.named_parameters() if one.requires_grad}
    head = torch.zeros(embedder.encoder.config.hidden_size, len(usual), requires_grad=True)
    bias = torch.zeros(len(usual), requires_grad=True)
    optimiser = torch.optim.AdamW(body.values(), _BODY_RATE, fused=True)
    optimiser.add_param_group({"params": [head, bias], "lr": _HEAD_RATE})
    steps = _steps(texts)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / _WARM_UP_STEPS, 1 - step / len(steps))
    )
    for done, rows in enumerate(steps, 1):
        optimiser.zero_grad()
        vectors = _GAIN * embedder.vectors([texts[row] for row in rows])
        (vectors @ head + bias - targets[rows]).square().mean().backward()
        optimiser.step()
        schedule.step()
        progress(done, len(steps))
    tuned = body | {"head": _GAIN * head * spread, "bias": usual + bias * spread}
    return save({name: weight.detach().half() for name, weight in tuned.items()})


class Student:
    def __init__(self, embedder: Embedder, weights: bytes) -> None:
        """`embedder` is the one that was taught, as it is on disk. It is changed."""
        tuned: dict[str, Tensor] = load(weights)
        self._head, self._bias = (tuned.pop(name).float().numpy() for name in ("head", "bias"))
        embedder.encoder.load_state_dict(tuned, strict=False)
        self._embedder = embedder

    def read(self, texts: Sequence[str]) -> Floats:
        """One row a text and one column a question."""
        return self._embedder.embed(texts) @ self._head + self._bias


def _steps(texts: Sequence[str]) -> list[list[int]]:
    """Each step's texts are of like length, so that little of the work is padding."""
    by_length = sorted(range(len(texts)), key=lambda row: len(texts[row]))
    batches = [list(rows) for rows in batched(by_length, _TEXTS_IN_A_STEP, strict=False)]
    epochs = max(_EPOCHS, -(-_FEWEST_STEPS // len(batches)))
    chance = np.random.default_rng(0)
    return [batches[at] for _ in range(epochs) for at in chance.permutation(len(batches))]
