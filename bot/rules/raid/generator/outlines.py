"""The walls of each shape of building. Each is drawn with its front to the south, and then turned."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple, TypeAlias

from bot.core.themes import Shape
from bot.rules.raid.geometry import ROW, Facing, Ground
from bot.rules.raid.maps import flood

Area: TypeAlias = frozenset[int]

_SMALLEST_ROOM = 2


class Outline(NamedTuple):
    """Every square that is in no area is a wall."""

    width: int
    height: int
    hub: Area
    """The hall, yard or deck, which the front door opens on."""
    rooms: list[Area]
    outside: Area = frozenset()
    """Where a kind of building gives none, it is all the ground in front."""

    @property
    def squares(self) -> Area:
        return _box(0, 0, self.width, self.height)


def draw(shape: Shape, chooser: Random) -> Outline:
    outline = chooser.choice(_KINDS[shape])(chooser)
    return _turned(outline._replace(outside=outline.outside or _outside(outline)), chooser)


def around(square: int) -> list[int]:
    return [square + facing.offset for facing in Facing]


def beside(square: int) -> list[int]:
    return [square - ROW, square - 1, square + 1, square + ROW]


def _box(left: int, top: int, width: int, height: int) -> Area:
    return frozenset((top + y) * ROW + left + x for y in range(height) for x in range(width))


def _at(*places: tuple[int, int]) -> Area:
    return frozenset(y * ROW + x for x, y in places)


def _range_of_rooms(left: int, top: int, length: int, depth: int, count: int, chooser: Random) -> list[Area]:
    """Side by side from west to east, with a wall between each two."""
    widths = [_SMALLEST_ROOM] * count
    for _ in range(length - sum(widths) - (count - 1)):
        widths[chooser.randrange(count)] += 1
    rooms = []
    for width in widths:
        rooms.append(_box(left, top, width, depth))
        left += width + 1
    return rooms


def _house(chooser: Random) -> Outline:
    """An entrance hall between two front rooms, with more behind. One corner may be left to the garden."""
    back = chooser.choice((2, 3))
    west, hall = chooser.choice(((2, 4), (2, 5), (3, 4), (3, 3)))
    rooms = _range_of_rooms(1, 1, 11, back, 3, chooser)
    top, depth = back + 2, 6 - back
    rooms.append(_box(1, top, west, depth))
    east = west + hall + 3
    if chooser.random() < 0.5:
        rooms.append(_box(east, top, 12 - east, depth))
    return Outline(13, 11, _box(west + 2, top, hall, depth), rooms)


def _gallery(chooser: Random) -> Outline:
    """A long gallery with rooms behind it, and a wing that comes forward at one end."""
    width = chooser.choice((12, 13))
    wing = chooser.choice((2, 3))
    rooms = _range_of_rooms(wing + 2, 1, width - wing - 3, 2, 2, chooser)
    upper = chooser.choice((3, 4, 5))
    rooms += [_box(1, 1, wing, upper), _box(1, upper + 2, wing, 7 - upper)]
    return Outline(width, 10, _box(wing + 2, 4, width - wing - 3, 3), rooms)


def _ship(chooser: Random) -> Outline:
    """Cabins in the stern, a deck with masts, and a forecastle in the bow. She lies along a quay."""
    width, stern, bow = 15, chooser.choice((2, 3)), chooser.choice((3, 4))
    tip = width - 2
    hull = _box(1, 1, tip - 3, 5) | _box(1, 2, tip - 1, 3) | _box(1, 3, tip, 1)
    bulkhead = tip - bow
    masts = _at((stern + 3, 3), (bulkhead - 2, 3)) if bulkhead - stern > 6 else _at(((stern + bulkhead + 1) // 2, 3))
    deck = _box(stern + 2, 1, bulkhead - stern - 2, 5) - masts
    rooms = [_box(1, 1, stern, 2), _box(1, 4, stern, 2), hull & _box(bulkhead + 1, 1, bow, 5)]
    return Outline(width, 9, deck, rooms, _quay(chooser))


def _barge(chooser: Random) -> Outline:
    """A great cabin across the stern, and a deckhouse along the far side of a deck that runs to the bow."""
    width, stern = 15, chooser.choice((2, 3))
    tip = width - 2
    hull = _box(1, 1, tip - 2, 5) | _box(1, 2, tip - 1, 3) | _box(1, 3, tip, 1)
    house = chooser.randint(5, 8 - stern)
    cabins = _range_of_rooms(stern + 2, 1, house, 2, 2, chooser)
    deck = hull - _box(1, 1, stern + 1, 5) - _box(stern + 2, 1, house + 1, 3)
    return Outline(width, 9, deck, [_box(1, 1, stern, 5), *cabins], _quay(chooser))


def _quay(chooser: Random) -> Area:
    """It stops short of the bow, so that the ship's lines show."""
    left = chooser.randint(1, 3)
    return _box(left, 7, 10 - left, 2)


def _quadrangle(chooser: Random) -> Outline:
    """A yard with a well, three ranges of rooms, and a gate between two towers."""
    rooms = _range_of_rooms(1, 1, 11, 2, chooser.choice((2, 3, 3)), chooser)
    rooms.append(_box(1, 4, 2, chooser.choice((4, 5))))
    if chooser.random() < 0.5:
        rooms += [_box(10, 4, 2, 2), _box(10, 7, 2, 2)]
    else:
        rooms.append(_box(10, 4, 2, 4))
    return Outline(13, 11, _box(4, 4, 5, 4) - _at((6, chooser.choice((5, 6)))), rooms)


def _ward(chooser: Random) -> Outline:
    """A wide yard, with a keep at the back between two turrets, and a lodge on either side of the gate."""
    keep = chooser.choice((3, 5))
    turret = (9 - keep) // 2
    rooms = [_box(1, 1, turret, 2), _box(turret + 2, 1, keep, 2), _box(12 - turret, 1, turret, 2)]
    west, east = chooser.choice((4, 6)), chooser.choice((4, 6, 6))
    rooms += [_box(1, west, 2, 8 - west), _box(10, east, 2, 8 - east)]
    yard = _box(4, 4, 5, 4)
    # Behind a short lodge, the yard runs on to the outer wall.
    for left, top in ((1, west), (9, east)):
        if top > 4:
            yard |= _box(left, 4, 3, 1)
    return Outline(13, 11, yard - _at((6, 6)), rooms)


def _nave(chooser: Random) -> Outline:
    """A cross: two rows of pillars, a chamber at the head, and one in each arm."""
    head = chooser.choice((3, 5))
    top, depth = chooser.choice(((4, 2), (4, 3), (3, 3)))
    rooms = [_box(6 - head // 2, 1, head, 2), _box(1, top, 2, depth), _box(10, top, 2, depth)]
    return Outline(13, 11, _box(4, 4, 5, 5) - _at((5, 5), (7, 5), (5, 7), (7, 7)), rooms)


def _great_hall(chooser: Random) -> Outline:
    """A hall with a colonnade, rooms behind it, and one at its end."""
    end = chooser.choice((2, 2, 3))
    length = 10 - end
    rooms = _range_of_rooms(1, 1, 11, 2, 3, chooser)
    rooms.append(_box(length + 2, 4, end, chooser.choice((2, 3, 4))))
    row = chooser.choice((5, 6))
    pillars = _at(*((x, row) for x in range(2, length, 2)))
    return Outline(13, 11, _box(1, 4, length, 4) - pillars, rooms)


_KINDS: dict[Shape, tuple[Callable[[Random], Outline], ...]] = {
    Shape.BLOCK: (_house, _gallery),
    Shape.HULL: (_ship, _barge),
    Shape.COURTYARD: (_quadrangle, _ward),
    Shape.HALL: (_nave, _great_hall),
}


def _outside(outline: Outline) -> Area:
    """What is beyond the outer walls, and can be walked to from the southern edge."""
    inside = outline.hub.union(*outline.rooms)
    beyond = outline.squares - inside - {wall for square in inside for wall in around(square)}
    return frozenset(flood(Ground(beyond), beyond & _box(0, outline.height - 1, outline.width, 1)))


def _turned(outline: Outline, chooser: Random) -> Outline:
    mirrored, upside_down = chooser.random() < 0.5, chooser.random() < 0.35

    def turn(area: Area) -> Area:
        places = ((square % ROW, square // ROW) for square in area)
        last_column, last_row = outline.width - 1, outline.height - 1
        return _at(*((last_column - x if mirrored else x, last_row - y if upside_down else y) for x, y in places))

    return outline._replace(hub=turn(outline.hub), rooms=list(map(turn, outline.rooms)), outside=turn(outline.outside))
