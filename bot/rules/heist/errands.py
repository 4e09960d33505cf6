"""Heading for a zone: one choice that takes a step and ends the turn, in each exchange until something happens."""

from bot.core.errors import UserError
from bot.core.games import NOT_POSSIBLE, Move
from bot.rules.heist import moves
from bot.rules.heist.facts import Event
from bot.rules.heist.game import Game
from bot.rules.heist.records import Errand, Member
from bot.rules.heist.terms import ACTIVE, OUTSIDE, Happened, Phase, Verb

LONGEST_WAIT = 10
"""Exchanges. Someone who waits for a stand-in who has given up would otherwise never be asked again."""


def destinations(game: Game, actor: int) -> list[Move]:
    """Heading for one's own zone is waiting there."""
    every = (Move(Verb.HEAD, actor, zone) for zone in range(len(game.play.zones)))
    return [move for move in every if refusal(game, move) is None]


def refusal(game: Game, move: Move) -> str | None:
    no_step, no_pass = (moves.obstacle(game, move.actor, verb) for verb in (Verb.WALK, Verb.PASS))
    if no_step and no_pass:
        return no_pass
    member = game.play.members[move.actor]
    if move.detail or move.target not in game.floor.ways(member.zone):
        return NOT_POSSIBLE
    if move.target == member.zone:
        return no_pass
    return None if member.moved else no_step


def next_zone(game: Game, member: Member, goal: int) -> int:
    return next(iter(game.floor.ways(member.zone).get(goal, ())), member.zone)


def begin(game: Game, move: Move) -> None:
    if reason := refusal(game, move):
        raise UserError(reason)
    member = game.play.members[move.actor]
    waits = move.target == member.zone
    member.errand = Errand(move.target, game.play.exchange, _unrest(game, member, waits=waits), waits)
    if waits:
        game.note(Event(Happened.WAITING, move.actor))
    elif member.moved or next_zone(game, member, move.target) != move.target:
        game.note(Event(Happened.HEADING, move.actor, zone=move.target))


def next_move(game: Game) -> Move | None:
    if game.play.phase is not Phase.CREW:
        return None
    for actor, member in enumerate(game.play.members):
        if member.errand and member.status is not ACTIVE:
            member.errand = None
        elif member.errand is None and member.acted and game.flow.quiet:
            member.errand = _once_out(game, member)
        if member.errand and (move := _carry_on(game, actor, member, member.errand)):
            return move
    return None


def _carry_on(game: Game, actor: int, member: Member, errand: Errand) -> Move | None:
    is_a_later_turn = errand.began < game.play.exchange
    if is_a_later_turn and not (member.moved or member.acted):
        if _is_interrupted(game, member, errand):
            member.errand = None
            game.note(Event(Happened.STOPPED, actor))
            return None
        errand.unrest = _unrest(game, member, waits=errand.waits)
    if member.zone != errand.goal and not (member.moved or errand.waits):
        step = Move(Verb.WALK, actor, next_zone(game, member, errand.goal))
        if moves.refusal(game, step) is None:
            return step
    if member.zone == errand.goal and not errand.waits:
        member.errand = _once_out(game, member)
        if is_a_later_turn and moves.legal_with(game, actor, Verb.TASK):
            return None
    return next(iter(moves.legal_with(game, actor, Verb.PASS)), None)


def _once_out(game: Game, member: Member) -> Errand | None:
    """Someone who is out, with the job done, has only to wait for the others."""
    is_out = member.zone == OUTSIDE and member.status is ACTIVE
    if is_out and all(zone.task.done for zone in game.play.zones if zone.task):
        return Errand(OUTSIDE, game.play.exchange, _unrest(game, member, waits=True), waits=True)
    return None


def _is_interrupted(game: Game, member: Member, errand: Errand) -> bool:
    onward = next_zone(game, member, errand.goal)
    if game.guards_in(member.zone) or game.guards_in(onward):
        return True
    if errand.waits:
        others = (game.play.members[other] for other in game.active())
        all_wait = all(other.errand and other.errand.waits for other in others)
        if all_wait or member.zone != errand.goal or game.play.exchange - errand.began >= LONGEST_WAIT:
            return True
    elif onward == member.zone:
        return True
    return _unrest(game, member, waits=errand.waits) > errand.unrest


def _unrest(game: Game, member: Member, *, waits: bool) -> int:
    """It grows with whatever is worth stopping for. To someone who waits, so is a task being done."""
    play = game.play
    unrest = member.targeted + int(play.sounded) + sum(guard.mood.invokes for guard in play.guards)
    if waits:
        unrest += sum(zone.task.done for zone in play.zones if zone.task)
    return unrest
