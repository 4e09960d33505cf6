"""`/site test`: how a crew would fare at a site."""

import secrets
from functools import partial
from math import ceil
from typing import Annotated

from bot.campaign import generation, rehearsal
from bot.core import UserError
from bot.core.design import BoardDesigner, Designer
from bot.core.simulation import Tally
from bot.core.text import bold, counted, escape, percent
from bot.core.world import Site
from bot.ui import Card, Nature, Option, SiteName, System, Turn, action, command, options
from bot.ui.checks import bar

SLICES = 8
SLICE = 0.5
"""Seconds. The games are played in slices, between which other people's work gets its turn."""
_MOST_PROSPECTS = 20


@command("site test", Nature.READS, gm=True)
async def try_site(
    turn: Turn,
    site: SiteName,
    system: Annotated[str | None, Option("Only this rules system", suggest=options.systems)] = None,
) -> None:
    """See how your crew would fare at a site, by exact odds or by letting the computer play it"""
    systems = turn.played if system is None else [options.system_called(turn, system)]
    await _test(turn, turn.records.find(Site, site), list(systems))


@action("site.test", Nature.READS, gm=True)
async def try_button(turn: Turn, site: str) -> None:
    await _test(turn, turn.records.need(Site, site), turn.played)


async def _test(turn: Turn, site: Site, systems: list[System]) -> None:
    ready = [(one, one.designer) for one in systems if one.designer and one.designer.is_ready(turn.records, site)]
    if not ready:
        raise UserError(
            f"{site.name} has nothing to test yet. Set it up for a system first, as with /heist house or /raid zone, "
            "or get a whole site from /site generate."
        )
    boards = sum(isinstance(designer, BoardDesigner) for _, designer in ready)
    for system, designer in ready:
        if isinstance(designer, BoardDesigner):
            turn.reply(await _simulated(turn, system, designer, site, SLICES // boards))
        else:
            turn.reply(await _exact(turn, system, designer, site))


async def _simulated(turn: Turn, system: System, designer: BoardDesigner, site: Site, slices: int) -> Card:
    crew = generation.crew_of(turn.records, designer)
    records, tally = crew.added_to(turn.records), Tally()
    for _ in range(slices):
        tally.add(
            await turn.compute(partial(rehearsal.rehearse, designer, records, site, crew, secrets.token_hex(), SLICE))
        )
    lines = [f"### {system.title} at {bold(site.name)}", f"For {escape(crew.describe())}:"]
    for ending in dict.fromkeys([designer.win, *(ending for ending, _ in tally.endings.most_common())]):
        share = tally.share(ending)
        lines.append(f"`{bar(share)}` **{ending}** {share:.0%} ± {ceil(100 * tally.margin(ending))}")
    lines.append(f"It usually takes {counted(tally.usual_length, designer.round_noun)}.")
    lines.append(
        f"-# The computer had time for {counted(tally.games, 'game')}, and each margin holds 19 times in 20. "
        "The picture is shaded where crews came to grief."
    )
    grief = {place: games / tally.games for place, games in tally.grief.items()}
    return Card("\n".join(lines), drawing=partial(system.picture_of, records, site, crew.characters, grief))


async def _exact(turn: Turn, system: System, designer: Designer, site: Site) -> Card:
    crew = generation.crew_of(turn.records, designer)
    job = partial(rehearsal.work_out, designer, crew.added_to(turn.records), site, crew)
    chance, prospects = await turn.compute(job)
    lines = [
        f"### {system.title} at {bold(site.name)}",
        f"For {escape(crew.describe())}, the exact chance of {designer.measure} is **{percent(chance)}**.",
        *(f"- {escape(one.what)}: {percent(one.chance)}" for one in prospects[:_MOST_PROSPECTS]),
    ]
    if len(prospects) > _MOST_PROSPECTS:
        lines.append(f"- and {len(prospects) - _MOST_PROSPECTS} more")
    return Card("\n".join(lines))
