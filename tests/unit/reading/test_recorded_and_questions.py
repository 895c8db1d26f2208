import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from crossexam.errors import UserError
from crossexam.reading.questions import read_questions
from crossexam.reading.recorded import read_recorded

HEADER = "Document ID,question_id,answer,p_yes\n"


def recorded(tmp_path, rows):
    (tmp_path / "a.csv").write_text(HEADER + rows)
    return read_recorded(tmp_path / "a.csv")


def test_replies_stay_as_recorded_and_exact_repeats_count_once(tmp_path):
    table = recorded(tmp_path, "007,q,- No,0.25\n8,q,,\n007,q,- No,.25\n9,q,1.,\n10,q,1,1\n")
    assert table.to_pydict() == {
        "task": [None] * 4,
        "document_id": ["007", "8", "9", "10"],
        "question_id": ["q"] * 4,
        "reply": ["- No", "", "1.", "yes"],
        "p_yes": [0.25, None, None, 1.0],
    }


@given(st.lists(st.floats(0, 1), max_size=5), st.sampled_from(".,"))
def test_a_probability_is_read_exactly_however_it_is_saved(tmp_path_factory, values, mark):
    folder, ids = tmp_path_factory.mktemp("recorded"), list(map(str, range(len(values))))
    lines = (f'{at},q,yes,"{repr(one).replace(".", mark)}"\n' for at, one in enumerate(values))
    assert recorded(folder, "".join(lines))["p_yes"].to_pylist() == values
    columns = dict.fromkeys(("document_id", "question_id", "answer"), pa.array(ids, pa.string()))
    pq.write_table(pa.table(columns | {"p_yes": pa.array(values, "float64")}), folder / "a.parquet")
    assert read_recorded(folder / "a.parquet")["p_yes"].to_pylist() == values


def test_typed_answers_and_ids_become_text(tmp_path):
    columns = {"task": ["a", "b"], "document_id": [1, 1], "question_id": [0, 0]}
    pq.write_table(pa.table({**columns, "answer": [True, False]}), tmp_path / "a.parquet")
    table = read_recorded(tmp_path / "a.parquet")
    assert [list(row.values()) for row in table.to_pylist()] == [
        ["a", "1", "0", "yes", None],
        ["b", "1", "0", "no", None],
    ]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a,q,yes,\na,q,no,\n", "line 3: a second, different answer"),
        ("a,q,yes,85\n", "line 2: p_yes is '85'"),
        ("a,,yes,\n", "line 2 has no question_id"),
    ],
)
def test_doubtful_answers_are_refused(tmp_path, rows, message):
    with pytest.raises(UserError, match=message):
        recorded(tmp_path, rows)


def test_questions_lose_their_bullets_and_nothing_else(tmp_path):
    typed = (
        "\ufeff# Fees\r\n1. Is it due?\r\n\r\n- Is {{ x }} named? \n•Is it late?\n(b) Is it paid?\n"
    )
    typed += "2.5 mg or more?\nE. coli found?\nQ7: is it due?\n---\n"
    (tmp_path / "q.txt").write_bytes(typed.encode())
    assert read_questions(tmp_path / "q.txt") == [
        "Is it due?",
        "Is {{ x }} named?",
        "Is it late?",
        "Is it paid?",
        "2.5 mg or more?",
        "E. coli found?",
    ]


def test_a_file_with_no_questions_is_refused(tmp_path):
    (tmp_path / "q.txt").write_text("\n\n")
    with pytest.raises(UserError, match="no questions"):
        read_questions(tmp_path / "q.txt")
