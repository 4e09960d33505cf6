"""What each actor may do now. The buttons, Run sentries and the tests all choose from these lists.

A move's target is a square, a figure, a facing or an answer. Its detail is which decoy acts, or for a shove the square.
"""

from collections.abc import Callable
from functools import cache

from bot.core.games import GM, Move
from bot.rules.raid.checks import Skill
from bot.rules.raid.game import Game
from bot.rules.raid.geometry import Facing, Line
from bot.rules.raid.records import Ending, Measure, Picking, Question, Status, Verb

NO, YES = 0, 1
KEEP_DECOYS = 2
"""The answer that gives up the action. Lower answers name the decoy to give up."""


def legal(game: Game, actor: int) -> list[Move]:
    """While a question waits, the only moves are its answers, and the first is the default."""
    play = game.play
    if play.ending:
        return []
    if play.prompts:
        return _answers(game) if actor == play.prompts[0].figure else []
    if actor == GM:
        rulings = [
            Move(Verb.RULE, GM, i, down) for i, figure in enumerate(play.figures) if figure.hit for down in (YES, NO)
        ]
        endings = [Move(Verb.END, GM, number) for number in range(len(Ending))]
        runnable = bool(game.side(intruders=True) and (play.intruders_turn or game.to_be_run()))
        return [*[Move(Verb.RUN)] * runnable, *rulings, *endings]
    figure = play.figures[actor]
    if figure.status is not Status.ACTIVE:
        return []
    shoves = [
        move
        for i, other in enumerate(play.figures)
        if other.shovable and figure.intruder
        for move in _shoves(game, actor, i)
    ]
    if figure.done or figure.intruder != play.intruders_turn:
        return shoves
    return [*(_intruder(game, actor) if figure.intruder else _sentry(game, actor)), *shoves, Move(Verb.DONE, actor)]


def waiting_for(game: Game) -> list[int]:
    play = game.play
    if play.ending or play.prompts:
        return [prompt.figure for prompt in play.prompts[:1] if not play.ending]
    yet = [index for index in game.side(intruders=play.intruders_turn) if not play.figures[index].done]
    by_hand = play.intruders_turn or play.aware or play.players_watch
    return yet if yet and by_hand else [GM]


def _answers(game: Game) -> list[Move]:
    prompt = game.play.prompts[0]
    decoys = range(len(game.play.figures[prompt.figure].spots))
    answers = {
        Question.DUCK: [YES, NO],
        Question.REVEAL: [NO, YES],
        Question.SHOVE: [YES],
        Question.GIVE_UP: [KEEP_DECOYS, *decoys],
        Question.LOSE: list(decoys),
    }[prompt.question]
    shoves = _shoves(game, prompt.figure, prompt.other) if prompt.question is Question.SHOVE else []
    return [*(Move(Verb.ANSWER, prompt.figure, answer) for answer in answers), *shoves]


def _shoves(game: Game, actor: int, sentry: int) -> list[Move]:
    """The nearest squares come first. A menu may not hold the furthest, but a second shove reaches them."""
    places = shove_routes(game, sentry)
    return [
        *(Move(Verb.TURN, actor, sentry, facing) for facing in Facing),
        *(Move(Verb.SHOVE, actor, sentry, s) for s in sorted(places, key=lambda s: (len(places[s]), s))),
    ]


def shove_routes(game: Game, sentry: int) -> dict[int, list[int]]:
    """Ruling: never through a shut door, since the choice would show which are locked."""
    figure = game.play.figures[sentry]
    barred = game.barred(sentry) | set(game.play.shut)
    found = game.ground.paths(figure.spots[0], sum(figure.movement), barred)
    return {square: path for square, path in found.items() if path}


def exposure(game: Game, index: int, spot: int) -> Callable[[list[int]], bool]:
    """Whether the last step of a decoy's path is seen. A door on the way stays open, and may show either decoy."""
    spots, shut, watched = game.play.figures[index].spots, frozenset(game.play.shut), cache(game.watched)

    def seen(path: list[int]) -> bool:
        *_, here, there = spots[spot], *path
        at_risk = [there, here, *spots[:spot], *spots[spot + 1 :]] if there in shut else [there]
        return any(watched(square, shut.intersection(path)) for square in at_risk)

    return seen


def steps_seen(seen: Callable[[list[int]], bool], path: list[int]) -> int:
    return sum(seen(path[: length + 1]) for length in range(len(path)))


def routes(game: Game, index: int, spot: int) -> dict[int, list[int]]:
    """The safest path to each square that one decoy can reach, from only what its side knows."""
    figure = game.play.figures[index]
    movement = figure.movement[spot] if figure.movement else game.score(index, Skill.SPEED)
    barred, start = game.barred(index), figure.spots[spot]
    if not figure.intruder:
        found = game.ground.paths(start, movement, barred)
    else:
        seen, traps = exposure(game, index, spot), [s for s in game.play.traps if game.knows(Measure.TRAP, s)]
        stops = [*game.chart.where("EX"), *traps]
        found = game.ground.paths(start, movement, barred, stops, lambda path: seen(path) + (path[-1] in traps))
    return {square: path for square, path in found.items() if path}


def _walking(game: Game, actor: int) -> list[Move]:
    play, figure, moves = game.play, game.play.figures[actor], []
    occupied = {spot for other in play.figures if other.status is not Status.OUT for spot in other.spots}
    for spot, at in enumerate(figure.spots):
        if figure.movement[spot] if figure.movement else figure.action:
            moves += [Move(Verb.GO, actor, square, spot) for square in sorted(routes(game, actor, spot))]
            doors = (door for door in game.ground.steps(at) if door in game.chart.doors)
            moves += [Move(Verb.DOOR, actor, door, spot) for door in doors if door not in occupied | game.barred(actor)]
    return moves


def _attacks(game: Game, actor: int) -> list[Move]:
    """Ruling: any line will do for an attack, but a decoy must be within reach."""
    figure, ground = game.play.figures[actor], game.ground
    return [
        Move(Verb.ATTACK, actor, enemy, spot if figure.intruder else theirs)
        for enemy in game.side(intruders=not figure.intruder)
        for spot, at in enumerate(figure.spots)
        for theirs, there in enumerate(game.play.figures[enemy].spots)
        if (ground.in_reach(at, there) if game.play.figures[enemy].hidden else not ground.blocked(at, there))
    ]


def _intruder(game: Game, actor: int) -> list[Move]:
    play, figure, ground = game.play, game.play.figures[actor], game.ground
    moves = _walking(game, actor)

    def within_reach(verb: Verb, squares: dict[int, int]) -> list[Move]:
        near = {
            target: spot
            for target, s in squares.items()
            for spot, at in enumerate(figure.spots)
            if ground.in_reach(at, s)
        }
        return [Move(verb, actor, target, spot) for target, spot in near.items()]

    if figure.snap:
        fallen = {i: other.spots[0] for i, other in enumerate(play.figures) if other.status is Status.DOWN}
        moves += within_reach(Verb.TAKE, fallen)
    if not figure.action:
        return moves
    moves += within_reach(Verb.OBJECTIVE, {s: s for s in game.chart.where("O") if s not in play.taken})
    if play.picking is not Picking.KEY:
        moves += within_reach(Verb.UNLOCK, {door: door for door in play.locked if game.knows(Measure.LOCK, door)})
    seen = any(ground.line(sentry.spots[0], sentry.facing, figure.spots[0]) is Line.CLEAR for sentry in game.watchers())
    if len(figure.spots) == 1 and not seen and game.hiding_places(actor, figure.spots[0], including=False):
        moves.append(Move(Verb.VANISH, actor))
    if not play.aware:
        moves += [
            Move(Verb.DISTRACT, actor, i)
            for i in game.side(intruders=False)
            if not play.figures[i].asleep and not play.figures[i].done
        ]
    return [*moves, *_attacks(game, actor), Move(Verb.SEARCH, actor)]


def _sentry(game: Game, actor: int) -> list[Move]:
    play, figure = game.play, game.play.figures[actor]
    if figure.asleep or (not play.aware and figure.action):
        return [Move(Verb.CHECK, actor)] * figure.action
    moves = _walking(game, actor) + [Move(Verb.FACE, actor, facing) for facing in Facing if facing is not figure.facing]
    if play.aware and figure.snap:
        hidden = ((i, play.figures[i]) for i in game.side(intruders=True) if play.figures[i].hidden)
        moves += [
            Move(Verb.SPOT, actor, index, spot)
            for index, other in hidden
            for spot, there in enumerate(other.spots)
            if not game.ground.blocked(figure.spots[0], there)
        ]
    return moves + (_attacks(game, actor) if play.aware and figure.action else [])
