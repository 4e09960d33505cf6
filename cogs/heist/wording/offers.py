"""Moves in plain text, for buttons and menus."""

from collections.abc import Sequence

from bot.core.names import MAX_NAME
from bot.core.text import listed, shorten, signed
from bot.rules.heist.terms import TAKEN_OUT, Heading, Verb
from bot.rules.heist.view.board import ZoneView
from bot.rules.heist.view.offers import HeistOffer
from bot.ui.checks import chances
from cogs.heist.wording.pages import SEVERITIES

_LABELS = {
    Verb.BEGIN: "Begin",
    Verb.AUTHORITY: "Claim authority in {subject}",
    Verb.WALK: "Go to {subject}",
    Verb.DASH: "Dash to {subject}",
    Verb.TASK: "{subject}",
    Verb.CALM: "Put {subject} at ease",
    Verb.ATTACK: "Attack {subject}",
    Verb.HIDE_BODY: "Hide the body",
    Verb.NO_BODY: "Leave no body",
    Verb.DISARM: "Disable the alarm",
    Verb.OVERCOME: "Overcome something else",
    Verb.ADVANTAGE: "Create an advantage",
    Verb.HELP: "Help {subject}",
    Verb.CONCEDE: "Concede",
    Verb.STAND: "Let it stand ({subject})",
    Verb.PATROL: "{subject}: go to {other}",
    Verb.DETECT: "{subject}: detect {other}",
    Verb.STRIKE: "{subject}: attack {other}",
    Verb.SOUND: "{subject}: sound the alarm",
    Verb.HOLD: "{subject}: stay put",
    Verb.END: "End the heist",
}


def label(offer: HeistOffer) -> str:
    """A move without its skill."""
    move = offer.move
    match move.verb:
        case Verb.LAY_OUT if move.target:
            return "Place by hand"
        case Verb.LAY_OUT:
            return "Lay out the rest" if offer.switched_on else "Lay out the cards"
        case Verb.PLACE:
            return f"{list(Heading)[move.detail].title()} of {offer.subject}"
        case Verb.RUN:
            return "Run guards, skip the House" if move.target else "Run guards"
        case Verb.RULE_ON_BODY:
            return f"No body in {offer.subject}" if move.detail else f"The body stays in {offer.subject}"
        case Verb.PASS:
            return "Stay here" if offer.switched_on else "Pass"
        case Verb.HEAD:
            return "Wait here until something happens" if offer.switched_on else f"Head for {offer.subject}"
        case Verb.PROMPTS:
            return f"Turn my invoke prompts {'off' if offer.switched_on else 'on'}"
        case Verb.INVOKE | Verb.REROLL:
            return invoke(offer.subject, free=offer.free, stunt=offer.stunt)
        case Verb.ABSORB if move.target == TAKEN_OUT:
            return "Be taken out"
        case Verb.ABSORB:
            return absorption(offer.box, offer.slots)
    return _LABELS[Verb(move.verb)].format(subject=offer.subject, other=offer.other)


def invoke(name: str, *, free: bool, stunt: bool) -> str:
    cost = "free" if free else "fate point"
    return f"{shorten(name, MAX_NAME)} ({'stunt' if stunt else cost})"


def absorption(box: int, slots: Sequence[int]) -> str:
    stress = [f"box {box}"] if box else []
    return " + ".join(stress + [SEVERITIES[shifts] for shifts in slots]).capitalize()


def skill(offer: HeistOffer) -> str:
    rated = f"{offer.skill} {signed(offer.rating)}"
    return f"{rated}, {signed(offer.help)} help" if offer.help else rated


def worth_of_help(offer: HeistOffer) -> str:
    if not offer.helps_with:
        return "Adds nothing: you have no skill at +1 or better"
    return f"Adds 1 only to {listed(offer.helps_with, 'or')}"


def odds(offer: HeistOffer) -> str:
    return chances(offer.odds).replace("Success with style", "Style") if offer.odds else ""


def skill_and_odds(offer: HeistOffer) -> str:
    return f"{skill(offer)}: {odds(offer)}" if offer.odds else skill(offer)


def what_lies_in(zone: ZoneView) -> str:
    facts = [guard.name for guard in zone.guards]
    if zone.task and not zone.task.done:
        facts.append(zone.task.text)
    if zone.alarm:
        facts.append(zone.alarm)
    return " · ".join(facts)
