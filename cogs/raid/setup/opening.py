"""Opening a raid."""

from typing import Annotated

from msgspec.structs import replace

from bot.core import UserError, names
from bot.core.text import bold, escape, listed
from bot.core.world import Site, posted_at, today
from bot.rules.raid import capers, engine, opening
from bot.rules.raid.match import RaidMatch
from bot.rules.raid.records import MAX_INTRUDERS, Raid
from bot.rules.raid.terms import Progress
from bot.rules.raid.view.pages import see_hazards, see_zone
from bot.ui import Nature, Option, SiteName, Turn, command
from cogs.raid.options import zone_at
from cogs.raid.wording import pages

Intruders = Annotated[int, Option("Reverse the roles: the players are the watch, against this many", 0, MAX_INTRUDERS)]


def _hot_spots(turn: Turn) -> list[str]:
    site = names.match(turn.fields.get("site", ""), turn.records.all(Site))
    return [spot.name for _, spot in capers.at_site(turn.records, site.id)] if site else []


@command("raid start", Nature.CHANGES, gm=True)
async def start(
    turn: Turn,
    site: SiteName,
    intruders: Intruders = 0,
    entry: Annotated[str | None, Option("Where those intruders come in, such as A9")] = None,
    spot: Annotated[str | None, Option("Its hot spot, if the site has several", suggest=_hot_spots)] = None,
) -> None:
    """Open a raid on a site in this channel, for players to join"""
    await open_raid(turn, turn.records.find(Site, site), intruders, entry, spot)


async def open_raid(
    turn: Turn, where: Site, intruders: int = 0, entry: str | None = None, spot: str | None = None
) -> None:
    zone = zone_at(turn, where)
    running = [match.record for match in RaidMatch.in_play(turn.records)]
    if any(raid.site == where.id for raid in running):
        raise UserError(f"There is a raid on {where.name} already. /raid board brings it here.")
    await turn.require_free_channel(running, Raid.noun)
    way_in = None if entry is None else zone.chart.square(entry)
    if way_in is not None and not (intruders and way_in in zone.chart.where("E")):
        raise UserError(f"The GM's intruders come in at an entry: {pages.squares(zone.chart.where('E'))}.")

    raid = opening.raid_on(turn.records, zone, players_watch=intruders > 0)
    raid = replace(raid, purpose=capers.for_a_new_raid(turn.records, where.id, spot), flow=turn.first_flow)
    notes = pages.hazards(see_hazards(zone, today(turn.records)))
    notes += pages.before_a_raid(see_zone(turn.records, zone, turn.viewer), fog=raid.play.fog)
    hidden = [guard for guard in posted_at(turn.records, where.id) if guard.hidden]
    match = RaidMatch(turn.records, raid, turn.dice)
    for _ in range(intruders):
        match.game.admit(None, way_in)
    engine.carry_on(match.game)
    match.store()

    if revealed := [guard.name for guard in hidden if guard not in posted_at(turn.records, where.id)]:
        notes.append(f"With no fog, the board shows {listed(map(bold, revealed))}, hidden until now.")
    if notes:
        turn.reply("\n".join(notes))
    _announce_hot_spot(turn, match.record)
    turn.sum_up(f"A raid is opened on {bold(where.name)}.")
    turn.bring_board(match.record)


def _announce_hot_spot(turn: Turn, raid: Raid) -> None:
    if not (found := capers.hot_spot(turn.records, raid)):
        return
    caper, spot = found
    verb = "is for" if spot.progress is Progress.TO_DO else "is another try at"
    text = f"This raid {verb} {bold(spot.name)} in {escape(caper.name)}: {escape(spot.objective)}"
    if alongside := capers.alongside(turn.records, caper, spot):
        text += f"\nIt runs at the same time as {escape(listed(alongside))}."
    turn.post(text)
