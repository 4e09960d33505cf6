"""Asking the computer for a seat's move. It is handed that seat's view and legal moves, and nothing else."""

from typing import NamedTuple

from bot.core.games import GM, Choice, Move
from bot.rules.raid import moves
from bot.rules.raid.computer import clock, intruder, referee, sentry
from bot.rules.raid.game import Game
from bot.rules.raid.terms import Verb
from bot.rules.raid.view import outlook


class _Legal(NamedTuple):
    game: Game
    actor: int

    def of(self, verb: Verb) -> list[Move]:
        return moves.of_verb(self.game, self.actor, verb)

    def allows(self, move: Move) -> bool:
        return moves.refusal(self.game, move) is None


def for_a_figure(game: Game, actor: int, *, is_a_persons: bool) -> Choice | None:
    if moves.asked(game) != actor and moves.obstacle(game, actor, Verb.DONE):
        return None
    if not game.play.figures[actor].intruder:
        return sentry.choose(outlook.see_as_sentry(game, actor), _Legal(game, actor))
    known = game.known
    return intruder.choose(outlook.see_as_intruder(game, known, actor, eager=is_a_persons), _Legal(known, actor))


def for_the_gm(game: Game, *, overdue: bool) -> Choice | None:
    to_run = not game.play.intruders_turn and to_play(game) == [GM]
    return referee.choose(outlook.see_as_gm(game, overdue=overdue, sentries_turn_is_the_gms=to_run), _Legal(game, GM))


def to_play(game: Game) -> list[int]:
    """Whose turn it is, with the sentries that the table does not know of."""
    return moves.to_be_played(game) or moves.due(game)


def has_run_long(game: Game) -> bool:
    return game.play.round > clock.last_round(game.chart.floor)
