"""Computer players at the buttons of the real bot: one sample heist in a quiet game, and the same moves without."""

from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bot.core.dice import WatchedDice, seeded_dice
from bot.core.games import GM, Move
from bot.core.simulation import next_move
from bot.rules.heist.computer.reckoning import is_hopeless
from bot.rules.heist.match import HeistMatch
from bot.rules.heist.records import Heist
from bot.rules.heist.terms import ANSWERS, OUTSIDE, Verb
from bot.rules.heist.view.seat import see_scene
from bot.sandbox.table import Sandbox
from bot.ui.games import automatic
from cogs.heist.panels import HeistLayout
from tests.support.state import records_of

PLAYERS = 3


def match_at(table):
    records = records_of(table)
    return HeistMatch(records, records.all(Heist)[0], seeded_dice(0))


class Hands:
    """Makes a move with as few presses as the messages in sight allow, and counts what that took."""

    def __init__(self, table, seed=0):
        self.table, self.tally, self.throws = table, Counter(), 0
        self._panels = {}
        dice = seeded_dice(seed)

        def counted(count, sides):
            self.throws += bool(count)
            return dice(count, sides)

        table.dice.otherwise = counted

    async def play(self, move):
        match = match_at(self.table)
        seat = self.table.gm if move.actor == GM else list(self.table.seats.values())[1 + move.actor]
        others = (actor for actor in range(PLAYERS) if actor != move.actor)
        all_must_wait = not any(automatic.free_for(match, actor).default(actor) for actor in others)
        self.tally["waits"] += (move.verb in ANSWERS and all_must_wait) or move.actor == GM
        self.tally["questions"] += move.verb in ANSWERS
        self.tally["declined"] += move.verb is Verb.STAND
        public = [message for message in seat.sees if message.only_for is None and message.buttons][-2:]
        for message in reversed(public):
            if await self._use(seat, message, move):
                return
        if self._panels.get(seat.name) != match.round or not await self._use_panel(seat, move):
            self._count(await seat.press("My turn"))
            self._panels[seat.name] = match.round
            assert await self._use_panel(seat, move), f"nothing offers {move}"

    async def _use_panel(self, seat, move):
        def panel():
            return [message for message in seat.sees if message.only_for][-1]

        if await self._use(seat, panel(), move):
            return True
        deed = f"{move.verb}.{move.actor}.{move.target}."
        for option in panel().menus.get("Do something else…", {}).get("options", ()):
            if option["value"].startswith(deed):
                self._count(await seat.choose("Do something else…", option["label"], on=panel()))
                return await self._use(seat, panel(), move)
        return False

    async def _use(self, seat, message, move):
        def offers(control, value):
            is_for_anyone = (".mine:" in control or ".yours:" in control) and HeistLayout().is_for_anyone(move)
            offered = Move.parse(value.partition("/")[0], Verb) if "/" in value else None
            return offered and (offered._replace(actor=move.actor) if is_for_anyone else offered) == move

        for label, control in message.buttons.items():
            if offers(control, control.rpartition(":")[2]):
                return await self._confirmed(seat, await seat.press(label, on=message))
        for prompt, menu in message.menus.items():
            for option in menu["options"]:
                if offers(menu["custom_id"], option["value"]):
                    reply = await seat.choose(prompt, option["label"], on=message)
                    if "With which skill?" not in reply.private:
                        return await self._confirmed(seat, reply)
                    self._count(reply)
                    return await self._use(seat, reply.messages[0], move)
        return False

    async def _confirmed(self, seat, reply):
        self._count(reply)
        assert "Nothing was done" not in reply.private, reply.private
        for message in reply.messages:
            for label, control in message.buttons.items():
                if ".confirm:" in control:
                    self._count(await seat.press(label, on=message))
        return True

    def _count(self, reply):
        self.tally["presses"] += 1
        self.tally["messages"] += sum(one.only_for is None and not one.edited for one in reply.messages)


def choice(match, actors):
    """The computer's move. A step that it would follow with a pass is one choice of Head for."""
    move = next_move(match, actors)
    if move and move.verb is Verb.WALK:
        trial = HeistMatch(match.records, match.record, seeded_dice(0))
        trial.apply(move)
        if next_move(trial, [move.actor]) == Move(Verb.PASS, move.actor):
            return Move(Verb.HEAD, move.actor, move.target)
    return move


def _has_given_up(match):
    """It would then be for the GM to end the heist."""
    all_are_out = all(match.play.members[actor].zone == OUTSIDE for actor in match.game.active())
    return all_are_out and match.asked() is None and is_hopeless(see_scene(match.game))


async def _seated(table, seed):
    await table.gm("/campaign sample", system="heist")
    for player in (table.ada, table.bo, table.cy):
        await player.press("Join")
    return Hands(table, seed)


async def _quietly(table, seed):
    """Gives every move that was made at the table, by whomever, after how many throws of the dice."""
    hands, made, apply = await _seated(table, seed), [], HeistMatch.apply
    await table.gm("/campaign pace", hours=24)

    def noting(match, move, **given):
        if isinstance(match.dice, WatchedDice) and move.verb is not Verb.HEAD:
            made.append((hands.throws, move))
        apply(match, move, **given)

    with patch.object(HeistMatch, "apply", noting):
        while not (match := match_at(table)).ending and not _has_given_up(match):
            await hands.play(choice(match, match.to_play()))
    return hands.tally, made, match


async def _step_by_step(table, seed, made):
    hands = await _seated(table, seed)
    for throws, move in made:
        while (match := match_at(table)).asked() is not None and (throws != hands.throws or match.refusal(move)):
            await hands.play(match.default(match.asked()))
        is_only_to_say_so = move.verb is Verb.PASS and match.play.members[move.actor].acted
        if not is_only_to_say_so:
            await hands.play(move)
    return hands.tally, match_at(table)


async def both_ways(seed):
    """The tallies of a quiet game and of an ordinary one, which must come to the same end."""
    with TemporaryDirectory() as folder:
        async with Sandbox.open(Path(folder) / "quiet.db") as table:
            quiet, made, first = await _quietly(table, seed)
        async with Sandbox.open(Path(folder) / "ordinary.db") as table:
            ordinary, second = await _step_by_step(table, seed, made)
    assert (first.ending, first.round, first.play.guards) == (second.ending, second.round, second.play.guards)
    return quiet + Counter(exchanges=first.round), ordinary
