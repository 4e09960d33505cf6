"""A solo game's one message: what has happened, a word of teaching, and the player's panel."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from bot.core.text import plain
from bot.core.world import Viewer
from bot.ui.cards import Button, Card, Route, Style, last_row_with_room
from bot.ui.games import pages
from bot.ui.games.cards import GameCards
from bot.ui.games.layout import REFRESH, SMALL_REFRESH, Controls
from bot.ui.turn import Turn
from data import news

START = "play.solo"

_LONGEST_STORY = 2_400
"""Characters, which leaves room in the message for the panel."""
_LESSONS_AT_ONCE = 2


def panel(cards: GameCards, actor: int, viewer: Viewer, focus: int, lead: str) -> Card:
    """There is no board to look at, so the panel always has the picture."""
    card = cards.panel(actor, viewer, focus, lead)
    drawing = card.drawing or partial(cards.layout.picture, cards.match.view(viewer))
    if cards.match.ending:
        return Card(lead or card.text, [*_ways_on(cards.system), *cards.replay()], drawing=drawing)
    return replace(card, controls=_with_help(cards, list(card.controls), actor), drawing=drawing)


def _ways_on(system: str) -> Controls:
    def start(difficulty: str) -> Route:
        return Route.to(START, system, difficulty).anywhere()

    return [
        Button("Another job", start("easy"), Style.MAIN),
        Button("A fair one", start("fair")),
        Button("A hard one", start("hard")),
    ]


def _with_help(cards: GameCards, controls: Controls, actor: int) -> Controls:
    """Nobody else moves, so there is nothing to refresh. A pad keeps its shape, with Hint as a sign in its middle."""
    routes = cards.routes
    has_the_move = actor in cards.match.waiting_for() and not cards.match.record.cut_short
    hint = Button("Hint", routes.to("hint", actor), enabled=has_the_move)
    buttons = {control.label: control for control in controls if isinstance(control, Button)}
    if middle := buttons.get(SMALL_REFRESH):
        controls[controls.index(middle)] = hint._replace(label="?", row=middle.row)
    else:
        controls.remove(buttons[REFRESH])
        if has_the_move:
            controls.append(hint._replace(row=buttons[REFRESH].row))
    row = last_row_with_room(controls)
    if has_the_move:
        return [*controls, Button("Play for me", routes.to("auto", routes.stamp, actor), row=row)]
    return [*controls, Button("Play on", routes.to("on"), Style.MAIN, row)]


def story(text: str) -> str:
    """The end of it, if it is too long."""
    return pages.end_of(text, _LONGEST_STORY)


async def teach(turn: Turn, terms: Mapping[str, str]) -> None:
    """Explain, under the message, the first terms in it that this game has not explained yet."""
    card = turn.outbox.refreshed
    assert card is not None
    labels = [control.label for control in card.controls if isinstance(control, Button)]
    shown = "\n".join([plain(card.text), *labels])
    taught = await news.seen(turn.db, turn.campaign.id, turn.caller.user)
    places = {}
    for term in terms:
        if term not in taught and (found := re.search(rf"\b{re.escape(term)}", shown, re.IGNORECASE)):
            places[term] = found.start()
    lessons = sorted(places, key=places.__getitem__)[:_LESSONS_AT_ONCE]
    turn.seen += lessons
    lines = [f"> **{term[0].upper()}{term[1:]}:** {terms[term]}" for term in lessons]
    turn.refresh(replace(card, text="\n".join([card.text, *lines])))
