"""A system with a board, and the actions that every such system has."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar

from msgspec import structs

from bot.core.design import BoardDesigner
from bot.core.games import QUIET, GameRecord
from bot.core.records import Record, Records
from bot.core.text import bold
from bot.core.views import ANY_GM
from bot.core.world import Character, Site
from bot.ui import jobs
from bot.ui.cards import Card, Picture, Route
from bot.ui.features import System, UnderWay, Wait, Waiting
from bot.ui.games import computer, pages, people, pieces, waiting
from bot.ui.games.actions import GameActions
from bot.ui.games.driver import Driver
from bot.ui.games.replay import Replays
from bot.ui.handlers import Action
from bot.ui.telling import Tellers
from bot.ui.turn import Turn
from data.journal import Entry


class BoardSystem(System):
    driver: Driver[Any]
    goal: ClassVar[str] = ""
    """What to do, in a sentence or two, for someone who is playing alone for the first time."""

    def __init_subclass__(cls) -> None:
        cls.game = cls.driver.match.kind

    def board(self, records: Records, game: str) -> Card:
        return self.board_under([], records, game)

    def board_under(self, steps: Sequence[Entry], records: Records, game: str) -> Card:
        """A quiet game's board, under the story of these steps."""
        cards = self.driver.cards(self.driver.match.load(records, game))
        return pages.live(cards, Tellers(self.tellers), steps) if cards.match.is_quiet else cards.board()

    def picture_of(
        self, records: Records, site: Site, crew: Sequence[Character], grief: Mapping[int, float] | None = None
    ) -> Picture | None:
        if not isinstance(self.designer, BoardDesigner):
            return None
        view = self.designer.open(records, site, crew).view(ANY_GM)
        return self.driver.layout.picture(view) if grief is None else self.driver.layout.shaded(view, grief)

    def under_way(self, turn: Turn) -> list[UnderWay]:
        found = []
        for match in self.driver.match.in_play(turn.records):
            routes, has_joined = self.driver.cards(match).routes, turn.is_gm or bool(match.played_by(turn.caller.user))
            found.append(
                UnderWay(match.title, routes.to("turn" if has_joined else "join"), has_joined, routes.to("board"))
            )
        return found

    def games_in_play(self, records: Records) -> Sequence[Record]:
        return [match.record for match in self.driver.match.in_play(records)]

    def boards_showing(self, records: Records, keys: Collection[str]) -> list[str]:
        match = self.driver.match
        return [record.id for record in records.linked_to(match.kind, keys) if not match.is_over(record)]

    def job(self, turn: Turn, game: GameRecord, site: str, crew: Iterable[str | None], ending: str | None) -> jobs.Job:
        """One of its games, for `jobs`. The crew are given by their characters' ids."""
        where, names = turn.records.need(Site, site), jobs.names(turn.records, crew)
        replay = Route.to(f"{self.driver.system}.replay", game.id) if ending else None
        return jobs.Job(game.id, game.noun, where, names, ending, game.day, replay=replay)

    def welcome(self, turn: Turn, character: Character) -> None:
        for match in self.driver.match.in_play(turn.records, turn.dice):
            if computer.give_back(match, character) or match.welcome(character):
                match.store()

    def inbox(self, turn: Turn) -> list[Waiting]:
        found = []
        for match in self.driver.match.in_play(turn.records):
            where, routes, game = bold(match.title), self.driver.cards(match).routes, match.record.id
            if match.begun and self.driver.awaited_seats(match, turn.viewer):
                found.append(Waiting(f"Your move at {where}", routes.to("turn"), subject=game))
            elif turn.is_gm and match.rulings():
                found.append(Waiting(f"A ruling at {where}", routes.to("gm"), subject=game))
            for character in people.knocking(match) if turn.is_gm else ():
                found.append(
                    Waiting(f"{bold(character.name)} asks to join at {where}", routes.to("knock", character.id))
                )
        return sorted(found)

    def waits(self, records: Records) -> list[Wait]:
        return [wait for match in self.driver.match.in_play(records) for wait in waiting.waits(self.driver, match)]

    async def lapse(self, turn: Turn, waits: Sequence[Wait]) -> None:
        await waiting.lapse(turn, self.driver, waits)

    def is_deserted(self, records: Records, waits: Sequence[Wait]) -> bool:
        return waiting.is_deserted(self.driver.match.load(records, waits[0].subject), waits)

    async def pace_changed(self, turn: Turn) -> None:
        """A game that is waiting for its guards goes on at Play on, since one turn tells of one game."""
        for match in self.driver.match.in_play(turn.records):
            if match.record.flow is None:
                record = structs.replace(match.record, flow=QUIET)
                trial = self.driver.match(turn.records.copy(), record)
                is_due = trial.begun and trial.asked() is None and trial.routine() is not None
                turn.records.save(structs.replace(record, cut_short=is_due))

    def actions(self) -> list[Action[...]]:
        return [
            *GameActions(self.driver, self.designer).all(),
            *Replays(self.driver).actions(),
            *pieces.actions(self.driver),
        ]
