"""The private panels that can still be redrawn. This is no game state: without it, a panel is mended when pressed."""

import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeAlias

from bot.ui.cards import Card

Redraw: TypeAlias = Callable[[Card], Awaitable[None]]

_LIFE = 14 * 60
"""Seconds. An interaction's token, which is the only way to edit its private reply, lasts 15 minutes."""


class Whose(NamedTuple):
    campaign: str
    game: str
    user: str


class OpenPanels:
    def __init__(self) -> None:
        self._panels: OrderedDict[Whose, tuple[float, Redraw]] = OrderedDict()

    def remember(self, whose: Whose, redraw: Redraw) -> None:
        self._forget_the_dead()
        self._panels[whose] = time.monotonic(), redraw
        self._panels.move_to_end(whose)

    def find(self, whose: Whose) -> Redraw | None:
        self._forget_the_dead()
        return self._panels[whose][1] if whose in self._panels else None

    def _forget_the_dead(self) -> None:
        while self._panels and next(iter(self._panels.values()))[0] < time.monotonic() - _LIFE:
            self._panels.popitem(last=False)
