"""Reminders and deadlines, shown on Burglary's turn."""

from cogs.burglary import Burglary
from tests.support.state import rows
from tests.waits.steps import CLOSED, REMINDER, card, hours_left, said, stored_waits


async def test_one_reminder_and_one_deadline_come_through_restarts(turn):
    assert hours_left(turn) == 24
    await turn.restart()
    assert said(await turn.pass_time(hours=11.9)) == []
    assert said(await turn.pass_time(hours=0.2)) == [REMINDER]
    await turn.restart()
    assert said(await turn.pass_time(hours=11.8)) == []
    assert said(await turn.pass_time(hours=0.2)) == [CLOSED]
    await turn.restart()
    before = rows(turn)
    assert said(await turn.pass_time(days=10)) == [("A reminder.", ["gm"])]
    assert rows(turn) == before


async def test_a_deadline_that_passed_in_an_outage_is_given_again(turn):
    assert said(await turn.outage(hours=100)) == [("Footpad was away, so there is time again.", ["bo", "cy"])]
    assert hours_left(turn) == 24
    assert said(await turn.pass_time(hours=23.9)) == [REMINDER]
    assert said(await turn.pass_time(hours=0.2)) == [CLOSED]


async def test_a_reminder_that_an_outage_delayed_still_leaves_half_the_time(turn):
    assert said(await turn.outage(hours=20)) == [REMINDER]
    assert hours_left(turn) == 12
    assert said(await turn.pass_time(hours=11.9)) == []
    assert said(await turn.pass_time(hours=0.2)) == [CLOSED]


async def test_a_new_pace_counts_from_now_and_can_be_undone(turn):
    await turn.pass_time(hours=10)
    await turn.gm("/campaign pace", hours=100)
    assert hours_left(turn) == 100
    assert said(await turn.pass_time(hours=49)) == []
    await turn.gm("/undo")
    await turn.gm.press("Undo")
    assert hours_left(turn) == 24
    await turn.gm("/campaign pace", hours=2)
    assert said(await turn.pass_time(hours=2.1)) == [REMINDER, CLOSED]


async def test_live_play_has_no_deadlines(turn):
    await turn.bo("/burglary case", site="Hall", method="inside information")
    assert "Burglary's turns have stopped." in (await turn.gm("/campaign pace", hours=0)).public
    assert stored_waits(turn) == []
    assert "Deadline" not in (await turn.gm("/inbox")).private
    assert (await turn.pass_time(days=10)).messages == []


async def test_three_deadlines_with_nobody_acting_pause_it(paced):
    await paced.gm("/burglary turn")
    await paced.gm.press("Open a turn")
    await paced.pass_time(hours=47)
    await paced.bo.press("Sit out")
    assert "Paused" not in (await paced.pass_time(hours=48)).public
    assert said(await paced.pass_time(hours=2))[-1][0].startswith("Paused. Nobody has acted for 3 deadlines.")
    assert card(paced).text.startswith("Burglary: turn 4")
    assert card(paced).text.endswith("Paused until somebody acts.")
    await paced.restart()
    assert (await paced.pass_time(days=10)).messages == []

    assert (await (await paced.seat("dee")).press("Resume")).refused
    assert "Cy resumed play." in (await paced.cy.press("Resume")).public
    assert hours_left(paced) == 24
    assert (await paced.cy.press("Resume")).private == "That is not paused any more."
    assert "Paused" not in (await paced.pass_time(hours=71)).public
    assert "Paused" in (await paced.pass_time(hours=2)).public
    await paced.bo.press("Sit out")
    assert hours_left(paced) == 24


async def test_a_nudge_pings_one_person_at_most_once_an_hour(turn):
    inbox = await turn.gm("/inbox")
    assert inbox.buttons == ["Open 1", "Nudge 2", "Nudge 3"]
    assert said(await turn.gm.press("Nudge 2", on=inbox)) == [("A nudge from the GM.", ["bo"])]
    assert (await turn.gm.press("Nudge 2", on=inbox)).private == "They were nudged less than an hour ago."
    await turn.pass_time(hours=1.1)
    assert said(await turn.gm.press("Nudge 2", on=inbox)) == [("A nudge from the GM.", ["bo"])]
    await turn.cy.press("Sit out")
    assert (await turn.gm.press("Nudge 3", on=inbox)).private == "That is not waiting for them any more."
    assert hours_left(turn) == 23


async def test_a_default_that_fails_is_tried_again_in_ten_minutes(turn, monkeypatch, logged_errors):
    async def broken(*_):
        raise RuntimeError("broken")

    with monkeypatch.context() as patch:
        patch.setattr(Burglary, "lapse", broken)
        assert said(await turn.pass_time(hours=24.4)) == [REMINDER]
    assert len(logged_errors) == 3
    logged_errors.clear()
    assert said(await turn.pass_time(hours=0.2)) == [CLOSED]


async def test_an_import_keeps_the_pace_and_starts_its_deadlines_afresh(turn):
    (export,) = (await turn.gm("/campaign export")).messages
    await turn.gm("/campaign pace", hours=0)
    await turn.pass_time(hours=20)
    await turn.gm("/campaign import", file=("night-work.json", export.files["night-work.json"]))
    await turn.gm.press("Import")
    assert said(await turn.pass_time(hours=23.9)) == [REMINDER]
    assert said(await turn.pass_time(hours=0.2)) == [CLOSED]
