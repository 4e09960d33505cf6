"""The House, casing and the plan."""

import re

import pytest

from tests.heist.conftest import begin, board, fudge
from tests.support.secrecy import assert_secret


@pytest.fixture
async def cased(mint):
    await mint.gm("/heist house", site="Mint", details="One; Two; Three")
    await mint.ada("/heist sheet", aspects="Nosy; Patient")
    return mint


async def test_a_house_has_its_own_zones_and_alarms_and_plain_names_when_they_run_out(mint):
    saved = await mint.gm("/heist house", site="Mint", zones="vault, Furnace", alarms="Klaxon")
    assert "Zones: vault · Furnace\nAlarms: Klaxon" in saved.private
    await begin(mint)
    text = (await mint.ada.press("Map in text")).private
    zones = [line.partition(":")[0].removeprefix("- ") for line in re.findall("- .*", text)]
    assert zones == ["Outside the House", "Press", "Vault", "Furnace", "Corridor"]
    assert "alarm: Klaxon" in text


async def test_a_houses_zones_and_alarms_are_secret_until_they_are_dealt():
    async def story(table, name):
        await table.gm("/campaign start", name="Night Work")
        await table.gm("/heist house", site="Gaol", security=3, zones=f"{name} Cells", alarms=f"{name} Horn")
        await table.gm("/heist plan", site="Gaol")

    await assert_secret(story, "Damp", "Dry")


async def test_a_task_that_is_replaced_is_named_and_keeps_its_skill_and_order(mint):
    await mint.bo("/heist task", zone="Vault", skill="Crafts", stress="mental", after="Press")
    told = (await mint.ada("/heist task", zone="vault", task="Melt the door")).public
    assert told.splitlines()[:2] == [
        "Vault had a task already, and “Rob the Vault” is replaced.",
        "The task for Vault is now: Melt the door (Crafts, mental stress, after Press)",
    ]
    assert "(Crafts, mental stress)" in (await mint.bo("/heist task", zone="Vault", after="none")).public


async def test_striking_out_a_task_names_it_and_those_that_no_longer_wait(mint):
    await mint.bo("/heist task", zone="Vault", after="Press")
    assert (await mint.bo("/heist task", zone="Press", remove=True)).public.splitlines()[:2] == [
        "Struck out of the plan: ~Press: Rob the Press~",
        "The task for Vault is now: Rob the Vault (Burglary, physical stress)",
    ]


async def test_long_tasks_and_aspects_are_played_and_longer_ones_refused_as_what_they_are(mint):
    long = ("Get past the assayer " * 10)[:200].strip()
    assert long in (await mint.ada("/heist task", zone="Press", task=long)).public
    assert long in (await mint.ada("/heist sheet", aspects=long)).private
    refused = [
        await mint.ada("/heist task", zone="Press", task="x" * 201),
        await mint.ada("/heist sheet", aspects="x" * 201),
        await mint.gm("/heist house", site="Mint", details="x" * 201),
    ]
    assert [reply.private for reply in refused] == [
        f"{what} can be at most 200 characters long." for what in ("A task", "An aspect", "A detail")
    ]
    await begin(mint)
    await mint.gm("/heist aspect", name=long)
    (suggested,) = await mint.gm.suggestions("/heist aspect", "name")
    assert "no longer in play" in (await mint.gm("/heist aspect", name=suggested, remove=True)).public


async def test_a_plan_that_never_began_is_called_off_and_leaves_no_record(mint):
    assert "Call it off" in (await mint.gm("/heist end")).private
    assert "Called off: Mint" in (await mint.gm.press("End the heist")).public
    assert "A heist" not in (await mint.gm("/site show", site="Mint")).private
    await mint.gm("/undo")
    await mint.gm.press("Undo")
    assert "Rob the Press" in board(mint).in_words


async def test_an_invoke_improves_a_casing_and_holds_nobody_up(cased):
    cased.next_dice(*fudge("0000"))
    failed = await cased.ada("/heist case", skill="Lore")
    assert "Nothing new comes of it." in failed.public
    assert not (await cased.bo("/heist task", zone="Vault", skill="Crafts")).refused
    assert "for Ada or the GM" in (await cased.bo.choose("Invoke for", "Nosy", on=failed)).private
    tied = await cased.ada.choose("Invoke for", "Nosy", on=failed)
    assert "Uncovered: One" in tied.public
    assert "Reroll by invoking…" not in tied.messages[0].menus
    assert "Uncovered" not in (await cased.ada.choose("Invoke for", "Patient", on=tied)).public
    assert "Uncovered: Two" in (await cased.ada.choose("Invoke for", "One")).public
    await begin(cased)
    assert "Fate points: Ada 0" in board(cased).in_words
    history = (await cased.bo("/history")).private
    assert (history.count("cases the House"), "Success with style" in history, "Nothing new" in history) == (
        1,
        True,
        False,
    )


async def test_a_try_for_authority_can_be_rerolled_until_the_heist_begins(cased):
    cased.next_dice(*fudge("0000", "0000", "+++0"))
    await cased.ada("/heist case", skill="Lore", authority=True)
    again = await cased.ada.choose("Reroll by", "Nosy")
    earned = await cased.ada.choose("Reroll by", "Patient", on=again)
    assert "Authority in 1 zone for Ada" in earned.public
    cased.next_dice(*fudge("0000"))
    failed = await cased.ada("/heist case", skill="Lore")
    await begin(cased)
    assert "no longer open" in (await cased.ada.choose("Invoke for", "Nosy", on=failed)).private
