"""The buttons and menus that every board game has."""

from dataclasses import dataclass
from typing import Any

from bot.core.design import Designer
from bot.core.errors import UserError
from bot.core.games import GM
from bot.core.simulation import AnyMatch
from bot.core.text import bold, escape
from bot.core.views import TABLE
from bot.ui.cards import Card
from bot.ui.games import automatic, options, pages, people, standins
from bot.ui.games.driver import Driver
from bot.ui.games.presses import Press
from bot.ui.handlers import Action, Nature, action
from bot.ui.offload import offload
from bot.ui.turn import Turn
from data import journal

_OWN = -9
"""In place of an actor: whichever is the caller's."""


@dataclass(frozen=True)
class GameActions:
    driver: Driver[Any]
    designer: Designer | None

    def all(self) -> list[Action[...]]:
        """Each has the name that `Routes.to` gives it, and takes the game's id first."""
        key = self.driver.system
        actions: list[Action[...]] = [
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
            action(f"{key}.mine", Nature.CHANGES)(self._mine),
            action(f"{key}.yours", Nature.CHANGES)(self._choose_mine),
            action(f"{key}.cancel", Nature.CHANGES)(self._cancel),
            action(f"{key}.page", Nature.READS, gm=True)(self._page_for_the_gm),
            action(f"{key}.options", Nature.READS)(self._options),
            action(f"{key}.order", Nature.CHANGES)(self._give_order),
            action(f"{key}.flow", Nature.CHANGES, gm=True)(self._switch),
            action(f"{key}.away", Nature.CHANGES)(self._go_away),
            action(f"{key}.back", Nature.CHANGES)(self._come_back),
        ]
        if self.driver.match.has_latecomers:
            actions += [
                action(f"{key}.knock", Nature.READS, gm=True)(self._knock),
                action(f"{key}.admit", Nature.CHANGES, gm=True)(self._admit),
            ]
        return actions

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

    async def _join(self, turn: Turn, game: str, way: str = "") -> None:
        await people.join(turn, self.driver, await self.driver.by_id(turn, game), way)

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
        if automatic.is_pending(match):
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

    async def _mine(self, turn: Turn, game: str, stamp: str, text: str) -> None:
        """A move from the board itself, for whoever has pressed it."""
        match = await self.driver.by_id(turn, game)
        press = Press.parse(text, match.verbs)
        if self.driver.layout.is_for_anyone(press.move):
            await self.driver.press_for_anyone(turn, match, stamp, press)
        else:
            await self.driver.press(turn, match, stamp, press)

    async def _choose_mine(self, turn: Turn, game: str, stamp: str, _menu: str) -> None:
        await self._mine(turn, game, stamp, turn.chosen[0])

    async def _cancel(self, turn: Turn, game: str, actor: int) -> None:
        self.driver.cancel(turn, await self.driver.by_id(turn, game), actor)

    async def _page_for_the_gm(self, turn: Turn, first: int, last: int) -> None:
        start, end = [await journal.position_of(turn.db, turn.campaign.id, entry) for entry in (first, last)]
        step = await turn.earlier(first)
        if start is None or end is None or step is None or step.game is None:
            raise UserError("Those steps are no longer stored.")
        steps = await journal.steps(turn.db, turn.campaign.id, step.game, range(start, end + 1), pages.MOST_STEPS)
        story = pages.story(turn.tellers, steps, turn.viewer)
        turn.reply(story if story.text else "Those steps have been undone.")

    async def _seat(self, turn: Turn, game: str, actor: int) -> AnyMatch:
        match: AnyMatch = await self.driver.by_id(turn, game)
        self.driver.require_say(turn, match, actor)
        return match

    async def _options(self, turn: Turn, game: str, actor: int = _OWN) -> None:
        match = await self.driver.by_id(turn, game)
        if actor == _OWN:
            actor = GM if turn.is_gm else self.driver.own_seat(match, turn.viewer)
        self.driver.require_say(turn, match, actor)
        options.show(turn, self.driver, match, actor)

    async def _give_order(self, turn: Turn, game: str, actor: int, key: str) -> None:
        await options.give_order(turn, self.driver, await self._seat(turn, game, actor), actor, key)

    async def _switch(self, turn: Turn, game: str, which: options.Switch, on: bool) -> None:
        await options.switch(turn, self.driver, await self.driver.by_id(turn, game), which, on=on)

    async def _go_away(self, turn: Turn, game: str, actor: int, how: people.Absence) -> None:
        await people.go_away(turn, self.driver, await self._seat(turn, game, actor), actor, how)

    async def _come_back(self, turn: Turn, game: str, actor: int) -> None:
        await people.come_back(turn, self.driver, await self._seat(turn, game, actor), actor)

    async def _knock(self, turn: Turn, game: str, character: str) -> None:
        match = await self.driver.by_id(turn, game)
        who = people.knocker(match, character)
        text = f"{bold(who.name)} asks to join at {bold(match.title)}."
        turn.refresh(Card(text, people.answers(self.driver.cards(match).routes, who)))

    async def _admit(self, turn: Turn, game: str, character: str, agreed: bool) -> None:
        await people.admit(turn, self.driver, await self.driver.by_id(turn, game), character, agreed=agreed)
