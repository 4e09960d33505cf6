"""Invoking aspects on a roll: who may, with what, and what it costs."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from bot.core import Dice
from bot.core.games import GM
from bot.rules.heist import fate, orders
from bot.rules.heist.facts import Event, Result
from bot.rules.heist.fate import FateSheet
from bot.rules.heist.game import Asking, Game
from bot.rules.heist.game import Invokable as Invokable
from bot.rules.heist.records import Aspect, Effort, Guard, Roll
from bot.rules.heist.terms import (
    ALERTED,
    ALWAYS,
    CALM,
    CREW,
    HOUSE,
    STYLE,
    Ask,
    Happened,
    Mood,
    Party,
    Verb,
)
from bot.rules.heist.terms import BONUS as BONUS

S = TypeVar("S")

_MOODS = {Mood.SUSPICIOUS: "Suspicious", ALERTED: "Alerted!"}


def open_roll(game: Game, actor: int) -> Roll | None:
    """The roll that an actor's invoke would be for: the one that the table waits on, or else their own casing."""
    play = game.play
    if play.roll or play.hit or not GM < actor < len(play.members):
        return play.roll
    return play.members[actor].casing


def available(game: Game, roll: Roll, party: Party) -> list[Invokable]:
    """What one side could invoke now, the free ones first. An aspect can be paid for once a roll."""
    if game.asking and game.asking.roll is roll and game.asking.party is party:
        return game.asking.choices
    return _with_paid(game, roll, party, _in_play(game, roll, party))


def _in_play(game: Game, roll: Roll, party: Party) -> list[Invokable]:
    """The side's own aspects on the board, and for the GM the guards' moods."""
    crews, found = party is CREW, []
    for aspect in game.play.aspects:
        if aspect.crew != crews or (aspect.boost and not aspect.free):
            continue
        if aspect.member in (None, roll.member) and aspect.guard in (None, roll.guard):
            found.append(Invokable(aspect.name, aspect.free > 0, aspect))
    if crews:
        return found
    zone = game.play.members[roll.member].zone
    for guard in game.play.guards:
        if guard.mood is not CALM and (guard.number == roll.guard or zone in (guard.zone, guard.disturbance)):
            found.append(Invokable(f"{game.guard_name(guard.number)}: {_MOODS[guard.mood]}", guard.invokes > 0, guard))
    return found


def _with_paid(game: Game, roll: Roll, party: Party, in_play: list[Invokable]) -> list[Invokable]:
    sheet = game.sheets[roll.member]
    choices = [one for one in in_play if one.free]
    if sheet.fate_points if party is CREW else game.play.gm_fate_points:
        add_paid(choices, _to_pay_for(game, roll, party, in_play), roll.paid)
    if sheet.stunts and party is CREW:
        # They come last, since the computer takes the first choice and cannot judge whether a stunt applies.
        choices += stunts_for(sheet, roll.crew)
    return choices


def _to_pay_for(game: Game, roll: Roll, party: Party, in_play: list[Invokable]) -> list[str]:
    sheet = game.sheets[roll.member]
    names = [one.name for one in in_play]
    names += sheet.aspects if party is CREW else [consequence.text for consequence in sheet.consequences]
    if roll.guard is not None:
        names += game.guard_aspects(roll.guard)
    names += [detail.text for detail in game.house.details if detail.known]
    if party is HOUSE:
        names += sheet.aspects
    return names


def add_paid(choices: list[Invokable], names: Iterable[str], paid: list[str]) -> None:
    """Offer each aspect for a fate point, unless it has been paid for on this roll or is among the free choices."""
    skipped = paid + [one.name for one in choices]
    for name in names:
        if name not in skipped:
            skipped.append(name)
            choices.append(Invokable(name, False))


def stunts_for(sheet: FateSheet, effort: Effort) -> list[Invokable]:
    """Those for the skill that was rolled. Whether the narrow case applies is for the table to say."""
    unused = (stunt for stunt in sheet.stunts if stunt.name not in effort.stunts)
    return [Invokable(stunt.name, True, stunt=True) for stunt in unused if stunt.skill == effort.skill]


def may_invoke(game: Game, roll: Roll) -> Party | None:
    """The side that is to be asked next. None when neither is, and the roll stands."""
    asking = game.asking or next_to_ask(game, roll)
    return asking.party if asking else None


def next_to_ask(game: Game, roll: Roll) -> Asking | None:
    lead = roll.lead
    for party in _order_of_asking(roll, lead):
        if party is CREW:
            choices = [] if roll.crew.stands else _with_paid(game, roll, CREW, _in_play(game, roll, CREW))
        else:
            choices = [] if roll.house.stands else _worth_asking_the_gm(game, roll, lead)
        if choices and _is_to_be_asked(game, roll, party, choices):
            return Asking(roll, party, choices)
    return None


def _is_to_be_asked(game: Game, roll: Roll, party: Party, choices: Sequence[Invokable]) -> bool:
    if party is HOUSE and (game.computer_gm or not game.play.gm_prompts):
        return True
    order = orders.on_invokes(game, roll.member if party is CREW else GM)
    if order is ALWAYS:
        return True
    affordable = free_invokes(choices) + paid_invokes(game, roll, party, choices)
    affordable += sum(choice.stunt for choice in choices)
    return order is Ask.MATTERS and orders.could_turn(roll, party, affordable)


def is_automatic(game: Game) -> bool:
    """Ruling: with the GM's prompts off, the guards still invoke when they try to detect someone.

    A House that never invoked would play as if its Security were more than a point lower.
    """
    return not game.play.gm_prompts and not game.computer_gm


def _worth_asking_the_gm(game: Game, roll: Roll, lead: int) -> list[Invokable]:
    """Ruling: the GM is not stopped for a character's own aspects alone, which would be on every roll."""
    play = game.play
    detecting = roll.verb is Verb.DETECT
    if not detecting and is_automatic(game):
        return []
    by_the_bot = game.computer_gm or not play.gm_prompts
    if by_the_bot and lead < 0:
        return []
    in_play = _in_play(game, roll, HOUSE)
    if by_the_bot:
        # The bot invokes only to win a roll, and pays only for one invoke on a guard's try at detection.
        pays = play.gm_fate_points > 0 and not roll.house.paid and detecting
        if lead >= BONUS * (free_invokes(in_play) + pays):
            return []
    choices, own = _with_paid(game, roll, HOUSE, in_play), game.sheets[roll.member].aspects
    return choices if any(choice.free or choice.name not in own for choice in choices) else []


def free_invokes(choices: Sequence[Invokable]) -> int:
    count = 0
    for choice in choices:
        if choice.free and choice.source:
            count += choice.source.invokes if isinstance(choice.source, Guard) else choice.source.free
    return count


def paid_invokes(game: Game, roll: Roll, party: Party, choices: Sequence[Invokable]) -> int:
    """How many of the choices one side has the fate points for."""
    purse = game.sheets[roll.member].fate_points if party is CREW else game.play.gm_fate_points
    return min(purse, len([choice for choice in choices if not choice.free]))


def _order_of_asking(roll: Roll, lead: int) -> list[Party]:
    actor, defender, shifts = (CREW, HOUSE, lead) if roll.crew_acts else (HOUSE, CREW, -lead)
    could_do_better = shifts > 0 and (roll.verb is Verb.STRIKE or (shifts < STYLE and roll.verb is not Verb.DETECT))
    return order_of_asking(actor, defender, shifts, could_do_better=could_do_better)


def order_of_asking(actor: S, defender: S, shifts: int, *, could_do_better: bool) -> list[S]:
    """The side that is losing or tying, and then a winner who could do better."""
    if shifts < 0:
        return [actor]
    if shifts == 0:
        return [actor, defender]
    return [defender, actor] if could_do_better else [defender]


def invoke(game: Game, roll: Roll, party: Party, chosen: Invokable, *, reroll: bool) -> None:
    game.asking = None
    _pay(game, roll, party, chosen)
    what = improve(roll.effort(party), chosen, game.dice, reroll=reroll)
    roll.crew.stands = roll.house.stands = False
    member = roll.member if party is CREW else None
    game.note(Event(what, member, number=0 if chosen.free else 1, text=chosen.name))
    game.note(Event(Happened.ROLLED, roll=Result.of(roll)))


def improve(effort: Effort, chosen: Invokable, dice: Dice, *, reroll: bool) -> Happened:
    if chosen.stunt:
        effort.stunts.append(chosen.name)
        return Happened.STUNT
    if reroll:
        effort.faces = fate.faces(dice)
        return Happened.REROLLED
    effort.invoked += BONUS
    return Happened.INVOKED


def is_about(sheet: FateSheet, name: str) -> bool:
    """A fate point that is paid to invoke such an aspect against its character is owed to them."""
    return name in (*sheet.aspects, *(consequence.text for consequence in sheet.consequences))


def _pay(game: Game, roll: Roll, party: Party, chosen: Invokable) -> None:
    if chosen.stunt:
        return
    if isinstance(chosen.source, Guard):
        chosen.source.invokes -= 1
    elif isinstance(chosen.source, Aspect):
        chosen.source.free -= 1
        game.play.aspects = [aspect for aspect in game.play.aspects if aspect.free or not aspect.boost]
    elif party is CREW:
        game.gain_fate(roll.member, -1)
    else:
        game.play.gm_fate_points -= 1
        if is_about(game.sheets[roll.member], chosen.name):
            game.play.members[roll.member].fate_owed += 1
    if not chosen.free:
        roll.paid.append(chosen.name)
        roll.effort(party).paid += 1
