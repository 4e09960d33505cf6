"""Results told from their facts, and Stealth's records on the undo and removal cards."""

import pytest

from tests.stealth.conftest import attempt


async def history(seat):
    return (await seat("/history")).private


@pytest.mark.parametrize(
    ("command", "faces", "options", "for_all", "for_the_gm"),
    [
        ("sneak", (2, 2), {}, "Ada sneaks past the guards at Bank", "Brom: Unnoticed, 11 against Awareness 9"),
        ("hide", (3, 3), {"thing": "the key"}, "Ada hides something from the guards at Bank", "It is the key."),
        ("distract", (3, 3, 1, 2), {}, "Ada tries to distract the guards at Bank", "Brom: Distracted (+3)"),
        ("locate", (1, 1), {}, "Ada searches Bank", "gold, hidden at 20: Nothing found"),
    ],
)
async def test_a_result_outlives_its_character_and_its_site(bank, command, faces, options, for_all, for_the_gm):
    await bank.gm("/stealth stash", site="Bank", thing="gold", total=20)
    await attempt(bank, bank.ada, command, *faces, **options)
    told = await history(bank.bo), await history(bank.gm)
    await bank.ada("/character rename", character="Ada", name="Wren")
    await bank.gm("/site remove", site="Bank")
    await bank.gm.press("Remove")
    assert (await history(bank.bo), await history(bank.gm)) == told
    to_a_player, to_the_gm = told
    assert for_all in to_a_player
    assert for_the_gm not in to_a_player
    assert for_the_gm in to_the_gm


async def test_a_search_of_an_empty_site_still_offers_the_gms_view(bank):
    assert "GM view" in (await attempt(bank, bank.ada, "locate", 1, 1)).buttons
    assert (await bank.gm.press("GM view")).private.endswith("nothing here that they have not already tried for.")


async def effects_of_undo(table):
    return [line for line in (await table.gm("/undo")).private.splitlines() if line.startswith("- ")]


async def test_the_undo_card_names_each_record(bank):
    await bank.gm("/stealth surroundings", site="Bank", modifier=-5)
    assert await effects_of_undo(bank) == ["- Removes the surroundings at Bank"]
    await attempt(bank, bank.bo, "distract", 2, 2, 2, 2)
    assert await effects_of_undo(bank) == ["- Removes Bo's +3 distraction of Brom"]
    await attempt(bank, bank.ada, "hide", 1, 1, thing="the key")
    assert await effects_of_undo(bank) == [
        "- Removes Brom's awareness of Ada",
        "- Removes the hiding place of the key at Bank",
        "- Takes back the change to Bo's +3 distraction of Brom",
    ]
    await bank.gm("/stealth distraction", observer="Brom", bonus=1)
    assert await effects_of_undo(bank) == [
        "- Brings back Bo's +3 distraction of Brom",
        "- Removes the +1 distraction of Brom",
    ]


async def test_the_removal_card_names_secret_records_to_the_gm_alone(bank):
    await attempt(bank, bank.ada, "hide", 1, 1)
    assert (await bank.gm("/character remove", character="Ada")).private.splitlines()[1:] == [
        "These go too:",
        "- Ada's Stealth sheet",
        "- Brom's awareness of Ada",
        "- the hiding place of Ada at Bank",
    ]
    to_the_player = (await bank.ada("/character remove", character="Ada")).private.splitlines()
    assert [line for line in to_the_player if line.startswith("- ")] == ["- Ada's Stealth sheet"]
