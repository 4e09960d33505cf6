"""The intruders' actions."""

from itertools import combinations

from bot.core.games import Move
from bot.rules.raid import geometry, paths, walking
from bot.rules.raid.checks import Attempt
from bot.rules.raid.facts import Event
from bot.rules.raid.game import Game
from bot.rules.raid.records import Prompt
from bot.rules.raid.terms import (
    COMPLICATION,
    EARSHOT,
    Happened,
    Measure,
    Order,
    Picking,
    Question,
    Sight,
    Skill,
    Status,
    Verb,
)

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
        _move(game, move)
        return
    if far := too_far(game, move):
        if len(far) < len(figure.spots):
            # An action applies to both decoys, or else the other is eliminated.
            act_without(game, move, far[0])
        else:
            game.note(Event(Happened.TOO_FAR, index, move.target))
        return
    if move.verb is Verb.UNLOCK and play.picking is Picking.COMPLICATION:
        play.worked.append(move.target)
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
        _vanish(game, move)
    elif move.verb is Verb.SEARCH:
        _search(game, index)
    elif not play.aware and can_distract(game, index, move.target):
        outwit(game, index, move.target)
    else:
        game.note(Event(Happened.UNHEARD, index))


def _move(game: Game, move: Move) -> None:
    """The decoy that was to move may have been given up since, and the other may be too far away."""
    index, spot = move.actor, move.detail
    at = game.play.figures[index].spots[spot]
    if move.verb is Verb.DOOR and at != move.target and game.ground.in_reach(at, move.target):
        walking.work_door(game, index, spot, move.target)
        game.sweep()
    elif move.verb is Verb.GO and (way := paths.way(game, index, spot, move.target)):
        walking.walk(game, index, spot, way.path)
    elif at != move.target:
        game.note(Event(Happened.TOO_FAR, index, move.target))


def too_far(game: Game, move: Move) -> list[int]:
    """The decoys that cannot reach what an action is done to."""
    if move.verb not in (Verb.OBJECTIVE, Verb.UNLOCK):
        return []
    spots = game.play.figures[move.actor].spots
    return [spot for spot, at in enumerate(spots) if not game.ground.in_reach(at, move.target)]


def could_act_from(game: Game, square: int, move: Move) -> bool:
    """Whether the action would still be in reach for a figure that had only this square."""
    if move.verb is Verb.SEARCH:
        return True
    if move.verb in (Verb.DOOR, Verb.OBJECTIVE, Verb.UNLOCK):
        return game.ground.in_reach(square, move.target)
    trial = Game(game.play.copy(), game.sheets, game.dice)
    figure = trial.play.figures[move.actor]
    figure.spots, figure.movement = [square], []
    if move.verb is Verb.DISTRACT:
        return can_distract(trial, move.actor, move.target)
    return square == move.target or paths.way(trial, move.actor, 0, move.target) is not None


def can_distract(game: Game, index: int, sentry: int) -> bool:
    """Ruling: it takes an unblocked line or earshot, from either decoy."""
    target, spots = game.play.figures[sentry], game.play.figures[index].spots
    if target.status is not Status.ACTIVE or target.asleep or target.done:
        return False
    there = target.spots[0]
    return any(geometry.distance(at, there) <= EARSHOT or not game.ground.blocked(at, there) for at in spots)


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


def vanishings(game: Game, index: int) -> list[tuple[int, int]]:
    """Where the two decoys could go, best first: unwatched, and then far apart. A last decoy stays where it is."""
    figure, known = game.play.figures[index], game.known
    at = figure.spots[0]
    places = game.hiding_places(index, at, including=False)
    if figure.hidden or len(places) == 1:
        return [(at, place) for place in places]
    pairs = [(other, first) for first, other in combinations(places, 2)]
    watched = known.watch.see
    return sorted(pairs, key=lambda pair: (sum(map(watched, pair)), -geometry.distance(*pair)))


def decoys_of(game: Game, move: Move) -> tuple[int, int]:
    """A vanishing's two squares are its target and its detail. Where it names none, it takes the best."""
    return (move.target, move.detail) if move.target != move.detail else vanishings(game, move.actor)[0]


def _vanish(game: Game, move: Move) -> None:
    figure = game.play.figures[move.actor]
    before, squares = figure.spots, decoys_of(game, move)
    figure.spots, figure.movement, figure.hidden = list(squares), [], True
    game.note(Event(Happened.VANISHED, move.actor))
    for square in squares:
        if square not in before and square in figure.spots:
            walking.tread(game, move.actor, figure.spots.index(square))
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
    if loser.sight is not Sight.SEEN:
        game.look()
    if order is Order.ASK:
        game.play.prompts.append(Prompt(Question.SHOVE, index, sentry))
    elif order is Order.YES:
        turn(game, sentry, game.facing_away(sentry))


def turn(game: Game, sentry: int, facing: geometry.Facing) -> None:
    figure = game.play.figures[sentry]
    figure.facing = facing
    game.note(Event(Happened.TURNED, sentry, figure.spots[0], facing))
    game.sweep()
