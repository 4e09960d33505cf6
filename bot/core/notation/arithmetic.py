"""Exact arithmetic, shared by rolling and by the odds so that the two cannot disagree."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction

from bot.core.errors import UserError
from bot.core.notation.syntax import MAX_DICE, MAX_DIGITS, Value

_TOO_LARGE = 10**MAX_DIGITS


def _dividing(divide: Callable[[Value, Value], Value]) -> Callable[[Value, Value], Value]:
    def checked(left: Value, right: Value) -> Value:
        if right == 0:
            raise UserError("That divides by zero.")
        return divide(left, right)

    return checked


OPERATORS: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _dividing(Fraction),
    "//": _dividing(operator.floordiv),
    "%": _dividing(operator.mod),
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
    total = math.floor(value)
    if abs(total) >= _TOO_LARGE:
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
