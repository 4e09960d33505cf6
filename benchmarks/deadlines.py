"""Ten thousand servers, each with a Burglary turn that has a deadline: while they wait, and when all fall due."""

import asyncio
import gc
import os
import time
from collections import Counter
from pathlib import Path
from statistics import median

from benchmarks.client import Client, load
from benchmarks.worlds import World
from tests.support.loopback import SERVER, text_of

DEADLINES = 10_000
_IDLE = 10
_LONGEST_RUN = 600
"""Seconds."""
_LONGEST_WAIT = 0.25
_PAUSE = 0.02
"""Seconds between an answer to the bystander and its next roll."""
_FIRST_COPY = SERVER + 1_000_000


async def falling_due():
    async with Client.running() as client:
        world = await _with_a_turn(client)
        without = await _at_rest(client)
        _copy(world)
        await world.run(world.gm, "campaign pace", hours=48)
        pending = await _at_rest(client)
        for name, (seconds, wakings) in (("1 deadline", without), (f"{DEADLINES:,} more", pending)):
            print(f"{name}, idle for {_IDLE} s: {seconds * 1e3:.0f} ms of processor time, {wakings} queries")

        due = int(time.time()) + 3
        with world.database() as db:
            db.execute("UPDATE waits SET remind = NULL, due = ? WHERE campaign != ?", [due, world.campaign])
        # Any new deadline has the clock look again for its next.
        await world.run(world.gm, "campaign pace", hours=24)
        await asyncio.sleep(due - time.time())
        clearing = asyncio.create_task(_until_cleared(world, due))
        # The stand-in keeps every message, and a collection of its own would be counted as the bot's delay.
        gc.disable()
        waits = await _roll_until(client, clearing)
        gc.enable()
        seconds, closed = clearing.result(), _closings(client)
        print(f"all due together: {closed.total():,} announced in {seconds:.0f} s ({load()})")
        if closed.total() < DEADLINES:
            print(f"at that rate, all would take {seconds * DEADLINES / closed.total():.0f} s")
        print(f"{len(waits):,} rolls meanwhile: median {median(waits) * 1e3:.0f} ms, longest {max(waits) * 1e3:.0f} ms")
        print(f"most memory: {sum(client.megabytes('VmHWM')):.0f} MB")
        return max(closed.values()) == 1 and max(waits) <= _LONGEST_WAIT and pending[1] == 0


async def _with_a_turn(client):
    """One player has handed in, and the other has not."""
    world = await World(client, "By post").begin()
    ada, bo, *_ = world.players
    await world.run(world.gm, "burglary secure", site="Hall", level="Airtight")
    await world.run(world.gm, "campaign pace", hours=24)
    for seat in (ada, bo):
        await world.run(seat, "burglary sheet", stealth="Quiet")
    plan = await world.run(ada, "burglary plan", site="Hall")
    plan = await world.fill_in(ada, await world.press(ada, plan, "Write"), "In and out.")
    await world.press(ada, plan, "Submit")
    return world


def _copy(world):
    """Each copy has a server and a channel of its own."""
    numbers = f"WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < {DEADLINES})"
    server, campaign = f"{_FIRST_COPY} + i * 10", "'copy' || i"
    own = {"campaign": campaign, "channel": f"{server} + 1", "room": f"{server} + 1"}
    with world.database() as db:
        db.execute(f"{numbers} INSERT INTO servers (id, personal) SELECT {server}, 0 FROM n")
        db.execute(f"{numbers} INSERT INTO campaigns SELECT {campaign}, {server}, 'Game', 1, {server} + 1, 0 FROM n")
        for table in ("gms", "records", "boards", "waits"):
            values = ", ".join(own.get(name, name) for _, name, *_ in db.execute(f"PRAGMA table_info({table})"))
            sql = f"{numbers} INSERT INTO {table} SELECT {values} FROM n, {table} WHERE campaign = ?"
            db.execute(sql, [world.campaign])
    with world.database() as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


async def _at_rest(client):
    await asyncio.sleep(3)
    before = _work_done(client.process.pid)
    await asyncio.sleep(_IDLE)
    return [now - then for now, then in zip(_work_done(client.process.pid), before, strict=True)]


def _work_done(pid):
    """Processor time, and how often a thread has woken. Every query has to wake the thread of its connection."""
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()[11:13]
    threads = (path for path in Path(f"/proc/{pid}/task").iterdir() if path.name != str(pid))
    lines = (line for thread in threads for line in (thread / "status").read_text().splitlines())
    wakings = sum(int(line.split()[1]) for line in lines if line.startswith("voluntary_ctxt_switches"))
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK"), wakings


async def _until_cleared(world, due):
    """Gives the seconds that it took, or that it was given."""
    while time.time() - due < _LONGEST_RUN:
        await asyncio.sleep(0.5)
        with world.database() as db:
            if not db.execute("SELECT 1 FROM waits WHERE wake <= ? LIMIT 1", [due]).fetchone():
                break
    return time.time() - due


def _closings(client):
    """How many times each channel was told."""
    return Counter(one["channel_id"] for one in client.messages.values() if "is closed" in text_of(one))


async def _roll_until(client, task):
    waits = []
    while not task.done():
        start = time.perf_counter()
        await client.slash("/roll", dice="1d20+5")
        waits.append(time.perf_counter() - start)
        await asyncio.sleep(_PAUSE)
    return waits
