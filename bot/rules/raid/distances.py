"""How many steps each square is from a goal, found for a whole ring of squares at a time."""

from functools import lru_cache

from bot.rules.raid import shadows
from bot.rules.raid.shadows import WIDE, Bits


class Walkways:
    """The steps that walls and shut doors allow. A shut door is one step here, like any other square."""

    def __init__(self, floor: frozenset[int], shut: frozenset[int]) -> None:
        self.floor = shadows.bits_of(floor)
        clear = self.floor & ~shadows.bits_of(shut)
        east, west, north, south = clear >> 1, clear << 1, clear << WIDE, clear >> WIDE
        self._clear = clear
        # The squares from which each diagonal step cuts no corner.
        self._north_east, self._north_west = north & east, north & west
        self._south_east, self._south_west = south & east, south & west

    def next_to(self, these: Bits) -> Bits:
        straight = these << 1 | these >> 1 | these << WIDE | these >> WIDE
        north = (these & self._north_east) >> WIDE - 1 | (these & self._north_west) >> WIDE + 1
        south = (these & self._south_east) << WIDE + 1 | (these & self._south_west) << WIDE - 1
        return (straight | north | south) & self.floor

    def within_reach(self, square: int) -> Bits:
        """Unlike a step, a reach goes past a corner, though not between two."""
        here = shadows.bit(square)
        beside, in_file = here << 1 | here >> 1, here << WIDE | here >> WIDE
        across, along = beside & self._clear, in_file & self._clear
        return (here | beside | in_file | across << WIDE | across >> WIDE | along << 1 | along >> 1) & self.floor

    def connected(self, goals: Bits, passable: Bits) -> Bits:
        return sum(_rings(self, goals & passable, passable))

    def nearest(self, starts: Bits, among: Bits, passable: Bits, most: int) -> list[int]:
        """Those of some squares that take the fewest steps to reach, in order."""
        found: list[int] = []
        for ring in _rings(self, starts, passable) if among else ():
            if ring & among:
                found += sorted(shadows.squares(ring & among))
            if len(found) >= most:
                break
        return found[:most]

    def steps(self, start: int, goals: Bits, passable: Bits) -> int | None:
        """The fewest that lead to a goal. The start need not be passable, and the goals must be."""
        return _steps(self, start, goals, passable)

    def way(self, start: int, goals: Bits, passable: Bits, liked: Bits = 0) -> tuple[int, ...] | None:
        """A shortest path to a goal, by the squares that are liked where there is a choice."""
        return _way(self, start, goals, passable, liked)


@lru_cache(maxsize=256)
def _rings(ways: Walkways, goals: Bits, passable: Bits) -> list[Bits]:
    rings, ring = [], goals
    while ring:
        rings.append(ring)
        passable &= ~ring
        ring = ways.next_to(ring) & passable
    return rings


@lru_cache(maxsize=2048)
def _steps(ways: Walkways, start: int, goals: Bits, passable: Bits) -> int | None:
    here = shadows.bit(start)
    if here & goals:
        return 0
    beside = ways.next_to(here)
    for steps, ring in enumerate(_rings(ways, goals & passable, passable), 1):
        if ring & beside:
            return steps
    return None


@lru_cache(maxsize=1024)
def _way(ways: Walkways, start: int, goals: Bits, passable: Bits, liked: Bits) -> tuple[int, ...] | None:
    steps = _steps(ways, start, goals, passable)
    if steps is None:
        return None
    path, here = [], start
    for ring in reversed(_rings(ways, goals & passable, passable)[:steps]):
        onward = ways.next_to(shadows.bit(here)) & ring
        here = shadows.first(onward & liked or onward)
        path.append(here)
    return tuple(path)


walkways = lru_cache(maxsize=32)(Walkways)
