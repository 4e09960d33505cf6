"""What was under way when a campaign was exported, and the buttons that the old one leaves behind."""

import json

import pytest

from tests.support.state import campaign_rows, query

STRAY = "That button belongs to Night Work. This channel now plays Night Work 2"


async def export(table):
    (message,) = (await table.gm("/campaign export")).messages
    return json.loads(message.files["night-work.json"])


async def bring_in(gm, document):
    await gm("/campaign import", file=("campaign.json", json.dumps(document).encode()))
    imported = await gm.press("Import")
    assert not imported.refused
    assert "That button" not in imported.text


@pytest.mark.parametrize("system", ["heist", "raid"])
async def test_an_old_board_says_which_campaign_it_plays(game, system):
    sample = await game.gm("/campaign sample", system=system)
    assert "That button" not in (await game.ada.press("Join", on=sample)).text
    await bring_in(game.gm, await export(game))
    imported = campaign_rows(game, "Night Work 2")
    assert STRAY in (await game.bo.press("Join", on=sample)).text
    assert campaign_rows(game, "Night Work 2") == imported
    await game.gm("/campaign bind", campaign="Night Work")
    assert "That button" not in (await game.cy.press("Join", on=sample)).text


async def test_so_do_a_result_a_refusal_and_a_form_but_not_a_button_of_no_campaign(game):
    await game.ada("/thievery sheet", mastery="Expert")
    game.next_dice(3, 2)
    failed = await game.ada("/thievery trial", attribute="Agility", dc=9)
    rolled = await game.ada("/roll", dice="d1")
    await game.gm("/site edit", site="Bank")
    await game.gm.at(game.channel)("/campaign create", name="Night Work 2")
    assert STRAY in (await game.gm.submit(notes="Hollow")).private
    assert STRAY in (await game.ada.press("Try again", on=failed)).public
    refusal = await game.bo.press("Try again", on=failed)
    assert (refusal.refused, STRAY in refusal.private) == (True, True)
    assert "That button" not in (await game.ada.press("Roll again", on=rolled)).text


async def waiting_roll(game, asker, visibility):
    """The GM, in a back room, has opened Wren's request in the imported campaign."""
    await game.ada("/character create", name="Wren")
    await game.ada("/thievery sheet", mastery="Expert")
    await asker("/thievery trace", person="the clerk", character="Wren", visibility=visibility)
    await bring_in(game.gm, await export(game))
    gm = game.gm.at(await game.add_channel("back room"))
    await gm("/campaign bind", campaign="Night Work 2")
    await gm("/inbox")
    await gm.press("Open 1")
    return gm


@pytest.mark.parametrize(("visibility", "seen"), [("public", True), ("gm", True), ("blind", False)])
async def test_a_waiting_roll_stays_its_players(game, visibility, seen):
    gm = await waiting_roll(game, game.ada, visibility)
    game.next_dice(2, 2)
    await gm.choose("Roll it", "4")
    told = game.ada.sees[-1]
    assert ("Wren" in told.text, "(GM)" in told.text, told.pings) == (True, False, ["ada"])
    assert ("traces the clerk" in (await game.ada("/history")).private) == seen
    if visibility == "gm":
        assert (await game.ada.press("View", on=told)).verdict == "Success"


async def test_its_player_hears_that_there_is_to_be_no_roll(game):
    await (await waiting_roll(game, game.ada, "public")).press("No roll")
    assert (game.ada.sees[-1].text, game.ada.sees[-1].pings) == ("GM calls for no roll from Wren.", ["ada"])


async def test_a_gms_secret_roll_for_a_player_stays_the_gms(game):
    gm = await waiting_roll(game, game.gm, "gm")
    game.next_dice(2, 2)
    await gm.choose("Roll it", "4")
    assert (await game.ada.press("View")).refused


@pytest.fixture
async def half_read(game):
    """The GM has read of one trap but not of another, and Ada of one veto but not of another."""
    await game.ada("/thievery sheet", mastery="Expert")
    await game.ada("/thievery learn", talent="Set Trap")
    await game.gm("/thievery grant", character="Ada", supplies=1, sets=4)
    await game.ada("/inbox")
    await game.ada.press("Open 1")
    for name in ("Pit", "Net", "Dart", "Wire"):
        await game.ada("/thievery trap set", name=name, tier=1, damage="Cutting", condition="Bleeding")
    await game.gm("/inbox")
    await game.gm.press("Open 1")
    for name in ("Dart", "Wire"):
        await game.gm.choose("Veto", name)
    await game.ada("/inbox")
    await game.ada.press("Open 1")
    return game


async def test_news_stays_read_or_unread_whoever_imports(half_read):
    game, heir = half_read, await half_read.seat("heir", manage_guild=True)
    before = [(await seat("/inbox")).private for seat in (game.gm, game.ada)]
    assert [page.splitlines()[0] for page in before] == ["Waiting for you: 1"] * 2
    document = await export(game)
    assert document["read"].keys() == {"gm", str(game.ada.id)}
    document["read"]["12345"] = ["stranger"]
    await bring_in(heir, document)
    assert [(await seat("/inbox")).private for seat in (heir, game.ada)] == before
    assert query(game.database, "SELECT * FROM seen WHERE user = '12345'") == []


async def test_a_file_of_version_one_imports_with_its_news_unread(half_read):
    document = await export(half_read)
    del document["read"]
    await bring_in(half_read.gm, document | {"version": 1})
    assert (await half_read.ada("/inbox")).private.startswith("Waiting for you: 3")
