"""Checks and contests as data. One description is both rolled and given its exact odds, so the two agree."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import cache, lru_cache
from itertools import groupby
from math import prod
from typing import Generic, NamedTuple, TypeVar

from bot.core.dice import Dice

V = TypeVar("V", bound=Enum)
"""A system's verdicts, listed from the best for the actor to the worst."""


class Die(NamedTuple):
    sides: int
    offset: int = 0
    """Added to the face: a Fate die is `Die(3, -2)`."""


class Modifier(NamedTuple):
    name: str
    value: int


class Score(NamedTuple):
    """All that a verdict may depend on. The flags are about first faces, and are false without dice."""

    total: int
    all_ones: bool = False
    all_top: bool = False


_Weights = dict[Score, int]
"""Chances as whole numbers over their sum, because arithmetic on fractions is many times slower."""
_CEILING_STEP = 32
"""Ceilings are rounded up to a multiple of this, so that checks against nearby targets share their work."""


@dataclass(frozen=True)
class Side:
    """One side of a check. A fixed target is a side without dice."""

    dice: tuple[Die, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    explodes: bool = False
    adjust: Callable[[int], int] | None = None
    """Applied to the total after every modifier. Not for use with exploding dice."""

    @classmethod
    def target(cls, name: str, value: int) -> "Side":
        return cls(modifiers=(Modifier(name, value),))

    @property
    def bonus(self) -> int:
        return sum(modifier.value for modifier in self.modifiers)

    def score(self, natural: Score) -> Score:
        total = natural.total + self.bonus
        return Score(self.adjust(total) if self.adjust else total, natural.all_ones, natural.all_top)

    def throw(self, dice: Dice) -> "Throw":
        """Draw every die, and then each exploding die's whole chain in turn. A one-sided die needs no draw."""
        chains = []
        for die, run in groupby(self.dice):
            count = len(list(run))
            chains += [[face] for face in (dice(count, die.sides) if die.sides > 1 else [1] * count)]
        for die, chain in zip(self.dice, chains, strict=True):
            while self.explodes and chain[-1] == die.sides > 1:
                chain += dice(1, die.sides)
        return Throw(self, tuple(map(tuple, chains)))


@dataclass(frozen=True)
class Throw:
    side: Side
    chains: tuple[tuple[int, ...], ...]
    """The faces of each die: one, or more if it exploded."""

    @property
    def natural(self) -> Score:
        pairs = list(zip(self.side.dice, self.chains, strict=True))
        return Score(
            sum(sum(chain) + die.offset for die, chain in pairs),
            all_ones=bool(pairs) and all(chain[0] == 1 for _, chain in pairs),
            all_top=bool(pairs) and all(chain[0] == die.sides for die, chain in pairs),
        )

    @property
    def score(self) -> Score:
        return self.side.score(self.natural)

    @property
    def total(self) -> int:
        return self.score.total


class Thrown(NamedTuple):
    """A throw as plain data, for a fact or a view."""

    dice: tuple[Die, ...]
    chains: tuple[tuple[int, ...], ...]
    modifiers: tuple[Modifier, ...]
    score: Score
    unadjusted: int | None = None
    """The total before the side's adjustment, if it has one."""

    @classmethod
    def of(cls, throw: Throw) -> "Thrown":
        side = throw.side
        unadjusted = throw.natural.total + side.bonus if side.adjust else None
        return cls(side.dice, throw.chains, side.modifiers, throw.score, unadjusted)

    @property
    def total(self) -> int:
        return self.score.total


@dataclass(frozen=True)
class Resolution(Generic[V]):
    actor: Throw
    against: Throw
    verdict: V

    @property
    def margin(self) -> int:
        return self.actor.total - self.against.total


@dataclass(frozen=True)
class Check(Generic[V]):
    """An actor's roll against a target or an opposing roll. `judge` says whether high or low is good."""

    actor: Side
    against: Side
    judge: Callable[[Score, Score], V]
    settled: int = 20
    """A margin past which the verdict no longer changes, which keeps the odds of an exploding actor exact."""

    def roll(self, dice: Dice) -> Resolution[V]:
        return self.answer(self.actor.throw(dice), dice)

    def answer(self, throw: Throw, dice: Dice) -> Resolution[V]:
        """Resolve the check with dice that the actor has thrown already."""
        actor, against = Throw(self.actor, throw.chains), self.against.throw(dice)
        return Resolution(actor, against, self.judge(actor.score, against.score))

    def odds(self) -> dict[V, Fraction]:
        """The chance of each possible verdict, best first."""
        return odds_of_worst([self])


def worst(verdicts: Sequence[V]) -> V:
    return max(verdicts, key=_rank)


def odds_of_worst(checks: Sequence[Check[V]]) -> dict[V, Fraction]:
    """The chance of each verdict being the worst, when one throw of the actor's dice answers every check."""
    if any(check.against.explodes for check in checks):
        raise ValueError("only the actor's dice may explode")
    opposed = [_scores(check.against) for check in checks]
    naturals = _naturals(checks[0].actor.dice, _ceiling(checks, opposed))
    ways: dict[V, int] = defaultdict(int)
    for natural, weight in naturals.items():
        each = [_verdicts(check, natural, scores) for check, scores in zip(checks, opposed, strict=True)]
        no_worse_in_each = [0] * len(checks)
        better = 0
        for verdict in sorted({verdict for verdicts in each for verdict in verdicts}, key=_rank):
            for number, verdicts in enumerate(each):
                no_worse_in_each[number] += verdicts.get(verdict, 0)
            no_worse = prod(no_worse_in_each)
            ways[verdict] += weight * (no_worse - better)
            better = no_worse
    in_all = sum(ways.values())
    return {verdict: Fraction(ways[verdict], in_all) for verdict in sorted(ways, key=_rank) if ways[verdict]}


def _scores(side: Side) -> _Weights:
    scores: _Weights = defaultdict(int)
    for natural, weight in _naturals(side.dice, None).items():
        scores[side.score(natural)] += weight
    return scores


def _ceiling(checks: Sequence[Check[V]], opposed: Sequence[_Weights]) -> int | None:
    """For exploding dice, a sum of faces from which every verdict is settled."""
    actor = checks[0].actor
    if not actor.explodes:
        return None
    needed = max(
        score.total + check.settled - check.actor.bonus
        for check, scores in zip(checks, opposed, strict=True)
        for score in scores
    )
    needed -= sum(die.offset for die in actor.dice)
    return (max(needed, len(actor.dice)) // _CEILING_STEP + 1) * _CEILING_STEP


def _verdicts(check: Check[V], natural: Score, opposed: _Weights) -> dict[V, int]:
    score = check.actor.score(natural)
    verdicts: dict[V, int] = defaultdict(int)
    for theirs, weight in opposed.items():
        verdicts[check.judge(score, theirs)] += weight
    return verdicts


@cache
def _rank(verdict: Enum) -> int:
    return list(type(verdict)).index(verdict)


@lru_cache(maxsize=256)
def _naturals(dice: tuple[Die, ...], ceiling: int | None) -> _Weights:
    """The weight of each unmodified score. With a ceiling the dice explode, and a higher sum counts as the ceiling."""
    if not dice:
        return {Score(0): 1}
    every, tops, ones = {0: 1}, {0: 1}, 1
    for die in dice:
        values = _values(die.sides, ceiling)
        every = _sums(every, values, ceiling)
        tops = _sums(tops, {value: weight for value, weight in values.items() if value >= die.sides}, ceiling)
        ones *= values[1]
    offset = sum(die.offset for die in dice)
    if all(die.sides == 1 for die in dice):
        return {Score(len(dice) + offset, all_ones=True, all_top=True): 1}
    weights = {Score(len(dice) + offset, all_ones=True): ones}
    every[len(dice)] -= ones
    for total, weight in every.items():
        weights[Score(total + offset, all_top=True)] = tops.get(total, 0)
        weights[Score(total + offset)] = weight - tops.get(total, 0)
    return {score: weight for score, weight in weights.items() if weight}


def _sums(first: dict[int, int], second: dict[int, int], ceiling: int | None) -> dict[int, int]:
    sums: dict[int, int] = defaultdict(int)
    ascending = sorted(second.items())
    for total, weight in first.items():
        for value, other in ascending:
            if ceiling is not None and total + value >= ceiling:
                break
            sums[total + value] += weight * other
    if ceiling is not None:
        sums[ceiling] = sum(first.values()) * sum(second.values()) - sum(sums.values())
    return sums


def _values(sides: int, ceiling: int | None) -> dict[int, int]:
    """The weight of each value of one die. It stops exploding once it has passed the ceiling."""
    explosions = 0 if ceiling is None or sides == 1 else ceiling // sides + 1
    weights: dict[int, int] = {}
    for done in range(explosions):
        weights |= {done * sides + face: sides ** (explosions - done) for face in range(1, sides)}
    return weights | {explosions * sides + face: 1 for face in range(1, sides + 1)}
