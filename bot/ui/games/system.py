"""A system with a board, and the actions that every such system has."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar

from bot.core.design import BoardDesigner
from bot.core.games import GM, GameRecord
from bot.core.records import Record, Records
from bot.core.text import bold, escape
from bot.core.views import ANY_GM, TABLE
from bot.core.world import Character, Site
from bot.ui import jobs
from bot.ui.cards import Card, Picture, Route
from bot.ui.features import System, Waiting
from bot.ui.games import computer, standins
from bot.ui.games.driver import Driver
from bot.ui.games.presses import Press
from bot.ui.games.replay import Replays
from bot.ui.handlers import Action, Nature, action
from bot.ui.offload import offload
from bot.ui.turn import Turn


class BoardSystem(System):
    driver: Driver[Any]
    goal: ClassVar[str] = ""
    """What to do, in a sentence or two, for someone who is playing alone for the first time."""

    def __init_subclass__(cls) -> None:
        cls.game = cls.driver.match.kind

    def board(self, records: Records, game: str) -> Card:
        return self.driver.cards(self.driver.match.load(records, game)).board()

    def picture_of(
        self, records: Records, site: Site, crew: Sequence[Character], grief: Mapping[int, float] | None = None
    ) -> Picture | None:
        if not isinstance(self.designer, BoardDesigner):
            return None
        view = self.designer.open(records, site, crew).view(ANY_GM)
        return self.driver.layout.picture(view) if grief is None else self.driver.layout.shaded(view, grief)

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
        waiting = []
        for match in self.driver.match.in_play(turn.records):
            if match.begun and self.driver.awaited_seats(match, turn.viewer):
                waiting.append(Waiting(f"Your move at {bold(match.title)}", self.driver.cards(match).routes.to("turn")))
        return sorted(waiting)

    def actions(self) -> list[Action[...]]:
        """Each has the name that `Routes.to` gives it, and takes the game's id first."""
        key = self.driver.system
        return [
            action(f"{key}.turn", Nature.READS)(self._my_turn),
            action(f"{key}.panel", Nature.READS)(self._panel),
            action(f"{key}.gm", Nature.READS, gm=True)(self._gms_panel),
            action(f"{key}.for", Nature.READS, gm=True)(self._play_for),
            action(f"{key}.text", Nature.READS)(self._in_text),
            action(f"{key}.board", Nature.READS)(self._bring_board),
            action(f"{key}.join", Nature.CHANGES)(self._join),
            action(f"{key}.move", Nature.CHANGES)(self._move),
            action(f"{key}.choose", Nature.CHANGES)(self._choose),
            action(f"{key}.confirm", Nature.CHANGES)(self._confirm),
            action(f"{key}.standins", Nature.READS, gm=True)(self._stand_ins),
            action(f"{key}.seats", Nature.CHANGES, gm=True)(self._hand_over),
            action(f"{key}.extra", Nature.CHANGES, gm=True)(self._fill_a_seat),
            action(f"{key}.on", Nature.CHANGES)(self._play_on),
            action(f"{key}.hint", Nature.READS)(self._hint),
            action(f"{key}.auto", Nature.CHANGES)(self._play_for_me),
            *Replays(self.driver).actions(),
        ]

    async def _my_turn(self, turn: Turn, game: str) -> None:
        match = await self.driver.by_id(turn, game)
        self.driver.show_panel(turn, match, self.driver.own_seat(match, turn.viewer))

    async def _panel(self, turn: Turn, game: str, actor: int, focus: int) -> None:
        match = await self.driver.by_id(turn, game)
        self.driver.require_say(turn, match, actor)
        self.driver.show_panel(turn, match, actor, focus)

    async def _gms_panel(self, turn: Turn, game: str) -> None:
        await self._panel(turn, game, GM, 0)

    async def _play_for(self, turn: Turn, game: str) -> None:
        await self._panel(turn, game, int(turn.chosen[0]), 0)

    async def _in_text(self, turn: Turn, game: str) -> None:
        match = await self.driver.by_id(turn, game)
        turn.reply(await offload(lambda: self.driver.layout.in_text(match.view(TABLE)), quick=True))

    def _bring_board(self, turn: Turn, game: str) -> None:
        turn.bring_board(turn.records.need(self.driver.match.kind, game))

    async def _join(self, turn: Turn, game: str) -> None:
        await self.driver.join(turn, await self.driver.by_id(turn, game))

    async def _move(self, turn: Turn, game: str, stamp: str, press: str) -> None:
        match = await self.driver.by_id(turn, game)
        await self.driver.press(turn, match, stamp, Press.parse(press, match.verbs))

    async def _choose(self, turn: Turn, game: str, stamp: str, _menu: str) -> None:
        await self._move(turn, game, stamp, turn.chosen[0])

    async def _confirm(self, turn: Turn, game: str, stamp: str, press: str) -> None:
        match = await self.driver.by_id(turn, game)
        await self.driver.press(turn, match, stamp, Press.parse(press, match.verbs), confirmed=True)

    async def _stand_ins(self, turn: Turn, game: str) -> None:
        standins.show(turn, self.driver, await self.driver.by_id(turn, game))

    async def _hand_over(self, turn: Turn, game: str) -> None:
        await standins.hand_over(turn, self.driver, await self.driver.by_id(turn, game))

    async def _fill_a_seat(self, turn: Turn, game: str, stamp: str) -> None:
        await standins.fill_a_seat(turn, self.driver, await self.driver.by_id(turn, game), self.designer, stamp)

    async def _play_on(self, turn: Turn, game: str) -> None:
        match = await self.driver.by_id(turn, game)
        seat = self.driver.own_seat(match, turn.viewer)
        if computer.due(match):
            await self.driver.step(turn, match)
        else:
            self.driver.turn_down(turn, match, seat, "The computer has nothing to play now.")

    async def _hint(self, turn: Turn, game: str, actor: int) -> None:
        match = await self.driver.by_id(turn, game)
        self.driver.require_say(turn, match, actor)
        choice = match.choose(actor) if actor in match.waiting_for() else None
        if choice is None:
            self.driver.show_panel(turn, match, actor, lead="**Hint:** there is nothing for you to do now.")
            return
        layout = self.driver.layout
        label = layout.label(match.offer(choice.move, turn.viewer))
        focus = layout.focus_for(choice.move)
        self.driver.show_panel(turn, match, actor, focus, f"**Hint: {escape(label)}.** {escape(choice.reason)}")

    async def _play_for_me(self, turn: Turn, game: str, stamp: str, actor: int) -> None:
        await self.driver.play_for(turn, await self.driver.by_id(turn, game), stamp, actor)
