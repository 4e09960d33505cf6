"""How much the database grows with each step of a game."""

import sqlite3
from contextlib import closing

from tests.support.dice import seeded
from tests.support.direct import play_at_random


def size(table):
    with closing(sqlite3.connect(table.database)) as connection:
        return connection.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()[
            0
        ]


async def sample_heist(table):
    await table.gm("/campaign sample", system="heist")
    # Random play does not last long against the sample's own Security.
    await table.gm("/heist house", site="Palazzo Lunare", security=1)
    for player in table.seats.values():
        await player.press("Join")


async def large_raid(table):
    """26 by 26 and dark, with 24 sentries and 8 intruders."""
    rows = [[","] * 26 for _ in range(26)]
    for number in range(24):
        rows[2 + number // 6 * 4][2 + number % 6 * 4] = "^>v<"[number % 4]
    rows[25][0], rows[0][25] = "E", "O"
    await table.gm("/campaign start", name="Night Work")
    await table.gm("/raid zone", site="Citadel")
    await table.gm.submit(map="\n".join(map("".join, rows)))
    await table.gm("/raid start", site="Citadel")
    players = [await table.seat(f"thief{number}") for number in range(8)]
    for player in players:
        await player("/raid sheet", subterfuge=14, reveal="no")
        await player.press("Join")
    return players


async def bytes_a_step(table, system, steps):
    """Whole pages of the file, so the journal's indexes and the room left in its pages are counted."""
    table.dice.otherwise = seeded(1)
    before = size(table)
    played = await play_at_random(table, system, steps, seed=1)
    return (size(table) - before) / played, played
