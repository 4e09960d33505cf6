"""Which zones adjoin, and the ways between them. All of it can be seen on the table."""

from collections import deque
from collections.abc import Iterable, Mapping
from functools import lru_cache

from bot.rules.heist.terms import MAX_DASH, OUTSIDE, Heading

Cell = tuple[int, int]
Ways = Mapping[int, tuple[int, ...]]

_NOT_THROUGH_OUTSIDE = (OUTSIDE,)


class Floor:
    """One arrangement of the cards. It never changes, so it keeps each way that it has worked out."""

    def __init__(self, cards: tuple[tuple[Cell | None, bool], ...]) -> None:
        """Each zone's cell, if it is on the table, and whether it is a way in."""
        self._cells = [cell for cell, _ in cards]
        self._zone_at = {cell: zone for zone, cell in enumerate(self._cells) if cell}
        self._entrances = tuple(zone for zone, (_, entrance) in enumerate(cards) if entrance)
        self._ways: dict[tuple[int, tuple[int, ...]], Ways] = {}
        self._dashes: dict[tuple[int, tuple[int, ...]], Ways] = {}
        self._headings = {(zone, self.beside(zone, side)): side for zone in range(len(cards)) for side in Heading}
        self.neighbours = [self._neighbours(zone) for zone in range(len(cards))]
        self.onward = [{heading: self._onward(zone, heading) for heading in Heading} for zone in range(len(cards))]
        """Where a calm guard goes from each zone, and the heading that it then has."""

    def beside(self, zone: int, heading: Heading) -> int | None:
        if (cell := self._cells[zone]) is None:
            return None
        east, south = heading.step
        return self._zone_at.get((cell[0] + east, cell[1] + south))

    def heading(self, zone: int, to: int) -> Heading | None:
        """None for a step to or from Outside."""
        return self._headings.get((zone, to))

    def ways(self, start: int, dead_ends: tuple[int, ...] = ()) -> Ways:
        """The shortest way to each zone, without its start. A dead end can be entered but not passed through."""
        ways = self._ways.get((start, dead_ends))
        if ways is None:
            ways = self._ways[start, dead_ends] = self._search(start, dead_ends)
        return ways

    def dashes(self, start: int, blocked: tuple[int, ...]) -> Ways:
        """One step is a walk, unless a guard blocks it. A blocked zone can be dashed into, but not through."""
        dashes = self._dashes.get((start, blocked))
        if dashes is None:
            lengths = range(1 if start in blocked else 2, MAX_DASH + 1)
            dashes = {zone: way for zone, way in self.ways(start, blocked).items() if len(way) in lengths}
            self._dashes[start, blocked] = dashes
        return dashes

    def toward(self, start: int, goals: Iterable[int]) -> int | None:
        """A guard's step to the nearest goal, or of those as near the lowest-numbered. None if it is there."""
        ways = self.ways(start, _NOT_THROUGH_OUTSIDE)
        steps, nearest = min([(len(ways[goal]), goal) for goal in goals if goal in ways], default=(0, start))
        return ways[nearest][0] if steps else None

    def _neighbours(self, zone: int) -> tuple[int, ...]:
        if zone == OUTSIDE:
            return self._entrances
        inside = sorted(there for heading in Heading if (there := self.beside(zone, heading)) is not None)
        return (OUTSIDE, *inside) if zone in self._entrances else tuple(inside)

    def _onward(self, zone: int, heading: Heading) -> tuple[Heading | None, int]:
        """Ahead, or else back, or else aside. One who is Outside goes back in."""
        for quarters in (0, 2, 1, 3):
            there = self.beside(zone, heading.turned(quarters))
            if there is not None:
                return heading.turned(quarters), there
        return None, min(self.neighbours[zone], default=zone)

    def _search(self, start: int, dead_ends: tuple[int, ...]) -> Ways:
        found: dict[int, tuple[int, ...]] = {start: ()}
        frontier = deque([start])
        while frontier:
            here = frontier.popleft()
            if here in dead_ends and here != start:
                continue
            for there in self.neighbours[here]:
                if there not in found:
                    found[there] = (*found[here], there)
                    frontier.append(there)
        return found


floor_of = lru_cache(maxsize=128)(Floor)
