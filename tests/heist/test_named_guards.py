"""The campaign's guards patrol the House."""

import pytest

from tests.heist.conftest import begin, board, fudge
from tests.support.secrecy import assert_secret
from tests.support.text import assert_inert, nasty


@pytest.fixture
async def guarded(mint):
    await mint.gm("/guard add", name="Brom", site="Mint", post="vault")
    await mint.gm("/guard add", name="Cass", site="Mint")
    return mint


async def attack(table, guard, *faces):
    await table.gm("/heist guard", name=guard, zone="Outside")
    await table.ada("/heist sheet", fate_points=0)
    await table.gm("/heist alarm", fate_points=0)
    await table.ada.press("My turn")
    await table.ada.choose("Do something else", f"Attack {guard}")
    table.next_dice(*fudge(*faces))
    return await table.ada.choose("Skill", "Fight")


async def test_the_sites_guards_take_the_first_places_and_further_ones_are_numbered(guarded):
    panel = (await guarded.gm("/heist start")).private
    assert "- Brom: the House's numbers\n- Next on the board: Cass" in panel
    await guarded.gm.press("Begin")
    assert "Vault: Rob the Vault (Burglary) · Brom (heading" in board(guarded).in_words
    guarded.next_dice(*fudge("++++"))
    assert "Cass arrives in" in (await guarded.gm.press("Run guards")).public
    assert "Guard 3 arrives in Press" in (await guarded.gm("/heist guard", zone="Press")).public


async def test_a_guards_own_sheet_counts_up_to_security(guarded):
    await guarded.gm("/heist sheet", character="Brom", skills="Fight 5, Notice 1")
    assert "- Brom: Notice +1 · Empathy +1 · Fight +3 · Athletics +2" in (await guarded.gm("/heist start")).private
    await guarded.gm.press("Begin")
    assert "Fail (−1): Ada attacks Brom" in (await attack(guarded, "Brom", "0000", "0000")).public


async def test_what_became_of_them_is_on_the_sites_page(guarded):
    await guarded.gm("/guard add", name="Dunn", site="Mint")
    await begin(guarded)
    assert "Brom is taken out, and leaves a body" in (await attack(guarded, "Brom", "++++", "0000")).public
    await guarded.gm("/heist guard", name="Cass", zone="Press", mood="alerted")
    await guarded.gm("/heist end")
    await guarded.gm.press("End the heist")
    assert (await guarded.bo("/site show", site="Mint")).private.splitlines()[1:5] == [
        "Guards",
        "- Brom (vault): was taken out in the heist on day 1",
        "- Cass: was alerted in the heist on day 1",
        "- Dunn",
    ]


async def test_a_guard_can_be_renamed_moved_or_removed_in_mid_heist(guarded):
    await begin(guarded)
    await guarded.gm("/guard rename", guard="Brom", name=nasty("guard"))
    await attack(guarded, nasty("guard"), "+000", "0000")
    assert_inert(guarded)
    await guarded.gm("/guard rename", guard=nasty("guard"), name="Bram")
    await guarded.gm("/site add", name="Gaol")
    await guarded.gm("/guard move", guard="Bram", site="Gaol")
    assert "Bram (Alerted!" in board(guarded).in_words
    await guarded.gm("/guard remove", guard="Bram")
    await guarded.gm.press("Remove")
    assert "Guard 1 (Alerted!" in board(guarded).in_words


async def test_a_hidden_guard_is_revealed_by_taking_a_place(guarded):
    await guarded.gm("/guard add", name="Adder", site="Mint", hidden=True)
    await begin(guarded)
    await guarded.gm("/heist guard", zone="Press")
    assert "Adder" not in (await guarded.ada("/guard list")).private
    assert "Adder arrives" in (await guarded.gm("/heist guard", zone="Press")).public
    assert "Adder" in (await guarded.ada("/guard list")).private


async def test_players_learn_neither_a_guards_numbers_nor_of_a_hidden_one_in_reserve():
    async def story(table, secret):
        await table.gm("/campaign sample", system="heist")
        await table.gm("/guard add", name="Brom", site="Palazzo Lunare")
        await table.gm("/heist sheet", character="Brom", skills=f"Notice {secret}")
        await table.gm("/guard add", name=f"Adder {secret}", site="Palazzo Lunare", hidden=True)
        for player in (table.ada, table.bo):
            await player.press("Join")
        await table.ada.press("My turn")

    await assert_secret(story, 1, 2)
