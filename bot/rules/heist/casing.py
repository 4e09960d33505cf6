"""Casing the House, and earning authority in it."""

from msgspec.structs import replace

from bot.core import UserError
from bot.rules.heist import rolls
from bot.rules.heist.facts import Event
from bot.rules.heist.game import Game
from bot.rules.heist.records import Roll
from bot.rules.heist.terms import Happened, Outcome, Verb, outcome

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
        _uncover(game, _DETAILS[outcome(roll.shifts)])
    else:
        member.sought_authority = True
        _authorise(game, roll.member, _ZONES_OF_AUTHORITY[outcome(roll.shifts)])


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
