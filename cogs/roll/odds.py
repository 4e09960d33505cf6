"""`/odds`."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Annotated

from bot.core import Odds, odds
from bot.core.chance.spread import ENDLESS
from bot.core.notation.parser import parse
from bot.core.text import code, percent, plain
from bot.ui import Card, Nature, Option, Picture, Turn, command
from bot.ui.offload import offload
from cogs.roll import chart
from cogs.roll.macros import DiceText, expanded

_SHORT_FRACTION = 10**6


@command("odds", Nature.READS, needs=())
async def show_odds(turn: Turn, dice: DiceText, share: Annotated[bool, Option("Show everyone")] = False) -> None:
    """See a roll's exact odds"""
    text = await expanded(turn, dice)
    card = await offload(lambda: _card(odds(text), parse(text).readings))
    (turn.post if share else turn.reply)(card)


def _card(found: Odds, readings: Sequence[str]) -> Card:
    test, chances = found.expression.test, found.rounded()
    mean = f"{float(found.mean):,.2f}".rstrip("0").rstrip(".")
    lines = [f"### Odds of {code(found.expression.spelling)}"]
    if test:
        chance = found.chance(test)
        exact = f" ({chance.numerator:,} in {chance.denominator:,})" if 1 < chance.denominator < _SHORT_FRACTION else ""
        lines.append(f"**{percent(chance)}** to succeed{exact}")
    lines.append(f"Mean **{mean}** · range {_range(found)}")
    below = dict(zip(chances, accumulate(chances.values()), strict=True))
    low, high = (next(total for total, share in below.items() if share >= cut) for cut in (0.1, 0.9))
    if (low, high) != (min(chances), max(chances)):
        lines.append(f"{percent(below[high] - below[low] + chances[low])} of rolls come to {low} to {high}.")
    if found.tail:
        lines.append(
            "-# The dice can explode without end. Totals too rare to list are left out of the mean and the chart."
        )
    lines += ["-# These are the odds of each one of the rolls."] * (found.expression.repeats > 1)
    text = "\n".join([*lines, *(f"-# {reading}" for reading in readings)])
    return Card(text, picture=Picture(chart.draw(chances, test), f"A bar chart. {plain(text)}"))


def _range(found: Odds) -> str:
    ends = [min(found), max(found), *(found.unlisted or ())]
    low, high = min(ends), max(ends)
    return f"{high} or less" if low == -ENDLESS else f"{low} or more" if high == ENDLESS else f"{low} to {high}"
