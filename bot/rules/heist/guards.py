"""Run guards: what each guard does when the GM gives no order, and what the House does. All of it is a ruling."""

from collections.abc import Iterable

from bot.core.checks import Check, Side
from bot.core.games import GM, Move
from bot.rules.heist import fate, layout
from bot.rules.heist.facts import Event
from bot.rules.heist.game import Game, rolled
from bot.rules.heist.moves import orders
from bot.rules.heist.records import MAX_GUARDS, Guard
from bot.rules.heist.terms import OUTSIDE, SECURITY, Happened, Mood, Outcome, Verb

_REINFORCEMENT = 5


def next_order(game: Game, guard: Guard) -> Move:
    """One of the guard's legal orders. Of zones that are as near, it heads for the lowest-numbered."""
    legal = orders(game, guard)
    acts = [move for move in legal if move.verb in (Verb.SOUND, Verb.DETECT, Verb.STRIKE)]
    acts.sort(key=lambda move: _claim_to_attention(game, move))
    if guard.mood is Mood.ALERTED and not game.play.sounded:
        goals = [index for index, zone in enumerate(game.play.zones) if zone.alarm] or [OUTSIDE]
        acts = [move for move in acts if move.verb is Verb.SOUND]
    elif guard.mood is Mood.ALERTED:
        goals = [zone for zone in range(1, len(game.play.zones)) if game.targets_in(zone)]
    elif guard.mood is Mood.SUSPICIOUS:
        goals = [guard.zone if guard.disturbance is None else guard.disturbance]
    else:
        goals = _patrol(game, guard)
    step = _toward(game, guard.zone, goals)
    walks = [move for move in legal if move.verb is Verb.PATROL and move.detail == step]
    return next(iter(acts + walks), Move(Verb.HOLD, GM, guard.number))


def _claim_to_attention(game: Game, move: Move) -> tuple[int, int]:
    """Whoever has been picked on least comes first. Among equals, the first place passes on with each exchange."""
    if move.verb is Verb.SOUND:
        return 0, 0
    play = game.play
    return play.members[move.detail].targeted, (move.detail - play.exchange + 1) % len(play.members)


def _patrol(game: Game, guard: Guard) -> list[int]:
    """Onward, or else back, or else aside. One who is Outside goes back in."""
    for quarters in (0, 2, 1, 3):
        zone = layout.beside(game.play, guard.zone, guard.heading.turned(quarters))
        if zone is not None:
            return [zone]
    return layout.neighbours(game.play, guard.zone)


def _toward(game: Game, start: int, goals: Iterable[int]) -> int | None:
    ways = layout.paths(game.play, start, dead_ends=[OUTSIDE])
    nearest = min((goal for goal in goals if goal in ways), key=lambda goal: (len(ways[goal]), goal), default=start)
    return ways[nearest][0] if ways[nearest] else None


def look_around(game: Game, guard: Guard) -> None:
    if guard.mood is not Mood.ALERTED and any(body.zone == guard.zone for body in game.play.bodies):
        game.note(Event(Happened.FOUND_BODY, guard=guard.number))
        game.alert(guard)
    elif guard.mood is Mood.SUSPICIOUS and guard.disturbance == guard.zone and not game.targets_in(guard.zone):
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
    result = reinforcement(game.house.security).roll(game.dice)
    stirs = result.verdict is not Outcome.FAIL
    game.note(Event(Happened.HOUSE_STIRRED if stirs else Happened.HOUSE_SLEPT, security=rolled(result.actor)))
    return stirs


def _quietest_zone(game: Game) -> int:
    """One without the crew, then with the fewest guards, and then without a task."""
    play = game.play
    occupied = [play.members[index].zone for index in game.active()]

    def bustle(zone: int) -> tuple[bool, int, bool]:
        return zone in occupied, len(game.guards_in(zone)), play.zones[zone].task is not None

    return min(range(1, len(play.zones)), key=bustle)
