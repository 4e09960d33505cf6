"""The odds of a whole expression."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import reduce

from msgspec.structs import replace

from bot.core.chance.pools import PoolOdds, thresholds
from bot.core.chance.spread import (
    ENDLESS,
    EVERYWHERE,
    Calculator,
    Span,
    Spread,
    TooMuchWorkError,
    certain,
    somewhere_in,
)
from bot.core.errors import UserError
from bot.core.notation.arithmetic import dice_count, final_total, too_many_dice
from bot.core.notation.parser import parse
from bot.core.notation.rolling import survivors, worth
from bot.core.notation.syntax import (
    MAX_DICE,
    Annotated,
    Call,
    Chain,
    Clamp,
    Explode,
    Expression,
    Group,
    Heap,
    Modifier,
    Node,
    Number,
    Pool,
    Rank,
    Reroll,
    Test,
    Value,
    pools_in,
)

_FINE_TAIL = Fraction(1, 10**9)
_TOLERABLE_TAIL = Fraction(1, 10**5)


class Odds(Mapping[int, Fraction]):
    """The exact chance of each total, in order. With explosions, `tail` is the chance of all that are not listed."""

    def __init__(self, expression: Expression, spread: Spread) -> None:
        rest = spread.rest
        self.expression = expression
        self.unlisted: Span | None = rest
        """Where the unlisted totals lie."""
        self._whole = spread.whole
        self._weights = {
            int(total): spread.weights[total]
            for total in sorted(spread.weights)
            if spread.weights[total] and not (rest and rest.low <= total <= rest.high)
        }
        self.tail = 1 - Fraction(sum(self._weights.values()), self._whole)

    def __getitem__(self, total: int) -> Fraction:
        return Fraction(self._weights[total], self._whole)

    def __iter__(self) -> Iterator[int]:
        return iter(self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    @property
    def mean(self) -> Fraction:
        """Of the listed totals."""
        return Fraction(sum(total * weight for total, weight in self._weights.items()), sum(self._weights.values()))

    def rounded(self) -> dict[int, float]:
        """For drawing: far quicker than reducing every fraction."""
        return {total: weight / self._whole for total, weight in self._weights.items()}

    def chance(self, test: Test) -> Fraction:
        """Exact, unless the target is among the unlisted totals: then it is out by no more than `tail`."""
        passing = Fraction(sum(weight for total, weight in self._weights.items() if test.passes(total)), self._whole)
        tail_passes = all(test.passes(int(end)) for end in self.unlisted or ())
        return passing + self.tail if tail_passes else passing

    def verdicts(self) -> dict[str, Fraction]:
        """The chance of each of a game's own verdicts, for a roll of one short cut that has them."""
        judged = [pool for pool in pools_in(self.expression.node) if pool.game]
        if len(judged) != 1:
            return {}
        (pool,) = judged
        assert pool.game is not None
        chances, better = {}, Fraction(0)
        for verdict in pool.game.verdicts:
            reaching = odds(f"{pool.count}d{pool.sides}t{verdict.face}").chance(Test(">=", verdict.dice))
            chances[verdict.name], better = reaching - better, reaching
        return chances


def odds(text: str) -> Odds:
    """The odds of one roll of an expression, whatever its test, or `UserError` if they cannot be had exactly."""
    expression, *others = parse(text).expressions
    if others:
        raise UserError("That is several different rolls, and odds are for one roll at a time.")
    calculator = Calculator()
    digits = 12
    best = _attempt(expression, calculator, digits)
    try:
        while best.tail > _FINE_TAIL and best.unlisted != EVERYWHERE:
            digits += digits // 2
            best = _attempt(expression, calculator, digits)
    except TooMuchWorkError:
        if best.tail > _TOLERABLE_TAIL:
            raise
    if best.unlisted == EVERYWHERE:
        raise UserError("Endless explosions could land on any of these totals, so I cannot give exact odds for one.")
    final_total(min(best))
    final_total(max(best))
    return best


def _attempt(expression: Expression, calculator: Calculator, digits: int) -> Odds:
    spread = _Walk(calculator, digits).spread(expression.node)
    if any(isinstance(end, Fraction) for end in (*spread.weights, *(spread.rest or ()))):
        spread = calculator.apply("floor", spread)
    calculator.spend(5 * len(spread.weights), spread.whole.bit_length())
    return Odds(expression, spread)


class _Walk:
    def __init__(self, calculator: Calculator, digits: int) -> None:
        self._calculator = calculator
        self._digits = digits
        self._dice = 0

    def spread(self, node: Node) -> Spread:
        match node:
            case Pool():
                return self._pool(node)
            case Number():
                return certain(node.value)
            case Chain():
                spread = self.spread(node.first)
                for symbol, operand in node.rest:
                    spread = self._calculator.combine(symbol, spread, self.spread(operand))
                return spread
            case Call():
                return self._calculator.apply(node.function, self.spread(node.inner))
            case Group():
                return self._group(node, [self.spread(member) for member in node.members])
            case Heap():
                return self._heap(node)
            case Annotated():
                return self.spread(node.inner)

    def _pool(self, pool: Pool) -> Spread:
        counts = certain(pool.count) if isinstance(pool.count, int) else self.spread(pool.count)
        if counts.rest:
            raise UserError("I cannot work out the exact odds when the number of dice itself explodes.")
        self._dice += dice_count(counts.span.high)
        if self._dice > MAX_DICE:
            raise too_many_dice()
        dice = PoolOdds(pool, self._calculator, self._digits)
        cases = [(share, dice.of(dice_count(count))) for count, share in counts.weights.items()]
        return cases[0][1] if len(cases) == 1 else self._calculator.mix(cases)

    def _heap(self, heap: Heap) -> Spread:
        """Each die is a member of a group."""
        dice: list[Spread] = []
        for pool in heap.pools:
            if not isinstance(pool.count, int) or not all(map(_leaves_one_die, pool.modifiers)):
                raise UserError("I cannot work out the exact odds of dice in braces unless their number is fixed.")
            dice += [self._pool(replace(pool, count=1)) for _ in range(pool.count)]
        return self._group(heap, dice)

    def _group(self, group: Group | Heap, members: list[Spread]) -> Spread:
        if not group.modifiers and not group.tally:
            return reduce(lambda left, right: self._calculator.combine("+", left, right), members, certain(0))
        # An exploding member that has passed the ceiling is taken as endless, which ranks it above the rest.
        ceiling = min((member.rest.low for member in members if member.rest), default=ENDLESS)
        numbers = thresholds(group.modifiers, group.tally)
        if ceiling <= max(numbers, default=-ENDLESS) or any(m.rest and m.rest.high != ENDLESS for m in members):
            return somewhere_in(EVERYWHERE)
        cases = []
        for values, share in self._sorted_members(group, members, ceiling).items():
            self._calculator.spend(60 + 4 * len(values))
            kept = [values[i] for i in survivors(group.modifiers, values)]
            least = worth([min(value, ceiling) for value in kept], group.tally)
            endless = ENDLESS in kept and not group.tally
            cases.append((share, somewhere_in(Span(least, ENDLESS)) if endless else certain(least)))
        return self._calculator.mix(cases)

    def _sorted_members(
        self, group: Group | Heap, members: list[Spread], ceiling: Value
    ) -> dict[tuple[Value, ...], int]:
        """The weight of each sorted set of totals, less those that a first keep is sure to drop."""
        first = group.modifiers[0] if group.modifiers else None
        keep = first if isinstance(first, Rank) and first.keep else Rank(True, True, len(members))
        hands: dict[tuple[Value, ...], int] = {(): 1}
        for member in members:
            totals = {value: weight for value, weight in member.weights.items() if value < ceiling}
            if beyond := member.whole - sum(totals.values()):
                totals[ENDLESS] = beyond
            self._calculator.spend((10 + keep.count // 4) * len(hands) * len(totals), member.whole.bit_length())
            grown: dict[tuple[Value, ...], int] = defaultdict(int)
            for hand, share in hands.items():
                for value, weight in totals.items():
                    grown[tuple(sorted((*hand, value), reverse=keep.highest)[: keep.count])] += share * weight
            hands = grown
        return hands


def _leaves_one_die(modifier: Modifier) -> bool:
    return isinstance(modifier, Reroll | Clamp) or (isinstance(modifier, Explode) and modifier.burst.compounds)
