"""The bot's one greeting to a server."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import count

from bot.sandbox import shown
from tests.support.loopback import PATIENCE, SERVER, guild, text_of

SEND_MESSAGES = 1 << 11
BLUE = 1
FIRST_PROBE = SERVER + 1_000
PROBES = count(FIRST_PROBE, 10)
UNTIL_READY = 2.5
"""Seconds. discord.py takes every server for an old one until two have passed with none announced."""


def joined(server, *, ago=timedelta(), silenced=(), **settings):
    """With its channels numbered 1 and 2, in some of which nobody may post."""
    announced = guild(server) | settings
    announced["members"][0]["joined_at"] = (datetime.now(UTC) - ago).isoformat()
    for number in silenced:
        denial = {"id": str(server), "type": 0, "allow": "0", "deny": str(SEND_MESSAGES)}
        announced["channels"][number - 1]["permission_overwrites"] = [denial]
    return announced


async def greeted_channels(discord):
    """More servers join, until one is greeted. By then the bot is ready, and the earlier ones have had their chance."""
    async with asyncio.timeout(PATIENCE):
        while True:
            probe = next(PROBES)
            await discord.dispatch("GUILD_CREATE", joined(probe))
            with suppress(TimeoutError):
                async with asyncio.timeout(UNTIL_READY):
                    await discord.until(lambda probe=probe: probe + 1 in channels(discord))
                return [channel - SERVER for channel in channels(discord) if channel < FIRST_PROBE]


def channels(discord):
    return sorted(int(message["channel_id"]) for message in discord.messages.values())


async def test_it_says_hello_once_and_only_where_it_may(discord, tmp_path):
    new = joined(SERVER)
    async with discord.footpad(tmp_path):
        assert await greeted_channels(discord) == []
        for announced in (
            new,
            new,
            joined(SERVER + 10, system_channel_id=str(SERVER + 12)),
            joined(SERVER + 20, system_channel_id=str(SERVER + 21), silenced=[1]),
            joined(SERVER + 30, silenced=[1, 2]),
            joined(SERVER + 40, ago=timedelta(days=1)),
            joined(SERVER + 50, unavailable=False),
        ):
            await discord.dispatch("GUILD_CREATE", announced)
        assert await greeted_channels(discord) == [1, 12, 22]
    hello = next(iter(discord.messages.values()))
    assert len(text_of(hello).splitlines()) == 3
    ((button,),) = shown.rows(hello["components"])
    assert (button["label"], button["style"], button["custom_id"]) == ("Play", BLUE, "play.open:")

    async with discord.footpad(tmp_path):
        await discord.dispatch("GUILD_CREATE", new | {"unavailable": False})
        assert await greeted_channels(discord) == [1, 12, 22]
