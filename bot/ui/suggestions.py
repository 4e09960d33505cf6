"""Asking an option for its suggestions, for autocomplete and for a screen's menus."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from bot.core.errors import UserError
from bot.core.names import fold
from bot.core.text import shorten
from bot.ui.cards import MAX_CHOICE, Item
from bot.ui.offload import offload
from bot.ui.options import Suggest, Suggestions
from bot.ui.turn import Turn

T = TypeVar("T")

LARGE = 500
"""Records. Going through more than these would hold the event loop for too long."""


async def aside(turn: Turn, work: Callable[[], T]) -> T:
    """In a large campaign, work that changes nothing is done on a thread, which the event loop can interrupt."""
    return await offload(work) if turn.records.count() > LARGE else work()


async def fitting(turn: Turn, suggest: Suggest, typed: str = "") -> list[Item]:
    """All that have the typed text in them, with those that begin with it first."""
    try:
        offered = await aside(turn, partial(suggest, turn))
        if inspect.isawaitable(offered):
            offered = await offered
    except UserError:
        return []
    return await aside(turn, partial(_narrowed, offered, typed))


def _narrowed(offered: Suggestions, typed: str) -> list[Item]:
    wanted = fold(typed)
    items = (Item(item, item) if isinstance(item, str) else item for item in offered)
    found = [item for item in items if wanted in fold(item.label) and _can_be_suggested(item)]
    found.sort(key=lambda item: not fold(item.label).startswith(wanted))
    return [item if len(item.label) <= MAX_CHOICE else _shortened(item) for item in found]


def _shortened(item: Item) -> Item:
    return item._replace(label=shorten(item.label, MAX_CHOICE))


def _can_be_suggested(item: Item) -> bool:
    return bool(item.label.strip()) and 0 < len(item.value) <= MAX_CHOICE
