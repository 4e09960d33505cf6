"""The wording of a check, the same in every system."""

from bot.core.checks import Die, Throw
from bot.core.text import escape, signed


def working(throw: Throw, adjusted: str = "") -> str:
    """Each die, each modifier by name, and the total: `[4, 4] + 5 Awareness + 2 Sneak = **15**`."""
    side = throw.side
    if not side.dice and len(side.modifiers) == 1:
        return f"{escape(side.modifiers[0].name)} **{throw.total}**"
    parts = [f"[{', '.join(map(_faces, side.dice, throw.chains))}]"] if side.dice else []
    for modifier in side.modifiers:
        sign = signed(modifier.value)
        amount = f"{sign[0]} {sign[1:]}" if parts else sign.removeprefix("+")
        parts.append(f"{amount} {escape(modifier.name)}")
    before = throw.natural.total + side.bonus
    total = f"{before}, {adjusted} to **{throw.total}**" if side.adjust else f"**{throw.total}**"
    return f"{' '.join(parts)} = {total}"


def _faces(die: Die, chain: tuple[int, ...]) -> str:
    return "+".join(str(face + die.offset) for face in chain)
