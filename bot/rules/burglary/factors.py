"""Factors as people type them, and lists of them."""

from collections.abc import Sequence

from bot.core import UserError, names
from bot.rules.burglary.records import Factor
from bot.rules.burglary.terms import EXAMPLES, MAX_FACTORS, Weight


def phrase(typed: str) -> str:
    return names.valid_phrase(typed, "A factor")


def weighed(typed: str, weight: Weight | None) -> tuple[str, Weight]:
    """A factor's words and weight. One of the examples brings its own weight."""
    for text, usual in EXAMPLES.items():
        if names.fold(typed) in (names.fold(text), names.fold(f"{text} ({usual})")):
            return text, weight or usual
    if weight is None:
        raise UserError("That is not one of the examples, so give its weight too.")
    return phrase(typed), weight


def alike(factors: Sequence[Factor], factor: Factor) -> list[Factor]:
    """Those that say the same of the same area."""
    key = names.fold(factor.text), names.fold(factor.area)
    return [other for other in factors if (names.fold(other.text), names.fold(other.area)) == key]


def with_factor(factors: Sequence[Factor], factor: Factor) -> tuple[Factor, ...]:
    """The factors with this one added, in place of any that is alike."""
    replaced = alike(factors, factor)
    others = [other for other in factors if other not in replaced]
    if factor.truly is Weight.NOTHING and factor.believed in (None, Weight.NOTHING):
        return tuple(others)
    if len(others) >= MAX_FACTORS:
        raise UserError(f"There can be at most {MAX_FACTORS} such factors. Take one away first.")
    return (*others, factor)
