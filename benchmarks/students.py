"""A student and its cascade against asking everything, on whole data sets and ten questions.

    OMP_NUM_THREADS=1 python benchmarks/students.py --data DATA [--sets NAME ...]

The student's project holds every document, with 2,000 training labels. The other holds those and
1,000 test documents, on which the two are compared. Times are CPU seconds. Asking is timed per
answer, and all of it is then scaled to 100,000 documents. Projects are kept in scratch/students.
"""

import json
import time
from collections import Counter
from pathlib import Path

import pandas as pd
from accuracy import QUESTIONS, draw
from recorded_cells import data_parser
from sklearn.metrics import f1_score

import crossexam
from crossexam.jobs.listeners import Lines
from crossexam.operations.build import build
from crossexam.project.layout import Layout
from crossexam.students.settings import SAMPLE

# What `crossexam questions` found first, from 500 labels.
DISCOVERED = json.loads(Path(__file__).with_name("students_questions.json").read_text())
LABELS, COMPARED, DOCUMENTS, ASKED = 2000, 1000, 100_000, 10


class Stopwatch(Lines):
    """The time between reports of progress, and the work done in it, by step."""

    def __init__(self) -> None:
        super().__init__(print, print)
        self.seconds, self.units, self._last = Counter(), Counter(), ("", 0, 0.0)

    def progress(self, step: str, done: int, total: int) -> None:
        if step == self._last[0] and done > self._last[1]:
            self.seconds[step] += time.process_time() - self._last[2]
            self.units[step] += done - self._last[1]
        self._last = (step, done, time.process_time())


def built(root: Path, name: str, rows: pd.DataFrame, **keys: object) -> dict[str, float]:
    """The timings of the project's first whole build."""
    if not (kept := root / "timings.json").exists():
        project = crossexam.open(root) if (root / "tasks").exists() else crossexam.init(root)
        if not (root / "tasks" / f"{name}.yml").exists():
            project.add(name, rows, QUESTIONS[name], DISCOVERED[name], compare_with=[], **keys)
        build(Layout(root.resolve()), watch := Stopwatch())
        each = {step: watch.seconds[step] / watch.units[step] for step in watch.units}
        kept.write_text(json.dumps(each | {"teaching": watch.seconds["Teaching the student"]}))
    return json.loads(kept.read_text())


def measure(data: Path, name: str) -> dict[str, object]:
    root, compared = Path("scratch", "students", name), draw(data, name, LABELS, COMPARED, seed=0)
    rows = pd.read_csv(data / name / "documents.csv", dtype=str, keep_default_na=False)
    rows.loc[(rows["split"] == "train") & ~rows.index.isin(compared.index), ["label", "split"]] = ""
    took = built(root / "student", name, rows, student=0.95)
    built(root / "everything", name, compared)
    ours, exact = (crossexam.open(root / one) for one in ("student", "everything"))
    decisions = "from predictions where method = 'crossexam' and split = 'test'"
    both = ours.sql(decisions).merge(exact.sql(decisions), on=["document_id", "label"])
    student = ours.sql("from students").iloc[0]
    share, sample = student["texts_handed_back"] / student["texts_read"], SAMPLE * 5 // 4

    def speed_up(documents: int) -> float:
        asking = ASKED * took["Asking local"]
        left = (documents - sample) * (took["The student reads"] + share * asking)
        return documents * asking / (sample * asking + took["teaching"] + left)

    return {
        "documents": len(rows),
        "handed back": share,
        "same decisions": (both["predicted_x"] == both["predicted_y"]).mean(),
        "macro-F1": f1_score(both["label"], both["predicted_x"], average="macro"),
        "asking everything": f1_score(both["label"], both["predicted_y"], average="macro"),
        "answers a second": 1 / took["Asking local"],
        "texts read a second": 1 / took["The student reads"],
        "seconds to teach": took["teaching"],
        "times faster": speed_up(len(rows)),
        "at 100,000": speed_up(DOCUMENTS),
    }


if __name__ == "__main__":
    parser = data_parser(__doc__)
    parser.add_argument("--sets", nargs="+", choices=DISCOVERED, default=list(DISCOVERED))
    options = parser.parse_args()
    print(pd.DataFrame({name: measure(options.data, name) for name in options.sets}).round(3))
