"""What a dice expression means, apart from how it was typed."""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum
from fractions import Fraction
from typing import TypeAlias, final

from msgspec import Struct

MAX_LENGTH = 500
MAX_DICE = 1_000
MAX_SIDES = 1_000_000
MAX_REPEATS = 20
MAX_DEPTH = 20
MAX_DIGITS = 12

Value: TypeAlias = int | Fraction

COMPARISONS: dict[str, Callable[[Value, Value], bool]] = {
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

    def among(self, values: Iterable[int]) -> set[int]:
        low, high = self.low, self.high
        if low is not None and low == high:
            return {low}.intersection(values)
        return {value for value in values if (low is None or value >= low) and (high is None or value <= high)}

    def meets(self, other: "Faces") -> bool:
        below = self.high is not None and other.low is not None and self.high < other.low
        above = self.low is not None and other.high is not None and self.low > other.high
        return not (below or above)

    def covers(self, other: "Faces") -> bool:
        from_low = self.low is None or (other.low is not None and other.low >= self.low)
        to_high = self.high is None or (other.high is not None and other.high <= self.high)
        return from_low and to_high


class Rank(Struct, frozen=True):
    """Keep, or drop, so many of the highest or lowest."""

    keep: bool
    highest: bool
    count: int


class Middle(Struct, frozen=True):
    """Keep so many from the middle. An odd one out is dropped from the top."""

    count: int

    def dropped_below(self, among: int) -> int:
        return max(0, among - self.count) // 2


class Filter(Struct, frozen=True):
    """Keep, or drop, the dice that show certain faces."""

    keep: bool
    faces: Faces


class Reroll(Struct, frozen=True):
    faces: Faces
    once: bool


class RerollRank(Struct, frozen=True):
    """Roll so many of the highest or lowest once more. With `add`, the old dice count as well as the new."""

    highest: bool
    count: int
    add: bool


class Unique(Struct, frozen=True):
    """Reroll each die that shows the same as an earlier one."""

    once: bool


class Burst(Enum):
    """The ways a die can explode, by their spelling."""

    CHAIN = "!"
    ONCE = "!o"
    COMPOUND = "!!"
    PENETRATE = "!p"
    COMPOUND_PENETRATE = "!!p"

    def __init__(self, spelling: str) -> None:
        self.spelling = spelling
        self.once = spelling == "!o"
        self.compounds = spelling.startswith("!!")
        """Whether the extra dice are added to the die that set them off, and not to the pool."""
        self.penalty = 1 if spelling.endswith("p") else 0
        """What is taken off each extra die."""


class Explode(Struct, frozen=True):
    burst: Burst
    faces: Faces


class Implode(Struct, frozen=True):
    """For each die that shows these faces, roll another and take it off the total. It never joins the pool."""

    faces: Faces


class Clamp(Struct, frozen=True):
    bounds: Faces

    def apply(self, value: int) -> int:
        low, high = self.bounds.low, self.bounds.high
        if low is not None and value < low:
            return low
        if high is not None and value > high:
            return high
        return value


Selection: TypeAlias = Rank | Middle | Filter
Modifier: TypeAlias = Selection | Reroll | RerollRank | Unique | Explode | Implode | Clamp


class Tally(Struct, frozen=True):
    """Count the dice instead of adding them up."""

    hits: Faces
    misses: Faces | None = None
    doubles: Faces | None = None
    """The hits that count twice."""
    cancelling: Faces | None = None
    """Each die that shows these faces cancels one miss."""

    def successes(self, value: Value) -> int:
        if self.doubles and value in self.doubles:
            return 2
        return 1 if value in self.hits else 0

    def failures(self, value: Value) -> int:
        return 1 if self.misses and value in self.misses else 0

    def cancellations(self, value: Value) -> int:
        return 1 if self.cancelling and value in self.cancelling else 0

    def score(self, value: Value) -> int:
        """What one die is worth, before any cancelling."""
        return self.successes(value) - self.failures(value)

    def total(self, values: Sequence[Value]) -> int:
        failures = sum(map(self.failures, values)) - sum(map(self.cancellations, values))
        return sum(map(self.successes, values)) - max(0, failures)


class Verdict(Struct, frozen=True):
    """What a game calls a roll in which at least `dice` of the dice show `face` or more."""

    name: str
    face: int
    dice: int = 1


class Game(Struct, frozen=True):
    """The short cut that a pool came from, where it has verdicts of its own. They are listed from the best down."""

    spelling: str
    verdicts: tuple[Verdict, ...]

    def verdict(self, faces: Sequence[int]) -> str:
        return next(v.name for v in self.verdicts if len([face for face in faces if face >= v.face]) >= v.dice)


class Order(Enum):
    """The orders in which dice can be shown, by their spelling."""

    RISING = "sa"
    FALLING = "sd"


@final
class Number(Struct):
    value: Value
    spelling: str


@final
class Pool(Struct):
    """Dice of one size, and what is done to them."""

    count: "int | Node"
    sides: int
    fate: bool = False
    modifiers: tuple[Modifier, ...] = ()
    tally: Tally | None = None
    game: Game | None = None
    order: Order | None = None
    critical: int | None = None
    """Dice that show this or more are marked. Like `order`, it changes no total."""

    @property
    def lowest(self) -> int:
        return -1 if self.fate else 1

    @property
    def highest(self) -> int:
        return 1 if self.fate else self.sides


@final
class Group(Struct):
    """Several totals, treated as the dice of a pool."""

    members: tuple["Node", ...]
    modifiers: tuple[Selection, ...] = ()
    tally: Tally | None = None
    function: str = ""
    """`min` or `max`, for a group that was written so. Its one modifier keeps that member."""


@final
class Heap(Struct):
    """The dice of several pools, thrown together to be kept, dropped or counted as one."""

    pools: tuple[Pool, ...]
    modifiers: tuple[Selection, ...] = ()
    tally: Tally | None = None


@final
class Call(Struct):
    """A function of one value: `floor`, `ceil`, `round`, `abs`, `-` for a sign, or none for plain brackets."""

    function: str
    inner: "Node"


@final
class Chain(Struct):
    """Operators of one precedence, applied left to right. A comparison comes to 1 or 0."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]


@final
class Annotated(Struct):
    inner: "Node"
    note: str


Node: TypeAlias = Number | Pool | Group | Heap | Call | Chain | Annotated
Modifiable: TypeAlias = Pool | Group | Heap


def walk(node: Node) -> Iterator[Node]:
    """A node and everything inside it."""
    yield node
    inside: Sequence[Node] = ()
    match node:
        case Pool(count=count) if not isinstance(count, int):
            inside = [count]
        case Group():
            inside = node.members
        case Heap():
            inside = node.pools
        case Call() | Annotated():
            inside = [node.inner]
        case Chain():
            inside = [node.first, *(operand for _, operand in node.rest)]
    for inner in inside:
        yield from walk(inner)


def pools_in(node: Node) -> list[Pool]:
    return [inner for inner in walk(node) if isinstance(inner, Pool)]


def addends(node: Node) -> list[tuple[str, Node]]:
    """The terms of a sum, each with its sign. Anything else is a sum of one term."""
    if isinstance(node, Chain) and node.rest[0][0] in ("+", "-"):
        return [("+", node.first), *node.rest]
    return [("+", node)]


def added(terms: Sequence[tuple[str, Node]]) -> Node:
    """The reverse of `addends`."""
    (_, first), *rest = terms
    return Chain(first, tuple(rest)) if rest else first


class Test(Struct, frozen=True):
    comparison: str
    target: int
    can_tie: bool = False
    """Whether meeting the target exactly is called a tie, as it is with Fate dice."""

    def passes(self, total: int) -> bool:
        return COMPARISONS[self.comparison](total, self.target)

    def ties(self, total: int) -> bool:
        return self.can_tie and total == self.target


class Hidden(Enum):
    """What a flag leaves out of the reply, by its spelling."""

    DICE = "s"
    TOTAL = "nr"


class Expression(Struct, frozen=True):
    node: Node
    test: Test | None
    repeats: int
    spelling: str
    """The canonical spelling of one repeat."""
    hidden: Hidden | None = None


class Reading(Struct, frozen=True):
    """A line about a spelling that another dice bot would read differently. A reply has at most one on a topic."""

    topic: str
    text: str
    only_if: tuple[Pool, Faces] | None = None
    """Set where the two readings agree unless this pool shows one of these faces."""


class Request(Struct, frozen=True):
    """Everything typed into one `/roll`."""

    expressions: tuple[Expression, ...]
    labels: tuple[str, ...]
    """One for each expression, and empty where it has none."""
    readings: tuple[Reading, ...] = ()
    private: bool = False
    names: tuple[str, ...] = ()
    """The short cuts and saved rolls that it uses."""

    @property
    def label(self) -> str:
        """The first label that there is."""
        return next(filter(None, self.labels), "")
