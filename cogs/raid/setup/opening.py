"""Opening a raid."""

from typing import Annotated

from bot.core import UserError
from bot.core.text import bold, escape, listed
from bot.core.world import Site, today
from bot.rules.raid import capers, engine, sites
from bot.rules.raid.match import RaidMatch
from bot.rules.raid.records import MAX_INTRUDERS, Raid
from bot.ui import Nature, Option, SiteName, Turn, command
from cogs.raid.options import zone_at
from cogs.raid.wording.pages import squares

Intruders = Annotated[int, Option("Reverse the roles: the players are the watch, against this many", 0, MAX_INTRUDERS)]


@command("raid start", Nature.CHANGES, gm=True)
async def start(
    turn: Turn,
    site: SiteName,
    intruders: Intruders = 0,
    entry: Annotated[str | None, Option("Where those intruders come in, such as A9")] = None,
) -> None:
    """Open a raid on a site in this channel, for players to join"""
    where = turn.records.find(Site, site)
    zone = zone_at(turn, where)
    running = [match.record for match in RaidMatch.in_play(turn.records)]
    if any(raid.site == where.id for raid in running):
        raise UserError(f"There is a raid on {where.name} already. /raid board brings it here.")
    await turn.require_free_channel(running, Raid.noun)
    way_in = None if entry is None else zone.chart.square(entry)
    if way_in is not None and not (intruders and way_in in zone.chart.where("E")):
        raise UserError(f"The GM's intruders come in at an entry: {squares(zone.chart.where('E'))}.")
    if found := capers.hot_spot(turn.records, where.id):
        caper, spot = found
        capers.require_its_turn(caper, spot)
        if alongside := capers.alongside(caper, spot):
            turn.post(f"{bold(spot.name)} runs at the same time as {escape(listed(alongside))}.")

    play = sites.set_up(zone, today(turn.records), players_watch=intruders > 0)
    match = RaidMatch(turn.records, Raid(where.id, play), turn.dice)
    for _ in range(intruders):
        match.game.admit(None, way_in)
    engine.carry_on(match.game)
    match.store()
    turn.sum_up(f"A raid is opened on {bold(where.name)}.")
    turn.bring_board(match.record)
