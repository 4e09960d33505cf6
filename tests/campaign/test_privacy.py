import json
import sqlite3

from bot.campaign import privacy
from bot.campaign.caller import Caller
from bot.core.records import Records
from bot.ui.requests import Request
from data import deletion, journal
from data import privacy as stored
from tests.support.state import query, rows


def stored_bytes(table):
    return b"".join(path.read_bytes() for path in table.database.parent.iterdir())


async def leave_traces(game):
    seat = await game.seat("quill", "Quillon")
    await seat("/character create", name="Inkfoot")
    await seat("/stealth sheet", awareness=5)
    await game.gm("/stealth sheet", character="Inkfoot", sneak=3)
    await game.gm("/campaign gm add", user=seat)
    await seat("/macro save", name="scribble", dice="1d6")
    await seat("/roll", dice="d1 in the open")
    await game.direct("quill")("/site add", name="Garret")
    await game.gm("/campaign gm remove", user=seat)
    await seat("/roll", dice="d1 unseen", visibility="blind")
    await game.bo("/roll", dice="d1 someone else")
    return seat


async def test_a_person_sees_what_is_stored_about_them_but_no_secret(game):
    (message,) = (await (await leave_traces(game))("/privacy show")).messages
    about = json.loads(message.files["about-you.json"])
    assert about["saved_rolls"] == {"scribble": "1d6"}
    assert [list(record) for record in about["campaigns"][0]["records"]] == [["character"], ["stealth.sheet"]]
    assert [c["result"] for c in about["latest_commands"] if c["command"] == "roll"] == [
        "1 · in the open\nInkfoot (Quillon) rolled 1d1 → [1]",
        None,
    ]


async def test_erasing_leaves_no_byte_of_them_and_spares_everyone_else(game):
    seat = await leave_traces(game)
    await seat("/privacy erase")
    await seat.press("Erase my data")
    await game.pass_time(days=0.3)
    for trace in (str(seat.id), "Quillon", "Inkfoot", "scribble", "in the open", "Garret"):
        assert trace.encode() not in stored_bytes(game)
    assert "someone else" in (await game.gm("/history")).private
    await game.gm("/undo")
    assert not (await game.gm.press("Undo")).refused


async def test_a_server_that_removed_the_bot_is_erased_after_thirty_days_unless_it_comes_back(game):
    await game.direct("ada")("/site add", name="Garret")
    await game.set_bot_in_server(present=False)
    await game.pass_time(days=29)
    await game.set_bot_in_server(present=True)
    await game.pass_time(days=2)
    await game.set_bot_in_server(present=False)
    await game.pass_time(days=29.5)
    assert len(rows(game)) == 2
    await game.pass_time(days=1)
    assert ["Garret" in body for *_, body in rows(game)] == [True]
    assert query(game.database, "SELECT DISTINCT user FROM journal") == [(str(game.ada.id),)]


async def test_erasure_in_the_smallest_steps_is_as_thorough_and_outlasts_a_missed_deadline(game, monkeypatch):
    monkeypatch.setattr(deletion, "MOST_ROWS", 1)
    monkeypatch.setattr(journal, "STRETCH", 2)
    seat = await leave_traces(game)
    ((server,),) = query(game.database, "SELECT id FROM servers WHERE NOT personal")
    request = Request(1, Caller(str(seat.id), seat.name, server, personal=False, channel=1), 0, abandoned=lambda: True)
    await game.bot.table.take(request, game.bot.table.actions["privacy.erase"], {})
    assert not any(trace.encode() in stored_bytes(game) for trace in (str(seat.id), "Quillon", "Inkfoot", "Garret"))
    assert query(game.database, "SELECT command FROM journal WHERE overwritten IS NOT NULL") == [("site add",)]


async def test_an_erasure_that_is_cut_short_is_finished_after_a_restart(game, monkeypatch, logged_errors):
    async def fail(*_):
        raise sqlite3.OperationalError

    seat = await leave_traces(game)
    await seat("/privacy erase")
    with monkeypatch.context() as patch:
        patch.setattr(stored, "erase_part", fail)
        assert "Your erasure has begun" in (await seat.press("Erase my data")).private
    assert logged_errors.pop()
    assert any("Inkfoot" in body for *_, body in rows(game))
    await game.restart()
    await game.pass_time(days=0.001)
    assert not any(trace.encode() in stored_bytes(game) for trace in (str(seat.id), "Inkfoot"))


async def test_undo_data_of_the_first_release_is_found_by_its_ids_too(game):
    (campaign,) = query(game.database, "SELECT id FROM campaigns")[0]
    store = game.bot.table.store
    for body, kept in (({"crew": ["abc"]}, 0), ({"by": {"abc": 1}}, 0), ({"crew": ["abcd"]}, 2)):
        async with store.transaction() as db:
            await db.run("UPDATE journal SET overwritten = ?", json.dumps([["plan", "p", None, [1, json.dumps(body)]]]))
        await stored.forget_mentions(store, campaign, "5", ["abc"])
        assert query(game.database, "SELECT count(overwritten) FROM journal") == [(kept,)]


async def test_a_campaign_is_gone_through_once_however_many_characters_are_theirs(game, monkeypatch):
    passes, dependents = [], Records.dependents

    def counting(records, *characters):
        passes.append(len(characters))
        return dependents(records, *characters)

    for name in ("One", "Two", "Three"):
        await game.ada("/character create", name=name)
    monkeypatch.setattr(Records, "dependents", counting)
    await game.ada("/privacy show")
    await game.ada("/privacy erase")
    await game.ada.press("Erase my data")
    assert passes == [3, 3]


async def test_a_file_that_cannot_hold_every_command_has_the_latest(game):
    for name in ("One", "Two", "Three"):
        await game.ada("/roll", dice=f"d1 {name}")

    async def within(largest):
        reader, kinds = game.bot.table.store.reader, game.bot.table.kinds
        return await privacy.dossier(reader, str(game.ada.id), kinds, lambda entry, _: entry.again, largest)

    largest = len(privacy.as_file(await within(10**6))) - 1
    found = await within(largest)
    assert [command.result for command in found.latest_commands] == ["d1 Two", "d1 Three"]
    assert len(privacy.as_file(found)) <= largest


async def test_an_erasure_names_the_campaigns_that_it_leaves_with_no_gm(game):
    await game.gm("/campaign create", name="Shared")
    await game.gm("/campaign gm add", user=game.ada)
    assert "It would leave Night Work with no GM." in (await game.gm("/privacy erase")).private
    assert "That leaves Night Work with no GM." in (await game.gm.press("Erase my data")).private
