"""The board, the panels and the controls under a step, for any game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.core.games import GM, Move
from bot.core.simulation import AnyMatch
from bot.core.text import bold, escape
from bot.core.views import TABLE
from bot.core.world import Viewer
from bot.ui.cards import Button, Card, Item, Menu, Style, Tone, last_row_with_room, room_for_buttons
from bot.ui.games import automatic, computer
from bot.ui.games.layout import Controls, Layout, Routes, Seat

_MOST_RULINGS = 4


@dataclass(frozen=True)
class GameCards:
    """A match and its layout meet here, and only views pass from one to the other."""

    system: str
    match: AnyMatch
    layout: Layout[Any, Any]

    @property
    def routes(self) -> Routes:
        record = self.match.record
        return Routes(self.system, record.id, self.match.records.stamp(record))

    def seat(self, actor: int, viewer: Viewer, focus: int = 0) -> Seat[Any, Any]:
        match = self.match
        others = []
        if actor == GM:
            others = [Item(match.name(other), str(other)) for other in range(len(match.cast)) if match.can_move(other)]
        offers = match.offers_on_panel(actor, viewer, focus)
        errands = [match.offer(move, viewer) for move in match.errands(actor)]
        view, default = match.view(viewer), match.default(actor)
        return Seat(view, actor, offers, default, self.routes, focus, others, errands, match.flow.quiet)

    def board(self) -> Card:
        view = self.match.view(TABLE)
        controls = self.replay()
        if not self.match.ending:
            controls = [
                self._my_turn(),
                self._join(),
                *self._next_step(),
                Button("Map in text", self.routes.to("text")),
                Button("GM", self.routes.to("gm")),
                self._options(),
            ]
        text = self.layout.board(view)
        if self.match.record.computer and not self.match.ending:
            text += f"\n-# The computer plays {computer.names(self.match, self.match.record.computer)}."
        return Card(text, controls, picture=self.layout.picture(view), awaits=self.match.record.id)

    def quiet_board(self) -> Card:
        """No step has a message of its own, so the board has the controls that would be under one."""
        match, board, asked = self.match, self.board(), self.match.asked()
        if match.ending:
            return board
        if asked is not None and not match.is_computers(asked):
            ways_on = [self._my_turn()._replace(style=Style.PLAIN), self._options(), self._join()]
            return replace(board, controls=_fitted([*self.layout.answers(self.seat(asked, TABLE)), *ways_on]))
        view, offers = match.view(TABLE), [match.offer(move, TABLE) for move in match.shortcuts()]
        shortcuts = self.layout.shortcuts(offers, view, self.routes) if offers else []
        first, *others = board.controls
        further = [*self.layout.follow_ups(view, self.routes), *self._buttons(match.rulings()[:_MOST_RULINGS])]
        return replace(board, controls=_fitted([first, *shortcuts, *others, *further]))

    def panel(self, actor: int, viewer: Viewer, focus: int = 0, lead: str = "") -> Card:
        """Only what is legal now, for one actor or for the GM."""
        match, layout = self.match, self.layout
        opening = [lead] if lead else []
        if match.ending:
            return Card("\n".join([*opening, layout.board(match.view(TABLE))]), self.replay())
        free, asked = automatic.free_for(match, actor), match.asked()
        seat = self.seat(actor, viewer, focus)
        if asked is None:
            controls = layout.controls(seat)
        elif free is not match:
            controls = layout.controls(replace(self, match=free).seat(actor, viewer, focus))
        elif match.may_move(viewer, asked):
            controls = [*layout.answers(self.seat(asked, viewer)), seat.refresh(), self._options(asked)]
        else:
            controls = [seat.refresh()]
        if actor == GM or (viewer.is_gm and actor == asked):
            controls.append(Button("Stand-ins", self.routes.to("standins")))
        if actor == GM and asked is None and layout.pieces(seat.view) and room_for_buttons(controls) > 0:
            controls.append(Button("Change…", self.routes.to("pieces", 0)))
        lines = [*opening, *layout.lines(seat), layout.status(seat.view)]
        if intent := self._intent(actor):
            lines.append(intent)
            controls.append(Button("Cancel that", self.routes.to("cancel", actor), row=last_row_with_room(controls)))
        elif free is not match and free.can_move(actor):
            lines.append("-# You can choose now. Your move is held until that is answered.")
        if match.is_away(actor) and match.player(actor) == viewer.user:
            lines.append("You are away from this game.")
            controls = [Button("I'm back", self.routes.to("back", actor), Style.MAIN), seat.refresh()]
        return Card("\n".join(lines), controls, Tone.SECRET, drawing=layout.drawing(seat), awaits=match.record.id)

    def _intent(self, actor: int) -> str:
        """What the actor has chosen that is yet to be played."""
        if held := automatic.held_for(self.match, actor):
            return f"Held until the table is free: {bold(held.label)}."
        errand = self.match.errand_of(actor) if actor != GM else None
        return f"Next turn: still {escape(errand)}." if errand else ""

    def _join(self) -> Button:
        return Button("Join", self.routes.to("join"), Style.MAIN if self._awaits_a_crew else Style.PLAIN)

    def _options(self, actor: int | None = None) -> Button:
        seat = () if actor is None else (actor if self.match.player(actor) else GM,)
        return Button("Options", self.routes.to("options", *seat))

    def under_a_step(self) -> Controls:
        """The answers to a question, or else the ways on."""
        if self.match.ending:
            return self.replay()
        asked = self.match.asked()
        if asked is not None and not self.match.is_computers(asked):
            return self.layout.answers(self.seat(asked, TABLE))
        my_turn = self._my_turn() if self.match.begun else self._my_turn()._replace(style=Style.MAIN)
        return [
            *(self._next_step() if self._gms_move else []),
            my_turn,
            *self.layout.follow_ups(self.match.view(TABLE), self.routes),
            Button("Board", self.routes.to("board")),
            *self._buttons(self.match.rulings()[:_MOST_RULINGS]),
        ]

    def replay(self) -> Controls:
        """A game that was called off before it began leaves no record to play again."""
        record = self.match.record
        if not self.match.ending or self.match.records.stored(record.kind, record.id) is None:
            return []
        return [Button("Replay", self.routes.to("replay"))]

    @property
    def _gms_move(self) -> bool:
        if automatic.is_pending(self.match):
            return True
        return self.match.waiting_for() == [GM] and bool(self._next_moves())

    @property
    def _awaits_a_crew(self) -> bool:
        """Until a game has begun, the players need the blue button more than the GM does."""
        has_players = any(character and character.owner for character in self.match.cast)
        return not self.match.begun or not (has_players or self._gms_move)

    def _next_moves(self) -> list[Move]:
        move = self.match.default(GM) if self.match.asked() is None else None
        return [move] if move else []

    def _my_turn(self) -> Button:
        leads_on = not (self._gms_move or self._awaits_a_crew)
        return Button("My turn", self.routes.to("turn"), Style.MAIN if leads_on else Style.PLAIN)

    def _next_step(self) -> list[Button]:
        style = Style.MAIN if self._gms_move and self.match.begun else Style.PLAIN
        if automatic.is_pending(self.match):
            return [Button("Play on", self.routes.to("on"), style)]
        if self.match.flow.guards_run and not self._gms_move:
            return []
        return self._buttons(self._next_moves(), style)

    def _buttons(self, moves: Sequence[Move], style: Style = Style.PLAIN) -> list[Button]:
        offers = [self.match.offer(move, TABLE) for move in moves]
        return [self.routes.button(self.layout.label(offer), offer, style) for offer in offers]


def _fitted(controls: Sequence[Button | Menu]) -> Controls:
    """Less the last buttons, if a message could not hold them and GM view too. The panels have them all."""
    buttons = [control for control in controls if isinstance(control, Button)]
    room = len(buttons) + room_for_buttons(controls) - 1
    return [control for control in controls if control not in buttons[room:]]
