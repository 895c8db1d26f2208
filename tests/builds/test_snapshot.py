"""What analysts see, and what they can build on."""

import duckdb
import pytest

import crossexam
from support.projects import clauses, rows, run, write_csv, write_task

OWN_MODEL = """
{{ config(meta={'publish': 'mine.fees'}) }}
select document_id, fee from {{ ref('features_unfair') }}
"""


def test_an_analyst_neither_blocks_a_build_nor_sees_half_of_one(project):
    root = project.root
    write_task(root, "unfair", clauses(20))
    project.build()
    counts = "select (select count(*) from documents), (select count(*) from decisions)"
    with duckdb.connect(root / "published" / "crossexam.duckdb", read_only=True) as analyst:
        write_task(root, "unfair", clauses(30))
        run(root.parent, "dbt", "build", "--project-dir", root.name, "--profiles-dir", root.name)
        assert analyst.sql(counts).fetchall() == [(20, 20)]
        assert rows(project, counts) == [(30, 30)]
    assert not (root.parent / "warehouse.duckdb").exists()

    write_task(root, "unfair", clauses(40))
    (root / "tests").mkdir()
    (root / "tests" / "few.sql").write_text("from {{ ref('documents') }} where position > 35")
    with pytest.raises(crossexam.UserError, match="few: Got 4 results"):
        project.build()
    assert rows(project, counts) == [(30, 30)]


def test_a_users_models_feed_a_task_and_build_on_its_features(project):
    root = project.root
    (root / "seeds").mkdir()
    write_csv(root / "seeds" / "raw.csv", clauses(30))
    (root / "models" / "documents.sql").write_text("select * from {{ ref('raw') }}")
    (root / "models" / "fees.sql").write_text(OWN_MODEL)
    write_task(root, "unfair", clauses(1), documents={"table": "documents"})
    run(root, "dbt", "deps")  # As a user with packages of their own would.
    run(root, "dbt", "build", "--empty", "--select", "+fees")
    project.build()
    assert rows(project, "select count(fee) from mine.fees") == [(30,)]
    columns = project.sql("from features.unfair").columns.tolist()
    assert columns == [
        "answerer",
        "document_id",
        "label",
        "split",
        "primary_question",
        "fee",
        "notice",
    ]
    with pytest.raises(crossexam.UserError, match="read-only"):
        project.sql("delete from documents")
