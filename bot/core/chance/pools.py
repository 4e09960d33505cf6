"""The odds of one pool of dice, through its modifiers."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import takewhile
from math import ceil, comb, log

from bot.core.chance.hands import Hands
from bot.core.chance.ranking import ranked_sum, window
from bot.core.chance.spread import ENDLESS, EVERYWHERE, Calculator, Span, Spread, certain, hull, somewhere_in
from bot.core.errors import UserError
from bot.core.notation.syntax import (
    Burst,
    Clamp,
    Explode,
    Faces,
    Filter,
    Implode,
    Middle,
    Modifier,
    Pool,
    Rank,
    Reroll,
    RerollRank,
    Tally,
    Unique,
    Value,
)

Worth = Callable[[int], Spread]
"""What a die of some value comes to in the end."""

_DROPPED = -ENDLESS
_SLOT = 10**20
"""Larger than any sum of scores, so that counts of special faces can ride above a sum as extra digits."""


def _unworkable(what: str) -> UserError:
    return UserError(f"I cannot work out the exact odds of {what}.")


class PoolOdds:
    """A compounded die that has passed `_ceiling`, which is above every number in the modifiers, is worth `ENDLESS`."""

    def __init__(self, pool: Pool, calculator: Calculator, digits: int) -> None:
        """Explosions are followed until the chance of going further has so many zeros."""
        self._pool = pool
        self._calculator = calculator
        self._digits = digits
        self._faces = range(pool.lowest, pool.highest + 1)
        self._ceiling = 0
        self._radix = 0
        """While a count with cancelling is worked out, failures are kept apart as multiples of this."""
        cost = 2 + 25 * len(pool.modifiers)
        if pool.tally:
            cost += 20
        calculator.spend(len(self._faces) * cost)

    def of(self, count: int) -> Spread:
        tally = self._pool.tally
        if tally is None or tally.cancelling is None:
            return self._sum(count)
        if any(isinstance(m, Explode) or (isinstance(m, RerollRank) and m.add) for m in self._pool.modifiers):
            raise _unworkable("cancelling failures among dice that explode")
        self._radix = radix = 2 * count + 1

        def cancelled(packed: Value) -> Value:
            failures, successes = divmod(packed, radix)
            return successes - max(0, failures)

        return self._calculator.map(cancelled, self._sum(count))

    def _sum(self, count: int) -> Spread:
        modifiers = self._pool.modifiers
        if not modifiers and not self._pool.tally:
            return self._calculator.total(Spread(dict.fromkeys(self._faces, 1), len(self._faces)), count)
        if any(isinstance(modifier, Unique | RerollRank) for modifier in modifiers):
            return self._hand_by_hand(count)
        before = list(takewhile(lambda modifier: not isinstance(modifier, Rank | Middle), modifiers))
        ranks = _leading_ranks(modifiers[len(before) :])
        if not ranks:
            return self._calculator.total(self._fresh(self._through(modifiers, self._score, 0), self._faces), count)
        if any(isinstance(modifier, Implode) for modifier in before):
            raise _unworkable("keeping or dropping dice after they implode")
        worth = self._through(modifiers[len(before) + len(ranks) :], self._score, 0)
        adding = [m for m in before if isinstance(m, Explode) and not m.burst.compounds]
        if adding and before != adding[:1]:
            raise _unworkable("keeping dice that have both exploded and been changed; with !! I can")
        if adding:
            return self._ranked_after_exploding(adding[0], ranks, worth, count)
        die = self._fresh(self._through(before, certain, _DROPPED), self._faces)
        faces = {int(value): weight for value, weight in die.weights.items() if value != _DROPPED}
        dropped = die.weights.get(_DROPPED, 0)
        if not dropped:
            return self._ranked(faces, count, window(ranks, count), worth)
        kept = die.whole - dropped
        shares = {n: comb(count, n) * kept**n * dropped ** (count - n) for n in range(count + 1)}
        return self._calculator.mix(
            [(s, self._ranked(faces, n, window(ranks, n), worth)) for n, s in shares.items() if s]
        )

    def _hand_by_hand(self, count: int) -> Spread:
        """Deal the dice, apply what needs the whole hand, and then what each die can do alone."""
        rest = list(self._pool.modifiers)
        first = list(takewhile(lambda modifier: isinstance(modifier, Reroll | Clamp), rest))
        del rest[: len(first)]
        unique = rest[0] if isinstance(rest[0], Unique) else None
        if unique:
            del rest[0]
        hands = Hands(self._calculator, self._faces)
        hands.deal(self._fresh(self._through(first, certain, 0), self._faces), count, unique)
        while rest and isinstance(modifier := rest[0], Rank | Middle | Filter | RerollRank):
            if isinstance(modifier, RerollRank):
                hands.reroll(modifier)
            else:
                hands.select(modifier)
            del rest[0]
        worth = cache(self._through(rest, self._score, 0))

        @cache
        def of_hand(hand: tuple[int, ...]) -> Spread:
            return self._calculator.combine("+", of_hand(hand[:-1]), worth(hand[-1])) if hand else certain(0)

        return self._calculator.mix([(share, of_hand(hand)) for hand, share in hands.weights().items()])

    def _score(self, value: int) -> Spread:
        tally = self._pool.tally
        if tally and tally.cancelling:
            return certain(tally.successes(value) + self._radix * (tally.failures(value) - tally.cancellations(value)))
        if tally:
            return certain(tally.score(value))
        return somewhere_in(Span(self._ceiling, ENDLESS)) if value == ENDLESS else certain(value)

    def _fresh(self, worth: Worth, faces: Sequence[int]) -> Spread:
        return self._calculator.mix([(1, worth(face)) for face in faces])

    def _through(self, modifiers: Sequence[Modifier], worth: Worth, dropped: int) -> Worth:
        """Work back from the last modifier to the first."""
        for modifier in reversed(modifiers):
            worth = cache(self._before(modifier, worth, dropped))
        return worth

    def _before(self, modifier: Modifier, worth: Worth, dropped: int) -> Worth:
        match modifier:
            case Clamp():
                return lambda value: worth(modifier.apply(value))
            case Filter():
                return lambda value: worth(value) if (value in modifier.faces) == modifier.keep else certain(dropped)
            case Reroll():
                rerolled = self._fresh(worth, [f for f in self._faces if modifier.once or f not in modifier.faces])
                return lambda value: rerolled if value in modifier.faces else worth(value)
            case Explode() if modifier.burst.compounds:
                return self._compounding(modifier.faces, modifier.burst.penalty, worth)
            case Explode():
                less = modifier.burst.penalty
                if modifier.burst is Burst.ONCE:
                    extra = self._fresh(worth, self._faces)
                else:
                    extra = self._chain(modifier.faces, lambda face: worth(face - less), self._depth(modifier.faces))
                combine = self._calculator.combine
                return lambda value: combine("+", worth(value), extra) if value in modifier.faces else worth(value)
            case Implode():
                die, combine = self._fresh(certain, self._faces), self._calculator.combine
                return lambda value: combine("-", worth(value), die) if value in modifier.faces else worth(value)
            case Rank() | Middle():
                raise _unworkable("keeping or dropping at that point among the other modifiers")
            case Unique() | RerollRank():
                raise _unworkable("u, rol, roh, ral or rah at that point among the other modifiers")

    def _split(self, trigger: Faces) -> tuple[list[int], list[int]]:
        return [f for f in self._faces if f in trigger], [f for f in self._faces if f not in trigger]

    def _depth(self, trigger: Faces) -> int:
        going_on = len(self._split(trigger)[0]) / len(self._faces)
        return ceil(self._digits / -log(going_on, 10)) if going_on else 1

    def _chain(self, trigger: Faces, worth: Worth, depth: int) -> Spread:
        """The worth of a run of extra dice, up to and including the first that does not explode."""
        again, final = self._split(trigger)
        last = self._fresh(worth, final)
        if not again or (step := self._fresh(worth, again)).span == (0, 0):
            return last
        low, high = step.span
        chain = somewhere_in(hull([-ENDLESS if low < 0 else last.span.low, ENDLESS if high > 0 else last.span.high]))
        for _ in range(depth):
            chain = self._calculator.mix([(len(final), last), (len(again), self._calculator.combine("+", step, chain))])
        return chain

    def _compounding(self, trigger: Faces, penalty: int, worth: Worth) -> Worth:
        compounding = [m for m in self._pool.modifiers if isinstance(m, Explode) and m.burst.compounds]
        if self._pool.fate or len(compounding) > 1:
            raise _unworkable("compounding Fate dice, or compounding twice")
        stride = min(self._split(trigger)[0], default=self._pool.highest + 1) - penalty
        if stride == 0:
            raise _unworkable("dice that compound and penetrate on a 1")
        highest = max(self._pool.highest, *thresholds(self._pool.modifiers, self._pool.tally))
        depth = max(self._depth(trigger), highest // stride + 1)
        self._ceiling = ceiling = depth * stride
        chain = self._chain(trigger, lambda face: certain(face - penalty), depth)

        def compounded(value: int) -> Spread:
            self._calculator.spend(20 * len(chain.weights))
            cases = [(w, worth(int(value + extra))) for extra, w in chain.weights.items() if value + extra < ceiling]
            return self._calculator.mix([*cases, (chain.whole - sum(w for w, _ in cases), worth(ENDLESS))])

        return lambda value: compounded(value) if value in trigger else worth(value)

    def _ranked(self, faces: dict[int, int], count: int, places: range, worth: Worth) -> Spread:
        """Faces of uncertain worth are counted first, in digits above the score, and their worth is added after."""
        uncertain: list[Spread] = []
        scores = []
        for face in sorted(faces, reverse=True):
            low, high = worth(face).span
            if low == high:
                scores.append((int(low), faces[face]))
            else:
                scores.append((_SLOT * (count + 1) ** len(uncertain), faces[face]))
                uncertain.append(worth(face))
        spread = ranked_sum(self._calculator, scores, count, places)
        if not uncertain:
            return spread
        by_counts: dict[int, dict[Value, int]] = defaultdict(dict)
        for total, weight in spread.weights.items():
            counts, score = divmod(int(total) + _SLOT // 2, _SLOT)
            by_counts[counts][score - _SLOT // 2] = weight
        cases = []
        for counts, weights in by_counts.items():
            case = Spread(weights, share := sum(weights.values()))
            for place, die in enumerate(uncertain):
                showing = counts // (count + 1) ** place % (count + 1)
                case = self._calculator.combine("+", case, self._calculator.total(die, showing))
            cases.append((share, case))
        return self._calculator.mix(cases)

    def _ranked_after_exploding(self, explode: Explode, ranks: list[Rank | Middle], worth: Worth, count: int) -> Spread:
        """Each die's run ends in one face that did not explode. All the faces that did explode rank above those."""
        again, final = self._split(explode.faces)
        if explode.burst is not Burst.CHAIN or min(again) < max(final):
            raise _unworkable("keeping dice after that kind of explosion; with ! on the top face, or with !!, I can")
        if any(isinstance(rank, Middle) for rank in ranks):
            raise _unworkable("keeping the middle of dice that explode; with !! I can")
        if count == 0:
            return certain(0)

        def given(extras: int) -> Spread:
            places = window(ranks, count + extras)
            above = range(min(places.start, extras), min(places.stop, extras))
            below = range(max(places.start - extras, 0), max(places.stop - extras, 0))
            high = self._ranked(dict.fromkeys(again, 1), extras, above, worth)
            return self._calculator.combine("+", high, self._ranked(dict.fromkeys(final, 1), count, below, worth))

        depth, sides = self._depth(explode.faces) + sum(rank.count for rank in ranks), len(self._faces)
        # The number of extra dice is negative binomial.
        cases = [
            (comb(count + n - 1, n) * len(again) ** n * len(final) ** count * sides ** (depth - n), given(n))
            for n in range(depth)
        ]
        deepest, beyond = given(depth), given(depth + 1)
        if not _same(deepest, beyond):
            rising = all(worth(face).span.low >= 0 for face in again)
            deepest = somewhere_in(Span(deepest.span.low, ENDLESS) if rising else EVERYWHERE)
        return self._calculator.mix([*cases, (sides ** (count + depth) - sum(share for share, _ in cases), deepest)])


def _leading_ranks(modifiers: Sequence[Modifier]) -> list[Rank | Middle]:
    ranks = []
    for modifier in modifiers:
        if not isinstance(modifier, Rank | Middle):
            break
        ranks.append(modifier)
    return ranks


def _same(one: Spread, other: Spread) -> bool:
    return one.rest == other.rest and {value: weight * other.whole for value, weight in one.weights.items()} == {
        value: weight * one.whole for value, weight in other.weights.items()
    }


def thresholds(modifiers: Sequence[Modifier], tally: Tally | None) -> list[int]:
    """Every number that a die's value could be compared with."""
    ranges = [m.faces for m in modifiers if isinstance(m, Filter | Reroll | Explode | Implode)]
    ranges += [m.bounds for m in modifiers if isinstance(m, Clamp)]
    if tally:
        ranges += filter(None, [tally.hits, tally.misses, tally.doubles])
    return [end for faces in ranges for end in (faces.low, faces.high) if end is not None]
