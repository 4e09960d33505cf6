"""Handing seats at a real table to the computer."""

import pytest

from tests.games.conftest import board
from tests.support import direct
from tests.support.dice import seeded


async def hand_over(table, *seats):
    await table.gm.press("GM")
    await table.gm.press("Stand-ins")
    return await table.gm.choose("The computer plays", *seats)


async def test_a_stand_in_moves_at_once_is_not_pinged_and_can_be_taken_back(race):
    race.next_dice(2)
    assert "The computer now plays Moth.\nMoth runs 2" in (await hand_over(race, "Moth")).public
    assert "The computer plays Moth." in board(race).in_words
    race.next_dice(1, 3)
    await race.ada.press("My turn")
    await race.ada.press("Run")
    lap = await race.gm.press("Next lap")
    assert [message.pings for message in lap.messages if message.pings] == [["ada"]]
    assert "Moth is on 5" in board(race).in_words
    assert "The computer no longer plays Moth." in (await hand_over(race)).public
    assert "computer" not in board(race).in_words


async def test_the_computer_gm_waits_for_the_people_and_undo_takes_back_its_moves_with_theirs(race):
    await hand_over(race, "The GM")
    race.next_dice(1, 1)
    for player, awaited in ((race.ada, "Waiting for Moth."), (race.bo, "Waiting for Juniper and Moth.")):
        await player.press("My turn")
        assert awaited in (await player.press("Run")).private
    await race.gm("/undo")
    await race.gm.press("Undo")
    assert "Waiting for Moth." in (await race.bo.press("My turn")).private


async def test_with_every_seat_the_computer_stops_after_two_rounds_until_told_to_play_on(race):
    race.dice.otherwise = lambda count, _: [1] * count
    await hand_over(race, "The GM", "Juniper", "Moth")
    assert "Juniper is on 2" in board(race).in_words
    assert "You are not in this race" in (await race.cy.press("Play on")).private
    await race.ada.press("Play on")
    assert "Juniper is on 4" in board(race).in_words


async def test_a_computer_player_fills_a_seat_once_for_each_press_until_a_person_takes_it(race):
    race.next_dice(4)
    await race.gm.press("GM")
    (card,) = (await race.gm.press("Stand-ins")).messages
    assert "Tallow joins the race, played by the computer." in (await race.gm.press("Add a computer player")).public
    doubled = await direct.press(race, race.gm, card.buttons["Add a computer player"])
    assert "nobody was added" in doubled.replies[0].text
    assert "Cy joins as Tallow" in (await race.cy.press("Join", on=board(race))).public
    assert ("Tallow is on 4" in board(race).in_words, "computer" in board(race).in_words) == (True, False)


@pytest.mark.parametrize("system", ["heist", "raid"])
async def test_the_computer_plays_a_sample_to_its_end_at_the_table_across_a_restart(table, system):
    table.dice.otherwise = seeded(1)
    await table.gm("/campaign sample", system=system)
    await table.ada.press("Join")
    await table.gm.press("GM")
    await table.gm.press("Stand-ins")
    await table.gm.press("Add a computer player")
    reply = await hand_over(table, "The GM", "Juniper", "Moth")
    await table.restart()
    for _ in range(40):
        if "Play on" not in reply.buttons:
            break
        reply = await table.gm.press("Play on")
    assert f"There is no {system} yet" in (await table.gm(f"/{system} board")).private
