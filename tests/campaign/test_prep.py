"""Private prep: a hidden thing is, to a player, the same as a missing one."""

import pytest

from tests.support.secrecy import assert_secret
from tests.support.state import records_of


async def test_players_cannot_tell_what_is_hidden_from_what_is_missing():
    async def story(table, prepared):
        await table.gm("/campaign start", name="Night Work")
        await table.gm("/site add", name="Bank")
        if prepared:
            await table.gm("/site add", name="Gaol", description="Damp", hidden=True)
            await table.gm("/guard add", name="Turnkey", site="Gaol", post="Cells")
            await table.gm("/guard add", name="Adder", site="Bank", post="Roof", hidden=True)
            await table.gm("/character create", name="The Baron", hidden=True)
            await table.gm("/heist house", site="Gaol", security=4, details="Rats")
            await table.gm("/heist sheet", character="The Baron", skills="Will 4")
            await table.gm("/raid zone", site="Gaol")
            await table.gm.submit(map="E.>.O")
        for site in ("Gaol", "Goal"):
            await table.ada("/site show", site=site)
            await table.ada("/guard list", site=site)
            await table.ada("/raid map", site=site)
            await table.ada("/heist board", site=site)
        for name in ("Turnkey", "Adder", "the baron", "The Barn"):
            await table.ada("/guard show", guard=name)
            await table.ada("/character show", character=name)
            await table.ada("/character use", character=name)
            await table.ada("/heist sheet", character=name)
        await table.ada("/site show", site="Bank")
        await table.ada("/character create", name="The Baron")
        await table.ada("/character rename", character="The Baron", name="Adder")
        await table.ada("/character remove", character="Adder")

    await assert_secret(story, True, False)


async def test_a_hidden_character_whose_name_a_player_takes_gets_a_number(game):
    await game.gm("/character create", name="Wren", hidden=True)
    await game.ada("/character create", name="wren")
    assert "Wren 2 (hidden): the GM's" in (await game.gm("/character list")).private
    assert records_of(game).problem() is None


async def test_revealing_a_site_shows_its_guards_but_not_the_hidden_ones_and_can_be_undone(game):
    added = await game.gm("/site add", name="Gaol", description="Damp", notes="A trap", hidden=True)
    await game.gm("/guard add", name="Turnkey", site="Gaol")
    await game.gm("/guard add", name="Adder", site="Gaol", hidden=True)
    assert "Gaol (hidden): 2 guards" in (await game.gm("/site list")).private
    assert (await game.gm.press("Reveal", on=added)).public == "Gaol is on the map\n> Damp\nGuarded by Turnkey."
    assert "Gaol: 1 guard" in (await game.ada("/site list")).private
    assert "not hidden" in (await game.gm("/site reveal", site="Gaol")).private
    await game.gm("/undo")
    await game.gm.press("Undo")
    assert "Gaol" not in (await game.ada("/site list")).private


async def test_revealing_a_guard_reveals_their_site(game):
    await game.gm("/site add", name="Gaol", hidden=True)
    await game.gm("/guard add", name="Adder", site="Gaol", hidden=True)
    assert (await game.gm("/guard reveal", guard="Adder")).public == "Gaol is on the map\nGuarded by Adder."


async def test_opening_a_job_reveals_its_site(game):
    await game.gm("/site add", name="Gaol", hidden=True)
    assert (await game.gm("/heist house", site="Gaol", security=3)).public == ""
    assert "no longer hidden: Gaol" in (await game.gm("/heist plan", site="Gaol")).private
    assert "Gaol" in (await game.ada("/site list")).private


async def test_a_character_handed_to_a_player_is_no_longer_hidden(game):
    await game.gm("/character create", name="The Baron", hidden=True)
    await game.gm("/character give", character="The Baron", user=game.ada)
    assert "The Baron" in (await game.bo("/character list")).private


@pytest.mark.parametrize(
    ("command", "options"),
    [("/character create", {"name": "Wren", "hidden": True}), ("/site reveal", {"site": "Bank"})],
)
async def test_hiding_and_revealing_are_for_the_gm(game, command, options):
    assert "Only a GM" in (await game.ada(command, **options)).private


async def test_revealing_a_gms_secret_roll_brings_what_it_named_into_play(game):
    await game.gm("/site add", name="Crypt", hidden=True)
    await game.gm("/stealth guard", name="Brom", site="Crypt", awareness=5)
    await game.gm("/character create", name="Rook", hidden=True)
    await game.gm("/character create", name="Crow", hidden=True)
    await game.gm("/stealth sheet", character="Rook", awareness=5)
    await game.gm("/stealth sneak", site="Crypt", character="Rook", visibility="gm")
    assert "Rook" not in (await game.ada("/character list")).text
    revealed = await game.gm.press("Reveal")
    assert "Rook" in revealed.public
    assert revealed.private == "Now in play, and so no longer hidden: Rook and Crypt."
    listing = (await game.ada("/character list")).text
    assert "Rook" in listing
    assert "Crow" not in listing
