"""The ready-made example: an archive to break into, and sheets for the ready-made crew."""

from bot.core import names
from bot.core.records import Records
from bot.core.world import Character, Site
from bot.rules.thievery import locks, papers, traps
from bot.rules.thievery.locks import Lock
from bot.rules.thievery.papers import Code
from bot.rules.thievery.sheets import Thief
from bot.rules.thievery.terms import Attribute, Condition, DamageType, Mastery, Talent, TrapTier
from bot.rules.thievery.traps import Design

NAME = "Guild Archive"
DESCRIPTION = "Every debt in the city is written down in here."
CREW = (
    Thief(
        Mastery.EXPERT,
        {Attribute.INTELLIGENCE: 4, Attribute.PERCEPTION: 4},
        (Talent.BREACHING, Talent.SAVVY, Talent.LUCK_POOL, Talent.SET_TRAP),
        purse=720,
    ),
    Thief(
        Mastery.SKILLED,
        {Attribute.AGILITY: 6},
        (Talent.BREACHING, Talent.DEMIMONDE, Talent.ESCAMOTAGE, Talent.LUCK_POOL),
        purse=90,
    ),
    Thief(
        Mastery.SKILLED,
        {Attribute.INTELLIGENCE: 5},
        (Talent.CRYPTOGRAPHY, Talent.FORGERY, Talent.USE_SCROLL),
        purse=240,
    ),
    Thief(
        Mastery.BASIC,
        {Attribute.INTELLIGENCE: 4, Attribute.PERCEPTION: 5},
        (Talent.BREACHING, Talent.SET_TRAP),
        danger_sense=3,
        supplies={3: 2},
    ),
)


def furnish(records: Records, site: Site) -> tuple[Character, Code]:
    """Gives the archivist and his note, whose names may have had to take a number."""
    for name, dc in (("Side door", 6), ("Strongbox", 8)):
        locks.add(records, names.numbered(name, records.all(Lock)), dc, site)

    archivist = Character(names.numbered("Old Pell", records.all(Character)), site=site.id, post="Front desk")
    tiers = {Attribute.PERCEPTION: 4, Attribute.INTELLIGENCE: 5}
    records.save(archivist, Thief(Mastery.UNTRAINED, tiers, (Talent.FORGERY,), id=archivist.id))

    title = names.numbered("Pell's note", records.all(Code))
    note = papers.leave_script(records, title, "Mind the third stair.", 6, site)
    stair = Design("Loose stair", TrapTier.PAINFUL, DamageType.CRUSHING, Condition.RESTRICTED, site.id)
    traps.place(records, stair, dc=7)
    return archivist, note
