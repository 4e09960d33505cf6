"""A move inside a button or a menu, with what its label promised."""

from enum import StrEnum
from typing import NamedTuple, Self

from bot.core.games import Move, Offer, Promise

MOVED_ON = "The game has moved on, and that no longer means what it said."


class Press(NamedTuple):
    move: Move
    meaning: str = ""
    risks: tuple[int, ...] = ()

    @classmethod
    def of(cls, offer: Offer) -> Self:
        return cls(offer.move, offer.promise.meaning, tuple(offer.promise.risks.values()))

    @classmethod
    def parse(cls, text: str, verbs: type[StrEnum]) -> Self:
        move, meaning, *risks = text.split("/")
        return cls(Move.parse(move, verbs), meaning, tuple(map(int, risks)))

    def __str__(self) -> str:
        return "/".join(map(str, [self.move, self.meaning, *self.risks]))

    def objection(self, now: Promise) -> str | None:
        """Why the move, though legal, is no longer the one that was offered."""
        if now.meaning != self.meaning:
            return MOVED_ON
        shown = dict(zip(now.risks, self.risks, strict=False))
        for reason, risk in now.risks.items():
            if risk > shown.get(reason, 0):
                return reason
        return None
