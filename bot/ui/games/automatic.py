"""The moves that follow a step with nobody pressing: held moves, errands, the guards' turn and the computer's seats."""

from collections.abc import Collection
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from bot.core.games import Held, Move
from bot.core.simulation import AnyMatch
from bot.ui.games import computer
from bot.ui.games.presses import MOVED_ON, Press

M = TypeVar("M", bound=AnyMatch)

_MOST_ROUNDS = 2
"""For the computer's seats. With no person left in the game, it stops while the story can still be told."""


class Dropped(NamedTuple):
    held: Held
    reason: str


def is_pending(match: AnyMatch) -> bool:
    """Whether Play on has anything to play."""
    if match.ending:
        return False
    can_play_held = bool(match.record.held) and match.asked() is None
    return bool(computer.due(match)) or match.record.cut_short or can_play_held


def play_on(match: AnyMatch, *, people_first: bool = False, absent: Collection[int] = ()) -> list[Dropped]:
    """Play until only people are waited for, and store that. A question for an absent actor takes its default."""
    dropped: list[Dropped] = []
    last_round, cut_short = match.round + _MOST_ROUNDS, False
    if not match.begun:
        return []
    time_left = (True for _ in computer.budget())
    while not match.ending:
        asked = match.asked()
        if asked is None and match.record.held:
            dropped += _play_held(match)
            continue
        move = match.routine() if asked is None else _answer_for(match, asked, absent)
        if move is None and match.round < last_round:
            move = computer.move(match, people_first=people_first)
        if move is None:
            break
        if not next(time_left, False):
            cut_short = True
            break
        match.apply(move)
    match.record = replace(match.record, cut_short=cut_short, held=() if match.ending else match.record.held)
    match.store()
    return dropped


def _answer_for(match: AnyMatch, asked: int, absent: Collection[int]) -> Move | None:
    return match.default(asked) if asked in absent and not match.is_computers(asked) else None


def _play_held(match: AnyMatch) -> list[Dropped]:
    """The one that was chosen first, judged as its press would be now."""
    held, *rest = match.record.held
    match.record = replace(match.record, held=tuple(rest))
    try:
        press = Press.parse(held.press, match.verbs)
    except ValueError:
        return [Dropped(held, MOVED_ON)]
    if reason := match.refusal(press.move) or press.objection(match.promise(press.move)):
        return [Dropped(held, reason)]
    match.apply_with(press.move, held.words, held.number)
    return []


def free_for(match: M, actor: int) -> M:
    """The match that an actor chooses from. In a quiet game, that is past any question for somebody else."""
    can_hold = match.flow.quiet and match.player(actor) and match.asked() not in (None, actor)
    return match.as_if_free() if can_hold else match


def held_for(match: AnyMatch, actor: int) -> Held | None:
    return next((held for held in match.record.held if held.actor == actor), None)


def release(match: AnyMatch, actor: int) -> None:
    match.record = replace(match.record, held=tuple(held for held in match.record.held if held.actor != actor))
