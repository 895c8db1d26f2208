"""Sentence embeddings, for the `embedding` baseline, for shortlisting passages and for students."""

from collections.abc import Sequence
from functools import cached_property
from itertools import batched
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from crossexam.batching import batches
from crossexam.errors import UserError
from crossexam.hub import locate

if TYPE_CHECKING:
    from torch import Tensor

DEFAULT_EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"

# Models of this family are trained on short texts, whatever their position table allows.
WINDOW_TOKENS = 256
MAX_WINDOWS = 16

_BATCH_TOKENS = 2048
_TEXTS_AT_ONCE = 2048

Vectors = NDArray[np.float32]


class Embedder:
    """A mean-pooled text encoder, by its name on the hub or its folder. Loaded at first use."""

    def __init__(self, model: str = DEFAULT_EMBEDDER, root: Path = Path()) -> None:
        self.model = model
        self.root = root

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One vector of unit length for each text.

        A text longer than the window is the mean over its windows, or over `MAX_WINDOWS` evenly
        spaced ones where it has more.
        """
        import torch

        with torch.inference_mode():
            parts = [self.vectors(some) for some in batched(texts, _TEXTS_AT_ONCE, strict=False)]
            return torch.cat([self.vectors([]), *parts]).numpy()

    def vectors(self, texts: Sequence[str]) -> Tensor:
        """The same as `embed`, in a form that can be tuned."""
        import torch

        sums = torch.zeros(len(texts), self.encoder.config.hidden_size)
        owners, windows = self._windows(texts)
        order = sorted(range(len(windows)), key=lambda index: len(windows[index]))
        for batch in batches(order, lambda index: len(windows[index]), _BATCH_TOKENS):
            rows = torch.tensor([owners[index] for index in batch])
            sums.index_add_(0, rows, self._token_sums([windows[index] for index in batch]))
        return torch.nn.functional.normalize(sums)

    def _windows(self, texts: Sequence[str]) -> tuple[list[int], list[list[int]]]:
        """The index of each window's text, and the window's tokens."""
        tokenizer = self._tokenizer
        # An empty text is the start and end marks alone.
        start, *end = tokenizer("")["input_ids"]
        width = min(WINDOW_TOKENS, tokenizer.model_max_length) - 1 - len(end)
        owners, windows = [], []
        for owner, text in enumerate(texts):
            tokens = tokenizer(text, add_special_tokens=False, verbose=False)["input_ids"]
            count = max(1, -(-len(tokens) // width))
            for window in np.linspace(0, count - 1, min(count, MAX_WINDOWS)).round().astype(int):
                first, last = window * len(tokens) // count, (window + 1) * len(tokens) // count
                owners.append(owner)
                windows.append([start, *tokens[first:last], *end])
        return owners, windows

    def _token_sums(self, windows: list[list[int]]) -> Tensor:
        import torch
        from torch.nn.utils.rnn import pad_sequence

        rows = [torch.tensor(window) for window in windows]
        tokens = pad_sequence(rows, batch_first=True, padding_value=self._tokenizer.pad_token_id)
        mask = pad_sequence([torch.ones_like(row) for row in rows], batch_first=True)
        states = self.encoder(input_ids=tokens, attention_mask=mask).last_hidden_state
        return (states * mask[..., None]).sum(dim=1)

    @cached_property
    def _tokenizer(self) -> Any:
        from transformers import AutoTokenizer

        # Split, `[SEP]` in a document is text and not a control token.
        return self._load(AutoTokenizer, split_special_tokens=True)

    @cached_property
    def encoder(self) -> Any:
        from transformers import AutoModel

        encoder = self._load(AutoModel, dtype="float32", use_safetensors=True)
        if encoder.config.is_encoder_decoder or self._tokenizer.pad_token_id is None:
            raise self._refusal("is not a text encoder")
        return encoder

    def _load(self, loader: Any, **options: Any) -> Any:
        from transformers.utils import logging

        folder = locate(self.model, self.root)
        # The library's bar would tear through the build's own.
        bars_were_on = logging.is_progress_bar_enabled()
        logging.disable_progress_bar()
        try:
            return loader.from_pretrained(folder, trust_remote_code=False, **options)
        except (OSError, ValueError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise self._refusal(f"cannot be loaded ({cause})") from error
        finally:
            if bars_were_on:
                logging.enable_progress_bar()

    def _refusal(self, cause: str) -> UserError:
        return UserError(
            f"The embedder `{self.model}` {cause}.\n"
            f"Set `embedder` in the task file to a model such as {DEFAULT_EMBEDDER}."
        )
