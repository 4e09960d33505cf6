"""Playing any board game: finding it, judging a press, and making a step."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import blake2s
from typing import Any, Generic, TypeVar

from msgspec import structs

from bot.core.errors import UserError
from bot.core.games import GM, QUIET, Held, Match, Move
from bot.core.simulation import AnyMatch
from bot.core.text import bold, escape, shorten
from bot.core.views import TABLE
from bot.core.world import Pace, Viewer
from bot.ui.cards import Button, Card, Style
from bot.ui.games import automatic, computer, narration, solo
from bot.ui.games.cards import GameCards
from bot.ui.games.layout import Layout
from bot.ui.games.presses import Press
from bot.ui.requests import CLOCK
from bot.ui.turn import Turn
from data import journal

M = TypeVar("M", bound=Match[Any, Any, Any])

NO_CHANGE = "That would change nothing. Add an option for what you want to set."
_LONGEST_LABEL = 200
_PLAYED_ALREADY = "That press has been played already."


@dataclass(frozen=True)
class Driver(Generic[M]):
    system: str
    """The key of its system, with which the names of its actions begin."""
    match: type[M]
    layout: Layout[Any, Any]
    how_to_open: str
    """A sentence for someone who asks for the game when there is none."""

    @property
    def noun(self) -> str:
        return str(self.match.kind.noun)

    def cards(self, match: M) -> GameCards:
        return GameCards(self.system, match, self.layout)

    async def by_id(self, turn: Turn, game: str) -> M:
        record = turn.records.need(self.match.kind, game)
        if record.flow is None and turn.records.get(Pace, Pace.ID):
            record = structs.replace(record, flow=QUIET)
        await turn.sit_at(record)
        return self.match(turn.records, record, turn.dice)

    async def here(self, turn: Turn) -> M:
        games = [match.record for match in self.match.in_play(turn.records)]
        return await self.by_id(turn, (await turn.game_here(games, self.noun, self.how_to_open)).id)

    def require_in_play(self, match: M) -> None:
        if match.ending:
            raise UserError(f"That {self.noun} is over.")

    # Seats and panels.

    def own_seat(self, match: M, viewer: Viewer) -> int:
        """The viewer's actor that is waited for, or else their usual one."""
        if due := self.awaited_seats(match, viewer):
            return due[0]
        if viewer.is_gm:
            return GM
        if mine := match.played_by(viewer.user):
            return mine[0]
        raise UserError(f"You are not in this {self.noun}. Press Join on its board.")

    def awaited_seats(self, match: M, viewer: Viewer) -> list[int]:
        """A GM's actors are those that no player has."""
        players = {viewer.user, None} if viewer.is_gm else {viewer.user}
        return [
            actor for actor in match.waiting_for() if match.player(actor) in players and not match.is_computers(actor)
        ]

    def require_say(self, turn: Turn, match: M, actor: int) -> None:
        if not GM <= actor < len(match.cast):
            raise UserError("They are no longer in this game.")
        if not match.may_move(turn.viewer, actor):
            owner = "the GM" if match.player(actor) is None else f"{match.name(actor)} or the GM"
            raise UserError(f"That is for {owner} to press.")

    def show_panel(self, turn: Turn, match: M, actor: int, focus: int = 0, lead: str = "") -> None:
        if turn.campaign.is_solo:
            turn.refresh(solo.panel(self.cards(match), actor, turn.viewer, focus, lead))
            return
        turn.refresh(self.cards(match).panel(actor, turn.viewer, focus, lead))
        turn.outbox.panel_of = match.record.id

    def show_arrival(self, turn: Turn, match: M, actor: int) -> None:
        """What someone who has just joined is shown, which leads to their first roll."""
        self.show_panel(turn, match, actor)

    # Presses.

    async def press_for_anyone(self, turn: Turn, match: M, stamp: str, press: Press) -> None:
        """A move from the board itself, for the first of the caller's actors who can make it."""
        seats = match.played_by(turn.caller.user)
        if not seats:
            raise UserError(f"That is for the crew of this {self.noun}. Press Join on its board.")
        due = [actor for actor in seats if actor in match.due()]
        moves = [press.move._replace(actor=actor) for actor in due or seats]
        move = next((move for move in moves if match.refusal(move) is None), moves[0])
        # It is known by who pressed, or a doubled press would be played again for their next character.
        control = _control(stamp, f"{turn.caller.user} {press.move}")
        await self.press(turn, match, stamp, press._replace(move=move), control=control)

    async def press(
        self, turn: Turn, match: M, stamp: str, press: Press, *, confirmed: bool = False, control: str = ""
    ) -> None:
        """Play a press if it is still legal and still means what its label said, whoever else has moved since."""
        move = press.move
        self.require_say(turn, match, move.actor)
        control = control or _control(stamp, move)
        if await self._was_played(turn, match, control, move.actor):
            return
        free = self.free(match, move.actor)
        if reason := free.refusal(move) or press.objection(free.promise(move)):
            self.turn_down(turn, match, move.actor, reason)
            return
        if not confirmed and self.ask_first(turn, free, move):
            return
        loaded = match.record
        with_panel = turn.pressed_in_private or self.layout.leads_to_panel(move)
        await self.play_or_hold(turn, match, move, with_panel=with_panel)
        # After a move that changed nothing, fresh controls are the same as this one, and must work.
        if match.record != loaded:
            turn.entry = structs.replace(turn.entry, press=control)

    def free(self, match: M, actor: int) -> M:
        """The match that an actor chooses from: in a quiet game, as it will be once another's question is answered."""
        return automatic.free_for(match, actor)

    async def play_or_hold(
        self, turn: Turn, match: M, move: Move, *, with_panel: bool = True, words: str = "", number: int | None = None
    ) -> None:
        free = self.free(match, move.actor)
        if free is match:
            if match.asked() is None:
                # A move is still held if its question went with a character who was removed. This one replaces it.
                automatic.release(match, move.actor)
            match.apply_with(move, words, number)
            await self.step(turn, match, move, panel_for=move.actor if with_panel else None)
            return
        if refusal := free.refusal(move):
            raise UserError(refusal)
        offer, replaced = free.offer(move, TABLE), automatic.held_for(match, move.actor)
        held = Held(move.actor, str(Press.of(offer)), shorten(self.layout.label(offer), _LONGEST_LABEL), words, number)
        automatic.release(match, move.actor)
        match.record = structs.replace(match.record, held=(*match.record.held, held), missed=_missed(turn, match))
        turn.records.save(match.record)
        turn.entry = structs.replace(turn.entry, game=match.record.id)
        self.show_panel(turn, match, move.actor, lead=f"That replaces {bold(replaced.label)}." if replaced else "")

    def cancel(self, turn: Turn, match: M, actor: int) -> None:
        """Take back a held move, or else stop carrying on with an errand."""
        self.require_say(turn, match, actor)
        if automatic.held_for(match, actor):
            automatic.release(match, actor)
        elif match.errand_of(actor):
            match.drop_errand(actor)
        else:
            self.turn_down(turn, match, actor, "That has been played already.")
            return
        match.store()
        self.show_panel(turn, match, actor, lead="Cancelled.")

    async def play_for(self, turn: Turn, match: M, stamp: str, actor: int) -> None:
        """Let the computer play one turn for a person."""
        self.require_say(turn, match, actor)
        control = _control(stamp, "for me")
        if not await self._was_played(turn, match, control, actor):
            computer.play_one_turn(match, actor)
            await self.step(turn, match, panel_for=actor)
            turn.entry = structs.replace(turn.entry, press=control)

    async def _was_played(self, turn: Turn, match: M, control: str, actor: int) -> bool:
        if played := await journal.was_pressed(turn.db, turn.campaign.id, match.record.id, control):
            self.show_panel(turn, match, actor, lead=_PLAYED_ALREADY)
        return played

    def turn_down(self, turn: Turn, match: M, actor: int, reason: str) -> None:
        self.show_panel(turn, match, actor, lead=f"**Nothing was done.** {escape(reason)}")

    def ask_first(self, turn: Turn, match: M, move: Move) -> bool:
        """Ask for confirmation, if this legal move is one that needs it."""
        question = self.layout.confirmation(match.view(turn.viewer), match.offer(move, turn.viewer))
        if question:
            self.ask(turn, match, move, question)
        return question is not None

    def ask(self, turn: Turn, match: M, move: Move, question: str) -> None:
        offer, routes = match.offer(move, turn.viewer), self.cards(match).routes
        go_on = Button(self.layout.label(offer), routes.to("confirm", routes.stamp, Press.of(offer)), Style.DANGER)
        turn.refresh(Card(question, [go_on, routes.panel("Back", move.actor)]))

    async def press_from_first_release(
        self, turn: Turn, match: M, stamp: str, move: Move, *, fresh: bool, confirmed: bool = False
    ) -> None:
        """A button of 0.1.0 holds no promise. Once the game has changed, only a player's riskless move is trusted."""
        press = Press(move, meaning="unknown")
        if match.refusal(move) is None:
            now = Press.of(match.offer(move, TABLE))
            if fresh:
                press = now
            elif move.actor != GM and match.asked() is None:
                press = Press(move, now.meaning)
        await self.press(turn, match, stamp, press, confirmed=confirmed)

    # Steps.

    async def play(self, turn: Turn, match: M, move: Move, *, with_panel: bool) -> None:
        match.apply(move)
        await self.step(turn, match, move, panel_for=move.actor if with_panel else None)

    async def step(
        self,
        turn: Turn,
        match: M,
        move: Move | None = None,
        *,
        panel_for: int | None = None,
        lead: str = "",
        also_call: Sequence[int] = (),
        silent: bool = False,
    ) -> None:
        """Store what has happened in the match since it was loaded, journal it, and tell the table.

        A silent step is not told unless something came of it.
        """
        before = self.match(turn.records.copy(), match.record)
        dropped = self._play_on(turn, match)
        turn.redraw_board(match.record)
        report = match.report(move)
        told = await narration.keep(turn, match, report)
        lead = "\n".join(filter(None, [lead, *(narration.dropped(match, one) for one in dropped)]))
        if lead:
            turn.entry = structs.replace(turn.entry, fact=turn.entry.fact if told.text else "", text=lead)
            told = replace(told, text=f"{lead}\n{told.text}".strip())

        if turn.campaign.is_solo:
            await self._show_solo(turn, match, told, move)
            return
        if panel_for is not None:
            self._show_next_panel(turn, match, panel_for, move, solo.story(told.text) if match.is_quiet else "")
        if move and before.asked() is not None:
            self._mend_panels(turn, match, move, before.record.held)
        called = narration.newly_awaited(before, match, report, move)
        called += [*also_call, *(one.held.actor for one in dropped)]
        caller_is_answered = bool(turn.outbox.refreshed or turn.outbox.replies)
        if silent and not told.text:
            return
        # A game that has been called off leaves no board to tell of that.
        has_a_board = turn.records.get(self.match.kind, match.record.id) is not None
        if match.is_quiet and has_a_board:
            await narration.add_to_page(turn, match, told, called, report)
            return
        if called or lead or not (report.quiet and caller_is_answered):
            narration.post(turn, self.cards(match), told, called, report)
        if has_a_board:
            await narration.close_page(turn, match)

    def _play_on(self, turn: Turn, match: M) -> list[automatic.Dropped]:
        """At a deadline, those who are missed are asked nothing more."""
        missed = _missed(turn, match)
        away = tuple(filter(match.is_benched, match.record.away))
        match.record = structs.replace(match.record, missed=missed, away=away)
        match.store()
        if match.ending:
            return []
        absent = missed if turn.caller.user == CLOCK else ()
        return automatic.play_on(match, people_first=turn.campaign.is_solo, absent=absent)

    async def _show_solo(self, turn: Turn, match: M, told: Card, move: Move | None) -> None:
        focus = self.layout.focus_after(match.view(turn.viewer), move) if move and not match.ending else 0
        self.show_panel(turn, match, match.played_by(turn.caller.user)[0], focus, solo.story(told.text))
        await solo.teach(turn, self.layout.terms)

    def _show_next_panel(self, turn: Turn, match: M, actor: int, move: Move | None, lead: str) -> None:
        """The actor's panel, unless their move has made it the turn of another of the caller's actors."""
        others = self.awaited_seats(match, turn.viewer)
        if match.ending:
            self.show_panel(turn, match, actor)
        elif move is None:
            self.show_panel(turn, match, actor, lead=lead)
        elif others and actor not in match.waiting_for() and match.asked() is None:
            self.show_panel(turn, match, others[0], lead=lead)
        else:
            self.show_panel(turn, match, actor, self.layout.focus_after(match.view(turn.viewer), move), lead)

    def _mend_panels(self, turn: Turn, match: M, move: Move, held: Sequence[Held]) -> None:
        """A question answered anywhere else would leave dead buttons on the panels that showed it or waited for it."""
        actors = [move.actor, *(one.actor for one in held)]
        for user in {turn.caller.user, *filter(None, map(match.player, actors))}:
            if user != turn.caller.user or turn.outbox.refreshed is None:
                viewer = Viewer(user, user in turn.campaign.gms)
                panel = self.cards(match).panel(self.own_seat(match, viewer), viewer)
                turn.outbox.open_panels[match.record.id, user] = panel


def _missed(turn: Turn, match: AnyMatch) -> dict[int, int]:
    """Whoever has just acted is no longer missed."""
    here = [*match.played_by(turn.caller.user), *([GM] if turn.is_gm else [])]
    return {actor: count for actor, count in match.record.missed.items() if actor not in here}


def _control(stamp: str, what: object) -> str:
    return blake2s(f"{stamp} {what}".encode(), digest_size=5).hexdigest()
