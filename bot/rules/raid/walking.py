"""A figure's steps, and what it meets on the way."""

from msgspec.structs import replace

from bot.rules.raid import fog, geometry
from bot.rules.raid.facts import Event
from bot.rules.raid.game import Game
from bot.rules.raid.records import Doorway
from bot.rules.raid.terms import Halt, Happened, Measure, Sight, Status


def walk(game: Game, index: int, spot: int, path: list[int], *, turning: bool = True) -> None:
    """A step at a time. An intruder stops at the first thing that happens to it; a sentry knows of nothing."""
    figure, told = game.play.figures[index], len(game.events)
    start = figure.spots[spot]
    game.note(Event(Happened.MOVED, index, start, start))
    for square in path:
        if not _can_step(game, index, spot, square):
            game.note(Event(Happened.STOPPED, index, figure.spots[spot]))
            break
        if square in game.play.shut and not (work_door(game, index, spot, square) and _goes_on(game, index, spot)):
            break
        if turning and not figure.intruder:
            figure.facing = geometry.toward(figure.spots[spot], square)
        _step(game, index, spot, square)
        unseen = game.events[told].secret or not game.in_sight(index)
        game.events[told] = replace(game.events[told], square=square, secret=unseen)
        if figure.intruder and not _arrive(game, index, spot):
            break
        if not _goes_on(game, index, spot, arrived=square == path[-1]):
            break
    if game.events[told].square == start:
        del game.events[told]


def _can_step(game: Game, index: int, spot: int, square: int) -> bool:
    """A path is chosen from what is known, and may turn out to lead into a sentry or a door that has been shut."""
    figure = game.play.figures[index]
    cost = 2 if square in game.play.shut else 1
    if cost > figure.movement[spot] or square not in game.ground.steps(figure.spots[spot]):
        return False
    there = [one for one in game.play.figures if one.spots[0] == square]
    return not any(not one.intruder and one.status is Status.ACTIVE for one in there)


def _step(game: Game, index: int, spot: int, square: int) -> None:
    figure = game.play.figures[index]
    figure.spots[spot] = square
    figure.movement[spot] -= 1
    if figure.sight is Sight.SEEN and not game.in_sight(index):
        # The intruders saw which way it went.
        figure.sight, figure.mark = Sight.MARKED, fog.mark_of(figure)
        game.events.append(Event(Happened.LOST_SIGHT, index, square))


def _goes_on(game: Game, index: int, spot: int, *, arrived: bool = False) -> bool:
    """Test the decoys, and look about."""
    figure, prompts = game.play.figures[index], game.play.prompts
    before, at = (figure.hidden, len(figure.spots), len(prompts)), figure.spots[spot]
    sighted = game.sweep()
    if not figure.intruder:
        return True
    if before != (figure.hidden, len(figure.spots), len(prompts)):
        return False
    if sighted and not arrived:
        game.note(Event(Happened.STOPPED, index, at))
    return not sighted


def work_door(game: Game, index: int, spot: int, door: int) -> bool:
    """Open or shut it. Finding it locked costs nothing."""
    play, figure = game.play, game.play.figures[index]
    if door in play.locked and not game.has_key(figure, door):
        game.learn(Measure.LOCK, door)
        game.note(Event(Happened.LOCKED, index, door))
        game.interrupt(index, Halt.LOCK)
        return False
    change, in_sight = Happened.DOOR_OPENED if door in play.shut else Happened.DOOR_SHUT, game.sees(door)
    game.note(Event(change, square=door, secret=not in_sight))
    if not in_sight:
        play.unnoticed.setdefault(door, Doorway(door in play.shut, play.locked.get(door)))
    play.locked.pop(door, None)
    play.shut = sorted(set(play.shut) ^ {door})
    figure.movement[spot] -= 1
    return True


def _arrive(game: Game, index: int, spot: int) -> bool:
    """Whether the intruder can go on from this square."""
    figure = game.play.figures[index]
    square = figure.spots[spot]
    if not tread(game, index, spot):
        game.sweep()
        return False
    if game.chart.marks[square] in "EX":
        figure.status, figure.spots, figure.movement, figure.errand = Status.OUT, [square], [], None
        game.note(Event(Happened.LEFT, index, square))
        return False
    return True


def tread(game: Game, index: int, spot: int) -> bool:
    """An intruder or a decoy has come to a square. Gives whether it was free of traps."""
    play, figure = game.play, game.play.figures[index]
    square = figure.spots[spot]
    game.find_segments(figure)
    if square in play.keys:
        take_keys(game, index, play.keys.pop(square))
    if square not in play.traps:
        return True
    game.learn(Measure.TRAP, square)
    game.note(Event(Happened.TRAPPED, index, square))
    game.interrupt(index, Halt.TRAP)
    figure.movement = [0] * len(figure.spots)
    if figure.hidden:
        game.lose_decoy(index, spot)
    return False


def take_keys(game: Game, index: int, keys: str) -> None:
    figure = game.play.figures[index]
    figure.keys = "".join(sorted({*figure.keys, *keys}))
    game.note(Event(Happened.KEYS, index, number=len(keys)))
