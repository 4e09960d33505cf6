"""A bar chart of a roll's odds."""

from collections.abc import Mapping
from itertools import count

from PIL import Image, ImageDraw

from bot.core.notation.syntax import Test
from bot.ui.drawing import GOLD, MIST, NIGHT, PAPER, SLATE, STEEL, font, png

_WIDTH, _HEIGHT = 800, 400
_LEFT, _RIGHT, _TOP, _BOTTOM = 84, 780, 56, 348
_MOST_BARS = 100
_FEW_BARS = 16
"""Up to this many, each bar has room for its own figure."""
_UNSEEN = 1e-3


def draw(chances: Mapping[int, float], test: Test | None) -> bytes:
    """Totals that pass the test are gold, and outlined so that colour is not the only sign."""
    low, high = _worth_showing(chances)
    step = _round_step((high - low + 1) / _MOST_BARS)
    low -= low % step
    bar_count = (high - low) // step + 1
    passes, failures = [0.0] * bar_count, [0.0] * bar_count
    for total, chance in chances.items():
        if low <= total <= high:
            heights = passes if test and test.passes(total) else failures
            heights[(total - low) // step] += chance
    bars = list(zip(failures, passes, strict=True))
    image = Image.new("RGB", (_WIDTH, _HEIGHT), NIGHT)
    pen = ImageDraw.Draw(image)
    scale = _grid(pen, max(map(sum, bars)))
    width = (_RIGHT - _LEFT) / len(bars)
    gap = max(0.5, width * 0.1, (width - 90) / 2)
    widest = font(20).getlength(max(str(low), str(high), key=len)) + 14
    every = _round_step(widest / width)
    for i, (failing, passing) in enumerate(bars):
        left, right, total = _LEFT + i * width + gap, _LEFT + (i + 1) * width - gap, low + i * step
        split, top = _BOTTOM - failing * scale, _BOTTOM - (failing + passing) * scale
        if failing:
            pen.rectangle((left, split, right, _BOTTOM), STEEL)
        if passing:
            pen.rectangle((left, top, right, split), GOLD, PAPER)
        if total // step % every == 0 or len(bars) == 1:
            pen.text(((left + right) / 2, _BOTTOM + 8), str(total), PAPER, font(20), "ma")
        if len(bars) <= _FEW_BARS and failing + passing:
            pen.text(((left + right) / 2, top - 5), f"{100 * (failing + passing):.1f}", MIST, font(16), "ms")
    title = "Chance of each total" if step == 1 else f"Chance of each run of {step:,} totals"
    pen.text((_LEFT, 10), title, PAPER, font(20, bold=True))
    if test:
        pen.text((_RIGHT, 10), f"Gold: {test.comparison} {test.target}", GOLD, font(20, bold=True), "ra")
    return png(image)


def _worth_showing(chances: Mapping[int, float]) -> tuple[int, int]:
    """All the totals if they are few, and otherwise those whose bars could be seen."""
    totals = list(chances)
    if totals[-1] - totals[0] >= _MOST_BARS // 2:
        least = max(chances.values()) * _UNSEEN
        totals = [total for total in totals if chances[total] >= least]
    return totals[0], totals[-1]


def _round_step(at_least: float) -> int:
    return next(step for power in count() for digit in (1, 2, 5) if (step := int(digit * 10**power)) >= at_least)


def _grid(pen: ImageDraw.ImageDraw, tallest: float) -> float:
    """Rule the chart, and give its pixels per unit of chance."""
    scale = (_BOTTOM - _TOP - 16) / tallest
    tenths = _round_step(tallest * 1000 / 5)
    for line in range(0, int(tallest * 1000) + 1, tenths):
        y = _BOTTOM - line / 1000 * scale
        pen.line((_LEFT, y, _RIGHT, y), SLATE, 2)
        pen.text((_LEFT - 10, y), f"{line / 10:g}%", MIST, font(18), "rm")
    return scale
