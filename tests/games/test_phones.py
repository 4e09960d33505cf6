"""Boards, panels and sheets on a narrow screen."""

from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageColor

from bot.ui.crowds import packed
from bot.ui.drawing import GREEN
from tests.heist.conftest import board
from tests.raid.conftest import open_floor
from tests.raid.test_at_the_table import set_up

RED = 4
PAD = [["↖\ufe0e", "↑", "↗\ufe0e"], ["←", "↻", "→"], ["↙\ufe0e", "↓", "↘\ufe0e"]]
ON_THE_MAP = {
    "heist": [
        "Moon Vault: Open the moon lock (Burglary)",
        "Outside the House: Juniper · leads to Garden Wall",
    ],
    "raid": ["Sentry 1: at H9, facing west", "Juniper: decoys at A9 and A8", "Objectives: I2 · Ways out: A9"],
}
BESIDE_IT = {
    "heist": "Palazzo Lunare\nExchange 1. Waiting for: Juniper.\nFate points: Juniper 3\n"
    "Free to Join: Moth, Tallow and Wren\nAnyone's to invoke: A Masked Ball in Full Swing",
    "raid": "Tar Street Warehouse\nRound 1. The sentries are unaware. Waiting for: Juniper.",
}


async def sample_board(table, system, channel, *, quiet=False):
    gm, ada = table.gm.at(channel), table.ada.at(channel)
    await gm("/campaign sample", system=system)
    if quiet:
        await gm("/campaign pace", hours=24)
    await ada.press("Join")
    return [message for message in ada.sees if "Map in text" in message.buttons][-1]


@pytest.mark.parametrize("system", ["heist", "raid"])
@pytest.mark.parametrize("quiet", [False, True], ids=["live", "quiet"])
async def test_a_board_leaves_to_its_picture_what_that_shows(table, system, quiet):
    shown = await sample_board(table, system, table.channel, quiet=quiet)
    assert BESIDE_IT[system] in shown.text
    in_text = (await table.ada.press("Map in text")).private
    for words in ON_THE_MAP[system]:
        assert (words in shown.text, words in shown.alt, words in in_text) == (False, True, True)


@pytest.mark.parametrize("system", ["heist", "raid"])
@pytest.mark.parametrize("quiet", [False, True], ids=["live", "quiet"])
async def test_a_board_with_no_picture_says_it_all(table, system, quiet):
    shown = await sample_board(table, system, await table.add_channel("plain", attach_files=False), quiet=quiet)
    assert shown.files == {}
    for words in (BESIDE_IT[system], *ON_THE_MAP[system]):
        assert words in shown.text


def labels(panel):
    return [[button["label"] for button in row] for row in panel.messages[0].rows[-3:]]


async def test_the_pad_is_three_by_three_with_one_short_button_beside_each_row(table):
    await sample_board(table, "raid", table.channel)
    panel = await table.ada.press("My turn")
    assert labels(panel) == [[*PAD[0], "Switch"], [*PAD[1], "End turn"], [*PAD[2], "Head for…"]]
    assert "Moving from A8" in (await table.ada.press("Switch")).private
    await table.gm("/raid figure", name="Sentry 1", facing="North")
    assert "Moving from A8" in (await table.ada.press("↻")).private


async def test_the_pad_keeps_its_shape_in_a_solo_game(table):
    top, middle, bottom = labels(await table.ada("/play", solo="raid"))
    assert [top, middle] == [[*PAD[0], "Switch"], ["←", "?", "→", "End turn"]]
    assert bottom == [*PAD[2], "Head for…", "Play for me"]


async def test_an_arrow_out_of_the_zone_is_red_and_the_panel_says_why(table):
    await set_up(table, open_floor(",", I1="^"))
    await table.gm("/raid start", site="Mint")
    await table.ada.press("Join")
    await table.gm("/raid figure", name="Ada", square="B9")
    panel = await table.ada.press("My turn")
    red = [one["label"] for row in panel.messages[0].rows for one in row if one.get("style") == RED]
    assert (red, [row[:3] for row in labels(panel)]) == (["←"], PAD)
    assert "Out of the zone: ←" in panel.private


@pytest.mark.parametrize("count", range(1, 20))
def test_no_token_in_a_crowd_lies_on_another_or_outside_its_space(count):
    size, corners = packed(count, 208, 52, largest=52, smallest=26)
    assert len(corners) == min(count, 16)
    assert all(0 <= x <= 208 - size and 0 <= y <= 52 - size for x, y in corners)
    assert all(
        max(abs(x - other_x), abs(y - other_y)) >= size for (x, y), (other_x, other_y) in combinations(corners, 2)
    )


async def test_the_way_in_still_shows_with_the_crew_on_it(table):
    await sample_board(table, "raid", table.channel)
    for player in (table.bo, table.cy):
        await player.press("Join", on=board(table))
    picture = Image.open(BytesIO(board(table).files["picture.png"]))
    a9 = picture.crop((34, 666, 106, 738))
    assert ImageColor.getrgb(GREEN) in [colour for _, colour in a9.getcolors(72 * 72)]


@pytest.mark.parametrize(
    ("system", "sheet"),
    [
        ("burglary", ["Stealth: Master Thief · can handle up to Well-Secured"]),
        ("stealth", ["Locate +3 · Sneak +2 · Awareness 6 · Willpower 4 · attentive"]),
        (
            "heist",
            [
                "Burglary +4 · Notice +3 · Stealth +3",
                "- Other skills: Athletics +2 · Will +1",
                "- Aspects: No Lock Has Said No Twice · Counts Everything",
                "- 3 fate points",
                "- Physical stress: 2 boxes",
                "- Mental stress: 3 boxes",
            ],
        ),
        (
            "raid",
            [
                "Subterfuge 12 · Perception 11 · Scholarship 11",
                "- Other scores: attack 8 · defence 8 · appearance 8 · speed 4",
                "- Standing orders: duck yes · reveal ask · shove yes",
            ],
        ),
        (
            "thievery",
            [
                "Expert (d8): Breaching, Savvy, Luck Pool and Set Trap",
                "- Tier 4 (d6): Intelligence and Perception",
                "- Tier 3 (d4): Strength, Agility, Physique, Endurance, Wisdom and Charisma",
                "- Luck: 5 of 5 uses left",
                "- Purse: 3 gs",
            ],
        ),
    ],
)
async def test_a_sheet_opens_with_what_they_are_good_at(table, system, sheet):
    await table.gm("/campaign sample", system=system)
    await table.ada.press("Join")
    assert (await table.ada("/character show")).private.splitlines()[3:] == sheet
