"""The GM's last word. Each change that changes anything is noted, so that the table is told just what it was."""

from bot.core import UserError
from bot.rules.raid import geometry
from bot.rules.raid.facts import Event
from bot.rules.raid.game import Game
from bot.rules.raid.terms import Facing, Halt, Happened, Measure, Skill, Status

_STATUS_EVENTS = {Status.ACTIVE: Happened.RETURNED, Status.DOWN: Happened.DOWN, Status.OUT: Happened.REMOVED}


def place(game: Game, index: int, square: int) -> None:
    figure = game.play.figures[index]
    if figure.spots != [square]:
        figure.spots, figure.movement, figure.shovable = [square], [], False
        game.note(Event(Happened.PLACED, index, square))


def face(game: Game, index: int, facing: Facing) -> None:
    figure = game.play.figures[index]
    if figure.facing is not facing:
        figure.facing = facing
        game.note(Event(Happened.TURNED, index, number=facing))


def set_status(game: Game, index: int, status: Status) -> None:
    figure = game.play.figures[index]
    if figure.status is not status:
        figure.status = status
        game.note(Event(_STATUS_EVENTS[status], index))
        game.interrupt(index, Halt.CHOSEN)


def set_asleep(game: Game, index: int, *, asleep: bool) -> None:
    figure = game.play.figures[index]
    if figure.asleep != asleep:
        figure.asleep = asleep
        game.note(Event(Happened.SLEPT if asleep else Happened.WOKE, index))


def set_light(game: Game, index: int, *, light: bool) -> None:
    figure = game.play.figures[index]
    if figure.light != light:
        figure.light = light
        game.note(Event(Happened.TOOK_LIGHT if light else Happened.LOST_LIGHT, index))


def set_hidden(game: Game, index: int, *, hidden: bool) -> None:
    figure = game.play.figures[index]
    if not figure.intruder:
        raise UserError("Only an intruder can be hidden.")
    if hidden and not figure.hidden:
        figure.hidden = True
        game.note(Event(Happened.VANISHED, index))
    elif figure.hidden and not hidden:
        game.reveal(index, figure.spots[0])


def set_score(game: Game, index: int, skill: Skill, score: int) -> None:
    figure = game.play.figures[index]
    if figure.character is not None:
        raise UserError("A character's scores are on their sheet.")
    if game.score(index, skill) != score:
        figure.scores[skill] = score
        game.note(Event(Happened.SCORE_SET, index, number=score, text=skill, secret=True))


def toggle_light(game: Game, square: int) -> None:
    added = _toggle(game.play.lights, square)
    game.note(Event(Happened.LIGHT_ADDED if added else Happened.LIGHT_REMOVED, square=square))


def toggle_door(game: Game, square: int) -> None:
    if square not in game.chart.doors:
        raise UserError(f"There is no door at {geometry.name(square)}.")
    shut = _toggle(game.play.shut, square)
    game.play.locked.pop(square, None)
    game.play.unnoticed.pop(square, None)
    game.note(Event(Happened.DOOR_SHUT if shut else Happened.DOOR_OPENED, square=square))


def toggle_trap(game: Game, square: int) -> None:
    """The players are told only of a trap that their map shows."""
    laid = _toggle(game.play.traps, square)
    on_their_map = game.play.players_watch or (not laid and game.knows(Measure.TRAP, square))
    game.play.known = [one for one in game.play.known if (one.measure, one.square) != (Measure.TRAP, square)]
    game.note(Event(Happened.TRAP_LAID if laid else Happened.TRAP_REMOVED, square=square, secret=not on_their_map))


def _toggle(squares: list[int], square: int) -> bool:
    """Gives whether the square is now among them."""
    squares[:] = sorted(set(squares) ^ {square})
    return square in squares
