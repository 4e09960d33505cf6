"""Mangled zones and exports are read or refused, within a cap on memory. FOOTPAD_FUZZ sets how many of each."""

import json
import os
import random
import tracemalloc
from contextlib import contextmanager, suppress

from bot.campaign import transfer
from bot.core import UserError
from bot.core.dice import fair_dice
from bot.rules.raid import maps, sites
from bot.rules.raid.game import Game
from tests.releases.test_releases import RELEASES

ROUNDS = int(os.environ.get("FOOTPAD_FUZZ", "150"))
ODD_VALUES = (None, True, -1, 0, 1, 99, 10**30, 1e308, "", "x", "\ud800", "é" * 5000, [], [[]], [0], {}, {"a": 1})


@contextmanager
def memory_cap(megabytes):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < megabytes * 10**6
    finally:
        tracemalloc.stop()


def mangled(content, chance):
    content = bytearray(content)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(content) + 1)
        filler = chance.choice([chance.randbytes(1), bytes(chance.sample(content, 1)), b"\n", b"[" * 3000, b"\xff\xfe"])
        content[at : at + chance.choice([0, 1, 1, 1, 9])] = filler
    return bytes(content)


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])


def test_zones():
    chance, accepted = random.Random(0), 0
    with memory_cap(50):
        for _ in range(ROUNDS * 4):
            content = mangled(chance.choice(list(maps.READY_MADE.values())).encode(), chance)
            with suppress(UserError):
                zone = sites.draw(None, "site", maps.decode(content))
                maps.unreachable(zone.chart)
                Game(sites.set_up(zone, 1), {}, fair_dice).admit(None)
                accepted += 1
    assert 0 < accepted < ROUNDS * 4


async def test_exports(table):
    chance, accepted = random.Random(0), 0
    sound = (RELEASES[-1] / "campaign.json").read_bytes()
    with memory_cap(50):
        for number in range(ROUNDS):
            document = json.loads(sound)
            holder, key = chance.choice(list(slots(document)))
            holder[key] = chance.choice(ODD_VALUES)
            with suppress(UserError):
                transfer.read(
                    json.dumps(document).encode() if number % 4 else mangled(sound, chance), table.bot.table.kinds
                )
                accepted += 1
    assert 0 < accepted < ROUNDS
