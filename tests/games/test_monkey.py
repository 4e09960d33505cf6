"""Seeded random play of quiet heists through the real bot. `FOOTPAD_GAMES=100` plays more."""

import os
import random
import re
from collections import Counter
from contextlib import suppress

import pytest

from bot.core.dice import seeded_dice
from bot.core.games import GM
from bot.sandbox.seat import SandboxError
from bot.ui.games import automatic
from tests.heist.pressing import match_at

GAMES = int(os.environ.get("FOOTPAD_GAMES", "0"))
_LEFT_ALONE = ("End", "Replay", "Undo", "Map in text", "Concede", "Call", "Rename", "Refresh", "↻")
_BLUE = 1
_MOST_ROUNDS_AT_ONCE = 12


class Crowd:
    """A GM and three players, none of whom waits their turn."""

    def __init__(self, table, seed):
        self.table, self.random = table, random.Random(seed)
        self.players = [table.ada, table.bo, table.cy]
        self.undoes = seed % 2 == 1
        self.called = set()
        """Each player who has been pinged in a round, or has pressed something in it."""
        table.dice.otherwise = seeded_dice(seed)

    async def sit_down(self):
        gm = self.table.gm
        await gm("/campaign sample", system="heist")
        await gm("/campaign pace", hours=self.random.choice([0, 24, 24]))
        for player in self.players[: self.random.choice([2, 3])]:
            await player.press("Join")
        await gm.press("Options")
        await gm.choose("Invokes", self.random.choice(["Ask after", "Ask when", "Never"]))

    async def act(self):
        seat = self.random.choice([*self.players * 2, self.table.gm])
        deeds = {self._press: 30, self._my_turn: 6, self._go_away: 2, self._wait: 3, self._override: 3, self._upset: 1}
        if self.undoes:
            deeds[self._undo] = 2
        (deed,) = self.random.choices(list(deeds), list(deeds.values()))
        before, logged = match_at(self.table), len(self.table.log)
        with suppress(SandboxError):
            await deed(seat)
        if deed != self._undo:
            self._check(before, seat, self.table.log[logged:])

    async def _press(self, seat):
        message = self.random.choice([one for one in seat.sees if len(one.buttons) > 1][-2:])
        labels = [label for label in message.buttons if not label.startswith(_LEFT_ALONE)]
        control = self.random.choice([*labels, *list(message.menus) * 3] or ["My turn"])
        if control in message.menus:
            await seat.choose(control, self.random.choice(message.menus[control]["options"])["label"], on=message)
        else:
            await seat.press(control, on=message)

    async def _my_turn(self, seat):
        await seat.press("My turn")
        await self._press(seat)

    async def _go_away(self, seat):
        offered = await seat.press("Options")
        await seat.press(self.random.choice(offered.buttons or ["Join"]))

    async def _wait(self, _seat):
        await self.table.pass_time(hours=self.random.choice([13, 24, 50]))

    async def _undo(self, _seat):
        await self.table.gm.press("Undo", on=await self.table.gm("/undo"))
        self.called = {(player.name, match_at(self.table).round) for player in self.players}

    async def _override(self, _seat):
        match, pick = match_at(self.table), self.random.choice
        who, zone = pick(match.names), pick(match.play.zones).name
        command, options = pick(
            [
                ("/heist crew", {"character": who, "status": pick(["active", "benched"])}),
                ("/heist crew", {"character": who, "acted": pick([True, False])}),
                ("/heist crew", {"character": who, "zone": zone}),
                ("/heist hit", {"character": who, "shifts": pick([1, 3])}),
                ("/heist guard", {"zone": zone}),
                ("/heist zone", {"zone": zone, "done": True}),
                ("/heist board", {}),
            ]
        )
        await self.table.gm(command, **options)

    async def _upset(self, seat):
        upset = self.random.choice(["restart", "delete the board", "erase", "pace"])
        if upset == "restart":
            await self.table.restart()
        elif upset == "pace":
            await self.table.gm("/campaign pace", hours=self.random.choice([0, 24]))
        elif upset == "erase" and seat is self.table.cy:
            await seat("/privacy erase")
            await seat.press("Erase my data")
            self.undoes = True
        elif upset == "delete the board":
            await self.table.delete([one for one in seat.sees if "picture.png" in one.files][-1])
            await self.table.gm("/heist board")

    def _check(self, before, seat, messages):
        match = match_at(self.table)
        for message in messages:
            styles = [control.get("style") for row in message.rows for control in row]
            assert styles.count(_BLUE) <= 1, message.text
        assert match.round - before.round <= _MOST_ROUNDS_AT_ONCE
        if match.ending:
            return
        self.called |= {(name, match.round) for message in messages for name in [*message.pings, seat.name]}
        if match.asked() is None and not automatic.is_pending(match):
            assert not match.record.held
            assert match.waiting_for()
            for player in self.players:
                if set(match.played_by(str(player.id))) & set(match.due()):
                    assert (player.name, match.round) in self.called or match.round == 1

    def check_the_story(self):
        public = [message for message in self.table.gm.sees if message.only_for is None]
        if self.undoes or any("message.txt" in message.files or message.text.startswith("…") for message in public):
            return
        told = Counter(re.findall(r"Exchange (\d+) begins", "\n".join(message.text for message in public)))
        assert told == {str(number): 1 for number in range(2, match_at(self.table).round + 1)}

    async def let_the_computer_finish(self):
        gm = self.table.gm
        for _ in range(60):
            match = match_at(self.table)
            if match.ending or not match.game.active():
                return
            if automatic.is_pending(match):
                await gm.press("Play on")
                continue
            assert GM not in match.record.computer or not all(map(match.is_computers, match.game.active()))
            await gm.press("Options")
            shown = await gm.press("Stand-ins")
            (menu,) = shown.messages[0].menus.values()
            await gm.choose("The computer plays", *(option["label"] for option in menu["options"]))
        pytest.fail(f"The heist never ended:\n{gm.sees[-1].text}")


@pytest.mark.parametrize("seed", range(GAMES or 1))
async def test_a_quiet_heist_never_faults_or_sticks(table, seed):
    crowd = Crowd(table, seed)
    await crowd.sit_down()
    for _ in range(120 if GAMES else 30):
        if match_at(table).ending:
            break
        await crowd.act()
    await crowd.let_the_computer_finish()
    crowd.check_the_story()
