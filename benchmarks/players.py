"""The computer players against Catanatron, a board-game simulator that is also pure Python."""

import time
from statistics import median

from catanatron import Color, Game, RandomPlayer

from bot import simulator
from bot.core.simulation import simulate

_ROUNDS = 5
_GAMES = {"heist": 150, "raid": 30}
_CATAN_GAMES = 8


def _rate(play):
    """In processor time, which other work on the machine disturbs least."""
    start = time.process_time()
    decisions = play()
    return decisions / (time.process_time() - start)


def _catan():
    decisions = 0
    for seed in range(_CATAN_GAMES):
        game = Game([RandomPlayer(colour) for colour in Color], seed=seed)
        game.play()
        decisions += len(game.state.actions)
    return decisions


def _sample(system):
    job = simulator.find_job(system, None, None, None)
    start = job.designer.open(job.records, job.site, job.crew.characters)
    seeds = iter(range(_ROUNDS * _GAMES[system]))
    return lambda: simulate(start, [next(seeds) for _ in range(_GAMES[system])]).decisions


def decisions():
    """They take turns, so that the machine's moods affect them alike."""
    plays = {"Catanatron": _catan, **{system: _sample(system) for system in _GAMES}}
    rates = {name: [] for name in plays}
    for _ in range(_ROUNDS):
        for name, play in plays.items():
            rates[name].append(_rate(play))
    peer = median(rates.pop("Catanatron"))
    for name, measured in rates.items():
        ours = median(measured)
        print(f"{name}: {ours:,.0f} decisions a second, Catanatron {peer:,.0f}: {ours / peer:.2f}×")
