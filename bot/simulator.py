"""`footpad simulate`: seeded games on the real engines, with the computer in every seat."""

import asyncio
import json
import time
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from bot.app import create_bot
from bot.campaign import generation, transfer
from bot.campaign.generation import Crew
from bot.core import UserError, names
from bot.core.design import BoardDesigner
from bot.core.records import Records
from bot.core.simulation import Tally, simulate
from bot.core.text import counted, listed
from bot.core.world import Site
from bot.settings import HostError
from bot.ui.table import Table


class Job(NamedTuple):
    designer: BoardDesigner
    records: Records
    site: Site
    crew: Crew


def find_job(system: str, export: Path | None, site: str | None, security: int | None) -> Job:
    table = asyncio.run(_table())
    designers = {one.key: one.designer for one in table.systems if isinstance(one.designer, BoardDesigner)}
    if system not in designers:
        raise HostError(f"The games that can be simulated are {listed(designers)}.")
    if site and export is None:
        raise HostError("--site names a site in the file that is given with --export.")
    try:
        job = _exported(table, designers[system], export, site) if export else _sample(table, designers[system])
    except UserError as error:
        raise HostError(str(error).replace("Nothing was imported.", f"Cannot use {export}.")) from error
    if security is not None and not job.designer.set_security(job.records, job.site, security):
        raise HostError(f"A {system} has no Security, so leave out --security.")
    return job


def run(job: Job, games: int, seed: int, *, as_json: bool) -> str:
    start = job.designer.open(job.records, job.site, job.crew.characters)
    seeds = tqdm((f"{seed} {game}" for game in range(games)), total=games, unit=" games", disable=None, leave=False)
    began = time.perf_counter()
    tally = simulate(start, seeds)
    seconds = time.perf_counter() - began
    if as_json:
        return json.dumps({"games": games, "decisions": tally.decisions, "seconds": seconds, "endings": tally.endings})
    return _report(job, tally, seconds)


def _report(job: Job, tally: Tally, seconds: float) -> str:
    lines = [f"{job.site.name}, for {job.crew.describe()}: {counted(tally.games, 'game')}"]
    width = max(map(len, tally.endings))
    for ending, count in tally.endings.most_common():
        lines.append(f"  {ending:{width}}  {count:>7,}  {tally.share(ending):6.1%} ± {100 * tally.margin(ending):.1f}")
    length = counted(tally.usual_length, job.designer.round_noun)
    lines.append(f"A game usually takes {length}. {tally.decisions:,} decisions in {seconds:.1f} s.")
    return "\n".join(lines)


async def _table() -> Table:
    """The systems and their kinds of record. The bot is never started, so it opens no database."""
    bot = create_bot(Path())
    await bot.load_cogs()
    table = Table(bot.table.store, bot.table.dice)
    table.systems, table.kinds = list(bot.table.systems), list(bot.table.kinds)
    await bot.close()
    return table


def _sample(table: Table, designer: BoardDesigner) -> Job:
    crew, site = generation.ready_made_crew(designer), Site("The sample")
    records = crew.added_to(Records(table.kinds))
    records.save(site)
    designer.furnish_sample(records, site)
    return Job(designer, records, site, crew)


def _exported(table: Table, designer: BoardDesigner, export: Path, name: str | None) -> Job:
    try:
        transfer.require_readable_size(export.stat().st_size)
        records = transfer.read(export.read_bytes(), table.kinds).records
    except OSError as error:
        raise HostError(f"Cannot read {export}: {error.strerror}.") from error
    ready = [site for site in records.all(Site) if designer.is_ready(records, site)]
    if not ready:
        raise HostError(f"No site in {export} is set up for that game.")
    chosen = [site for site in ready if name is None or names.match(name, [site])]
    if len(chosen) != 1:
        raise HostError(f"Say which site with --site: {listed((site.name for site in ready), 'or')}.")
    crew = generation.crew_of(records, designer)
    return Job(designer, crew.added_to(records), chosen[0], crew)
