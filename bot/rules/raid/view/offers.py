"""The legal moves, with what their labels say and what they promise."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache

from bot.core.games import Move, Offer, Promise
from bot.core.views import View
from bot.rules.raid import intruding, paths, watching
from bot.rules.raid.checks import Attempt
from bot.rules.raid.game import Game
from bot.rules.raid.terms import KEEP_DECOYS, Question, Run, Skill, Verb, Verdict

_SEEN = "That way is more in the sentries' sight than when you chose."
_TRAPPED = "A trap has been found on that way since you chose."
_WORSE_ODDS = "The odds are worse than when you chose."
_SKIPS_MORE = "That would now skip someone who has yet to act."

_ABOUT_A_FIGURE = (Verb.TAKE, Verb.DISTRACT, Verb.ATTACK, Verb.SPOT, Verb.SHOVE, Verb.TURN, Verb.RULE)


class Chance(View, frozen=True):
    """The mover's own check, which is all that they know."""

    skill: str
    target: int
    odds: Mapping[Verdict, Fraction]


class RaidOffer(Offer, frozen=True):
    other: str = ""
    """The name of the figure that it is about."""
    square: int | None = None
    """For an attack, the decoy that makes it or takes it. For an answer, the square that it is about."""
    path: tuple[int, ...] = ()
    seen: int = 0
    """How many steps of the path would be seen."""
    chance: Chance | None = None
    snap: Chance | None = None
    """The check that buys this action for a hidden figure."""
    question: Question | None = None
    run: Run | None = None
    opens: bool = False
    surprise: bool = False


def see_offers(game: Game, moves: Iterable[Move], names: Sequence[str]) -> list[RaidOffer]:
    """For whoever may make these moves. Each decoy's paths are worked out once for all of them."""
    routes, steps_seen = cache(paths.routes), cache(paths.steps_seen)
    offers = []
    for move in moves:
        if move.verb is Verb.GO:
            path = routes(game, move.actor, move.detail)[move.target]
            is_intruder = game.play.figures[move.actor].intruder
            seen = steps_seen(game, move.actor, move.detail)(tuple(path)) if is_intruder else 0
            offers.append(_walk(game, move, path, seen))
        else:
            offers.append(_offer(game, move, names))
    return offers


def _walk(game: Game, move: Move, path: list[int], seen: int) -> RaidOffer:
    start = game.play.figures[move.actor].spots[move.detail]
    traps = len(set(path) & set(paths.known_traps(game)))
    promise = Promise((start,), {_SEEN: seen, _TRAPPED: traps})
    return RaidOffer(move, promise, path=tuple(path), seen=seen, snap=_snap(game, move))


def _offer(game: Game, move: Move, names: Sequence[str]) -> RaidOffer:
    play = game.play
    match move.verb:
        case Verb.ANSWER:
            return _answer(game, move)
        case Verb.RUN:
            skipped = [index for index in game.side(intruders=True) if not play.figures[index].done]
            promise = Promise((play.round, play.aware, play.intruders_turn), {_SKIPS_MORE: len(skipped)})
            return RaidOffer(move, promise, run=_run(game))
        case Verb.DONE:
            return RaidOffer(move, Promise((play.round,)))
        case Verb.END:
            return RaidOffer(move, Promise())
        case Verb.DOOR:
            opens = move.target in play.shut
            return RaidOffer(move, Promise((opens,)), opens=opens, snap=_snap(game, move))
        case Verb.RULE | Verb.SHOVE | Verb.TURN:
            return RaidOffer(move, Promise((play.round,)), names[move.target])
    return _action(game, move, names)


def _action(game: Game, move: Move, names: Sequence[str]) -> RaidOffer:
    figures, attempt = game.play.figures, _own_check(game, move)
    surprise = move.verb is Verb.ATTACK and figures[move.actor].hidden
    decoy = None
    if surprise:
        decoy = figures[move.actor].spots[move.detail]
    elif move.verb in (Verb.ATTACK, Verb.SPOT) and figures[move.target].hidden:
        decoy = figures[move.target].spots[move.detail]
    # A score may be the GM's secret, so only the bonuses and penalties go into the promise.
    hindrance = attempt.score - attempt.target if attempt else 0
    return RaidOffer(
        move,
        Promise((decoy, surprise), {_WORSE_ODDS: hindrance}),
        other=names[move.target] if move.verb in _ABOUT_A_FIGURE else "",
        square=decoy,
        chance=_chance(attempt) if attempt else None,
        snap=_snap(game, move),
        surprise=surprise,
    )


def _answer(game: Game, move: Move) -> RaidOffer:
    prompt, spots = game.play.prompts[0], game.play.figures[move.actor].spots
    square = None
    if prompt.question is Question.REVEAL:
        square = prompt.number
    elif prompt.question in (Question.GIVE_UP, Question.LOSE) and move.target != KEEP_DECOYS and len(spots) > 1:
        square = spots[move.target]
    # For a duck, the prompt's number is the sentry's margin, which is the GM's.
    promise = Promise((game.play.round, prompt.question, prompt.other, prompt.verb, spots, square))
    return RaidOffer(move, promise, square=square, question=prompt.question)


def _run(game: Game) -> Run:
    if not game.play.aware:
        return Run.SENTRIES
    return Run.SKIP_INTRUDERS if game.play.intruders_turn else Run.SKIP_SENTRIES


def _own_check(game: Game, move: Move) -> Attempt | None:
    match move.verb:
        case Verb.CHECK:
            return game.attempt(move.actor, Skill.PERCEPTION)
        case Verb.SPOT:
            return watching.spotting(game, move)
        case Verb.ATTACK:
            return watching.attacking(game, move)
    return intruding.own_check(game, move)


def _snap(game: Game, move: Move) -> Chance | None:
    return _chance(intruding.snap(game, move.actor)) if intruding.takes_a_snap(game, move) else None


@cache
def _chance_of(skill: str, target: int) -> Chance:
    return Chance(skill, target, Attempt(skill, target).check.odds())


def _chance(attempt: Attempt) -> Chance:
    return _chance_of(attempt.skill, attempt.target)
