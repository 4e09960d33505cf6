"""The ready-made crew's sheets, and the sample job."""

from msgspec.structs import replace

from bot.rules.raid import sites
from bot.rules.raid.maps import READY_MADE, SAMPLE_ZONE
from bot.rules.raid.records import RaidSheet, Sentry, Zone
from bot.rules.raid.terms import Facing, Skill

CREW = (
    RaidSheet({Skill.SUBTERFUGE: 12, Skill.PERCEPTION: 11, Skill.SCHOLARSHIP: 11}),
    RaidSheet({Skill.SUBTERFUGE: 13, Skill.SPEED: 5}),
    RaidSheet({Skill.SUBTERFUGE: 11, Skill.APPEARANCE: 13}),
    RaidSheet({Skill.SUBTERFUGE: 11, Skill.ATTACK: 12, Skill.DEFENCE: 11}),
)
_WATCHMAN = {Skill.PERCEPTION: 13, Skill.ATTACK: 14, Skill.SPEED: 6}
_CLERK = {Skill.PERCEPTION: 14, Skill.ATTACK: 14}


def zone(site: str) -> Zone:
    """The Warehouse, manned so that the computer's ready-made crew gets the job done about three times in five."""
    drawn = sites.draw(None, site, READY_MADE[SAMPLE_ZONE])
    watchmen = tuple(replace(sentry, scores=_WATCHMAN) for sentry in drawn.sentries)
    clerk = Sentry(drawn.chart.square("I1"), Facing.SOUTH, _CLERK, asleep=True)
    return sites.with_sentry(replace(drawn, sentries=watchmen), clerk)
