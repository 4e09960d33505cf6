"""Odds that depend on the whole hand of dice at once: rerolling doubles, or the highest or lowest."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from math import lcm

from bot.core.chance.spread import Calculator, Spread
from bot.core.notation.arithmetic import too_few_faces
from bot.core.notation.rolling import survivors
from bot.core.notation.syntax import RerollRank, Selection, Unique

Hand = tuple[int, ...]
"""The values of the dice that count, from the lowest."""

_STEP = 25
"""The cost of adding one fraction to one hand's chance, in the calculator's units."""


class Hands:
    """The chance of every hand that a pool can have."""

    def __init__(self, calculator: Calculator, faces: range) -> None:
        self._calculator = calculator
        self._faces = faces
        self._chances: dict[Hand, Fraction] = {(): Fraction(1)}

    def deal(self, die: Spread, count: int, unique: Unique | None) -> None:
        if unique and not unique.once and count > len(self._faces):
            raise too_few_faces()
        for _ in range(count):
            self._pay(len(self._chances) * len(self._faces), count)
            self._chances = _gathered(
                ((*hand, value), chance * share)
                for hand, chance in self._chances.items()
                for value, share in self._next_die(die, hand, unique).items()
            )

    def select(self, selection: Selection) -> None:
        self._pay(len(self._chances), self._largest())
        self._chances = _gathered(
            ([hand[i] for i in survivors([selection], hand)], chance) for hand, chance in self._chances.items()
        )

    def reroll(self, modifier: RerollRank) -> None:
        """Hands are set aside by size, since a small one has fewer dice to reroll."""
        fair = Spread(dict.fromkeys(self._faces, 1), len(self._faces))
        rerolled: list[tuple[Hand, Fraction]] = []
        for size in {len(hand) for hand in self._chances}:
            count = min(size, modifier.count)
            staying = slice(0, size - count) if modifier.highest else slice(count, size)
            self._pay(len(self._chances), size)
            part = Hands(self._calculator, self._faces)
            part._chances = _gathered(
                (hand if modifier.add else hand[staying], chance)
                for hand, chance in self._chances.items()
                if len(hand) == size
            )
            part.deal(fair, count, None)
            rerolled += part._chances.items()
        self._chances = _gathered(rerolled)

    def weights(self) -> dict[Hand, int]:
        self._pay(len(self._chances), self._largest())
        whole = lcm(*{chance.denominator for chance in self._chances.values()})
        return {hand: int(chance * whole) for hand, chance in self._chances.items()}

    def _next_die(self, die: Spread, hand: Hand, unique: Unique | None) -> dict[int, Fraction]:
        doubles = set(hand) if unique else set()
        chances = {int(value): Fraction(w, die.whole) for value, w in die.weights.items() if value not in doubles}
        if unique and (doubled := sum(die.weights.get(value, 0) for value in doubles)):
            landing = [face for face in self._faces if unique.once or face not in doubles]
            each = Fraction(doubled, die.whole * len(landing))
            for face in landing:
                chances[face] = chances.get(face, 0) + each
        return chances

    def _largest(self) -> int:
        return max(map(len, self._chances))

    def _pay(self, steps: int, dice: int) -> None:
        self._calculator.spend(steps * (_STEP + dice))


def _gathered(hands: Iterable[tuple[Iterable[int], Fraction]]) -> dict[Hand, Fraction]:
    chances: dict[Hand, Fraction] = defaultdict(Fraction)
    for hand, chance in hands:
        chances[tuple(sorted(hand))] += chance
    return chances
