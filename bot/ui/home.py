"""The way back to `/play`, which every card that it has led to is given."""

from dataclasses import replace

from bot.ui.cards import Button, Card, Outbox, Route, room_for_buttons

OPEN = "play.open"
BUTTON = Button("Home", Route(OPEN).anywhere())


def is_of_home(custom_id: str) -> bool:
    return custom_id.startswith("play.")


def add_way_back(outbox: Outbox) -> None:
    """A game's panel has ways on of its own, and rows that are laid out by hand."""
    card = outbox.refreshed
    if card is None or outbox.panel_of or outbox.is_home:
        return
    if any(button.route == BUTTON.route for button in _buttons(card)):
        return
    if room_for_buttons(card.controls) > 0 and all(button.row is None for button in _buttons(card)):
        outbox.refreshed = replace(card, controls=[*card.controls, BUTTON])


def _buttons(card: Card) -> list[Button]:
    return [control for control in card.controls if isinstance(control, Button)]
