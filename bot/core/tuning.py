"""Sharing a job's risk out among its obstacles, for a system whose odds are exact."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TypeVar

T = TypeVar("T")

HARDEST = 17
"""A search of the dial from 0 to this tries 60% first, and then 85% or 35%."""
_STEP = 0.05


class Risk:
    """The chance that a crew should have of passing every obstacle that is still to be set."""

    def __init__(self, hardness: int, obstacles: int) -> None:
        self._chance = 1 - _STEP * hardness
        self._obstacles = obstacles

    @property
    def share(self) -> float:
        """The chance to give the next obstacle, if all that are left are to be equally hard."""
        return float(self._chance ** (1 / self._obstacles))

    def take_if_bearable(self, settings: Mapping[T, Fraction]) -> T | None:
        """None leaves the obstacle out, since even at its easiest it is more risk than the whole job has left."""
        if max(settings.values()) > self._chance:
            return self.take(settings)
        self._obstacles -= 1
        return None

    def take(self, settings: Mapping[T, Fraction]) -> T:
        """The setting nearest to its share, or the last of equals. Later obstacles make up the difference."""
        share = self.share
        nearest = min(reversed(list(settings)), key=lambda setting: abs(settings[setting] - share))
        if settings[nearest]:
            self._chance = min(1.0, self._chance / settings[nearest])
        self._obstacles -= 1
        return nearest
