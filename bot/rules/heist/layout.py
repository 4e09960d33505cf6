"""The cards on the table: who adjoins whom, and laying them out."""

from collections.abc import Collection, Sequence
from itertools import cycle
from random import Random

from bot.core.names import fold
from bot.rules.heist.floor import Cell as Cell
from bot.rules.heist.floor import Floor, floor_of
from bot.rules.heist.outlines import outline
from bot.rules.heist.records import SPAN, Design, Guard, House, Play, Zone
from bot.rules.heist.terms import OUTSIDE, Heading

_BLANKS = ("Great Hall", "Kitchens", "Gallery", "Barracks", "Chapel", "Library", "Cloister", "Armoury", "Cellars",
           "Courtyard", "Stables", "Solar", "Buttery", "Tower", "Long Stair", "Laundry")  # fmt: skip
_PLAIN_BLANKS = ("Corridor", "Storeroom", "Stairs", "Side Passage", "Landing", "Back Room", "Anteroom", "Alcove",
                 "Lobby", "Closet", "Back Stairs", "Long Passage", "Nook", "Recess", "Walkway", "Corner")  # fmt: skip
"""For a House that has zones of its own, but too few."""
_COLUMNS = {1: 2, 2: 2, 3: 3, 4: 3, 5: 4, 6: 4, 7: 4, 8: 4}
"""How many cards across an automatic layout is, by the number of players."""
_ALARMS = ("Alarm bell", "Brass gong", "Signal horn", "Beacon")


def floor(play: Play) -> Floor:
    return floor_of(tuple([(zone.cell, zone.entrance) for zone in play.zones]))


def beside(play: Play, zone: int, heading: Heading) -> int | None:
    return floor(play).beside(zone, heading)


def neighbours(play: Play, zone: int) -> list[int]:
    return list(floor(play).neighbours[zone])


def paths(play: Play, start: int, dead_ends: Collection[int] = ()) -> dict[int, list[int]]:
    return {zone: list(way) for zone, way in floor(play).ways(start, tuple(dead_ends)).items()}


def deal(play: Play, own_zones: Sequence[str] = ()) -> None:
    """Fix N, add the blank cards, and put the final task's down first."""
    play.players = play.gm_fate_points = len(play.zones) - 1
    wanted = 2 * play.players + 1
    for name in (*own_zones, *_PLAIN_BLANKS) if own_zones else _BLANKS:
        if len(play.zones) < wanted and all(fold(zone.name) != fold(name) for zone in play.zones):
            play.zones.append(Zone(name))
    play.zones[play.final or play.players].cell = (0, 0)


def unplaced(play: Play) -> list[int]:
    """The cards still in hand, in the order that they are played: blanks and tasks by turns, later tasks first."""
    tasks = [index for index in range(play.players, 0, -1) if index != (play.final or play.players)]
    blanks = range(play.players + 1, len(play.zones))
    order = [index for pair in zip(blanks, [*tasks, None], strict=True) for index in pair if index is not None]
    return [index for index in order if play.zones[index].cell is None]


def open_cells(play: Play) -> dict[Cell, tuple[int, Heading]]:
    """Where the next card can go, and one card that it would be next to."""
    down = {zone.cell: index for index, zone in enumerate(play.zones) if zone.cell}
    found: dict[Cell, tuple[int, Heading]] = {}
    for (x, y), index in down.items():
        for heading in Heading:
            cell = x + heading.step[0], y + heading.step[1]
            fits = all(max(axis) - min(axis) < SPAN for axis in zip(cell, *down, strict=True))
            if cell not in down and fits:
                found.setdefault(cell, (index, heading))
    return found


def place_the_rest(play: Play) -> None:
    """Fill rows leftward and downward from the final task, so that it ends up furthest from the way in."""
    columns = _COLUMNS[play.players]
    grid = [(-(number % columns), number // columns) for number in range(2 * play.players)]
    wanted = sorted(grid, key=lambda cell: (cell[1] - cell[0], cell[1]))
    for index in unplaced(play):
        free = open_cells(play)
        play.zones[index].cell = next((cell for cell in wanted if cell in free), next(iter(free)))


def arrange(play: Play, house: House) -> None:
    """The automatic layout. A House's own design gives way to any card that has been placed by hand."""
    untouched = len(unplaced(play)) == len(play.zones) - 2
    if untouched and house.design:
        _place_by_design(play, house.design)
    else:
        place_the_rest(play)
    wanted = [index for index, zone in enumerate(play.zones) if zone.cell and fold(zone.name) == fold(house.way_in)]
    _open_a_way_in(play)
    if untouched and wanted:
        exchange(play, wanted[0], neighbours(play, OUTSIDE)[0])


def _place_by_design(play: Play, design: Design) -> None:
    """The way in is on the bottom row, and the final task as far from it as can be."""
    chooser = Random(design.seed)
    cells = outline(design.shape, len(play.zones) - 1, chooser)
    bottom = max(y for _, y in cells)
    door = chooser.choice([cell for cell in cells if cell[1] == bottom])
    chooser.shuffle(cells)
    ways = floor_of(((None, False), *((cell, cell == door) for cell in cells))).ways(OUTSIDE)
    furthest = cells.pop(max(ways, key=lambda zone: len(ways[zone])) - 1)
    for index, cell in zip(unplaced(play), cells, strict=True):
        play.zones[index].cell, play.zones[index].entrance = cell, cell == door
    play.zones[play.final or play.players].cell = furthest


def _open_a_way_in(play: Play) -> None:
    if not any(zone.entrance for zone in play.zones):
        cells = {index: zone.cell for index, zone in enumerate(play.zones) if zone.cell}
        play.zones[max(cells, key=lambda index: (cells[index][1], -cells[index][0]))].entrance = True


def furnish(play: Play, own_alarms: Sequence[str] = ()) -> None:
    """The way in, and N÷2 alarms and guards. The GM can move any of them."""
    inside = range(1, len(play.zones))
    _open_a_way_in(play)
    entrance = neighbours(play, OUTSIDE)[0]
    depth = paths(play, entrance)
    blanks = sorted((index for index in inside if play.zones[index].task is None), key=lambda index: -len(depth[index]))
    for index, alarm in zip(blanks[::2][: play.players // 2], cycle(own_alarms or _ALARMS), strict=False):
        play.zones[index].alarm = alarm
    for index in [*blanks[1::2], *blanks[::2]][: play.players // 2]:
        post_guard(play, index if index != entrance else blanks[0])


def exchange(play: Play, one: int, other: int) -> None:
    """Two cards change places. The way in stays where it was on the table."""
    first, second = play.zones[one], play.zones[other]
    first.cell, second.cell = second.cell, first.cell
    first.entrance, second.entrance = second.entrance, first.entrance


def post_guard(play: Play, zone: int) -> Guard:
    play.guards_seen += 1
    headings = [Heading.NORTH.turned(play.guards_seen + quarters) for quarters in range(4)]
    open_headings = [heading for heading in headings if beside(play, zone, heading) is not None]
    play.guards.append(Guard(play.guards_seen, zone, (open_headings or headings)[0]))
    return play.guards[-1]
