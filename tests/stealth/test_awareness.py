"""What an observer knows, and what the table is told of it, never disagree."""

import pytest

from tests.stealth.conftest import attempt, aware, set_the_scene
from tests.support.secrecy import assert_secret
from tests.support.state import rows


async def hidden(table):
    return (await table.gm("/stealth hidden")).private.splitlines()[1:]


async def brom_searches(table, *faces):
    return (await attempt(table, table.gm, "locate", *faces, character="Brom")).public.splitlines()


@pytest.mark.parametrize("visibility", ["public", "blind"])
async def test_a_guard_who_saw_someone_hide_finds_them_whatever_the_dice(bank, visibility):
    await attempt(bank, bank.ada, "hide", 1, 2, visibility=visibility)
    assert await brom_searches(bank, 1, 1) == ["Found: Ada", "Brom (GM) searches Bank", "Found earlier: Ada"]
    assert "- Ada: Found 100%" in (await bank.gm("/stealth locate", character="Brom", odds=True)).private


async def test_a_guard_finds_again_someone_whom_they_found_or_caught_swiping(bank):
    await attempt(bank, bank.ada, "hide", 6, 5)
    await attempt(bank, bank.ada, "swipe", 1, 1)
    await attempt(bank, bank.bo, "hide", 3, 3)
    assert (await brom_searches(bank, 2, 2))[0] == "Found: Ada and Bo"
    assert (await brom_searches(bank, 1, 1))[0] == "Found: Ada and Bo"


@pytest.mark.parametrize("visibility", ["public", "gm"])
async def test_a_player_who_saw_a_thing_hidden_finds_it(bank, visibility):
    await attempt(bank, bank.ada, "hide", 4, 4, 5, 5, thing="ruby", observer="Bo", visibility=visibility)
    assert (await attempt(bank, bank.bo, "locate", 1, 1)).public.startswith("Found: ruby\n")


async def clear_all(table):
    await table.gm("/stealth aware")
    return await table.gm.press("Clear all")


async def clear_brom(table):
    await table.gm("/stealth aware")
    await table.gm.choose("Clear an observer", "Brom")


async def lose_track(table):
    await table.gm("/stealth aware", observer="Brom", of="Ada", noticed=False)


@pytest.mark.parametrize("clear", [clear_all, clear_brom, lose_track])
async def test_a_guard_who_was_cleared_has_a_fresh_search(bank, clear):
    await attempt(bank, bank.ada, "hide", 1, 2)
    await clear(bank)
    assert await hidden(bank) == ["- Bank: Ada at 8"]
    assert await brom_searches(bank, 1, 1) == ["Found: Ada", "Brom (GM) searches Bank"]
    assert await aware(bank) == ["- Brom: aware of Ada"]


async def test_clearing_gives_everyone_back_their_own_attention(bank):
    await bank.gm("/stealth guard", name="Cole", site="Bank", post="Roof", awareness=5, attention="searching")
    await bank.bo("/stealth sheet", attention="searching")
    await attempt(bank, bank.ada, "sneak", 1, 1, post="Gate")
    assert "searching (usually inattentive)" in (await bank.gm("/guard show", guard="Brom")).private
    await attempt(bank, bank.ada, "sneak", 6, 5, 1, 1, post="Gate")
    assert "against [1, 1] + 9 Awareness" in (await bank.gm.press("GM view")).private
    assert (await clear_all(bank)).private.startswith("Cleared, and back to their own attention: Brom.")
    for name, attention in [("Brom", "inattentive"), ("Cole", "searching"), ("Bo", "searching")]:
        assert (await bank.gm("/character show", character=name)).private.endswith(f" · {attention}")


async def test_a_typed_attention_ends_a_search(bank):
    await attempt(bank, bank.ada, "sneak", 1, 1)
    await bank.gm("/stealth guard", name="Brom", attention="inattentive")
    assert await aware(bank) == ["Nobody has noticed anybody."]


async def test_nobody_sneaks_past_an_aware_guard_until_they_hide(bank):
    await attempt(bank, bank.bo, "sneak", 1, 1)
    again = await attempt(bank, bank.bo, "sneak", 6, 6)
    assert (again.verdict, again.public.splitlines()[3]) == ("Noticed", "- Brom (still aware of them): Noticed")
    assert "Noticed 100%" in (await bank.gm("/stealth sneak", character="Bo", odds=True)).private
    assert "- Brom (still aware of them): Unnoticed" in (await attempt(bank, bank.bo, "swipe", 5, 5)).public
    assert "- Brom (loses track of them): Unnoticed" in (await attempt(bank, bank.bo, "hide", 5, 5)).public
    assert await aware(bank) == ["Nobody has noticed anybody."]
    assert (await attempt(bank, bank.bo, "sneak", 5, 5)).verdict == "Unnoticed"
    assert (await bank.gm.press("GM view")).private.endswith("They are no longer hidden.")


async def test_hiding_someone_else_shakes_a_guard_off_them_alone(bank):
    for name in ("Ada", "Bo"):
        await bank.gm("/stealth aware", observer="Brom", of=name)
    await attempt(bank, bank.ada, "hide", 5, 5, other="Bo")
    assert await aware(bank) == ["- Brom: aware of Ada"]


async def test_whether_a_blind_hide_shook_a_guard_off_stays_secret():
    async def story(table, face):
        await set_the_scene(table)
        await attempt(table, table.bo, "sneak", 1, 1)
        await attempt(table, table.bo, "hide", face, 1, visibility="blind")
        await table.bo("/stealth sneak", odds=True)
        await attempt(table, table.bo, "swipe", 5, 5)
        await attempt(table, table.bo, "sneak", 1, 1)

    await assert_secret(story, 1, 6)


@pytest.mark.parametrize(
    ("faces", "headline"),
    [((1, 1, 1, 1, 6, 6), "Distracted: 2 of 3"), ((1, 1) * 3, "Distracted"), ((6, 6) * 3, "Not distracted")],
)
async def test_a_distraction_is_headed_by_how_many_it_took_in(bank, faces, headline):
    for name in ("Cole", "Dirk"):
        await bank.gm("/stealth guard", name=name, site="Bank", awareness=5)
    assert (await attempt(bank, bank.bo, "distract", 3, 3, *faces)).public.splitlines()[0] == headline


async def test_the_odds_of_a_distraction_are_those_of_taking_anyone_in(bank):
    await bank.gm("/stealth guard", name="Brom", willpower=3)
    await bank.gm("/stealth guard", name="Cole", site="Bank", willpower=99)
    lines = (await bank.gm("/stealth distract", character="Bo", odds=True)).private.splitlines()
    assert lines[2].endswith(" Distracted 44.4%")
    assert lines[-1] == "- Cole: Distracted 2.7% · Not distracted 97.3%"


async def test_one_player_cannot_hide_anothers_character_again(bank):
    await attempt(bank, bank.ada, "hide", 6, 5)
    before = rows(bank)
    refusal = await attempt(bank, bank.bo, "hide", other="Ada")
    assert refusal.private == "Ada is hidden already. Only their player or a GM can hide them again."
    assert rows(bank) == before
    await attempt(bank, bank.ada, "hide", 3, 3)
    assert await hidden(bank) == ["- Bank: Ada at 11"]


async def test_a_secret_hiding_place_stands_too(bank):
    await attempt(bank, bank.ada, "hide", 6, 5, visibility="gm")
    await attempt(bank, bank.bo, "hide", 1, 1, other="Ada")
    assert "Ada was hidden already, in secret, and that roll stands." in (await bank.gm.press("GM view")).private
    assert await hidden(bank) == ["- Bank: Ada at 16"]
    assert await aware(bank) == ["- Brom: aware of Bo"]


async def test_trying_to_hide_someone_does_not_show_that_they_hid_in_secret():
    async def story(table, command):
        await set_the_scene(table)
        await attempt(table, table.ada, command, 6, 5, visibility="gm")
        await attempt(table, table.bo, "hide", 5, 5, other="Ada")

    await assert_secret(story, "hide", "swipe", players=("bo", "cy"))


async def test_the_gm_is_told_what_an_override_replaces(bank):
    for number in (2, 3):
        stashed = await bank.gm("/stealth stash", site="Bank", thing="gold", total=number)
        distracted = await bank.gm("/stealth distraction", observer="Brom", bonus=number)
        surrounded = await bank.gm("/stealth surroundings", site="Bank", modifier=number)
    assert "must beat 3, in place of 2" in stashed.private
    assert distracted.private.endswith("That replaces +2.")
    assert surrounded.private.endswith("+3, in place of +2.")
