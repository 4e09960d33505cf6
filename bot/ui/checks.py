"""The wording of a check, the same in every system."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from bot.core.checks import Die, Modifier, Throw, Thrown, V
from bot.core.text import bold, escape, percent, signed
from bot.core.views import Roller
from bot.ui.cards import Button, Card, Route, Style

_BAR = 12


def playing(roller: Roller) -> str:
    """A character's name, and who rolled for them."""
    return f"{bold(roller.name)} ({escape(roller.player)})" if roller.player else bold(roller.name)


def working(throw: Throw | Thrown, adjusted: str = "") -> str:
    """Each die, each modifier by name, and the total: `[4, 4] + 5 Awareness + 2 Sneak = **15**`."""
    if isinstance(throw, Throw):
        throw = Thrown.of(throw)
    total = f"**{throw.total}**"
    if not throw.dice and len(throw.modifiers) == 1:
        return f"{escape(throw.modifiers[0].name)} {total}"
    if throw.unadjusted is not None:
        total = f"{throw.unadjusted}, {adjusted} to {total}"
    return f"{terms(list(map(_faces, throw.dice, throw.chains)), throw.modifiers)} = {total}"


def dice_and_modifiers(throw: Throw) -> str:
    """As `working`, without the total."""
    return terms(list(map(_faces, throw.side.dice, throw.chains)), throw.side.modifiers)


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
    return [f"`{bar(chance)}` **{verdict.value}** {percent(chance)}" for verdict, chance in odds.items()]


def bar(chance: Fraction | float) -> str:
    return ("█" * round(chance * _BAR)).ljust(_BAR, "░")


def chances(odds: Mapping[V, Fraction]) -> str:
    """The same on one line."""
    return " · ".join(f"{verdict.value} {percent(chance)}" for verdict, chance in odds.items())


def fate_face(value: int) -> str:
    return "−0+"[value + 1]


def _faces(die: Die, chain: tuple[int, ...]) -> str:
    if die.offset:
        return fate_face(chain[0] + die.offset)
    return "+".join(str(face) for face in chain)
