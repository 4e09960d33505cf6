"""The outline that a House's cards make on the table. Each is in one piece, and taller than it is wide."""

from random import Random

from bot.core.themes import Shape
from bot.rules.heist.floor import Cell
from bot.rules.heist.records import SPAN
from bot.rules.heist.terms import Heading

_RINGS = {8: (3, 3), 10: (3, 4), 12: (4, 4), 14: (4, 5), 16: (5, 5)}
"""The columns and rows of a courtyard, by its number of cards."""


def outline(shape: Shape, count: int, chooser: Random) -> list[Cell]:
    """The cells for an even number of cards."""
    if shape is Shape.COURTYARD:
        return _courtyard(count, chooser)
    if shape is Shape.HULL:
        return _hull(count, chooser)
    if shape is Shape.HALL:
        return _hall(count, chooser)
    return _block(count, chooser)


def _courtyard(count: int, chooser: Random) -> list[Cell]:
    """With too few cards to go all the way round, a part of the way."""
    columns, rows = _RINGS.get(count, (3, 3))
    ring = [(x, 0) for x in range(columns - 1)] + [(columns - 1, y) for y in range(rows - 1)]
    ring += [(columns - 1 - x, rows - 1 - y) for x, y in ring]
    start = chooser.randrange(len(ring))
    return (ring[start:] + ring[:start])[:count]


def _hull(count: int, chooser: Random) -> list[Cell]:
    """One card for the bow, and then rows as narrow as will hold the rest."""
    beam = max(2, -((1 - count) // (SPAN - 1)))
    across = sorted(range(beam), key=lambda x: (abs(2 * x + 1 - beam), chooser.random()))
    return [(across[0], 0), *((x, y) for y in range(1, SPAN) for x in across)][:count]


def _hall(count: int, chooser: Random) -> list[Cell]:
    """A line of cards down the middle, with the rest off it."""
    rows = min(SPAN, count // 3 + 1 + chooser.randrange(2), count)
    sides = [(x, y) for y in range(rows) for x in (-1, 1)]
    chooser.shuffle(sides)
    beyond = [(2 * x, y) for x, y in sides]
    return [*((0, y) for y in range(rows)), *sides, *beyond][:count]


def _block(count: int, chooser: Random) -> list[Cell]:
    """It grows a card at a time, inside a box that has a little room to spare."""
    columns = 2 if count <= 4 else 3 if count <= 10 else 4
    rows = min(SPAN, count // columns + 1)
    cells = [(chooser.randrange(columns), chooser.randrange(rows))]
    while len(cells) < count:
        beside = [(x + side.step[0], y + side.step[1]) for x, y in cells for side in Heading]
        in_the_box = [(x, y) for x, y in beside if 0 <= x < columns and 0 <= y < rows]
        cells.append(chooser.choice([cell for cell in in_the_box if cell not in cells]))
    return cells
