"""A T5 as an answerer, run from its weights alone: importing transformers would take seconds."""

from collections.abc import Sequence
from pathlib import Path

from safetensors.torch import load_file
from torch import Tensor

from crossexam import hub
from crossexam.answerers.local.architecture import T5Config
from crossexam.answerers.local.decoder import FirstStep
from crossexam.answerers.local.encoder import Encoder
from crossexam.answerers.local.hardware import Hardware
from crossexam.answerers.local.prompt import yes_and_no
from crossexam.batching import batches


def read_weights(folder: Path) -> dict[str, Tensor]:
    return {
        name: weight
        for path in hub.weight_files(folder)
        for name, weight in load_file(path).items()
    }


class T5:
    """Gives the logits of yes and of no, each over its spellings in `words`."""

    def __init__(
        self, folder: Path, config: T5Config, hardware: Hardware, words: list[int]
    ) -> None:
        weights = read_weights(folder)
        self._encoder = Encoder(config, weights, hardware)
        self._decoder = FirstStep(config, weights, words, hardware.device)
        self._pass_tokens = hardware.pass_tokens

    def __call__(self, prompts: Sequence[Sequence[int]]) -> Tensor:
        # The decoder's cost is in reading its weights, so it takes the whole batch at once.
        parts = batches(prompts, len, self._pass_tokens)
        logits = self._decoder([states for part in parts for states in self._encoder(part)])
        return yes_and_no(logits)
