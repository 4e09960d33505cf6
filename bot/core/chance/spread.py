"""Exact distributions in whole-number weights, and the arithmetic on them, within a budget of work."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import product
from math import lcm
from typing import NamedTuple

from bot.core.errors import UserError
from bot.core.notation.arithmetic import FUNCTIONS, MAX_POWER_BITS, OPERATORS
from bot.core.notation.syntax import COMPARISONS, Value

ENDLESS = 10**100
"""Stands for infinity, and unlike a float's it can be added to a fraction exactly."""

BUDGET = 4_000_000
"""In multiplications of small numbers: about half a second, and twice that for hands of dice."""


class TooMuchWorkError(UserError):
    def __init__(self) -> None:
        super().__init__("That has too many outcomes to work out exactly. Try fewer or smaller dice.")


class Span(NamedTuple):
    low: Value
    high: Value


EVERYWHERE = Span(-ENDLESS, ENDLESS)


class Spread(NamedTuple):
    """Each value's weight out of `whole`.

    Explosions are followed only so far. The weight that is then missing lies somewhere in `rest`, so the weight of
    any value outside `rest` is exact.
    """

    weights: dict[Value, int]
    whole: int
    rest: Span | None = None

    @property
    def span(self) -> Span:
        ends = [min(self.weights), max(self.weights)] if self.weights else []
        return hull([*ends, *(self.rest or ())])


def certain(value: Value) -> Spread:
    return Spread({value: 1}, 1)


def somewhere_in(span: Span) -> Spread:
    return _settled({}, 1, span)


def hull(values: Iterable[Value]) -> Span:
    ends = list(map(_endless_if_huge, values))
    return Span(min(ends), max(ends))


def _endless_if_huge(value: Value) -> Value:
    if -(10**50) < value < 10**50:
        return value
    return ENDLESS if value > 0 else -ENDLESS


def _settled(weights: dict[Value, int], whole: int, rest: Span | None) -> Spread:
    """Missing weight that has only one place to be is not missing."""
    if rest is not None and rest.low == rest.high:
        weights[rest.low] = weights.get(rest.low, 0) + whole - sum(weights.values())
        rest = None
    return Spread(dict(weights), whole, rest)


class Calculator:
    """Every step is paid for before it is taken, so work over the budget is refused without being started."""

    def __init__(self) -> None:
        self._left = BUDGET

    def spend(self, steps: int, bits: int = 0, by_bits: int = 0) -> None:
        """Pay for so many multiplications of a number of `bits` by one of `by_bits`."""
        self._left -= steps * (1 + (bits + by_bits) // 700 + bits * by_bits // 60_000)
        if self._left < 0:
            raise TooMuchWorkError

    def combine(self, symbol: str, left: Spread, right: Spread) -> Spread:
        operate = OPERATORS[symbol]
        if symbol in ("/", "^") or any(isinstance(value, Fraction) for side in (left, right) for value in side.weights):
            cost = 25
        else:
            cost = 1 if symbol in ("+", "-") else 3
        steps = len(left.weights) * len(right.weights) * cost
        self.spend(steps + 30, left.whole.bit_length(), right.whole.bit_length())
        weights: dict[Value, int] = defaultdict(int)
        for a, a_weight in left.weights.items():
            for b, b_weight in right.weights.items():
                weights[operate(a, b)] += a_weight * b_weight
        spans = [_between(symbol, left.rest, right.span)] if left.rest else []
        spans += [_between(symbol, left.span, right.rest)] if right.rest else []
        return _settled(weights, left.whole * right.whole, _covering(spans))

    def apply(self, function: str, spread: Spread) -> Spread:
        change = FUNCTIONS[function]
        rest = spread.rest
        if rest is not None:
            rest = hull(map(change, [*rest, 0] if rest.low < 0 < rest.high else rest))
        return self.map(change, spread, rest)

    def map(self, change: Callable[[Value], Value], spread: Spread, rest: Span | None = None) -> Spread:
        self.spend(len(spread.weights) * (20 if any(isinstance(v, Fraction) for v in spread.weights) else 4))
        weights: dict[Value, int] = defaultdict(int)
        for value, weight in spread.weights.items():
            weights[change(value)] += weight
        return _settled(weights, spread.whole, rest)

    def mix(self, cases: Sequence[tuple[int, Spread]]) -> Spread:
        """One of several spreads, each chosen in proportion to its weight."""
        cases = [(share, spread) for share, spread in cases if share]
        common = lcm(*{spread.whole for _, spread in cases})
        shares = sum(share for share, _ in cases)
        self.spend(sum(len(spread.weights) + 4 for _, spread in cases), common.bit_length(), shares.bit_length())
        weights: dict[Value, int] = defaultdict(int)
        for share, spread in cases:
            scale = share * (common // spread.whole)
            for value, weight in spread.weights.items():
                weights[value] += weight * scale
        return _settled(weights, common * shares, _covering([spread.rest for _, spread in cases if spread.rest]))

    def total(self, die: Spread, count: int) -> Spread:
        """The sum of `count` independent copies of a spread of whole numbers."""
        if count <= 1:
            return die if count else certain(0)
        span = die.span
        rest = die.rest and hull([die.rest.low + span.low * (count - 1), die.rest.high + span.high * (count - 1)])
        if not die.weights:
            return Spread({}, 1, rest)
        low, high = int(min(die.weights)), int(max(die.weights))
        last = (high - low) * count
        if rest and rest.high == ENDLESS:
            last = max(0, min(last, int(rest.low) - low * count - 1))
        terms = sorted((int(value) - low, weight) for value, weight in die.weights.items())
        even = len(terms) == high - low + 1 and all(weight == 1 for _, weight in terms)
        bits = die.whole.bit_length()
        self.spend(last * (5 if even else 2 * min(len(terms), last // 2 + 1) + 3), bits * count, bits)
        ways = _even_power(len(terms), count, last) if even else _power(terms, count, last)
        return _settled({low * count + k: weight for k, weight in enumerate(ways) if weight}, die.whole**count, rest)


def _power(terms: list[tuple[int, int]], n: int, last: int) -> list[int]:
    """The first coefficients of a polynomial's nth power, by J. C. P. Miller's recurrence."""
    (_, constant), *higher = terms
    ways = [constant**n]
    for k in range(1, last + 1):
        ways.append(sum([((n + 1) * j - k) * p * ways[k - j] for j, p in higher if j <= k]) // (k * constant))
    return ways


def _even_power(sides: int, n: int, last: int) -> list[int]:
    """The same for a fair die, whose polynomial (1 - x^sides) / (1 - x) gives a recurrence of three terms."""
    ways = [0] * (sides + 1) + [1]
    for k in range(1, last + 1):
        ways.append(
            (
                (k - 1 + n) * ways[-1]
                + (k - sides - n * sides) * ways[-sides]
                + (n * (sides - 1) + sides + 1 - k) * ways[-sides - 1]
            )
            // k
        )
    return ways[sides + 1 :]


def _between(symbol: str, left: Span, right: Span) -> Span:
    if symbol == "%" or (symbol in ("/", "//") and right.low <= 0 <= right.high):
        return EVERYWHERE
    if symbol == "^":
        exponent = right.low
        rising = left.low >= 0 and exponent == right.high and exponent in range(1, MAX_POWER_BITS)
        return hull(end ** int(exponent) for end in left) if rising else EVERYWHERE
    corners = hull(OPERATORS[symbol](a, b) for a, b in product(left, right))
    if symbol in COMPARISONS:
        overlapping = left.low <= right.high and right.low <= left.high
        return EVERYWHERE if overlapping else corners
    return corners


def _covering(spans: list[Span]) -> Span | None:
    return hull(end for span in spans for end in span) if spans else None
