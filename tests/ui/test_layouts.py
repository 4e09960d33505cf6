"""Cards as Components V2, from which a message cannot go back, and commands that can be tapped."""

from io import BytesIO

import discord
import pytest
from PIL import Image

from bot.core.errors import UserError
from bot.core.text import code, escape
from bot.sandbox import shown
from bot.ui import Button, Card, Item, Menu, Nature, Route, TableCog, action, command, responder
from bot.ui.cards import File, Picture, Post
from bot.ui.command_mentions import CommandMentions
from bot.ui.drawing import png
from data import boards
from tests.heist.conftest import board
from tests.support.state import query

DOT = Picture(png(Image.new("RGB", (1, 1))), "A dot.\nIt is *black*\nIt is small")
CARDS = {}
"""What the test wants shown, by the name that it asks for."""


@command("show", Nature.READS)
def show(turn):
    """Answer with the test's card"""
    turn.reply(CARDS["first"])


@command("deny", Nature.READS)
def deny(turn):
    """Refuse in the test's words"""
    raise UserError(CARDS["refusal"])


@action("cards.next", Nature.READS)
def turn_over(turn):
    turn.outbox.refreshed = CARDS["next"]


@action("cards.pick", Nature.READS)
async def pick(turn):
    if meanwhile := CARDS.get("meanwhile"):
        await meanwhile()
    raise UserError("Not that one.")


NEXT = Button("Next", Route.to("cards.next").anywhere())
PICK = Menu("Pick…", Route.to("cards.pick").anywhere(), [Item("One", "1")])


class Cards(TableCog):
    pass


@pytest.fixture
async def stage(table):
    await table.add_cog(Cards)
    yield table
    CARDS.clear()


async def shown_to(seat, card):
    CARDS["first"] = card
    (message,) = (await seat("/show")).messages
    return message


async def posted(table, card):
    await table.bot.desk.couriers.to(table.channel.id).post(Post(card), "")
    (message,) = (await table.pass_time()).messages
    return message


def kinds(message):
    return [part["type"] for part in message.components]


async def test_a_roll_is_an_embed(table):
    (message,) = (await table.ada("/roll", dice="d1")).messages
    assert (message.is_layout, len(message.embeds)) == (False, 1)


async def test_a_picture_stands_between_the_text_and_the_buttons(ball_board):
    assert kinds(ball_board) == [shown.CONTAINER, shown.GALLERY, shown.ROW, shown.ROW]
    assert "Palazzo Lunare" in ball_board.alt


@pytest.fixture
async def ball_board(table):
    await table.gm("/campaign sample", system="heist")
    await table.ada.press("Join")
    return board(table)


async def test_both_shapes_read_the_same(stage):
    text = "### **Title**\n- Use `/site add`\n-# Small print"
    layout = await shown_to(stage.ada, Card(text))
    stage.bot.desk.couriers.commands = CommandMentions()
    embed = await shown_to(stage.ada, Card(text))
    assert (layout.is_layout, embed.is_layout) == (True, False)
    assert layout.markdown == embed.markdown == "### **Title**\n- Use `/site add`\n\n_Small print_"


async def test_a_mention_has_the_id_of_its_top_level_command_even_after_a_restart_with_no_sync(game):
    syncs = game.requests("PUT", "/commands")
    await game.restart()
    (message,) = (await game.ada("/help", topic="campaigns")).messages
    root = next(command["id"] for command in game.commands if command["name"] == "campaign")
    assert f"</campaign gm add:{root}> names another" in message.components[0]["components"][0]["content"]
    assert game.requests("PUT", "/commands") == syncs


@pytest.mark.parametrize(
    "text",
    [
        "`/roll dice:2d6`",
        "`/site`",
        "`/site haunt`",
        "Use /site add",
        "```\n`/site add`\n```",
        escape("`/site add` or </site add:1>"),
        code("/site add"),
    ],
    ids=["an example", "a group", "no command", "bare", "a block", "a user's words", "a user's code"],
)
async def test_what_is_not_just_the_name_of_a_command_stays_as_it_is(stage, text):
    message = await shown_to(stage.ada, Card(text))
    assert (message.is_layout, message.markdown) == (False, text)


@pytest.mark.parametrize(
    ("text", "mentions"),
    [
        ("Add it first with /site add.", ["/site add"]),
        ("Use /roll or /odds. /campaign gm add names another.", ["/roll", "/odds", "/campaign gm add"]),
        ("Allow another with /heist crew acted:False.", []),
        ("Try /roll 2d6, or /rolling, or /site.", []),
        ("There is no site called “the way in /site add”. See /site list.", ["/site list"]),
        ("/site add has had their try at /site list.", []),
    ],
)
async def test_a_refusal_has_mentions_where_it_gives_advice(stage, text, mentions):
    CARDS["refusal"] = text
    (message,) = (await stage.ada("/deny")).messages
    assert (message.refusal, message.text, message.mentions) == (True, text, mentions)


async def test_a_refusal_makes_no_mention_of_what_was_typed(game):
    await game.gm("/site add", name="Hall with /undo")
    (message,) = (await game.gm("/site add", name="Hall with /undo")).messages
    assert "Hall with /undo" in message.text
    assert (message.refusal, message.mentions) == (True, [])


async def test_mentions_give_way_before_any_text_does(stage):
    message = await shown_to(stage.ada, Card("`/site add` " * 300, [NEXT]))
    assert (message.text.count("/site add"), message.mentions, message.files) == (300, [], {})


async def test_the_fullest_layout_fits_and_pings(stage):
    buttons = [Button(str(number), Route.to("cards.next", number)) for number in range(25)]
    text = "\n".join(f"line {number:04}" for number in range(400))
    card = Card(text, buttons, pings=[str(stage.bo.id)], download=File("notes.txt", b"!"), picture=DOT)
    message = await posted(stage, card)
    assert (message.pings, len(message.buttons)) == (["bo"], 25)
    assert message.files == {"notes.txt": b"!", "message.txt": text.encode(), "picture.png": DOT.png}


async def test_controls_are_in_the_same_rows_in_both_shapes(stage):
    controls = [NEXT._replace(row=2), PICK, Button("Loose", Route.to("cards.next", 1))]
    both = [await posted(stage, Card("Rows", controls, picture=picture)) for picture in (None, DOT)]
    assert [message.is_layout for message in both] == [False, True]
    for message in both:
        assert [[one.get("label") for one in row] for row in message.rows] == [[None], ["Loose"], ["Next"]]


@pytest.mark.parametrize("slow", [False, True], ids=["at once", "after a deferral"])
async def test_a_panel_with_a_picture_can_become_plain_words(stage, monkeypatch, slow):
    if slow:
        monkeypatch.setattr(responder, "DEFER_AFTER", 0)
    CARDS["next"] = Card("Plain")
    panel = await shown_to(stage.ada, Card("Drawn", [NEXT], picture=DOT))
    (after,) = (await stage.ada.press("Next")).messages
    assert (after.id, after.text, after.files, kinds(after)) == (panel.id, "Plain", {}, [shown.CONTAINER])


async def test_a_menu_is_reset_under_its_picture_and_its_file(stage):
    before = await posted(stage, Card("Drawn", [PICK], picture=DOT, download=File("notes.txt", b"!")))
    assert (await stage.ada.choose("Pick…", "One")).text == "Not that one."
    assert before in stage.ada.sees
    assert stage.handle(before).message.edited_at is not None


async def test_resetting_a_menu_does_not_put_back_what_was_edited_meanwhile(stage):
    before = await posted(stage, Card("Old", [PICK], picture=DOT))
    courier = stage.bot.desk.couriers.to(stage.channel.id)
    CARDS["meanwhile"] = lambda: courier.edit(before.id, Card("New", [PICK], picture=DOT), "")
    await stage.ada.choose("Pick…", "One")
    assert [message.text for message in stage.ada.sees] == ["New", "Not that one."]


async def test_where_no_picture_can_be_attached_its_words_are_added(stage):
    ada = stage.ada.at(await stage.add_channel("plain", attach_files=False))
    message = await shown_to(ada, Card("It is small", picture=DOT))
    assert (message.text, message.files) == ("It is small\n- It is *black*", {})
    message = await shown_to(ada, Card("line\n" * 1000))
    assert (message.text.endswith("I may not attach the rest here."), message.files) == (True, {})


async def test_a_board_that_was_posted_as_an_embed_keeps_updating(table, ball_board):
    old = await table.bot.get_partial_messageable(table.channel.id).send(
        f"<@{table.ada.id}>",
        embed=discord.Embed(description="From 0.1.0"),
        file=discord.File(BytesIO(DOT.png), DOT.name),
    )
    ((campaign, game),) = query(table.database, "SELECT campaign, game FROM boards")
    async with table.bot.table.store.transaction() as db:
        await boards.put(db, campaign, game, table.channel.id, old.id)
    await table.restart()
    for sounded in (True, False):
        await table.gm("/heist alarm", sounded=sounded)
        now = board(table)
        assert (now.id, now.is_layout, "alarm has sounded" in now.text) == (old.id, True, sounded)
        assert now.files[DOT.name] != DOT.png


async def test_a_board_keeps_updating_where_no_picture_can_be_attached(table):
    channel = await table.add_channel("plain", attach_files=False)
    gm, ada = table.gm.at(channel), table.ada.at(channel)
    await gm("/campaign sample", system="heist")
    (before,) = [message for message in ada.sees if "Map in text" in message.buttons]
    await ada.press("Join")
    (after,) = [message for message in ada.sees if "Map in text" in message.buttons]
    assert (after.id, after.files, "Waiting for: Juniper" in after.text) == (before.id, {}, True)


async def test_a_quiet_board_pings_and_is_left_behind_as_its_story(table, ball_board):
    table.dice.otherwise = lambda count, sides: [2] * count
    await table.bo.press("Join", on=ball_board)
    await table.gm("/campaign pace", hours=24)
    await table.ada.press("My turn")
    await table.ada.press("Pass")
    first = board(table)
    await table.bo.press("Pass", on=first)
    (left,) = [message for message in table.cy.sees if message.id == first.id]
    assert (left.is_layout, left.files, "Juniper waits." in left.text) == (True, {}, True)
    assert "ada" in board(table).pings
