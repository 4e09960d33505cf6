import json
import shutil
from pathlib import Path

import pytest

from bot.sandbox.table import Sandbox
from cogs.recap import chapters
from tests.recap.steps import closed_channel, file_of, note, roll, told
from tests.support.secrecy import assert_secret
from tests.support.state import query

RELEASE = Path(__file__).parent.parent / "releases" / "0.1.0" / "footpad.sqlite"


async def test_a_second_look_says_that_nothing_is_new_and_offers_the_last(game):
    await roll(game.ada, "the gate")
    await game.ada("/roll", dice="1d1")
    first = await game.bo("/recap")
    assert (first.public, told(first)) == ("", ["1 · the gate: Ada rolled 1d1"])
    await game.restart()
    for _ in range(2):
        assert "Nothing is new" in (await game.bo("/recap")).text
    assert (await game.bo.press("Last recap")).text == first.text
    await roll(game.ada, "the vault")
    assert told(await game.bo("/recap")) == ["1 · the vault: Ada rolled 1d1"]


@pytest.mark.parametrize("system", ["heist", "raid"])
async def test_a_whole_job_is_a_few_lines_and_its_site_lists_it_even_after_an_export(table, play_out, system):
    await play_out(system)
    lines = told(await table.ada("/recap"))
    assert 5 <= len(lines) <= 11
    assert not any("[" in line for line in lines)
    (label,) = await table.ada.suggestions("/recap", "job")
    site, _, outcome = label.partition(f": {system}, ")
    assert outcome.endswith(", on day 1")
    assert "Replay" in (await table.ada.choose("Choose a job", label)).buttons
    assert told(await table.ada("/recap", job=site)) == lines[2:]

    export = await table.gm("/campaign export")
    await table.gm("/campaign import", file=("it.json", file_of(export).encode()))
    await table.gm.press("Import")
    assert f"- A {system}: {outcome}, with Juniper, Moth" in (await table.ada("/site show", site=site)).text
    assert outcome in (await table.ada("/recap", job=site)).text


async def test_days_follow_undo_and_the_erasure_of_whoever_began_them(game):
    await game.gm("/campaign gm add", user=game.cy)
    await roll(game.ada, "one")
    await game.cy("/campaign day")
    await roll(game.ada, "two")
    await game.cy("/campaign day")
    await roll(game.ada, "three")
    await game.gm("/undo")
    await game.gm.press("Undo")
    assert "has not come yet" in (await game.bo("/recap", day="3")).text
    await game.gm("/campaign day")
    await roll(game.ada, "four")
    await game.cy("/privacy erase")
    await game.cy.press("Erase my data")
    days = [[line.split()[2] for line in told(await game.bo("/recap", day=f"Day {day}"))] for day in (1, 2, 3)]
    assert days == [["one:"], ["two:", "three:"], ["four:"]]


async def test_a_database_of_the_last_release_has_its_story_and_its_days(tmp_path):
    database = Path(shutil.copy(RELEASE, tmp_path / "footpad.db"))
    async with Sandbox.open(database) as table:
        ((dawn,),) = query(database, "SELECT max(position) FROM journal WHERE command = 'thievery dawn'")
        today, follows = query(database, "SELECT day, follows FROM days ORDER BY day")[-1]
        assert follows == dawn - 1
        assert told(await table.gm("/recap", day=str(today)))[:2] == [
            "Encoded in 20 minutes: Moth (Bo) makes the code Brom, at DC 4",
            "Deciphered: Juniper (Ada) works on Brom",
        ]
        assert told(await table.gm("/recap", day="1"))


async def test_what_was_undone_is_left_out(game):
    game.next_dice(1, 1, 1)
    await game.ada("/raid quick", score=10)
    await game.gm("/guard add", name="Brom", site="Bank")
    await game.ada("/stealth sheet", awareness=5)
    await game.ada("/stealth sneak", site="Bank")
    assert "sneaks past the guards at Bank" in (await game.bo("/recap", day="1")).text
    await game.gm("/undo")
    await game.gm.press("Undo")
    assert told(await game.bo("/recap", day="1")) == ["Ada passes a Raid check."]


async def test_players_learn_no_secret_from_any_version():
    async def story(table, secret):
        await table.gm("/campaign start", name="Night Work")
        back_room = table.gm.at(await closed_channel(table, "gms"))
        await roll(table.ada, "the gate")
        await roll(back_room, "a whisper")
        for _ in secret:
            await roll(table.gm, secret, visibility="private")
            await note(table.gm, secret, "Secret")
        await table.gm("/site add", name=secret, hidden=True)
        await roll(table.gm, secret, visibility="gm")
        await note(table.gm, "Rain all night")
        await table.gm("/recap")
        assert told(await table.gm.press("Post “Previously…”")) == [
            "1 · the gate: Ada rolled 1d1",
            "Note: Rain all night",
        ]
        await back_room("/recap")
        players = file_of(await back_room.press("Players' chronicle"))
        assert [word in players for word in ("the gate", "a whisper", secret)] == [True, False, False]
        assert "a whisper" not in (await table.bo("/recap")).text
        assert f"🔒 *Note:* {secret}" in file_of(await back_room.press("GM's chronicle"))

    await assert_secret(story, "ox", "owl")


async def test_previously_leaves_out_a_channel_that_only_some_can_read(game):
    side_room = await closed_channel(game, "side")
    await roll(game.gm.at(side_room), "a whisper")
    assert "a whisper" in (await game.gm("/recap")).text
    assert (await game.gm.press("Post “Previously…”")).refused


async def test_a_note_keeps_its_place_and_can_be_removed_undone_and_exported(game):
    await roll(game.ada, "before")
    await note(game.gm, "Rain")
    await roll(game.ada, "after")
    assert told(await game.bo("/recap", day="1"))[1] == "Note: Rain"
    await game.gm.choose("Remove a note", "Day 1: Rain")
    assert len(told(await game.bo("/recap", day="1"))) == 2
    assert "Brings back the note “Rain”" in (await game.gm("/undo")).text
    await game.gm.press("Undo")
    export = await game.gm("/campaign export")
    await game.gm("/campaign import", file=("it.json", file_of(export).encode()))
    await game.gm.press("Import")
    assert told(await game.bo("/recap")) == ["Note: Rain"]


async def test_users_text_stays_text_in_the_chronicle(game):
    await note(game.gm, "<img src=x> [a](https://b.c)\n# big &amp; `www.d.e`")
    await game.bo("/recap")
    last = file_of(await game.bo.press("Chronicle")).splitlines()[-1]
    assert last == r"- *Note:* \<img src=x> \[a\](https\://b.c) # big \&amp; \`www\.d.e\`"


async def test_the_last_look_is_shown_and_erased_and_an_erasure_hides_nothing_new(game):
    await roll(game.ada, "the gate")
    for seat in (game.bo, game.cy):
        await seat("/recap")
    assert json.loads(file_of(await game.bo("/privacy show")))["campaigns"][0]["last_recap"]
    for seat in (game.bo, game.ada):
        await seat("/privacy erase")
        await seat.press("Erase my data")
    assert query(game.database, "SELECT user FROM recaps") == [(str(game.cy.id),)]
    # This takes the position that Ada's roll had.
    await roll(game.gm, "the wall")
    assert told(await game.cy("/recap")) == ["1 · the wall: GM rolled 1d1"]


async def test_a_long_story_is_paged_and_says_where_it_is_cut(game, monkeypatch):
    monkeypatch.setattr(chapters, "MOST_IN_A_RECAP", 32)
    for number in range(34):
        await roll(game.ada, f"door {'x' * number}y")
    first = await game.bo("/recap")
    assert "the latest 32 things" in first.text
    assert told(first)[0].startswith("1 · door xxy")
    assert len(told(await game.bo.press("Next"))) == 2


async def test_the_spreadsheet_names_no_button_by_its_internal_name(game):
    await roll(game.ada, "the gate")
    await game.ada.press("Roll again")
    await game.ada("/raid quick", score=10)
    await game.ada("/history")
    rows = file_of(await game.ada.press("Download CSV")).splitlines()[1:]
    assert [row.split(",")[2] for row in rows] == ['"raid quick"', '"roll"', '"roll"']
