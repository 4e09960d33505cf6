"""Whether one table can make another wait: the worst of every command, control and autocomplete."""

import time
from pathlib import Path

import msgspec

from benchmarks import worlds
from benchmarks.client import Client, load
from benchmarks.tour import Tour
from benchmarks.watch import Watch
from bot.app import create_bot

JOURNAL = 100_000
"""Entries in the campaign that is searched, erased from and deleted."""
_SHOWN = 12
_MOVING_OUT = ("campaign create", "campaign bind", "campaign unbind", "campaign gm add", "campaign gm remove")


async def stalls():
    start = time.perf_counter()
    async with Client.running() as client:
        tour = Tour(Watch(client))
        for leg in (_heist, _raids, _replays, _crowded, _cluttered, _long_journal):
            before = len(tour.watch.waits)
            await leg(tour)
            waits = tour.watch.waits[before:]
            name, longest = leg.__name__.replace("_", " ").strip(), max(waits).longest
            print(f"  {name}: {len(waits)} requests, longest wait {longest * 1e3:.0f} ms ({load()})", flush=True)
        await _report(tour)
    print(f"in {time.perf_counter() - start:.0f} s ({load()})")


def _commands(tour, *roots):
    return [name for name in tour.client.leaves() if name.startswith(roots)]


async def _crowded(tour):
    world = await worlds.crowded(tour.client)
    played = [name for name in _commands(tour, "heist", "raid") if f"/{name}" in tour.accepted]
    await tour.visit(world, [name for name in tour.client.leaves() if name not in (*_MOVING_OUT, *played)])
    slip = worlds.long_name("x")
    await tour.run(world, world.gm, "character show", "with a near miss", character=slip)
    await tour.run(world, world.gm, "guard show", "with a near miss", guard=slip)
    await tour.run(world, world.gm, "odds", "of the most work allowed", dice="100d6dl1")
    await _move_and_erase(tour, world)


async def _cluttered(tour):
    world = await worlds.cluttered(tour.client)
    pages = ("site show", "character show", "inbox", "thievery papers", "thievery trap")
    await tour.visit(world, _commands(tour, *pages, "burglary case", "burglary plan"), briefly=True)
    await tour.run(world, world.gm, "thievery pick", "with a near miss", lock=worlds.long_name("x", "Lock"))
    await tour.press(world, world.gm, await tour.run(world, world.gm, "site remove", site=worlds.SITE), "Remove")
    await tour.press(world, world.gm, await tour.run(world, world.gm, "undo"), "Undo")
    await _move_and_erase(tour, world)


async def _move_and_erase(tour, world):
    await tour.run(world, world.gm, "campaign export")
    checked = await tour.run(world, world.gm, "campaign import", "of a full campaign", file=_export_of(world))
    await tour.press(world, world.gm, checked, "Import")
    await tour.run(world, world.ada, "privacy show", "in two full campaigns")
    await tour.press(world, world.ada, await tour.run(world, world.ada, "privacy erase"), "Erase")


def _export_of(world):
    sections = {}
    for _, kind, _, version, body, _ in world.rows():
        sections.setdefault(kind, {"version": version, "items": []})["items"].append(msgspec.Raw(body))
    read = {"gm": [f"{number:010}" for number in range(20_000)]}
    file = {"format": "footpad-campaign", "version": 2, "name": "Copy", "records": sections, "read": read}
    return msgspec.json.format(msgspec.json.encode(file), indent=4).decode().encode("utf-16")


async def _heist(tour):
    world, board = await worlds.planned_heist(tour.client)
    last = world.players[-1]
    await tour.press(world, last, board, "Join")
    await tour.run(world, last, "heist task", zone="Last room", task="Rob it", skill="Burglary")
    await tour.visit(world, ["heist case", "heist start"])
    await worlds.flood_with_guards(world)
    await tour.visit(world, _commands(tour, "heist", "inbox"))


async def _raids(tour):
    world = await worlds.raid(tour.client, worlds.doors_and_lights)
    await tour.visit(world, _commands(tour, "raid", "inbox"))
    world = await worlds.raid(tour.client, worlds.open_field)
    await tour.visit(world, ["raid board", "raid move"])
    await tour.run(world, world.gm, "raid figure", name=f"user{world.ada.user}", square="Z10", hidden=False)
    world.special = {"raid vanish": {"square": "Z11"}, "raid attack": {"target": "Sentry 1"}}
    await tour.visit(world, ["raid vanish"])
    await tour.run(world, world.gm, "raid figure", name="Sentry 1", square="Z11")
    await tour.visit(world, ["raid attack"])

    world = await worlds.World(tour.client, "raid, entries all round").begin()
    await tour.run(world, world.gm, "raid zone", site=worlds.SITE, file=worlds.entries_all_round().encode())
    form = (await tour.run(world, world.gm, "raid zone", site=worlds.SITE)).form
    await tour.send(world, "raid.map", tour.client.submit(world.gm, form, lambda _: worlds.entries_all_round()))
    await world.run(world.ada, "raid sheet", subterfuge=16, speed=16)
    ways_in = await tour.press(
        world, world.ada, await tour.run(world, world.gm, "raid start", site=worlds.SITE), "Join"
    )
    await tour.follow(world, world.ada, ways_in, "raid start")


async def _replays(tour):
    for system in ("raid", "heist"):
        world, end = await worlds.finished(tour.client, system)
        replay = await tour.press(world, world.gm, end, "Replay")
        await tour.press(world, world.gm, await tour.press(world, world.gm, replay, "Uncover"), "Show")


async def _long_journal(tour):
    world = await worlds.World(tour.client, "long journal").begin()
    gm, ada = world.gm, world.ada
    await world.run(ada, "stealth sheet", awareness=5)
    await world.run(gm, "stealth guard", name="Brom", site=worlds.SITE, awareness=9)
    await world.run(ada, "stealth sneak", site=worlds.SITE)
    await world.run(ada, "roll", dice="100d100")
    world.repeat_journal(JOURNAL)
    await tour.run(world, ada, "history", "with no match", words="nowhere")
    found = await tour.run(world, ada, "history")
    for label in ("Next", "Download CSV", "Fairness"):
        await tour.press(world, ada, found, label)
    recap = await tour.run(world, ada, "recap")
    for label in ("Next", "Chronicle"):
        await tour.press(world, ada, recap, label)
    await tour.run(world, ada, "privacy show")
    await tour.press(world, ada, await tour.run(world, ada, "privacy erase"), "Erase")
    await world.run(gm, "roll", dice="100d100")
    world.repeat_journal(JOURNAL)
    full = _megabytes_on_disk(tour.client.database)
    await tour.press(world, gm, await tour.run(world, gm, "campaign delete"), "Delete")
    print(f"  deleting: from {full} to {_megabytes_on_disk(tour.client.database)}")

    await tour.run(world, gm, "campaign start", name="Again")
    await tour.run(world, gm, "campaign gm add", user=ada.user)
    await tour.run(world, gm, "campaign create", name="Another")
    await tour.press(world, gm, await tour.run(world, gm, "campaign gm remove", user=gm.user), "Step down")
    world = await worlds.World(tour.client, "bindings").begin()
    await tour.run(world, world.gm, "campaign gm add", user=world.ada.user)
    await tour.run(world, world.ada, "campaign create", name="Another")
    await tour.run(world, world.gm, "campaign gm remove", user=world.ada.user)
    await tour.send(
        world, "/campaign bind campaign:…", tour.client.command(world.gm, "campaign bind", {"campaign": ""}, "campaign")
    )
    await tour.run(world, world.ada, "campaign unbind")
    await tour.run(world, world.gm, "campaign bind", campaign="Another")


def _megabytes_on_disk(database):
    file, log = (Path(f"{database}{suffix}").stat().st_size / 10**6 for suffix in ("", "-wal"))
    return f"{file:.0f} MB with a log of {log:.0f} MB"


async def _report(tour):
    waits, leaves = sorted(tour.watch.waits, reverse=True), tour.client.leaves()
    for wait in waits[:_SHOWN]:
        print(f"  {wait.longest * 1e3:5.0f} ms  {wait.request} (answered in {wait.took * 1e3:.0f} ms)")
    bot = create_bot(tour.client.database)
    await bot.load_cogs()
    everything = {
        "commands": {f"/{name}" for name in leaves},
        "autocompletes": {
            f"/{name} {key}:…" for name in leaves for key, o in leaves[name].items() if o.get("autocomplete")
        },
        "actions": set(bot.table.actions),
    }
    await bot.close()
    for noun, names in everything.items():
        print(f"{len(names & tour.accepted)} of {len(names)} {noun} covered")
        for label, left in (("only refused", names & tour.sent - tour.accepted), ("not reached", names - tour.sent)):
            if left:
                print(f"  {label}: {', '.join(sorted(left))}")
    over = sum(wait.longest > 0.25 for wait in waits)
    print(f"longest wait {waits[0].longest * 1e3:.0f} ms, for {waits[0].request}; {over} of {len(waits)} over 250 ms")
    peaks = " + ".join(f"{peak:.0f}" for peak in tour.client.megabytes("VmHWM"))
    print(f"memory of the bot with its worker: at most {tour.watch.most_memory:.0f} MB (their own peaks: {peaks} MB)")
