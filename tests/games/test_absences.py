"""Deadlines on a board, going away, and coming late."""

import pytest

from bot.core.dice import seeded_dice
from bot.core.games import GM
from tests.games.test_quiet import board, new_in_public, seated, tie_at_the_wall
from tests.heist.conftest import fudge
from tests.heist.pressing import Hands, choice, match_at
from tests.support.secrecy import assert_secret


@pytest.fixture
async def by_post(table):
    await seated(table)
    await table.gm("/campaign pace", hours=24)
    table.dice.otherwise = lambda count, sides: [2] * count
    return table


async def test_whoever_is_awaited_is_reminded_once_and_then_passes(by_post):
    await by_post.ada.press("Pass")
    assert f"Deadline <t:{by_post.now + 24 * 3600}:R>" in board(by_post).in_words
    (reminder,) = new_in_public(await by_post.pass_time(hours=23))
    assert (reminder.pings, "Moth's move at Palazzo Lunare" in reminder.text) == (["bo"], True)
    await by_post.restart()
    (page,) = new_in_public(await by_post.pass_time(hours=1))
    assert page.text.startswith("Time is up.\nFor Moth, the default: Pass.")
    assert (match_at(by_post).round, page.pings) == (2, ["ada", "bo"])


async def test_a_question_takes_its_default_and_whoever_it_held_up_has_time_after_it(by_post):
    await tie_at_the_wall(by_post)
    told = await by_post.pass_time(hours=24)
    assert "For Juniper, the default: Let it stand" in told.public
    assert (match_at(by_post).round, match_at(by_post).due()) == (1, [1])
    await by_post.pass_time(hours=6)
    assert match_at(by_post).round == 2


async def test_undoing_a_deadline_gives_the_time_again(by_post):
    await by_post.ada.press("Pass")
    await by_post.pass_time(hours=24)
    await by_post.gm("/undo")
    await by_post.gm.press("Undo")
    await by_post.pass_time(hours=23)
    assert (match_at(by_post).round, match_at(by_post).due()) == (1, [1])


async def test_a_game_in_which_nobody_acts_pauses_and_a_move_wakes_it(by_post):
    assert "Paused" in (await by_post.pass_time(hours=72)).public
    assert (await by_post.pass_time(days=30)).messages == []
    assert (match_at(by_post).round, match_at(by_post).record.away) == (3, ())
    await by_post.ada.press("Pass")
    await by_post.pass_time(hours=24)
    assert match_at(by_post).round == 4


async def test_the_gms_steps_are_taken_too_but_the_plan_is_left_to_people(table):
    await table.gm("/campaign start", name="Night Work")
    await table.gm("/campaign pace", hours=10)
    await table.gm("/heist house", site="Mint", security=3)
    await table.gm("/heist plan", site="Mint")
    await table.ada("/heist sheet", skills="Burglary 2")
    await table.ada.press("Join")
    await table.ada("/heist task", zone="Vault", task="Rob it")
    (reminder,) = new_in_public(await table.pass_time(days=5))
    assert (reminder.pings, match_at(table).begun) == (["gm"], False)
    await table.gm("/heist start")
    assert "The computer moves for the GM.\n" in (await table.pass_time(hours=10)).public
    assert match_at(table).round == 1


@pytest.mark.parametrize("silent_from", [1, 3])
async def test_a_heist_ends_with_one_player_silent_and_no_gm_through_restarts(table, silent_from):
    await table.gm("/campaign sample", system="heist")
    await table.gm("/heist house", site="Palazzo Lunare", security=1)
    for player in (table.ada, table.bo, table.cy):
        await player.press("Join")
    await table.gm("/campaign pace", hours=24)
    hands = Hands(table, seed=1)
    for _ in range(150):
        match = match_at(table)
        if match.ending:
            break
        away = (GM, 2) if match.round >= silent_from else (GM,)
        if move := choice(match, [actor for actor in match.to_play() if actor not in away]):
            await hands.play(move)
        else:
            await table.restart()
            await table.pass_time(hours=24)
    assert match.ending
    assert match.is_benched(2)
    assert any("Tallow sits out until their player is back" in message.text for message in table.log)


async def test_a_player_sits_out_and_comes_back(by_post):
    await by_post.ada.press("Pass")
    await by_post.bo.press("Options")
    assert "Moth sits out" in (await by_post.bo.press("Away: sit out")).public
    assert (match_at(by_post).round, match_at(by_post).due()) == (2, [0])
    await by_post.ada.press("Options")
    assert "Nobody else is in play" in (await by_post.ada.press("Away: sit out")).private
    assert "Moth has their player back" in (await by_post.bo.press("Join", on=board(by_post))).public
    assert match_at(by_post).due() == [0, 1]


async def test_a_stand_in_plays_until_its_player_is_back(by_post):
    by_post.dice.otherwise = seeded_dice(1)
    await by_post.bo.press("Options")
    await by_post.bo.press("Away: stand-in")
    assert match_at(by_post).due() == [0]
    await by_post.bo.press("My turn")
    await by_post.bo.press("I'm back")
    assert match_at(by_post).record.computer == ()


async def test_a_latecomer_is_admitted_by_the_gm_alone(table):
    await table.gm("/campaign start", name="Night Work")
    await table.gm("/heist house", site="Mint", security=3)
    await table.gm("/heist plan", site="Mint")
    for player in (table.ada, table.bo):
        await player("/heist sheet", skills="Burglary 2")
    await table.ada.press("Join")
    await table.ada("/heist task", zone="Vault", task="Rob it")
    await table.gm("/heist start")
    (asked,) = new_in_public(await table.bo.press("Join"))
    assert (asked.pings, list(asked.buttons)) == (["gm"], ["Admit", "Not now"])
    assert "already" in (await table.bo.press("Join")).private
    assert "Only a GM" in (await table.bo.press("Admit")).private
    assert "sit this heist out" in (await table.gm.press("Not now")).public
    await table.bo.press("Join")
    assert "Bo asks to join at Mint" in (await table.gm("/inbox")).private
    await table.gm.press("Open 1")
    assert "GM admits Bo" in (await table.gm.press("Admit")).public
    assert "not waiting" in (await table.gm.press("Admit", on=asked)).private
    assert [one.name for one in match_at(table).cast] == ["Ada", "Bo"]


async def test_a_player_who_is_erased_holds_nobody_up(by_post):
    await by_post.ada.press("Pass")
    await by_post.bo("/privacy erase")
    await by_post.bo.press("Erase my data")
    told = await by_post.pass_time(hours=40)
    assert match_at(by_post).round == 2
    assert not any("bo" in message.pings or "Moth" in message.text for message in new_in_public(told))


async def test_reminders_and_deadlines_tell_no_secret():
    async def story(table, security):
        await seated(table, security)
        await table.gm("/campaign pace", hours=24)
        table.next_dice(*fudge("0000"))
        await table.pass_time(hours=24)

    await assert_secret(story, 2, 3)


async def test_a_third_game_gets_deadlines_with_no_code_of_its_own(race):
    await race.gm("/campaign pace", hours=1)
    race.next_dice(3, 4)
    told = await race.pass_time(hours=1)
    assert "Moth is on 4" in told.public
