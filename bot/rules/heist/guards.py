"""Run guards: what each guard does when the GM gives no order, and what the House does. All of it is a ruling."""

from collections.abc import Iterable

from bot.core.checks import Check, Side
from bot.core.games import Move
from bot.rules.heist import fate, layout
from bot.rules.heist.fate import Outcome
from bot.rules.heist.game import Event, Game, Happened
from bot.rules.heist.moves import orders
from bot.rules.heist.records import MAX_GUARDS, OUTSIDE, Guard, Mood, Verb

_REINFORCEMENT = 5


def next_order(game: Game, guard: Guard) -> Move:
    """One of the guard's legal orders. Where several are as good, the lowest-numbered."""
    legal = orders(game, guard)
    acts = [move for move in legal if move.verb in (Verb.SOUND, Verb.DETECT, Verb.STRIKE)]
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
    return [*acts, *walks, legal[-1]][0]


def _patrol(game: Game, guard: Guard) -> list[int]:
    """Onward, or else back, or else aside. One who is Outside goes back in."""
    ahead = (layout.beside(game.play, guard.zone, guard.heading.turned(quarters)) for quarters in (0, 2, 1, 3))
    return [zone for zone in ahead if zone is not None][:1] or layout.neighbours(game.play, guard.zone)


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
    return fate.check(fate.rolling("Security", security), Side.target("opposition", _REINFORCEMENT))


def house_acts(game: Game) -> None:
    play = game.play
    if not play.sounded:
        if len(play.guards) >= play.players:
            return
        result = reinforcement(game.house.security).roll(game.dice)
        game.note(Event(Happened.HOUSE_ROLLED, number=result.verdict is not Outcome.FAIL, throw=result.actor))
        if result.verdict is Outcome.FAIL:
            return
    if len(play.guards) < MAX_GUARDS:
        crowded = [game.play.members[index].zone for index in game.active()]
        quietest = min(
            range(1, len(play.zones)), key=lambda z: (z in crowded, len(game.guards_in(z)), bool(play.zones[z].task))
        )
        guard = layout.post_guard(play, quietest)
        game.note(Event(Happened.ARRIVED, guard=guard.number, zone=quietest))
        if play.sounded:
            game.alert(guard)
