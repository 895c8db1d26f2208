"""The local answerer against plain transformers loops, on the same model, prompts and machine.

    python benchmarks/local_speed.py DATA [--model google/flan-t5-base]

DATA holds NAME/documents.csv for each set below. Loading is timed apart from answering.
"""

import argparse
import csv
import os
import statistics
import time
import timeit
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, logging

from crossexam import hub
from crossexam.answerers.interface import Answerer, Budget, PassageQuestions, Question, Session
from crossexam.answerers.local.architecture import read_config
from crossexam.answerers.local.hardware import Hardware, choose_hardware
from crossexam.answerers.local.prompt import NO_WORDS, TEMPLATE, YES_WORDS
from crossexam.answerers.local.settings import DEFAULT_MODEL, LocalSettings

BATCH = 16
FEATURES = ("avx2", "avx_vnni", "avx512_f", "avx512_vnni", "avx512_bf16", "amx_bf16", "bf16")
SETS = {
    "unfair_tos": (48, ["Does it limit what the company owes?", "Can the account be closed?"]),
    "health_advice": (48, ["Does it recommend an action?", "Does it report a finding?"]),
    "climate_detection": (32, ["Does it discuss global warming?", "Does it mention energy?"]),
    "ecthr_short": (16, ["Was the applicant detained?", "Does it describe a trial?"]),
}


class Plain:
    """The model as transformers runs it, in float32."""

    def __init__(self, folder: Path, device: torch.device) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(folder)
        self.model = AutoModelForSeq2SeqLM.from_pretrained(folder, dtype=torch.float32).to(device)
        self.words = [self.tokenizer(word).input_ids[0] for word in YES_WORDS + NO_WORDS]

    def generate(self, texts: list[str], questions: list[str]) -> list[float]:
        """A question at a time, texts as they arrive, and one token, as imodelsX's QA-Emb asks."""
        prompts = [TEMPLATE.format(text=text, question=q) for q in questions for text in texts]
        return self._score(prompts, generating=True)

    def one_pass(self, texts: list[str], questions: list[str]) -> list[float]:
        """Sorted by length, with one decoder step."""
        prompts = [TEMPLATE.format(text=text, question=q) for q in questions for text in texts]
        ordered = sorted(prompts, key=lambda prompt: len(self.tokenizer(prompt).input_ids))
        scores = dict(zip(ordered, self._score(ordered, generating=False), strict=True))
        return [scores[prompt] for prompt in prompts]

    @torch.inference_mode()
    def _score(self, prompts: list[str], *, generating: bool) -> list[float]:
        scores: list[float] = []
        for start in range(0, len(prompts), BATCH):
            batch = self.tokenizer(
                prompts[start : start + BATCH], padding=True, return_tensors="pt"
            ).to(self.model.device)
            if generating:
                logits = self.model.generate(
                    **batch, max_new_tokens=1, output_logits=True, return_dict_in_generate=True
                ).logits[0]
            else:
                first = torch.zeros_like(batch.input_ids[:, :1])
                logits = self.model(**batch, decoder_input_ids=first, use_cache=False).logits[:, 0]
            scores += logits[:, self.words].softmax(1)[:, : len(YES_WORDS)].sum(1).tolist()
        return scores


def tuned(answerer: Answerer, texts: list[str], questions: list[str]) -> list[float]:
    asked = tuple(Question(question, question) for question in questions)
    work = [PassageQuestions(text, text, asked) for text in sorted(texts, key=len)]
    scores = {
        (answer.text_hash, answer.question_hash): answer.p_yes
        for delivery in answerer.answer(work, Session(Budget(0)))
        for answer in delivery.answers
        if answer.p_yes is not None
    }
    return [scores[text, question] for question in questions for text in texts]


def training_texts(path: Path, count: int) -> list[str]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = (row for row in csv.DictReader(file) if row["split"] == "train")
        return [row["text"][: LocalSettings().passage_characters] for row in islice(rows, count)]


def peak(hardware: Hardware, clock: Callable[[], float]) -> float:
    """Operations a second of one large layer alone, at its best."""
    layer = hardware.linear(torch.randn(4096, 768), outliers=False)
    inputs = torch.randn(hardware.pass_tokens, 768, device=hardware.device)
    seconds = timeit.repeat(lambda: layer(inputs)[0, 0].item(), timer=clock, number=5, repeat=5)
    return 5 * 2 * inputs.numel() * 4096 / min(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=os.environ.get("CROSSEXAM_DATA"))
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--cpu-time", action="store_true", help="for one thread of a busy machine")
    options = parser.parse_args()
    if options.data is None:
        parser.error("name the data folder, or set CROSSEXAM_DATA")
    clock: Callable[[], float] = time.process_time if options.cpu_time else time.perf_counter
    logging.set_verbosity_error()
    logging.disable_progress_bar()

    hardware, cpu = choose_hardware("auto", "auto"), torch.cpu.get_capabilities()
    plain = Plain(hub.locate(options.model, Path.cwd()), hardware.device)
    answerer = LocalSettings(model=options.model).open(Path.cwd())
    loops = (plain.generate, plain.one_pass, partial(tuned, answerer))
    for loop in loops:
        started = clock()
        loop(["A first text, to warm up."], ["Is it short?"])
    print(f"{cpu['cpu_name']}, {torch.get_num_threads()} threads:", *filter(cpu.get, FEATURES))
    print(f"{options.model} on {hardware.device} in {hardware.precision}", end=", ")
    print(f"loaded in {clock() - started:.1f} s.")
    most, wide = (peak(one, clock) for one in (hardware, choose_hardware("auto", "float32")))
    print(f"One layer: {most / 1e9:.0f} G operations a second, {wide / 1e9:.0f} in float32.\n")
    per_token = read_config(hub.locate(options.model, Path.cwd())).operations_per_token
    print(
        "| Set | Answers | `generate` | Sorted, one pass | crossexam | Against `generate` "
        "| Against one pass | Mean change in `p_yes` | Largest | Share of the peak |\n"
        + "|---" * 10
        + "|"
    )
    for name, (count, questions) in SETS.items():
        texts = training_texts(options.data / name / "documents.csv", count)
        scores, rates = [], []
        for loop in loops:
            started = clock()
            scores.append(loop(texts, questions))
            rates.append(len(scores[-1]) / (clock() - started))
        changes = [abs(ours - exact) for ours, exact in zip(scores[2], scores[0], strict=True)]
        prompts = [TEMPLATE.format(text=text, question=q) for q in questions for text in texts]
        tokens = statistics.mean(map(len, plain.tokenizer(prompts).input_ids))
        print(
            f"| {name} | {len(changes)} | {rates[0]:.1f} | {rates[1]:.1f} | {rates[2]:.1f} "
            f"| {rates[2] / rates[0]:.1f}x | {rates[2] / rates[1]:.1f}x "
            f"| {statistics.mean(changes):.4f} | {max(changes):.3f} "
            f"| {rates[2] * tokens * per_token / most:.0%} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
