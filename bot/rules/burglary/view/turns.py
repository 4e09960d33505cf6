"""The turn, which is the same for everyone."""

from collections.abc import Mapping

from bot.core.records import Records
from bot.core.views import View
from bot.rules.burglary import turns
from bot.rules.burglary.records import GameTurn
from bot.rules.burglary.terms import Stage, Standing


class TurnView(View, frozen=True):
    id: str
    number: int
    stage: Stage
    names: Mapping[Standing, tuple[str, ...]]


def game_turn(records: Records, turn: GameTurn) -> TurnView:
    players, standings = turns.players(records), turns.standings(records, turn)
    names = {
        standing: tuple(character.name for user, character in players.items() if standings[user] is standing)
        for standing in Standing
    }
    return TurnView(turn.id, turn.number, turn.stage, names)
