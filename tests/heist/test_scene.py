"""Fate away from the board."""

import pytest

from bot.core.world import Character
from bot.rules.heist.fate import FateSheet, Stunt
from bot.rules.heist.scene.records import open_questions
from bot.rules.heist.terms import Verb
from tests.heist.conftest import begin, board, corridor, do, fudge, offered
from tests.support.secrecy import assert_secret
from tests.support.state import records_of

EVEN = "0000"


@pytest.fixture
async def inn(table):
    """Ada has an aspect to invoke, and Bo has none."""
    await table.gm("/campaign start", name="Night Work")
    await table.ada("/heist sheet", skills="Rapport 2, Fight 3", aspects="Silver Tongue")
    await table.bo("/heist sheet", skills="Athletics 1, Lore 2")
    return table


async def roll(table, seat, *dice, command="/heist roll", **options):
    table.dice.queue.extend(fudge(*dice))
    return await seat(command, **options)


def sheet(table, name):
    records = records_of(table)
    return records.get(FateSheet, records.find(Character, name).id)


async def test_a_roll_needs_no_gm_and_no_sheet(table):
    said = await roll(table, table.ada, "++00", skill="notice", opposition=1)
    assert said.public == "Success (+1): Ada tries to overcome an obstacle\n[+, +, 0, 0] + 0 Notice = +2 against +1"


async def test_open_rolls_hold_up_nobody_survive_a_restart_and_are_in_the_history_once(inn):
    first = await roll(inn, inn.ada, "--00", skill="Rapport", opposition=3, about="the price")
    assert (await roll(inn, inn.bo, EVEN, skill="Lore", opposition=1)).public.startswith("Success (+1)")
    assert "That is for Ada or the GM" in (await inn.bo.press("Let it stand", on=first)).private
    await inn.restart()
    inn.dice.queue.extend(fudge("++00"))
    said = await inn.ada.choose("Reroll", "Silver Tongue", on=first)
    assert said.public.startswith("Ada invokes Silver Tongue to reroll, paying a fate point.\nSuccess (+1)")
    assert "settled already" in (await inn.ada.press("Let it stand", on=first)).private
    history = (await inn.cy("/history", words="price")).text
    assert (history.count("tries to overcome"), "Fail" in history) == (1, False)
    recap = (await inn.cy("/recap")).text
    assert "Ada tries to overcome the price: Success." in recap
    assert "Fail" not in recap
    await inn.gm("/undo")
    await inn.gm.press("Undo")
    assert (sheet(inn, "Ada").fate_points, len(open_questions(records_of(inn)))) == (3, 1)


async def test_a_doubled_press_acts_once(inn):
    await inn.gm("/heist aspect", name="Happy Hour", invokes=2)
    said = await roll(inn, inn.ada, "----", skill="Rapport", opposition=9)
    await inn.ada.choose("Invoke", "Happy Hour", on=said)
    assert "nothing was done" in (await inn.ada.choose("Invoke", "Happy Hour", on=said)).private
    assert "Happy Hour ×1" in (await inn.ada("/heist scene")).text


async def test_an_attack_is_invoked_by_both_sides_and_the_scenes_end_settles_up(inn):
    await roll(inn, inn.ada, EVEN, EVEN, skill="Fight", action="attack", against="Bo")
    await inn.bo.choose("Invoke", "Silver Tongue")
    assert "Boost (Ada) ×1" in (await inn.bo("/heist scene")).text
    await roll(inn, inn.ada, "+000", EVEN, skill="Fight", action="attack", against="Bo")
    await inn.bo.press("Let it stand")
    assert "Bo takes a 3-shift physical hit" in (await inn.ada.press("Let it stand")).public
    assert (await inn.bo.press("Box 1 + mild")).public == "Bo takes it with stress box 1 and Bruised."
    assert "Physical stress: 2 boxes (1 marked)" in (await inn.bo("/heist sheet")).text
    await inn.bo("/heist concede")
    assert "Bo now has 4 fate points, and had 2." in (await inn.bo.press("Concede")).public
    assert "out of the fight" in (await inn.gm("/heist hit", character="Bo", shifts=1)).text
    assert (await inn.bo("/heist scene", end="scene")).refused
    assert (await inn.gm("/heist scene", end="scene")).public.splitlines()[:-1] == [
        "The scene ends.",
        "A boost that Ada did not use is gone.",
        "Ada gets the 1 fate point paid to invoke their aspects against them.",
        "Bo clears all stress.",
        "Bo is back in the scene.",
    ]
    assert [one.text for one in sheet(inn, "Bo").consequences] == ["Bruised"]


async def test_an_advantage_gives_free_invokes_and_the_gm_can_invoke_for_a_number(inn):
    said = await roll(inn, inn.bo, "+++0", skill="Lore", action="create an advantage", about="Old Maps")
    assert "The crew has Old Maps, with 2 free invokes." in said.public
    await inn.gm("/heist aspect", name="Fog", invokes=1, crew=False)
    await roll(inn, inn.ada, "-000", skill="Rapport")
    assert "The GM can still invoke" in (await inn.ada.choose("Invoke", "Old Maps (free)")).public
    assert "Fail (−1)" in (await inn.gm.choose("Invoke", "Fog (free)")).public
    assert "The crew's: Old Maps ×1\nThe GM's: Fog\n" in (await inn.cy("/heist scene")).text
    assert "Fog is no longer in play" in (await inn.gm("/heist aspect", name="fog", remove=True)).public


async def test_standing_orders_and_a_failed_defence(inn):
    await inn.ada("/heist sheet", invokes="never", hits="never")
    said = await roll(inn, inn.ada, EVEN, skill="Will", action="defend", opposition=2)
    assert said.public.endswith("Ada takes a 2-shift mental hit.\nAda takes it with stress box 2.")
    await inn.ada("/heist sheet", invokes="when it matters")
    assert not (await roll(inn, inn.ada, EVEN, skill="Rapport", opposition=1)).buttons
    assert not (await roll(inn, inn.ada, EVEN, skill="Rapport", opposition=9)).buttons
    assert (await roll(inn, inn.ada, EVEN, skill="Rapport", opposition=3)).buttons == ["Let it stand (Ada)"]
    assert "Bo is taken out" in (await inn.gm("/heist hit", character="Bo", shifts=20)).public
    assert "back in the scene" in (await inn.gm("/heist crew", character="Bo", status="active")).public


async def test_compels(inn):
    await inn.gm("/heist compel", character="Ada", aspect="silver tongue", complication="You promise too much")
    assert (await inn.bo.press("Accept")).refused
    assert "Ada now has 4 fate points, and had 3." in (await inn.ada.press("Accept")).public
    await inn.bo("/heist compel", character="Ada", aspect="Silver Tongue")
    assert (await inn.ada.press("Accept")).refused
    assert "Ada is compelled" in (await inn.gm.press("Accept")).public
    assert "Ada now has 3 fate points, and had 4." in (await inn.ada.press("Refuse")).public
    await inn.ada("/heist compel", character="Ada", aspect="Silver Tongue")
    assert "Ada now has 4" in (await inn.gm.press("Accept")).public
    assert "Ada now has 0 fate points, and had 4." in (await inn.ada("/heist sheet", fate_points=0)).public
    await inn.gm("/heist compel", character="Ada", aspect="Silver Tongue")
    assert "has none" in (await inn.ada.press("Refuse")).private
    assert "is dropped" in (await inn.gm.press("Withdraw")).public


async def test_every_question_has_a_default(inn):
    await inn.gm("/campaign pace", hours=2)
    await roll(inn, inn.ada, EVEN, skill="Athletics", action="defend", opposition=3)
    await inn.gm("/heist compel", character="Bo", aspect="Bookish")
    assert "Ada's invokes on their roll: Fail (−3)" in (await inn.ada("/inbox")).text
    await inn.pass_time(hours=1)
    told = (await inn.pass_time(hours=1.1)).public
    assert "The roll by Ada stands: Fail.\nAda takes a 3-shift physical hit." in told
    assert "The compel of Bookish on Bo is dropped" in told
    await inn.pass_time(hours=1)
    assert "stress box 1 and Bruised" in (await inn.pass_time(hours=1.1)).public
    assert (open_questions(records_of(inn)), sheet(inn, "Bo").fate_points) == ([], 3)


async def test_recovery_takes_a_roll_and_then_a_whole_span(inn):
    await inn.gm("/heist hit", character="Ada", shifts=4)
    await inn.ada.press("Moderate")
    await inn.gm("/heist scene", invokes="never")
    await inn.ada("/heist sheet", fate_points=0)
    assert "+0 against +6" in (await roll(inn, inn.ada, EVEN, command="/heist recover", skill="Lore")).public
    await inn.bo("/heist sheet", invokes="never")
    said = await roll(inn, inn.bo, "+++0", command="/heist recover", skill="Lore", patient="Ada", rename="Splinted")
    assert said.public.endswith("Ada starts to recover from Splinted, which clears after the next whole session.")
    await inn.gm("/heist scene", end="scene")
    assert "Ada refreshes to 3 fate points" in (await inn.gm("/heist scene", end="session")).public
    assert "clears when this session ends" in (await inn.ada("/heist sheet")).text
    assert "Ada recovers from Splinted" in (await inn.gm("/heist scene", end="session")).public


async def test_a_stunt_is_offered_for_its_skill_alone(inn):
    await inn.bo("/heist stunt", name="Archivist", skill="Lore", text="in a library")
    assert not (await roll(inn, inn.bo, EVEN, skill="Athletics")).buttons
    said = await roll(inn, inn.bo, "-000", skill="Lore")
    assert list(said.messages[0].menus) == ["Invoke for +2…"]
    assert "+ 2 Lore + 2 stunt = +3" in (await inn.bo.choose("Invoke", "Archivist (stunt)")).public
    assert not (await roll(inn, inn.bo, EVEN, skill="Lore", stunt="Archivist")).buttons
    assert sheet(inn, "Bo").fate_points == 3


def test_a_stunt_on_the_board_adds_two_once_and_gives_no_reroll():
    game = corridor(stunts=(Stunt("Safecracker", "Burglary"),))
    do(game, Verb.TASK, EVEN, skill="Burglary")
    assert (len(offered(game, Verb.INVOKE)), offered(game, Verb.REROLL)) == (1, [])
    do(game, Verb.INVOKE)
    assert (game.play.roll, game.play.zones[1].task.done, game.sheets[0].fate_points) == (None, True, 0)


async def test_stunts_and_stress_come_into_a_heist_and_its_end_clears_the_stress(mint):
    for number in range(5):
        said = await mint.ada("/heist stunt", name=f"Trick {number}", text="Something")
    assert "Refresh is now 1, and was 2." in said.text
    assert "at most 5 stunts" in (await mint.ada("/heist stunt", name="More", text="Something")).text
    await mint.ada("/heist sheet", fate_points=0)
    await mint.gm("/heist hit", character="Ada", shifts=1)
    await mint.ada.press("Box 1")
    await begin(mint)
    assert "Fate points: Ada 1 · Bo 3\n- Ada: physical stress 1" in board(mint).in_words
    assert "Box 1" not in (await mint.gm("/heist hit", character="Ada", shifts=1)).buttons
    await mint.gm("/heist compel", character="Bo", aspect="Clumsy")
    await mint.bo.press("Accept")
    assert "Fate points: Ada 1 · Bo 4" in board(mint).text
    await mint.ada.press("Box 2")
    await roll(mint, mint.bo, "----", skill="Athletics", action="defend", opposition=20)
    assert "Bo: taken out" in board(mint).in_words
    await mint.gm("/heist end")
    await mint.gm.press("End the heist")
    assert sheet(mint, "Ada").stress == {}


async def test_caps(inn):
    for _ in range(6):
        said = await roll(inn, inn.ada, EVEN, skill="Rapport", opposition=5)
    assert said.public.startswith("Ada has 5 rolls open, which is the most, so the oldest is left to stand.")
    for number in range(21):
        said = await inn.gm("/heist aspect", name=f"{number} ".ljust(200, "*"), invokes=1)
    assert "at most 20 aspects" in said.text
    await inn.bo("/heist sheet", aspects="; ".join(f"Aspect {number}" for number in range(8)))
    said = await roll(inn, inn.ada, EVEN, EVEN, skill="Lore", against="Bo")
    assert len(said.messages[0].menus) == 4
    assert "The scene ends" in (await inn.gm("/heist scene", end="scene")).text


async def test_an_open_scene_is_exported_and_goes_with_its_character(inn):
    await roll(inn, inn.ada, EVEN, skill="Rapport", opposition=5)
    await inn.gm("/heist compel", character="Ada", aspect="Silver Tongue")
    await inn.gm("/heist hit", character="Ada", shifts=1)
    await inn.gm("/heist hit", character="Ada", shifts=2)
    await inn.ada.press("Mild")
    records = records_of(inn)
    assert (records.problem(), len(open_questions(records))) == (None, 3)
    exported = (await inn.gm("/campaign export")).messages[0].files["night-work.json"].decode()
    assert all(f'"heist.{kind}"' in exported for kind in ("roll", "hit", "compel", "scene"))
    records.remove(records.find(Character, "Ada"))
    assert (records.problem(), open_questions(records)) == (None, [])


async def test_a_gms_characters_sheet_stays_secret():
    async def story(table, secret):
        fight, faces, points, physique, box = secret
        await table.gm("/campaign start", name="Night Work")
        await table.ada("/heist sheet", skills="Fight 4")
        await table.gm("/character create", name="Brom", npc=True)
        await table.gm("/character create", name=f"Spy {points}", hidden=True)
        await table.gm("/heist sheet", character=f"Spy {points}", fate_points=0)
        await table.gm(
            "/heist sheet", character="Brom", skills=f"Fight {fight}, Physique {physique}", fate_points=points
        )
        await table.gm("/heist sheet", character="Brom", aspects=f"Burly; Secret {points}")
        await table.gm("/heist stunt", character="Brom", name=f"Stunt {points}", skill="Fight")
        await table.ada("/heist roll", skill="Fight", against="Brom", odds=True)
        await roll(table, table.ada, EVEN, faces, skill="Fight", action="attack", against="Brom")
        await table.ada("/privacy show")
        await table.ada.press("Invoke")
        await table.gm.press("Invoke")
        await table.gm.choose("Invoke", "Burly")
        await table.gm.press("Let it stand")
        await table.gm.press(box)
        await table.ada("/heist scene")
        await table.gm("/heist compel", character="Brom", aspect="Burly")
        await table.gm.press("Accept")
        await table.gm("/heist scene", end="scenario")

    await assert_secret(story, (1, EVEN, 1, 0, "Box 1"), (3, "--00", 6, 3, "Box 4"), players=("ada",))


async def test_a_hit_on_a_hidden_character_brings_them_into_play(inn):
    await inn.gm("/character create", name="Spy", hidden=True)
    assert "no character called" in (await inn.ada("/heist roll", skill="Notice", against="Spy")).text
    assert "Spy is taken out" in (await inn.gm("/heist hit", character="Spy", shifts=20)).public
