"""What a dice expression means, apart from how it was typed."""

import operator
from collections.abc import Callable
from enum import Enum
from fractions import Fraction
from typing import TypeAlias

from msgspec import Struct

MAX_LENGTH = 500
MAX_DICE = 1_000
MAX_SIDES = 1_000_000
MAX_REPEATS = 20
MAX_DEPTH = 20
MAX_DIGITS = 12

Value: TypeAlias = int | Fraction

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "<": operator.lt,
    "=": operator.eq,
    "!=": operator.ne,
}


class Faces(Struct, frozen=True):
    """A run of faces, both ends included. A missing end is open."""

    low: int | None
    high: int | None

    def __contains__(self, face: Value) -> bool:
        return (self.low is None or face >= self.low) and (self.high is None or face <= self.high)

    def meets(self, other: "Faces") -> bool:
        return not (self._below(other) or other._below(self))

    def covers(self, other: "Faces") -> bool:
        from_low = self.low is None or (other.low is not None and other.low >= self.low)
        to_high = self.high is None or (other.high is not None and other.high <= self.high)
        return from_low and to_high

    def _below(self, other: "Faces") -> bool:
        return self.high is not None and other.low is not None and self.high < other.low


class Rank(Struct, frozen=True):
    """Keep, or drop, so many of the highest or lowest."""

    keep: bool
    highest: bool
    count: int


class Filter(Struct, frozen=True):
    """Keep, or drop, the dice that show certain faces."""

    keep: bool
    faces: Faces


class Reroll(Struct, frozen=True):
    faces: Faces
    once: bool


class Burst(Enum):
    """The ways a die can explode, by their spelling."""

    CHAIN = "!"
    ONCE = "!o"
    COMPOUND = "!!"
    PENETRATE = "!p"


class Explode(Struct, frozen=True):
    burst: Burst
    faces: Faces


class Clamp(Struct, frozen=True):
    bounds: Faces

    def apply(self, value: int) -> int:
        low, high = self.bounds.low, self.bounds.high
        return low if low is not None and value < low else high if high is not None and value > high else value


Modifier: TypeAlias = Rank | Filter | Reroll | Explode | Clamp


class Tally(Struct, frozen=True):
    """Count the dice instead of adding them up."""

    hits: Faces
    misses: Faces | None = None

    def score(self, value: Value) -> int:
        return (value in self.hits) - (self.misses is not None and value in self.misses)


class Number(Struct):
    value: Value
    spelling: str


class Pool(Struct):
    """Dice of one size, and what is done to them."""

    count: "int | Node"
    sides: int
    fate: bool = False
    modifiers: tuple[Modifier, ...] = ()
    tally: Tally | None = None

    @property
    def lowest(self) -> int:
        return -1 if self.fate else 1

    @property
    def highest(self) -> int:
        return 1 if self.fate else self.sides


class Group(Struct):
    """Several totals, treated as the dice of a pool."""

    members: tuple["Node", ...]
    modifiers: tuple[Modifier, ...] = ()
    tally: Tally | None = None


class Call(Struct):
    """A function of one value: `floor`, `ceil`, `round`, `abs`, `-` for a sign, or none for plain brackets."""

    function: str
    inner: "Node"


class Chain(Struct):
    """Operators of one precedence, applied left to right."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]


class Annotated(Struct):
    inner: "Node"
    note: str


Node: TypeAlias = Number | Pool | Group | Call | Chain | Annotated


class Test(Struct, frozen=True):
    comparison: str
    target: int

    def passes(self, total: int) -> bool:
        return COMPARISONS[self.comparison](total, self.target)


class Expression(Struct, frozen=True):
    node: Node
    test: Test | None
    repeats: int
    spelling: str
    """The canonical spelling of one repeat."""


class Request(Struct, frozen=True):
    """Everything typed into one `/roll`."""

    expressions: tuple[Expression, ...]
    label: str
    readings: tuple[str, ...]
    """A line for each spelling that other dice bots would read differently."""
