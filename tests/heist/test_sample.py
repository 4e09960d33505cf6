"""The sample is dealt for those who play it."""

import pytest

from tests.heist.conftest import board, fudge

CREW_SIZES = {
    1: (["Open the moon lock"], 0),
    2: (["Get a rope", "Open the moon lock"], 1),
    3: (["Get a rope", "Keep the Duke talking", "Open the moon lock"], 1),
    4: (["Get a rope", "Keep the Duke talking", "Lift the vault key", "Open the moon lock"], 2),
}


@pytest.mark.parametrize("players", CREW_SIZES)
async def test_it_has_a_task_for_each_player_and_a_guard_and_an_alarm_for_every_two(table, players):
    await table.gm("/campaign sample", system="heist")
    for player in [table.ada, table.bo, table.cy, await table.seat("di")][:players]:
        await player.press("Join")
    tasks, guards = CREW_SIZES[players]
    text, _ = (await table.ada.press("Map in text")).private.split("\nJuniper: ")
    assert [task for task in CREW_SIZES[4][0] if task in text] == tasks
    assert (text.count("leads to"), text.count("Guard "), text.count("alarm:")) == (2 * players + 1, guards, guards)
    assert text.splitlines()[0].endswith("leads to Garden Wall")


async def test_a_panel_stays_good_when_another_joins_and_the_first_move_fixes_the_size(table):
    await table.gm("/campaign sample", system="heist")
    await table.ada.press("Join")
    panel = await table.ada.press("My turn")
    assert "dealt again, for 2 players" in (await table.bo.press("Join")).public
    table.next_dice(*fudge("0000"))
    assert "Juniper goes to Garden Wall" in (await table.ada.choose("Move", "Go to Garden", on=panel)).public
    assert "dealt again" not in (await table.cy.press("Join", on=board(table))).public
    assert "Ballroom" not in board(table).in_words
    assert "Waiting for: Juniper, Moth and Tallow" in board(table).in_words


async def test_a_join_does_not_wipe_out_what_the_gm_has_set(ball):
    await ball.gm("/heist zone", zone="Kitchens", name="Scullery", alarm="Geese")
    await ball.cy.press("Join", on=board(ball))
    assert "Scullery: alarm: Geese" in board(ball).in_words


@pytest.mark.parametrize("system", ["heist", "raid"])
async def test_a_sample_does_not_take_over_a_channel_where_its_game_is_running(table, system):
    await table.gm("/campaign sample", system=system)
    before = (await table.gm("/site list")).private
    assert f"There is a {system} in this channel already" in (await table.gm("/campaign sample", system=system)).private
    assert (await table.gm("/site list")).private == before


async def test_a_sample_that_nobody_has_moved_in_is_called_off(ball):
    await ball.gm("/heist end")
    assert "Called off: Palazzo Lunare" in (await ball.gm.press("End the heist")).public
    assert "A heist" not in (await ball.gm("/site show", site="Palazzo Lunare")).private
