"""What the games with a board share: state that is changed on a copy, and moves that fit in a button."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple, Self

import msgspec

from bot.core.errors import UserError

GM = -1
"""The actor of a move that is no player's."""


class State(msgspec.Struct, forbid_unknown_fields=True):
    """Part of a game in play. An engine changes these in place, on a copy of what is stored."""

    def copy(self) -> Self:
        return msgspec.json.decode(msgspec.json.encode(self), type=type(self))


class Move(NamedTuple):
    """One entry in a list of legal moves. Each game's verbs say what `target` and `detail` are."""

    verb: StrEnum
    actor: int = GM
    target: int = 0
    detail: int = 0

    def __str__(self) -> str:
        return f"{self.verb}.{self.actor:d}.{self.target:d}.{self.detail:d}"

    def require_among(self, legal: Collection[Self]) -> None:
        if self not in legal:
            raise UserError("That is not possible now. My turn shows what is.")

    @classmethod
    def parse(cls, text: str, verbs: type[StrEnum]) -> Self:
        verb, actor, target, detail = text.split(".")
        return cls(verbs(verb), int(actor), int(target), int(detail))
