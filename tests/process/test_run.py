"""`footpad run` as a real process."""

import asyncio
import re
import sqlite3
from contextlib import closing

import pytest

from tests.support.loopback import PATIENCE, SERVER, TOKEN, Install, is_ephemeral, text_of
from tests.support.state import query


async def stop(process):
    process.terminate()
    out, err = await asyncio.wait_for(process.communicate(), PATIENCE)
    assert process.returncode == 0, err.decode()
    assert not re.search(r"ERROR|Traceback|WARNING", err.decode()), err.decode()
    return out.decode()


async def complaint(discord, folder, **settings):
    async with discord.footpad(folder, connect=False, **settings) as process:
        _, err = await asyncio.wait_for(process.communicate(), PATIENCE)
    assert process.returncode == 1
    (sentence,) = err.decode().splitlines()
    return sentence


async def test_it_connects_answers_stops_and_carries_on_after_a_restart(discord, tmp_path):
    async with discord.footpad(tmp_path) as process:
        assert discord.identified["intents"] == 1
        assert text_of(await discord.slash("/roll", dice="3d1+2")) == "### **5**\nuser7 rolled `3d1+2` → [1, 1, 1] + 2"
        await discord.slash("/campaign start", name="Night Work")
        assert "https://discord.com/oauth2/authorize?client_id=900" in await stop(process)
    async with discord.footpad(tmp_path) as process:
        assert "Day 2" in text_of(await discord.slash("/campaign day"))
        await stop(process)
    assert discord.syncs == 1


async def test_it_identifies_again_at_the_same_gateway(discord, tmp_path):
    async with discord.footpad(tmp_path):
        await discord.invalidate_session()
        await asyncio.wait_for(discord.identifies.get(), PATIENCE)
        assert "**1**" in text_of(await discord.slash("/roll", dice="d1"))


async def test_200_commands_at_once_on_one_record_lose_no_update(discord, tmp_path):
    async with discord.footpad(tmp_path) as process:
        await discord.slash("/campaign start", name="Night Work")
        await asyncio.gather(*(discord.slash("/campaign day") for _ in range(200)))
        await stop(process)
    assert query(tmp_path / "footpad.db", "SELECT body ->> 'day' FROM records") == [(201,)]


async def test_a_turn_that_is_running_at_sigterm_commits_and_answers(discord, tmp_path):
    async with discord.footpad(tmp_path) as process:
        await discord.slash("/campaign start", name="Night Work")
        with closing(sqlite3.connect(tmp_path / "footpad.db")) as blocker:
            blocker.execute("BEGIN IMMEDIATE")
            deferral = await discord.slash("/campaign day")
            process.terminate()
        await stop(process)
    assert (deferral["type"], is_ephemeral(deferral)) == (5, True)
    discord.posts.get_nowait()
    assert "Day 2" in discord.posts.get_nowait()[1]["embeds"][0]["description"]


async def test_an_interaction_delivered_twice_acts_once(discord, tmp_path):
    async with discord.footpad(tmp_path) as process:
        await discord.slash("/campaign start", name="Night Work")
        day = discord.interaction("/campaign day")
        await asyncio.gather(discord.send(day), discord.dispatch("INTERACTION_CREATE", day))
        await discord.slash("/roll", dice="d6")
        await discord.dispatch("INTERACTION_CREATE", day)
        assert "Day 3" in text_of(await discord.slash("/campaign day"))
        await stop(process)
    assert len(discord.answers[day["id"]]) == 1


async def test_as_a_users_app_each_person_has_a_campaign_of_their_own(discord, tmp_path):
    async with discord.footpad(tmp_path):
        rolled = await discord.slash("/roll", dice="2d1", install=Install.USER)
        assert not is_ephemeral(rolled)
        again = await discord.send(discord.press(rolled, "Roll again", user=8, install=Install.USER))
        assert "user8 rolled `2d1`" in text_of(again)
        refusal = await discord.slash("/roll", dice="d6", visibility="gm", install=Install.USER)
        assert is_ephemeral(refusal)
        assert "needs a server" in text_of(refusal)
        await discord.slash("/site add", name="Mine", install=Install.USER)
        assert "Mine" in text_of(await discord.slash("/site list", install=Install.USER, server=SERVER + 9))
        assert "Mine" not in text_of(await discord.slash("/site list", install=Install.USER, user=8))
        assert "Mine" not in text_of(await discord.slash("/site list"))


async def test_no_server_can_use_another_servers_buttons(discord, tmp_path):
    elsewhere = SERVER + 100
    async with discord.footpad(tmp_path):
        for server in (SERVER, elsewhere):
            await discord.slash("/campaign start", name="Night Work", server=server)
        rolled = await discord.slash("/roll", dice="d6 the secret", visibility="gm")
        notice = {"data": (await discord.posts.get())[1]}
        confirmation = await discord.slash("/campaign delete")
        for answer, label in (
            (rolled, "Roll again"),
            (notice, "View"),
            (notice, "Reveal"),
            (confirmation, "Delete campaign"),
        ):
            refusal = await discord.send(discord.press(answer, label, server=elsewhere))
            assert is_ephemeral(refusal)
            assert re.search("not yours|no longer stored", text_of(refusal))
        assert "the secret" in text_of(await discord.send(discord.press(notice, "View")))


async def test_an_unknown_button_or_command_is_answered(discord, tmp_path):
    async with discord.footpad(tmp_path):
        for custom_id in ("gone", "roll.again::x", "roll.again:"):
            old = {"data": {"components": [{"type": 1, "components": [{"label": "Old", "custom_id": custom_id}]}]}}
            assert "older Footpad" in text_of(await discord.send(discord.press(old, "Old")))
        assert "older Footpad" in text_of(await discord.slash("/gone"))


@pytest.mark.parametrize(
    ("file", "content", "settings"),
    [(".env", f"\ufeffDISCORD_TOKEN={TOKEN}\r\n", {}), ("token", f"{TOKEN}\n", {"DISCORD_TOKEN_FILE": "token"})],
)
async def test_the_token_can_come_from_a_file(discord, tmp_path, file, content, settings):
    (tmp_path / file).write_text(content)
    async with discord.footpad(tmp_path, DISCORD_TOKEN="", **settings):
        assert discord.identified["token"] == TOKEN


async def test_a_missing_or_refused_token_gets_one_sentence(discord, tmp_path):
    assert "set DISCORD_TOKEN" in await complaint(discord, tmp_path, DISCORD_TOKEN="")
    assert "refused the token" in await complaint(discord, tmp_path, DISCORD_TOKEN="wrong")


async def test_a_database_that_cannot_be_opened_gets_one_sentence(discord, tmp_path):
    (tmp_path / "junk").write_text("This is not a database. " * 50)
    for path in (tmp_path / "junk", tmp_path / "junk" / "below.db"):
        assert f"Cannot open the database {path}" in await complaint(discord, tmp_path, FOOTPAD_DB=str(path))


async def test_a_second_run_on_the_same_database_is_refused(discord, tmp_path):
    async with discord.footpad(tmp_path):
        assert "already running" in await complaint(discord, tmp_path)
