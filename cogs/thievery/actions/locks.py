"""Picking locks."""

from typing import Annotated

from bot.core.text import bold
from bot.core.world import Character
from bot.rules.thievery import locks, rolling
from bot.rules.thievery.locks import Lock
from bot.rules.thievery.terms import LockState
from bot.rules.thievery.view import odds
from bot.rules.thievery.view.deeds import Picking
from bot.rules.thievery.view.sheets import retry
from bot.ui import Actor, Audience, Nature, Option, ReadyRoll, Route, Turn, Visibility, action, command
from cogs.thievery import panels
from cogs.thievery.actions.telling import forecast, tell
from cogs.thievery.options import Luck, lock_names, on_button, retrying


@command("thievery pick", Nature.CHANGES, odds=True)
def pick(
    turn: Turn,
    lock: Annotated[str, Option("The lock", suggest=lock_names)],
    luck: Luck = False,
    improvised: Annotated[bool, Option("No proper picks: Impotence")] = False,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
) -> ReadyRoll:
    """Pick a lock"""
    return _picking(turn, turn.acting(character), turn.records.find(Lock, lock), luck=luck, improvised=improvised)


@action("thievery.try", Nature.CHANGES)
def try_lock(turn: Turn, lock: str) -> ReadyRoll:
    """The presser's own try."""
    return _picking(turn, turn.acting(None), on_button(turn, Lock, lock), luck=False, improvised=False)


@action("thievery.pick", Nature.CHANGES)
async def pick_again(
    turn: Turn, character: str, lock: str, luck: bool, improvised: bool, visibility: Visibility
) -> ReadyRoll:
    who = await retrying(turn, character)
    if improvised and who.id != character:
        improvised = False
        turn.reply(
            f"The improvised tool was not {bold(who.name)}'s, so this is with proper picks. "
            "If they have none, use `/thievery pick` with `improvised`."
        )
    return _picking(turn, who, on_button(turn, Lock, lock), luck=luck, improvised=improvised)


def _picking(turn: Turn, who: Character, lock: Lock, *, luck: bool, improvised: bool) -> ReadyRoll:
    locks.require_locked(lock)
    thief = rolling.ready(turn.records, who, turn.roller(who), luck=luck)
    deed = Picking(turn.roller(who), lock.name, improvised)

    def again(lucky: bool) -> Route:
        return pick_again.route(who.id, lock.id, lucky, improvised, turn.visibility)

    def roll() -> None:
        turn.require_not_blind()
        picked = locks.pick(turn.records, lock, thief, deed, turn.dice)
        still_locked = turn.records.need(Lock, lock.id).state is LockState.LOCKED
        tell(turn, picked, [who], panels.retries(retry(turn.records, who), again) if still_locked else [])

    return ReadyRoll(odds=lambda: forecast(turn, odds.picking(lock, thief, deed, turn.viewer), [who]), roll=roll)
