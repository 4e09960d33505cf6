"""Asking for plain dice, which may use each character's numbers by name."""

import re
from collections.abc import Sequence

from bot.core import sheet_numbers
from bot.core.asks.checks import whole_number
from bot.core.asks.records import MAX_SAVED, Question, Result
from bot.core.asks.terms import MAX_WORKING, Grade
from bot.core.dice import Dice
from bot.core.errors import UserError
from bot.core.macros import Macro
from bot.core.names import fold, searchable
from bot.core.notation.rolls import roll_request
from bot.core.notation.syntax import Request, pools_in
from bot.core.notation.wording import working
from bot.core.sheet_numbers import SheetNumber
from bot.core.text import plain, shorten
from bot.core.world import Character

_AT_MOST = re.compile(r" *(?:<=|≤)(.*)")
_AT_LEAST = re.compile(r"^ *(?:>=|≥)")
_VERDICTS = {Grade.GOOD: "Success", Grade.MIXED: "Tie", Grade.BAD: "Failure"}


def difficulty(typed: str) -> tuple[int, bool]:
    """The number, and whether it is the most that succeeds."""
    at_most = _AT_MOST.fullmatch(typed)
    number = whole_number(at_most[1] if at_most else _AT_LEAST.sub("", typed))
    if number is None:
        raise UserError("For plain dice, vs is a whole number to reach, such as 15, or to stay within, such as <= 10.")
    return number, at_most is not None


def saved_rolls_in(text: str, saved: Sequence[Macro]) -> dict[str, str]:
    """Those that the text may use, directly or through one another. Of two with one name, the earlier is used."""
    unused = {fold(one.name): one for one in reversed(saved)}
    found, texts = {}, [searchable(text)]
    for each in texts:
        for name in [name for name in unused if name in each]:
            one = unused.pop(name)
            found[one.name] = one.dice
            texts.append(searchable(one.dice))
    if len(found) > MAX_SAVED:
        raise UserError(f"An ask can use at most {MAX_SAVED} saved rolls.")
    return found


def read(question: Question, character: Character, numbers: Sequence[SheetNumber], sheets: str = "") -> Request:
    """`sheets` is the player's own choice, for a shared name that the GM was not asked about."""
    saved = [Macro(name, dice) for name, dice in question.saved.items()]
    request = sheet_numbers.read(
        question.dice, saved, character, numbers, f"{question.sheets} {sheets}"
    ).resolved.request
    expression = request.expressions[0]
    if len(request.expressions) > 1 or expression.repeats > 1:
        raise UserError("An ask is for one roll from each player. Ask for the others separately.")
    if request.private or expression.hidden:
        raise UserError("Leave the flag out of the dice. To keep the rolls from the table, use visibility.")
    return request


def roll(question: Question, request: Request, dice: Dice) -> Result:
    (outcome,) = roll_request(request, dice).outcomes
    shown, test = shorten(plain(working(outcome)), MAX_WORKING), outcome.expression.test
    if test:
        passed, tied, against = bool(outcome.success), outcome.tied, f"{test.comparison} {test.target}"
    elif question.difficulty is not None:
        margin = question.difficulty - outcome.total if question.at_most else outcome.total - question.difficulty
        tied = margin == 0 and any(pool.fate for pool in pools_in(outcome.expression.node))
        passed, against = margin >= 0, question.against
    else:
        return Result(outcome.total, shown)
    grade = Grade.GOOD if passed else Grade.BAD
    if tied:
        grade = Grade.MIXED
    return Result(outcome.total, shown, _VERDICTS[grade], list(Grade).index(grade), grade, against)
