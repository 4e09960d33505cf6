"""The GM's overrides, reached by picking the figure or the card."""

from functools import partial
from itertools import groupby
from typing import Any
from zlib import crc32

from bot.core.errors import UserError
from bot.core.games import GM
from bot.core.text import bold
from bot.ui import paging
from bot.ui.cards import Button, Card, Item, Menu, Tone
from bot.ui.games.driver import Driver
from bot.ui.games.layout import Piece
from bot.ui.handlers import Action, Nature, action
from bot.ui.screens import actions as screens
from bot.ui.turn import Turn


def actions(driver: Driver[Any]) -> list[Action[...]]:
    return [action(f"{driver.system}.pieces", Nature.READS, gm=True)(partial(_pick, driver))]


async def _pick(driver: Driver[Any], turn: Turn, game: str, menu: int) -> None:
    """`menu` is the number of the one that was used, if any."""
    match = await driver.by_id(turn, game)
    driver.require_in_play(match)
    pieces = driver.layout.pieces(match.view(turn.viewer))
    if key := paging.value_picked(turn.chosen):
        piece = next((piece for piece in pieces if _key(piece) == key), None)
        if piece is None:
            raise UserError("That is no longer on the board.")
        await screens.begin(turn, piece.command, piece.answers)
        return
    routes, page = driver.cards(match).routes, paging.page_asked_for(turn.chosen) or 0
    controls: list[Button | Menu] = []
    for number, (prompt, group) in enumerate(groupby(pieces, key=lambda piece: piece.menu)):
        items = {_key(piece): Item(piece.label, _key(piece)) for piece in group}
        shown = page if number == menu else 0
        controls.append(paging.long_menu(prompt, routes.to("pieces", number), list(items.values()), shown))
    text = f"What do you want to change at {bold(match.title)}?"
    turn.refresh(Card(text, [*controls, routes.panel("Back", GM)], Tone.SECRET))


def _key(piece: Piece) -> str:
    """A name may be too long for a menu's value."""
    return f"{crc32(repr((piece.command, piece.answers)).encode()):x}"
