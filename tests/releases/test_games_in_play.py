"""Release 0.1.0 left this database in the middle of a heist's roll and of a raid, with these controls posted."""

import json
import shutil
from pathlib import Path

import pytest

from bot.sandbox.table import Sandbox
from bot.ui import Button, Card, Item, Menu, Route
from bot.ui.cards import Post
from tests.raid.conftest import PASS, totals
from tests.support.state import rows

FOLDER = Path(__file__).parent / "0.1.0-in-play"
POSTED = json.loads((FOLDER / "controls.json").read_text("utf-8"))


@pytest.fixture
async def upgraded(tmp_path):
    async with Sandbox.open(Path(shutil.copy(FOLDER / "footpad.sqlite", tmp_path / "footpad.db"))) as table:
        # The sandbox's ids come from its clock, and must not be those that the journal has already.
        await table.pass_time(days=0.001)
        yield table


async def use(table, seat, message, label):
    """Post the old control again, exactly as it was, and use it."""
    custom_id, *value = POSTED[message][label]
    route = Route.parse(custom_id)
    control = Menu("Old menu", route, [Item("Old", value[0])]) if value else Button("Old button", route)
    await table.bot.desk.couriers.to(table.channel.id).post(Post(Card("From 0.1.0", [control])), "")
    await seat("/inbox")
    return await seat.choose("Old menu", "Old") if value else await seat.press("Old button")


async def test_its_history_is_there_and_its_steps_can_be_undone(upgraded):
    assert "Fail (−2): Juniper attempts" in (await upgraded.bo("/history")).private
    assert "+ 2 Security" in (await upgraded.gm("/history")).private
    panel = await upgraded.gm("/undo")
    while "Undo" in panel.buttons:
        panel = await upgraded.gm.press("Undo", on=panel)
        assert not panel.refused
    assert rows(upgraded) == []


async def test_the_waiting_roll_is_answered_from_its_old_card_and_an_old_panel_plays_on(upgraded):
    invoke = "Invoke for +2… Counts Everything (fate point)"
    assert "Tie (+0): Juniper attempts" in (await use(upgraded, upgraded.ada, "heist roll", invoke)).public
    assert "played already" in (await use(upgraded, upgraded.ada, "heist roll", invoke)).private
    assert "no longer means" in (await use(upgraded, upgraded.ada, "heist roll", "Let it stand")).private
    assert "Done: Get a rope" in (await upgraded.ada.press("Let it stand")).public
    skills = await use(upgraded, upgraded.bo, "bo's heist panel", "Do something else… Create an advantage")
    assert "With which skill?" in skills.private
    assert "Moth waits." in (await use(upgraded, upgraded.bo, "bo's heist panel", "Pass")).public
    assert "Security Fair" in (await use(upgraded, upgraded.gm, "heist board", "GM")).private


async def test_the_raid_plays_on_from_its_old_panels_and_board(upgraded):
    upgraded.next_dice(*totals(PASS))
    assert "Juniper goes from A9 to B9" in (await use(upgraded, upgraded.ada, "ada's raid panel", "→")).public
    assert "Moth ends their turn" in (await use(upgraded, upgraded.bo, "bo's raid panel", "End turn")).public
    assert "Traps: H7" in (await use(upgraded, upgraded.gm, "raid board", "GM")).private


async def test_its_games_go_on_by_the_clock_once_it_has_a_pace(upgraded):
    upgraded.dice.otherwise = lambda count, sides: [2] * count
    await upgraded.gm("/campaign pace", hours=24)
    told = (await upgraded.pass_time(hours=24)).public
    assert "For Juniper, the default: Let it stand" in told
    assert "For Moth, the default: End turn" in told
