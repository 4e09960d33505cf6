"""The guide's rulings, in its order. Each test fails if its ruling is reversed."""

import pytest

from tests.thievery.conftest import PIT, headline, lay, play


async def gm_view(table):
    return (await table.gm.press("GM view")).private


@pytest.mark.parametrize(("dc", "missed_by"), [(0, 1), (2, 1), (7, 5)])
async def test_all_ones_is_a_miss_by_one_only_where_the_total_would_have_done(table, dc, missed_by):
    rolled = await play(table, table.ada, "quick", 1, 1, mastery=5, tier=4, dc=dc)
    assert rolled.public.endswith(f"missed by {missed_by}")


async def test_a_discipline_not_chosen_is_level_one_for_its_dc_and_for_what_counters_it(den):
    lifted = await play(den, den.ada, "pickpocket", 1, 2, tier=4, danger_sense=1)
    assert "d8 + d8 with Dominance: [1, 2] = 3, against DC 4" in lifted.public


@pytest.mark.parametrize(("talent", "dice"), [("Savvy", "d6 + d6: "), ("Cryptography", "d8 + d8 with Dominance")])
async def test_only_a_talent_that_was_chosen_counters_even_level_one(den, talent, dice):
    await play(den, den.ada, "encode", 1, name="Note", message="Run")
    await den.bo("/thievery learn", talent=talent)
    assert dice in (await play(den, den.bo, "decipher", 1, 2, code="Note")).public


async def test_an_attribute_that_is_not_filled_in_is_tier_three(den):
    assert "d4 + d8: " in (await play(den, den.ada, "trial", 2, 2, attribute="Wisdom", dc=4)).public


async def test_damage_to_a_lock_adds_up_for_everyone_and_a_miss_is_measured_from_there(den):
    assert headline(await play(den, den.ada, "pick", 4, 3, lock="Vault")) == "Damaged"
    assert headline(await play(den, den.bo, "pick", 6, 2, lock="Vault")) == "Damaged"
    assert "against DC 12: missed by 4" in await gm_view(den)
    assert "Vault: locked, DC 14, damaged by 4" in (await den.gm("/site show", site="Bank")).private


async def test_damage_to_a_trap_adds_up_for_everyone_and_a_miss_is_measured_from_there(den):
    await lay(den)
    assert headline(await play(den, den.ada, "trap disarm", 3, 3, trap="Pit")) == "Damaged"
    assert headline(await play(den, den.bo, "trap disarm", 6, 2, trap="Pit")) == "Damaged"
    assert "against DC 11: missed by 3" in await gm_view(den)
    assert "damaged by 4" in (await den.bo("/thievery trap list")).private


async def test_damage_makes_a_trap_no_harder_to_notice_or_resist(den):
    await lay(den)
    assert (await play(den, den.ada, "trap disarm", 2, 2, trap="Pit", visibility="gm")).verdict == "Jammed"
    assert headline(await play(den, den.bo, "trap notice", 4, 5)) == "Noticed: Pit"
    assert "not Restricted" in (await play(den, den.gm, "trap spring", 1, 1, 4, 5, trap="Pit", tier=4)).public


async def test_making_a_code_takes_the_slowest_working_time(den):
    assert headline(await play(den, den.ada, "encode", 3, name="Note", message="Run")) == "Encoded in 30 minutes"


async def test_a_papers_dc_is_fixed_when_it_is_made(den):
    await play(den, den.ada, "encode", 1, name="Note", message="Run")
    await play(den, den.ada, "forge", 6, 2, name="Pass", dc=3)
    await den.ada("/thievery sheet", intelligence=7)
    assert headline(await play(den, den.bo, "decipher", 2, 3, code="Note")) == "Deciphered"
    assert headline(await play(den, den.bo, "examine", 2, 3, forgery="Pass")) == "Spotted"


@pytest.mark.parametrize(
    ("command", "options", "paper", "success"),
    [("decipher", {"code": "Note"}, "Note", "Deciphered"), ("examine", {"forgery": "Pass"}, "Pass", "Spotted")],
)
async def test_a_character_has_one_try_at_a_paper_until_the_gm_allows_another(den, command, options, paper, success):
    await play(den, den.ada, "encode", 1, name="Note", message="Run")
    await play(den, den.ada, "forge", 6, 2, name="Pass", dc=3)
    await play(den, den.bo, command, 1, 2, **options)
    assert "has had their one try" in (await play(den, den.bo, command, **options)).private
    await den.gm("/thievery papers")
    await den.gm.choose("Allow another try", paper)
    assert headline(await play(den, den.bo, command, 6, 6, **options)) == success


async def test_a_character_has_one_try_at_noticing_a_trap_until_the_gm_allows_another(den):
    await lay(den)
    await play(den, den.bo, "trap notice", 1, 2)
    assert headline(await play(den, den.bo, "trap notice", 6, 6)) == "Nothing noticed"
    await den.gm("/thievery trap list")
    await den.gm.choose("Allow another look", "Pit")
    assert headline(await play(den, den.bo, "trap notice", 6, 6)) == "Noticed: Pit"


async def test_a_trap_that_fails_to_be_built_keeps_its_supplies(den):
    den.next_dice(2, 2)
    assert (await lay(den, dc=8)).verdict == "Failure"
    assert "Trap supplies: 1 of tier 3" in (await den.ada("/thievery sheet")).private


@pytest.mark.parametrize(("endurance", "attribute"), [(3, "Perception"), (5, "Endurance")])
async def test_impaired_is_resisted_with_the_better_attribute(den, endurance, attribute):
    await den.bo("/thievery sheet", endurance=endurance)
    await den.gm("/thievery trap place", dc=9, **PIT | {"condition": "Impaired"})
    assert f"{attribute} trial" in (await play(den, den.gm, "trap spring", 1, 1, 1, 2, trap="Pit", victim="Bo")).public


@pytest.mark.parametrize(("visibility", "known"), [("public", ["Pit"]), ("gm", [])])
async def test_only_a_trap_noticed_in_public_is_known_to_the_whole_table(den, visibility, known):
    await lay(den)
    await play(den, den.bo, "trap notice", 4, 5, visibility=visibility)
    assert await den.bo.suggestions("/thievery trap disarm", "trap") == ["Pit"]
    assert await den.cy.suggestions("/thievery trap disarm", "trap") == known
