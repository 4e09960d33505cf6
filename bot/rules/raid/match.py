"""A raid as a board game."""

from functools import cached_property
from typing import Self

from msgspec.structs import replace

from bot.core import UserError
from bot.core.games import GM, NOT_POSSIBLE, Choice, Match, Move, Promise, Report, StandingOrder
from bot.core.views import ANY_GM, TABLE
from bot.core.world import Character, Site, Viewer, sheet_of, today
from bot.rules.raid import bench, capers, choosing, engine, errands, guards, heading, moves, orders, unattended
from bot.rules.raid.facts import Event, Settled, Step
from bot.rules.raid.game import Game
from bot.rules.raid.records import MAX_INTRUDERS, Figure, Play, Raid, RaidSheet
from bot.rules.raid.seats import NOBODY, Seats
from bot.rules.raid.terms import Ending, Halt, Happened, Order, Status, Verb
from bot.rules.raid.view.board import RaidView, recap_of, see_raid
from bot.rules.raid.view.offers import RaidOffer, see_offers

_SHOWN_BY_THE_BOARD = {Happened.MOVED, Happened.TURNED, Happened.TURN_ENDED, Happened.DOOR_OPENED, Happened.DOOR_SHUT}
_FOR_THE_GM = {Happened.HIT, Happened.EXCHANGE, Happened.TRAPPED}
_GMS_SIDE = Move(Verb.ONWARD, GM)
_INSIDE = (Status.ACTIVE, Status.AWAY)


class RaidMatch(Match[Raid, RaidView, RaidOffer]):
    """Its actors and moves are numbered as `Seats` says. Those of its `game` go by their place in the list."""

    kind = Raid
    verbs = Verb
    _settled: Settled | None = None
    _ran_unattended = False

    @staticmethod
    def is_over(record: Raid) -> bool:
        return record.play.ending is not None

    @cached_property
    def game(self) -> Game:
        play, sheets = self.record.play.copy(), {}
        for figure in play.figures:
            if sheet := self.records.get(RaidSheet, figure.character or figure.posted):
                sheets[sheet.id] = sheet
        found = None if play.ending else capers.hot_spot(self.records, self.record)
        game = Game(play, sheets, self.dice, capers.edges_in_public(self.records, *found) if found else ())
        game.quiet = self.flow.quiet
        return game

    @cached_property
    def play(self) -> Play:
        return self.game.play

    @cached_property
    def seats(self) -> Seats:
        return Seats(self.play)

    def store(self) -> None:
        play, has_just_ended = self.play, self.play.ending and not self.record.play.ending
        self.record = replace(self.record, play=play.copy(), purpose=capers.purpose_of(self.records, self.record))
        if has_just_ended:
            self.record = replace(self.record, day=today(self.records))
        if self._is_dropped:
            self.records.delete(self.record)
            return
        self.records.save(self.record)
        guards.reveal_those_seen(self.records, play, self.game.events)
        if has_just_ended:
            job_done = play.ending is Ending.SUCCESS
            self._settled = capers.settle(self.records, self.record, won=job_done != play.players_watch)
            guards.remember(self.records, self.record.site, play)

    @property
    def _is_dropped(self) -> bool:
        """Ruling: a raid that is called off before anyone has acted leaves no record."""
        play = self.play
        intruders = [figure for figure in play.figures if figure.intruder]
        acted = any(one.done or not one.action or one.status not in _INSIDE for one in intruders)
        return play.ending is Ending.ENDED and play.round == 1 and play.intruders_turn and not acted

    @property
    def title(self) -> str:
        return self.records.need(Site, self.record.site).name

    @property
    def ending(self) -> str | None:
        return self.play.ending

    @property
    def round(self) -> int:
        return self.play.round

    def grief(self) -> list[int]:
        """The squares where a decoy was lost, or an intruder was revealed or downed."""
        squares = []
        for event in self.game.events:
            if event.what in (Happened.DECOY_LOST, Happened.REVEALED):
                squares.append(event.square)
            elif event.what is Happened.DOWN and event.figure is not None and self.play.figures[event.figure].intruder:
                squares.append(self.play.figures[event.figure].spots[0])
        return squares

    # Who plays.

    @property
    def cast(self) -> list[Character | None]:
        by_actor = {self.seats.actor(index): self._character(index) for index in range(len(self.play.figures))}
        return [by_actor.get(actor) for actor in range(self.seats.count)]

    def _character(self, index: int) -> Character | None:
        figure = self.play.figures[index]
        if guard := self.records.get(Character, figure.posted):
            # A guard who has been given to a player since is still the GM's sentry in this raid.
            return None if guard.owner else guard
        return self.records.get(Character, figure.character)

    def names(self, viewer: Viewer) -> list[str]:
        """By place in the list. To the table, a hidden guard is a sentry with a number."""
        found = []
        for figure in self.play.figures:
            character = self.records.get(Character, figure.character or figure.posted)
            found.append(character.name if character and (viewer.is_gm or not character.hidden) else figure.called)
        return found

    def name(self, actor: int) -> str:
        """Only a GM is given the name of an actor who is a sentry in fog."""
        index = self.seats.index(actor)
        return super().name(actor) if index in (GM, NOBODY) else self.names(ANY_GM)[index]

    def join(self, character: Character, by: Viewer, way_in: int | None = None) -> None:
        """As an intruder, or where the players are the watch, in place of a sentry that nobody plays."""
        sheet = sheet_of(self.records, RaidSheet, character)
        if refusal := self._refusal_to_join(character):
            raise UserError(refusal)
        self.game.sheets[character.id] = sheet
        if self.play.players_watch:
            index = self._free_sentries()[0]
            sentry = self.play.figures[index]
            self.game.note(Event(Happened.TOOK_POST, index, sentry.spots[0], text=self.names(TABLE)[index]))
            sentry.character, sentry.posted = character.id, None
        else:
            self.game.admit(character.id, way_in)
        engine.carry_on(self.game)

    def welcome(self, character: Character) -> bool:
        """A ready-made character walks straight into the sample, if they can."""
        if not self.record.sample or not self.records.get(RaidSheet, character.id) or self._refusal_to_join(character):
            return False
        self.join(character, TABLE)
        return True

    def _free_sentries(self) -> list[int]:
        """A guard is replaced only when no nameless sentry is left."""
        figures = self.play.figures
        free = [index for index in self.game.side(intruders=False) if figures[index].character is None]
        return sorted(free, key=lambda index: figures[index].posted is not None)

    def _refusal_to_join(self, character: Character) -> str | None:
        # The sample seats people without asking, so a place in it keeps nobody out of another raid.
        for other in self.in_play(self.records):
            counts = other.record.id == self.record.id or not other.record.sample
            figures = other.record.play.figures
            if counts and any(one.character == character.id and one.status in _INSIDE for one in figures):
                return f"{character.name} is in a raid already, at {other.title}."
        if character in self.cast:
            return f"{character.name} has had their part in this raid. The GM can bring them back with /raid figure."
        if self.play.players_watch:
            has_room = bool(self._free_sentries())
        else:
            has_room = sum(figure.intruder for figure in self.play.figures) < MAX_INTRUDERS
        return None if has_room else "There is no room for anyone else in this raid."

    def _figure(self, actor: int) -> Figure | None:
        index = self.seats.index(actor)
        return None if index in (GM, NOBODY) else self.play.figures[index]

    def is_benched(self, actor: int) -> bool:
        figure = self._figure(actor)
        return figure is not None and figure.status is Status.AWAY

    def bench(self, actor: int) -> None:
        index = self.seats.index(actor)
        if refusal := bench.refusal(self.game, index, self.name(actor)) if self._figure(actor) else NOT_POSSIBLE:
            raise UserError(refusal)
        bench.sit_out(self.game, index)
        engine.carry_on(self.game)

    def unbench(self, actor: int) -> None:
        if self.ending or not self.is_benched(actor):
            raise UserError(NOT_POSSIBLE)
        bench.come_back(self.game, self.seats.index(actor))
        engine.carry_on(self.game)

    def is_last_one_in(self, actor: int) -> bool:
        return self.game.side(intruders=True) == [self.seats.index(actor)]

    # Whose move it is.

    @property
    def begun(self) -> bool:
        return any(figure.intruder for figure in self.play.figures)

    def asked(self) -> int | None:
        index = moves.asked(self.game)
        return None if index is None else self.seats.actor(index)

    def due(self) -> list[int]:
        return list(map(self.seats.actor, moves.due(self.game)))

    def to_play(self) -> list[int]:
        """While a sentry can be shoved, the people go first, since any intruder's move would end their chance."""
        game, play = self.game, self.play
        if (asked := self.asked()) is not None:
            return [asked]
        due = choosing.to_play(game)
        if self.record.computer and play.intruders_turn and any(figure.shovable for figure in play.figures):
            due = [index for index in due if self._is_a_persons(index)] or due
        if due and GM not in due and (any(figure.hit for figure in play.figures) or self._is_overdue):
            due = [GM, *due]
        return list(map(self.seats.actor, due))

    def _is_a_persons(self, index: int) -> bool:
        """A game with no seat named as the computer's is a simulation, if the computer is asked about it at all."""
        return bool(self.record.computer) and not self.is_computers(self.seats.actor(index))

    @property
    def _is_overdue(self) -> bool:
        """People can take as long as they like."""
        return choosing.has_run_long(self.game) and not any(map(self._is_a_persons, self.game.side(intruders=True)))

    def sentries_by_hand(self) -> list[int]:
        """Those that the GM has yet to play, seen or not, with any that is in the middle of its turn first."""
        figures = self.play.figures
        yet = moves.to_be_played(self.game)
        yet.sort(key=lambda index: figures[index].action and figures[index].snap and not figures[index].turned)
        return list(map(self.seats.actor, yet))

    # Moves.

    def legal(self, actor: int) -> list[Move]:
        return list(map(self.seats.outward, moves.legal(self.game, self.seats.index(actor))))

    def can_move(self, actor: int) -> bool:
        index = self.seats.index(actor)
        return index != NOBODY and self.seats.actor(index) == actor and moves.can_move(self.game, index)

    def refusal(self, move: Move) -> str | None:
        if move == _GMS_SIDE:
            return None if self._gms_side_is_due else NOT_POSSIBLE
        return moves.refusal(self.game, self.seats.inward(move))

    def default(self, actor: int) -> Move | None:
        move = moves.default(self.game, self.seats.index(actor))
        return move and self.seats.outward(move)

    def choose(self, actor: int) -> Choice | None:
        index = self.seats.index(actor)
        if index == GM:
            choice = choosing.for_the_gm(self.game, overdue=self._is_overdue)
        else:
            choice = choosing.for_a_figure(self.game, index, is_a_persons=self._is_a_persons(index))
        return choice and Choice(self.seats.outward(choice.move), choice.reason)

    def rulings(self) -> list[Move]:
        return list(map(self.seats.outward, moves.of_verb(self.game, GM, Verb.RULE)))

    def promise(self, move: Move) -> Promise:
        return self.offer(move, TABLE).promise

    def apply(self, move: Move) -> None:
        flow = self.record.flow
        if flow is None:
            engine.apply(self.game, self.seats.inward(move))
            return
        self.game.quiet = flow.quiet
        if move != _GMS_SIDE or not self._gms_side_is_due:
            engine.apply(self.game, self.seats.inward(move))
        # The sentries finish their turn before any held move is tried, and the GM's figures answer for themselves.
        carries_on = move == _GMS_SIDE or move.verb is Verb.ANSWER or bool(self.play.prompts)
        if carries_on and self._gms_side_is_due:
            self._ran_unattended = True
            unattended.play(self.game, self._players_figures())

    # Keeping things moving.

    def _players_figures(self) -> list[int]:
        characters = map(self._character, range(len(self.play.figures)))
        return [index for index, character in enumerate(characters) if character and character.owner]

    @property
    def _gms_side_is_due(self) -> bool:
        return self.flow.guards_run and unattended.next_move(self.game, self._players_figures()) is not None

    def routine(self) -> Move | None:
        if (index := errands.due(self.game)) is not None:
            return Move(Verb.ONWARD, self.seats.actor(index))
        return _GMS_SIDE if self._gms_side_is_due else None

    def as_if_free(self) -> Self:
        """If the sentries will finish their turn by themselves, the table is next free in the round after."""
        game = Game(self.play.copy(), self.game.sheets, self.dice)
        play = game.play
        will_finish = play.running or self.flow.guards_run
        if play.prompts and will_finish and not (play.intruders_turn or play.players_watch):
            engine.intruders_begin(game)
        play.prompts = []
        return type(self)(self.records, replace(self.record, play=play))

    def errands(self, actor: int) -> list[Move]:
        index = self.seats.index(actor)
        if moves.obstacle(self.game, index, Verb.HEAD):
            return []
        places = heading.places(self.game.known, tuple(self.play.figures[index].spots))
        return [move for place in places if self.refusal(move := Move(Verb.HEAD, actor, place)) is None]

    def errand_of(self, actor: int) -> str | None:
        errand = figure.errand if (figure := self._figure(actor)) else None
        return f"heading for {errand.landmark.at(errand.goal)}" if errand else None

    def drop_errand(self, actor: int) -> None:
        if self._figure(actor):
            self.game.interrupt(self.seats.index(actor), Halt.CHOSEN)

    def shortcuts(self) -> list[Move]:
        decoys = self.game.decoys()
        if self.ending or not decoys:
            return []
        places = [] if self.play.players_watch else heading.places(self.game.known, decoys)
        return [*(Move(Verb.HEAD, GM, place) for place in places), Move(Verb.DONE, GM)]

    def standing_orders(self, actor: int) -> list[StandingOrder]:
        figure = self._figure(actor)
        sheet = self.game.sheets.get(figure.character or "") if figure and figure.intruder else None
        return orders.of_sheet(sheet) if sheet else []

    def give_order(self, actor: int, key: str, value: str) -> None:
        if not any(order.key == key and value in order.choices for order in self.standing_orders(actor)):
            raise UserError(NOT_POSSIBLE)
        sheet = replace(self.game.sheet(self.seats.index(actor)), **{key: Order(value)})
        self.records.save(sheet)
        self.game.sheets[sheet.id] = sheet
        engine.carry_on(self.game)

    # What can be seen.

    def view(self, viewer: Viewer) -> RaidView:
        return see_raid(self.game, self.title, self.names(viewer), viewer)

    def offer(self, move: Move, viewer: Viewer) -> RaidOffer:
        return see_offers(self.game, [self.seats.inward(move)], self.names(viewer))[0]

    def offers(self, actor: int, viewer: Viewer) -> list[RaidOffer]:
        return see_offers(self.game, moves.legal(self.game, self.seats.index(actor)), self.names(viewer))

    def offers_on_panel(self, actor: int, viewer: Viewer, focus: int) -> list[RaidOffer]:
        """A panel moves one decoy, and the other's walks would double the cost."""
        legal = moves.legal(self.game, self.seats.index(actor), walking=focus)
        return see_offers(self.game, legal, self.names(viewer))

    def offers_to(self, verb: Verb, actor: int, viewer: Viewer) -> list[RaidOffer]:
        return see_offers(self.game, moves.of_verb(self.game, self.seats.index(actor), verb), self.names(viewer))

    def report(self, move: Move | None) -> Report:
        events, names, gms_names = self.game.events, self.names(TABLE), self.names(ANY_GM)
        in_the_open = {event.what for event in events if not event.secret}
        mentioned = sorted({index for event in events for index in (event.figure, event.other) if index is not None})
        # Unseen sentries roll as the round turns, and the recap may lack some. So that nobody can tell whether there
        # are any, such a step is always filed as a roll with a part for the GM.
        may_have_rolled = self._ran_unattended or bool(in_the_open & {Happened.ROUND, Happened.ENDED})
        fogged = self.play.fog and may_have_rolled and not self._is_dropped
        step = Step(
            events=tuple(events),
            move=str(move) if move else "",
            figures={index: names[index] for index in mentioned},
            players=tuple(index for index in mentioned if self.player(self.seats.actor(index))),
            by=self.by,
            recap=None if self._is_dropped else recap_of(self.game, self.title, names, gms_names),
            settled=self._settled,
            dropped=self.title if self._is_dropped else "",
            hidden_guards={index: gms_names[index] for index in mentioned if gms_names[index] != names[index]},
            fogged=fogged,
        )
        # A GM whose sentries run by themselves is not called to each exchange's end.
        for_the_gm = _FOR_THE_GM - {Happened.EXCHANGE} if self.flow.guards_run else _FOR_THE_GM
        return Report(
            step,
            new_round=Happened.ROUND in in_the_open,
            needs_gm=bool(in_the_open & for_the_gm),
            quiet=in_the_open <= _SHOWN_BY_THE_BOARD if move else not in_the_open,
            continues="unseen" if fogged else None,
        )
