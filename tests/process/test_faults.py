"""Crashes, a troubled Discord and the host's tools, against the real process."""

import asyncio
import re
import shutil
import sqlite3
from contextlib import closing

from data import upkeep
from tests.support.loopback import PATIENCE, TOKEN, is_ephemeral, text_of
from tests.support.state import query


async def tool(discord, folder, *arguments, **settings):
    async with discord.footpad(folder, connect=False, program=("bot", *arguments), **settings) as process:
        out, err = await asyncio.wait_for(process.communicate(), PATIENCE)
    return process.returncode, (out + err).decode()


async def test_after_kill_9_every_answered_command_is_there_and_none_by_halves(discord, tmp_path):
    database = tmp_path / "footpad.db"
    async with discord.footpad(tmp_path):
        await discord.slash("/campaign start", name="Night Work")
    for kill_after in (1, 14, 41, 90):
        async with discord.footpad(tmp_path) as process:
            pairs = (
                (discord.interaction("/campaign day"), discord.interaction("/roll", dice="d6")) for _ in range(150)
            )
            sent = [payload for pair in pairs for payload in pair]
            sending = [asyncio.create_task(discord.send(payload)) for payload in sent]
            # On a busy machine an answer may be only a deferral, which promises nothing.
            first = await sending[kill_after - 1]
            process.kill()
            await process.wait()
        for task in sending:
            task.cancel()
        await asyncio.gather(*sending, return_exceptions=True)
        answered = {p["id"] for p in sent if any(answer["type"] == 4 for answer in discord.answers[p["id"]])}
        journal = {str(key): command for key, command in query(database, "SELECT id, command FROM journal")}
        days = list(journal.values()).count("campaign day")
        assert first["type"] != 4 or sent[kill_after - 1]["id"] in journal
        assert answered <= journal.keys()
        assert query(database, "SELECT body ->> 'day' FROM records") == [(1 + days,)]
        assert "1 in campaigns" in upkeep.check(database)
    assert days < 600, "no kill came while commands were still running"


async def test_a_429_or_500_is_retried_and_the_logs_keep_every_secret(discord, tmp_path):
    async with discord.footpad(tmp_path) as process:
        await discord.slash("/campaign start", name="Night Work")
        for day, status in enumerate((429, 500), start=2):
            discord.faults.append(status)
            assert f"Day {day}" in text_of(await discord.slash("/campaign day"))
        discord.faults.append(429)
        await discord.slash("/roll", dice="d6 the butler", visibility="gm")
        process.terminate()
        logs = b"".join(await process.communicate()).decode()
    assert "rate limited" in logs
    assert not re.search(f"butler|token-\\d|{TOKEN}", logs)


async def test_a_dropped_gateway_is_resumed(discord, tmp_path):
    async with discord.footpad(tmp_path):
        await discord.drop()
        assert (await asyncio.wait_for(discord.identifies.get(), PATIENCE))["session_id"] == "session"
        assert "**1**" in text_of(await discord.slash("/roll", dice="d1"))


async def test_a_flood_gets_a_polite_limit_and_others_play_on(discord, tmp_path):
    async with discord.footpad(tmp_path, FOOTPAD_RATE_LIMIT="2"):
        answers = await asyncio.gather(*(discord.slash("/roll", dice="d1") for _ in range(30)))
        refused = [answer for answer in answers if "Please wait" in text_of(answer)]
        assert len(refused) == 28
        assert all(map(is_ephemeral, refused))
        assert "**1**" in text_of(await discord.slash("/roll", dice="d1", user=8))


async def test_a_locked_file_gets_a_clear_message_until_it_is_let_go(discord, tmp_path):
    async with discord.footpad(tmp_path):
        await discord.slash("/campaign start", name="Night Work")
        with closing(sqlite3.connect(tmp_path / "footpad.db")) as blocker:
            blocker.execute("BEGIN IMMEDIATE")
            assert is_ephemeral(await discord.slash("/campaign day"))
            assert "another program has locked" in str(await asyncio.wait_for(discord.posts.get(), PATIENCE))
        assert "Day 2" in text_of(await discord.slash("/campaign day"))


async def test_a_backup_made_while_running_restores_a_damaged_file(discord, tmp_path):
    database = tmp_path / "footpad.db"
    async with discord.footpad(tmp_path) as process:
        await discord.slash("/campaign start", name="Night Work")
        await discord.slash("/campaign day")
        assert (await tool(discord, tmp_path, "backup", "safe.db"))[0] == 0
        await discord.slash("/campaign day")
        status, said = await tool(discord, tmp_path, "backup", "safe.db")
        assert (status, "safe.db is there already" in said) == (1, True)
        process.terminate()
        await process.wait()
    with database.open("r+b") as file:
        file.seek(2 * 4096)
        file.write(b"\xff" * 8192)
    status, said = await tool(discord, tmp_path, "check")
    assert (status, bool(re.search("damaged|malformed", said))) == (1, True)
    shutil.copy(tmp_path / "safe.db", database)
    status, said = await tool(discord, tmp_path, "check")
    assert (status, "1 in campaigns" in said, TOKEN in said) == (0, True, False)
    async with discord.footpad(tmp_path):
        assert "Day 3" in text_of(await discord.slash("/campaign day"))
