import json

from tests.support.state import query, rows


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
        "1 · in the open\nQuillon rolled 1d1 → [1]",
        None,
    ]


async def test_erasing_leaves_no_byte_of_them_and_spares_everyone_else(game):
    seat = await leave_traces(game)
    await seat("/privacy erase")
    await seat.press("Erase my data")
    await game.pass_time(days=0.3)
    stored = b"".join(path.read_bytes() for path in game.database.parent.iterdir())
    for trace in (str(seat.id), "Quillon", "Inkfoot", "scribble", "in the open", "Garret"):
        assert trace.encode() not in stored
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
