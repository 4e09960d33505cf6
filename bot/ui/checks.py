"""The wording of a check, the same in every system."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from bot.core.checks import Die, Modifier, Throw, V
from bot.core.text import escape, percent, signed
from bot.ui.cards import Button, Card, Route, Style

_BAR = 12


def working(throw: Throw, adjusted: str = "") -> str:
    """Each die, each modifier by name, and the total: `[4, 4] + 5 Awareness + 2 Sneak = **15**`."""
    side = throw.side
    if not side.dice and len(side.modifiers) == 1:
        return f"{escape(side.modifiers[0].name)} **{throw.total}**"
    before = throw.natural.total + side.bonus
    total = f"{before}, {adjusted} to **{throw.total}**" if side.adjust else f"**{throw.total}**"
    return f"{terms(list(map(_faces, side.dice, throw.chains)), side.modifiers)} = {total}"


def terms(faces: Sequence[str], modifiers: Iterable[Modifier]) -> str:
    parts = [f"[{', '.join(faces)}]"] if faces else []
    for modifier in modifiers:
        sign = signed(modifier.value)
        amount = f"{sign[0]} {sign[1:]}" if parts else sign.removeprefix("+")
        parts.append(f"{amount} {escape(modifier.name)}")
    return " ".join(parts)


def forecast(subject: str, odds: Mapping[V, Fraction]) -> str:
    """The chance of each verdict, with a bar each."""
    return "\n".join(["### The odds", subject, *bars(odds)])


def forecast_then_roll(subject: str, odds: Mapping[V, Fraction], roll: Route) -> Card:
    return Card(forecast(subject, odds), [Button("Roll", roll, Style.MAIN)])


def bars(odds: Mapping[V, Fraction]) -> list[str]:
    filled = {verdict: round(chance * _BAR) for verdict, chance in odds.items()}
    return [f"`{'█' * n}{'░' * (_BAR - n)}` **{v.value}** {percent(odds[v])}" for v, n in filled.items()]


def chances(odds: Mapping[V, Fraction]) -> str:
    """The same on one line."""
    return " · ".join(f"{verdict.value} {percent(chance)}" for verdict, chance in odds.items())


def fate_face(value: int) -> str:
    return "−0+"[value + 1]


def _faces(die: Die, chain: tuple[int, ...]) -> str:
    if die.offset:
        return fate_face(chain[0] + die.offset)
    return "+".join(str(face) for face in chain)
