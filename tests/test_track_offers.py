"""What results offer to tracks."""

import asyncio

import pytest

from bot.rules.heist import terms as heist
from bot.rules.heist.view import steps as heist_steps
from bot.rules.raid import terms as raid
from bot.rules.raid.view import board as raid_board
from bot.rules.raid.view import steps as raid_steps
from cogs.heist.aftermath import step as after_heist_step
from cogs.raid.aftermath import step as after_raid_step
from tests.heist.conftest import begin, mint  # noqa: F401
from tests.raid.conftest import PASS, totals
from tests.raid.test_choices import revealed_at_c2
from tests.support import direct
from tests.support.secrecy import assert_secret
from tests.test_tracks import undo, values


async def swipe(table, **options):
    await table.gm("/guard add", name="Brom", site="Bank")
    await table.ada("/stealth sheet", awareness=6)
    table.next_dice(6, 5, 1, 2)
    return await table.ada("/stealth swipe", site="Bank", **options)


async def test_an_offer_is_taken_once_until_that_is_undone(game):
    result = await swipe(game)
    assert "Take it" not in (await game.bo.press("Keep it", on=result)).buttons
    offer = await game.ada.press("Keep it", on=result)
    button = offer.messages[0].buttons["Take it"]
    await asyncio.gather(*(direct.press(game, seat, button) for seat in (game.ada, game.ada, game.gm)))
    assert values(game) == {"Loot (Ada)": 1}
    await game.restart()
    assert "settled" in (await game.ada.press("Keep it", on=result)).text
    await undo(game)
    again = await game.ada.press("Keep it", on=result)
    await undo(game)
    assert "has been undone" in (await game.ada.press("Take it", on=again)).private
    assert values(game) == {}


async def test_an_offer_can_be_changed_or_left_out(game):
    result = await swipe(game)
    await game.ada.press("Keep it", on=result)
    await game.ada.choose("Change one", "Loot")
    assert not (await game.ada.submit(by="0")).public
    await undo(game)
    await game.ada.press("Keep it", on=result)
    await game.ada.choose("Change one", "Loot")
    assert (await game.ada.submit(holder="Bank")).refused
    await game.ada.choose("Change one", "Loot")
    assert (await game.ada.submit(name="Keys", by="3")).public == "Ada raises their Keys by 3, to 3."


async def test_a_renamed_character_is_asked_about(game):
    result = await swipe(game)
    await game.ada("/character rename", character="Ada", name="Moth")
    assert "choose who has it" in (await game.ada.press("Keep it", on=result)).text
    await game.ada.choose("Change one", "Loot")
    await game.ada.submit(holder="Moth")
    assert values(game) == {"Loot (Moth)": 1}


async def test_what_a_gm_takes_from_a_blind_roll_is_hidden():
    async def story(table, taken):
        await table.gm("/campaign start", name="Night Work")
        await table.gm("/site add", name="Bank")
        await swipe(table, visibility="blind")
        await table.gm.press("View")
        await table.gm.press("Keep it")
        if taken:
            await table.gm.press("Take it")
            assert values(table) == {"Loot (Ada, hidden)": 1}

    await assert_secret(story, True, False, players=("ada",))


async def test_a_sprung_trap_offers_its_damage_and_condition(game):
    await game.ada("/thievery sheet", mastery="Basic")
    trap = {"tier": "Threatening", "damage": "Piercing", "condition": "Bleeding", "dc": 30}
    await game.gm("/thievery trap place", name="Needle", site="Bank", **trap)
    game.next_dice(3, 2, 2)
    await game.gm("/thievery trap spring", trap="Needle", victim="Ada")
    await game.ada.press("Mark the harm")
    await game.ada.press("Take them")
    assert values(game) == {"Bleeding (Ada)": 1, "Damage (Ada)": 5}


async def test_a_found_object_goes_to_its_finder(game):
    await game.gm("/stealth stash", thing="the ledger", site="Bank", total=3)
    await game.ada("/stealth sheet", awareness=6)
    game.next_dice(4, 5)
    await game.ada("/stealth locate", site="Bank")
    await game.ada.press("Keep it")
    await game.ada.press("Take it")
    assert values(game) == {"the ledger (Ada)": 1}


async def test_a_burglary_offers_the_gm_its_loot_and_heat(game):
    await game.gm("/burglary secure", site="Bank", level="Wide Open")
    await game.ada("/burglary sheet", stealth="Master Thief")
    await game.ada("/burglary plan", site="Bank")
    await game.ada.press("Write")
    await game.ada.submit(plan="In by the window.")
    await game.ada.press("Submit")
    await game.gm("/burglary review")
    game.next_dice(4)
    await game.gm.press("Resolve")
    await game.gm.press("Loot and heat")
    await game.gm.press("Take openly")
    assert values(game) == {"Heat (Ada)": 1, "Loot (Ada)": 1}


async def test_a_raids_trap_offers_its_harm(table):
    await revealed_at_c2(table)
    await table.ada.press("My turn")
    await table.ada.press("Vanish…")
    table.next_dice(*totals(PASS))
    await table.ada.choose("Put the decoys", "Vanish, to C1 and C3")
    assert "Take them" not in (await table.bo.press("Mark the harm")).buttons
    await table.ada.press("Mark the harm")
    await table.ada.press("Take them")
    assert values(table) == {"Damage (Ada)": 1, "Hampered (Ada)": 1}


async def test_a_capture_is_marked_once_though_the_heists_end_offers_it_again(mint):  # noqa: F811
    await begin(mint)
    await mint.ada("/heist concede")
    await mint.ada.press("Concede")
    await mint.ada.press("Mark the capture")
    assert (await mint.ada.press("Take it")).public == "Ada raises their Captured by 1, to 1."
    await mint.bo("/heist concede")
    await mint.bo.press("Concede")
    await mint.gm("/heist end")
    await mint.gm.press("End the heist")
    assert "Captured +1 for Ada: marked already" in (await mint.gm.press("Loot and heat")).private
    await mint.gm.press("Take them")
    assert values(mint) == {"Captured (Ada)": 1, "Captured (Bo)": 1, "Heat (campaign)": 3}


def offered(aftermath):
    return [(mark.track, mark.by, mark.character) for mark in aftermath.marks]


def test_a_heist_offers_loot_heat_and_captures():
    fates = (
        heist_steps.FateView("Moth", heist.Status.ACTIVE, inside=False),
        heist_steps.FateView("Wren", heist.Status.CAPTURED, inside=True),
    )
    recap = heist_steps.RecapView("Bank", heist.Ending.COSTLY, 3, 2, 5, True, fates)
    expected = [("Loot", 2, ""), ("Heat", 3, ""), ("Captured", 1, "Wren")]
    assert offered(after_heist_step(heist_steps.StepView((), "", recap))) == expected


@pytest.mark.parametrize(
    ("ending", "status", "expected"),
    [
        (raid.Ending.SUCCESS, raid.Status.OUT, [("Loot", 1, ""), ("Heat", 1, "")]),
        (raid.Ending.CAUGHT, raid.Status.DOWN, [("Heat", 3, ""), ("Captured", 1, "Moth")]),
    ],
)
def test_a_raid_offers_loot_heat_captures_and_a_traps_harm(ending, status, expected):
    moth = raid_board.FigureView("Moth", True, 1, (), False, status, raid.Facing.NORTH, False, False, "")
    recap = raid_board.RecapView("Bank", ending, 1, 1, 4, (moth,), (), False)
    trap = raid_steps.EventView(raid.Happened.TRAPPED, "Moth", 0, 0, None, None, "", "")
    seen = raid_steps.StepView((trap,), "", recap, None, "", False)
    assert offered(after_raid_step(seen)) == [*expected, ("Damage", 1, "Moth"), ("Hampered", 1, "Moth")]
