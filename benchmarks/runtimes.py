"""Other runtimes against the local answerer, on the same model and prompts, in CPU time.

    pip install onnx onnxruntime ctranslate2
    OMP_NUM_THREADS=1 python benchmarks/runtimes.py --data DATA

ONNX Runtime and torch.compile run the encoder, which is nine tenths of the work, and share
crossexam's decoder step. Converting and compiling are not timed.
"""

import time
from collections.abc import Callable
from itertools import batched
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from local_speed import BATCH, SETS, Plain, training_texts
from recorded_cells import data_parser
from torch.nn.utils.rnn import pad_sequence

from crossexam import hub
from crossexam.answerers.local import encoder, int8
from crossexam.answerers.local.architecture import read_config
from crossexam.answerers.local.decoder import FirstStep
from crossexam.answerers.local.hardware import choose_hardware
from crossexam.answerers.local.prompt import TEMPLATE, yes_and_no
from crossexam.answerers.local.settings import DEFAULT_MODEL
from crossexam.answerers.local.t5 import T5, read_weights

type Logits = Callable[[list[list[int]]], torch.Tensor]


def ours(folder: Path, plain: Plain, precision: str = "auto") -> Logits:
    return T5(folder, read_config(folder), choose_hardware("cpu", precision), plain.words)


def compiled(folder: Path, plain: Plain) -> Logits:
    """Fuses what lies between the int8 products, which are a library's either way."""
    for module, name in ((encoder, "activate"), (encoder, "normalise"), (int8, "_scales")):
        setattr(module, name, torch.compile(getattr(module, name), dynamic=True))
    return ours(folder, plain)


def onnx_runtime(folder: Path, plain: Plain) -> Logits:
    import onnxruntime
    from onnxruntime.quantization import quantize_dynamic

    class Encoder(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.body = plain.model.encoder

        def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
            hidden = (1.0 - mask[:, None, None]) * -1e9
            return self.body(input_ids=ids, attention_mask=hidden).last_hidden_state

    options, ones = onnxruntime.SessionOptions(), torch.ones(2, 8, dtype=torch.long)
    options.intra_op_num_threads = torch.get_num_threads()
    axes = dict.fromkeys(("ids", "mask"), {0: "prompts", 1: "tokens"})  # noqa: RUF024
    with TemporaryDirectory() as name:
        wide, narrow = f"{name}/wide.onnx", f"{name}/narrow.onnx"
        torch.onnx.export(
            Encoder(), (ones, ones), wide, input_names=list(axes), dynamic_axes=axes, dynamo=False
        )
        quantize_dynamic(wide, narrow, per_channel=True, reduce_range=True)
        session = onnxruntime.InferenceSession(narrow, options)
    decoder = FirstStep(read_config(folder), read_weights(folder), plain.words, torch.device("cpu"))

    def logits(prompts: list[list[int]]) -> torch.Tensor:
        states = []
        for batch in batched(prompts, BATCH // 2, strict=False):
            ids = pad_sequence(list(map(torch.tensor, batch)), batch_first=True).numpy()
            (made,) = session.run(None, {"ids": ids, "mask": np.sign(ids)})
            states += [torch.tensor(row[: len(one)]) for row, one in zip(made, batch, strict=True)]
        return yes_and_no(decoder(states))

    return logits


def c_translate(folder: Path, plain: Plain) -> Logits:
    import ctranslate2

    with TemporaryDirectory() as name:
        converter = ctranslate2.converters.TransformersConverter(str(folder))
        converter.convert(name, quantization="int8", force=True)
        model = ctranslate2.Translator(name, intra_threads=torch.get_num_threads())

    def logits(prompts: list[list[int]]) -> torch.Tensor:
        found = model.translate_batch(
            list(map(plain.tokenizer.convert_ids_to_tokens, prompts)),
            max_batch_size=BATCH // 2,
            beam_size=1,
            max_decoding_length=1,
            return_logits_vocab=True,
        )
        rows = np.array([np.array(one.logits[0][0])[plain.words] for one in found])
        return yes_and_no(torch.tensor(rows))

    return logits


@torch.no_grad()
def main() -> None:
    data, folder = data_parser(__doc__).parse_args().data, hub.locate(DEFAULT_MODEL, Path())
    plain = Plain(folder, torch.device("cpu"))
    texts = [
        TEMPLATE.format(text=text, question=question)
        for name, (count, questions) in SETS.items()
        for text in training_texts(data / name / "documents.csv", count // 3)
        for question in questions
    ]
    prompts = sorted(plain.tokenizer(texts).input_ids, key=len)
    exact = ours(folder, plain, "float32")(prompts).softmax(1)[:, 0]
    print("| Runtime | Answers a second | Mean change in `p_yes` |\n|---|---|---|")
    for runtime in (ours, c_translate, onnx_runtime, compiled):
        logits = runtime(folder, plain)
        logits(prompts[::8])
        started = time.process_time()
        p_yes = logits(prompts).softmax(1)[:, 0]
        speed = len(prompts) / (time.process_time() - started)
        print(
            f"| {runtime.__name__} | {speed:.1f} | {(p_yes - exact).abs().mean():.3f} |", flush=True
        )


if __name__ == "__main__":
    main()
