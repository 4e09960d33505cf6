"""What a game gets from the driver alone."""

import asyncio

from tests.games.conftest import board
from tests.support import direct


async def test_joining_with_a_ready_made_character_or_ones_own(race):
    await race.cy("/character create", name="Swift")
    assert "Swift (Cy) joins the race." in (await race.cy.press("Join", on=board(race))).public
    assert (await race.cy.press("Join", on=board(race))).private == "Swift is running already."
    assert board(race).text == "The race\nJuniper is on 0\nMoth is on 0\nSwift is on 0"


async def test_panels_pings_the_inbox_and_a_board_that_follows_to_the_end(race):
    assert (await race.cy.press("My turn")).private == "You are not in this race. Press Join on its board."
    assert "Your move at The race" in (await race.ada("/inbox")).private
    assert (await race.ada.press("Open 1")).buttons == ["Run", "Refresh"]
    race.next_dice(6, 2, 4)
    assert "Juniper runs 6\nWaiting for Moth." in (await race.ada.press("Run")).public
    assert (await race.ada("/inbox")).private == "Nothing is waiting for you."
    await race.gm.press("GM")
    await race.gm.choose("Play for", "Moth")
    await race.gm.press("Run")
    lap = await race.gm.press("Next lap")
    assert [message.pings for message in lap.messages if message.pings] == [["ada", "bo"]]
    await race.ada.press("My turn")
    await race.ada.press("Run")
    assert (board(race).text, *board(race).buttons) == ("The race\nJuniper is on 10\nMoth is on 2", "Replay")


async def test_simultaneous_presses_are_all_played_and_a_doubled_one_once(race):
    runs = {player: (await player.press("My turn")).messages[0].buttons["Run"] for player in (race.ada, race.bo)}
    race.next_dice(3, 3)
    presses = [direct.press(race, player, run) for player, run in runs.items() for _ in range(2)]
    outboxes = await asyncio.gather(*presses)
    assert [len(outbox.posts) for outbox in outboxes] == [1, 0, 1, 0]
    assert outboxes[1].refreshed.text.startswith("That press has been played already.")
    assert (await race.cy("/history")).private.count("runs 3") == 2


async def test_a_stale_press_is_refused_with_its_reason_and_a_fresh_panel(race):
    old = (await race.bo.press("My turn")).messages[0].buttons["Run"]
    race.next_dice(1, 1)
    for player in (race.ada, race.bo):
        await player.press("My turn")
        await player.press("Run")
    assert "**Nothing was done.** It is not their turn." in (await direct.press(race, race.bo, old)).refreshed.text
    await race.gm.press("Next lap")
    late = await direct.press(race, race.bo, old)
    assert "no longer means what it said" in late.refreshed.text
    assert ([button.label for button in late.refreshed.controls], late.posts) == (["Run", "Refresh"], [])


async def test_history_and_undo(race):
    await race.ada.press("My turn")
    race.next_dice(5)
    await race.ada.press("Run")
    assert "> Juniper runs 5\n- Takes back the change to the race" in (await race.gm("/undo")).private
    assert "GM undid this: Juniper runs 5." in (await race.gm.press("Undo")).public
    assert "Juniper is on 0" in board(race).text
    assert "Juniper runs 5 (undone)" in (await race.bo("/history")).private
    assert "GM undid this: Bo joins as Moth." in (await race.gm.press("Undo")).public
