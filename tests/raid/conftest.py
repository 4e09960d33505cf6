from bot.core.games import GM, Move
from bot.rules.raid import engine, geometry, maps, moves, sites
from bot.rules.raid.checks import Skill
from bot.rules.raid.game import Game
from bot.rules.raid.records import Figure, RaidSheet, Verb
from tests.support.dice import Faces

PASS, FAIL = 3, 16


def totals(*wanted):
    """Three faces for each total."""
    return [(total + n) // 3 for total in wanted for n in range(3)]


def square(name):
    return geometry.named(name)


def open_floor(ground=".", **things):
    rows = [[ground] * 9 for _ in range(9)]
    for name, mark in ({"A9": "E"} | things).items():
        rows[square(name) // geometry.ROW][square(name) % geometry.ROW] = mark
    return "\n".join(map("".join, rows))


def raid(text, *decoys, hidden=True, perception=10, **orders):
    """The zone's sentries, and then one intruder with subterfuge 9."""
    play = sites.set_up(sites.draw(None, "site", text), 1)
    for sentry in play.figures:
        sentry.scores = {Skill.PERCEPTION: perception}
    play.figures.append(Figure(True, 1, list(map(square, decoys)), "thief", hidden=hidden))
    assert play.rows == maps.read(text)
    return Game(play, {"thief": RaidSheet({Skill.SUBTERFUGE: 9}, **orders)}, Faces())


def thief(game):
    return game.play.figures[-1]


def spots(figure):
    return [geometry.name(spot) for spot in figure.spots]


def offered(game, verb, actor=None):
    return [m for m in moves.legal(game, len(game.play.figures) - 1 if actor is None else actor) if m.verb is verb]


def do(game, verb, target=0, detail=0, *, rolls=(), actor=None):
    game.dice = Faces(*totals(*rolls))
    target, detail = (square(one) if isinstance(one, str) else one for one in (target, detail))
    engine.apply(game, Move(verb, len(game.play.figures) - 1 if actor is None else actor, target, detail))
    assert game.dice.left == []


def run_sentries(game, *rolls):
    do(game, Verb.RUN, rolls=rolls, actor=GM)
