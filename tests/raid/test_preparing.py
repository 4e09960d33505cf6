"""Changing a zone, and casing it in secret."""

import pytest

from tests.raid.conftest import FAIL, PASS, totals
from tests.raid.test_at_the_table import board, draw, set_up
from tests.support.secrecy import assert_secret


async def test_a_redrawn_sentry_keeps_what_it_had_and_one_that_goes_is_named_with_it(table):
    await set_up(table, "E,v,,AO")
    await table.gm("/raid sentry", site="Mint", square="C1", keys="a", asleep=True, attack=12)
    had = "facing south · perception 8 · attack 12 · speed 4 · asleep · key a"
    moved = (await draw(table, "E,,v,AO")).private
    assert "Moved, with any keys, sleep and scores: C1 to D1." in moved
    assert f"Sentry 1 at D1: {had}" in moved
    assert f"Dropped: Sentry 1 at D1: {had}.\nNobody can reach the objective" in (await draw(table, "E,,,,AO")).private
    assert "no sentry at D1" in (await table.gm("/raid sentry", site="Mint", square="D1", remove=True)).private


async def test_a_redrawing_names_what_it_takes_from_the_alert_and_from_what_was_cased(table):
    await set_up(table, "E,T+,O")
    table.next_dice(*totals(PASS, FAIL))
    for _ in range(2):
        await table.ada("/raid case", site="Mint")
    await table.gm("/raid measure", site="Mint", kind="locked door", square="D1")
    told = (await draw(table, "E,,,,O")).private
    assert "Dropped from the alert: a locked door at D1.\nGone from what was cased: a trap at C1." in told


async def test_an_alerts_lock_that_cuts_off_the_objective_is_warned_of_until_locks_can_be_picked(table):
    await set_up(table, "E,+,O")
    table.next_dice(*totals(FAIL))
    await table.ada("/raid case", site="Mint")
    warning = "Nobody can reach the objective at E1.\nNo key opens what the alert has locked, at C1."
    assert warning in (await table.gm("/raid measure", site="Mint", kind="locked door", square="C1")).private
    assert warning in (await table.gm("/raid start", site="Mint")).private
    assert "Nobody can reach" not in (await table.gm("/raid rules", site="Mint", locks="check")).private


async def test_keys_are_letters_and_other_words_are_refused(table):
    await set_up(table, "E,v")
    for typed, kept in {
        "B": "key b",
        "c, a": "key a · key c",
        "keys a and b": "key a · key b",
        "none": "speed 4",
    }.items():
        assert f"{kept}\n" in (await table.gm("/raid sentry", site="Mint", square="C1", keys=typed)).private
    for typed in ("brass key", "d", "abba", "key"):
        assert "give a, b or c" in (await table.gm("/raid sentry", site="Mint", square="C1", keys=typed)).private


@pytest.mark.parametrize(("roll", "learnt"), [(PASS, "a trap at C1"), (FAIL, "Alerted for 5 more days")])
async def test_a_secret_casing_is_the_casers_alone_until_it_is_revealed(table, roll, learnt):
    await set_up(table, "E,T,O")
    table.next_dice(*totals(roll))
    await table.ada("/raid case", site="Mint", visibility="gm")
    assert learnt in (await table.ada("/site show", site="Mint")).private
    assert learnt not in (await table.bo("/site show", site="Mint")).private
    assert (await table.bo("/raid map", site="Mint")).refused
    await table.ada.press("Reveal")
    assert learnt in (await table.bo("/site show", site="Mint")).private
    assert (await table.bo("/raid map", site="Mint")).refused is (roll == FAIL)


async def test_a_secret_casing_is_not_on_the_board_and_the_gm_is_told_so(table):
    await set_up(table, "E,T,O")
    table.next_dice(*totals(PASS))
    await table.ada("/raid case", site="Mint", visibility="gm")
    assert "lacks what Ada cased in secret" in (await table.gm("/raid start", site="Mint")).private
    assert "Traps" not in board(table.bo).in_words


async def test_how_a_secret_casing_went_changes_nothing_that_the_others_see():
    async def story(table, roll):
        await set_up(table, "E,T,T#a>O")
        table.next_dice(*totals(roll, 10, 12))
        await table.ada("/raid case", site="Mint", visibility="gm")
        await table.bo("/raid map", site="Mint")
        for _ in range(2):
            await table.bo("/raid case", site="Mint")
        await table.gm("/raid start", site="Mint")

    await assert_secret(story, PASS, FAIL, players=("bo", "cy"))
