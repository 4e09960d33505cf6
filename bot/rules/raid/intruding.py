"""Moving, and the intruders' actions."""

from bot.core.games import Move
from bot.rules.raid import geometry, paths
from bot.rules.raid.checks import Attempt
from bot.rules.raid.facts import Event
from bot.rules.raid.game import Game
from bot.rules.raid.records import Figure, Prompt
from bot.rules.raid.terms import COMPLICATION, Happened, Measure, Order, Picking, Question, Skill, Status, Verb

SEARCH_RADIUS = 2
HIDDEN = ("hidden",)
_BOUGHT_WITH_A_SNAP = (Verb.GO, Verb.DOOR, Verb.UNLOCK, Verb.OBJECTIVE, Verb.DISTRACT, Verb.SEARCH)


def begin(game: Game, move: Move) -> None:
    """Hidden, an action is bought with a subterfuge snap. On a failure its taker gives up the action or a decoy."""
    figure = game.play.figures[move.actor]
    if figure.movement and move.verb in (Verb.GO, Verb.DOOR):
        carry_out(game, move)
        return
    needs_buying = takes_a_snap(game, move)
    figure.action = False
    if move.verb is Verb.DISTRACT:
        game.note(Event(Happened.TRIED, move.actor, verb=Verb.DISTRACT, other=move.target))
    elif move.verb not in (Verb.GO, Verb.DOOR):
        game.note(Event(Happened.TRIED, move.actor, move.target, verb=Verb(move.verb)))
    if needs_buying:
        bought = figure.snap and game.roll(move.actor, snap(game, move.actor)).passed
        figure.snap = False
        if not bought:
            game.play.prompts.append(Prompt(Question.GIVE_UP, move.actor, verb=Verb(move.verb), target=move.target))
            return
    carry_out(game, move)


def takes_a_snap(game: Game, move: Move) -> bool:
    figure = game.play.figures[move.actor]
    return figure.hidden and figure.action and move.verb in _BOUGHT_WITH_A_SNAP


def snap(game: Game, index: int) -> Attempt:
    return game.attempt(index, Skill.SUBTERFUGE, HIDDEN)


def own_check(game: Game, move: Move) -> Attempt | None:
    """The check that an action calls for, apart from the snap."""
    if move.verb is Verb.DISTRACT:
        # Ruling: the better of the two.
        return game.attempt(
            move.actor, max((Skill.SUBTERFUGE, Skill.APPEARANCE), key=lambda s: game.score(move.actor, s))
        )
    skills = {Verb.VANISH: Skill.SUBTERFUGE, Verb.UNLOCK: Skill.SUBTERFUGE, Verb.SEARCH: Skill.PERCEPTION}
    skill = game.play.objective_check if move.verb is Verb.OBJECTIVE else skills.get(Verb(move.verb))
    return game.attempt(move.actor, skill) if skill else None


def carry_out(game: Game, move: Move) -> None:
    play, index, figure = game.play, move.actor, game.play.figures[move.actor]
    if move.verb in (Verb.GO, Verb.DOOR):
        figure.movement = figure.movement or [game.score(index, Skill.SPEED)] * len(figure.spots)
        if move.verb is Verb.GO:
            walk(game, index, move.detail, paths.routes(game, index, move.detail).get(move.target, []))
        elif game.ground.in_reach(figure.spots[move.detail], move.target):
            _work_door(game, index, move.detail, move.target)
        return
    if move.verb in (Verb.OBJECTIVE, Verb.UNLOCK):
        far = [spot for spot, at in enumerate(figure.spots) if not game.ground.in_reach(at, move.target)]
        if far:
            # An action applies to both decoys, or else the other is eliminated.
            if len(far) < len(figure.spots):
                act_without(game, move, far[0])
            return
    attempt = own_check(game, move)
    result = game.roll(index, attempt) if attempt else None
    if result and not result.passed:
        return
    if move.verb is Verb.OBJECTIVE:
        play.taken.append(move.target)
        game.note(Event(Happened.OBJECTIVE, index, move.target))
    elif move.verb is Verb.UNLOCK and result:
        _pick_lock(game, index, move.target, result.margin)
    elif move.verb is Verb.VANISH:
        _vanish(game, index)
    elif move.verb is Verb.SEARCH:
        _search(game, index)
    elif not play.aware:
        outwit(game, index, move.target)


def act_without(game: Game, move: Move, spot: int) -> None:
    """Lose a decoy and then act. The choice to be revealed comes between, or one could act here and appear there."""
    last = len(game.play.figures[move.actor].spots) == 1
    game.lose_decoy(move.actor, spot)
    if last:
        carry_out(game, move)
    else:
        choice = game.play.prompts[-1]
        choice.verb, choice.target = Verb(move.verb), move.target


def _pick_lock(game: Game, index: int, door: int, margin: int) -> None:
    play = game.play
    play.progress[door] = play.progress.get(door, 0) + margin
    if play.picking is Picking.CHECK or play.progress[door] >= COMPLICATION:
        del play.locked[door]
        game.note(Event(Happened.UNLOCKED, index, door))
    else:
        game.note(Event(Happened.PROGRESS, index, door, play.progress[door]))


def _vanish(game: Game, index: int) -> None:
    figure = game.play.figures[index]
    first, *rest = game.hiding_places(index, figure.spots[0], including=False)
    safe = [square for square in rest if not game.watched(square)] or rest
    other = max(safe, key=lambda square: geometry.distance(first, square), default=figure.spots[0])
    figure.spots, figure.movement, figure.hidden = [figure.spots[0] if figure.hidden else other, first], [], True
    game.note(Event(Happened.VANISHED, index))
    game.sweep()


def _search(game: Game, index: int) -> None:
    spots = game.play.figures[index].spots
    for trap in game.play.traps:
        near = any(geometry.distance(at, trap) <= SEARCH_RADIUS and not game.ground.blocked(at, trap) for at in spots)
        if near and not game.knows(Measure.TRAP, trap):
            game.learn(Measure.TRAP, trap)
            game.note(Event(Happened.FOUND, index, trap))


def outwit(game: Game, index: int, sentry: int) -> None:
    """The sentry has lost its turn to the intruders, who may move it half its speed and set its facing."""
    loser, order = game.play.figures[sentry], game.sheet(index).shove
    loser.done, loser.action, loser.shovable = True, False, True
    loser.movement = [game.score(sentry, Skill.SPEED) // 2]
    if order is Order.ASK:
        game.play.prompts.append(Prompt(Question.SHOVE, index, sentry))
    elif order is Order.YES:
        turn(game, sentry, game.facing_away(sentry))


def turn(game: Game, sentry: int, facing: geometry.Facing) -> None:
    figure = game.play.figures[sentry]
    figure.facing = facing
    game.note(Event(Happened.TURNED, sentry, figure.spots[0], facing))
    game.sweep()


def _work_door(game: Game, index: int, spot: int, door: int) -> bool:
    """Open or shut it. Finding it locked costs nothing."""
    play, figure = game.play, game.play.figures[index]
    if door in play.locked and not game.has_key(figure, door):
        game.learn(Measure.LOCK, door)
        game.note(Event(Happened.LOCKED, index, door))
        return False
    play.locked.pop(door, None)
    play.shut = sorted(set(play.shut) ^ {door})
    figure.movement[spot] -= 1
    game.sweep()
    return True


def walk(game: Game, index: int, spot: int, path: list[int], *, turning: bool = True) -> None:
    """A step at a time. An intruder stops at the first thing that happens to it; a sentry knows of nothing."""
    figure, told = game.play.figures[index], len(game.events)
    game.note(Event(Happened.MOVED, index, figure.spots[spot]))
    start = figure.spots[spot]
    for square in path:
        before = figure.hidden, len(figure.spots)
        if square in game.play.shut and not _work_door(game, index, spot, square):
            break
        if before != (figure.hidden, len(figure.spots)):
            break
        if turning and not figure.intruder:
            figure.facing = geometry.toward(figure.spots[spot], square)
        figure.spots[spot] = square
        figure.movement[spot] -= 1
        game.events[told] = Event(Happened.MOVED, index, square, start)
        if figure.intruder and not _arrive(game, index, figure, spot):
            break
        game.sweep()
        if before != (figure.hidden, len(figure.spots)):
            break
    if game.events[told].square == start:
        del game.events[told]


def _arrive(game: Game, index: int, figure: Figure, spot: int) -> bool:
    """Whether the intruder can go on from this square."""
    play, square = game.play, figure.spots[spot]
    game.find_segments(figure)
    if square in play.keys:
        take_keys(game, index, play.keys.pop(square))
    if square in play.traps:
        game.learn(Measure.TRAP, square)
        game.note(Event(Happened.TRAPPED, index, square))
        figure.movement = [0] * len(figure.spots)
        if figure.hidden:
            game.lose_decoy(index, spot)
        return False
    if game.chart.marks[square] in "EX":
        figure.status, figure.spots, figure.movement = Status.OUT, [square], []
        game.note(Event(Happened.LEFT, index, square))
        return False
    return True


def take_keys(game: Game, index: int, keys: str) -> None:
    figure = game.play.figures[index]
    figure.keys = "".join(sorted({*figure.keys, *keys}))
    game.note(Event(Happened.KEYS, index, number=len(keys)))
