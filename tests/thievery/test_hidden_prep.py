"""Locks, traps and papers at a hidden site, or of a hidden character."""

import pytest

from tests.support.secrecy import assert_secret
from tests.thievery.conftest import PIT, play, set_up


async def hide(table):
    await table.gm("/site add", name="Crypt", hidden=True)
    await table.gm("/guard add", name="Ghoul", site="Crypt")
    await table.gm("/character create", name="Shade", hidden=True)


async def prepare(table):
    gm = table.gm
    secretly = {"character": "Shade", "visibility": "gm"}
    replies = [
        await gm("/thievery lock", name="Grate", dc=8, site="Crypt"),
        await gm("/thievery guard", name="Ghoul", site="Crypt", perception=5),
        await gm("/thievery trap place", dc=3, **PIT | {"site": "Crypt"}),
        await gm("/thievery script", name="Runes", message="Turn back", dc=5, site="Crypt"),
        await gm("/thievery script", name="Diary", message="I did it", dc=5, hidden=True),
        await gm("/thievery sheet", character="Shade", mastery="Expert"),
        await play(table, gm, "encode", 1, name="Orders", message="Wait", **secretly),
        await play(table, gm, "forge", name="Will", **secretly),
    ]
    table.next_dice(4, 2)
    replies.append(await gm.choose("Roll it", "4"))
    assert [(reply.refused, reply.public) for reply in replies] == [(False, "")] * len(replies)


async def test_to_a_player_it_is_all_the_same_as_missing():
    async def story(table, prepared):
        await set_up(table)
        await hide(table)
        if prepared:
            await prepare(table)
        for command, options in (
            ("pick", {"lock": "Grate"}),
            ("pick", {"lock": "Grat", "odds": True}),
            ("trap notice", {"site": "Crypt"}),
            ("trap disarm", {"trap": "Pit"}),
            ("decipher", {"code": "Runes"}),
            ("decipher", {"code": "Diary"}),
            ("decipher", {"code": "Orders"}),
            ("examine", {"forgery": "Will"}),
            ("pickpocket", {"target": "Ghoul"}),
            ("cheat", {"site": "Crypt"}),
            ("cheat", {"watcher": "Shade"}),
            ("encode", {"name": "Note", "message": "Run", "reader": "Shade"}),
        ):
            assert (await play(table, table.ada, command, **options)).refused
        await play(table, table.ada, "trap notice", 4, 4)
        await play(table, table.ada, "encode", 1, name="Runes", message="Mine")
        for command in ("papers", "trap list"):
            await play(table, table.ada, command)

    await assert_secret(story, False, True, players=("ada",))


@pytest.mark.parametrize(
    ("command", "faces", "options"),
    [
        ("pick", (3, 3), {"lock": "Grate", "character": "Ada"}),
        ("trap disarm", (1, 1), {"trap": "Pit", "character": "Ada"}),
        ("trap spring", (1, 1, 2, 2), {"trap": "Pit", "victim": "Bo"}),
        ("decipher", (1, 2), {"code": "Runes", "character": "Bo"}),
    ],
)
async def test_using_it_in_public_reveals_its_site_and_nothing_else(den, command, faces, options):
    await hide(den)
    await prepare(den)
    assert "no longer hidden: Crypt." in (await play(den, den.gm, command, *faces, **options)).private
    page = (await den.cy("/site show", site="Crypt")).private
    assert ("Grate: locked" in page, "Runes: writing to decipher" in page) == (True, True)


async def test_a_hidden_reader_stays_hidden_and_a_trap_is_not_left_without_a_site(table):
    await table.gm("/campaign start", name="Night Work")
    await hide(table)
    await table.ada("/thievery sheet", mastery="Basic")
    await play(table, table.gm, "encode", 1, name="Note", message="Run", character="Ada", reader="Shade")
    assert "Shade" not in (await table.ada("/character list")).private
    nowhere = {option: value for option, value in PIT.items() if option != "site"}
    assert "give a site" in (await table.gm("/thievery trap place", dc=3, **nowhere)).private
    assert "hidden, with its site" in (await table.gm("/thievery lock", name="Grate", dc=8, site="Crypt")).private
