"""The GM's side, when it plays by itself. Rulings on hits and on how it ends are still the GM's."""

from collections.abc import Collection

from bot.core.games import GM, Move
from bot.rules.raid import choosing, engine, moves
from bot.rules.raid.game import Game
from bot.rules.raid.terms import Status, Verb


def next_move(game: Game, players: Collection[int]) -> Move | None:
    """`players` are the figures that are not the GM's."""
    play = game.play
    if play.ending or not game.decoys() or not _has_an_audience(game, players):
        return None
    if (asked := moves.asked(game)) is not None:
        return _choice(game, asked) if play.players_watch and asked not in players else None
    if play.intruders_turn:
        own = [index for index in game.yet_to_act() if play.players_watch and index not in players]
        return _choice(game, own[0]) if own else None
    if not play.aware and game.to_be_run():
        return Move(Verb.RUN)
    if own := [index for index in game.to_be_run() or game.yet_to_act() if index not in players]:
        return _choice(game, own[0])
    return None if game.yet_to_act() else moves.default(game, GM)


def play(game: Game, players: Collection[int]) -> None:
    """To the end of the round, all at once, since where it paused would show how many sentries are out of sight."""
    this_round = game.play.round
    while game.play.round == this_round and (move := next_move(game, players)):
        told = len(game.events)
        engine.apply(game, move)
        if move.verb is Verb.DONE:
            # Nobody was waiting to hear that this turn has ended.
            del game.events[told]


def _has_an_audience(game: Game, players: Collection[int]) -> bool:
    """The GM's intruders wait for a player to take a post, and do not wander for ever once the last is down."""
    if not game.play.players_watch:
        return True
    standing = any(game.play.figures[index].status is Status.ACTIVE for index in players)
    return standing or (bool(players) and not choosing.has_run_long(game))


def _choice(game: Game, index: int) -> Move | None:
    choice = choosing.for_a_figure(game, index, is_a_persons=False)
    return choice.move if choice else moves.default(game, index)
