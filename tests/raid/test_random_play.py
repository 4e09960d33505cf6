"""Seeded random play of legal moves. `FOOTPAD_GAMES=2000` plays more."""

import os
import random

import pytest

from bot.core.games import GM
from bot.rules.raid import engine, maps, moves, sites
from bot.rules.raid.game import Game
from bot.rules.raid.records import Order, Picking, Raid, RaidSheet, Status, Verb
from tests.support.dice import seeded

WEIGHTS = {Verb.END: 0.001, Verb.GO: 6, Verb.ATTACK: 0.3, Verb.RUN: 0.5, Verb.OBJECTIVE: 9}


def generated(chooser):
    size = chooser.randint(2, 10)
    marks = chooser.choices(",,,,,,,,....%&=_##+/AaT*OX^v<>", k=size * size)
    marks[chooser.randrange(len(marks))] = "E"
    return "\n".join("".join(marks[row * size :][:size]) for row in range(size))


@pytest.mark.parametrize("seed", range(int(os.environ.get("FOOTPAD_GAMES", "24"))))
def test_it_never_crashes_or_sticks_and_keeps_the_invariants(seed):
    chooser = random.Random(seed)
    text = list(maps.READY_MADE.values())[seed // 2 % 3] if seed % 2 else generated(chooser)
    play = sites.set_up(sites.draw(None, "site", text), 1, players_watch=seed % 4 > 1)
    play.picking = chooser.choice(list(Picking))
    sheets = {name: RaidSheet({}, *chooser.choices(list(Order), k=3)) for name in "abc"}
    game = Game(play, sheets, seeded(seed))
    for name in list(sheets)[: chooser.randint(1, 3)]:
        game.admit(None if play.players_watch else name)
    engine.carry_on(game)
    for _ in range(150):
        if game.play.ending:
            break
        waiting = moves.waiting_for(game)
        assert waiting
        assert all(moves.legal(game, actor) for actor in waiting)
        legal = moves.legal(game, chooser.choice([*waiting * 5, GM]))
        legal = legal or moves.legal(game, waiting[0])
        verbs = list(dict.fromkeys(move.verb for move in legal))
        (verb,) = chooser.choices(verbs, [WEIGHTS.get(verb, 1) for verb in verbs])
        game.events.clear()
        engine.apply(game, chooser.choice([move for move in legal if move.verb is verb]))
        game.play = play = game.play.copy()
        Raid("site", play).check(None)
        for figure in (figure for figure in play.figures if figure.status is Status.ACTIVE):
            assert not figure.hidden or not any(map(game.watched, figure.spots))
            assert not set(figure.spots) & set(play.shut)
            assert figure.hidden or not figure.intruder or play.aware
