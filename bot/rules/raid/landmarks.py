"""What a raid keeps asking of its map, worked out once."""

from functools import lru_cache
from typing import NamedTuple

from bot.rules.raid import distances, maps, shadows
from bot.rules.raid.shadows import Bits


class Landmarks(NamedTuple):
    objectives: tuple[int, ...]
    ways_out: tuple[int, ...]
    secured: frozenset[int]
    inside: Bits
    """The ways out, and the squares from which an objective can be reached without stepping onto one."""


@lru_cache(maxsize=64)
def landmarks(rows: tuple[str, ...]) -> Landmarks:
    chart = maps.chart(rows)
    objectives, ways_out = tuple(chart.where("O")), tuple(chart.where("EX"))
    ways, exits = distances.walkways(chart.floor, frozenset()), shadows.bits(ways_out)
    inside = ways.connected(shadows.bits(objectives), ways.floor & ~exits) | exits if objectives else ways.floor
    return Landmarks(objectives, ways_out, frozenset().union(*chart.segments), inside)
