"""Campaigns as large and as awkward as the rules allow, each in a server of its own."""

import json
import sqlite3
from contextlib import closing, contextmanager
from itertools import count, cycle, islice

from benchmarks.client import MENU, Seat
from bot.campaign.roster import MAX_CHARACTERS, MAX_GUARDS
from bot.campaign.tracks import MAX_IN_A_CAMPAIGN as MAX_TRACKS
from bot.core.records import MAX_BYTES, MAX_RECORDS, new_id
from bot.rules.heist.records import MAX_GUARDS as MAX_HEIST_GUARDS
from bot.ui.cards import Route
from tests.support.loopback import SERVER

SITE = "Citadel"
SIDE = 26
PLAYERS = 8
_ROOM_LEFT = 0.98
"""Of each cap, so that commands which add something are not refused."""
_servers = count(SERVER + 10_000, 100)


def long_name(number, stem="Guard"):
    """All alike, which is the most work for the search for a near miss."""
    return f"{stem} of the Night Watch at the Old Mint by the Rivergate, Émigré Company No. {number}"[-80:].strip()


class World:
    def __init__(self, client, name):
        self.client, self.name, self.server = client, name, next(_servers)
        self.gm = Seat(self.server, self.server + 10)
        self.players = [Seat(self.server, self.server + 11 + number) for number in range(PLAYERS)]
        self.ada = self.players[0]
        self.campaign = ""
        self.usual = {"site": SITE}
        """Values that make an option of this name mean something here."""
        self.special = {}
        """By command or action, the values without which it would be refused."""
        self.accepted = set()
        """What the tour has had an answer to here."""
        self._made = None
        """The rows from before it was filled with copies."""
        self._stamps, self._rows = None, set()

    async def begin(self):
        await self.run(self.gm, "campaign start", name=self.name)
        with self.database() as db:
            ((self.campaign,),) = db.execute("SELECT id FROM campaigns WHERE server = ?", [self.server])
        return self

    @contextmanager
    def database(self):
        """The bot keeps no game in memory, so it plays on from whatever is written here."""
        with closing(sqlite3.connect(self.client.database, timeout=30)) as connection, connection:
            yield connection

    async def run(self, seat, command, /, **values):
        return _accepted(await self.client.done(self.client.command(seat, command, values)))

    async def press(self, seat, said, label):
        return _accepted(await self.client.done(self.pressing(seat, said, label)))

    def pressing(self, seat, said, label):
        """Of a menu, its last choice is picked."""
        for message, control in said.controls:
            if (control.get("label") or control["placeholder"]).startswith(label):
                values = [control["options"][-1]["value"]] if control["type"] == MENU else None
                return self.client.use(seat, message, control, values)
        raise LookupError(f"{self.name}: no {label} in: {said.text}")

    async def fill_in(self, seat, said, text):
        return _accepted(await self.client.done(self.client.submit(seat, said.form, lambda _: text)))

    def rows(self):
        with self.database() as db:
            if (stamps := self._stamps_in(db)) != self._stamps:
                self._stamps = stamps
                self._rows = set(db.execute("SELECT * FROM records WHERE campaign = ?", [self.campaign]))
        return self._rows

    def put_back(self, rows):
        if (now := self.rows()) == rows:
            return
        with self.database() as db:
            db.executemany(
                "DELETE FROM records WHERE campaign = ? AND kind = ? AND id = ?", [row[:3] for row in now - rows]
            )
            db.executemany("INSERT INTO records VALUES (?, ?, ?, ?, ?, ?)", rows - now)
            self._stamps, self._rows = self._stamps_in(db), rows

    def _stamps_in(self, db):
        return db.execute("SELECT group_concat(stamp) FROM records WHERE campaign = ?", [self.campaign]).fetchone()

    def specimen(self, kind, **fields):
        bodies = (json.loads(row[4]) for row in sorted(self.rows()) if row[1] == kind)
        return next(body for body in bodies if fields.items() <= body.items())

    def ids_for(self, system, parameter):
        """What an action's parameter may mean: the record with its usual name, or else any of a kind so called."""
        rows = sorted(self._made or self.rows())
        kinds = {parameter, f"{system}.{parameter}", f"{system}.game" if parameter == system else ""}
        bodies = [json.loads(row[4]) for row in rows if row[1] in kinds]
        usual = [body for body in bodies if body.get("name", "") == self.usual.get(parameter)]
        return [body["id"] for body in usual or bodies]

    def stamp_of(self, key):
        return next((row[5] for row in self.rows() if row[2] == key), "")

    def amend(self, kind, body):
        """For what only the luck of the dice would bring about."""
        with self.database() as db:
            sql = "UPDATE records SET body = ?, stamp = ? WHERE campaign = ? AND kind = ? AND id = ?"
            db.execute(sql, [json.dumps(body), new_id(), self.campaign, kind, body["id"]])

    def fill(self, groups):
        """Add groups of records, each a list of kinds and bodies, for as long as the caps leave room."""
        rows = self.rows()
        self._made = self._made or rows
        versions = {row[1]: row[3] for row in rows}
        records, size, added = len(rows), sum(len(row[4].encode()) for row in rows), []
        for group in groups:
            bodies = [json.dumps(body, ensure_ascii=False, separators=(",", ":")) for _, body in group]
            records, size = records + len(group), size + len("".join(bodies).encode())
            if records > MAX_RECORDS * _ROOM_LEFT or size > MAX_BYTES * _ROOM_LEFT:
                break
            for (kind, fields), body in zip(group, bodies, strict=True):
                added.append((self.campaign, kind, fields["id"], versions[kind], body, new_id()))
        with self.database() as db:
            db.executemany("INSERT INTO records VALUES (?, ?, ?, ?, ?, ?)", added)

    def repeat_journal(self, entries):
        """Repeat this campaign's entries in turn, until there are about so many."""
        with self.database() as db:
            columns = [name for _, name, *_ in db.execute("PRAGMA table_info(journal)")][2:]
            ((present,),) = db.execute("SELECT count(*) FROM journal WHERE campaign = ?", [self.campaign])
            ((lowest,),) = db.execute("SELECT min(min(id), 0) FROM journal")
            db.execute(
                "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)"
                f" INSERT INTO journal (id, {', '.join(columns)}) SELECT ? - row_number() OVER (), {', '.join(columns)}"
                " FROM n CROSS JOIN journal WHERE campaign = ?",
                [entries // present, lowest, self.campaign],
            )
        with self.database() as db:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _accepted(said):
    if said.refused:
        raise RuntimeError(f"a step of the set-up was refused: {said.text}")
    return said


async def with_something_of_every_kind(client, name):
    """With something waiting in each inbox too, so that the controls that answer it can be reached."""
    world = await World(client, name).begin()
    run, press, gm, (ada, bo, cy, *_) = world.run, world.press, world.gm, world.players
    await run(gm, "stealth guard", name="Brom", site=SITE, post="Gate", awareness=9)
    await run(gm, "thievery guard", name="Brom", perception=7)
    await run(gm, "guard add", name="Cole", site=SITE, hidden=True)
    await run(gm, "guard add", name="Dunn", site=SITE)
    await run(gm, "site add", name="Crypt", description="d" * 1000, notes="n" * 1000, hidden=True)
    await run(gm, "stealth stash", thing="the dies", site=SITE, total=12)
    await run(gm, "thievery lock", name="Strongbox", dc=99, site=SITE)
    await run(gm, "thievery script", name="Runes", message="m" * 200, dc=99, site=SITE)
    trap = {"tier": "Lethal", "damage": "Piercing", "condition": "Tainted", "site": SITE}
    await run(gm, "thievery trap place", name="Needle", dc=99, **trap)
    await run(gm, "burglary secure", site=SITE, level="Wide Open", reputation="Wide Open")
    await run(gm, "burglary secure", site=SITE, area="Vault", level="Airtight")
    await run(gm, "macro save", name="volley", dice="1000d6", campaign=True)
    await run(gm, "raid zone", site=SITE, file=open_field().encode())
    await run(gm, "raid caper add", caper="Long Game", spot="Vault", objective="The crown", site=SITE)
    await run(gm, "heist house", site=SITE, security=3, details="A Hollow Chimney")
    for seat, character in ((ada, "Ada"), (bo, "Bo"), (cy, "Cy")):
        await run(seat, "character create", name=character)
        await run(seat, "stealth sheet", awareness=5)
        await run(seat, "burglary sheet", stealth="Master Thief")
    await run(ada, "raid sheet", subterfuge=14)
    await run(ada, "heist sheet", skills="Burglary 3")
    tiers = dict.fromkeys(("intelligence", "agility", "perception", "physique", "wisdom", "charisma"), 7)
    await run(ada, "thievery sheet", mastery="Grand Master", **tiers)
    for talent in ("Breaching", "Forgery", "Cryptography", "Luck Pool", "Set Trap", "Use Scroll"):
        await run(ada, "thievery learn", talent=talent)
    await run(gm, "thievery grant", character="Ada", gs=1000, supplies="Lethal", sets=9)
    await run(ada, "thievery trap set", name="Snare", **trap)
    await run(ada, "thievery encode", name="Note", message="Tonight")
    await run(ada, "thievery forge", name="Pass", dc=2)
    await run(ada, "thievery forge", name="Writ")
    await run(gm, "stealth aware", observer="Brom", of="Ada", noticed=True)
    await run(ada, "stealth sneak", site=SITE, visibility="blind")
    for method in ("rumour", "inside information"):
        await run(ada, "burglary case", site=SITE, method=method)
    await run(gm, "site add", name="Alley")
    await run(ada, "burglary case", site="Alley", method="rumour")
    await _leave_a_debt(world)
    for seat in (cy, ada):
        plan = await run(seat, "burglary plan", site=SITE)
        plan = await world.fill_in(seat, await press(seat, plan, "Write"), "p" * 2000)
        await run(seat, "burglary claim", factor="A map", weight="minor advantage")
        if seat is cy:
            await run(cy, "burglary invite", character="Ada")
            await press(seat, plan, "Submit")
    await run(bo, "burglary plan", site=SITE)
    await run(bo, "burglary invite", character="Ada")
    await run(ada, "thievery pickpocket", target="Dunn")
    await run(gm, "track add", name="Alarm", max=999, start=5)
    await run(gm, "track add", name="Doom", hidden=True, start=5)
    world.amend("raid.zone", world.specimen("raid.zone") | {"calm_on": 9})
    world.usual |= {"character": "Ada", "guard": "Brom", "observer": "Brom", "of": "Ada", "square": "C3"}
    world.special |= {
        "burglary invite": {"character": "Cy"},
        "burglary.target": {"chosen": ["Vault"]},
        "character reveal": {"character": "Cole"},
        "character.reveal": {"character": world.specimen("character", name="Cole")["id"]},
        "guard reveal": {"guard": "Cole"},
        "site reveal": {"site": "Crypt"},
        "play.solo": {"system": "raid"},
        "raid.alert": {"news": "alert"},
        "raid measure": {"kind": "trap", "square": "B2"},
        "raid caper add": {"caper": "Long Game", "objective": "The crown"},
        "raid caper settle": {"caper": "Long Game", "spot": "Vault"},
        "thievery examine": {"character": "Brom"},
        "thievery learn": {"character": "Brom", "talent": "Savvy"},
        "thievery grant": {"gs": 1},
        "thievery pickpocket": {"target": "Brom", "character": "Ada"},
        "thievery.reminder": {"character": world.specimen("character", name="Dunn")["id"]},
        "thievery.spring": {"victim": world.specimen("character", name="Ada")["id"]},
        "thievery scroll": {"tradition": "Occult", "character": "Ada"},
        "thievery trap spring": {"victim": "Ada"},
        "track.reveal": {"track": world.specimen("track", name="Doom")["id"]},
    }
    await _ask_about_a_shared_name(world)
    return world


async def _ask_about_a_shared_name(world):
    """Ada's Physique is on two of her sheets."""
    world.special["ask"] = {"dice": "1000d6+Physique", "vs": "9", "who": "Ada", "visibility": "gm"}
    for command in ("odds", "roll"):
        question = await world.run(world.ada, command, dice="1000d6+Physique")
        route = Route.parse(question.controls[0][1]["custom_id"])
        world.special[route.action] = dict(zip(("entry", "character", "sheets"), route.arguments, strict=False))
    rolled = await world.press(world.ada, question, question.controls[0][1]["label"])
    route = Route.parse(rolled.controls[0][1]["custom_id"])
    world.special[route.action] = dict(zip(("entry", "character", "sheets"), route.arguments, strict=True))


async def _leave_a_debt(world):
    gm, ada = world.gm, world.ada
    plan = await world.run(ada, "burglary plan", site=SITE)
    plan = await world.fill_in(ada, await world.press(ada, plan, "Write"), "p")
    await world.press(ada, plan, "Submit")
    resolved = await world.press(gm, await world.run(gm, "burglary review"), "Resolve")
    form = (await world.press(gm, resolved, "Record a debt")).form
    await world.client.done(world.client.submit(gm, form, lambda asked: [] if asked["type"] == MENU else "A favour"))


def _copy(kind, specimen, **changes):
    return kind, specimen | {"id": new_id()} | changes


def _adas_characters(world):
    ada = world.specimen("character", name="Ada")
    sheets = [(row[1], json.loads(row[4])) for row in world.rows() if row[2] == ada["id"] and row[1] != "character"]
    for number in range(MAX_CHARACTERS - 2):
        character = _copy("character", ada, name=long_name(number, "Thief"), active=False)
        yield [character, *(_copy(kind, sheet, id=character[1]["id"]) for kind, sheet in sheets)]


def _guards(world, site, numbers):
    brom = world.specimen("character", name="Brom")
    return [_copy("character", brom, name=long_name(number), site=site) for number in numbers]


def _guarded_sites(world):
    citadel = world.specimen("site", name=SITE)
    yield _guards(world, citadel["id"], range(MAX_GUARDS - 4))
    for number in range(1, MAX_RECORDS // MAX_GUARDS):
        site = _copy("site", citadel, name=long_name(number, "Tower"))
        yield [site, *_guards(world, site[1]["id"], range(number * MAX_GUARDS, (number + 1) * MAX_GUARDS))]


def _things_at_the_site(world):
    lock, trap = world.specimen("thievery.lock"), world.specimen("thievery.trap", setter=None)
    intel, code = world.specimen("burglary.intel"), world.specimen("thievery.code", name="Runes")
    for number in range(10, MAX_RECORDS):
        yield [
            _copy("thievery.lock", lock, name=long_name(number, "Lock")),
            _copy("thievery.trap", trap, number=number, design=trap["design"] | {"name": long_name(number, "Trap")}),
            _copy("burglary.intel", intel, number=number),
            _copy("thievery.code", code, name=long_name(number, "Code")),
        ]


async def crowded(client):
    """At the caps with guards, and a player with all the characters that one may have."""
    world = await with_something_of_every_kind(client, "crowded")
    world.fill(_adas_characters(world))
    world.fill(_guarded_sites(world))
    return world


async def crowd(world):
    """Bring a world with a game in it up to the caps, with guards at other sites."""
    await world.run(world.gm, "site add", name="Barracks")
    await world.run(world.gm, "guard add", name="Brom", site="Barracks")
    world.fill(islice(_guarded_sites(world), 1, None))


async def fill_with_tracks(world):
    """As many open and hidden ones as a campaign can have, spread over its characters, and all changed by a dawn."""
    await world.run(world.gm, "track add", name="Alarm", start=5)
    alarm = world.specimen("track") | {"dawn": "falls"}
    holders = cycle(row[2] for row in sorted(world.rows()) if row[1] == "character")
    world.fill(
        [_copy("track", alarm, name=long_name(number, "Track"), character=next(holders), hidden=number % 2 == 1)]
        for number in range(1, 2 * MAX_TRACKS)
    )


async def cluttered(client):
    """At the caps with things that all belong to one site, many of them to one character too."""
    world = await with_something_of_every_kind(client, "cluttered")
    world.fill(_adas_characters(world))
    world.fill([next(_guarded_sites(world))])
    world.fill(_things_at_the_site(world))
    return world


async def planned_heist(client):
    """All but the last of a full crew have joined and written their tasks."""
    world = await World(client, "heist").begin()
    zones = [f"Room {number}" for number in range(PLAYERS)]
    await world.run(world.gm, "heist house", site=SITE, security=4, details="A Hollow Chimney")
    board = await world.run(world.gm, "heist plan", site=SITE)
    for seat, zone in zip(world.players, zones, strict=True):
        await world.run(seat, "heist sheet", skills="Burglary 3, Stealth 2", aspects="Steady Hands; Light Feet")
        if seat != world.players[-1]:
            await world.press(seat, board, "Join")
            await world.run(seat, "heist task", zone=zone, task=f"Rob {zone}", skill="Burglary")
    for sheet in world.ids_for("heist", "sheet"):
        wounded = {"consequences": [{"text": "Bruised", "shifts": 2}]}
        world.amend("heist.sheet", world.specimen("heist.sheet", id=sheet) | wounded)
    world.usual |= {"zone": zones[0], "skill": "Burglary"}
    world.special |= {"heist guard": {"number": 1}, "heist case": {"skill": "Investigate"}}
    world.special |= {"heist start": {"by_hand": False}, "heist.orders": {"chosen": ["1"]}}
    return world, board


async def flood_with_guards(world):
    """Begin the heist, with as many guards as a board can hold."""
    await world.press(world.gm, await world.run(world.gm, "heist start"), "Begin")
    await world.run(world.gm, "heist guard", zone=world.usual["zone"])
    game = world.specimen("heist.game")
    guard, places = game["play"]["guards"][-1], cycle(range(1, len(game["play"]["zones"])))
    numbers = range(guard["number"] + 1, MAX_HEIST_GUARDS - 5)
    game["play"]["guards"] += [guard | {"number": number, "zone": next(places)} for number in numbers]
    world.amend("heist.game", game)


def _zone(square):
    rows = [[square(x, y) for x in range(SIDE)] for y in range(SIDE)]
    for number in range(24):
        rows[2 + number // 6 * 4][2 + number % 6 * 4] = "^>v<"[number % 4]
    rows[SIDE - 1][0], rows[1][SIDE - 2] = "E", "O"
    return "\n".join(map("".join, rows))


def open_field():
    return _zone(lambda x, y: ",")


def doors_and_lights():
    return _zone(lambda x, y: "+" if (x + 2 * y) % 5 == 1 else "*" if (x + 3 * y) % 7 == 0 else ",")


def entries_all_round():
    return _zone(lambda x, y: "E" if {x, y} & {0, SIDE - 1} else ",")


async def raid(client, draw):
    """The largest zone, with every sentry and intruder that it can have, and the intruders at top speed."""
    world = await World(client, f"raid, {draw.__name__.replace('_', ' ')}").begin()
    await world.run(world.gm, "raid zone", site=SITE, file=draw().encode())
    board = await world.run(world.gm, "raid start", site=SITE)
    for seat in world.players:
        await world.run(seat, "raid sheet", subterfuge=16, speed=16)
        await world.press(seat, board, "Join")
    world.usual |= {"square": "B24", "file": entries_all_round().encode(), "map": entries_all_round()}
    return world


async def finished(client, system):
    """A heist with a full crew, or 120 steps on the largest zone. Gives the world and its game's last message."""
    if system == "heist":
        world, _ = await planned_heist(client)
        await world.press(world.gm, await world.run(world.gm, "heist start"), "Begin")
        return world, await world.press(world.gm, await world.run(world.gm, "heist end"), "End")
    world = await raid(client, doors_and_lights)
    for step in range(120):
        square = f"{chr(ord('B') + step % 20)}{SIDE - step // 20 % 3}"
        payload = client.command(world.gm, "raid figure", {"name": f"user{world.ada.user}", "square": square})
        if (await client.done(payload)).refused:
            await world.run(world.gm, "raid figure", name=f"user{world.ada.user}", interference=True)
    return world, await world.run(world.gm, "raid end", outcome="a chase")
