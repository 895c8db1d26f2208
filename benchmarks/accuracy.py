"""Discover questions from one question and a few labels, and score them beside the baselines.

    python benchmarks/accuracy.py --data DATA [--sets NAME ...] [--labels 64 500] [--seeds 3]
        [--model NAME]

A seed draws the labelled documents. The test documents are the same for every seed. Projects and
finished rows are kept in scratch/accuracy, so a rerun computes nothing twice. SetFit is scored too
if it is installed (`pip install setfit`).
"""

import json
import logging
import time
from importlib.util import find_spec
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from recorded_cells import data_parser
from sklearn.metrics import f1_score

import crossexam
from crossexam.answerers.local.settings import DEFAULT_MODEL
from crossexam.embedding import DEFAULT_EMBEDDER

QUESTIONS = {
    "unfair_tos": "Is this clause unfair to the consumer?",
    "health_advice": "Does this sentence give health advice?",
    "climate_detection": "Is this text about climate?",
    "catalonia_es": "Is the author in favour of Catalan independence?",
}
BASELINES = ["zero_shot", "tfidf", "embedding"]


def draw(data: Path, name: str, labels: int, test: int, seed: int) -> pd.DataFrame:
    rows = pd.read_csv(data / name / "documents.csv", dtype=str, keep_default_na=False)
    rows = rows[rows["label"] != "neutral"].replace({"label": {"favor": "yes", "against": "no"}})
    train = rows[rows["split"] == "train"].sample(frac=1, random_state=seed)
    return pd.concat([train.head(labels), rows[rows["split"] == "test"].head(test)])


def setfit_score(rows: pd.DataFrame) -> float:
    from datasets import Dataset
    from setfit import SetFitModel, Trainer, TrainingArguments

    train, test = (rows[rows["split"] == side] for side in ("train", "test"))
    model = SetFitModel.from_pretrained(DEFAULT_EMBEDDER)
    with TemporaryDirectory() as folder:
        arguments = TrainingArguments(folder, num_iterations=20, report_to="none")
        Trainer(model, arguments, Dataset.from_pandas(train[["text", "label"]])).train()
    return f1_score(test["label"], model.predict(test["text"].tolist()), average="macro")


def measure(
    root: Path, task: str, question: str, model: str, rows: pd.DataFrame
) -> dict[str, object]:
    project = crossexam.open(root) if (root / "crossexam.yml").exists() else crossexam.init(root)
    local = {"kind": "transformers", "model": model}
    (root / "crossexam.yml").write_text(json.dumps({"answerers": {"local": local}}))
    for path in [*root.glob("tasks/*.yml"), *root.glob(f"data/{task}.*")]:
        path.unlink()
    project.add(task, rows, question, compare_with=BASELINES[1:], precision=0.95)
    started, on_the_clock = time.process_time(), time.perf_counter()
    found = project.questions(task)
    seconds, waited = time.process_time() - started, time.perf_counter() - on_the_clock
    print(f"Discovery took {waited:.0f} s, and {seconds:.0f} s of CPU.")
    print(found.drop(columns=["question_id", "example"]).to_string(), flush=True)
    project.build()
    print(project.sql("from review_thresholds").to_string(), flush=True)
    scores = project.sql("from metrics where split = 'test'").set_index("method")
    return scores["macro_f1"][[*BASELINES, "crossexam"]].to_dict() | {
        "low": scores["macro_f1_low"]["crossexam"],
        "high": scores["macro_f1_high"]["crossexam"],
        "questions": len(found) + 1,
        "discovery_cpu_seconds": seconds,
    }


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--sets", nargs="+", choices=QUESTIONS, default=list(QUESTIONS))
    parser.add_argument("--labels", nargs="+", type=int, default=[64, 500])
    parser.add_argument("--test", type=int, default=1000)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--model", default=DEFAULT_MODEL)
    options, results = parser.parse_args(), []
    for name, labels, seed in product(options.sets, options.labels, range(options.seeds)):
        root = Path("scratch", "accuracy", Path(options.model).name, name)
        task = f"n{labels}_t{options.test}_s{seed}"
        rows, kept = draw(options.data, name, labels, options.test, seed), root / f"{task}.json"
        if not kept.exists():
            kept.write_text(json.dumps(measure(root, task, QUESTIONS[name], options.model, rows)))
        found = json.loads(kept.read_text())
        if not found.get("setfit") and find_spec("setfit"):
            kept.write_text(json.dumps(found := found | {"setfit": setfit_score(rows)}))
        results.append({"set": name, "labels": labels} | found)
    means = pd.DataFrame(results).groupby(["labels", "set"]).mean()
    means["lead"] = means["crossexam"] - means[BASELINES].max(axis=1)
    print(means.round(3).to_string(), means.groupby("labels")["lead"].mean().round(3), sep="\n")


if __name__ == "__main__":
    logging.basicConfig(format="%(message)s")
    logging.getLogger("crossexam").setLevel(logging.INFO)
    main()
