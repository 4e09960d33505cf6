"""Seeded random play of legal moves. `FOOTPAD_GAMES=2000` plays more."""

import os
import random

import pytest

from bot.core.games import GM
from bot.rules.heist import engine, moves
from bot.rules.heist.fate import FateSheet
from bot.rules.heist.records import Heist, Mood, Phase, Verb
from tests.heist.conftest import planned
from tests.support.dice import seeded

RARE = {Verb.END: 0.01, Verb.CONCEDE: 0.01, Verb.PROMPTS: 0.1, Verb.TASK: 10, Verb.WALK: 4}
SHEET = FateSheet({"Burglary": 4, "Fight": 3, "Physique": 5, "Sorcery": 2}, ("Deft", "Cool"))


@pytest.mark.parametrize("seed", range(int(os.environ.get("FOOTPAD_GAMES", "40"))))
def test_it_never_crashes_or_sticks_and_keeps_the_invariants(seed):
    chooser, players = random.Random(seed), seed % 8 + 1
    game = planned(players, seeded(seed), SHEET)
    game.play.members[0].authority_owed = 2
    oppositions = {}
    while game.play.phase is not Phase.OVER:
        play, waiting = game.play, moves.waiting_for(game)
        assert waiting
        assert all(moves.legal(game, actor) for actor in waiting)
        legal = moves.legal(game, chooser.choice([*waiting * 9, GM, chooser.randrange(players)])) or moves.legal(
            game, waiting[0]
        )
        verbs = list(dict.fromkeys(move.verb for move in legal))
        weights = [1 if play.exchange > 15 else RARE.get(verb, 1) for verb in verbs]
        (verb,) = chooser.choices(verbs, weights)
        engine.apply(game, chooser.choice([move for move in legal if move.verb is verb]))
        game.play = play = play.copy()
        Heist("site", play).check(None)
        assert play.players in (0, players)
        assert play.sounded or len(play.guards) <= players
        assert all(g.invokes <= list(Mood).index(g.mood) for g in play.guards)
        assert all(sheet.fate_points >= 0 for sheet in game.sheets)
        assert all(len(set(boxes)) == len(boxes) for member in play.members for boxes in member.stress.values())
        assert all(
            len({(c.shifts, c.extra) for c in sheet.consequences}) == len(sheet.consequences) for sheet in game.sheets
        )
        for index, zone in enumerate(play.zones):
            if zone.task and zone.task.opposition is not None:
                assert oppositions.setdefault(index, zone.task.opposition) == zone.task.opposition
            elif zone.task:
                assert not zone.task.done
                assert all(member.zone != index for member in play.members)
