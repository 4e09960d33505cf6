"""Casing the House, and earning authority in it."""

from msgspec.structs import replace

from bot.core import UserError
from bot.core.games import Move
from bot.rules.heist import invokes, rolls
from bot.rules.heist.facts import Event
from bot.rules.heist.game import Game
from bot.rules.heist.records import Roll
from bot.rules.heist.terms import Happened, Outcome, Party, Verb, outcome

# Both are rulings.
_DETAILS = {Outcome.STYLE: 2, Outcome.SUCCESS: 1, Outcome.TIE: 1, Outcome.FAIL: 0}
_ZONES_OF_AUTHORITY = {Outcome.STYLE: 2, Outcome.SUCCESS: 1, Outcome.TIE: 0, Outcome.FAIL: 0}


def prepare(game: Game, verb: Verb, member: int, skill: str, opposition: int | None) -> Roll:
    if game.play.exchange:
        raise UserError("The heist has begun, so it is too late for casing.")
    return rolls.prepare(game, verb, member, skill, 0, opposition)


def attempt(game: Game, roll: Roll) -> None:
    """Ruling: each character has one try at casing, and one at authority."""
    member = game.play.members[roll.member]
    tried = member.cased if roll.verb is Verb.CASE else member.sought_authority
    if tried:
        raise UserError(
            "That character has had their try at that. The GM can allow another with /heist crew acted:False."
        )
    rolls.roll_dice(game, roll)
    if roll.verb is Verb.CASE:
        member.cased = True
    else:
        member.sought_authority = True
    _reward(game, roll, already=0)


def earned(roll: Roll) -> int:
    """How many details, or zones of authority."""
    table = _DETAILS if roll.verb is Verb.CASE else _ZONES_OF_AUTHORITY
    return table[outcome(roll.shifts)]


def answer(game: Game, move: Move) -> None:
    """Ruling: the result is had at once, so that the planning goes on, and an invoke afterwards adds to it."""
    member = game.play.members[move.actor]
    roll, member.casing = member.casing, None
    if roll is None or move.verb is Verb.STAND:
        return
    already = earned(roll)
    chosen = invokes.available(game, roll, Party.CREW)[move.target]
    invokes.invoke(game, roll, Party.CREW, chosen, reroll=move.verb is Verb.REROLL)
    if not chosen.free:
        member.paid_for_casing += 1
    _reward(game, roll, already)


def _reward(game: Game, roll: Roll, already: int) -> None:
    if roll.verb is Verb.CASE:
        _uncover(game, earned(roll) - already)
    else:
        _authorise(game, roll.member, earned(roll))
    could_do_better = outcome(roll.shifts) is not Outcome.STYLE and invokes.available(game, roll, Party.CREW)
    game.play.members[roll.member].casing = roll if could_do_better else None


def _uncover(game: Game, count: int) -> None:
    learnt = [detail for detail in game.house.details if not detail.known][:count]
    details = (replace(detail, known=True) if detail in learnt else detail for detail in game.house.details)
    game.house = replace(game.house, details=tuple(details))
    for detail in learnt:
        game.note(Event(Happened.UNCOVERED, text=detail.text))
    if not learnt:
        game.note(Event(Happened.NOTHING_UNCOVERED))


def _authorise(game: Game, index: int, zones: int) -> None:
    member = game.play.members[index]
    member.authority_owed = max(member.authority_owed, zones - len(member.authority))
    game.note(Event(Happened.AUTHORITY_EARNED if zones else Happened.NO_AUTHORITY, index, number=zones))
