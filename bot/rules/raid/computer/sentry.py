"""A sentry's turn. Unaware it walks its beat, and aware it hunts."""

from collections.abc import Iterator, Sequence

from bot.core.games import Choice, Move
from bot.rules.raid import geometry, shadows
from bot.rules.raid.computer.legal import Legal
from bot.rules.raid.geometry import Facing, Line
from bot.rules.raid.shadows import Bits
from bot.rules.raid.terms import Verb
from bot.rules.raid.view.outlook import Outlook

_NEAR_ENOUGH = 4
"""With nobody to hunt, a sentry this many steps from what it guards goes back to its beat."""


def choose(seen: Outlook, legal: Legal) -> Choice | None:
    for choice in _ideas(seen, legal):
        if legal.allows(choice.move):
            return choice
    return None


def _ideas(seen: Outlook, legal: Legal) -> Iterator[Choice]:
    """The best first. The first that is legal is played."""
    me = seen.me.label
    yield Choice(Move(Verb.CHECK, me), "A sentry who is asleep or unaware must pass this check to do anything.")
    if seen.intruders:
        yield from _hunt(seen, legal)
    elif seen.aware and seen.seat.action:
        yield from _guard(seen)
        yield from _beat(seen)
    elif not seen.aware and seen.seat.movement[0] == seen.seat.speed // 2:
        yield from _beat(seen)
    yield Choice(Move(Verb.DONE, me), "You have done all that you can in this turn.")


def _hunt(seen: Outlook, legal: Legal) -> Iterator[Choice]:
    me, at, ground = seen.me.label, seen.me.spots[0], seen.ground
    decoys = shadows.bits(spot for one in seen.intruders if one.hidden for spot in one.spots)
    best = max(Facing, key=lambda facing: (ground.watch(at, facing) & decoys).bit_count())
    if ground.watch(at, best) & decoys:
        yield Choice(Move(Verb.FACE, me, best), "A decoy is lost as soon as you have a clear line to it.")
    for move in legal.of(Verb.SPOT):
        yield Choice(move, "Spotting takes only a snap, and may cost the intruder that decoy.")
    # Someone who is revealed is surely there, so they come before any decoy.
    _, _, there = min((one.hidden, geometry.distance(at, spot), spot) for one in seen.intruders for spot in one.spots)
    quarry = next(one for one in seen.intruders if there in one.spots)
    attacks = [move for move in legal.of(Verb.ATTACK) if move.target == quarry.label]
    if ground.in_reach(at, there) or ground.line(at, None, there) is Line.CLEAR:
        yield from (Choice(move, "The intruder is within reach or in clear view.") for move in attacks)
    beside = ground.walkways.next_to(shadows.bit(there))
    yield from _walks(seen, _way_to(seen, beside), "That takes you nearer to the intruder.")
    yield from (Choice(move, "You can get no nearer, so attack from here.") for move in attacks)
    yield Choice(Move(Verb.FACE, me, geometry.toward(at, there)), "Keep your eyes on the intruder.")


def _guard(seen: Outlook) -> Iterator[Choice]:
    way = _way_to(seen, shadows.bits_of(seen.objectives or seen.ways_out))
    if len(way) > _NEAR_ENOUGH:
        yield from _walks(seen, way, "Nobody is in sight, so go where the intruders must come.")


def _way_to(seen: Outlook, goals: Bits) -> Sequence[int]:
    ways, keys = seen.ground.walkways, seen.me.keys
    locked = shadows.bits(door for door, key in seen.locks.items() if not key or key not in keys)
    taken = shadows.bits(spot for one in (*seen.sentries, *seen.intruders) for spot in one.spots)
    at, floor = seen.me.spots[0], ways.floor & ~locked
    way = ways.way(at, goals, floor & ~taken)
    return (ways.way(at, goals, floor) or ()) if way is None else way


def _beat(seen: Outlook) -> Iterator[Choice]:
    """As Run sentries walks it: straight on, or else back the way that it came."""
    others = [sentry.spots[0] for sentry in seen.sentries]
    for facing in (seen.me.facing, seen.me.facing.opposite):
        path = seen.ground.straight_on(seen.me.spots[0], facing, seen.seat.movement[0], others)
        yield from _walks(seen, path, "Walk on along your beat.")


def _walks(seen: Outlook, path: Sequence[int], reason: str) -> Iterator[Choice]:
    """The furthest that the movement allows comes first. A nearer square will do if somebody stands there."""
    left, squares = seen.seat.movement[0], []
    for square in path:
        left -= 2 if square in seen.ground.shut else 1
        if left < 0:
            break
        squares.append(square)
    for square in reversed(squares):
        yield Choice(Move(Verb.GO, seen.me.label, square), reason)
