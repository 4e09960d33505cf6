"""Factors as people type them, and lists of them."""

from collections.abc import Sequence

from bot.core import UserError, names
from bot.core.text import tidy
from bot.rules.burglary.records import Factor
from bot.rules.burglary.terms import EXAMPLES, MAX_FACTORS, MAX_PHRASE, Weight


def phrase(typed: str) -> str:
    text = tidy(typed)
    if not 0 < len(text) <= MAX_PHRASE:
        raise UserError(f"Put it in a few words: from 1 to {MAX_PHRASE} characters.")
    return text


def weighed(typed: str, weight: Weight | None) -> tuple[str, Weight]:
    """A factor's words and weight. One of the examples brings its own weight."""
    for text, usual in EXAMPLES.items():
        if names.fold(typed) in (names.fold(text), names.fold(f"{text} ({usual})")):
            return text, weight or usual
    if weight is None:
        raise UserError("That is not one of the examples, so give its weight too.")
    return phrase(typed), weight


def with_factor(factors: Sequence[Factor], factor: Factor) -> tuple[Factor, ...]:
    """The factors with this one added, in place of any that says the same of the same area."""
    key = names.fold(factor.text), names.fold(factor.area)
    others = [other for other in factors if (names.fold(other.text), names.fold(other.area)) != key]
    if factor.truly is Weight.NOTHING and factor.believed in (None, Weight.NOTHING):
        return tuple(others)
    if len(others) >= MAX_FACTORS:
        raise UserError(f"There can be at most {MAX_FACTORS} such factors. Take one away first.")
    return (*others, factor)
