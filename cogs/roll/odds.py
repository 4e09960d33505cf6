"""`/odds`."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate
from typing import Annotated

from bot.core import Odds, UserError, odds
from bot.core.chance.spread import ENDLESS
from bot.core.notation.syntax import Reading, Test
from bot.core.notation.wording import note_lines
from bot.core.sheet_numbers import SharedNameError
from bot.core.text import code, percent, plain
from bot.core.world import Character
from bot.ui import Card, Nature, Option, Picture, Turn, action, command, sheet_rolls
from bot.ui.offload import offload
from cogs.roll import chart, questions
from cogs.roll.macros import DiceText, ForCharacter

_SHORT_FRACTION = 10**6


@command("odds", Nature.READS, needs=())
async def show_odds(
    turn: Turn,
    dice: DiceText,
    share: Annotated[bool, Option("Show everyone")] = False,
    character: ForCharacter = None,
) -> None:
    """See a roll's exact odds"""
    await _show(turn, dice, await sheet_rolls.character_called(turn, character), "", share=share)


@action("odds.sheet", Nature.READS, needs=())
async def odds_from_sheet(turn: Turn, entry: int, character: str, sheets: str, share: bool) -> None:
    dice = await questions.dice_asked_about(turn, entry)
    await _show(turn, dice, await sheet_rolls.character_by_id(turn, character), sheets, share=share)


async def _show(turn: Turn, dice: str, character: Character | None, sheets: str, *, share: bool) -> None:
    try:
        read = await sheet_rolls.dice_for(turn, dice, character, sheets)
    except SharedNameError as shared:
        questions.which_sheet(turn, dice, shared, odds_from_sheet.name, share)
        return
    text, request = read.resolved
    if share and read.is_secret:
        raise UserError("Those odds would show everyone a number from a sheet of the GM's. Leave out share.")
    if share and request.private:
        raise UserError("p makes a roll private, but share shows it to everyone. Leave out one of them.")
    # Only the odds go to the worker, which stays small by never importing a cog, and with it discord.py.
    found = await turn.compute(partial(odds, text))
    card = await offload(partial(_card, found, request.readings))
    (turn.post if share else turn.reply)(card)


def _card(found: Odds, readings: Sequence[Reading]) -> Card:
    test, chances = found.expression.test, found.rounded()
    mean = f"{float(found.mean):,.2f}".rstrip("0").rstrip(".")
    lines = [f"### Odds of {code(found.expression.spelling)}"]
    if test:
        lines.append(_chance_of_passing(found, test))
    if verdicts := found.verdicts():
        lines.append(" · ".join(f"{name} **{percent(chance)}**" for name, chance in verdicts.items()))
    lines.append(f"Mean **{mean}** · range {_range(found)}")
    below = dict(zip(chances, accumulate(chances.values()), strict=True))
    low, high = (next(total for total, share in below.items() if share >= cut) for cut in (0.1, 0.9))
    if (low, high) != (min(chances), max(chances)):
        lines.append(f"{percent(below[high] - below[low] + chances[low])} of rolls come to {low} to {high}.")
    if found.tail:
        lines.append(
            "-# The dice can explode without end. Totals too rare to list are left out of the mean and the chart."
        )
    if found.expression.repeats > 1:
        lines.append("-# These are the odds of each one of the rolls.")
    text = "\n".join(lines) + note_lines(readings)
    return Card(text, picture=Picture(chart.draw(chances, test), f"A bar chart. {plain(text)}"))


def _chance_of_passing(found: Odds, test: Test) -> str:
    if not test.can_tie:
        return _chance("succeed", found.chance(test))
    tie = found.get(test.target, Fraction(0))
    return f"{_chance('succeed', found.chance(test) - tie)} · {_chance('tie', tie)}"


def _chance(verb: str, chance: Fraction) -> str:
    exact = f" ({chance.numerator:,} in {chance.denominator:,})" if 1 < chance.denominator < _SHORT_FRACTION else ""
    return f"**{percent(chance)}** to {verb}{exact}"


def _range(found: Odds) -> str:
    ends = [min(found), max(found), *(found.unlisted or ())]
    low, high = min(ends), max(ends)
    if low == -ENDLESS:
        return f"{high} or less"
    if high == ENDLESS:
        return f"{low} or more"
    return f"{low} to {high}"
