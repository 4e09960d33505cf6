"""The ready-made example: an archive to break into."""

from collections.abc import Sequence

from bot.campaign import samples
from bot.core import names
from bot.core.text import bold, escape
from bot.core.world import Character
from bot.rules.thievery import locks, papers, traps
from bot.rules.thievery.locks import Lock
from bot.rules.thievery.papers import Code
from bot.rules.thievery.sheets import Thief
from bot.rules.thievery.terms import Attribute, Condition, DamageType, Mastery, Talent, TrapTier
from bot.rules.thievery.traps import Design
from bot.ui import Card, Turn

_CREW = (
    Thief(
        Mastery.EXPERT,
        {Attribute.INTELLIGENCE: 4, Attribute.PERCEPTION: 4},
        (Talent.BREACHING, Talent.SAVVY, Talent.LUCK_POOL, Talent.SET_TRAP),
        purse=720,
    ),
    Thief(
        Mastery.SKILLED,
        {Attribute.AGILITY: 5},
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


def set_up_archive(turn: Turn, crew: Sequence[Character]) -> Card:
    records = turn.records
    site = samples.sample_site(records, "Guild Archive", "Every debt in the city is written down in here.")
    for name, dc in (("Side door", 6), ("Strongbox", 10)):
        locks.add(records, names.numbered(name, records.all(Lock)), dc, site)

    archivist = samples.sample_guard(records, "Old Pell", site, "Front desk")
    tiers = {Attribute.PERCEPTION: 4, Attribute.INTELLIGENCE: 5}
    records.save(Thief(Mastery.UNTRAINED, tiers, (Talent.FORGERY,), id=archivist.id))

    note = papers.leave_script(records, names.numbered("Pell's note", records.all(Code)), "Mind the third stair.", dc=7)
    stair = Design("Loose stair", TrapTier.PAINFUL, DamageType.CRUSHING, Condition.RESTRICTED, site.id)
    traps.place(records, stair, dc=7)

    samples.equip(records, crew, _CREW)
    first, second, third, fourth = (escape(character.name) for character in crew)
    return Card(
        f"### Thievery: the {bold(site.name)}\n"
        "The crew's debts are in a strongbox, behind a side door and an old archivist.\n"
        f"- `/thievery pick` the locks ({first} is best)\n"
        f"- `/thievery trap notice site:{site.name}` on the way ({fourth})\n"
        f"- `/thievery pickpocket` {bold(archivist.name)} ({second}), and `/thievery decipher` {bold(note.name)} "
        f"({third})\n"
        "- Anyone can try anything, but outside your own disciplines your mastery die is a d2"
    )
