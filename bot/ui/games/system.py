"""A system with a board, and the actions that every such system has."""

from collections.abc import Collection, Sequence
from typing import Any

from bot.core.games import GM
from bot.core.records import Record, Records
from bot.core.text import bold
from bot.core.views import TABLE
from bot.core.world import Character
from bot.ui.cards import Card
from bot.ui.games.driver import Driver
from bot.ui.games.presses import Press
from bot.ui.handlers import Action, Nature, action
from bot.ui.offload import offload
from bot.ui.turn import System, Turn, Waiting


class BoardSystem(System):
    driver: Driver[Any]

    def __init_subclass__(cls) -> None:
        cls.game = cls.driver.match.kind

    def board(self, records: Records, game: str) -> Card:
        return self.driver.cards(self.driver.match.load(records, game)).board()

    def games_in_play(self, records: Records) -> Sequence[Record]:
        return [match.record for match in self.driver.match.in_play(records)]

    def boards_showing(self, records: Records, keys: Collection[str]) -> list[str]:
        match = self.driver.match
        return [record.id for record in records.linked_to(match.kind, keys) if not match.is_over(record)]

    def welcome(self, turn: Turn, character: Character) -> None:
        for match in self.driver.match.in_play(turn.records, turn.dice):
            if match.welcome(character):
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
