import asyncio

import pytest

from bot.core.asks import view
from bot.core.asks.records import Ask
from bot.core.asks.terms import MAX_ASKED
from cogs.ask import wording
from tests.support import direct
from tests.support.secrecy import assert_secret
from tests.support.state import query, records_of


async def set_up(table):
    await table.gm("/campaign start", name="Night Work")
    for seat, name, notice in ((table.ada, "Moth", 3), (table.bo, "Wren", 1)):
        await seat("/character create", name=name)
        await seat("/heist sheet", skills=f"Notice {notice}")


@pytest.fixture
async def crew(table):
    await set_up(table)
    return table


def card(table):
    return [one for one in table.cy.sees if one.text.startswith("The GM ask")][-1]


async def history(seat):
    return (await seat("/history")).private


async def test_each_player_rolls_once_and_the_last_closes_it(crew):
    asked = await crew.gm("/ask", dice="notice", vs="Fair")
    assert sorted(asked.messages[-1].pings) == ["ada", "bo"]
    assert "Fate heist, against Fair (+2)\nStill to roll: Moth and Wren" in asked.public
    crew.next_dice(3, 3, 2, 2)
    await crew.ada.press("Roll")
    assert "- Moth: Success with style · [+, +, 0, 0] + 3 Notice = 5\nStill to roll: Wren" in card(crew).text
    assert (await history(crew.cy)).count("Moth") == 1
    assert "rolled for this already" in (await crew.ada.press("Roll")).private
    assert (await crew.ada.press("Close")).refused
    await crew.restart()
    crew.next_dice(1, 2, 2, 2)
    closed = await crew.bo.press("Roll")
    assert "The group's Notice: Success with style (1 Success with style, 1 Fail)" in closed.public
    assert list(card(crew).buttons) == ["GM view"]
    assert "The group's Notice" in (await crew.cy("/recap")).private
    await crew.gm("/undo")
    await crew.gm.press("Undo")
    assert "Still to roll: Wren" in card(crew).text
    assert (await history(crew.cy)).count("(undone)") == 1


async def test_nobody_rolls_twice_however_many_presses_overlap(crew):
    await crew.gm("/ask", dice="1d6")
    buttons = card(crew).buttons
    presses = [(crew.ada, "Roll"), (crew.bo, "Roll"), (crew.gm, "Roll for the absent")] * 7
    await asyncio.gather(*(direct.press(crew, seat, buttons[label]) for seat, label in presses))
    rollers = query(crew.database, "SELECT user FROM journal WHERE visibility IS NOT NULL ORDER BY user")
    assert rollers == sorted([(str(crew.ada.id),), (str(crew.bo.id),)])


@pytest.mark.parametrize(
    ("sheet", "options", "dice", "vs", "faces", "line"),
    [
        ("raid", {"subterfuge": 12}, "Subterfuge", "Penalty", (4, 4, 3),
         "Failure · [4, 4, 3] = 11 against Subterfuge 12 with a penalty, so 10"),
        ("stealth", {"awareness": 5, "sneak": 2}, "Sneak", "12", (2, 3),
         "Uncertain · [2, 3] + 5 Awareness + 2 Sneak = 12"),
        ("stealth", {"awareness": 5}, "Locate", "30", (6, 6), "Found · [6, 6] + 5 Awareness = 17"),
        ("thievery", {"mastery": "Basic"}, "Agility and Thievery", "Easy", (1, 1), "Failure · [1, 1] = 2"),
        ("burglary", {"stealth": "Quiet"}, "Stealth · Burglary", "Weakly Secure", (1,),
         "Seen · [1] = 1 against Weakly Secure, as Quiet"),
        ("heist", {"skills": "Will 2"}, "1d6+Will", "<= 5", (3,), "Success · [3] + 2 Will = 5"),
    ],
)  # fmt: skip
async def test_every_system_judges_its_own_check(game, sheet, options, dice, vs, faces, line):
    await game.ada(f"/{sheet} sheet", **options)
    await game.gm("/ask", dice=dice, vs=vs)
    game.next_dice(*faces)
    await game.ada.press("Roll")
    assert f"- Ada: {line}" in card(game).text


async def test_at_the_deadline_the_absent_are_rolled_for_each_with_their_own_audience(crew):
    await crew.cy("/character create", name="Sheetless")
    await crew.gm("/campaign pace", hours=24)
    assert "Sheetless will need" in (await crew.gm("/ask", dice="Notice", vs="2", visibility="gm")).private
    assert "The GM asks you for Notice" in (await crew.bo("/inbox")).private
    assert "Wren has yet to roll Notice" in (await crew.pass_time(hours=13)).public
    crew.next_dice(*[2] * 8)
    lapsed = await crew.pass_time(hours=12)
    assert "The rolls for Notice are with the GM.\nDid not roll: Sheetless" in lapsed.public
    assert query(crew.database, "SELECT * FROM waits") == []
    mine = await history(crew.bo)
    assert ("Wren" in mine, "Moth" in mine) == (True, False)
    assert "- Wren (rolled for them): Fail" in (await crew.bo.press("My roll")).private
    await crew.gm.press("GM view")
    assert "- Moth (rolled for them): Success" in (await crew.gm.press("Reveal")).public
    assert "Moth" in await history(crew.bo)


async def test_a_hidden_difficulty_is_secret():
    async def story(table, difficulty):
        await set_up(table)
        await table.gm("/ask", dice="1d1+Notice", vs=difficulty, hidden=True)
        await table.ada.press("Roll")
        await table.gm.press("Roll for the absent")

    await assert_secret(story, "8", "9", players=("ada",))


@pytest.mark.parametrize(("visibility", "player"), [("blind", "ada"), ("gm", "bo")])
async def test_secret_and_blind_rolls_are_secret(visibility, player):
    async def story(table, face):
        await set_up(table)
        await table.gm("/ask", dice="1d6", vs="4", visibility=visibility)
        table.next_dice(face, 1)
        await table.ada.press("Roll")
        await table.gm.press("Roll for the absent")

    await assert_secret(story, 1, 6, players=(player,))


async def test_a_shared_name_is_asked_about_once(crew):
    await crew.ada("/thievery sheet", mastery="Basic", physique=5)
    assert sorted((await crew.gm("/ask", dice="Physique", vs="2")).buttons) == ["Fate heist", "Thievery"]
    question = await crew.gm("/ask", dice="1d1+Physique", who="Moth")
    await crew.gm.press("Thievery", on=question)
    assert (await direct.press(crew, crew.gm, question.messages[0].buttons["Thievery"])).failed
    assert "not asked" in (await crew.bo.press("Roll")).private
    assert "Moth's 1d1+Physique: 6" in (await crew.ada.press("Roll")).public


async def test_with_no_characters_anyone_can_roll_the_gms_saved_roll(game):
    await game.gm("/macro save", name="luck", dice="1d1+1")
    await game.gm("/ask", dice="luck")
    await game.gm("/macro delete", name="luck")
    assert "you now have one: Ada" in (await game.ada.press("Roll")).private
    await game.bo.press("Roll")
    assert "highest 2, lowest 2" in (await game.gm.press("Close")).public


async def test_refusals_and_suggestions(crew):
    for options, reason in [
        ({"dice": "Notise"}, "Did you mean Notice?"),
        ({"dice": "Notice", "vs": "99"}, "from -9 to 20"),
        ({"dice": "1d20 vs 5", "vs": "6"}, "a test of their own"),
        ({"dice": "1d20 vs 5", "hidden": True}, "Give it as vs"),
        ({"dice": "2#1d20"}, "one roll from each"),
        ({"dice": " "}, "Expected dice"),
        ({"dice": "1d20", "who": "Moth, Nobody"}, "no character called"),
    ]:
        assert reason in (await crew.gm("/ask", **options)).private
    assert (await crew.gm.suggestions("/ask", "dice", "noti"))[0] == "Notice · Fate heist"
    assert await crew.gm.suggestions("/ask", "vs", "fai", dice="Notice · Fate heist") == ["Fair"]
    assert await crew.gm.suggestions("/ask", "who", "Moth, w") == ["Moth, Wren"]


async def test_open_asks_are_capped_and_closed_ones_do_not_pile_up(game, monkeypatch):
    monkeypatch.setattr("cogs.ask.setup.MAX_OPEN", 1)
    monkeypatch.setattr("cogs.ask.setup.CLOSED_KEPT", 1)
    for _ in range(3):
        await game.gm("/ask", dice="1d6")
        assert "at most 1 open" in (await game.gm("/ask", dice="1d6")).private
        await game.gm.press("Close")
    assert [ask.number for ask in records_of(game).all(Ask)] == [2, 3]
    assert len([one for one in game.cy.sees if one.text.startswith("The GM asked")]) == 3


def test_the_longest_card_fits():
    question = view.QuestionView("*" * 300, "", "*" * 200, "9" * 9, view.Secrecy.PUBLIC)
    result = view.ResultView(10**9, "*" * 300, "Success with style", view.Grade.GOOD, "*" * 200, absent=True)
    seen = view.AskView("a", question, (("*" * 80, result),) * MAX_ASKED, (), None, closed=True)
    assert len(wording.card(seen).text) < 3_500


async def test_an_ask_is_exported_and_loses_an_erased_player(crew):
    await crew.gm("/ask", dice="1d1")
    await crew.ada.press("Roll")
    await crew.ada("/privacy erase")
    await crew.ada.press("Erase my data")
    exported = (await crew.gm("/campaign export")).messages[0].files
    assert b"Moth" not in b"".join(exported.values())
    (stored,) = records_of(crew).all(Ask)
    assert [place.result for place in stored.places] == [None]
    assert records_of(crew).problem() is None
    assert "Wren's 1d1: 1" in (await crew.bo.press("Roll")).public
