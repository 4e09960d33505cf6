"""The campaign's guards stand sentry, and hidden prep stays hidden."""

import pytest

from tests.raid.conftest import FAIL, PASS, totals
from tests.raid.test_at_the_table import board, draw, set_up
from tests.support.secrecy import assert_secret
from tests.support.text import assert_inert, nasty

YARD = "O,,,,,v\n####+##\nE,,>,,,"
"""One sentry is in sight of the entry, at D3, and one behind the door."""


async def guarded(table, *guards, hidden=(), fog=True):
    await set_up(table, YARD, fog=fog)
    for name in guards:
        await table.gm("/guard add", name=name, site="Mint", hidden=name in hidden)


async def test_guards_stand_sentry_from_the_way_in_with_their_own_numbers_or_the_ordinary_ones(table):
    await guarded(table, "Bruno", "Cass", "Dov")
    await table.gm("/raid guard", name="Bruno", perception=12)
    opened = await table.gm("/raid start", site="Mint")
    assert "the ordinary numbers (8, and speed 4): Cass." in opened.private
    assert "not in its raids: Dov." in opened.private
    assert "Cass" not in opened.public
    assert "Bruno comes into sight at D3" in (await table.ada.press("Join")).public
    table.next_dice(*totals(13, 9))
    assert "perception 12" not in (await table.gm.press("Run sentries")).public
    rolled = (await table.gm.press("GM view")).private
    assert "Bruno rolls [4, 4, 5] = 13 against perception 12" in rolled
    assert "Cass rolls [3, 3, 3] = 9 against perception 8" in rolled


async def test_the_gm_can_choose_who_stands_where_and_a_posts_own_scores_come_first(table):
    await guarded(table, "Bruno", "Cass")
    await table.gm("/raid guard", name="Bruno", perception=12, speed=6)
    page = (await table.gm("/raid sentry", site="Mint", square="G1", guard="Bruno", perception=14)).private
    assert "Bruno at G1: facing south · perception 14 · speed 6\n- Cass at D3" in page
    assert "Sentry 2 at D3" in (await table.gm("/raid sentry", site="Mint", square="D3", guard="nobody")).private
    assert "Cass at D3" in (await table.gm("/raid sentry", site="Mint", square="D3", guard="anybody")).private
    assert "no guard at Mint" in (await table.gm("/raid sentry", site="Mint", square="D3", guard="Ada")).private
    await table.gm("/guard remove", guard="Bruno")
    await table.gm.press("Remove")
    assert "Sentry 1 at G1" in (await table.gm("/raid map", site="Mint")).private


async def test_renaming_or_removing_a_guard_does_not_break_a_raid(table):
    await guarded(table, "Bruno")
    await table.gm("/raid start", site="Mint")
    await table.ada.press("Join")
    await table.gm("/guard rename", guard="Bruno", name=nasty("Boris"))
    assert "Boris" in board(table.ada).in_words
    assert not (await table.ada("/raid attack", target="Sentry 1", odds=True)).refused
    await table.gm("/guard remove", guard=nasty("Boris"))
    await table.gm.press("Remove")
    assert "Sentry 1: at D3" in board(table.ada).in_words
    table.next_dice(*totals(FAIL, FAIL))
    await table.gm.press("Run sentries")
    assert "Called off" in (await table.gm("/raid end", outcome="called off")).public
    assert_inert(table)


@pytest.mark.parametrize(
    ("ruling", "bruno", "cass"),
    [
        (None, "noticed nothing", "noticed nothing"),
        ("Bruno is down", "was taken out", "was alerted"),
        ("Bruno stands", "was hurt", "was alerted"),
    ],
)
async def test_the_site_remembers_what_became_of_each(table, ruling, bruno, cass):
    await guarded(table, "Bruno", "Cass")
    await table.gm("/raid start", site="Mint")
    await table.ada.press("Join")
    if ruling:
        table.next_dice(*totals(FAIL, PASS))
        await table.ada("/raid attack", target="Bruno")
        await table.gm.press(ruling)
    await table.gm("/raid end", outcome="job done")
    page = (await table.bo("/site show", site="Mint")).private
    assert f"Bruno: {bruno} in the raid on day 1" in page
    assert f"Cass: {cass} in the raid on day 1" in page


async def test_a_hidden_guard_is_revealed_by_being_seen_and_not_by_being_cased(table):
    await guarded(table, "Bruno", "Cass", hidden=["Bruno"])
    table.next_dice(*totals(PASS))
    await table.ada("/raid case", site="Mint")
    await table.gm("/raid start", site="Mint")
    await table.ada.press("Join")
    assert "Sentry 1: cased at G1" in board(table.ada).in_words
    assert not any("Bruno" in message.text for message in table.ada.sees)
    await table.gm("/raid figure", name="Ada", square="B1")
    assert "Bruno: at G1" in board(table.ada).in_words
    assert "Bruno" in (await table.bo("/guard list")).private


@pytest.mark.parametrize("options", [{}, {"intruders": 1}], ids=["no fog", "the players are the watch"])
async def test_without_fog_a_hidden_guard_is_revealed_at_the_start(table, options):
    await guarded(table, "Bruno", hidden=["Bruno"], fog=bool(options))
    assert "Bruno, hidden until now" in (await table.gm("/raid start", site="Mint", **options)).private
    assert "Bruno: at D3" in board(table.ada).in_words
    assert "Bruno" in (await table.bo("/guard list")).private


async def test_a_hidden_guard_who_is_never_seen_stays_secret():
    async def story(table, posted):
        await guarded(table, "Cass", *["Bruno"] * posted, hidden=["Bruno"])
        if posted:
            await table.gm("/raid guard", name="Bruno", perception=3)
        table.dice.otherwise = lambda count, _: [2] * count
        await table.ada("/raid case", site="Mint")
        await table.gm("/raid start", site="Mint")
        await table.ada.press("Join")
        await table.ada("/raid attack", target="Bruno")
        await table.gm.press("Run sentries")
        await table.ada.press("My turn")
        await table.gm("/raid end", outcome="called off")

    await assert_secret(story, False, True)


async def test_a_zone_and_hot_spots_at_a_hidden_site_are_the_same_as_missing():
    async def story(table, prepared):
        await set_up(table, "E,,O")
        if prepared:
            await table.gm("/site add", name="Vault", hidden=True)
            await draw(table, YARD, "Vault")
            await table.gm("/raid guard", name="Bruno", site="Vault", perception=12)
            await table.gm("/raid sentry", site="Vault", square="G1", guard="Bruno")
            await table.gm("/raid rules", site="Vault", fog=False)
            await table.gm("/raid caper add", caper="Inside Job", spot="Crack", objective="Open it", site="Vault")
            await table.gm("/raid caper add", caper="Big", spot="Crack", objective="Open it", site="Vault")
            await table.gm("/raid caper settle", caper="Big", spot="Crack", succeeded=True, consequence="Rich")
        link = {"affects": "Crack", "alongside": "Crack"} if prepared else {}
        await table.gm("/raid caper add", caper="Big", spot="Mint", objective="Rob", site="Mint", **link)
        await table.gm("/raid caper add", caper="Big", spot="Getaway", objective="Run")
        for caper in ("Big", "Inside Job", "Inside Jab"):
            await table.ada("/raid caper show", caper=caper)
        for command in ("map", "case", "board"):
            await table.ada(f"/raid {command}", site="Vault")
        await table.gm("/raid start", site="Mint")
        await table.gm("/raid end", outcome="job done")
        if prepared:
            await table.gm("/site remove", site="Vault")
            await table.gm.press("Remove")
        await table.ada("/raid caper show", caper="Big")

    await assert_secret(story, False, True)


async def test_a_gms_secret_casing_of_a_hidden_site_names_it_only_by_revealing_it(table):
    await set_up(table, "E,,O")
    await table.gm("/site add", name="Vault", hidden=True)
    await draw(table, YARD, "Vault")
    table.next_dice(*totals(PASS))
    assert "Vault" not in (await table.gm("/raid case", site="Vault", character="Ada", visibility="gm")).public
    assert "Vault" not in (await table.ada("/site list")).private
    await table.gm.press("Reveal")
    assert "Vault" in (await table.ada("/site list")).private


async def test_opening_a_raid_reveals_its_site_and_so_its_hot_spot(table):
    await set_up(table, "E,,O")
    await table.gm("/site add", name="Vault", hidden=True)
    await draw(table, YARD, "Vault")
    added = await table.gm("/raid caper add", caper="Big", spot="Crack", objective="Open it", site="Vault")
    assert ("hidden from the players" in added.private, added.public) == (True, "")
    assert "This raid is for Crack in Big: Open it" in (await table.gm("/raid start", site="Vault")).public
    assert "Crack: Open it · a raid on Vault · to do" in (await table.ada("/raid caper show", caper="Big")).private
