"""How long input past each limit takes to refuse, when the bot and its worker have little memory."""

import json
import resource
import time

from benchmarks import worlds
from benchmarks.client import TEXT, Client, load
from benchmarks.tour import worst
from bot.campaign.transfer import MAX_FILE, MAX_READ
from bot.core.records import MAX_BYTES, MAX_RECORDS

CAP = 300_000_000
"""Bytes of data for each process."""
_LONGEST_OPTION = 6_000
"""Characters. Discord allows no more."""
_DICE = {
    "too long": "1+" * 2_999 + "1",
    "too many dice": "999999999999d6",
    "too many sides": "1d999999999999",
    "too many repeats": "999#1d6",
    "too deep": "(" * 200 + "1" + ")" * 200,
    "too many digits": "9" * 400,
    "too large a power": "9^9^9^9",
    "endless explosions": "1000d2!>=1",
}


def _file(items, **more):
    head = {"format": "footpad-campaign", "version": 2, "name": "Large", **more}
    return f'{json.dumps(head)[:-1]}, "records": {{"site": {{"version": 1, "items": [{items}]}}}}}}'.encode()


def _sites(count, notes=""):
    return ",".join(json.dumps({"id": f"s{n}", "name": f"Site {n}", "notes": notes}) for n in range(count))


def _imports():
    """The files of 2 MB have just too few values to be refused on sight."""
    yield "a byte too large", b" " * (MAX_FILE + 1)
    for filler in ("{},", "0,", "[[]],", '"",'):
        yield f"16 MB of {filler}", _file(filler * (MAX_FILE // len(filler) - 100) + "0")
        yield f"2 MB of {filler}", _file(filler * (MAX_BYTES // len(filler)) + "0")
    yield "16 MB of [", b"[" * MAX_FILE
    yield "2 MB of [", b"[" * MAX_BYTES
    yield "16 MB of spaces and an emoji", _file('"🦉"' + " " * (MAX_FILE - 200))
    yield "one text of 16 MB", _file(json.dumps({"id": "a", "name": "🦉" + "a" * (MAX_FILE - 200)}, ensure_ascii=False))
    yield "a number of 16 MB", _file("9" * (MAX_FILE - 200))
    yield "one record of 2 MB", _file(json.dumps({"id": "a", "notes": [[0] * 999] * 1_000}, separators=(",", ":")))
    yield "a record too many", _file(_sites(MAX_RECORDS + 1))
    yield "just too many bytes", _file(_sites(MAX_BYTES // 1_000, "n" * 1_000))
    yield "far too many bytes", _file(_sites(MAX_RECORDS, "n" * 1_000))
    yield "too much news", _file("", read={"gm": ["a"] * (MAX_READ * 20)})


def _cases(world):
    for name, content in _imports():
        yield name, "campaign import", {"file": content}
    for name, dice in _DICE.items():
        for command in ("roll", "odds"):
            yield name, command, {"dice": dice}
    for dice in ("500d100kh250", "1000d1000000", "100d100!kh50"):
        yield f"too many outcomes, {dice}", "odds", {"dice": dice}
    for name, content in (("one line", b"." * 10**7), ("many lines", b".\n" * 10**4), ("27 wide", b"E" + b"." * 26)):
        yield name, "raid zone", {"site": worlds.SITE, "file": content}


def _overlong(world):
    """Each option that takes text, with the most text that Discord can send."""
    for command, options in world.client.leaves().items():
        required = {name: worst(world, option, {}) for name, option in options.items() if option.get("required")}
        for name, option in options.items():
            if option["type"] == TEXT and not option.get("choices"):
                yield name, command, required | {name: "é a;" * (option.get("max_length", _LONGEST_OPTION) // 4)}


async def refusals():
    async with Client.running() as client:
        # The worker has not been started yet, so it inherits this.
        resource.prlimit(client.process.pid, resource.RLIMIT_DATA, (CAP, CAP))
        world = await worlds.with_something_of_every_kind(client, "limits")
        times = [await _timed(world, *case) for case in _cases(world)]
        for seconds, name, refused in times:
            print(f"  {seconds * 1e3:5.0f} ms  {name}{'' if refused else ': NOT REFUSED'}")
        overlong = [await _timed(world, *case) for case in _overlong(world)]
        seconds, name, _ = max(overlong)
        print(f"  {seconds * 1e3:5.0f} ms  the slowest of {len(overlong)} options given the longest text: {name}")
        seconds, name, _ = max(times + overlong)
        peaks = " + ".join(f"{peak:.0f}" for peak in client.megabytes("VmHWM"))
        print(f"slowest {seconds:.2f} s, for {name}; peaks of {peaks} MB under a cap of {CAP // 10**6} MB ({load()})")


async def _timed(world, name, command, values):
    payload = world.client.command(world.gm, command, values)
    start = time.perf_counter()
    answer = await world.client.ask(payload)
    seconds, said = time.perf_counter() - start, world.client.said(payload, answer)
    if said.faulted:
        print(f"  a fault in the bot: /{command}, {name}")
    return seconds, f"/{command}, {name}", said.refused and not said.faulted
