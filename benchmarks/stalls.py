"""Whether one table can make another wait: the worst of every command, control and autocomplete."""

import gc
import sys
import time
from pathlib import Path

import msgspec

from benchmarks import by_post, front_door, worlds
from benchmarks.client import Client, load
from benchmarks.crawl import family
from benchmarks.tour import MOVING_OUT, Tour
from benchmarks.watch import Watch
from bot.app import create_bot
from bot.ui.cards import Route

JOURNAL = 100_000
"""Entries in the campaign that is searched, erased from and deleted."""
LONGEST_WAIT = 0.25
MOST_MEGABYTES = 250
_SHOWN = 12
_GAMES = ("heist", "raid")


async def stalls(*only):
    """Gives whether every target was met. It can be narrowed to legs, to commands such as `/site add`, or both."""
    start = time.perf_counter()
    commands = [word for word in only if word.startswith("/")]
    legs = [word for word in only if word not in commands]
    # The stand-in keeps every message, and a collection of its own would be counted as the bot's delay.
    gc.disable()
    async with Client.running() as client:
        tour = Tour(Watch(client), await _actions(client), commands)
        leaves = [f"/{name} " for name in client.leaves()]
        unknown = [name for name in commands if not any(leaf.startswith(f"{name} ") for leaf in leaves)]
        if unknown := unknown + [name for name in legs if name not in _LEGS]:
            sys.exit(f"There is no command or leg called {unknown[0]}. The legs are: {', '.join(_LEGS)}.")
        for name in legs or _legs_for(commands):
            before, began = len(tour.watch.waits), time.perf_counter()
            await _LEGS[name][0](tour)
            if waits := tour.watch.waits[before:]:
                pace = f"{len(waits)} requests in {time.perf_counter() - began:.0f} s"
                memory = " + ".join(f"{each:.0f}" for each in client.megabytes())
                longest = f"longest wait {max(waits).longest * 1e3:.0f} ms"
                print(f"  {name}: {pace}, {longest}, then {memory} MB ({load()})", flush=True)
        # A leg is not meant to reach everything by itself, but it can be held to the commands that are named.
        covered = _report_coverage(tour) if commands or not legs else True
        met = _report_costs(tour)
    gc.enable()
    print(f"in {time.perf_counter() - start:.0f} s ({load()})")
    return covered and met


async def _actions(client):
    bot = create_bot(client.database)
    await bot.load_cogs()
    actions = dict(bot.table.actions)
    await bot.close()
    return actions


def _legs_for(commands):
    families = set(map(family, commands))
    return [name for name, (_, about) in _LEGS.items() if not (commands and about) or families.intersection(about)]


def _commands(tour, *roots):
    return [name for name in tour.client.leaves() if name.startswith(roots)]


async def _crowded(tour):
    world = await worlds.crowded(tour.client)
    played = [name for name in _commands(tour, *_GAMES) if f"/{name}" in tour.accepted]
    await tour.visit(world, [name for name in tour.client.leaves() if name not in (*MOVING_OUT, *played)])
    await tour.crawl(world).sweep(*(name for name in tour.actions if not _was_played(tour, name)))
    await tour.explore(world)
    if tour.only and not {"campaign", "character", "guard", "odds", "privacy"} & set(map(family, tour.only)):
        return
    slip = worlds.long_name("x")
    await tour.run(world, world.gm, "character show", "with a near miss", character=slip)
    await tour.run(world, world.gm, "guard show", "with a near miss", guard=slip)
    await tour.run(world, world.gm, "odds", "of the most work allowed", dice="100d6dl1")
    await _move_and_erase(tour, world)


def _was_played(tour, action):
    return family(action) in _GAMES and action in tour.accepted


async def _cluttered(tour):
    world = await worlds.cluttered(tour.client)
    pages = ("site show", "character show", "inbox", "thievery papers", "thievery trap")
    await tour.visit(world, _commands(tour, *pages, "burglary case", "burglary plan"), briefly=True)
    await tour.crawl(world).sweep("site.", "character.", "thievery.", "burglary.", briefly=True)
    await tour.run(world, world.gm, "thievery pick", "with a near miss", lock=worlds.long_name("x", "Lock"))
    await tour.press(world, world.gm, await tour.run(world, world.gm, "site remove", site=worlds.SITE), "Remove")
    await tour.press(world, world.gm, await tour.run(world, world.gm, "undo"), "Undo")
    await _move_and_erase(tour, world)


async def _screens(tour):
    await front_door.first_games(tour)
    await front_door.every_screen(tour, await worlds.cluttered(tour.client))
    world = await worlds.crowded(tour.client)
    await front_door.every_screen(tour, world)
    await front_door.one_screen(tour, world)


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


async def _fate_scene(tour):
    """Each of the scene's questions, with every answer to it, in a campaign at its caps."""
    world, _ = await worlds.planned_heist(tour.client)
    name = world.specimen("character", id=world.ids_for("heist", "sheet")[0])["name"]
    await worlds.crowd(world)
    gm, rows = world.gm, world.rows()
    commands = [
        ("heist roll", {"skill": "Burglary", "opposition": 20}),
        ("heist hit", {"shifts": 1}),
        ("heist compel", {"aspect": "Steady Hands"}),
        ("heist concede", {}),
        ("heist recover", {"skill": "Lore"}),
        ("heist stunt", {"name": "Safecracker", "skill": "Burglary"}),
    ]
    for command, values in commands:
        said = await tour.run(world, gm, command, "away from the board", character=name, **values)
        await tour.crawl(world).follow(gm, said, f"/{command}")
        world.put_back(rows)
    await tour.press(world, gm, await tour.run(world, gm, "heist scene"), "End the scenario")


async def _heist(tour):
    world, board = await worlds.planned_heist(tour.client)
    last = world.players[-1]
    await tour.press(world, last, board, "Join")
    await tour.run(world, last, "heist task", zone="Last room", task="Rob it", skill="Burglary")
    await tour.visit(world, ["heist case", "heist start"])
    await worlds.flood_with_guards(world)
    await _play(tour, world, "heist")
    await tour.explore(world, "heist.")


async def _play(tour, world, game):
    """Every command and control, and then each action again once the campaign is at its caps too."""
    await tour.visit(world, _commands(tour, game, "inbox"))
    await worlds.crowd(world)
    # Release 0.1.0 put the bare move in its buttons and menus.
    board = await world.run(world.gm, f"{game} board")
    routes = (Route.parse(control["custom_id"]) for _, control in board.controls)
    press = next(route.arguments[-1] for route in routes if route.action == f"{game}.move")
    move = press.partition("/")[0]
    world.special |= {f"{game}.do": {"code": move, "move": move}, f"{game}.pick": {"chosen": [move]}}
    world.special |= {f"{game}.choose": {"chosen": [press]}, f"{game}.for": {"chosen": ["0"]}}
    world.special |= {f"{game}.move": {"press": press}, f"{game}.confirm": {"press": press}}
    world.accepted.clear()
    if tour.wants(f"/{game}"):
        await by_post.play(tour, world, game)
    await tour.crawl(world).sweep(f"{game}.", briefly=True)


async def _raids(tour):
    world = await worlds.raid(tour.client, worlds.doors_and_lights)
    await _play(tour, world, "raid")
    world = await worlds.raid(tour.client, worlds.open_field)
    await tour.visit(world, ["raid board", "raid move"])
    await tour.run(world, world.gm, "raid figure", name=f"user{world.ada.user}", square="Z10", hidden=False)
    world.special = {"raid vanish": {"square": "Z11"}, "raid attack": {"target": "Sentry 1"}}
    await tour.visit(world, ["raid vanish"])
    await tour.crawl(world).sweep("raid.vanish")
    await tour.run(world, world.gm, "raid figure", name="Sentry 1", square="Z11")
    await tour.visit(world, ["raid attack"])
    await tour.crawl(world).sweep("raid.shove")

    world = await worlds.World(tour.client, "raid, entries all round").begin()
    await tour.run(world, world.gm, "raid zone", site=worlds.SITE, file=worlds.entries_all_round().encode())
    form = (await tour.run(world, world.gm, "raid zone", site=worlds.SITE)).form
    await tour.send(world, "raid.map", tour.client.submit(world.gm, form, lambda _: worlds.entries_all_round()))
    await world.run(world.ada, "raid sheet", subterfuge=16, speed=16)
    ways_in = await tour.press(
        world, world.ada, await tour.run(world, world.gm, "raid start", site=worlds.SITE), "Join"
    )
    await tour.crawl(world).follow(world.ada, ways_in, "/raid start")


async def _fight_and_dawn(tour):
    """Everyone in the largest raid goes into one order of turns, with all the tracks that there can be."""
    world = await worlds.raid(tour.client, worlds.open_field)
    gm, ada = world.gm, world.ada
    await worlds.fill_with_tracks(world)
    await worlds.crowd(world)
    fight = await tour.press(world, gm, await tour.run(world, gm, "raid end", outcome="a chase"), "Initiative")
    form = (await tour.press(world, ada, fight, "Join")).form
    await tour.send(world, "initiative.joined", tour.client.submit(ada, form, lambda _: "1000d6+3000"))
    await tour.use(world, gm, fight, "initiative.next")
    await tour.use(world, ada, await tour.run(world, ada, "inbox", "in a fight"), "initiative.show")
    await tour.run(world, gm, "track list", "at the cap")
    await tour.run(world, gm, "campaign day", "with every track to change")
    await tour.press(world, gm, await tour.run(world, gm, "undo", "of a dawn"), "Undo")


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


async def _bindings(tour):
    """Bo is a GM of the second campaign alone, and so is asked before giving its channel away."""
    world = await worlds.World(tour.client, "bindings").begin()
    gm, (ada, bo, *_) = world.gm, world.players
    await tour.run(world, gm, "campaign gm add", user=ada.user)
    await tour.run(world, ada, "campaign create", name="Another")
    await tour.run(world, ada, "campaign gm add", user=bo.user)
    await tour.send(
        world, "/campaign bind campaign:…", tour.client.command(bo, "campaign bind", {"campaign": ""}, "campaign")
    )
    await tour.press(world, bo, await tour.run(world, bo, "campaign unbind"), "Unbind")
    await tour.run(world, ada, "campaign bind", campaign="Another")
    await tour.press(world, bo, await tour.run(world, bo, "campaign bind", campaign=world.name), "Bind")


def _megabytes_on_disk(database):
    file, log = (Path(f"{database}{suffix}").stat().st_size / 10**6 for suffix in ("", "-wal"))
    return f"{file:.0f} MB with a log of {log:.0f} MB"


_LEGS = {
    "scene": (_fate_scene, ["heist"]),
    "heist": (_heist, ["heist"]),
    "raids": (_raids, ["raid"]),
    "fight": (_fight_and_dawn, ["initiative", "track", "campaign"]),
    "replays": (_replays, ["heist", "raid"]),
    "screens": (_screens, ["play", "screen"]),
    "crowded": (_crowded, None),
    "cluttered": (_cluttered, ["site", "character", "inbox", "thievery", "burglary", "undo", "campaign", "privacy"]),
    "journal": (_long_journal, ["history", "privacy", "campaign"]),
    "bindings": (_bindings, ["campaign"]),
}
"""Each with the first words of the commands that it is for. None is all of them."""


def _report_coverage(tour):
    leaves, complete = tour.client.leaves(), True
    everything = {
        "commands": [f"/{name}" for name in leaves],
        "autocompletes": [
            f"/{name} {key}:…" for name in leaves for key, option in leaves[name].items() if option.get("autocomplete")
        ],
        "actions": tour.actions,
    }
    for noun, names in everything.items():
        wanted = set(filter(tour.wants, names))
        print(f"{len(wanted & tour.accepted)} of {len(wanted)} {noun} covered")
        for name in sorted(wanted - tour.accepted):
            complete = False
            print(f"  {name}: " + (f"only refused: {tour.refusals[name]}" if name in tour.refusals else "not reached"))
    return complete


def _report_costs(tour):
    waits = sorted(tour.watch.waits, reverse=True)
    for wait in waits[:_SHOWN]:
        print(f"  {wait.longest * 1e3:5.0f} ms  {wait.request} (answered in {wait.took * 1e3:.0f} ms)")
    over = sum(wait.longest > LONGEST_WAIT for wait in waits)
    print(f"{over} of {len(waits)} requests made another server wait over {LONGEST_WAIT * 1e3:.0f} ms")
    megabytes, during = tour.watch.most_memory
    peaks = " + ".join(f"{peak:.0f}" for peak in tour.client.megabytes("VmHWM"))
    print(f"memory of the bot with its worker: at most {megabytes:.0f} MB, in {during} (their own peaks: {peaks} MB)")
    for fault in tour.faults:
        print(f"a fault in the bot: {fault}")
    return not over and megabytes <= MOST_MEGABYTES and not tour.faults
