"""Getting results to the table when Discord is late, refuses, or has let the bot only half in."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.loopback import CHANNEL, MANAGE_SERVER, SERVER, Install, control, text_of
from tests.support.state import query

LATE = 5
NO_ACCESS = {"app_permissions": 0}


@pytest.fixture
async def running(discord, tmp_path):
    async with discord.footpad(tmp_path):
        yield discord


def boards(discord):
    return [message for message in discord.messages.values() if "Map in text" in str(message["components"])]


def told(discord, words):
    return [text_of(message) for message in discord.private if words in text_of(message)]


async def one_board_saying(discord, words):
    return await discord.until(lambda: len(boards(discord)) == 1 and words in text_of(boards(discord)[0]))


async def open_the_sample(discord, **where):
    invitation = await discord.slash("/campaign sample", system="heist", **where)
    await one_board_saying(discord, "Join")
    await discord.send(discord.press(invitation, "Join", **where))
    await one_board_saying(discord, "Waiting for")


async def test_a_change_or_a_roll_that_arrives_expired_is_void_so_its_retry_acts_once(running, tmp_path):
    await running.slash("/campaign start", name="Night Work")
    for command, options in (("/campaign day", {}), ("/site add", {"name": "Bank"}), ("/roll", {"dice": "d6"})):
        late = running.interaction(command, **options)
        await running.send(late, age=LATE)
        await running.until(lambda: len(query(tmp_path / "footpad.db", "SELECT id FROM journal")) == 1)
    assert "Day 2" in text_of(await running.slash("/campaign day"))
    assert "is on the map" in text_of(await running.slash("/site add", name="Bank"))
    assert len(running.messages) == 2


async def test_what_arrives_expired_and_cannot_be_taken_back_reaches_the_channel(running):
    await running.send(running.interaction("/campaign start", name="Night Work"), age=LATE)
    (message,) = await running.until(lambda: list(running.messages.values()))
    assert "Night Work** begins" in text_of(message)


@pytest.mark.parametrize(
    ("status", "code", "times", "moves"),
    [(503, 0, 1, False), (503, 0, 2, True), (400, 30046, 1, True), (400, 50083, 1, True)],
    ids=["a passing 503", "a lasting 503", "too many edits of an old message", "an archived thread"],
)
async def test_after_a_failed_edit_there_is_one_board(running, status, code, times, moves):
    await open_the_sample(running)
    (before,) = boards(running)
    running.refuse("PATCH", "channels/*", status, code, times)
    await running.slash("/heist alarm", sounded=True)
    await one_board_saying(running, "alarm has sounded")
    assert (boards(running)[0]["id"] != before["id"]) == moves


async def test_a_board_that_could_not_be_deleted_goes_at_the_next_change_even_after_a_restart(discord, tmp_path):
    async with discord.footpad(tmp_path):
        await open_the_sample(discord)
        discord.refuse("DELETE", "*", 503, times=2)
        await discord.slash("/heist board")
        await discord.until(lambda: [method for method, *_ in discord.requests].count("DELETE") == 2)
    async with discord.footpad(tmp_path):
        assert len(boards(discord)) == 2
        await discord.slash("/heist alarm", sounded=True)
        await one_board_saying(discord, "alarm has sounded")


@pytest.mark.parametrize(
    ("where", "refused"), [(NO_ACCESS, 0), ({}, 1)], ids=["a private channel", "a private thread, which looks open"]
)
async def test_without_access_the_board_is_kept_through_the_interaction_and_the_caller_told(running, where, refused):
    running.closed.add(CHANNEL)
    await open_the_sample(running, **where)
    await running.slash("/heist alarm", sounded=True, **where)
    await one_board_saying(running, "alarm has sounded")
    (before,) = boards(running)
    await running.slash("/heist board", **where)
    await running.until(lambda: len(boards(running)) == 1 and before not in boards(running))
    assert len(told(running, "Edit Channel → Permissions")) == 1
    assert [status for *_, status in running.requests].count(403) == refused


async def test_a_ping_that_cannot_be_sent_without_showing_who_caused_it_is_told_to_the_caller(running):
    await running.slash("/campaign start", name="Night Work")
    await running.slash("/burglary secure", site="Hall", level="Well-Secured")
    await running.slash("/burglary sheet", stealth="Quiet", user=8)
    running.closed.add(CHANNEL)
    before = len(running.messages)
    await running.slash("/burglary case", site="Hall", method="inside information", user=8, **NO_ACCESS)
    (advice,) = await running.until(lambda: told(running, "Nobody was pinged"))
    assert "Edit Channel → Permissions" in advice
    assert len(running.messages) == before


async def test_a_server_without_the_bot_user_is_told_once_and_is_not_erased_while_it_is_used(discord, tmp_path):
    database, playing, looking, idle = tmp_path / "footpad.db", SERVER, SERVER + 10, SERVER + 20
    async with discord.footpad(tmp_path):
        for server in (playing, playing, looking, idle):
            await discord.slash("/roll", dice="d6", server=server, install=Install.COMMANDS)
        await discord.until(lambda: len(told(discord, "https://discord.com/oauth2/authorize?client_id=900")) == 3)
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE servers SET left_at = 0")
        connection.execute("UPDATE journal SET at = 0 WHERE channel != ?", [playing + 1])
    async with discord.footpad(tmp_path):
        await discord.slash("/site list", server=looking, install=Install.COMMANDS)
        await discord.until(lambda: len(query(database, "SELECT id FROM servers")) < 3)
    assert query(database, "SELECT id FROM servers ORDER BY id") == [(playing,), (looking,)]


async def test_manage_server_cannot_appoint_a_gm_unannounced_in_an_archived_thread(running):
    thread, elsewhere = SERVER + 5, {"permissions": MANAGE_SERVER, "user": 8}
    await running.slash("/campaign start", name="Night Work", channel=thread)
    archived = {"archived": True, "auto_archive_duration": 60, "archive_timestamp": "2026-01-01T00:00:00+00:00"}
    running.threads[thread] = {
        "id": str(thread),
        "guild_id": str(SERVER),
        "parent_id": str(CHANNEL),
        "owner_id": "7",
        "type": 11,
        "name": "home",
        "message_count": 0,
        "member_count": 0,
        "thread_metadata": archived | {"locked": True},
    }

    def appointment():
        payload = running.interaction("/campaign gm add", **elsewhere)
        payload["data"]["options"][0]["options"][0]["options"] = [{"name": "user", "type": 6, "value": "8"}]
        payload["data"]["resolved"] = {"users": {"8": payload["member"]["user"]}}
        return payload

    assert "cannot announce" in text_of(await running.send(appointment()))
    running.threads[thread]["thread_metadata"] = archived
    await running.send(appointment())
    announced = await running.until(
        lambda: [m for m in running.messages.values() if m["channel_id"] == str(thread)][1:]
    )
    assert text_of(announced[0]) == "**user8** made **user8** a GM of **Night Work**."


async def test_history_has_the_rolls_of_a_channel_that_the_bot_cannot_view_for_those_who_were_there(running):
    private = {"channel": SERVER + 5, **NO_ACCESS}
    for user, label in ((7, "before"), (8, "own"), (7, "after")):
        await running.slash("/roll", dice=f"d6 {label}", user=user, **private)

    async def labels(**where):
        history = text_of(await running.slash("/history", **where))
        return [label for label in ("before", "own", "after", "for the rest") if label in history]

    assert await labels(user=8) == ["before", "own", "for the rest"]
    assert await labels(user=8, **private) == ["before", "own", "after"]
    assert await labels(user=9) == []


async def test_a_menu_is_redrawn_after_a_pick_that_is_refused(running):
    await open_the_sample(running)
    panel = await running.send(running.press({"data": boards(running)[0]}, "My turn"))
    way = control(panel, "Move…")["options"][0]["value"]
    answer = await running.send(running.pick(panel, "Move…", way, user=8))
    assert (answer["type"], "embeds" in answer["data"]) == (7, False)
    assert control(answer, "Move…")["options"] == control(panel, "Move…")["options"]
    await running.until(lambda: told(running, "That is for Juniper or the GM"))


async def test_commands_are_synced_again_when_a_subcommand_at_discord_is_stale(discord, tmp_path):
    async with discord.footpad(tmp_path):
        site = next(command for command in discord.commands if command["name"] == "site")
        site["options"].append({"name": "haunt", "description": "From another release", "type": 1})
    for _ in range(2):
        async with discord.footpad(tmp_path):
            assert discord.syncs == 2
