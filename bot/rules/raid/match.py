"""A raid as a board game."""

from functools import cached_property

from msgspec.structs import replace

from bot.core import UserError
from bot.core.games import GM, Match, Move, Promise, Report
from bot.core.views import TABLE
from bot.core.world import Character, Site, Viewer, sheet_of
from bot.rules.raid import capers, engine, maps, moves
from bot.rules.raid.facts import Step
from bot.rules.raid.game import Game
from bot.rules.raid.records import MAX_INTRUDERS, Play, Raid, RaidSheet
from bot.rules.raid.terms import Ending, Happened, Status, Verb
from bot.rules.raid.view.board import RaidView, recap_of, see_raid
from bot.rules.raid.view.offers import RaidOffer, see_offers

SAMPLE_ZONE = "Warehouse"
_SHOWN_BY_THE_BOARD = {Happened.MOVED, Happened.TURNED, Happened.TURN_ENDED}
_FOR_THE_GM = {Happened.HIT, Happened.EXCHANGE, Happened.TRAPPED}


class RaidMatch(Match[Raid, RaidView, RaidOffer]):
    kind = Raid
    verbs = Verb

    @staticmethod
    def is_over(record: Raid) -> bool:
        return record.play.ending is not None

    @cached_property
    def game(self) -> Game:
        play, sheets = self.record.play.copy(), {}
        for figure in play.figures:
            if sheet := self.records.get(RaidSheet, figure.character):
                sheets[sheet.id] = sheet
        found = None if play.ending else capers.hot_spot(self.records, self.record.site)
        return Game(play, sheets, self.dice, capers.edges(*found) if found else ())

    @property
    def play(self) -> Play:
        return self.game.play

    def store(self) -> None:
        if self.play.ending and not self.record.play.ending:
            job_done = self.play.ending is Ending.SUCCESS
            capers.settle(self.records, self.record.site, won=job_done != self.play.players_watch)
        self.record = replace(self.record, play=self.play.copy())
        self.records.save(self.record)

    @property
    def title(self) -> str:
        return self.records.need(Site, self.record.site).name

    @property
    def ending(self) -> str | None:
        return self.play.ending

    @property
    def cast(self) -> list[Character | None]:
        return [self.records.get(Character, figure.character) for figure in self.play.figures]

    @property
    def names(self) -> list[str]:
        return [self.name(actor) for actor in range(len(self.play.figures))]

    def name(self, actor: int) -> str:
        if actor == GM:
            return super().name(actor)
        figure = self.play.figures[actor]
        if character := self.records.get(Character, figure.character):
            return character.name
        return f"{'Intruder' if figure.intruder else 'Sentry'} {figure.number}"

    def join(self, character: Character, by: Viewer, way_in: int | None = None) -> None:
        """As an intruder, or where the players are the watch, as the first sentry that nobody plays."""
        sheet = sheet_of(self.records, RaidSheet, character)
        if refusal := self._refusal_to_join(character):
            raise UserError(refusal)
        self.game.sheets[character.id] = sheet
        if self.play.players_watch:
            self.play.figures[self._free_sentries()[0]].character = character.id
        else:
            self.game.admit(character.id, way_in)
        engine.carry_on(self.game)

    def welcome(self, character: Character) -> bool:
        """A ready-made character walks straight into the sample's zone, if they can."""
        is_sample = self.play.rows == maps.read(maps.READY_MADE[SAMPLE_ZONE])
        if not is_sample or not self.records.get(RaidSheet, character.id) or self._refusal_to_join(character):
            return False
        self.join(character, TABLE)
        return True

    def _free_sentries(self) -> list[int]:
        return [index for index, one in enumerate(self.play.figures) if not one.intruder and one.character is None]

    def _refusal_to_join(self, character: Character) -> str | None:
        for other in self.in_play(self.records):
            figures = other.record.play.figures
            if any(one.character == character.id and one.status is Status.ACTIVE for one in figures):
                return f"{character.name} is in a raid already, at {other.title}."
        if self.play.players_watch:
            has_room = bool(self._free_sentries())
        else:
            has_room = sum(figure.intruder for figure in self.play.figures) < MAX_INTRUDERS
        if not has_room:
            return "There is no room for anyone else in this raid."
        if character in self.cast:
            return f"{character.name} has had their part in this raid. The GM can bring them back with /raid figure."
        return None

    @property
    def begun(self) -> bool:
        return any(figure.intruder for figure in self.play.figures)

    def asked(self) -> int | None:
        return moves.asked(self.game)

    def due(self) -> list[int]:
        return moves.due(self.game)

    def legal(self, actor: int) -> list[Move]:
        return moves.legal(self.game, actor)

    def can_move(self, actor: int) -> bool:
        return moves.can_move(self.game, actor)

    def refusal(self, move: Move) -> str | None:
        return moves.refusal(self.game, move)

    def default(self, actor: int) -> Move | None:
        return moves.default(self.game, actor)

    def rulings(self) -> list[Move]:
        return moves.of_verb(self.game, GM, Verb.RULE)

    def promise(self, move: Move) -> Promise:
        return self.offer(move, TABLE).promise

    def apply(self, move: Move) -> None:
        engine.apply(self.game, move)

    def view(self, viewer: Viewer) -> RaidView:
        return see_raid(self.game, self.title, self.names, viewer)

    def offer(self, move: Move, viewer: Viewer) -> RaidOffer:
        return see_offers(self.game, [move], self.names)[0]

    def offers(self, actor: int, viewer: Viewer) -> list[RaidOffer]:
        return see_offers(self.game, self.legal(actor), self.names)

    def report(self, move: Move | None) -> Report:
        events = self.game.events
        in_the_open = {event.what for event in events if not event.secret}
        mentioned = sorted({index for event in events for index in (event.figure, event.other) if index is not None})
        step = Step(
            events=tuple(events),
            move=str(move) if move else "",
            figures={index: self.name(index) for index in mentioned},
            players=tuple(index for index in mentioned if self.player(index)),
            by=self.by,
            recap=recap_of(self.game, self.title, self.names),
        )
        return Report(
            step,
            new_round=Happened.ROUND in in_the_open,
            needs_gm=bool(in_the_open & _FOR_THE_GM),
            quiet=in_the_open <= _SHOWN_BY_THE_BOARD if move else not in_the_open,
        )
