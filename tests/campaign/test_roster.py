import pytest

from bot.campaign import roster
from tests.support.state import rows


async def test_a_player_has_several_characters_and_one_is_active(game):
    for name in ("Wren", "Zoë"):
        await game.ada("/character create", name=name)
    assert (await game.ada("/character show")).verdict == "Zoë"
    await game.ada("/character use", character="WREN")
    assert (await game.ada("/character show")).verdict == "Wren"
    assert "already a character called Zoë" in (await game.bo("/character create", name="zoe")).private


async def test_only_the_owner_or_a_gm_acts_as_a_character(game):
    await game.ada("/character create", name="Wren")
    for command, options in (("use", {}), ("rename", {"name": "Mine"}), ("remove", {})):
        assert "not your character" in (await game.bo(f"/character {command}", character="Wren", **options)).private
    assert await game.bo.suggestions("/stealth sneak", "character") == []
    assert await game.gm.suggestions("/stealth sneak", "character") == ["Wren"]
    assert (await game.bo("/character create", name="Spy", npc=True)).refused
    await game.gm("/character give", character="Wren", user=game.bo)
    assert (await game.bo("/character show")).verdict == "Wren"
    assert (await game.ada("/character show")).refused


@pytest.mark.parametrize(("name", "cause"), [("x" * 81, "at most 80"), ("\u200b \u202e", "visible character")])
async def test_a_bad_name_is_refused(game, name, cause):
    assert cause in (await game.gm("/site add", name=name)).private


async def test_the_caps_on_text_characters_and_guards(game, monkeypatch):
    monkeypatch.setattr(roster, "MAX_CHARACTERS", 1)
    monkeypatch.setattr(roster, "MAX_GUARDS", 1)
    assert "the most is 1,000" in (await game.gm("/site add", name="Mint", notes="x" * 1001)).private
    assert [(await game.ada("/character create", name=name)).refused for name in "AB"] == [False, True]
    assert [(await game.gm("/guard add", name=name, site="Bank")).refused for name in "CD"] == [False, True]


async def test_renaming_keeps_every_link(game):
    await game.gm("/stealth guard", name="Brom", site="Bank", awareness=4, post="Gate")
    await game.gm("/site rename", site="Bank", name="Mint")
    await game.gm("/guard rename", guard="Brom", name="Bram")
    assert (await game.ada("/guard list", site="Mint")).text == "Guards\n- Bram: Mint (Gate)"
    assert "Awareness 4" in (await game.gm("/guard show", guard="Bram")).text


async def test_moving_a_guard(game):
    await game.gm("/site add", name="Mint")
    await game.gm("/guard add", name="Brom", site="Bank", post="Gate")
    assert await game.ada.suggestions("/stealth sneak", "post", site="Bank") == ["Gate"]
    assert await game.ada.suggestions("/stealth sneak", "post", site="Mint") == []
    await game.gm("/guard move", guard="Brom", site="Mint")
    assert (await game.ada("/site list")).text == "Sites\n- Bank\n- Mint: 1 guard"


async def test_removing_something_in_use_says_what_depends_on_it_and_asks_first(game):
    await game.gm("/stealth guard", name="Brom", site="Bank", awareness=4)
    question = await game.gm("/site remove", site="Bank")
    assert question.private == "Remove Bank?\nThese go too:\n- Brom's Stealth sheet\n- the guard Brom"
    assert len(rows(game)) == 3
    await game.restart()
    assert (await game.gm.press("Remove")).private == "Bank is removed."
    assert rows(game) == []


async def test_join_hands_out_each_ready_made_character_once(table):
    await table.gm("/campaign sample", system="stealth")
    seats = [table.ada, table.bo, table.cy, table.gm]
    assert [(await seat.press("Join")).public.split()[3] for seat in seats] == ["Juniper.", "Moth.", "Tallow.", "Wren."]
    assert "joined already" in (await table.ada.press("Join")).private
    assert "is taken" in (await (await table.seat("late")).press("Join")).private


async def test_a_sample_overwrites_nothing(game):
    await game.ada("/character create", name="Moth")
    await game.gm("/campaign sample", system="stealth")
    before = rows(game)
    await game.gm("/campaign sample", system="2d stealth")
    assert {row for row in before if row[0] != "job"} < set(rows(game))
    assert "Moth 2" in (await game.ada("/character list")).text
    assert "No sheets yet" in (await game.ada("/character show")).text
