"""Reads a T5's last decoder layer, at the step where it would answer."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from torch import Tensor

from crossexam import hub
from crossexam.answerers.local.architecture import T5Config
from crossexam.answerers.local.decoder import FirstStep
from crossexam.answerers.local.encoder import Encoder
from crossexam.answerers.local.hardware import MOST_BATCH_TOKENS, choose_hardware
from crossexam.answerers.local.prompt import YES_WORDS, Prompter, Rejection
from crossexam.answerers.local.scorer import loading
from crossexam.answerers.local.settings import LocalSettings
from crossexam.answerers.local.t5 import read_weights
from crossexam.batching import batches
from crossexam.errors import UserError


class Reader:
    def __init__(self, settings: LocalSettings, config: T5Config, root: Path) -> None:
        self._hardware = choose_hardware(settings.device, settings.precision)
        self.device = self._hardware.device
        folder = hub.locate(settings.model, root, settings.revision)
        self._prompter = Prompter(folder, config)
        with loading(folder):
            weights = read_weights(folder)
            words = self._prompter.answer_tokens
            self._decoder = FirstStep(config, weights, words, self.device)
            self._encoder = Encoder(config, weights, self._hardware)
            # Weights that do not fit their config show only in use.
            next(self.read([("a", "b")]))

    def read(
        self, prompts: Sequence[tuple[str, str]]
    ) -> Iterator[tuple[list[int], Tensor, Tensor]]:
        """Batches of positions in `prompts`, with their states and their activations.

        A prompt is a text and a question.
        """
        tokens = [self._tokens(*prompt) for prompt in prompts]
        order = sorted(range(len(tokens)), key=lambda index: len(tokens[index]))
        for batch in batches(order, lambda index: len(tokens[index]), MOST_BATCH_TOKENS):
            parts = batches([tokens[index] for index in batch], len, self._hardware.pass_tokens)
            with torch.inference_mode():
                encoded = [states for part in parts for states in self._encoder(part)]
                states = self._decoder.below_last_feed_forward(encoded)
                activations = self._decoder.output(states)
            yield batch, states.cpu(), activations.cpu()

    def hidden_units(self, states: Tensor) -> Tensor:
        """What the last feed-forward layer's output matrix reads."""
        parts = states.to(self.device).split(1024)
        return torch.cat([self._decoder.last_hidden_units(part) for part in parts])

    def yes_direction(self) -> Tensor:
        """The model's own classifier: activations along it mean yes, and against it no."""
        yes, no = self._decoder.word_directions().tensor_split([len(YES_WORDS)])
        return yes.mean(0) - no.mean(0)

    def _tokens(self, text: str, question: str) -> list[int]:
        tokens = self._prompter.tokens(text, question)
        if isinstance(tokens, Rejection):
            raise UserError(
                f"The model cannot read the prompt that ends `{question[-80:]}`: it is too long, "
                "or not in the model's alphabet.\nShorten or remove the item, or set `model` to "
                "a multilingual T5."
            )
        return tokens
