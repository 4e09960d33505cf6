"""Results outlive their records, and the undo and removal cards name records in the table's words."""

import pytest

from tests.burglary.steps import ask_an_insider, hand_in, open_first, resolve


async def rename_them(table):
    await table.gm("/character rename", character="Bo", name="Boris")
    await table.gm("/site rename", site="Hall", name="Manor")


async def remove_them(table):
    await table.gm("/character remove", character="Bo")
    await table.gm.press("Remove")
    await table.gm("/site remove", site="Hall")
    await table.gm.press("Remove")


@pytest.mark.parametrize("change", [rename_them, remove_them])
async def test_the_history_tells_a_job_under_the_names_of_the_time(hall, change):
    await hand_in(hall, hall.ada, hall.bo)
    await resolve(hall, 6)
    assert "no rolls here" in (await hall.cy("/history")).private
    await change(hall)

    gms = (await hall.gm("/history")).private
    players = (await hall.ada("/history")).private
    for told in (gms, players):
        assert "Captured: Hall" in told
        assert "Ada and Bo. They are caught." in told
    assert "held back by Bo, good for 1 below Wide Open · Security: Well-Secured" in gms
    assert "Stealth: Obvious, good for 1 below Wide Open · Security: not known" in players


async def test_the_history_tells_a_quick_roll_after_its_rollers_character_has_gone(hall):
    hall.next_dice(1)
    await hall.bo("/burglary quick", stealth="Quiet", security="Well-Secured", major_advantages=1)
    await remove_them(hall)
    for seat in (hall.ada, hall.gm):
        told = (await seat("/history")).private
        assert "Bo breaks in with 1 major advantage" in told
        assert "The die: [1], up 1, to Moderately Secure" in told


async def test_a_finished_plan_still_opens_after_whoever_held_it_back_has_gone(hall):
    await hand_in(hall, hall.ada, hall.bo)
    await resolve(hall, 6)
    await hall.gm("/character remove", character="Bo")
    await hall.gm.press("Remove")
    assert "Ada. They are caught." in (await open_first(hall.ada)).private


async def undoing(table):
    """The effects that the undo card lists."""
    card = (await table.gm("/undo")).private
    return [line.removeprefix("- ") for line in card.splitlines() if line.startswith("- ")]


async def test_the_undo_card_names_each_kind_of_record(hall):
    assert "Removes Cy's Burglary sheet" in await undoing(hall)
    await hall.gm("/burglary secure", site="Hall", area="Vault", level="Airtight")
    assert await undoing(hall) == ["Takes back the change to the security of Hall"]
    await ask_an_insider(hall, hall.ada, "Tell the truth")
    assert await undoing(hall) == [
        "Brings back Ada's request for inside information at Hall",
        "Removes what Ada learnt of Hall from inside information",
    ]
    await hall.bo("/burglary case", site="Hall", method="stakeout")
    assert await undoing(hall) == [
        "Removes the question of whether Bo was noticed at Hall",
        "Removes what Bo learnt of Hall from a stakeout",
    ]
    await hand_in(hall, hall.ada, area="Vault")
    result = await resolve(hall, 3)
    assert await undoing(hall) == ["Takes back the change to the plan by Ada against Hall: Vault"]
    await hall.gm.press("Record evidence", on=result)
    result = await hall.gm.submit(text="A glove")
    assert await undoing(hall) == ["Removes the evidence “A glove”"]
    await hall.gm.press("Grant an advantage", on=result)
    await hall.gm.submit(factor="A drugged watch")
    assert await undoing(hall) == ["Removes the advantage that Ada earned at Hall"]


async def test_the_removal_card_names_secret_records_to_the_gm_alone(hall):
    await hand_in(hall, hall.ada, hall.bo)
    await resolve(hall, 3)
    await hall.gm.press("Record a debt")
    await hall.gm.submit(text="Fifty crowns")
    await hall.ada("/burglary case", site="Hall", method="stakeout")

    assert (await hall.gm("/site remove", site="Hall")).private.splitlines() == [
        "Remove Hall?",
        "These go too:",
        "- the plan by Ada and Bo against Hall",
        "- the security of Hall",
        "- what Ada learnt of Hall from a stakeout",
        "These stay, but will no longer mention it:",
        "- the debt “Fifty crowns”",
    ]
    players = (await hall.ada("/character remove", character="Ada")).private
    assert [line for line in players.splitlines() if line.startswith("- ")] == ["- Ada's Burglary sheet"]
