"""Invoking aspects on a roll: who may, with what, and what it costs."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.core.games import GM
from bot.rules.heist import fate
from bot.rules.heist.facts import Event, Result
from bot.rules.heist.game import Game
from bot.rules.heist.records import Aspect, Guard, Roll
from bot.rules.heist.terms import BONUS as BONUS
from bot.rules.heist.terms import STYLE, Happened, Mood, Party, Verb

_MOODS = {Mood.SUSPICIOUS: "Suspicious", Mood.ALERTED: "Alerted!"}


class Invokable(NamedTuple):
    name: str
    free: bool
    source: Aspect | Guard | None = None
    """What holds its free invokes."""


def open_roll(game: Game, actor: int) -> Roll | None:
    """The roll that an actor's invoke would be for: the one that the table waits on, or else their own casing."""
    play = game.play
    if play.roll or play.hit or not GM < actor < len(play.members):
        return play.roll
    return play.members[actor].casing


def available(game: Game, roll: Roll, party: Party) -> list[Invokable]:
    """What one side could invoke now, the free ones first. An aspect can be paid for once a roll."""
    candidates = _on_the_board(game, roll, party)
    sheet = game.sheets[roll.member]
    if party is Party.CREW:
        purse, others = sheet.fate_points, list(sheet.aspects)
    else:
        candidates += _guards_moods(game, roll)
        purse, others = game.play.gm_fate_points, [consequence.text for consequence in sheet.consequences]
    if roll.guard is not None:
        others += game.guard_aspects(roll.guard)
    others += [detail.text for detail in game.house.details if detail.known]
    if party is Party.HOUSE:
        others += sheet.aspects

    free = [one for one in candidates if one.free]
    if not purse:
        return free
    skipped = {*roll.paid, *(one.name for one in free)}
    names = dict.fromkeys([*(one.name for one in candidates), *others])
    return free + [Invokable(name, free=False) for name in names if name not in skipped]


def _on_the_board(game: Game, roll: Roll, party: Party) -> list[Invokable]:
    found = []
    for aspect in game.play.aspects:
        theirs = aspect.crew == (party is Party.CREW)
        applies = aspect.member in (None, roll.member) and aspect.guard in (None, roll.guard)
        if theirs and applies and (aspect.free or not aspect.boost):
            found.append(Invokable(aspect.name, aspect.free > 0, aspect))
    return found


def _guards_moods(game: Game, roll: Roll) -> list[Invokable]:
    zone = game.play.members[roll.member].zone
    found = []
    for guard in game.play.guards:
        involved = guard.number == roll.guard or zone in (guard.zone, guard.disturbance)
        if involved and guard.mood is not Mood.CALM:
            name = f"{game.guard_name(guard.number)}: {_MOODS[guard.mood]}"
            found.append(Invokable(name, guard.invokes > 0, guard))
    return found


def may_invoke(game: Game, roll: Roll) -> Party | None:
    """The side that is to be asked next. None when neither is, and the roll stands."""
    for party in _order_of_asking(roll):
        if not roll.effort(party).stands and _worth_asking(game, roll, party):
            return party
    return None


def _worth_asking(game: Game, roll: Roll, party: Party) -> bool:
    """Ruling: the GM is not stopped for a character's own aspects alone, which would be on every roll."""
    if party is Party.CREW:
        sheet = game.sheets[roll.member]
        return bool((sheet.fate_points and sheet.aspects and not roll.paid) or available(game, roll, party))
    if not (game.play.gm_prompts or game.computer_gm):
        return False
    choices = available(game, roll, party)
    if game.computer_gm and BONUS * (free_invokes(choices) + paid_invokes(game, roll, party, choices)) < roll.lead:
        # The computer invokes only to turn a roll, so there is no need to ask it when it cannot.
        return False
    return any(choice.free or choice.name not in game.sheets[roll.member].aspects for choice in choices)


def free_invokes(choices: Sequence[Invokable]) -> int:
    sources = [choice.source for choice in choices if choice.free and choice.source]
    return sum([source.invokes if isinstance(source, Guard) else source.free for source in sources])


def paid_invokes(game: Game, roll: Roll, party: Party, choices: Sequence[Invokable]) -> int:
    """How many of the choices one side has the fate points for."""
    purse = game.sheets[roll.member].fate_points if party is Party.CREW else game.play.gm_fate_points
    return min(purse, len([choice for choice in choices if not choice.free]))


def _order_of_asking(roll: Roll) -> list[Party]:
    """The side that is losing or tying, and then a winner who could do better."""
    actor, defender = (Party.CREW, Party.HOUSE) if roll.crew_acts else (Party.HOUSE, Party.CREW)
    if roll.shifts < 0:
        return [actor]
    if roll.shifts == 0:
        return [actor, defender]
    could_do_better = roll.verb is Verb.STRIKE or (roll.shifts < STYLE and roll.verb is not Verb.DETECT)
    return [defender, actor] if could_do_better else [defender]


def invoke(game: Game, roll: Roll, party: Party, chosen: Invokable, *, reroll: bool) -> None:
    _pay(game, roll, party, chosen)
    effort = roll.effort(party)
    if reroll:
        effort.faces = fate.faces(game.dice)
    else:
        effort.invoked += BONUS
    roll.crew.stands = roll.house.stands = False
    what = Happened.REROLLED if reroll else Happened.INVOKED
    member = roll.member if party is Party.CREW else None
    game.note(Event(what, member, number=0 if chosen.free else 1, text=chosen.name))
    game.note(Event(Happened.ROLLED, roll=Result.of(roll)))


def _pay(game: Game, roll: Roll, party: Party, chosen: Invokable) -> None:
    if isinstance(chosen.source, Guard):
        chosen.source.invokes -= 1
    elif isinstance(chosen.source, Aspect):
        chosen.source.free -= 1
        game.play.aspects = [aspect for aspect in game.play.aspects if aspect.free or not aspect.boost]
    elif party is Party.CREW:
        game.gain_fate(roll.member, -1)
    else:
        game.play.gm_fate_points -= 1
        sheet = game.sheets[roll.member]
        if chosen.name in (*sheet.aspects, *(consequence.text for consequence in sheet.consequences)):
            game.play.members[roll.member].fate_owed += 1
    if not chosen.free:
        roll.paid.append(chosen.name)
