"""Moves in plain text, for buttons and menus."""

from bot.rules.raid import geometry
from bot.rules.raid.terms import KEEP_DECOYS, YES, Ending, Facing, Question, Verb
from bot.rules.raid.view.offers import Chance, RaidOffer
from bot.ui.checks import chances
from cogs.raid.wording.pages import squares

LABELS = {
    Verb.GO: "Go to {square}",
    Verb.UNLOCK: "Unlock the door at {square}",
    Verb.OBJECTIVE: "Do the objective at {square}",
    Verb.TAKE: "Search {other} for keys",
    Verb.VANISH: "Vanish",
    Verb.ATTACK: "Attack {other}",
    Verb.DISTRACT: "Distract {other}",
    Verb.SEARCH: "Look for traps",
    Verb.CHECK: "Check perception",
    Verb.DONE: "End turn",
    Verb.ONWARD: "Carry on",
}


def label(offer: RaidOffer) -> str:
    move, other = offer.move, offer.other
    match move.verb:
        case Verb.DOOR:
            return f"{'Open' if offer.opens else 'Shut'} the door at {geometry.name(move.target)}"
        case Verb.ATTACK if offer.surprise and offer.square is not None:
            return f"Surprise {other} from {geometry.name(offer.square)}"
        case Verb.ATTACK | Verb.SPOT if offer.square is not None:
            return f"{move.verb.title()} the decoy at {geometry.name(offer.square)}"
        case Verb.VANISH:
            return f"Vanish, to {squares(sorted(offer.decoys))}{': seen' if offer.seen else ''}"
        case Verb.OBJECTIVE | Verb.UNLOCK if offer.loses is not None:
            deed = LABELS[Verb(move.verb)].format(square=geometry.name(move.target))
            return f"{deed}, losing the decoy at {geometry.name(offer.loses)}"
        case Verb.HEAD:
            return f"Head for {offer.landmark.at(move.target)}"
        case Verb.SHOVE:
            return f"Move {other} to {geometry.name(move.detail)}"
        case Verb.TURN:
            return f"Turn {other} {Facing(move.detail)}"
        case Verb.FACE:
            return f"Face {Facing(move.target)}"
        case Verb.RUN:
            return str(offer.run)
        case Verb.RULE:
            return f"{other} is down" if move.detail == YES else f"{other} stands"
        case Verb.END:
            return list(Ending)[move.target]
        case Verb.ANSWER:
            return _answer(offer) + (", and lose the action" if offer.forfeits else "")
    return LABELS[Verb(move.verb)].format(square=geometry.name(move.target), other=other)


def _answer(offer: RaidOffer) -> str:
    answer = offer.move.target
    square = "" if offer.square is None else geometry.name(offer.square)
    match offer.question:
        case Question.DUCK:
            return "Duck" if answer == YES else "Do not duck"
        case Question.REVEAL:
            return f"Be revealed at {square}" if answer == YES else "Stay hidden"
        case Question.SHOVE:
            return "Leave it facing away"
        case Question.WHERE:
            return f"Be revealed at {square}"
    if answer == KEEP_DECOYS:
        return "Give up the action"
    return f"Lose the decoy at {square}" if square else "Be revealed, and act"


def odds(chance: Chance | None) -> str:
    return f"{chance.skill} {chance.target}: {chances(chance.odds)}" if chance else ""
