"""Applying one move, and then whatever follows from it by itself."""

from bot.core.errors import UserError
from bot.core.games import GM, Move
from bot.rules.raid import errands, fog, intruding, moves, orders, paths, walking, watching
from bot.rules.raid.facts import Event
from bot.rules.raid.game import ROUNDS_IN_AN_EXCHANGE, Game
from bot.rules.raid.records import Prompt
from bot.rules.raid.terms import KEEP_DECOYS, YES, Ending, Facing, Halt, Happened, Question, Sight, Status, Verb

_BETWEEN_TURNS = (Verb.ANSWER, Verb.SHOVE, Verb.TURN, Verb.DONE, Verb.HEAD, Verb.ONWARD)
"""An intruder's moves that leave a beaten sentry open to shoving. An errand ends that only when it walks."""
_KEEP_AN_ERRAND = (Verb.ANSWER, Verb.SHOVE, Verb.TURN, Verb.ONWARD)
_LEAVE_NOTHING_TO_SEE = (Verb.DONE, Verb.RUN, Verb.TURN)
"""These either change nothing that the intruders could see, or have looked for themselves."""


def apply(game: Game, move: Move) -> None:
    if refusal := moves.refusal(game, move):
        raise UserError(refusal)
    play = game.play
    ends_shoving = move.actor != GM and play.figures[move.actor].intruder and move.verb not in _BETWEEN_TURNS
    if ends_shoving and any(figure.shovable for figure in play.figures):
        game.end_shoving()
        game.look()
    if move.actor != GM and play.figures[move.actor].errand and move.verb not in _KEEP_AN_ERRAND:
        game.interrupt(move.actor, Halt.CHOSEN)
    match move.verb:
        case Verb.DONE:
            play.figures[move.actor].done = True
            game.note(Event(Happened.TURN_ENDED, move.actor))
        case Verb.ANSWER:
            _answer(game, play.prompts.pop(0), move.target)
        case Verb.SHOVE:
            path = paths.shove_routes(game.known, move.target)[move.detail]
            walking.walk(game, move.target, 0, path, turning=False)
            if play.figures[move.target].spots != [move.detail]:
                # Ruling: a shove that meets something unseen is spent, so it cannot be tried over and over.
                play.figures[move.target].movement = [0]
        case Verb.TURN:
            # Setting the facing answers the question, where one was asked.
            del play.prompts[:1]
            intruding.turn(game, move.target, Facing(move.detail))
        case Verb.FACE:
            play.figures[move.actor].turned = True
            intruding.turn(game, move.actor, Facing(move.target))
        case Verb.CHECK:
            watching.check(game, move.actor)
        case Verb.SPOT:
            watching.spot(game, move)
        case Verb.ATTACK:
            watching.attack(game, move)
        case Verb.TAKE:
            play.figures[move.actor].snap = False
            walking.take_keys(game, move.actor, play.figures[move.target].keys)
            play.figures[move.target].keys, play.figures[move.target].searched = "", True
        case Verb.RUN:
            for index in moves.skipped_by_running(game):
                game.note(Event(Happened.SKIPPED, index))
            play.running = not (play.aware and play.intruders_turn)
            if play.intruders_turn:
                _sentries_begin(game)
        case Verb.RULE:
            struck = play.figures[move.target]
            struck.hit = False
            if move.detail == YES:
                struck.status = Status.DOWN
            game.note(Event(Happened.DOWN if move.detail == YES else Happened.STANDS, move.target))
        case Verb.END:
            _end(game, list(Ending)[move.target])
        case Verb.HEAD:
            errands.begin(game, move)
        case Verb.ONWARD:
            errands.go_on(game, move.actor)
        case _:
            intruding.begin(game, move)
    if move.verb in _LEAVE_NOTHING_TO_SEE:
        _go_on(game)
    else:
        carry_on(game)


def carry_on(game: Game) -> None:
    """Follow standing orders, run the sentries and turn the rounds, until somebody has a choice to make."""
    if not game.play.ending:
        game.look()
    _go_on(game)


def _go_on(game: Game) -> None:
    play = game.play
    while not play.ending:
        if play.prompts:
            if (answer := orders.foregone(game, play.prompts[0])) is None:
                return
            _answer(game, play.prompts.pop(0), answer)
            game.look()
            continue
        yet = game.yet_to_act()
        if not (yet and play.intruders_turn) and not game.decoys():
            _finish_if_done(game)
            return
        if play.fog and not play.intruders_turn and not play.running:
            # Whether the round waits must not show whether any sentry is out of sight.
            if play.aware or any(_is_awaited(game, index) for index in yet):
                return
            play.running = True
        if not yet:
            _next_side(game)
            continue
        if not play.running or play.intruders_turn:
            return
        if (index := next(iter(game.to_be_run()), None)) is None:
            play.running = False
        elif (sentry := play.figures[index]).action and (sentry.asleep or not play.aware):
            watching.check(game, index)
        else:
            sentry.done = True


def _is_awaited(game: Game, sentry: int) -> bool:
    """In sight, or walking out of it in a turn that the GM is playing by hand."""
    figure = game.play.figures[sentry]
    return game.in_sight(sentry) or (figure.sight is Sight.MARKED and not figure.action)


def _next_side(game: Game) -> None:
    if game.play.intruders_turn:
        _sentries_begin(game)
    else:
        intruders_begin(game)


def _finish_if_done(game: Game) -> None:
    """With nobody left inside. If some have got away and it is not clear who has won, the GM says."""
    fates = {figure.status for figure in game.play.figures if figure.intruder} - {Status.AWAY}
    if fates == {Status.OUT} and not game.objectives_left():
        _end(game, Ending.SUCCESS)
    elif fates == {Status.DOWN} or (Status.DOWN in fates and game.objectives_left()):
        _end(game, Ending.CAUGHT)


def _end(game: Game, ending: Ending) -> None:
    game.play.ending = ending
    for figure in game.play.figures:
        figure.errand = None
    if ending in (Ending.BATTLE, Ending.CHASE):
        # What follows is played from everyone's position.
        fog.lift(game.play)
    game.note(Event(Happened.ENDED))


def _sentries_begin(game: Game) -> None:
    """A sentry that was distracted has had its turn."""
    game.play.intruders_turn = False
    for index in game.side(intruders=False):
        figure = game.play.figures[index]
        figure.guard = figure.snap = True
        figure.turned = False
        if not figure.done:
            figure.action, figure.shovable, figure.movement = True, False, []
    game.look()


def intruders_begin(game: Game) -> None:
    play = game.play
    if play.round % ROUNDS_IN_AN_EXCHANGE == 0:
        game.note(Event(Happened.EXCHANGE))
    play.intruders_turn, play.running, play.round = True, False, play.round + 1
    play.worked = []
    for figure in play.figures:
        figure.done = False
        if figure.intruder:
            figure.action = figure.snap = figure.guard = True
            figure.movement = []
    game.note(Event(Happened.ROUND, number=play.round))


def _answer(game: Game, prompt: Prompt, answer: int) -> None:
    index, figure = prompt.figure, game.play.figures[prompt.figure]
    if prompt.question is Question.DUCK:
        watching.duck(game, prompt, ducking=answer == YES)
    elif prompt.question is Question.REVEAL:
        if answer == YES:
            game.reveal(index, prompt.number)
        if prompt.verb and figure.status is Status.ACTIVE:
            intruding.carry_out(game, Move(prompt.verb, index, prompt.target))
    elif prompt.question is Question.WHERE and figure.hidden:
        game.reveal(index, figure.spots[answer])
    elif prompt.question is Question.SHOVE and answer == YES:
        intruding.turn(game, prompt.other, game.facing_away(prompt.other))
    elif prompt.question is Question.LOSE and figure.hidden and figure.status is Status.ACTIVE:
        game.lose_decoy(index, answer)
    elif prompt.question is Question.GIVE_UP and answer == KEEP_DECOYS:
        game.note(Event(Happened.GAVE_UP, index))
    elif prompt.question is Question.GIVE_UP and prompt.verb:
        intruding.act_without(game, Move(prompt.verb, index, prompt.target), answer)
