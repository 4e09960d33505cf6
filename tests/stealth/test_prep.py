"""Guards with no numbers, hidden prep, and long phrases."""

import pytest

from tests.stealth.conftest import attempt, set_the_scene
from tests.support import limits
from tests.support.secrecy import assert_secret

ROLLS = ("sneak", "hide", "swipe", "distract", "locate")


async def test_a_guard_with_no_sheet_rolls_ordinary_numbers_and_the_gm_is_told(bank):
    await bank.gm("/guard add", name="Cole", site="Bank")
    assert "Nothing is waiting" in (await bank.gm("/inbox")).private
    assert "Cole: Awareness 5 · Willpower 0 · attentive · ordinary" in (await bank.gm("/site show", site="Bank")).text
    assert "stand in for Cole" in (await bank.gm("/stealth sneak", character="Ada", odds=True)).private
    assert (await attempt(bank, bank.ada, "sneak", 2, 2, 3, 3)).verdict == "Uncertain"
    gms_view = (await bank.gm.press("GM view")).private
    assert "Cole: Uncertain, 11 against [3, 3] + 5 Awareness = 11 · now searching" in gms_view
    assert "stand in for Cole. Give them their own with /stealth guard" in gms_view
    assert "stand in for Cole" in (await bank.gm("/inbox")).private
    assert "/stealth guard" in (await bank.gm.press("Open 1")).private
    assert "Nothing is waiting" in (await bank.gm("/inbox")).private
    given = await bank.gm("/stealth guard", name="Cole", willpower=2)
    assert given.private.splitlines()[1] == "Awareness 5 · Willpower 2 · searching (usually attentive)"


async def test_players_cannot_tell_ordinary_numbers_from_a_guards_own():
    async def story(table, has_a_sheet):
        await set_the_scene(table)
        await table.gm("/guard add", name="Cole", site="Bank")
        if has_a_sheet:
            await table.gm("/stealth guard", name="Cole", awareness=5)
        await attempt(table, table.ada, "sneak", 2, 2, 3, 3)
        await table.ada("/undo")
        await table.gm("/undo")
        await table.gm.press("Undo")
        await attempt(table, table.gm, "locate", 1, 2, character="Cole")
        for command in ("hide", "swipe", "distract"):
            await attempt(table, table.bo, command, 5, 5, 1, 2, observer="Cole")

    await assert_secret(story, False, True)


async def prepare(table):
    start = len(table.log)
    await table.gm("/site add", name="Crypt", hidden=True)
    await table.gm("/stealth guard", name="Ghoul", site="Crypt", post="Stair", awareness=7)
    await table.gm("/stealth surroundings", site="Crypt", modifier=-3)
    await table.gm("/stealth stash", site="Crypt", thing="the crown", total=1)
    await table.gm("/guard add", name="Sniper", site="Bank", post="Roof", hidden=True)
    await table.gm("/stealth guard", name="Sniper", awareness=30)
    await table.gm("/stealth aware", observer="Sniper", of="Ada")
    await table.gm("/stealth distraction", observer="Ghoul", bonus=2)
    assert all(message.only_for == "gm" and not message.refusal for message in table.log[start:])


async def test_hidden_prep_is_the_same_as_none():
    async def story(table, prepared):
        await set_the_scene(table)
        if prepared:
            await prepare(table)
        # One secret roll of the GM's in each telling: a hidden guard goes into hiding, or nothing that matters.
        if prepared:
            await attempt(table, table.gm, "hide", 1, 2, character="Sniper", visibility="gm")
        else:
            await attempt(table, table.gm, "locate", 1, 2, character="Brom", visibility="gm")
        for options in ({"site": "Crypt"}, {"site": "Crypz"}, {"observer": "Sniper"}, {"post": "Roof"}):
            assert (await table.ada("/stealth sneak", **options)).refused
        assert (await table.ada("/stealth hide", other="Ghoul")).refused
        for command in ROLLS:
            await table.ada(f"/stealth {command}", odds=True)
        for seat in (table.ada, table.gm):
            table.next_dice(5, 5, 5, 5)
            await seat("/stealth sneak", character="Ada")
            await seat("/stealth locate", character="Ada")
        if not prepared:
            # The comparison asks for every stored name, so both campaigns must end with the same ones.
            await table.gm("/site add", name="Crypt", hidden=True)
            for name in ("Ghoul", "Sniper"):
                await table.gm("/guard add", name=name, site="Crypt")
        await table.ada("/stealth sheet", hide=1)

    await assert_secret(story, False, True)


@pytest.mark.parametrize(
    ("options", "revealed"),
    [({"site": "Crypt"}, "Crypt"), ({"observer": "Ghoul"}, "Crypt"), ({"observer": "Sniper"}, "Sniper")],
)
async def test_a_gms_public_roll_reveals_what_it_names(bank, options, revealed):
    await prepare(bank)
    assert f"no longer hidden: {revealed}." in (await bank.gm("/stealth sneak", character="Ada", **options)).private


async def test_a_button_does_not_lead_to_a_site_that_undo_has_hidden_again(bank):
    await prepare(bank)
    roll = await bank.gm("/stealth sneak", character="Ada", site="Crypt")
    await bank.gm("/undo")
    await bank.gm.press("Undo")
    assert (await bank.bo.press("Sneak too", on=roll)).private == "That site is no longer there."


async def test_a_hidden_thing_is_a_phrase(bank):
    for seat, command, options in [(bank.gm, "/stealth stash", {"total": 1}), (bank.ada, "/stealth hide", {})]:
        refusal = await seat(command, site="Bank", thing="*" * 201, **options)
        assert refusal.private == "A hidden thing can be at most 200 characters long."
        assert not (await seat(command, site="Bank", thing="*" * 200, **options)).refused
    await bank.gm("/stealth hidden")
    assert (await attempt(bank, bank.bo, "locate", 6, 6)).verdict == "Found"
    for message in bank.log:
        limits.check_message(message)
