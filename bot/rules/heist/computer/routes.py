"""Finding a way past the patrols. Guards follow known rules, so anyone can see where they will be."""

from collections.abc import Sequence
from functools import lru_cache

from bot.rules.heist.floor import Floor
from bot.rules.heist.terms import ALERTED
from bot.rules.heist.view.seat import Watcher

_FORESIGHT = 4
"""Exchanges."""


@lru_cache(maxsize=8192)
def delays(floor: Floor, guards: tuple[Watcher, ...], goal: int, caution: int) -> Sequence[float]:
    """For each zone in which to end this turn, about how many exchanges the goal then is away.

    Being where a guard looks counts as `caution` exchanges lost.
    """
    ways = floor.ways(goal)
    # Beyond what can be foreseen, every step is taken to be half watched. Otherwise waiting would always seem best.
    costs = [len(ways[zone]) * (1 + caution / 2) for zone in range(len(floor.neighbours))]
    for looks in reversed(_looks(floor, guards)):
        later = costs
        costs = []
        for zone, least in enumerate(later):
            for there in floor.neighbours[zone]:
                if later[there] < least:
                    least = later[there]
            costs.append(1 + least)
        costs[goal] = 0
        for zone in looks:
            costs[zone] += caution
    return costs


@lru_cache(maxsize=2048)
def _looks(floor: Floor, guards: tuple[Watcher, ...]) -> Sequence[Sequence[int]]:
    """For each of the guards' next turns, the zones that they leave and enter."""
    beats = [_beat(floor, guard) for guard in guards]
    return [[zone for beat in beats for zone in beat[turn : turn + 2]] for turn in range(_FORESIGHT)]


def _beat(floor: Floor, guard: Watcher) -> list[int]:
    """Where it is and will be. An alerted guard is watched for only where it stands."""
    if guard.mood is ALERTED:
        return [guard.zone]
    beat, heading, noise = [guard.zone], guard.heading, guard.disturbance
    for _ in range(_FORESIGHT):
        here = beat[-1]
        if noise is not None and (step := floor.toward(here, [noise])):
            beat.append(step)
            heading = floor.heading(here, step) or heading
        else:
            noise = None
            turned, onward = floor.onward[here][heading]
            beat.append(onward)
            heading = turned or heading
    return beat
