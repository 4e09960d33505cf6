from types import SimpleNamespace
from unittest.mock import Mock

import discord
import pytest

from bot.ui import readers
from tests.recap.steps import closed_channel, roll


@pytest.fixture
async def log(game):
    channel = await game.add_channel("log")
    assert not (await game.gm("/campaign log", channel=channel)).refused
    return channel


async def test_public_results_are_copied_without_buttons_and_secret_ones_not_at_all(game, log):
    await game.restart()
    await roll(game.ada, "the gate")
    for visibility in ("private", "gm", "blind"):
        await roll(game.ada, "a secret", visibility=visibility)
    await roll(game.ada.at(await game.add_thread("aside", game.channel)), "the wall")
    await roll(game.ada.at(log), "in the log")
    gate, wall, own = game.history(log)
    assert (gate.text.splitlines()[0], wall.text.splitlines()[0]) == ("1 · the gate", "1 · the wall")
    assert (gate.buttons, gate.pings, bool(own.buttons)) == ({}, [], True)


async def test_a_channel_with_fewer_readers_is_not_copied_and_the_gm_is_told(game, log):
    back_room = await closed_channel(game, "gms")
    await roll(game.gm.at(back_room), "a whisper")
    assert game.history(log) == []
    assert f"That leaves out <#{back_room.id}>" in (await game.gm("/campaign log", channel=log)).private


async def test_it_can_be_shown_and_stopped_and_needs_a_channel_that_the_bot_can_post_in(game, log):
    shut = await game.add_channel("shut", send_messages=False)
    assert "I cannot post in that channel" in (await game.gm("/campaign log", channel=shut)).text
    assert (await game.ada("/campaign log", channel=log)).refused
    assert f"<#{log.id}> gets a copy" in (await game.gm("/campaign log")).private
    await game.gm.press("Stop copying")
    await roll(game.ada, "the gate")
    assert game.history(log) == []


async def test_a_failing_log_fails_no_command(game, log):
    game.fail("POST", f"/channels/{log.id}/messages", 403)
    assert "the gate" in (await roll(game.ada, "the gate")).public
    await game.delete_channel(log)
    assert "the wall" in (await roll(game.ada, "the wall")).public
    assert "nothing is being copied" in (await game.gm("/campaign log")).text


EVERYONE, CREW, GMS, SPY = 1, 2, 3, 4


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ({}, {EVERYONE: False, CREW: True}, True),
        ({EVERYONE: False, CREW: True}, {}, False),
        ({EVERYONE: False, CREW: True, GMS: True}, {EVERYONE: False, GMS: True}, True),
        ({EVERYONE: False, GMS: True}, {EVERYONE: False, CREW: True, GMS: True}, False),
        ({SPY: False}, {}, False),
        ({SPY: False}, {SPY: False}, True),
    ],
)
def test_whose_readers_include_whose(source, target, expected):
    everything = discord.Permissions.all()
    server = SimpleNamespace(me=SimpleNamespace(id=9, roles=[]), default_role=SimpleNamespace(permissions=everything))
    channels = {}
    for key, views in enumerate((source, target)):
        overwrites = {discord.Object(who): discord.PermissionOverwrite(view_channel=may) for who, may in views.items()}
        channels[key] = Mock(guild=server, overwrites=overwrites, permissions_for=lambda _: everything)
    server.get_channel_or_thread = channels.get
    assert readers.may_repeat(server, 0, 1) is expected
