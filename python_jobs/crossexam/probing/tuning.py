"""Fine-tunes the last decoder layer's output matrix, by a low-rank update, and a classifier on it.

Activations are standardised on the training items. Every subspace is taken in those units, since
a few of T5's dimensions are hundreds of times wider than the rest.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save
from torch import Tensor, nn
from torch.nn import functional

from crossexam.drafts import draft_of
from crossexam.errors import UserError
from crossexam.probing.probes import shuffled
from crossexam.probing.subspaces import within

FURTHER_EPOCHS = 3
_RANK = 8
_LEARNING_RATE = 3e-4
_STARTING_SPREAD = 0.5  # Of the log-odds. The model's own are far too sure on a new task.


@dataclass(frozen=True)
class Layer:
    """For each item, the layer's output and the hidden units that its output matrix reads."""

    activations: Tensor
    units: Tensor

    def __getitem__(self, index: Tensor) -> Self:
        return type(self)(self.activations[index], self.units[index])


class Update(nn.Module):
    """What is added to the output matrix. It starts at nothing."""

    def __init__(self, like: Layer) -> None:
        super().__init__()
        units, width = like.units.shape[1], like.activations.shape[1]
        noise = torch.randn(units, _RANK, generator=torch.Generator().manual_seed(0))
        self.reads = nn.Parameter((noise / units**0.5).to(like.units))
        self.writes = nn.Parameter(like.units.new_zeros(_RANK, width))

    def forward(self, layer: Layer) -> Layer:
        return Layer(layer.activations + layer.units @ self.reads @ self.writes, layer.units)

    def along(self, layer: Layer, direction: Tensor) -> Tensor:
        """`self(layer).activations @ direction`, without making the activations."""
        return layer.activations @ direction + layer.units @ (
            self.reads @ (self.writes @ direction)
        )


class BaseModel(nn.Module):
    """Starts as the T5 was: its classifier is the model's own direction from no to yes."""

    def __init__(self, train: Layer, yes_direction: Tensor) -> None:
        super().__init__()
        self.mean = nn.Buffer(train.activations.mean(0))
        self.spread = nn.Buffer(train.activations.std(0).clamp(min=1e-6))
        self.unit_mean = nn.Buffer(train.units.mean(0))
        self.unit_spread = nn.Buffer(train.units.var(0).mean().sqrt().clamp(min=1e-6))
        self.update = Update(train)
        scale = _STARTING_SPREAD / (train.activations @ yes_direction).std().clamp(min=1e-6)
        self.weight = nn.Parameter(yes_direction * self.spread * scale)
        self.bias = nn.Parameter(train.units.new_zeros(()))

    def standardise(self, layer: Layer) -> Layer:
        units = (layer.units - self.unit_mean) / self.unit_spread
        return Layer((layer.activations - self.mean) / self.spread, units)

    def forward(self, standard: Layer) -> Tensor:
        """The log-odds of entailment."""
        return self.update.along(standard, self.weight) + self.bias


@dataclass(frozen=True)
class Checkpoint:
    """One file: the best weights under their own names, and under `resume.` all else."""

    path: Path
    inputs_hash: str

    def load(self) -> dict[str, Tensor]:
        """Nothing, where the file is missing or was trained on something else."""
        if not self.path.exists():
            return {}
        try:
            with safe_open(self.path, "pt") as file:
                is_ours = file.metadata() == {"inputs_hash": self.inputs_hash}
            return load_file(self.path) if is_ours else {}
        except SafetensorError as error:
            raise UserError(
                f"{self.path} is damaged ({error}).\nDelete it to train anew."
            ) from None

    def save(self, tensors: dict[str, Tensor]) -> None:
        with draft_of(self.path) as draft:
            draft.write_bytes(save(tensors, {"inputs_hash": self.inputs_hash}))


def train_base(
    model: BaseModel,
    train: tuple[Layer, Tensor],
    dev: tuple[Layer, Tensor],
    epochs: int,
    checkpoint: Checkpoint,
    progress: Callable[[int, int], None],
) -> int:
    """Leave `model` as it was at the epoch with the least loss on `dev`, and return that epoch.

    The layers are standardised. `progress` is called between epochs, and may raise to stop.
    """
    optimizer = torch.optim.Adam(model.parameters(), _LEARNING_RATE, fused=True)

    def copy() -> dict[str, Tensor]:
        return {name: tensor.clone() for name, tensor in model.state_dict().items()}

    @torch.no_grad()
    def dev_loss() -> float:
        return _loss(model(dev[0]), dev[1]).item()

    best, losses = copy(), [dev_loss()]
    saved = checkpoint.load()
    if saved and len(saved["resume.losses"]) <= epochs + 1:
        best, losses = {name: saved[name] for name in best}, saved["resume.losses"].tolist()
        model.load_state_dict({name: saved[f"resume.{name}"] for name in best})
        moments = {
            index: {
                key: saved[f"resume.{index}.{key}"] for key in ("step", "exp_avg", "exp_avg_sq")
            }
            for index, _ in enumerate(model.parameters())
        }
        optimizer.load_state_dict(optimizer.state_dict() | {"state": moments})
    for epoch in range(len(losses) - 1, epochs):
        progress(epoch, epochs)
        for batch in shuffled(len(train[1]), epoch):
            optimizer.zero_grad()
            _loss(model(train[0][batch]), train[1][batch]).backward()
            optimizer.step()
        losses.append(dev_loss())
        best = copy() if losses[-1] < min(losses[:-1]) else best
        resume = copy() | {"losses": torch.tensor(losses)}
        for index, moment in optimizer.state_dict()["state"].items():
            resume |= {f"{index}.{key}": tensor for key, tensor in moment.items()}
        checkpoint.save(best | {f"resume.{name}": tensor for name, tensor in resume.items()})
    progress(epochs, epochs)
    model.load_state_dict(best)
    model.requires_grad_(False)
    return losses.index(min(losses))


def tune_further(
    train: Layer, labels: Tensor, weight: Tensor, bias: Tensor, kept: Tensor | None
) -> Update:
    """A further update under a fixed classifier. It leaves the subspace `kept` as it is."""
    update = Update(train)
    optimizer = torch.optim.Adam(update.parameters(), _LEARNING_RATE, fused=True)
    kept = None if kept is None else kept.to(weight)
    for epoch in range(FURTHER_EPOCHS):
        for batch in shuffled(len(labels), epoch):
            optimizer.zero_grad()
            _loss(update.along(train[batch], weight) + bias, labels[batch]).backward()
            _project_off(update.writes.grad, kept)
            optimizer.step()
            # Adam scales each weight's step by itself, which turns it back into the subspace.
            _project_off(update.writes, kept)
    return update.requires_grad_(False)


@torch.no_grad()
def _project_off(rows: Tensor | None, subspace: Tensor | None) -> None:
    if rows is not None and subspace is not None:
        rows -= within(rows, subspace)


def _loss(log_odds: Tensor, labels: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(log_odds, labels.float())
