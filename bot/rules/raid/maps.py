"""A zone drawn as text, one character to a square."""

import json
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, lru_cache

from bot.core import UserError
from bot.rules.raid import geometry
from bot.rules.raid.geometry import MAX_SIDE, ROW, Facing, Ground

MAX_SENTRIES = 24
LEGEND = (
    "# wall   . floor   , dark   % cover   & dark cover\n"
    "= secured   _ dark secured   * light   T trap\n"
    "+ shut door   / open door   A B C locked doors   a b c their keys\n"
    "E entry and exit   X exit   O objective   ^ > v < sentries"
)
FACINGS = {"^": Facing.NORTH, ">": Facing.EAST, "v": Facing.SOUTH, "<": Facing.WEST}
LOCKS, KEYS = "ABC", "abc"
_DARK, _SECURED, _GROUND = ",&_", "=_", ".,%&=_"
_KNOWN = frozenset(f"#+/*TEXO{_GROUND}{LOCKS}{KEYS}{''.join(FACINGS)}")
_LARGEST_TEXT = 20_000

SAMPLE_ZONE = "Warehouse"
READY_MADE = {
    "Warehouse": """
        ..%...#,,
        ...v..+,O
        .%....#,,
        ......###
        ##+##,,,,
        ,,,,#,&,,
        ,,,,,,,T,
        ,&,,,,,,,
        E,,,,*,<,
    """,
    "Manor": """
        #############
        #O==#..a#,,,#
        #===A...+,T,#
        #===#.v.#,,,#
        ######+####+#
        ,,,&,,,,,,,,,
        ,,,,,>*,,,&,,
        ,&,,,,,,,,,,,
        ,,,,&,,,,<*,,
        E,,,,,,,&,,,X
    """,
    "Gaol": """
        ###############
        #O,#,,#,,#___O#
        #,,#,,#,,#____#
        ##B##+##+###+##
        #,,,,,,*<,,,,,#
        #,&,,,,,,,,T,,#
        ###+#######+###
        #....%#,,,,,,,#
        #b.>..#,,&,v*,#
        #.....+,,,,,,,#
        ##########+####
        X,,,,&,,,,,,,,E
    """,
}


@dataclass(frozen=True)
class Chart:
    """What a map says."""

    rows: tuple[str, ...]

    @cached_property
    def marks(self) -> dict[int, str]:
        return {y * ROW + x: mark for y, row in enumerate(self.rows) for x, mark in enumerate(row)}

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows[0]), len(self.rows)

    def where(self, marks: str) -> list[int]:
        return [square for square, mark in self.marks.items() if mark in marks]

    def _underfoot(self, square: int) -> str:
        """A thing's square has the ground of most of its neighbours, so that a trap leaves no hole in the dark."""
        if self.marks[square] in f"{_GROUND}#":
            return self.marks[square]
        around = [mark for facing in Facing if (mark := self.marks.get(square + facing.offset, "#")) in _GROUND]
        return Counter(around).most_common(1)[0][0] if around else self._usual_ground

    @cached_property
    def _usual_ground(self) -> str:
        """For a thing with no ground beside it. A lit square in a dark zone would show where a sentry stands."""
        ground = Counter(mark for mark in self.marks.values() if mark in ".,")
        return ground.most_common(1)[0][0] if ground else "."

    @cached_property
    def floor(self) -> frozenset[int]:
        return frozenset(self.marks) - set(self.where("#"))

    @cached_property
    def doors(self) -> frozenset[int]:
        return frozenset(self.where(f"+/{LOCKS}"))

    @cached_property
    def cover(self) -> frozenset[int]:
        return frozenset(self.where("%&"))

    @cached_property
    def dark(self) -> frozenset[int]:
        return frozenset(square for square in self.floor if self._underfoot(square) in _DARK)

    @cached_property
    def segments(self) -> list[frozenset[int]]:
        """The secured segments: each a patch of secured squares that touch."""
        left = frozenset(square for square in self.floor - self.doors if self._underfoot(square) in _SECURED)
        found = []
        while left:
            found.append(frozenset(Ground(left).paths(min(left), len(left))))
            left -= found[-1]
        return found

    def square(self, text: str) -> int:
        square = geometry.named(text)
        if square is None or square not in self.marks:
            raise UserError(f"Name a square from A1 to {geometry.name(max(self.marks))}.")
        if square not in self.floor:
            raise UserError(f"{geometry.name(square)} is a wall.")
        return square


chart = lru_cache(maxsize=128)(Chart)


def decode(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        raise UserError("That file is not plain text. Save the zone as UTF-8.") from None


def read(text: str) -> tuple[str, ...]:
    """Code fences, tabs and white space around it mean nothing, nor does white space between every two squares."""
    if len(text) > _LARGEST_TEXT:
        raise UserError(f"A zone is at most {MAX_SIDE} by {MAX_SIDE} squares, and that is far more.")
    lines = [line for line in text.replace("\ufeff", "").splitlines() if not re.fullmatch(r"\s*```\w*\s*", line)]
    pieces = [re.sub("[`\t]", "", line).replace("…", "...").split() for line in lines]
    gap = "" if all(len(piece) == 1 for line in pieces for piece in line) else " "
    rows = "\n".join(map(gap.join, pieces)).strip().splitlines()
    if not rows:
        raise UserError("That zone is empty.")
    for y, row in enumerate(rows):
        for x, mark in enumerate(row[: MAX_SIDE + 1]):
            if x == MAX_SIDE or y == MAX_SIDE:
                raise UserError(f"Row {y + 1}, column {x + 1}: a zone is at most {MAX_SIDE} by {MAX_SIDE} squares.")
            if mark not in _KNOWN:
                place = f"Row {y + 1}, column {x + 1} ({geometry.name(y * ROW + x)})"
                hint = " Use a full stop for floor." if mark == " " else ""
                raise UserError(f"{place}: {mark!r} is not in the legend.{hint}")
        if len(row) != len(rows[0]):
            place = f"Row {y + 1}, column {min(len(row), len(rows[0])) + 1}"
            raise UserError(f"{place}: this row has {len(row)} squares, and the first has {len(rows[0])}.")
    drawn = chart(tuple(rows))
    if not drawn.where("E"):
        raise UserError("A zone needs an entry. Mark one with E.")
    if len(drawn.where("".join(FACINGS))) > MAX_SENTRIES:
        raise UserError(f"A zone can have at most {MAX_SENTRIES} sentries.")
    return drawn.rows


def unreachable(drawn: Chart, carried: str = "", keyless: Collection[int] = ()) -> list[str]:
    """The objectives, keys and exits that cannot be reached from any entry, even with every key that can be."""
    reached: set[int] = set()
    for _ in range(len(KEYS) + 1):
        keys = carried + "".join(drawn.marks[square] for square in reached if drawn.marks[square] in KEYS)
        locked = drawn.where("".join(lock for lock in LOCKS if lock.lower() not in keys))
        ground = Ground(drawn.floor - {*locked, *keyless})
        ways = (ground.paths(entry, len(drawn.floor), stops=drawn.where("EX")) for entry in drawn.where("E"))
        reached = {square for way in ways for square in way}
    wanted = {"O": "objective", "X": "exit"} | dict.fromkeys(KEYS, "key")
    return [
        f"the {wanted[drawn.marks[s]]} at {geometry.name(s)}" for s in drawn.where("".join(wanted)) if s not in reached
    ]
