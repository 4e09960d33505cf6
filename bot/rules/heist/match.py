"""A heist as a board game."""

from functools import cached_property

from msgspec.structs import replace

from bot.core import UserError
from bot.core.games import GM, Match, Move, Promise, Report
from bot.core.world import Character, Site, Viewer, sheet_of
from bot.rules.heist import engine, moves, planning
from bot.rules.heist.facts import Event, Step
from bot.rules.heist.fate import FateSheet
from bot.rules.heist.game import Game
from bot.rules.heist.records import Heist, House, Play
from bot.rules.heist.terms import Happened, Phase, Status, Verb
from bot.rules.heist.view import offers
from bot.rules.heist.view.board import HeistView, recap_of, see_heist
from bot.rules.heist.view.offers import HeistOffer

_THE_ROLL = "roll"
_SHOWN_BY_THE_BOARD = (Happened.SWAPPED, Happened.RENAMED)


class HeistMatch(Match[Heist, HeistView, HeistOffer]):
    kind = Heist
    verbs = Verb

    @staticmethod
    def is_over(record: Heist) -> bool:
        return record.play.phase is Phase.OVER

    @cached_property
    def game(self) -> Game:
        play = self.record.play.copy()
        sheets = [self.records.get(FateSheet, member.character) or FateSheet() for member in play.members]
        return Game(play, self.records.need(House, self.record.site), sheets, self.dice)

    @property
    def play(self) -> Play:
        return self.game.play

    def store(self) -> None:
        self.record = replace(self.record, play=self.play.copy())
        self.records.save(self.record, self.game.house)
        for member, sheet in zip(self.play.members, self.game.sheets, strict=True):
            if sheet.id == member.character:
                self.records.save(sheet)

    @property
    def title(self) -> str:
        return self.records.need(Site, self.record.site).name

    @property
    def ending(self) -> str | None:
        return self.play.ending

    @property
    def cast(self) -> list[Character | None]:
        return [self.records.get(Character, member.character) for member in self.play.members]

    @property
    def names(self) -> list[str]:
        return [character.name if character else "Somebody" for character in self.cast]

    def join(self, character: Character, by: Viewer, way_in: int | None = None) -> None:
        index = planning.member_of(self.play, character)
        if index is None:
            if self.play.players and not by.is_gm:
                raise UserError("The cards are down, so only the GM can add a player now, with /heist crew.")
            self.add(character)
        elif self.play.members[index].status is not Status.BENCHED:
            raise UserError(f"{character.name} is in this heist already.")
        elif not by.is_gm:
            raise UserError(f"{character.name} is on the bench until the GM brings them back, with /heist crew.")
        else:
            self.play.members[index].status = Status.ACTIVE

    def add(self, character: Character) -> int:
        return planning.add_member(self.game, character, sheet_of(self.records, FateSheet, character))

    def welcome(self, character: Character) -> bool:
        index = planning.member_of(self.play, character)
        if index is None or self.play.members[index].status is not Status.BENCHED:
            return False
        self.play.members[index].status = Status.ACTIVE
        return True

    def must_borrow(self, own: Character, by: Viewer) -> bool:
        one_is_free = any(other and other.ready_made and other.owner is None for other in self.cast)
        return one_is_free and self.begun and own not in self.cast and not by.is_gm

    @property
    def begun(self) -> bool:
        return self.play.players > 0

    def asked(self) -> int | None:
        return moves.asked(self.game)

    def due(self) -> list[int]:
        return moves.due(self.game)

    def legal(self, actor: int) -> list[Move]:
        return moves.legal(self.game, actor)

    def refusal(self, move: Move) -> str | None:
        return moves.refusal(self.game, move)

    def default(self, actor: int) -> Move | None:
        return moves.default(self.game, actor)

    def rulings(self) -> list[Move]:
        return [move for move in self.legal(GM) if move.verb is Verb.RULE_ON_BODY]

    def promise(self, move: Move) -> Promise:
        return offers.promise(self.game, move)

    def apply(self, move: Move, *, opposition: int | None = None, text: str = "") -> None:
        engine.apply(self.game, move, opposition=opposition, text=text)

    def view(self, viewer: Viewer) -> HeistView:
        return see_heist(self.game, self.title, self.cast, viewer)

    def offer(self, move: Move, viewer: Viewer) -> HeistOffer:
        return offers.see_offer(self.game, move, self.names, viewer)

    def offers(self, actor: int, viewer: Viewer) -> list[HeistOffer]:
        names = self.names
        return [offers.see_offer(self.game, move, names, viewer) for move in self.legal(actor)]

    def report(self, move: Move | None) -> Report:
        events = self.game.events
        happened = {event.what for event in events}
        answers_a_roll = move is not None and move.verb in (Verb.STAND, Verb.INVOKE, Verb.REROLL)
        return Report(
            self._step(move, events),
            new_round=Happened.EXCHANGE in happened,
            needs_gm=Happened.BODY_DISPUTED in happened,
            quiet=happened.issubset(_SHOWN_BY_THE_BOARD) and not answers_a_roll,
            continues=_THE_ROLL if answers_a_roll else None,
            leaves_open=_THE_ROLL if self.play.roll and Happened.ROLLED in happened else None,
        )

    def _step(self, move: Move | None, events: list[Event]) -> Step:
        names = self.names
        members = {member for event in events for member in (event.member, event.other) if member is not None}
        members |= {event.roll.member for event in events if event.roll}
        return Step(
            events=tuple(events),
            move=str(move) if move else "",
            members={member: names[member] for member in sorted(members)},
            zones={event.zone: self.play.zones[event.zone].name for event in events if event.zone is not None},
            by=self.by,
            recap=recap_of(self.game, self.title, names),
        )
