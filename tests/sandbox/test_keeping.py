"""`footpad demo --db`."""

import asyncio
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot import cli
from bot.ownership import sole_owner
from bot.sandbox import demo
from bot.settings import HostError
from data.schema import StoreError
from tests.play.steps import open_a_job
from tests.support.loopback import Discord
from tests.support.state import query, rows

A_BOTS_DATABASE = Path(__file__).parent.parent / "releases" / "0.1.0" / "footpad.sqlite"
HOUR = 3_600


@pytest.fixture
def file(tmp_path):
    return tmp_path / "den.db"


def run(file, *, empty=True):
    return demo.table(empty=empty, database=file)


def start(file, *flags):
    command = (sys.executable, "-m", "bot", "demo", "--db", str(file), *flags)
    return asyncio.create_subprocess_exec(
        *command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )


def who_and_where(table):
    return [table.channel.guild.id, table.channel.id, *(seat.id for seat in table.seats.values())]


async def test_people_keep_their_parts_and_no_request_is_taken_for_an_old_one(file):
    async with run(file) as table:
        ids = who_and_where(table)
        await table.gm("/campaign start", name="Night Work")
        await table.ada("/character create", name="Wren")
    for number in (1, 2):
        async with run(file) as table:
            assert who_and_where(table) == ids
            for _ in range(5):
                assert "rolled" in (await table.ada("/roll", dice="d6")).public
            assert "You are Wren" in (await table.ada("/play")).text
            assert not (await table.gm("/site add", name=f"Bank {number}")).refused
    assert query(file, "SELECT count(*) FROM journal WHERE command = 'roll'") == [(10,)]


async def test_samples_are_laid_once_and_their_boards_come_back_and_keep_up(file, caplog):
    async with run(file, empty=False) as table:
        laid = rows(table)
    async with run(file, empty=False) as table:
        assert rows(table) == laid
        in_sight = {message.id for message in table.ada.sees}
        boards = {message for (message,) in query(file, "SELECT message FROM boards")}
        assert len(boards) >= 2
        assert boards <= in_sight
        redrawn = await table.gm("/character rename", character="Juniper", name="June")
        assert {message.id for message in redrawn.messages if message.edited} & boards
    assert [record.message for record in caplog.records if record.name.startswith("bot.")] == []


async def test_samples_are_not_laid_on_a_game_that_began_without_them(file, capsys):
    async with run(file) as table:
        await table.gm("/campaign start", name="Night Work")
    async with run(file, empty=False) as table:
        assert rows(table) == []
    assert capsys.readouterr().err == f"No samples were added, because {file} holds a game already.\n"


async def test_an_open_job_comes_back_and_can_be_joined(file):
    async with run(file) as table:
        (card,) = (message for message in (await open_a_job(table, "stealth")).messages if not message.only_for)
    async with run(file) as table:
        assert [(message.text, message.buttons) for message in table.ada.sees] == [(card.text, card.buttons)]
        assert not (await table.ada.press("Join")).refused


async def test_what_is_over_or_hidden_does_not_come_back(file):
    async with run(file) as table:
        await table.gm("/campaign start", name="Night Work")
        await table.gm("/track add", name="Alarm", max=4)
        await table.gm("/track add", name="Traitor", max=4, hidden=True)
        await table.gm("/ask", dice="2d6")
        await table.gm.press("Close")
        await table.gm("/campaign sample", system="raid")
        await table.gm("/raid end")
        await table.gm.press("Called off")
    async with run(file) as table:
        (card,) = table.ada.sees
        assert "Alarm" in card.text


async def test_a_solo_game_is_a_press_away(file):
    async with run(file) as table:
        await table.bo("/play", solo="heist")
    async with run(file) as table:
        (way_back,) = (label for label in (await table.bo("/play")).buttons if label.startswith("Back to"))
        assert "Play for me" in (await table.bo.press(way_back)).buttons


async def test_a_deadline_has_the_time_that_it_had_left(file):
    async with run(file) as table:
        await table.gm("/campaign start", name="Night Work")
        await table.pass_time(days=40)
        await table.gm("/campaign pace", hours=24)
        await table.ada("/character create", name="Wren")
        await table.gm("/ask", dice="2d6")
        await table.pass_time(hours=10)
        stopped = table.now
    ((due,),) = query(file, "SELECT due FROM waits")
    assert due == stopped + 14 * HOUR
    async with run(file) as table:
        assert table.now == stopped + 1
        assert f"<t:{due}:R>" in table.ada.sees[-1].text
        await table.pass_time(hours=13)
        assert query(file, "SELECT due FROM waits") == [(due,)]
        await table.pass_time(hours=1)
        assert query(file, "SELECT due FROM waits") == []


async def test_the_browser_goes_on_from_a_script_that_was_killed_and_nobody_else_can_meanwhile(file):
    script = await start(file, "--empty", "--script", "-")
    try:
        script.stdin.write(b"hours: 5\nada: /macro save name:pick dice:3d1\nhours: 2\nada: /roll dice:pick\n")
        await asyncio.wait_for(script.stdout.readuntil(b"Ada rolled"), 120)
    finally:
        script.kill()
        await script.communicate()
    browser = await start(file, "--no-browser", "--samples")
    try:
        await asyncio.wait_for(browser.stdout.readuntil(f"the game is kept in {file}.".encode()), 120)
        with pytest.raises(HostError, match=r"^Another Footpad is already running on the database .*den\.db\.$"):
            await run(file).__aenter__()
    finally:
        browser.terminate()
        _, said = await asyncio.wait_for(browser.communicate(), 60)
    assert (browser.returncode, said.decode()) == (0, f"No samples were added, because {file} holds a game already.\n")
    async with run(file) as table:
        assert table.now == query(file, "SELECT max(at) FROM journal")[0][0] + 2
        assert (await table.ada("/roll", dice="pick")).verdict.startswith("3")


async def test_a_file_that_a_real_bot_has_since_used_is_refused(file, tmp_path):
    async with run(file) as table:
        await table.ada("/roll", dice="d6")
    async with Discord.serve() as discord, discord.footpad(tmp_path, FOOTPAD_DB=str(file)):
        discord.keeps_time = False
        await discord.slash("roll", dice="d6")
        with pytest.raises(StoreError, match="a real bot has kept campaigns in it"):
            await run(file).__aenter__()


@pytest.fixture
def complaint(capsys, monkeypatch):
    """What the command says as it stops."""
    monkeypatch.setattr(cli.logs, "set_up", lambda: None)

    def of(file):
        assert cli.main(["demo", "--empty", "--script", "/dev/null", "--db", str(file)]) == 1
        (sentence,) = capsys.readouterr().err.splitlines()
        return sentence

    return of


def a_bots_database(file):
    shutil.copy(A_BOTS_DATABASE, file)
    query(file, "PRAGMA journal_mode = WAL")


def another_programs(file):
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (a_bots_database, "the demo did not make it and could harm a real bot's campaigns, so name a new file"),
        (another_programs, "it belongs to another program"),
        (lambda file: file.write_text("Buy rope.\n" * 20), "it is not a Footpad database"),
    ],
    ids=["a bot's", "another program's", "text"],
)
def test_a_file_that_is_not_the_demos_is_refused_and_left_as_it_was(file, complaint, make, reason):
    make(file)
    before = file.read_bytes()
    assert complaint(file) == f"The demo cannot use {file}: {reason}."
    assert file.read_bytes() == before
    assert list(file.parent.iterdir()) == [file]


def test_a_place_that_cannot_be_written_gets_one_sentence(file, complaint):
    assert complaint(file.parent) == f"The demo cannot use {file.parent}: it is a folder."
    file.touch()
    assert complaint(file / "den.db").startswith(f"Cannot open the database {file / 'den.db'}: ")


def test_a_file_that_a_bot_has_just_begun_with_gets_one_sentence(file, complaint):
    with sole_owner(file):
        assert complaint(file) == f"Another Footpad is already running on the database {file}."
    assert not file.exists()
