"""Dice that use a sheet's numbers by name, such as `4dF+Rapport`."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.core import macros
from bot.core.errors import UserError
from bot.core.macros import Macro, Resolved
from bot.core.names import fold, natural_order
from bot.core.notation.syntax import Reading, pools_in
from bot.core.text import escape, listed
from bot.core.world import Character

_LAST_TERM = re.compile(r"(.*[-+*/(,<>=] *)([^\W\d][\w ]*)?")


class SheetNumber(NamedTuple):
    name: str
    value: int
    system: str
    """Its key."""
    title: str
    """The system's."""


class SharedNameError(UserError):
    """Two of a character's sheets give one name different values."""

    def __init__(self, character: Character, choices: Sequence[SheetNumber], sheets: str) -> None:
        self.character = character
        self.choices = choices
        self._sheets = sheets
        titles = listed(choice.title for choice in choices)
        super().__init__(f"{character.name} has a different {choices[0].name} in {titles}.")

    def sheets_with(self, choice: SheetNumber) -> str:
        """The `sheets` to try again with, once this one is chosen."""
        return f"{self._sheets} {choice.system}".strip()


class SheetDice(NamedTuple):
    """Dice as they were read for one character."""

    resolved: Resolved
    character: Character | None = None
    used: Sequence[SheetNumber] = ()

    @property
    def is_secret(self) -> bool:
        """Whether it holds a number of one of the GM's characters."""
        return bool(self.used) and self.character is not None and self.character.owner is None


def read(
    text: str, saved: Sequence[Macro], character: Character, numbers: Sequence[SheetNumber], sheets: str = ""
) -> SheetDice:
    """`sheets` has the keys of the systems that were chosen for shared names, with spaces between.

    Text that is a roll without the sheet keeps its meaning, so a label stays a label.
    """
    if macros.can_roll(text, saved):
        return SheetDice(macros.resolve(text, saved), character)
    named = macros.numbers_named(text, saved, (number.name for number in numbers))
    used = [_chosen(name, character, numbers, sheets) for name in named]
    by_name = {fold(number.name): number for number in (*numbers, *used)}
    values = {number.name: number.value for number in by_name.values()}
    (plain, request), _ = macros.resolve_with(text, saved, values)
    if used and not any(pools_in(expression.node) for expression in request.expressions):
        raise UserError(f"{used[0].name} is only a number. Give it some dice, as in 4dF+{used[0].name}.")
    # A number in a test or a count of dice is spelled as a bare number.
    notes = tuple(
        Reading(f"number {number.name}", f"{escape(number.name)} is {number.value}.")
        for number in used
        if f"[{number.name}]" not in plain
    )
    return SheetDice(Resolved(plain, replace(request, readings=request.readings + notes)), character, used)


def _chosen(name: str, character: Character, numbers: Sequence[SheetNumber], sheets: str) -> SheetNumber:
    choices = [number for number in numbers if fold(number.name) == fold(name)]
    for system in sheets.split():
        for choice in choices:
            if choice.system == system:
                return choice
    if len({choice.value for choice in choices}) > 1:
        raise SharedNameError(character, choices, sheets)
    return choices[0]


def can_roll(text: str, saved: Sequence[Macro], names: Collection[str]) -> bool:
    """With numbers of these names, whatever their values."""
    try:
        (_, request), used = macros.resolve_with(text, saved, dict.fromkeys(names, 1))
    except UserError:
        return macros.can_roll(text, saved)
    return not used or any(pools_in(expression.node) for expression in request.expressions)


def completions(typed: str, saved: Sequence[Macro], names: Collection[str]) -> list[str]:
    """`4dF+Rapport` for `4dF+ra`, and every name for `4dF+`."""
    term = _LAST_TERM.fullmatch(typed)
    if term is None or not names:
        return []
    start, begun = term[1], fold(term[2] or "")
    closers = ")" * (start.count("(") - start.count(")"))
    if not can_roll(f"{start}1{closers}", saved, names):
        return []
    fitting = {name for name in names if fold(name).startswith(begun) and macros.can_name_a_number(name)}
    return [f"{start}{name}{closers}" for name in sorted(fitting, key=natural_order)]
