"""Heading for a square, turn after turn, until the intruder arrives or something happens."""

from bot.core.games import Move
from bot.rules.raid import heading, intruding
from bot.rules.raid.facts import Event
from bot.rules.raid.game import Game
from bot.rules.raid.records import Errand
from bot.rules.raid.terms import Halt, Happened, Landmark

_PATIENCE = 4
"""Turns in a row that get no nearer. Sentries on the move could otherwise send an intruder to and fro for ever."""


def begin(game: Game, move: Move) -> None:
    landmark = heading.landmark_at(game.known, move.target)
    game.play.figures[move.actor].errand = Errand(move.target, landmark)
    game.note(Event(Happened.HEADING, move.actor, move.target, text=landmark))


def due(game: Game) -> int | None:
    """The next intruder whose errand has a move to make."""
    play = game.play
    if play.ending or play.prompts or not play.intruders_turn:
        return None
    return next((index for index in game.yet_to_act() if play.figures[index].errand), None)


def go_on(game: Game, index: int) -> None:
    """Walk one decoy, or else end the turn or the errand."""
    figure = game.play.figures[index]
    if not (errand := figure.errand):
        return
    if _is_forestalled(game, index, errand):
        game.interrupt(index, Halt.DONE)
        return
    ahead = heading.plan(game, index, errand.goal)
    if ahead.walk and figure.action and _is_going_nowhere(errand, ahead.steps):
        game.interrupt(index, Halt.NO_NEARER)
    elif ahead.walk:
        _walk(game, ahead.walk)
    elif ahead.arrived and (figure.action or not ahead.steps):
        figure.errand = None
        game.note(Event(Happened.ARRIVED, index, errand.goal, text=errand.landmark))
        figure.done = not figure.action
    elif figure.action:
        game.interrupt(index, Halt.NO_NEARER if ahead.halt is Halt.SPENT else ahead.halt)
    else:
        figure.done = True


def _is_forestalled(game: Game, index: int, errand: Errand) -> bool:
    if errand.landmark is Landmark.KEY:
        return errand.goal not in game.play.keys and errand.goal not in game.play.figures[index].spots
    return errand.landmark is Landmark.OBJECTIVE and errand.goal in game.play.taken


def _is_going_nowhere(errand: Errand, steps: int) -> bool:
    """Counts this turn."""
    if errand.nearest is None or steps < errand.nearest:
        errand.nearest, errand.stalled = steps, 0
    else:
        errand.stalled += 1
    return errand.stalled >= _PATIENCE


def _walk(game: Game, walk: Move) -> None:
    figure = game.play.figures[walk.actor]
    before = (figure.action, list(figure.movement))
    game.end_shoving()
    game.look()
    intruding.begin(game, walk)
    if (figure.action, figure.movement) == before:
        # Something unknown stopped the very first step, and would stop it again.
        game.interrupt(walk.actor, Halt.NO_NEARER)
