"""The intruders' board shows only what they have cased or seen."""

import pytest

from bot.core.views import TABLE
from bot.rules.raid.geometry import named
from bot.rules.raid.match import RaidMatch
from bot.rules.raid.records import Raid
from tests.raid.conftest import FAIL, PASS, totals
from tests.raid.test_at_the_table import board, set_up
from tests.releases.test_games_in_play import upgraded  # noqa: F401
from tests.support.secrecy import assert_secret
from tests.support.state import records_of

CORNER = "E,,,,,\n#####,\n#####,\n,,,,,,\nO,,,,v"
"""The sentry at F5 is round a corner, and comes into sight from E1 by a lean."""


async def begin(table, text, **sentry):
    await set_up(table, text)
    if sentry:
        await table.gm("/raid sentry", site="Mint", **sentry)
    await table.gm("/raid start", site="Mint")
    return await table.ada.press("Join")


async def test_a_move_stops_where_a_lean_round_the_corner_shows_a_new_sentry_and_can_then_go_on(table):
    await begin(table, CORNER)
    assert "Sentry" not in board(table.ada).in_words
    table.next_dice(*totals(PASS))
    told = (await table.ada("/raid move", square="F1")).public
    assert "Ada goes from B1 to E1.\nSentry 1 comes into sight at F5.\nAda stops at E1." in told
    assert "Sentry 1: at F5, facing south" in board(table.ada).in_words
    await table.ada("/raid move", square="F1")
    assert "decoys at A1 and F1" in board(table.ada).alt


async def test_a_sentry_left_behind_is_a_faded_mark_where_it_was_last_seen_until_that_square_is_seen_empty(table):
    await begin(table, CORNER)
    await table.gm("/raid figure", name="Ada", square="E1")
    await table.gm("/raid figure", name="Ada", square="C1")
    await table.gm("/raid figure", name="Sentry 1", square="B4", facing="North")
    assert "Sentry 1: last seen at F5, facing south" in board(table.ada).in_words
    assert " 5 O,,,!s" in (await table.ada.press("Map in text")).private
    assert "Sentry 1: at B4, facing north, unseen" in (await table.gm.press("GM")).private
    await table.gm("/raid figure", name="Ada", square="E1")
    assert "Sentry 1: no longer at F5" in board(table.ada).in_words
    assert "!" not in (await table.ada.press("Map in text")).private.partition("@ intruder")[0]


async def test_a_sentry_that_walks_out_of_sight_is_marked_where_it_went(table):
    await begin(table, "E,,v\n###,\n###,\n###,\n###,")
    await table.ada("/raid sheet", duck="no")
    table.next_dice(*totals(PASS))
    told = (await table.gm.press("Run sentries")).public
    assert ("Sentry 1 goes out of sight at D3" in told, "goes from" in told) == (True, False)
    assert "Sentry 1: last seen at D3, facing south" in board(table.ada).in_words


async def test_cased_sentries_and_keys_are_on_the_board_and_do_not_stop_a_move(table):
    await set_up(table, CORNER.replace("O,", "Oa"))
    table.next_dice(*totals(9, PASS))
    assert "- a sentry at F5\n- a key at B5" in (await table.ada("/raid case", site="Mint")).public
    await table.gm("/raid start", site="Mint")
    assert "Sentry 1: cased at F5, facing south\nObjectives: A5 · Ways out: A1 · Keys: B5" in board(table.ada).in_words
    await table.ada.press("Join")
    assert "Ada goes from B1 to F1" in (await table.ada("/raid move", square="F1")).public
    assert "Sentry 1: at F5" in board(table.ada).in_words


async def test_a_key_is_on_the_board_once_it_has_been_seen(table):
    await begin(table, "E,+,a")
    assert "Keys" not in board(table.ada).in_words
    table.next_dice(*totals(PASS))
    assert "A key lies at E1" in (await table.ada("/raid move", square="C1")).public
    assert "Keys: E1" in board(table.ada).in_words


async def test_safe_means_safe_from_those_known(table):
    await begin(table, "E#....\n..+..<")
    assert "D2: safe, through a door" in await table.ada.suggestions("/raid move", "square")
    table.next_dice(*totals(PASS))
    assert "Sentry 1 comes into sight at F2" in (await table.ada("/raid move", square="D2", decoy=2)).public
    assert "Ada: last decoy at A1" in board(table.ada).in_words


@pytest.mark.parametrize(("roll", "after"), [(PASS, "at D5, facing west"), (FAIL, "at F5, facing west")])
async def test_an_unseen_sentry_is_not_ducked_shoved_or_narrated_and_holds_up_no_round(table, roll, after):
    await begin(table, CORNER, square="F5", facing="West")
    await table.ada.press("My turn")
    table.next_dice(*totals(roll))
    told = (await table.ada.press("End turn")).public
    assert ("Sentry" in told, "Round 2" in told) == (False, True)
    assert "Sentry 1 rolls" in (await table.gm.press("GM view")).private
    assert f"Sentry 1: {after}, unseen" in (await table.gm.press("GM")).private


async def test_sentries_are_numbered_as_they_are_met(table):
    await begin(table, "v#,,,\n##,,>\nE,,,,")
    assert "Sentry 1: at E2" in board(table.ada).in_words
    assert "Sentry 2: at A1, facing south, unseen" in (await table.gm.press("GM")).private
    assert await table.ada.suggestions("/raid attack", "target") == ["Sentry 1", "Ada"]


async def test_a_distraction_through_a_wall_finds_a_cased_sentry_only_if_it_is_still_in_earshot(table):
    await set_up(table, "E,#,>,,,,")
    table.next_dice(*totals(PASS))
    await table.ada("/raid case", site="Mint")
    await table.gm("/raid start", site="Mint")
    for player in (table.ada, table.bo):
        await player.press("Join")
    for player, square, result in ((table.ada, "I1", "No sentry takes any notice"), (table.bo, "F1", "Sentry 1 now")):
        await table.gm("/raid figure", name="Sentry 1", square=square)
        await player.press("My turn")
        table.next_dice(*totals(PASS, PASS))
        assert result in (await player.choose("Act", "Distract Sentry 1")).public


async def test_once_aware_the_gm_is_led_to_each_unseen_sentry_and_the_table_hears_nothing_of_it(table):
    await begin(table, CORNER.replace("O,,", "O,+"))
    await table.gm("/raid figure", name="Ada", hidden=False)
    await table.ada.press("My turn")
    assert "Waiting for: The GM" in (await table.ada.press("End turn")).public
    assert "Unseen, and yet to act: Sentry 1" in (await table.gm.press("GM")).private
    await table.gm.press("My turn")
    before = board(table.ada)
    assert "Sentry" not in (await table.gm.choose("Go to", "C5")).public
    assert "Sentry" not in (await table.gm.press("End turn")).public
    assert (board(table.ada).in_words, board(table.ada).files) == (before.in_words, before.files)
    assert "Shut doors: C5" in before.in_words
    assert "Round 2" in (await table.gm.press("End sentries' turns")).public
    await table.gm("/raid figure", name="Ada", square="A4")
    assert "Shut doors" not in board(table.ada).in_words


@pytest.mark.parametrize(("outcome", "told"), [("a chase", True), ("a battle", True), ("caught", False)])
async def test_only_a_battle_or_a_chase_lifts_the_fog_from_the_recap(table, outcome, told):
    await begin(table, CORNER)
    assert ("Sentry 1: at F5" in (await table.gm("/raid end", outcome=outcome)).public) is told
    assert "Sentry 1: at F5" in (await table.gm.press("GM view")).private


async def test_a_raid_keeps_the_fog_that_it_began_with(table):
    await set_up(table, CORNER, fog=False)
    await table.gm("/raid start", site="Mint")
    assert "for later raids" in (await table.gm("/raid rules", site="Mint", fog=True)).private
    await table.ada.press("Join")
    assert "Sentry 1: at F5" in board(table.ada).in_words


async def test_a_raid_from_the_first_release_has_none(upgraded):  # noqa: F811
    (raid,) = records_of(upgraded).all(Raid)
    seen = RaidMatch(records_of(upgraded), raid).view(TABLE)
    assert [sentry.spots for sentry in seen.standing(intruders=False)] == [(named("D2"),), (named("H9"),)]


async def test_players_who_are_the_watch_see_every_sentry_and_key(table):
    await set_up(table, CORNER.replace("O,", "Oa"))
    await table.gm("/raid start", site="Mint", intruders=1)
    assert "Sentry 1: at F5" in board(table.ada).in_words
    assert "Keys: B5" in board(table.ada).in_words


async def look_about(table):
    await table.ada.press("Map in text", on=board(table.ada))
    await table.ada.press("My turn")
    for target in ("Sentry 2", "Sentry 3", "Sentry"):
        await table.ada("/raid attack", target=target, odds=True)
    await table.ada("/raid move", square="A1")
    await table.ada("/raid map", site="Mint")


@pytest.mark.parametrize("in_the_open", [">", ","], ids=["with a sentry in sight", "with none"])
async def test_unseen_sentries_and_keys_make_no_difference_to_anything_that_a_player_is_sent(in_the_open):
    async def story(table, guarded):
        room = "v,a,<" if guarded else ",,,,,"
        await set_up(table, f"{room},,,O\n##+######\n,,,,,,,,,\nE,,,,,{in_the_open},,")
        if guarded:
            await table.gm("/raid sentry", site="Mint", square="E1", light=True)
        await table.gm("/raid start", site="Mint")
        table.dice.otherwise = lambda count, _: [2] * count
        for player in (table.ada, table.bo):
            await player.press("Join")
        await look_about(table)
        await table.ada("/raid move", square="C3")
        for player in (table.ada, table.bo):
            await player.press("My turn")
            await player.press("End turn")
        await table.gm.press("Run sentries")
        await look_about(table)
        await table.bo("/raid attack", target="Sentry 1")
        await table.gm("/raid figure", name="Ada", hidden=False)
        await table.gm.press("Skip to the sentries")
        await look_about(table)
        await table.gm.press("End sentries' turns")

    await assert_secret(story, False, True)


async def test_nor_do_they_to_how_a_raid_ends_or_is_undone():
    async def story(table, guarded):
        await begin(table, f"EO#{'v' if guarded else ','}\n,,#,")
        table.dice.otherwise = lambda count, _: [2] * count
        await table.ada.press("My turn")
        await table.ada.choose("Act", "Do the objective")
        await table.ada.press("End turn")
        await table.gm("/undo")
        await table.gm.press("Undo")
        await table.ada.press("My turn")
        await table.ada.press("End turn")
        assert "Job done" in (await table.ada("/raid move", square="A1")).public

    await assert_secret(story, False, True)


async def test_the_controls_of_one_who_shoves_and_ducks_hold_no_count_of_the_sentries():
    async def story(table, guarded):
        await begin(table, f"{'vv' if guarded else ',,'},,,,\n######\nE,,,>,")
        await table.ada("/raid sheet", duck="ask", shove="ask")
        table.dice.otherwise = lambda count, _: [2] * count
        await table.gm.press("Run sentries")
        await table.ada.press("Duck")
        await table.ada.choose("Move the sentry", "Move Sentry 1 to F3")
        await table.ada.press("Leave it facing away")
        await table.ada.press("Shove")
        await table.ada("/raid attack", target="Sentry 1")

    await assert_secret(story, False, True)


async def test_what_the_gm_does_with_a_sentry_that_is_out_of_sight_stays_secret():
    async def story(table, far):
        await begin(table, CORNER)
        for square in ("E1", "C1"):
            await table.gm("/raid figure", name="Ada", square=square)
        change = {"square": "A4", "light": True, "asleep": True} if far else {"facing": "East"}
        await table.gm("/raid figure", name="Sentry 1", **change)
        table.dice.otherwise = lambda count, _: [5] * count
        await table.gm.press("Run sentries")
        await look_about(table)

    await assert_secret(story, False, True)
