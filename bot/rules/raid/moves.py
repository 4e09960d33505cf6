"""What each actor may do now. The buttons, Run sentries and the tests all choose from these lists.

A move's target is a square, a figure, a facing or an answer. Its detail is which decoy acts, or for a shove the square.
An intruder's moves are listed from the raid as the intruders know it, so they give nothing away.

A verb is first tested for an obstacle, which is also the reason for a refusal, and only then are its moves listed.
"""

from collections.abc import Callable, Iterable, Mapping

from bot.core.games import GM, NOT_POSSIBLE, Move
from bot.rules.raid import geometry, heading, intruding
from bot.rules.raid.game import Game
from bot.rules.raid.geometry import Line
from bot.rules.raid.paths import exposure as exposure
from bot.rules.raid.paths import routes as routes
from bot.rules.raid.paths import shove_routes, way
from bot.rules.raid.records import Figure
from bot.rules.raid.terms import EARSHOT, ON_THE_MAP, Ending, Facing, Measure, Picking, Question, Sight, Status, Verb
from bot.rules.raid.terms import KEEP_DECOYS as KEEP_DECOYS
from bot.rules.raid.terms import NO as NO
from bot.rules.raid.terms import YES as YES

_SHOVES = (Verb.TURN, Verb.SHOVE)
_WALKING = (Verb.GO, Verb.DOOR)
_INTRUDERS_ACTIONS = (Verb.OBJECTIVE, Verb.UNLOCK, Verb.VANISH, Verb.DISTRACT, Verb.ATTACK, Verb.SEARCH)
_INTRUDERS_VERBS = (Verb.ANSWER, *_WALKING, Verb.TAKE, *_INTRUDERS_ACTIONS, *_SHOVES, Verb.DONE)
_SENTRYS_VERBS = (Verb.ANSWER, Verb.CHECK, *_WALKING, Verb.FACE, Verb.SPOT, Verb.ATTACK, Verb.DONE)
_GMS_VERBS = (Verb.RUN, Verb.RULE, Verb.END)
_ERRANDS = (Verb.HEAD, Verb.ONWARD)
"""An intruder's too, but never listed: they only string together moves that are."""
_ALIKE_IN_FOG = (Verb.ANSWER, Verb.DONE)
"""Their moves depend on nothing that the fog hides."""

_NO_ACTION = "That figure has used its action in this turn."
_NO_SNAP = "That figure has used its snap in this turn."
_NOT_AMONG_THE_MOVES = {
    Verb.VANISH: "Vanishing takes fewer than two decoys, and no enemy with a clear line to you.",
    Verb.ATTACK: "An attack takes a line to an enemy. A decoy must be within reach.",
    Verb.OBJECTIVE: "That objective is done already, or out of reach.",
    Verb.UNLOCK: "That lock is open already or out of reach, or has had its one check in this round.",
    Verb.DISTRACT: f"A distraction takes a sentry who is awake and yet to act, in line or within {EARSHOT} squares.",
    Verb.SHOVE: "That sentry can no longer be shoved there.",
    Verb.TURN: "That sentry can no longer be shoved.",
}


def legal(game: Game, actor: int, *, walking: int | None = None) -> list[Move]:
    """While a question waits, the only moves are its answers, and the first is the default.

    With `walking`, only that decoy's walks are listed, or the last one's if it has been lost.
    """
    game, moves = game.known_to(actor), []
    for verb in _verbs(game, actor):
        if obstacle(game, actor, verb) is None:
            moves += _walks(game, actor, walking) if verb is Verb.GO else _MOVES[verb](game, actor)
    return moves


def of_verb(game: Game, actor: int, verb: Verb) -> list[Move]:
    if obstacle(game, actor, verb):
        return []
    return _MOVES[verb](game if verb in _ALIKE_IN_FOG else game.known_to(actor), actor)


def can_move(game: Game, actor: int) -> bool:
    return any(of_verb(game, actor, verb) for verb in (Verb.ANSWER, Verb.DONE, Verb.TURN))


def refusal(game: Game, move: Move) -> str | None:
    verb = move.verb if isinstance(move.verb, Verb) else Verb(move.verb)
    if reason := obstacle(game, move.actor, verb):
        return reason
    if verb is Verb.DONE:
        possible = move.target == move.detail == 0
    elif verb is Verb.GO:
        # Only this one path is worked out.
        can_walk = move.detail in _decoys_that_can_walk(game.play.figures[move.actor])
        possible = can_walk and way(game, move.actor, move.detail, move.target) is not None
    elif verb is Verb.DISTRACT:
        is_a_sentry = 0 <= move.target < len(game.play.figures) and not game.play.figures[move.target].intruder
        possible = is_a_sentry and not move.detail and _can_distract(game.known, move.actor, move.target)
    elif verb is Verb.TURN:
        possible = move.target in _shovable(game) and 0 <= move.detail < len(Facing)
    elif verb is Verb.SHOVE:
        possible = move.target in _shovable(game) and move.detail in shove_routes(game.known, move.target)
    elif verb is Verb.HEAD:
        return heading.refusal(game, move)
    elif verb is Verb.ONWARD:
        possible = game.play.figures[move.actor].errand is not None
    else:
        possible = move in of_verb(game, move.actor, verb)
    return None if possible else why_not(move)


def why_not(move: Move) -> str:
    """For a move that its verb does not offer, though nothing stands in the way of the verb itself."""
    if move.verb is Verb.GO:
        return f"There is no way to {geometry.name(move.target)} with the movement that is left this turn."
    if move.verb is Verb.VANISH and move.target != move.detail:
        return "Each new decoy needs a free square next to you, with no known trap."
    return _NOT_AMONG_THE_MOVES.get(Verb(move.verb), NOT_POSSIBLE)


def asked(game: Game) -> int | None:
    play = game.play
    return play.prompts[0].figure if play.prompts and not play.ending else None


def due(game: Game) -> list[int]:
    """Whose turn it is, leaving aside any question. Sentries who are out of sight are left to the GM."""
    play = game.play
    if play.ending:
        return []
    yet = game.yet_to_act()
    if not play.intruders_turn:
        yet = [index for index in yet if play.figures[index].sight is Sight.SEEN]
    by_hand = play.intruders_turn or play.aware or play.players_watch
    return yet if yet and by_hand else [GM]


def to_be_played(game: Game) -> list[int]:
    """In fog, the aware sentries whose turn is to come. Only the GM may know of them."""
    play = game.play
    if not (play.fog and play.aware) or play.intruders_turn or play.ending or play.prompts:
        return []
    return game.to_be_run()


def waiting_for(game: Game) -> list[int]:
    actor = asked(game)
    return due(game) if actor is None else [actor]


def default(game: Game, actor: int) -> Move | None:
    """The first answer, the end of a turn, or for the GM the sentries' turns."""
    for verb in (Verb.ANSWER, Verb.DONE, Verb.RUN):
        if moves := of_verb(game, actor, verb):
            return moves[0]
    return None


def _verbs(game: Game, actor: int) -> tuple[Verb, ...]:
    if actor == GM:
        return _GMS_VERBS
    if not 0 <= actor < len(game.play.figures):
        return ()
    return _INTRUDERS_VERBS if game.play.figures[actor].intruder else _SENTRYS_VERBS


def obstacle(game: Game, actor: int, verb: Verb) -> str | None:
    play = game.play
    if play.ending:
        return "That raid is over."
    if verb not in _verbs(game, actor) and not (verb in _ERRANDS and _verbs(game, actor) is _INTRUDERS_VERBS):
        return NOT_POSSIBLE
    is_asked = asked(game) == actor
    if verb is Verb.ANSWER:
        return None if is_asked else "The raid has moved on, and that question is no longer open."
    if play.prompts:
        answers_it = is_asked and verb in _SHOVES and play.prompts[0].question is Question.SHOVE
        return None if answers_it else "A question is waiting for its answer. Try again once that is settled."
    return None if actor == GM else _figures_obstacle(game, play.figures[actor], verb)


def _figures_obstacle(game: Game, figure: Figure, verb: Verb) -> str | None:
    if figure.status is not Status.ACTIVE:
        return f"That figure is {figure.status}."
    if verb in _SHOVES:
        return None
    if figure.intruder != game.play.intruders_turn:
        return f"It is the {'intruders' if game.play.intruders_turn else 'sentries'}' turn."
    if figure.done:
        return "That figure has ended its turn."
    if verb is Verb.DONE:
        return None
    if not figure.intruder and (reason := _sentrys_obstacle(game, figure, verb)):
        return reason
    if verb in (Verb.TAKE, Verb.SPOT) and not figure.snap:
        return _NO_SNAP
    if verb in (*_INTRUDERS_ACTIONS, Verb.CHECK) and not figure.action:
        return _NO_ACTION
    return None


def _sentrys_obstacle(game: Game, sentry: Figure, verb: Verb) -> str | None:
    must_check = sentry.asleep or (sentry.action and not game.play.aware)
    if must_check != (verb is Verb.CHECK):
        return "A sentry that is asleep or unaware begins with a perception check, and no other makes one."
    if verb in (Verb.SPOT, Verb.ATTACK) and not game.play.aware:
        return "The sentries are not aware of anyone."
    if verb is Verb.FACE and sentry.turned:
        return "That sentry has set its facing in this turn."
    return None


# The GM's moves.


def _runs(game: Game, _: int) -> list[Move]:
    runnable = game.side(intruders=True) and (game.play.intruders_turn or game.play.fog or game.to_be_run())
    return [Move(Verb.RUN)] if runnable else []


def skipped_by_running(game: Game) -> list[int]:
    """Those who would lose the rest of their turn: intruders, or once the sentries are aware the players' sentries."""
    figures = game.play.figures
    if game.play.intruders_turn:
        return [index for index in game.side(intruders=True) if not figures[index].done]
    return [index for index in game.to_be_run() if figures[index].character]


def _rulings(game: Game, _: int) -> list[Move]:
    struck = [index for index, figure in game.in_order() if figure.hit]
    return [Move(Verb.RULE, GM, index, down) for index in struck for down in (YES, NO)]


# Questions and shoves.


def _answers(game: Game, actor: int) -> list[Move]:
    decoys = range(len(game.play.figures[actor].spots))
    answers: Mapping[Question, Iterable[int]] = {
        Question.DUCK: [YES, NO],
        Question.REVEAL: [NO, YES],
        Question.SHOVE: [YES],
        Question.GIVE_UP: [KEEP_DECOYS, *decoys],
        Question.LOSE: decoys,
        Question.WHERE: decoys,
    }
    return [Move(Verb.ANSWER, actor, answer) for answer in answers[game.play.prompts[0].question]]


def _shovable(game: Game) -> list[int]:
    if game.play.prompts:
        return [game.play.prompts[0].other]
    figures = game.play.figures
    return sorted((index for index, one in enumerate(figures) if one.shovable), key=lambda index: figures[index].number)


def _turns(game: Game, actor: int) -> list[Move]:
    return [Move(Verb.TURN, actor, sentry, facing) for sentry in _shovable(game) for facing in Facing]


def _shoves(game: Game, actor: int) -> list[Move]:
    """The nearest squares come first. A menu may not hold the furthest, but a second shove reaches them."""
    moves = []
    for sentry in _shovable(game):
        nearest_first = sorted((len(path), square) for square, path in shove_routes(game, sentry).items())
        moves += [Move(Verb.SHOVE, actor, sentry, square) for _, square in nearest_first]
    return moves


# A figure's turn.


def _decoys_that_can_walk(figure: Figure) -> list[int]:
    if figure.movement:
        return [spot for spot, left in enumerate(figure.movement) if left]
    return list(range(len(figure.spots))) if figure.action else []


def _walks(game: Game, actor: int, only: int | None = None) -> list[Move]:
    figure = game.play.figures[actor]
    decoys = _decoys_that_can_walk(figure)
    if only is not None:
        decoys = [spot for spot in decoys if spot == min(only, len(figure.spots) - 1)]
    return [Move(Verb.GO, actor, square, spot) for spot in decoys for square in sorted(routes(game, actor, spot))]


def _doors(game: Game, actor: int) -> list[Move]:
    figure = game.play.figures[actor]
    occupied = {spot for other in game.play.figures if other.status in ON_THE_MAP for spot in other.spots}
    workable = game.chart.doors - occupied - game.barred(actor)
    return [
        Move(Verb.DOOR, actor, door, spot)
        for spot in _decoys_that_can_walk(figure)
        for door in game.ground.steps(figure.spots[spot])
        if door in workable
    ]


def _attacks(game: Game, actor: int) -> list[Move]:
    """Ruling: any line will do for an attack, but a decoy must be within reach."""
    figure, ground, moves = game.play.figures[actor], game.ground, []
    for index in game.side(intruders=not figure.intruder):
        enemy = game.play.figures[index]
        if enemy.sight is not Sight.SEEN:
            continue
        for mine, at in enumerate(figure.spots):
            for theirs, there in enumerate(enemy.spots):
                possible = ground.in_reach(at, there) if enemy.hidden else not ground.blocked(at, there)
                if possible:
                    moves.append(Move(Verb.ATTACK, actor, index, mine if figure.intruder else theirs))
    return moves


def _within_reach(game: Game, actor: int, verb: Verb, targets: Mapping[int, int]) -> list[Move]:
    """One move for each target, given with its square, that a decoy can reach."""
    ground, decoys = game.ground, {}
    for target, square in targets.items():
        for spot, at in enumerate(game.play.figures[actor].spots):
            if ground.in_reach(at, square):
                decoys[target] = spot
    return [Move(verb, actor, target, spot) for target, spot in decoys.items()]


def _takings(game: Game, actor: int) -> list[Move]:
    fallen = {index: one.spots[0] for index, one in game.in_order() if one.status is Status.DOWN}
    return _within_reach(game, actor, Verb.TAKE, fallen)


def _objectives(game: Game, actor: int) -> list[Move]:
    return _within_reach(game, actor, Verb.OBJECTIVE, {square: square for square in game.objectives_left()})


def _unlockings(game: Game, actor: int) -> list[Move]:
    if game.play.picking is Picking.KEY:
        return []
    doors = {door: door for door in game.play.locked if game.knows(Measure.LOCK, door) and door not in game.play.worked}
    return _within_reach(game, actor, Verb.UNLOCK, doors)


def _vanishings(game: Game, actor: int) -> list[Move]:
    at, *others = game.play.figures[actor].spots
    seen = any(game.ground.line(sentry.spots[0], sentry.facing, at) is Line.CLEAR for sentry in game.watchers())
    choices = [] if others or seen else intruding.vanishings(game, actor)
    if not choices:
        return []
    return [Move(Verb.VANISH, actor), *(Move(Verb.VANISH, actor, *squares) for squares in choices)]


def _can_distract(game: Game, actor: int, sentry: int) -> bool:
    return not game.play.aware and intruding.can_distract(game, actor, sentry)


def _distractions(game: Game, actor: int) -> list[Move]:
    sentries = game.side(intruders=False)
    return [Move(Verb.DISTRACT, actor, index) for index in sentries if _can_distract(game, actor, index)]


def _facings(game: Game, actor: int) -> list[Move]:
    return [Move(Verb.FACE, actor, facing) for facing in Facing if facing is not game.play.figures[actor].facing]


def _spottings(game: Game, actor: int) -> list[Move]:
    figures, at = game.play.figures, game.play.figures[actor].spots[0]
    return [
        Move(Verb.SPOT, actor, index, spot)
        for index in game.side(intruders=True)
        for spot, there in enumerate(figures[index].spots)
        if figures[index].hidden and not game.ground.blocked(at, there)
    ]


_MOVES: dict[Verb, Callable[[Game, int], list[Move]]] = {
    Verb.RUN: _runs,
    Verb.RULE: _rulings,
    Verb.END: lambda _game, _actor: [Move(Verb.END, GM, number) for number in range(len(Ending))],
    Verb.ANSWER: _answers,
    Verb.TURN: _turns,
    Verb.SHOVE: _shoves,
    Verb.GO: _walks,
    Verb.DOOR: _doors,
    Verb.ATTACK: _attacks,
    Verb.TAKE: _takings,
    Verb.OBJECTIVE: _objectives,
    Verb.UNLOCK: _unlockings,
    Verb.VANISH: _vanishings,
    Verb.DISTRACT: _distractions,
    Verb.FACE: _facings,
    Verb.SPOT: _spottings,
    Verb.SEARCH: lambda _game, actor: [Move(Verb.SEARCH, actor)],
    Verb.CHECK: lambda _game, actor: [Move(Verb.CHECK, actor)],
    Verb.DONE: lambda _game, actor: [Move(Verb.DONE, actor)],
}
