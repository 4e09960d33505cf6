"""A zone drawn as text, one character to a square."""

import json
from collections import Counter, deque
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from bot.core import UserError
from bot.core.text import counted
from bot.rules.raid import geometry, zone_text
from bot.rules.raid.geometry import MAX_SIDE, ROW, Facing, Ground
from bot.rules.raid.legend import DARK, GROUND, MARKS, SECURED
from bot.rules.raid.legend import FACINGS as FACINGS
from bot.rules.raid.legend import KEYS as KEYS
from bot.rules.raid.legend import LOCKS as LOCKS

MAX_SENTRIES = 24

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
        if self.marks[square] in f"{GROUND}#":
            return self.marks[square]
        around = [mark for facing in Facing if (mark := self.marks.get(square + facing.offset, "#")) in GROUND]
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
        return frozenset(square for square in self.floor if self._underfoot(square) in DARK)

    @cached_property
    def segments(self) -> list[frozenset[int]]:
        """The secured segments: each a patch of secured squares that touch."""
        secured = frozenset(square for square in self.floor - self.doors if self._underfoot(square) in SECURED)
        ground, left, found = Ground(secured), set(secured), []
        for square in sorted(secured):
            if square in left:
                found.append(frozenset(flood(ground, [square])))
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
        raise UserError("That file is not plain text. Save the zone as text or CSV, in UTF-8.") from None


def read(text: str) -> tuple[str, ...]:
    rows = zone_text.read(text).rows
    require_sound(rows)
    return rows


def require_sound(rows: tuple[str, ...]) -> None:
    if not any(rows):
        raise UserError("That zone is empty.")
    for y, row in enumerate(rows):
        for x, mark in enumerate(row[: MAX_SIDE + 1]):
            if MAX_SIDE in (x, y):
                raise UserError(f"Row {y + 1}, column {x + 1}: a zone is at most {MAX_SIDE} by {MAX_SIDE} squares.")
            if mark not in MARKS:
                place = f"Row {y + 1}, column {x + 1} ({geometry.name(y * ROW + x)})"
                if mark == " ":
                    raise UserError(f"{place}: this space could be floor or a slip. Use a full stop for floor.")
                raise UserError(f"{place}: {mark!r} is not in the legend.")
        if len(row) != len(rows[0]):
            place = f"Row {y + 1}, column {min(len(row), len(rows[0])) + 1}"
            raise UserError(f"{place}: this row has {counted(len(row), 'square')}, and the first has {len(rows[0])}.")
    marks = Counter("".join(rows))
    if not marks["E"]:
        raise UserError("A zone needs an entry. Mark one with E.")
    if sum(marks[facing] for facing in FACINGS) > MAX_SENTRIES:
        raise UserError(f"A zone can have at most {MAX_SENTRIES} sentries.")


def flood(ground: Ground, starts: Iterable[int]) -> dict[int, int]:
    """Each square that can be walked to without opening a door, and in how many steps."""
    steps = dict.fromkeys(starts, 0)
    queue = deque(steps)
    while queue:
        here = queue.popleft()
        for there in ground.steps(here):
            if there not in steps and there not in ground.shut:
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps


def unreachable(drawn: Chart, carried: str = "", keyless: Collection[int] = ()) -> list[str]:
    """The objectives, keys and exits that cannot be reached from any entry, even with every key that can be."""
    reached = _reached(drawn, carried, keyless)
    wanted = {"O": "objective", "X": "exit"} | dict.fromkeys(KEYS, "key")
    return [
        f"the {wanted[drawn.marks[s]]} at {geometry.name(s)}" for s in drawn.where("".join(wanted)) if s not in reached
    ]


def _reached(drawn: Chart, carried: str, keyless: Collection[int]) -> set[int]:
    """One flood from every entry at once. It waits at a locked door until it has come to the key."""
    ground = Ground(drawn.floor - set(keyless), frozenset(drawn.where(LOCKS)))
    keys, frontier = set(carried), drawn.where("E")
    reached = set(frontier)
    waiting: dict[str, list[int]] = {key: [] for key in KEYS}
    while frontier:
        here = frontier.pop()
        mark = drawn.marks[here]
        if mark in LOCKS and mark.lower() not in keys:
            waiting[mark.lower()].append(here)
            continue
        if mark in KEYS:
            keys.add(mark)
            frontier += waiting.pop(mark, [])
        # Stepping onto an exit leaves the zone.
        if mark != "X":
            new = [there for there in ground.steps(here) if there not in reached]
            reached.update(new)
            frontier += new
    return reached
