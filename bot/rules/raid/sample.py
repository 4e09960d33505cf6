"""The ready-made crew's sheets, and the sample job."""

from bot.rules.raid import sites
from bot.rules.raid.maps import READY_MADE, SAMPLE_ZONE
from bot.rules.raid.records import RaidSheet, Zone
from bot.rules.raid.terms import Skill

CREW = (
    RaidSheet({Skill.SUBTERFUGE: 12, Skill.PERCEPTION: 11, Skill.SCHOLARSHIP: 11}),
    RaidSheet({Skill.SUBTERFUGE: 13, Skill.SPEED: 5}),
    RaidSheet({Skill.SUBTERFUGE: 11, Skill.APPEARANCE: 13}),
    RaidSheet({Skill.SUBTERFUGE: 11, Skill.ATTACK: 12, Skill.DEFENCE: 11}),
)


def zone(site: str) -> Zone:
    return sites.draw(None, site, READY_MADE[SAMPLE_ZONE])
