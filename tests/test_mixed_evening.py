"""Fate's questions, an ask, tracks, a fight and a write-up, all open at once."""

import asyncio
import copy
import json

import pytest

from bot.core.asks.records import Ask
from bot.core.world import Character
from bot.rules.heist.fate import FateSheet
from bot.rules.heist.scene.records import open_questions
from tests.burglary.steps import open_first
from tests.heist.conftest import fudge
from tests.support import direct
from tests.support.secrecy import assert_secret
from tests.support.state import records_of, rows
from tests.test_tracks import undo


async def set_the_table(table):
    await table.gm("/campaign start", name="Night Work")
    await table.ada("/character create", name="Inkfoot")
    await table.ada("/heist sheet", skills="Rapport 3", aspects="Greedy")
    await table.bo("/heist sheet", skills="Notice 1")
    await table.gm("/character create", name="Fence", npc=True)


@pytest.fixture
async def busy(table):
    """Everything waits for Ada, or is about her character."""
    await set_the_table(table)
    await table.gm("/burglary secure", site="Hall", level="Well-Secured")
    await table.ada("/burglary sheet", stealth="Master Thief")
    await table.bo("/burglary sheet", stealth="Master Thief")
    await table.bo("/burglary plan", site="Hall")
    await table.bo.choose("Invite", "Inkfoot")
    await open_first(table.ada)
    await table.ada.press("Accept")
    await table.bo.press("Write")
    await table.bo.submit(plan="In and out.")
    await table.bo.press("Submit")
    await table.gm("/burglary review")
    table.next_dice(4)
    await table.gm.press("Roll and write up")
    await table.gm.press("Write it up")
    await table.gm.submit(story="A dog barks once.")

    await table.ada("/initiative", roll="15")
    await table.bo("/initiative", roll="5")
    await table.gm("/initiative", character="Fence", roll="9", hidden=True)
    await table.gm.press("Begin")
    await table.ada("/track add", name="Coin", start=30)
    await table.gm("/track add", name="Curse", character="Inkfoot", hidden=True)
    await table.gm("/ask", dice="Notice", vs="Fair", hidden=True)
    table.next_dice(*fudge("0000"))
    await table.bo.press("Roll")
    table.next_dice(*fudge("--00"))
    await table.ada("/heist roll", skill="Rapport")
    await table.gm("/heist compel", character="Inkfoot", aspect="Greedy")
    await table.gm("/heist hit", character="Inkfoot", shifts=2)
    return table


def fate_points(table):
    records = records_of(table)
    return records.need(FateSheet, records.find(Character, "Inkfoot").id).fate_points


async def exported(table):
    ((_, content),) = (await table.gm("/campaign export")).messages[0].files.items()
    return json.loads(content)


async def test_an_erased_player_holds_nothing_up(busy):
    await busy.gm("/campaign pace", hours=24)
    await busy.ada("/privacy erase")
    await busy.ada.press("Erase my data")
    assert not [row for row in rows(busy) if "Inkfoot" in row[-1] or str(busy.ada.id) in row[-1]]
    for label in ("Accept", "Box 2", "Let it stand"):
        assert (await busy.gm.press(label)).refused
    assert "Inkfoot" not in (await busy.gm("/inbox")).private
    assert "Bo's turn in the fight" in (await busy.bo("/inbox")).private
    await busy.gm("/burglary review")
    assert "sent word" in (await busy.gm.press("Send")).public
    assert "A dog barks once." in (await busy.bo("/recap")).private
    await busy.pass_time(hours=25)
    records = records_of(busy)
    assert ([ask.closed for ask in records.all(Ask)], records.problem()) == ([True], None)


async def test_an_import_plays_on_with_everything_open(busy):
    await busy.gm("/campaign import", file=("night.json", json.dumps(await exported(busy)).encode()))
    await busy.gm.press("Import")
    assert "Waiting for you: 5" in (await busy.ada("/inbox")).private
    busy.next_dice(*fudge("0000"))
    for label, told in (
        ("Box 2", "Inkfoot"),
        ("Accept", "4 fate points"),
        ("Let it stand", "stands"),
        ("Roll", "The group's Notice"),
        ("Next", "It is Bo's turn"),
    ):
        inbox = await busy.ada("/inbox")
        for number in [button for button in inbox.buttons if button.startswith("Open")]:
            opened = await busy.ada.press(number, on=await busy.ada("/inbox"))
            if any(button.startswith(label) for button in opened.buttons):
                break
        assert told in (await busy.ada.press(label, on=opened)).public
    assert "Nothing is waiting" in (await busy.ada("/inbox")).private
    assert "to 10" in (await busy.ada("/track change", track="Coin", by=-20)).public
    await busy.gm("/burglary review")
    assert "sent word" in (await busy.gm.press("Send")).public


async def test_each_answer_can_be_undone_and_given_again(busy):
    for label in ("Box 2", "Accept", "Let it stand", "Next", "+1"):
        before = rows(busy)
        assert not (await busy.ada.press(label)).refused
        assert rows(busy) != before
        await undo(busy)
        assert rows(busy) == before
    assert "Waiting for you: 5" in (await busy.ada("/inbox")).private
    assert "Inkfoot" in (await open_first(busy.ada)).private
    assert "accepts the compel" in (await busy.ada.press("Accept")).public


async def test_undoing_a_scenes_end_says_so_and_opens_its_questions_again(busy):
    await busy.gm("/heist scene", end="scene")
    assert "GM undid this: The scene ends." in (await undo(busy)).public
    assert len(open_questions(records_of(busy))) == 3


async def test_simultaneous_answers_act_once(table):
    await set_the_table(table)
    compel = (await table.gm("/heist compel", character="Inkfoot", aspect="Greedy")).messages[-1].buttons
    presses = [(table.ada, "Accept"), (table.gm, "Withdraw"), (table.ada, "Refuse"), (table.gm, "Accept")]
    await asyncio.gather(*(direct.press(table, seat, compel[label]) for seat, label in presses))
    assert fate_points(table) == 4
    table.next_dice(*fudge("----"))
    rolled = await table.ada("/heist roll", skill="Rapport")
    menu = rolled.messages[-1].menus["Invoke for +2…"]
    invoke = menu["custom_id"], menu["options"][0]["value"]
    await asyncio.gather(*(direct.press(table, seat, *invoke) for seat in (table.ada, table.gm, table.ada)))
    assert fate_points(table) == 3


async def test_the_secrets_of_several_features_together_stay_secret():
    async def story(table, secret):
        await set_the_table(table)
        await table.gm("/campaign log", channel=await table.add_channel("log"))
        await table.gm("/heist sheet", character="Fence", skills=f"Will {secret}, Notice {secret}")
        await table.ada("/initiative", roll="15")
        table.next_dice(6 - secret)
        await table.gm("/initiative", character="Fence", roll="1d6+Notice")
        await table.gm("/track add", name=f"Curse {secret}", character="Fence", hidden=True, start=secret)
        await table.gm("/track change", track=f"Curse {secret}")
        table.next_dice(secret)
        await table.gm("/initiative", name=f"Archer {secret}", roll="1d20+13", hidden=True)
        await table.gm.press("Begin")
        await table.gm("/ask", dice="1d20", vs=str(secret + 10), hidden=True)
        table.next_dice(2)
        await table.ada.press("Roll")
        await table.gm.press("Close")
        await table.ada("/track change", track="Curse 1")
        await table.ada("/initiative", character="Archer 1")
        await table.ada("/roll", dice="1d6+Will", character="Fence")
        await table.ada.press("Next")
        await table.gm("/campaign day")
        await table.gm.press("GM")
        await table.gm.press("End the fight")
        await undo(table)

    await assert_secret(story, 1, 3)


async def test_a_file_past_a_cap_is_refused(busy):
    whole = await exported(busy)
    for kind, copies, reason in (
        ("track", 25, "at most 25 tracks"),
        ("track", 1_000, "more than 1,000 tracks"),
        ("initiative.fight", 10, "at most 10 fights"),
        ("ask", 10, "at most 10 open asks"),
        ("heist.hit", 98, "At most 100 rolls, hits and compels"),
    ):
        file = copy.deepcopy(whole)
        items = file["records"][kind]["items"]
        for number in range(copies):
            items.append(items[0] | {"id": f"copy{number}"} | ({"name": f"Copy {number}"} if kind == "track" else {}))
        assert reason in (await busy.gm("/campaign import", file=("night.json", json.dumps(file).encode()))).private
