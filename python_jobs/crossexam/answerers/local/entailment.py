"""An NLI model as an answerer: the passage is the premise, and the question the hypothesis.

DeBERTa-v3 is run from its weights alone. The library projects all 512 relative positions anew in
every layer of every call, which on short texts costs more than the texts do.
"""

import math
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from crossexam.answerers.local.architecture import NliConfig
from crossexam.answerers.local.hardware import Hardware
from crossexam.answerers.local.t5 import read_weights
from crossexam.batching import batches

_SELF = "attention.self"


class Entailment:
    """Gives the logits of entailment and of its opposite. Neutral says nothing, and is left out."""

    def __init__(self, folder: Path, config: NliConfig, hardware: Hardware) -> None:
        self._config = config
        self._device, self._dtype = hardware.device, hardware.float_type
        self._pass_tokens = hardware.pass_tokens
        weights = {n.removeprefix("deberta."): w for n, w in read_weights(folder).items()}
        self._embeddings = weights.pop("embeddings.word_embeddings.weight")
        self._weights = {
            name: weight.to(self._device, torch.float32 if "LayerNorm" in name else self._dtype)
            for name, weight in weights.items()
        }
        self._layers = [f"encoder.layer.{n}" for n in range(config.num_hidden_layers)]
        table = self._weights["encoder.rel_embeddings.weight"].float()
        positions = self._normalise("encoder", table)[self._buckets()]
        self._positions = {
            name: self._heads(self._project(name, positions)).contiguous()
            for layer in self._layers
            for name in (f"{layer}.{_SELF}.query_proj", f"{layer}.{_SELF}.key_proj")
        }

    def __call__(self, prompts: Sequence[Sequence[int]]) -> Tensor:
        firsts = torch.cat([self._encode(p) for p in batches(prompts, len, self._pass_tokens)])
        pooled = functional.gelu(self._project("pooler.dense", firsts)).float()
        weight, bias = (self._weights[f"classifier.{part}"].float() for part in ("weight", "bias"))
        return functional.linear(pooled, weight, bias)[:, self._config.yes_and_no]

    def _encode(self, prompts: Sequence[Sequence[int]]) -> Tensor:
        """The last state of each prompt's first token. The running sum stays in float32."""
        tokens = pad_sequence([torch.tensor(p) for p in prompts], True, padding_value=-1)
        padding = torch.where(tokens < 0, -torch.inf, 0)[:, None].to(self._device, self._dtype)
        embedded = self._embeddings[tokens].to(self._device, torch.float32)
        states = self._normalise("embeddings", embedded)
        for layer in self._layers:
            mixed = self._attend(f"{layer}.{_SELF}", states.to(self._dtype), padding)
            if layer == self._layers[-1]:
                mixed, states = mixed[:, 0], states[:, 0]
            states = self._add(f"{layer}.attention.output", states, mixed)
            hidden = functional.gelu(self._project(f"{layer}.intermediate.dense", states))
            states = self._add(f"{layer}.output", states, hidden)
        return states

    def _attend(self, name: str, states: Tensor, padding: Tensor) -> Tensor:
        query, key, value = (
            self._heads(self._project(f"{name}.{part}_proj", states)).contiguous()
            for part in ("query", "key", "value")
        )
        scale = (3 * query.shape[-1]) ** -0.5
        bias = self._by_distance(query, self._positions[f"{name}.key_proj"], sign=-1)
        bias = bias + self._by_distance(key, self._positions[f"{name}.query_proj"], sign=1).mT
        mask = torch.add(padding, bias, alpha=scale)
        mixed = functional.scaled_dot_product_attention(query, key, value, mask, scale=scale)
        return mixed.movedim(0, -2).flatten(-2)

    def _by_distance(self, tokens: Tensor, positions: Tensor, sign: int) -> Tensor:
        """At [head, prompt, i, j], token i times the position at distance `sign` * (j - i)."""
        heads, prompts, length, _ = tokens.shape
        middle = positions.shape[1] // 2
        near = positions[:, middle + 1 - length : middle + length]
        products = tokens.flatten(1, 2) @ (near if sign > 0 else near.flip(1)).mT
        # Each row is read one place further left than the last.
        width = 2 * length - 1
        strides = (prompts * length * width, length * width, width - 1, 1)
        return products.as_strided((heads, prompts, length, length), strides, length - 1)

    def _buckets(self) -> Tensor:
        """Each distance's row of the position table: near ones have their own, far ones share."""
        rows, longest = self._config.position_buckets, self._config.max_position_embeddings
        exact = rows // 2
        offsets = torch.arange(1 - longest, longest)
        reach = (offsets.abs() / exact).log() / math.log((longest - 1) / exact)
        far = ((reach * (exact - 1)).ceil() + exact) * offsets.sign()
        buckets = torch.where(offsets.abs() <= exact, offsets, far).long()
        return (buckets + rows).clamp(0, 2 * rows - 1).to(self._device)

    def _heads(self, states: Tensor) -> Tensor:
        return states.unflatten(-1, (self._config.num_attention_heads, -1)).movedim(-2, 0)

    def _add(self, name: str, states: Tensor, hidden: Tensor) -> Tensor:
        return self._normalise(name, states + self._project(f"{name}.dense", hidden))

    def _normalise(self, name: str, states: Tensor) -> Tensor:
        gain, bias = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(states, gain.shape, gain, bias, self._config.layer_norm_eps)

    def _project(self, name: str, states: Tensor) -> Tensor:
        weight, bias = (self._weights[f"{name}.{part}"] for part in ("weight", "bias"))
        return functional.linear(states.to(self._dtype), weight, bias)
