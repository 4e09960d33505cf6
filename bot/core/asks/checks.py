"""What a system supplies so that a GM can ask for its checks."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Any, ClassVar, NamedTuple

from bot.core.asks.terms import Grade, Together
from bot.core.checks import Check
from bot.core.errors import UserError
from bot.core.names import fold
from bot.core.records import Records
from bot.core.text import tidy
from bot.core.world import Character

_WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")


class Posed(NamedTuple):
    check: Check[Any]
    against: str = ""
    """What this character rolls against, where that is more than the difficulty's words."""


class Checks(ABC):
    grades: ClassVar[Mapping[Enum, Grade]]
    """For every verdict that they can have."""
    limits: ClassVar[range]
    """The difficulties that there are."""
    difficulties: ClassVar[Mapping[str, int]] = {}
    """Those that have names."""

    @abstractmethod
    def names(self, records: Records, characters: Sequence[Character]) -> list[str]:
        """What can be asked of these characters, whether or not they have sheets yet."""

    @abstractmethod
    def pose(self, records: Records, character: Character, name: str, difficulty: int) -> Posed:
        """One of `names`, from the character's sheet. It raises `UserError` if they have none."""

    @abstractmethod
    def words(self, name: str, difficulty: int) -> str:
        """A difficulty as the system says it, to follow "against"."""

    def together(self, name: str) -> Together:
        return Together.HALF

    def difficulty(self, typed: str | None) -> int | None:
        """With None, the rolls have totals and no verdicts."""
        if typed is None:
            return None
        for name, value in self.difficulties.items():
            if fold(name) == fold(typed):
                return value
        number = whole_number(typed)
        if number is None or number not in self.limits:
            named = ", or a name from the list as you type" if self.difficulties else ""
            raise UserError(f"For that check, vs is a number from {self.limits[0]} to {self.limits[-1]}{named}.")
        return number


def whole_number(typed: str) -> int | None:
    text = tidy(typed).replace("−", "-")
    return int(text) if _WHOLE_NUMBER.fullmatch(text) else None
