"""A quiet raid with deadlines, through the real bot."""

import os
import random

import pytest

from bot.core.views import TABLE
from bot.rules.raid.match import RaidMatch
from bot.rules.raid.records import Raid
from bot.rules.raid.terms import Ending, Status
from bot.ui.games import computer
from tests.raid.conftest import FAIL, totals
from tests.raid.test_at_the_table import board, set_up
from tests.support import limits
from tests.support.secrecy import assert_secret
from tests.support.state import records_of

HALL = "E,,,,,,,,,,,O\n,,,,,,,,,,,,,\n#############\n,,,,>,,,,,,,,"
"""The sentry is behind a wall."""


def raid_at(table):
    records = records_of(table)
    return RaidMatch(records, records.all(Raid)[0])


def always(table, face):
    table.dice.otherwise = lambda count, _: [face] * count


async def begin(table, text, *players):
    await set_up(table, text)
    await table.gm("/campaign pace", hours=24)
    await table.gm("/raid start", site="Mint")
    for player in players or (table.ada, table.bo):
        await player.press("Join")
    always(table, 2)


async def head_for(player, place):
    return await player.choose("Head for", f"Head for the {place}", on=board(player))


async def test_a_whole_raid_takes_three_choices(table):
    await begin(table, HALL, table.ada)
    told = (await head_for(table.ada, "objective")).public
    assert "Ada heads for the objective at M1." in told
    assert "Ada reaches the objective at M1." in told
    await table.ada.press("My turn")
    await table.ada.choose("Act", "Do the objective at M1")
    await table.ada.choose("Go to", "Head for the way out at A1")
    assert raid_at(table).ending is Ending.SUCCESS


async def test_the_form_and_a_move_that_is_too_far_head_for_any_square(table):
    await begin(table, HALL)
    await table.ada.press("My turn")
    await table.ada.press("Head for…")
    assert "A3 is a wall" in (await table.ada.submit(square="A3")).private
    await table.ada.press("Head for…")
    assert "still heading for K2" in (await table.ada.submit(square="k2")).private
    assert "You can head for it" in (await table.bo("/raid move", square="J1")).private
    assert "Bo reaches J1." in (await table.bo.press("Head for J1")).public


@pytest.mark.parametrize(
    ("command", "options", "told"),
    [
        ("/raid move", {"square": "D2"}, "Bo goes from A1 to D2."),
        ("/raid vanish", {}, "Bo vanishes."),
        ("/raid attack", {"target": "Sentry 1"}, "Bo is revealed at A1."),
    ],
)
async def test_a_typed_move_is_held_during_another_players_question(table, command, options, told):
    await begin(table, "E,,,,,>\n,,,,,,,")
    await table.gm("/raid figure", name="Bo", square="A1")
    table.next_dice(*totals(FAIL))
    await table.ada("/raid move", square="C1")
    held = await table.bo(command, **options)
    assert ("Held until the table is free" in held.private, told in held.public) == (True, False)
    await table.restart()
    always(table, 2)
    assert told in (await table.ada.press("Give up the action")).public


async def test_a_move_held_during_the_sentries_turn_is_the_next_rounds(table):
    await begin(table, "E,,,,,>\n,,,,,,,")
    for player in (table.ada, table.bo):
        await player("/raid sheet", duck="ask")
    await table.gm("/raid figure", name="Ada", square="D2")
    for player in (table.ada, table.bo):
        await player.press("End turn", on=board(player))
    assert "Held until" in (await table.bo("/raid move", square="C1")).private
    assert "to C1." in (await table.ada.press("Duck")).public
    assert raid_at(table).round == 2


async def test_sitting_out_and_coming_back(table):
    await begin(table, HALL)
    await table.bo.press("Options")
    await table.bo.press("Away: sit out")
    assert "Bo: sitting out" in board(table.ada).in_words
    await table.ada.press("End turn", on=board(table.ada))
    await table.bo.press("I'm back")
    assert "Round 2" in board(table.ada).in_words
    assert "Bo: decoys at" in board(table.ada).in_words


async def test_a_solo_panel_has_room_for_an_errand_that_was_cut_short(table, monkeypatch):
    await table.ada("/play", solo="raid")
    always(table, 2)
    monkeypatch.setattr(computer, "MOST_MOVES", 1)
    await table.ada.press("Head for…")
    panel = (await table.ada.submit()).messages[-1]
    limits.check_message(panel)
    assert {"Play on", "Cancel that"} <= set(panel.buttons)


async def play_with_bo_silent(table, *, leaves_early=False):
    """Ada plays as the computer would, and a restart comes before each deadline."""
    for _ in range(30):
        match = raid_at(table)
        if match.ending:
            return match
        if 0 not in match.waiting_for():
            await table.restart()
            always(table, 2)
            await table.pass_time(hours=24)
            continue
        await table.ada.press("My turn")
        places = [match.offer(move, TABLE).landmark for move in match.errands(0)]
        wanted = "objective" if match.game.objectives_left() and not leaves_early else "way out"
        if wanted in places:
            await table.ada.choose("Go to", f"Head for the {wanted}")
        elif wanted == "objective" and match.play.figures[match.seats.index(0)].action:
            await table.ada.choose("Act", "Do the objective")
        else:
            await table.ada.press("End turn")
    pytest.fail(f"The raid never ended: {board(table.ada).text}")


async def test_it_runs_to_its_end_with_a_silent_player_and_no_gm(table):
    await begin(table, HALL)
    assert (await play_with_bo_silent(table)).ending is Ending.SUCCESS
    assert "Bo: sat out" in board(table.ada).in_words
    assert "Bo sat out." in (await table.ada("/recap")).private


@pytest.mark.parametrize("leaves_early", [False, True])
async def test_a_stand_in_finishes_for_the_silent_player_left_last_inside(table, leaves_early):
    await begin(table, "E,O\n,,,")
    assert (await play_with_bo_silent(table, leaves_early=leaves_early)).ending is Ending.SUCCESS
    assert any("The computer stands in for Bo" in message.text for message in table.log)


async def test_it_ends_with_the_sentries_aware_and_the_silent_player_revealed(table):
    await begin(table, "E,,O,,,,,,,,,,,,,,>\n,,,,,,,,,,,,,,,,,,,")
    await table.gm("/raid figure", name="Bo", square="K2", hidden=False)
    match = await play_with_bo_silent(table)
    assert match.play.aware
    assert all(figure.status is not Status.AWAY for figure in match.play.figures)


@pytest.mark.parametrize("aware", [False, True])
async def test_errands_and_sentries_that_run_by_themselves_tell_of_no_unseen_sentry(aware):
    async def story(table, cellar):
        await begin(table, f"E,,,,,,,,,,,O\n,,,,,,,,,,,,,\n#############\n{cellar}")
        if aware:
            await table.gm("/raid figure", name="Bo", hidden=False)
        await table.ada.press("My turn")
        await head_for(table.ada, "objective")
        await table.bo.press("End turn", on=board(table.bo))
        await table.pass_time(hours=24)
        await table.ada.press("My turn")

    await assert_secret(story, ",,,,,,,,,,,,,", ",>,,,<,,a,>,,")


@pytest.mark.parametrize("seed", range(int(os.environ.get("FOOTPAD_GAMES", "1"))))
async def test_random_presses_in_the_quiet_sample_always_come_to_an_end(table, seed):
    chooser = random.Random(seed)
    table.dice.otherwise = lambda count, _: [chooser.randint(1, 6) for _ in range(count)]
    await table.gm("/campaign sample", system="raid")
    await table.gm("/campaign pace", hours=24)
    for player in (table.ada, table.bo, table.cy):
        await player.press("Join")
    for step in range(120):
        match = raid_at(table)
        if match.ending:
            return
        awaited = [player for actor, player in enumerate((table.ada, table.bo)) if actor in match.waiting_for()]
        if not awaited or match.rulings() or match.record.cut_short:
            await table.pass_time(hours=24)
        if not awaited or raid_at(table).ending:
            continue
        player = chooser.choice([*awaited * 3, table.ada, table.bo])
        panel = (await player.press("My turn", on=board(player))).messages[-1]
        choices = [(menu, one["label"]) for menu, offered in panel.menus.items() for one in offered["options"][:3]]
        ways_out = [choice for choice in choices if "way out" in choice[1]]
        answers = [label for label in panel.buttons if label.startswith(("Give up", "Lose", "Be rev", "Stay", "End"))]
        if choices and chooser.random() < 0.7:
            await player.choose(*chooser.choice(ways_out if step > 10 and ways_out else choices), on=panel)
        elif answers:
            await player.press(chooser.choice(answers), on=panel)
    pytest.fail(f"The raid never ended: {board(table.ada).text}")
