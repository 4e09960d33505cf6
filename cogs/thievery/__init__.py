"""Thievery."""

from collections.abc import Sequence

from bot.campaign import samples
from bot.core import names
from bot.core.text import bold, escape
from bot.core.world import Character, Site, name_of
from bot.rules.thievery.locks import Lock
from bot.rules.thievery.papers import Code, Forgery
from bot.rules.thievery.sheets import Talent, Thief
from bot.rules.thievery.tasks import Task
from bot.rules.thievery.traps import Condition, DamageType, Design, HouseRules, Trap, TrapTier, place
from bot.rules.thievery.trials import Attribute, Mastery
from bot.ui import Card, System, TableCog, Turn, Waiting
from cogs.thievery import locks, sheets, tasks, traps

_GUIDE = """\
Roll your attribute's die and your mastery's die against a DC. All 1s always fails. In a discipline that you have not \
chosen, the mastery die is a d2. Leave out `dc` and the GM is asked for one.

**Anyone** `/thievery quick` needs no set-up.
**Players** `/thievery sheet` once, and choose talents from its menus. Then:
- Breaching: `/thievery pick`, `/thievery trap disarm`
- Cryptography: `encode`, `decipher` · Forgery: `forge`, `examine`
- Demimonde: `contacts`, `cheat` · Escamotage: `pickpocket` · Savvy: `trace`
- Luck Pool: `luck:True` on a trial · Set Trap: `trap buy`, `trap set` · Use Scroll: `scroll`
- Anything else: `trial`, and `trap notice`
- What you know of: `papers`, `trap list`

**GM** `lock`, `guard`, `script` and `trap place` set the scene. `trap spring`, `grant` and `dawn` move it along.

-# After *Mastery*, by DungeonBrew.
"""

_INT, _AGI, _PER = Attribute.INTELLIGENCE, Attribute.AGILITY, Attribute.PERCEPTION
_CREW = (
    Thief(
        Mastery.EXPERT,
        {_INT: 4, _PER: 4},
        (Talent.BREACHING, Talent.SAVVY, Talent.LUCK_POOL, Talent.SET_TRAP),
        purse=720,
    ),
    Thief(
        Mastery.SKILLED, {_AGI: 5}, (Talent.BREACHING, Talent.DEMIMONDE, Talent.ESCAMOTAGE, Talent.LUCK_POOL), purse=90
    ),
    Thief(Mastery.SKILLED, {_INT: 5}, (Talent.CRYPTOGRAPHY, Talent.FORGERY, Talent.USE_SCROLL), purse=240),
    Thief(Mastery.BASIC, {_INT: 4, _PER: 5}, (Talent.BREACHING, Talent.SET_TRAP), danger_sense=3, supplies={3: 2}),
)


class Thievery(System):
    key = "thievery"
    title = "Thievery"
    blurb = "locks that remember, traps, codes, forgeries and a pool of luck"
    guide = _GUIDE
    kinds = (Thief, Lock, Trap, Code, Forgery, Task, HouseRules)
    guard_command = "/thievery guard"

    def sample(self, turn: Turn, crew: Sequence[Character]) -> Card:
        records = turn.records
        site = samples.sample_site(records, "Guild Archive", "Every debt in the city is written down in here.")
        for name, dc in (("Side door", 6), ("Strongbox", 10)):
            records.save(Lock(names.numbered(name, records.all(Lock)), dc, site.id))
        archivist = samples.sample_guard(records, "Old Pell", site, "Front desk")
        note = Code(names.numbered("Pell's note", records.all(Code)), 7, None, message="Mind the third stair.")
        records.save(Thief(Mastery.UNTRAINED, {_PER: 4, _INT: 5}, (Talent.FORGERY,), id=archivist.id), note)
        place(
            records, Design("Loose stair", TrapTier.PAINFUL, DamageType.CRUSHING, Condition.RESTRICTED, site.id), 7, 3
        )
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

    def character_page(self, turn: Turn, character: Character) -> list[str]:
        thief = turn.records.get(Thief, character.id)
        return sheets.page(turn, character, thief) if thief and turn.viewer.controls(character) else []

    def site_page(self, turn: Turn, site: Site) -> list[str]:
        lines = [locks.line(lock, for_gm=turn.is_gm) for lock in turn.records.all(Lock) if lock.site == site.id]
        return lines + [
            traps.line(turn, label, trap) for label, trap in traps.known(turn).items() if trap.design.site == site.id
        ]

    def inbox(self, turn: Turn) -> list[Waiting]:
        if not turn.is_gm:
            return []
        records = turn.records
        return [
            Waiting(f"{tasks.summary(turn, task)}: set the DC", tasks.consider.route(task.id))
            for task in records.all(Task)
        ] + [
            Waiting(
                f"{bold(name_of(records, trap.setter))} set a trap: {escape(trap.design.name)}",
                traps.review.route(trap.id),
                trap.id,
            )
            for trap in records.all(Trap)
            if trap.setter
        ]


class ThieveryCog(TableCog, name="Thievery"):
    groups = {"thievery": "Thievery: locks, traps, codes, forgeries and luck", "thievery trap": "Traps"}
    system = Thievery()
