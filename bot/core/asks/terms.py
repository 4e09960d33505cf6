"""The words and limits of an ask."""

from enum import StrEnum

MAX_ASKED = 25
"""Characters in one ask."""
MAX_OPEN = 10
CLOSED_KEPT = 10
"""Older ones are cleared away. Their rolls stay in the history."""
MAX_WORKING = 300


class Secrecy(StrEnum):
    """Who sees each roll. The values are those of a roll's visibility."""

    PUBLIC = "public"
    GM = "gm"
    BLIND = "blind"


class Grade(StrEnum):
    """How a verdict is for whoever rolled."""

    GOOD = "good"
    MIXED = "mixed"
    BAD = "bad"


class Together(StrEnum):
    """Whose verdict is the group's."""

    HALF = "half"
    """The best that at least half of them reached."""
    WORST = "worst"
    BEST = "best"
