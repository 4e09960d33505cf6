"""Exact arithmetic, shared by rolling and by the odds so that the two cannot disagree."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction

from bot.core.errors import UserError
from bot.core.notation.syntax import COMPARISONS, MAX_DICE, MAX_DIGITS, Value

MAX_POWER_BITS = 128
"""Far above any total, so that a power can be divided down again, yet small enough to be instant."""

_TOO_LARGE = 10**MAX_DIGITS


def _dividing(divide: Callable[[Value, Value], Value]) -> Callable[[Value, Value], Value]:
    def checked(left: Value, right: Value) -> Value:
        if right == 0:
            raise UserError("That divides by zero.")
        return divide(left, right)

    return checked


def _counting(compare: Callable[[Value, Value], bool]) -> Callable[[Value, Value], Value]:
    return lambda left, right: 1 if compare(left, right) else 0


def _power(base: Value, exponent: Value) -> Value:
    if exponent.denominator != 1:
        raise UserError("A power must be a whole number, so that the total is exact.")
    size = max(abs(base.numerator), base.denominator)
    if size > 1 and abs(exponent.numerator) > MAX_POWER_BITS / math.log2(size):
        raise UserError(f"That power is too large. A total can have at most {MAX_DIGITS} digits.")
    raised: Value = base ** abs(exponent.numerator)
    return raised if exponent >= 0 else OPERATORS["/"](1, raised)


OPERATORS: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _dividing(Fraction),
    "//": _dividing(operator.floordiv),
    "%": _dividing(operator.mod),
    "^": _power,
    **{symbol: _counting(compare) for symbol, compare in COMPARISONS.items()},
}

FUNCTIONS: dict[str, Callable[[Value], Value]] = {
    "": lambda value: value,
    "-": lambda value: -value,
    "abs": lambda value: max(value, -value),
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: math.floor(value + Fraction(1, 2)),
}


def final_total(value: Value) -> int:
    total = value if type(value) is int else math.floor(value)
    if not -_TOO_LARGE < total < _TOO_LARGE:
        raise UserError(f"A total can have at most {MAX_DIGITS} digits.")
    return total


def dice_count(value: Value) -> int:
    if value < 0 or value.denominator != 1:
        raise UserError("The number of dice must be a whole number, 0 or more.")
    if value > MAX_DICE:
        raise too_many_dice()
    return int(value)


def too_many_dice() -> UserError:
    return UserError(f"A roll can use at most {MAX_DICE:,} dice, rerolls and repeats included.")


def too_few_faces() -> UserError:
    return UserError("u would never end: there are more dice than faces. To reroll each double once, write uo.")
