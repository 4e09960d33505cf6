"""Whether a tally of faces looks like chance."""

import math
from collections.abc import Sequence

ENOUGH = 5
"""Rolls expected of each face, below which the test is unreliable."""


def chance_of_being_as_uneven(tally: Sequence[int], expected: Sequence[float]) -> float:
    """Pearson's chi-squared test: how often fair dice stray at least this far from what is expected."""
    half = sum((seen - due) ** 2 / due for seen, due in zip(tally, expected, strict=True)) / 2
    freedom = len(tally) - 1
    if half == 0:
        return 1.0
    # The upper incomplete gamma function has a closed form at whole and half-whole orders.
    orders = [k + freedom % 2 / 2 for k in range(freedom // 2)]
    terms = (math.exp(order * math.log(half) - half - math.lgamma(order + 1)) for order in orders)
    return min(1.0, sum(terms) + freedom % 2 * math.erfc(math.sqrt(half)))
