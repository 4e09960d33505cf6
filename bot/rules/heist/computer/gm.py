"""The computer as the GM, between rolls."""

from bot.core.games import Choice
from bot.rules.heist.computer.reckoning import is_hopeless
from bot.rules.heist.terms import Verb
from bot.rules.heist.view.seat import DirectionView, Legal, PlanningView


def set_up(seen: PlanningView, legal: Legal) -> Choice | None:
    """Before the first exchange, for any seat. People are left to write their own tasks."""
    if not seen.gms:
        return next((Choice(move, "Any place will do for this card.") for move in legal.moves(Verb.PLACE)), None)
    if seen.people and seen.tasks_to_write:
        return None
    for verb, reason in (
        (Verb.PLACE, "Any place will do for this card."),
        (Verb.LAY_OUT, "The plan is ready, so the cards can go down."),
        (Verb.BEGIN, "The cards are down, so the heist can begin."),
    ):
        if moves := legal.moves(verb):
            return Choice(moves[0], reason)
    return None


def direct(seen: DirectionView, legal: Legal) -> Choice | None:
    scene = seen.scene
    if scene and scene.bodies and (rulings := legal.moves(Verb.RULE_ON_BODY)):
        agree, refuse = rulings[:2]
        zone = scene.bodies[agree.target]
        if any(guard.zone in (zone, *scene.floor.neighbours[zone]) for guard in scene.guards):
            return Choice(refuse, "Another guard is too near for there to be time to drag it away.")
        return Choice(agree, "No other guard is near, so there is time to drag it away.")
    if not seen.crew_is_done:
        return None
    if seen.finished:
        return _do(legal, Verb.END, "Nobody is left inside.")
    if scene and scene.crew and seen.crew_is_idle and is_hopeless(scene):
        return _do(legal, Verb.END, "The crew has given up.")
    return _do(legal, Verb.RUN, "Everyone has had their turn.")


def _do(legal: Legal, verb: Verb, reason: str) -> Choice | None:
    move = legal.move(verb)
    return Choice(move, reason) if move else None
