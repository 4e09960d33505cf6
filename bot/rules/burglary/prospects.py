"""A crew's exact chances at a site: one plan for each inner area, with no claims, by the best team for it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.core.design import Prospect
from bot.core.records import Records
from bot.core.text import listed
from bot.core.world import Character, Site, sheet_of
from bot.rules.burglary import sites, sums
from bot.rules.burglary.records import Area, BurglarySheet, Intel, Plan
from bot.rules.burglary.terms import Stealth, Verdict


class Team(NamedTuple):
    members: Sequence[Character]
    chance: Fraction


def targets(records: Records, site: Site) -> Sequence[Area]:
    """A plan for an inner area passes the outside on its way, so the outside is a job only if there is no other."""
    defences = sites.defences(records, site.id)
    return defences.inner_areas() or defences.areas


def best_team(records: Records, site: Site, area: Area, crew: Sequence[Character]) -> Team:
    """Nobody holds a team back who is as stealthy as its worst member, so only one team for each Stealth is tried."""
    stealth = {member.id: sheet_of(records, BurglarySheet, member).stealth for member in crew}
    teams = []
    for worst in Stealth:
        if worst in stealth.values():
            members = [member for member in crew if stealth[member.id].level >= worst.level]
            teams.append(Team(members, _success(records, site, area, members)))
    # The largest team comes first, so nobody is left at home for nothing.
    return max(teams, key=lambda team: team.chance)


def _success(records: Records, site: Site, area: Area, members: Sequence[Character]) -> Fraction:
    plan = Plan(site.id, area.name, tuple(member.id for member in members), number=1)
    check = sums.true_sum(records, plan).check()
    return check.odds().get(Verdict.SUCCESS, Fraction(0)) if check else Fraction(0)


def at(records: Records, site: Site, crew: Sequence[Character]) -> list[Prospect]:
    # Every sum reads all the campaign's intelligence, so what has no bearing here is put aside once.
    records = records.copy()
    records.delete(*(intel for intel in records.all(Intel) if intel.site != site.id or not intel.factors))
    found = []
    for area in targets(records, site):
        team = best_team(records, site, area, crew)
        who = "the whole crew" if len(team.members) == len(crew) > 1 else listed(one.name for one in team.members)
        found.append(Prospect(f"{area.name or site.name}, by {who}", team.chance))
    return found
