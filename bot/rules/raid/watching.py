"""Perception and what contests it: a sentry's turn, spotting, ducking and attacks."""

from itertools import takewhile

from bot.core.games import Move
from bot.rules.raid import geometry, intruding, walking
from bot.rules.raid.checks import Attempt
from bot.rules.raid.facts import Event
from bot.rules.raid.game import Game
from bot.rules.raid.geometry import Line
from bot.rules.raid.intruding import HIDDEN
from bot.rules.raid.records import Prompt
from bot.rules.raid.terms import Halt, Happened, Order, Question, Skill, Status, Verb

_POOR_LINE = ("a poor line",)


def _nearest(game: Game, sentry: int, among: list[int]) -> int | None:
    at, figures = game.play.figures[sentry].spots[0], game.play.figures
    return min(among, key=lambda i: min(geometry.distance(at, spot) for spot in figures[i].spots), default=None)


def check(game: Game, sentry: int) -> None:
    """An unaware sentry's whole turn, or a sleeper's."""
    figures = game.play.figures
    figures[sentry].action = False
    result = game.roll(sentry, game.attempt(sentry, Skill.PERCEPTION))
    # Ruling: nobody ducks or shoves a sentry that none of them can see.
    near = game.side(intruders=True) if game.in_sight(sentry) else []
    if not result.passed:
        _loses(game, sentry, _nearest(game, sentry, near))
        return
    able = [i for i in near if figures[i].hidden and figures[i].guard and game.sheet(i).duck is not Order.NO]
    ducker = _nearest(game, sentry, able)
    if ducker is None:
        _wins(game, sentry)
    else:
        game.play.prompts.append(Prompt(Question.DUCK, ducker, sentry, result.margin, Verb.CHECK))


def _loses(game: Game, sentry: int, to: int | None) -> None:
    figure = game.play.figures[sentry]
    figure.done = True
    # Ruling: a sleeper cannot be moved.
    if to is not None and not figure.asleep and not game.play.aware:
        intruding.outwit(game, to, sentry)


def _wins(game: Game, sentry: int) -> None:
    figure = game.play.figures[sentry]
    if figure.asleep:
        figure.asleep, figure.done = False, True
        game.note(Event(Happened.WOKE, sentry))
        game.sweep()
        return
    figure.movement = [game.score(sentry, Skill.SPEED) // 2]
    if game.play.running:
        _walk_on(game, sentry)
        figure.done = True


def _walk_on(game: Game, sentry: int) -> None:
    """Ruling: along its facing, turning round if it cannot take even one step. It stops short of a decoy."""
    figure = game.play.figures[sentry]
    decoys = set(game.decoys())
    barred = game.barred(sentry) - decoys
    for facing in (figure.facing, figure.facing.opposite):
        if path := game.ground.straight_on(figure.spots[0], facing, figure.movement[0], barred):
            if facing is not figure.facing:
                intruding.turn(game, sentry, facing)
            walking.walk(game, sentry, 0, list(takewhile(lambda square: square not in decoys, path)))
            return


def spotting(game: Game, move: Move) -> Attempt:
    sentry, square = game.play.figures[move.actor], game.play.figures[move.target].spots[move.detail]
    poor = game.ground.line(sentry.spots[0], sentry.facing, square) is Line.PENALTY
    return game.attempt(move.actor, Skill.PERCEPTION, penalties=_POOR_LINE if poor else ())


def spot(game: Game, move: Move) -> None:
    game.play.figures[move.actor].snap = False
    result = game.roll(move.actor, spotting(game, move))
    if result.passed:
        square = game.play.figures[move.target].spots[move.detail]
        game.play.prompts.append(Prompt(Question.DUCK, move.target, move.actor, result.margin, Verb.SPOT, square))


def aim(game: Game, attacker: int, start: int, end: int, *, surprise: bool = False) -> Attempt:
    """Ruling: beyond reach, an attack takes its line's penalty."""
    poor = not game.ground.in_reach(start, end) and game.ground.line(start, None, end) is Line.PENALTY
    return game.attempt(attacker, Skill.ATTACK, HIDDEN if surprise else (), _POOR_LINE if poor else ())


def attacking(game: Game, move: Move) -> Attempt:
    """A move's detail is the decoy of whichever of the two is an intruder."""
    attacker, target = game.play.figures[move.actor], game.play.figures[move.target]
    mine, theirs = (move.detail, 0) if attacker.intruder else (0, move.detail)
    return aim(game, move.actor, attacker.spots[mine], target.spots[theirs], surprise=attacker.hidden)


def attack(game: Game, move: Move) -> None:
    attacker, target = game.play.figures[move.actor], game.play.figures[move.target]
    attacker.action = False
    if target.hidden:
        if game.roll(move.actor, attacking(game, move)).passed:
            game.lose_decoy(move.target, move.detail)
    elif not attacker.hidden:
        _strike(game, move.actor, move.target, surprise=False, defended=target.guard and not target.asleep)
    else:
        game.reveal(move.actor, attacker.spots[move.detail])
        noticing = game.roll(move.target, game.attempt(move.target, Skill.PERCEPTION)) if target.guard else None
        target.guard = False
        if noticing and noticing.passed:
            game.play.prompts.append(Prompt(Question.DUCK, move.actor, move.target, noticing.margin, Verb.ATTACK))
        else:
            _strike(game, move.actor, move.target, surprise=True, defended=False)


def _strike(game: Game, attacker: int, target: int, *, surprise: bool, defended: bool) -> None:
    start, end = (game.play.figures[index].spots[0] for index in (attacker, target))
    blow = game.roll(attacker, aim(game, attacker, start, end, surprise=surprise))
    struck, hit = game.play.figures[target], blow.passed
    if hit and defended:
        hit = not game.roll(target, game.attempt(target, Skill.DEFENCE)).beats(blow.margin)
        struck.guard = False
    struck.asleep = False
    if hit:
        struck.hit = struck.hurt = True
        struck.hits += 1
        game.note(Event(Happened.HIT, target, number=blow.margin))
    else:
        game.note(Event(Happened.MISSED, target))
    game.interrupt(target, Halt.ATTACKED)
    game.sweep()


def duck(game: Game, prompt: Prompt, *, ducking: bool) -> None:
    figure, won = game.play.figures[prompt.figure], False
    if ducking:
        figure.guard = False
        won = game.roll(prompt.figure, game.attempt(prompt.figure, Skill.SUBTERFUGE, HIDDEN)).beats(prompt.number)
        game.note(Event(Happened.DUCKED if won else Happened.TOO_SLOW, prompt.figure))
    if prompt.verb is Verb.ATTACK:
        _strike(game, prompt.figure, prompt.other, surprise=True, defended=not won)
    elif prompt.verb is Verb.SPOT:
        if not won and figure.hidden and figure.status is not Status.AWAY and prompt.target in figure.spots:
            game.lose_decoy(prompt.figure, figure.spots.index(prompt.target))
    elif won:
        _loses(game, prompt.other, prompt.figure)
    else:
        _wins(game, prompt.other)
