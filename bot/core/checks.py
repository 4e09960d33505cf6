"""Checks and contests as data. One description is both rolled and given its exact odds, so the two agree."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from itertools import groupby, product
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
        return natural._replace(total=self.adjust(total) if self.adjust else total)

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
    actor = checks[0].actor
    if any(check.against.explodes for check in checks):
        raise ValueError("only the actor's dice may explode")
    opposed = [_naturals(check.against.dice, None) for check in checks]
    ceiling = None
    if actor.explodes:
        ceiling = max(
            check.against.score(natural).total + check.settled - check.actor.bonus
            for check, naturals in zip(checks, opposed, strict=True)
            for natural in naturals
        )
    odds: dict[V, Fraction] = defaultdict(Fraction)
    for natural, chance in _naturals(actor.dice, ceiling).items():
        each = [_verdicts(check, natural, naturals) for check, naturals in zip(checks, opposed, strict=True)]
        better = Fraction(0)
        for verdict in sorted({verdict for verdicts in each for verdict in verdicts}, key=_rank):
            no_worse = prod(
                sum((p for v, p in verdicts.items() if _rank(v) <= _rank(verdict)), Fraction(0)) for verdicts in each
            )
            odds[verdict] += chance * (no_worse - better)
            better = Fraction(no_worse)
    return {verdict: odds[verdict] for verdict in sorted(odds, key=_rank) if odds[verdict]}


def _verdicts(check: Check[V], natural: Score, opposed: dict[Score, Fraction]) -> dict[V, Fraction]:
    score = check.actor.score(natural)
    verdicts: dict[V, Fraction] = defaultdict(Fraction)
    for theirs, chance in opposed.items():
        verdicts[check.judge(score, check.against.score(theirs))] += chance
    return verdicts


def _rank(verdict: Enum) -> int:
    return list(type(verdict)).index(verdict)


@lru_cache(maxsize=256)
def _naturals(dice: tuple[Die, ...], ceiling: int | None) -> dict[Score, Fraction]:
    """The chance of each unmodified score. With a ceiling the dice explode, and stop once one has passed it."""
    chances = {Score(0, bool(dice), bool(dice)): Fraction(1)}
    for die in dice:
        combined: dict[Score, Fraction] = defaultdict(Fraction)
        for (score, chance), (value, p) in product(chances.items(), _values(die.sides, ceiling)):
            after = Score(
                score.total + value + die.offset, score.all_ones and value == 1, score.all_top and value >= die.sides
            )
            combined[after] += chance * p
        chances = dict(combined)
    return chances


def _values(sides: int, ceiling: int | None) -> list[tuple[int, Fraction]]:
    values = []
    base, chance = 0, Fraction(1, sides)
    while ceiling is not None and sides > 1 and base <= ceiling:
        values += [(base + face, chance) for face in range(1, sides)]
        base, chance = base + sides, chance / sides
    return values + [(base + face, chance) for face in range(1, sides + 1)]
