"""The real `footpad run` process, against the loopback stand-in for Discord."""

import asyncio
import random
import sqlite3
import time
from contextlib import closing
from itertools import chain
from statistics import median, quantiles

from benchmarks.client import Client, load
from data.store import Store
from tests.support.loopback import SERVER

SERVERS = [SERVER + 10 * n for n in range(100)]
_SECONDS = 4
_RATE_ROUNDS = 9
_ROUND = 15


async def _timed(discord, payload):
    start = time.perf_counter()
    await discord.send(payload)
    return time.perf_counter() - start


async def _keep_sending(discord, seconds, payload):
    times, end = [], time.perf_counter() + seconds
    while time.perf_counter() < end:
        times.append(await _timed(discord, payload()))
    return times


def _roll(discord, server):
    return lambda: discord.interaction("/roll", dice="1d20+5", server=server, user=server + 2)


async def rate():
    """Each of 100 servers sends its next roll as soon as its last is answered."""
    rates = {"Footpad": [], "echo": []}
    for _ in range(_RATE_ROUNDS):
        for name, program in (("Footpad", ("bot", "run")), ("echo", ("benchmarks.echo",))):
            async with Client.running(program) as discord:
                for seconds in (1, _SECONDS):
                    start = time.perf_counter()
                    done = await asyncio.gather(*(_keep_sending(discord, seconds, _roll(discord, s)) for s in SERVERS))
                rates[name].append(sum(map(len, done)) / (time.perf_counter() - start))
    ours, theirs = map(median, rates.values())
    print(f"{ours:.0f} rolls a second, echo {theirs:.0f}: {ours / theirs:.2f} of its rate ({load()})")
    ratios = [one / other for one, other in zip(rates["Footpad"], rates["echo"], strict=True)]
    print(f"single rounds gave from {min(ratios):.2f} to {max(ratios):.2f}")


def _filled(servers):
    """Each server has ten sites and a hundred rolls, interleaved as they would have arrived."""

    async def prepare(database):
        store = Store(database)
        await store.open()
        await store.close()
        numbers = "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < {})"
        server, campaign = f"{SERVER} + i % {servers} * 10", f"'c' || (i % {servers})"
        with closing(sqlite3.connect(database)) as connection:
            connection.executescript(f"""
                PRAGMA synchronous = OFF; PRAGMA cache_size = -500000; BEGIN;
                {numbers.format(servers)} INSERT INTO servers (id, personal) SELECT {server}, 0 FROM n;
                {numbers.format(servers)} INSERT INTO campaigns (id, server, name, is_default, channel)
                    SELECT {campaign}, {server}, 'Game', 1, 1 FROM n;
                {numbers.format(servers * 10)} INSERT INTO records
                    SELECT {campaign}, 'site', 's' || i, 1, json_object('id', 's' || i, 'name', 'Site ' || i), 'x'
                    FROM n;
                {numbers.format(servers * 100)} INSERT INTO journal (
                        id, campaign, channel, room, user, user_name, at, command, overwritten, visibility, text,
                        secret, tone, again, unread, revealed, undone, faces, words, gm_words)
                    SELECT i, {campaign}, {server} + 1, {server} + 1, {server} + 2, 'Someone', 0, 'roll', NULL,
                        'public', '### **14**' || char(10) || 'Someone rolled `1d20+5` → [9] + 5', '', 'plain',
                        '1d20+5', 0, 0, 0, '{{"20":[9]}}', '14someonerolled1d20+5→[9]+5', '' FROM n;
                COMMIT;
            """)

    return prepare


def _autocomplete(payload):
    payload["data"]["options"][0]["focused"] = True
    return payload | {"type": 4}


async def scale():
    """Both sizes run at once and are asked by turns, so that the machine's moods affect them alike."""
    commands = {
        "/roll": lambda d, where: d.interaction("/roll", dice="1d20+5", **where),
        "/site list": lambda d, where: d.interaction("/site list", **where),
        "/history": lambda d, where: d.interaction("/history", **where),
        "autocomplete": lambda d, where: _autocomplete(d.interaction("/roll", dice="1", **where)),
    }
    async with Client.running(prepare=_filled(1_000)) as small, Client.running(prepare=_filled(10_000)) as large:
        await asyncio.sleep(4)
        for name, payload in commands.items():
            times = {small: [], large: []}
            for n in range(500):
                for (discord, seconds), stride in zip(times.items(), (2, 20), strict=True):
                    server = SERVER + n * stride * 10
                    seconds.append(await _timed(discord, payload(discord, {"server": server, "user": server + 2})))
            tenth, whole = map(median, times.values())
            print(f"{name}: {whole * 1e3:.2f} ms, against {tenth * 1e3:.2f} ms: {whole / tenth:.2f}×")


def _spread(seconds):
    return f"median {median(seconds) * 1e3:.0f} ms, 99th percentile {quantiles(seconds, n=100)[-1] * 1e3:.0f} ms"


async def under_load():
    """Rolls and moves arrive at random, while two boards are drawn and the largest odds worked out without a pause."""
    async with Client.running() as discord:
        for system in ("heist", "raid"):
            await discord.slash("/campaign sample", system=system)
        for server in SERVERS[1:]:
            await discord.slash("/campaign start", name="Game", server=server, user=server + 2)
        heavy = [
            lambda: discord.interaction("/heist board"),
            lambda: discord.interaction("/raid board"),
            lambda: discord.interaction("/odds", dice="100d6dl1"),
        ]
        rolls, moves, others, memory = [], [], [], []
        for _ in range(4):
            rolled, moved, *drawn = await asyncio.gather(
                _arriving(discord, 50, "/roll", dice="1d20+5"),
                _arriving(discord, 10, "/campaign day"),
                *(_keep_sending(discord, _ROUND, payload) for payload in heavy),
            )
            rolls += rolled
            moves += moved
            others += chain(*drawn)
            memory.append(sum(discord.megabytes()))
        print(f"{len(rolls)} of /roll: {_spread(rolls)}")
        print(f"{len(moves)} of /campaign day: {_spread(moves)}")
        print(f"{len(others)} boards and odds; slowest answer of all {max(rolls + moves + others):.2f} s")
        print(f"memory with the worker every {_ROUND} s: {', '.join(f'{mb:.0f}' for mb in memory)} MB ({load()})")


async def _arriving(discord, per_second, command, **options):
    """Each is sent when it is due, however slowly the earlier ones are answered."""
    chance = random.Random(command)

    async def send_at(moment, server):
        await asyncio.sleep(moment)
        return await _timed(discord, discord.interaction(command, server=server, user=server + 2, **options))

    return await asyncio.gather(
        *(send_at(chance.uniform(0, _ROUND), chance.choice(SERVERS[1:])) for _ in range(per_second * _ROUND))
    )
