from itertools import islice

import pytest

from crossexam.answerers.hosted import batch_submit
from crossexam.errors import StopAskingError
from support.hosted_ledger import QUESTIONS, Ledger


@pytest.fixture
def ledger(server):
    return Ledger(server, api="batch")


def test_a_batch_is_submitted_once_and_collected_by_a_later_build(server, ledger):
    server.batches_finish = False
    ledger.build()
    ledger.build()
    assert (len(server.batches), len(ledger.batches), ledger.answers) == (1, 1, {})
    server.batches_finish = True
    ledger.build()
    ledger.assert_complete()
    assert (len(server.batches), ledger.batches) == (1, {})
    assert all(answer.p_yes is not None for answer in ledger.answers.values())
    assert ledger.cost_usd == pytest.approx(server.cost_usd)
    assert not any(b"Clause" in content for content in server.files.values())


@pytest.mark.parametrize("stored", range(1, 7))
@pytest.mark.parametrize("next_one_lost", [False, True])
def test_dying_at_any_moment_never_pays_twice(server, ledger, monkeypatch, stored, next_one_lost):
    monkeypatch.setattr(batch_submit, "MOST_REQUESTS", 2)
    steps = ledger.steps()
    list(islice(steps, stored))
    survived = dict(ledger.batches)
    if next_one_lost:
        next(steps, None)
    ledger.batches = survived
    ledger.build()
    ledger.build()
    ledger.assert_complete()
    assert len(server.batches) == 3
    assert set(server.answered.values()) == {1}


def test_an_unrecorded_batch_is_found_beyond_the_first_page(server, ledger):
    steps = ledger.steps()
    next(steps)
    unrecorded = dict(ledger.batches)
    next(steps)
    for number in range(3):
        Ledger(server, texts=[f"Another project's {number}"], api="batch").build()
    ledger.batches = unrecorded
    ledger.build()
    ledger.assert_complete()
    assert len(server.batches) == 4


@pytest.mark.parametrize("fault", ["drop", "broken_json", "500"])
@pytest.mark.parametrize("route", ["POST batches", "POST files", "GET batches/batch_0"])
def test_a_lost_reply_does_not_submit_twice(server, ledger, route, fault):
    faults = [fault]
    server.batch_fault = lambda asked: faults.pop() if asked == route and faults else None
    ledger.build()
    ledger.build()
    ledger.assert_complete()
    assert (len(server.batches), faults) == (1, [])


def test_only_what_no_open_batch_covers_is_submitted(server, ledger):
    server.batches_finish = False
    ledger.build()
    ledger.questions = (*QUESTIONS, "Is it signed?")
    ledger.texts.append("A new clause.")
    ledger.build()
    server.batches_finish = True
    ledger.build()
    ledger.assert_complete()
    assert set(server.answered.values()) == {1}


def test_a_command_that_asks_twice_counts_its_open_batch_once(server, ledger):
    server.batches_finish = False
    ledger.build()
    committed = ledger.budget.spent_usd
    ledger.build(budget=ledger.budget)
    assert ledger.budget.spent_usd == committed > 0


def test_open_batches_count_against_the_budget(server, ledger):
    server.batches_finish = False
    ledger.build()
    committed = ledger.budget.spent_usd
    ledger.texts.append("A new clause.")
    with pytest.raises(StopAskingError, match="budget"):
        ledger.build(budget_usd=committed)
    assert len(server.batches) == 1


def test_a_batch_is_collected_with_no_work_and_after_a_change_to_chat(server, ledger):
    ledger.build()
    ledger.settings["api"], ledger.texts = "chat", []
    ledger.build()
    assert (len(ledger.answers), ledger.batches) == (30, {})


def test_an_expired_batch_keeps_what_was_finished_and_the_rest_is_asked_again(server, ledger):
    server.batch_expires_after = 4
    ledger.build()
    ledger.build()
    assert ledger.statuses() == {"ok", "failed"}
    ledger.build()
    ledger.build()
    ledger.assert_complete()
    assert set(server.answered.values()) == {1}


def test_spoilt_results_are_right_or_null(server, ledger):
    faults = ["500", "too_long", "refusal", "cut_off", "duplicated", "broken_json"]
    server.fault = lambda call: faults[ledger.texts.index(call.text)]
    for _ in range(4):
        ledger.build()
    ledger.assert_right_or_null()
    assert len(ledger.answers) == 30
    assert ledger.statuses() == {"ok", "failed", "rejected", "refused", "unreadable"}


def test_fields_that_batches_reject_are_left_out_of_the_next_ones(server, ledger):
    server.rejects = ("reasoning_effort", "logprobs")
    for _ in range(4):
        ledger.build()
    ledger.assert_complete()


def test_a_batch_that_failed_is_closed_and_says_why(server, ledger):
    ledger.build()
    server.batches["batch_0"] |= {"status": "failed", "errors": {"data": [{"message": "No room"}]}}
    with pytest.raises(StopAskingError, match="No room"):
        ledger.build()
    assert (ledger.statuses(), ledger.batches, len(server.batches)) == ({"failed"}, {}, 1)


def test_a_batch_stays_open_while_the_server_fails(server, ledger):
    ledger.build()
    server.batch_fault = lambda route: "500"
    with pytest.raises(StopAskingError, match="keeps failing"):
        ledger.build()
    assert len(ledger.batches) == 1


def test_a_mistyped_address_does_not_lose_a_batch(server, ledger):
    ledger.build()
    ledger.settings["base_url"] += "1"
    with pytest.raises(StopAskingError, match="base_url"):
        ledger.build()
    ledger.settings["base_url"] = server.base_url
    ledger.build()
    ledger.assert_complete()
    assert len(server.batches) == 1


def test_a_batch_that_the_server_has_lost_is_asked_again(server, ledger):
    ledger.build()
    server.batches.clear()
    ledger.build()
    assert (ledger.statuses(), ledger.batches) == ({"failed"}, {})
    ledger.build()
    ledger.build()
    ledger.assert_complete()
