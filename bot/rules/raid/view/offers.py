"""The legal moves, with what their labels say and what they promise."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import groupby

from msgspec.structs import replace

from bot.core.games import Move, Offer, Promise
from bot.core.views import View
from bot.rules.raid import heading, intruding, moves, paths, watching
from bot.rules.raid.checks import Attempt
from bot.rules.raid.game import Game
from bot.rules.raid.geometry import Way
from bot.rules.raid.records import Prompt
from bot.rules.raid.seats import Seats
from bot.rules.raid.terms import ABOUT_A_FIGURE, KEEP_DECOYS, YES, Landmark, Question, Run, Skill, Verb, Verdict

_SEEN = "That way is more in the sentries' sight than when you chose."
_TRAPPED = "A trap has been found on that way since you chose."
_WORSE_ODDS = "The odds are worse than when you chose."
_SKIPS_MORE = "That would now skip someone who has yet to act."
_COSTS_A_DECOY = "That would now cost the decoy that is out of reach."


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
    traps: int = 0
    """How many known traps are on the path."""
    decoys: tuple[int, ...] = ()
    """Where a vanishing would put them."""
    loses: int | None = None
    """The decoy that is too far away to share in this action."""
    forfeits: bool = False
    """This answer leaves the figure too far away for the action that raised the question."""
    skips: tuple[str, ...] = ()
    landmark: Landmark = Landmark.SQUARE
    """What an errand is for."""


def see_offers(whole: Game, legal: Sequence[Move], names: Sequence[str]) -> list[RaidOffer]:
    """For whoever may make these moves, from what that actor knows. Each offer's move is numbered as `Seats` says."""
    seats = Seats(whole.play)
    offers: list[RaidOffer] = []
    for (verb, actor, decoy), run in groupby(legal, lambda move: (move.verb, move.actor, _walker(move))):
        game = whole.known_to(actor)
        if verb is Verb.GO:
            offers += _walks(game, actor, decoy, [move.target for move in run], seats.actor(actor))
        else:
            offers += [replace(_offer(game, move, names), move=seats.outward(move)) for move in run]
    return offers


def _walker(move: Move) -> int:
    return move.detail if move.verb is Verb.GO else 0


def _walks(game: Game, actor: int, decoy: int, squares: list[int], seat: int) -> list[RaidOffer]:
    """There may be hundreds, so what they share is worked out once."""
    figure, snap = game.play.figures[actor], _snap(game, Move(Verb.GO, actor))
    known_traps = set(game.known_traps() if figure.intruder else ())
    if len(squares) == 1 and (only := paths.way(game, actor, decoy, squares[0])):
        ways: Mapping[int, Way] = {squares[0]: only}
    else:
        ways = paths.ways(game, actor, decoy)
    offers = []
    for square in squares:
        path, risk = ways[square]
        traps = len(known_traps.intersection(path))
        promise = Promise((figure.spots[decoy],), {_SEEN: risk - traps, _TRAPPED: traps})
        move = Move(Verb.GO, seat, square, decoy)
        offers.append(RaidOffer(move, promise, path=tuple(path), seen=risk - traps, traps=traps, snap=snap))
    return offers


def _offer(game: Game, move: Move, names: Sequence[str]) -> RaidOffer:
    play = game.play
    match move.verb:
        case Verb.ANSWER:
            return _answer(game, move)
        case Verb.RUN:
            skipped = tuple(names[index] for index in moves.skipped_by_running(game))
            promise = Promise((play.round, play.aware, play.intruders_turn), {_SKIPS_MORE: len(skipped)})
            return RaidOffer(move, promise, run=_run(game), skips=skipped)
        case Verb.DONE:
            return RaidOffer(move, Promise((play.round,)))
        case Verb.HEAD:
            # It takes no known risk, so it means the same whatever has changed.
            return RaidOffer(move, Promise(), landmark=heading.landmark_at(game.known, move.target))
        case Verb.END | Verb.ONWARD:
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
    far = intruding.too_far(game, move)
    decoys = intruding.decoys_of(game, move) if move.verb is Verb.VANISH else ()
    return RaidOffer(
        move,
        Promise(
            (decoy, surprise, *decoys),
            {_WORSE_ODDS: hindrance, _COSTS_A_DECOY: len(far), _SEEN: sum(map(game.watched, decoys))},
        ),
        other=names[move.target] if move.verb in ABOUT_A_FIGURE else "",
        square=decoy,
        chance=_chance(attempt) if attempt else None,
        snap=_snap(game, move),
        surprise=surprise,
        seen=sum(map(game.watched, decoys)),
        decoys=decoys,
        loses=figures[move.actor].spots[far[0]] if far else None,
    )


def _answer(game: Game, move: Move) -> RaidOffer:
    prompt, spots = game.play.prompts[0], game.play.figures[move.actor].spots
    square = None
    if prompt.question is Question.REVEAL:
        square = prompt.number
    elif (
        prompt.question in (Question.GIVE_UP, Question.LOSE, Question.WHERE)
        and move.target != KEEP_DECOYS
        and len(spots) > 1
    ):
        square = spots[move.target]
    # For a duck, the prompt's number is the sentry's margin, which is the GM's.
    sentry = game.play.figures[prompt.other].number if prompt.question in (Question.DUCK, Question.SHOVE) else 0
    promise = Promise((game.play.round, prompt.question, sentry, prompt.verb, spots, square))
    return RaidOffer(move, promise, square=square, question=prompt.question, forfeits=_forfeits(game, prompt, move))


def _forfeits(game: Game, prompt: Prompt, answer: Move) -> bool:
    spots = game.play.figures[answer.actor].spots
    if prompt.question is Question.REVEAL and prompt.verb:
        left = prompt.number if answer.target == YES else spots[0]
    elif prompt.question is Question.GIVE_UP and prompt.verb and answer.target != KEEP_DECOYS and len(spots) > 1:
        left = spots[1 - answer.target]
    else:
        return False
    return not intruding.could_act_from(game, left, Move(prompt.verb, answer.actor, prompt.target))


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
