"""A refresh remakes only what changed, and ends where a full one would."""

import duckdb

from support.projects import (
    QUESTIONS,
    clauses,
    run,
    served,
    truth,
    write_csv,
    write_task,
    write_yaml,
)

TABLES = "documents answers passage_answers predictions reasons decisions metrics features.unfair"


def published(root):
    with duckdb.connect(root / "published" / "crossexam.duckdb", read_only=True) as snapshot:
        names = [*TABLES.split(), "(select * exclude (is_new) from reason_history)"]
        return {name: snapshot.sql(f"from {name} order by all").fetchall() for name in names}


def rows_made(root):
    """Rows keep their numbers for as long as they are not made again."""
    with duckdb.connect(root / "warehouse.duckdb", read_only=True) as warehouse:
        query = "select rowid, answerer, document_id, question_id from main_crossexam.answers"
        return set(warehouse.sql(query).fetchall())


def test_a_refresh_ends_where_a_full_one_would(project, server):
    root, earlier = project.root, {"kind": "recorded", "path": "data/earlier.csv"}
    write_yaml(root / "crossexam.yml", answerers={"served": served(server), "earlier": earlier})

    def write(documents, lean=0):
        recorded = [
            {"document_id": row["document_id"], "question_id": key, "answer": "", "p_yes": p_yes}
            for row in documents
            for key, question in QUESTIONS.items()
            for p_yes in [truth(row["text"], question) + lean * (row["label"] == "")]
        ]
        write_csv(root / "data" / "earlier.csv", recorded)
        write_task(root, "unfair", documents, answerers=["served", "earlier"])

    def refreshed_as_in_full():
        project.build()
        refreshed, made = published(root), rows_made(root)
        project.build(full_refresh=True)
        assert published(root) == refreshed
        return made

    documents = clauses(40) + [row | {"label": ""} for row in clauses(10, start=40)]
    documents[41]["text"] = "Zebediah Quux is named."
    write(documents)
    run(root, "dbt", "build", "--vars", "documents_at_once: 30")
    before = rows_made(root)

    documents += [row | {"label": ""} for row in clauses(10, start=50)] + clauses(1, start=60)
    write(documents)
    assert before < refreshed_as_in_full()

    del documents[41]
    documents[42]["text"] += " It was edited."
    documents[1]["label"] = "yes" if documents[1]["label"] == "no" else "no"
    write(documents, lean=0.01)
    # `answers` is made without the model that it reads, so these rows must not be kept.
    run(root, "dbt", "run", "--select", "+answer_versions", "answers")
    refreshed_as_in_full()
