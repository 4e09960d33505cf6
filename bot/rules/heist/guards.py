"""Run guards: what each guard does when the GM gives no order, and what the House does. All of it is a ruling."""

from functools import partial

from bot.core.checks import Check, Side
from bot.core.games import GM, Move
from bot.rules.heist import fate, layout
from bot.rules.heist.facts import Event
from bot.rules.heist.game import Game
from bot.rules.heist.moves import can_sound
from bot.rules.heist.records import MAX_GUARDS, Guard
from bot.rules.heist.terms import ALERTED, CALM, OUTSIDE, SECURITY, Happened, Mood, Outcome, Verb

_REINFORCEMENT = 5


def next_order(game: Game, guard: Guard) -> Move | None:
    """One of the guard's legal orders: it acts if it can, and otherwise moves. None if it has nothing more to do."""
    if not guard.acted and (deed := _deed(game, guard)):
        return deed
    if not guard.moved and (step := _step(game, guard)) is not None:
        return Move(Verb.PATROL, GM, guard.number, step)
    return None


def _deed(game: Game, guard: Guard) -> Move | None:
    alerted = guard.mood is ALERTED
    if alerted and not game.play.sounded:
        return Move(Verb.SOUND, GM, guard.number) if can_sound(game, guard) else None
    if not (targets := game.targets_in(guard.zone)):
        return None
    target = min(targets, key=partial(_claim_to_attention, game))
    return Move(Verb.STRIKE if alerted else Verb.DETECT, GM, guard.number, target)


def _claim_to_attention(game: Game, member: int) -> tuple[int, int]:
    """Whoever has been picked on least comes first. Among equals, the first place passes on with each exchange."""
    play = game.play
    return play.members[member].targeted, (member - play.exchange + 1) % len(play.members)


def _step(game: Game, guard: Guard) -> int | None:
    play, floor = game.play, game.floor
    if guard.mood is CALM:
        _, onward = floor.onward[guard.zone][guard.heading]
        return None if onward in (guard.zone, OUTSIDE) else onward
    if guard.mood is Mood.SUSPICIOUS:
        goals = [guard.zone if guard.disturbance is None else guard.disturbance]
    elif play.sounded:
        goals = [zone for zone in range(1, len(play.zones)) if game.targets_in(zone)]
    else:
        goals = [index for index, zone in enumerate(play.zones) if zone.alarm] or [OUTSIDE]
    return floor.toward(guard.zone, goals)


def look_around(game: Game, guard: Guard) -> None:
    bodies = game.play.bodies
    if bodies and guard.mood is not ALERTED and any(body.zone == guard.zone for body in bodies):
        game.note(Event(Happened.FOUND_BODY, guard=guard.number))
        game.alert(guard)
    elif guard.disturbance == guard.zone and guard.mood is Mood.SUSPICIOUS and not game.targets_in(guard.zone):
        game.calm(guard)


def reinforcement(security: int) -> Check[Outcome]:
    return fate.check(fate.rolling(SECURITY, security), Side.target("opposition", _REINFORCEMENT))


def house_acts(game: Game) -> None:
    play = game.play
    if (play.sounded or _sends_for_a_guard(game)) and len(play.guards) < MAX_GUARDS:
        guard = layout.post_guard(play, _quietest_zone(game))
        game.enlist(guard)
        game.note(Event(Happened.ARRIVED, guard=guard.number, zone=guard.zone))
        if play.sounded:
            game.alert(guard)


def _sends_for_a_guard(game: Game) -> bool:
    if len(game.play.guards) >= game.play.players:
        return False
    security = game.roll_security()
    stirs = security.total >= _REINFORCEMENT
    game.note(Event(Happened.HOUSE_STIRRED if stirs else Happened.HOUSE_SLEPT, security=security))
    return stirs


def _quietest_zone(game: Game) -> int:
    """One without the crew, then with the fewest guards, and then without a task."""
    play = game.play
    occupied = [play.members[index].zone for index in game.active()]
    guarded = [guard.zone for guard in play.guards]

    def bustle(zone: int) -> tuple[bool, int, bool]:
        return zone in occupied, guarded.count(zone), play.zones[zone].task is not None

    return min(range(1, len(play.zones)), key=bustle)
