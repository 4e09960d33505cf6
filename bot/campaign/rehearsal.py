"""Simulating a job at a site for a short while. These run in the worker."""

import time
from collections.abc import Iterator

from bot.campaign.generation import Crew
from bot.core.design import BoardDesigner, Designer, Prospect
from bot.core.records import Records
from bot.core.simulation import Tally, simulate
from bot.core.world import Site


def rehearse(designer: BoardDesigner, records: Records, site: Site, crew: Crew, seed: str, seconds: float) -> Tally:
    """As many games as the time allows, and at least one."""
    end = time.perf_counter() + seconds

    def seeds() -> Iterator[str]:
        game = 0
        while game == 0 or time.perf_counter() < end:
            yield f"{seed} {game}"
            game += 1

    return simulate(designer.open(records, site, crew.characters), seeds())


def work_out(designer: Designer, records: Records, site: Site, crew: Crew) -> tuple[float, list[Prospect]]:
    return designer.chance(records, site, crew.characters, ""), designer.prospects(records, site, crew.characters)
