"""Saved rolls: naming one, and using the name in place of dice."""

import re
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from bot.core import names
from bot.core.errors import UserError
from bot.core.notation.parser import parse
from bot.core.notation.spelling import spell
from bot.core.notation.syntax import Chain
from bot.core.records import Named, Records
from bot.core.text import tidy

MAX_DICE_TEXT = 300
"""Leaves room within a roll's limit for the name and for what is added to it."""

_NAME_ENDS = re.compile(r"(?=[\s+\-*/<>=#;−–—×÷≥≤＋])|$")
_ARITHMETIC = re.compile(r"[-+*/] *[0-9]")
_FIRST_WORD = re.compile(r"[\w%]*")
_TIGHTER_THAN_A_SUM = tuple("*/×÷")


class Macro(Named, frozen=True):
    kind = "macro"
    noun = "saved roll"
    secret = False

    dice: Annotated[str, Meta(max_length=MAX_DICE_TEXT)]

    def check(self, records: Records) -> None:
        macro(self.name, self.dice)


def macro(name: str, dice: str) -> Macro:
    name, dice = names.valid_name(name), tidy(dice)
    first = _FIRST_WORD.match(name)
    if reads_as_dice(name) or (first and reads_as_dice(first[0])):
        raise UserError(f"“{name}” reads as dice, so /roll could not tell which you meant. Start the name with a word.")
    if _ARITHMETIC.search(name):
        raise UserError("A name cannot hold arithmetic such as +2, since that can be added to any name when rolling.")
    if len(dice) > MAX_DICE_TEXT:
        raise UserError(f"A saved roll can be at most {MAX_DICE_TEXT} characters long.")
    parse(dice)
    return Macro(name, dice)


def reads_as_dice(text: str) -> bool:
    try:
        parse(text)
    except UserError:
        return False
    return True


def expand(text: str, macros: Iterable[Macro]) -> str:
    """Plain dice for text such as `lockpick+2 vs 15`. Of two macros with one name, the earlier is used."""
    macros, typed = list(macros), text.strip()
    if not macros or reads_as_dice(text):
        return text
    ends = [end.start() for end in _NAME_ENDS.finditer(typed[: 2 * names.MAX_NAME])]
    by_name = {names.fold(saved.name): saved for saved in reversed(macros)}
    near = names.near_misses(typed, macros)
    for end in reversed(ends):
        # A slip in a long name must not be read as a short name and a label.
        if (saved := by_name.get(names.fold(typed[:end].rstrip()))) and (
            end == len(typed) or len(saved.name) >= len([*near, ""][0])
        ):
            return _with_additions(saved, typed[len(typed[:end].rstrip()) :])
    if near := near or names.near_misses(typed[: ends[0]] if ends else typed, macros):
        raise UserError(f"That is neither dice nor a saved roll. Did you mean {near[0]}? A name goes first.")
    return text


def _with_additions(saved: Macro, additions: str) -> str:
    """Arithmetic goes before the saved test, and a new test or label replaces the saved one."""
    base = parse(saved.dice)
    if not additions:
        return saved.dice if base.label else f"{saved.dice} # {saved.name}"
    if len(base.expressions) > 1:
        raise UserError(f"{saved.name} is several rolls, so nothing can be added to it.")
    (expression,) = base.expressions
    dice = spell(expression.node)
    if isinstance(expression.node, Chain) and additions.lstrip().startswith(_TIGHTER_THAN_A_SUM):
        dice = f"({dice})"
    added = parse(dice + additions)
    first, *others = added.expressions
    test = f" {expression.test.comparison} {expression.test.target}" if expression.test and not first.test else ""
    rolls = [f"{expression.repeats}#{first.spelling}{test}" if expression.repeats > 1 else first.spelling + test]
    rolls += [f"{other.repeats}#{other.spelling}" for other in others]
    return f"{'; '.join(rolls)} # {added.label or base.label or saved.name}"
