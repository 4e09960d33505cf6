"""The saved rolls that the caller can use."""

from collections.abc import Iterable

from bot.core.macros import Macro
from bot.core.text import shorten, tidy
from bot.ui.cards import MAX_CHOICE
from bot.ui.turn import Turn
from data import macros as stored


async def personal(turn: Turn) -> list[Macro]:
    return [Macro(name, dice) for name, dice in await stored.of(turn.db, turn.caller.user)]


async def usable(turn: Turn) -> list[Macro]:
    return [*await personal(turn), *await turn.load(Macro)]


def label(saved: Macro) -> str:
    """How it is suggested."""
    return shorten(f"{saved.name}: {saved.dice}", MAX_CHOICE)


def meant(text: str, saved: Iterable[Macro]) -> str:
    """After a paste or an edit, a client sends a suggestion's label in place of its value."""
    return next((one.name for one in saved if tidy(text) == label(one)), text)
