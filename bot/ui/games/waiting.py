"""Whom a board game waits for, and what it does when their time is up."""

from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.core.dice import seeded_dice
from bot.core.errors import UserError
from bot.core.games import GM, Move
from bot.core.simulation import AnyMatch, next_move
from bot.core.text import bold, escape
from bot.core.views import TABLE
from bot.ui.cards import Button, Style
from bot.ui.features import Wait
from bot.ui.games import automatic, computer, people
from bot.ui.games.driver import Driver
from bot.ui.games.people import Absence
from bot.ui.turn import Turn

MISSES_TO_THE_BENCH = 3


class _For(Enum):
    ANSWER = auto()
    TURN = auto()
    RULING = auto()
    PLAY_ON = auto()


class _Awaited(NamedTuple):
    actor: int
    what: _For


_NOUNS = {_For.ANSWER: "answer", _For.TURN: "move", _For.RULING: "ruling", _For.PLAY_ON: "**Play on**"}
_VERBS = {_For.ANSWER: "answers", _For.TURN: "moves", _For.RULING: "rules"}


def _awaited(match: AnyMatch) -> dict[str, _Awaited]:
    """By key. All of the GM's figures are one wait, which so says nothing of how many there are."""
    if match.ending or not match.begun:
        return {}
    found, asked = {}, match.asked()
    if asked is not None and not match.is_computers(asked) and (answer := match.default(asked)):
        found[f"answer {_seat(match, asked)} {match.promise(answer).meaning}"] = _Awaited(asked, _For.ANSWER)
    if automatic.is_pending(match):
        found["play on"] = _Awaited(GM, _For.PLAY_ON)
    for actor in match.due():
        seat = _seat(match, actor)
        is_up_to_a_person = seat != GM or (asked is None and "play on" not in found)
        if is_up_to_a_person and not match.is_computers(actor):
            found[f"turn {seat} {match.round}"] = _Awaited(seat, _For.TURN)
    if match.rulings() and not match.is_computers(GM):
        found["ruling"] = _Awaited(GM, _For.RULING)
    return found


def _seat(match: AnyMatch, actor: int) -> int:
    return actor if match.player(actor) else GM


def waits(driver: Driver[Any], match: AnyMatch) -> list[Wait]:
    """A game that no player is in waits for nobody."""
    if all(match.is_benched(actor) or not match.player(actor) for actor in range(len(match.cast))):
        return []
    game, where, routes = match.record.id, bold(match.title), driver.cards(match).routes
    my_turn = Button("My turn", routes.to("turn"), Style.MAIN)
    found = []
    for key, (actor, what) in _awaited(match).items():
        whose = bold(match.name(actor)) if match.player(actor) else "The GM"
        blocked = what is _For.TURN and match.asked() is not None
        opens = Button("Play on", routes.to("on"), Style.MAIN) if what is _For.PLAY_ON else my_turn
        found.append(Wait(game, key, match.player(actor), f"{whose}'s {_NOUNS[what]} at {where}", True, opens, blocked))
    if not match.begun:
        found.append(Wait(game, "start", None, f"The GM's word to start at {where}", opens=my_turn))
    for character in people.knocking(match):
        text = f"The GM's answer to {bold(character.name)}, who asks to join at {where}"
        found.append(Wait(game, f"admit {character.id}", None, text, opens=people.answers(routes, character)[0]))
    return found


async def lapse(turn: Turn, driver: Driver[Any], overdue: Sequence[Wait]) -> None:
    match = await driver.by_id(turn, overdue[0].subject)
    late = {wait.key: _awaited(match)[wait.key] for wait in overdue}
    to_bench = _to_bench(match, late)
    missed = {_seat(match, one.actor) for one in late.values() if one.what is not _For.PLAY_ON}
    counts = {seat: match.record.missed.get(seat, 0) + 1 for seat in missed}
    match.record = replace(match.record, missed=match.record.missed | counts)

    lines = [_take_default(driver, match, key, one) for key, one in late.items() if one.actor not in to_bench]
    for actor in to_bench:
        lines.append(f"That is {MISSES_TO_THE_BENCH} deadlines in a row. {_put_aside(match, actor)}")
    lead = "\n".join(["**Time is up.**", *filter(None, lines)])
    await driver.step(turn, match, lead=lead, also_call=[*to_bench])


def _to_bench(match: AnyMatch, late: dict[str, _Awaited]) -> list[int]:
    """Those who have now missed too many deadlines, while some other player has missed none."""
    missed, late_actors = match.record.missed, {one.actor for one in late.values() if match.player(one.actor)}
    present = (
        actor
        for actor in range(len(match.cast))
        if match.player(actor) and actor not in (*missed, *late_actors) and not match.is_benched(actor)
    )
    if next(present, None) is None:
        return []
    return sorted(actor for actor in late_actors if missed.get(actor, 0) + 1 >= MISSES_TO_THE_BENCH)


def _put_aside(match: AnyMatch, actor: int) -> str:
    if match.asked() != actor and not match.is_last_one_in(actor):
        with suppress(UserError):
            return people.send_away(match, actor, Absence.BENCH)
    return people.send_away(match, actor, Absence.STAND_IN)


def _take_default(driver: Driver[Any], match: AnyMatch, key: str, late: _Awaited) -> str:
    """Gives the words for it. What the GM's figures do is for the game to tell, as far as the table sees it."""
    label = ""
    for _ in computer.budget():
        move = _default(match, late) if key in _awaited(match) else None
        if move is None:
            break
        if match.player(late.actor):
            label = label or driver.layout.label(match.offer(move, TABLE))
        match.apply(move)
    if label:
        name = match.name(late.actor)
        return f"For {bold(name)}, the default: {escape(label.removesuffix(f' ({name})'))}."
    if late.what is _For.PLAY_ON or match.player(late.actor):
        return ""
    return f"The computer {_VERBS[late.what]} for the GM."


def _default(match: AnyMatch, late: _Awaited) -> Move | None:
    if late.what is _For.ANSWER:
        return match.default(late.actor)
    if late.what is _For.PLAY_ON or match.asked() is not None:
        return None
    if late.actor != GM:
        return match.default(late.actor)
    if late.what is _For.RULING:
        move = next_move(match, [GM])
        return move if move in match.rulings() else match.rulings()[0]
    return next_move(match, [actor for actor in match.to_play() if not match.player(actor)]) or match.default(GM)


def is_deserted(match: AnyMatch, overdue: Sequence[Wait]) -> bool:
    """Not if the others are only waiting for someone who is about to be benched, or for the GM to end it."""
    late = {wait.key: _awaited(match)[wait.key] for wait in overdue}
    if _to_bench(match, late):
        return False
    if "play on" in late and not any(match.player(one.actor) for one in late.values()):
        # Only stand-ins and errands are left to play, and nobody is failing to act.
        return False
    trial = type(match)(match.records.copy(), match.record, seeded_dice(0))
    for one in late.values():
        if one.actor == GM and not trial.ending and (move := _default(trial, one)):
            trial.apply(move)
    return trial.ending is None
