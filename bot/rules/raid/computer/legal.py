"""A seat's legal moves, asked for a few at a time, since listing them all costs far more than choosing."""

from typing import Protocol

from bot.core.games import Move
from bot.rules.raid.terms import Verb


class Legal(Protocol):
    def of(self, verb: Verb) -> list[Move]: ...

    def allows(self, move: Move) -> bool: ...
