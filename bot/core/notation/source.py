"""The text being read, and the saved rolls that it may name."""

import string
from typing import NamedTuple, Protocol

from msgspec import Struct

from bot.core.errors import NotationError
from bot.core.notation.syntax import Node, Request
from bot.core.text import tidy

DIE_LETTER = "[dwкд]"
"""German writes W, Russian and Ukrainian К or Д."""

DICE = rf"(?:[0-9]*{DIE_LETTER}[0-9%]|[0-9]*df\b|[0-9]+d\b)"
"""The start of dice, for telling them from words."""

# A fixed table, because NFKC would turn 2² into 22. One character each, so that places in the text still match.
_PLAIN = (
    {0xFF01 + i: chr(0x21 + i).lower() for i in range(94)}
    | str.maketrans(string.ascii_uppercase + "КД−–—‐‑➖➕×✖÷➗", string.ascii_lowercase + "кд------+**//")
    | dict.fromkeys(map(ord, "\t\n\r\xa0\u2002\u2003\u2007\u2009\u200a\u202f\u3000"), " ")
)
_TWO_LETTERS = str.maketrans({"≥": ">=", "≤": "<=", "≠": "!="})


class Named(NamedTuple):
    """A roll that was asked for by name, and where the name ends."""

    name: str
    request: Request
    end: int


class SavedRolls(Protocol):
    def starts_at(self, source: "Source", at: int) -> bool:
        """Whether the name of a saved roll starts here."""

    def find(self, source: "Source", at: int) -> Named | None:
        """The saved roll whose name starts here, newly read, so that modifiers may be added to its dice."""

    def number(self, source: "Source", at: int) -> tuple[Node, int] | None:
        """The number from a sheet whose name starts here, and where the name ends."""

    def nearest(self, words: str) -> list[str]:
        """The names that these words could be a slip for."""


class Source(Struct, frozen=True):
    typed: str
    text: str
    """`typed` in plain lower-case spelling, letter for letter."""
    saved: SavedRolls | None = None

    def words(self, start: int, end: int) -> str:
        """A stretch of the text as it was typed, for a label or a message."""
        return tidy(self.typed[start:end])

    def after_spaces(self, at: int) -> int:
        return len(self.text) - len(self.text[at:].lstrip(" "))

    def names_a_saved_roll(self, at: int) -> bool:
        return self.saved is not None and self.saved.starts_at(self, at)

    def before(self, end: int) -> "Source":
        return Source(self.typed[:end], self.text[:end], self.saved)

    def error(self, reason: str, at: int) -> NotationError:
        return NotationError(reason, self.typed, at)


def source_of(typed: str, saved: SavedRolls | None = None) -> Source:
    if typed.isascii() and typed.isprintable():
        return Source(typed, typed.lower(), saved)
    typed = typed.translate(_TWO_LETTERS)
    return Source(typed, typed.translate(_PLAIN), saved)


class StuckError(Exception):
    """The text stops being notation here. That is no fault if a label starts here."""

    def __init__(self, at: int, *, wants_term: bool = False, wants_closer: str = "") -> None:
        self.at = at
        self.wants_term = wants_term
        self.wants_closer = wants_closer
