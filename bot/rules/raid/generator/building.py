"""Doors, the way in, the vault and its keys: all that decides whether a zone can be won."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import permutations
from random import Random
from typing import NamedTuple

from bot.rules.raid import geometry
from bot.rules.raid.generator.outlines import Area, Outline, around, beside
from bot.rules.raid.geometry import ROW, Ground
from bot.rules.raid.maps import flood

_WALK_TO_THE_DOOR = 4
"""From the entry, in steps: about one move."""


class Door(NamedTuple):
    square: int
    between: tuple[Area, Area]


@dataclass(frozen=True)
class Building:
    """Each key can be reached without passing its own lock or the vault's, so the vault can always be opened."""

    outline: Outline
    doors: list[Door]
    front_door: int
    entry: int
    exit: int | None
    vault: Area
    key_room: Area
    """Where the vault's key is. Like the vault it has one door, which may be locked."""
    spare_room: Area
    """Where the key to the key room is."""

    @property
    def floor(self) -> Area:
        outline = self.outline
        return outline.hub.union(outline.outside, *outline.rooms, (door.square for door in self.doors))

    def doors_of(self, area: Area) -> list[int]:
        return [door.square for door in self.doors if area in door.between]


def build(outline: Outline, chooser: Random) -> Building:
    front = _front_door(outline, chooser)
    vault, key_room, open_areas = _rooms_to_lock(outline, front.square, chooser)
    doors = [front]
    for number, room in enumerate(open_areas[1:], 1):
        doors.append(_door_from(outline, room, open_areas[:number], doors, chooser))
    doors.append(_door_from(outline, key_room, open_areas, doors, chooser))
    behind_an_anteroom = chooser.random() < 0.4
    doors.append(_door_from(outline, vault, open_areas[::-1] if behind_an_anteroom else open_areas, doors, chooser))
    doors += _other_ways(outline, open_areas[1:], doors, chooser)
    entry, way_out = _ways_in_and_out(outline, doors, chooser)
    return Building(outline, doors, front.square, entry, way_out, vault, key_room, chooser.choice(open_areas[1:]))


def _rooms_to_lock(outline: Outline, front_door: int, chooser: Random) -> tuple[Area, Area, list[Area]]:
    """The vault and the key room, which are deep inside and on the way to nothing else, and then the other areas.

    Those begin with the hub, and each lies next to an earlier one.
    """

    def depth(room: Area) -> float:
        return min(geometry.distance(front_door, square) for square in room) + 2.5 * chooser.random()

    def adjoins(room: Area, areas: list[Area]) -> bool:
        return any(_doorways(outline, room, area) for area in areas)

    for vault, key_room in permutations(sorted(outline.rooms, key=depth, reverse=True), 2):
        open_areas, left = [outline.hub], [room for room in outline.rooms if room not in (vault, key_room)]
        while joining := [room for room in left if adjoins(room, open_areas)]:
            open_areas += joining
            left = [room for room in left if room not in joining]
        if not left and adjoins(vault, open_areas) and adjoins(key_room, open_areas):
            return vault, key_room, open_areas
    raise ValueError("this outline has no two rooms that can be locked")


def _doorways(outline: Outline, one: Area, other: Area) -> list[Door]:
    """The squares of wall that have one area straight in front and the other straight behind."""
    floor = outline.hub.union(outline.outside, *outline.rooms)
    found = []
    for square in sorted(one):
        for step, sideways in ((1, ROW), (-1, ROW), (ROW, 1), (-ROW, 1)):
            wall = square + step
            if wall + step in other and floor.isdisjoint((wall, wall + sideways, wall - sideways)):
                found.append(Door(wall, (one, other)))
    return found


def _apart(options: Iterable[Door], doors: list[Door]) -> list[Door]:
    return [one for one in options if all(geometry.distance(one.square, door.square) > 1 for door in doors)]


def _front_door(outline: Outline, chooser: Random) -> Door:
    """Near the middle of the longest stretch of wall."""
    options = _doorways(outline, outline.hub, outline.outside)
    return min(
        options,
        key=lambda door: sum(geometry.distance(door.square, other.square) for other in options) + 3 * chooser.random(),
    )


def _door_from(outline: Outline, room: Area, areas: list[Area], doors: list[Door], chooser: Random) -> Door:
    """Into the first of these areas that lies next to the room."""
    options = next(found for area in areas if (found := _doorways(outline, room, area)))
    return chooser.choice(_apart(options, doors) or options)


def _other_ways(outline: Outline, rooms: list[Area], doors: list[Door], chooser: Random) -> list[Door]:
    """A side door and a door between rooms, where they fit, so that there is more than one way to go."""
    joined = [set(door.between) for door in doors]
    from_outside = [door for room in rooms for door in _doorways(outline, room, outline.outside)]
    between_rooms = [
        door
        for one in rooms
        for other in rooms
        if one != other and {one, other} not in joined
        for door in _doorways(outline, one, other)
    ]
    added: list[Door] = []
    for options in (from_outside, between_rooms):
        if fitting := _apart(options, doors + added):
            added.append(chooser.choice(fitting))
    return added


def _ways_in_and_out(outline: Outline, doors: list[Door], chooser: Random) -> tuple[int, int | None]:
    """Both are on the edge of the map. Stepping on one leaves, so neither may cut off any of the ground outside."""
    ground, whole = Ground(outline.outside), outline.squares
    thresholds = [square for door in doors for square in beside(door.square) if square in outline.outside]
    steps = flood(ground, thresholds[:1])

    def is_in_the_way(*squares: int) -> bool:
        rest = outline.outside - set(squares)
        return len(flood(Ground(rest), thresholds[:1])) < len(rest)

    edge = [square for square in sorted(steps) if not whole.issuperset(around(square)) and square not in thresholds]
    edge = [square for square in edge if not is_in_the_way(square)]
    entry = min(edge, key=lambda square: abs(steps[square] - _WALK_TO_THE_DOOR) + 1.5 * chooser.random())
    far = [square for square in edge if geometry.distance(square, entry) > 7 and not is_in_the_way(square, entry)]
    if far and chooser.random() < 0.6:
        return entry, max(far, key=lambda square: geometry.distance(square, entry))
    return entry, None
