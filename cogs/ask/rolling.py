"""Making an ask's rolls, putting each in the history, and closing it."""

from collections.abc import Sequence
from dataclasses import replace as changed
from enum import Enum

from msgspec.structs import replace

from bot.core import UserError
from bot.core.asks import dice as plain_dice
from bot.core.asks.checks import Checks
from bot.core.asks.records import Answered, Ask, Closed, Place, Question, Result
from bot.core.asks.terms import MAX_WORKING
from bot.core.text import bold, escape, listed, plain, shorten
from bot.core.views import Roller
from bot.core.world import Character, name_of
from bot.ui import Turn, Visibility, checks, parts, sheet_rolls
from cogs.ask import wording

_MOST_NAMED = 5


def checks_of(turn: Turn, key: str) -> Checks:
    for system in turn.systems:
        if system.key == key and system.checks:
            return system.checks
    raise UserError("That check is from a system that this Footpad does not have.")


async def roll(turn: Turn, question: Question, character: Character, sheets: str = "") -> Result:
    if not question.system:
        numbers = await sheet_rolls.numbers_of(turn, character)
        return plain_dice.roll(question, plain_dice.read(question, character, numbers, sheets), turn.dice)
    system = checks_of(turn, question.system)
    if (question.difficulty or 0) not in system.limits or question.dice not in system.names(turn.records, [character]):
        raise UserError(f"{character.name} has no {question.dice} to roll.")
    posed = system.pose(turn.records, character, question.dice, question.difficulty or 0)
    made = posed.check.roll(turn.dice)
    working = shorten(plain(checks.dice_and_modifiers(made.actor)), MAX_WORKING)
    if question.difficulty is None:
        return Result(made.actor.total, working)
    verdict: Enum = made.verdict
    against = posed.against or question.against
    rank = list(type(verdict)).index(verdict)
    return Result(made.actor.total, working, verdict.value, rank, system.grades[verdict], against)


def keep(turn: Turn, ask: Ask, character: Character, roller: Roller, result: Result) -> Ask:
    """Make this the roll of the turn's entry, and give the ask with it. The card tells the GM, so it is no news."""
    turn.visibility = Visibility(ask.question.secrecy)
    turn.keep_roll(Answered(ask.question, roller, result))
    turn.entry = replace(turn.entry, unread=False)
    rolled = Place(character.id, result, str(turn.entry.id))
    return replace(ask, places=tuple(rolled if place.character == character.id else place for place in ask.places))


async def roll_for_the_absent(turn: Turn, ask: Ask, lead: str = "") -> None:
    unable = []
    for character in ask.missing(turn.records):
        assert character.owner
        part = parts.begin(turn, character.owner, character.name)
        try:
            result = await roll(part, ask.question, character)
        except UserError:
            unable.append(character.name)
            continue
        ask = keep(part, ask, character, Roller(character.name), replace(result, absent=True))
        await parts.finish(part)
    close(turn, ask, lead, unable)


def close(turn: Turn, ask: Ask, lead: str = "", unable: Sequence[str] = ()) -> None:
    ask = replace(ask, closed=True)
    turn.records.save(ask)
    told = turn.keep(summary(turn, ask))
    lines = [lead, told.text]
    if unable:
        shown = [bold(name) for name in unable[:_MOST_NAMED]]
        if len(unable) > _MOST_NAMED:
            shown.append(f"{len(unable) - _MOST_NAMED} more")
        lines.append(f"-# {listed(shown)} could not be rolled for: {escape(_why(ask.question))}.")
    pings = [] if turn.is_gm else turn.other_gms
    card = changed(told, text="\n".join(filter(None, lines)), controls=[wording.gm_button(ask.id)], pings=pings)
    turn.post(card, turn.entry.channel)


def summary(turn: Turn, ask: Ask) -> Closed:
    results = tuple((name_of(turn.records, place.character), place.result) for place in ask.places if place.result)
    return Closed(ask.question, results, tuple(one.name for one in ask.missing(turn.records)), ask.revealed)


def _why(question: Question) -> str:
    if question.system:
        return f"it takes a {question.title} sheet with {question.dice}"
    return "the dice do not work with their sheets"
