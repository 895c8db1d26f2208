"""A student answers in the answerer's place, and hands back what it is unsure of."""

from support.projects import asked, clauses, rows, run, served, write_task, write_yaml

DECISIONS = "select document_id, predicted, classifier_id from decisions order by all"


def test_a_student_saves_most_answers_keeps_the_decisions_and_marks_its_own(project):
    documents = clauses(150) + [row | {"label": ""} for row in clauses(1350, start=150)]
    documents[-1]["text"] *= 300
    write_task(project.root, "unfair", documents, student={"agreement": 0.97, "sample": 400})
    first = asked(project)
    ((read, handed_back, agreement),) = rows(
        project, "select texts_read, texts_handed_back, agreement from students"
    )
    assert agreement > 0.97 and 0 < handed_back < read / 2
    marked = (
        "select by_student, count(*) from answers where status = 'ok' group by all order by all"
    )
    own = 3 * (read - handed_back)
    assert rows(project, marked) == [(False, 4500 - own), (True, own)]
    assert rows(project, "select count(*) from passage_answers where not by_student") == [(first,)]
    assert rows(project, "select count(*) from reason_history where by_student") == [(own,)]
    ((example,),) = rows(project, "select min(document_id) from decisions where by_student")
    assert "(student)" in run(project.root, "crossexam", "explain", "unfair", example)
    assert "(student)" in project.report().read_text()

    cascaded = rows(project, DECISIONS)
    (project.root / "warehouse.duckdb").unlink()
    assert asked(project) == 0
    assert rows(project, DECISIONS) == cascaded

    write_task(project.root, "unfair", documents)
    assert asked(project) == own
    exact = rows(project, DECISIONS)
    assert sum(ours == theirs for ours, theirs in zip(cascaded, exact, strict=True)) > 0.96 * 1500
    assert rows(project, marked) == [(False, 4500)]


def test_a_student_waits_for_a_batch_and_gives_no_probability_that_its_answerer_lacks(
    project, server
):
    plain = served(server, api="batch", leave_out=["logprobs"])
    write_yaml(project.root / "crossexam.yml", answerers={"served": plain})
    write_task(project.root, "unfair", clauses(400), student={"agreement": 0.8, "sample": 100})
    project.build()
    assert rows(project, "select distinct status from answers") == [("pending",)]
    project.build()
    own = "select count(*) > 300, count(p_yes) from answers where by_student"
    assert rows(project, own) == [(True, 0)]
