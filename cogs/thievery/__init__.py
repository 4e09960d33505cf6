"""Thievery."""

from collections.abc import Mapping, Sequence
from heapq import nsmallest

from bot.core.records import Records
from bot.core.world import Character, Site, pace_of
from bot.rules.thievery import asked, facts
from bot.rules.thievery.design import ThieveryDesigner
from bot.rules.thievery.locks import Lock
from bot.rules.thievery.notices import Notice, Reminder
from bot.rules.thievery.papers import Code, Forgery
from bot.rules.thievery.sheets import Thief
from bot.rules.thievery.tasks import Task
from bot.rules.thievery.traps import HouseRules, Trap
from bot.rules.thievery.view import results as see
from bot.rules.thievery.view import things
from bot.ui import Card, System, TableCog, Teller, Turn, Wait, Waiting
from bot.ui.features import MOST_QUEUED
from cogs.thievery import aftermath, overrides, panels, story
from cogs.thievery.sample import set_up_archive
from cogs.thievery.sheet import EDITOR
from cogs.thievery.wording import pages
from cogs.thievery.wording import results as word

_GUIDE = """\
Roll your attribute's die and your mastery's die to reach a number, the *DC*. All 1s always fails. In a discipline \
that you have not chosen, the mastery die is a d2.

1. The GM picks **Thievery** in `/play`, and presses **Open**.
2. Players **Join**, and **Look for traps**.
3. **Pick** each lock. A bad miss makes it harder for everyone.
4. **Decipher** the script, and **Pick a pocket…** for the key.

**More…** has codes, forgeries, traps of your own, and the GM's tools. If a roll has no DC, the GM is asked for one.

-# After *Mastery*, by DungeonBrew.
"""


class Thievery(System):
    key = "thievery"
    title = "Thievery"
    blurb = "locks that remember, traps, codes, forgeries and a pool of luck"
    guide = _GUIDE
    kinds = (Thief, Lock, Trap, Code, Forgery, Task, HouseRules, Notice, Reminder)
    tellers = (
        Teller(facts.QuickRolled, see.quick, word.quick, story=story.quick),
        Teller(facts.TaskTried, see.task, word.task, story=story.tasks),
        Teller(facts.LockPicked, see.picking, word.breach, story=story.breaches),
        Teller(facts.TrapWorkedOn, see.disarming, word.breach, story=story.breaches, aftermath=aftermath.disarming),
        Teller(facts.TrapSprung, see.sprung, word.sprung, story=story.sprung, aftermath=aftermath.sprung),
        Teller(facts.TrapsSought, see.search, word.search, story=story.searches),
        Teller(facts.CodeMade, see.encoding, word.encoding, story=story.codes),
        Teller(facts.PaperStudied, see.study, word.study, story=story.studies),
        Teller(facts.TrickWatched, see.trick, word.trick, story=story.tricks, aftermath=aftermath.trick),
    )
    guard_command = "/thievery guard"
    designer = ThieveryDesigner()
    editor = EDITOR
    checks = asked.ThieveryChecks()

    def sample(self, turn: Turn, crew: Sequence[Character]) -> Card:
        return set_up_archive(turn, crew)

    def numbers(self, records: Records, character: Character) -> Mapping[str, int]:
        return asked.numbers(records, character)

    def scene(self, turn: Turn, site: Site) -> Card:
        return panels.job(things.job(turn.records, site))

    def character_page(self, turn: Turn, character: Character) -> list[str]:
        return EDITOR.page(turn, character)

    def site_page(self, turn: Turn, site: Site) -> list[str]:
        locks = [lock for lock in things.known_locks(turn.records, turn.viewer) if lock.site_id == site.id]
        traps = [trap for trap in things.known_traps(turn.records, turn.viewer) if trap.site_id == site.id]
        scripts = [paper for paper in things.known_papers(turn.records, turn.viewer) if paper.site_id == site.id]
        return [*map(pages.lock, locks), *map(pages.trap, traps), *map(pages.script, scripts)]

    def inbox(self, turn: Turn) -> list[Waiting]:
        waiting = []
        for request in things.requests(turn.records, turn.viewer):
            route = overrides.consider.route(request.id)
            waiting.append(Waiting(pages.request(request), route, subject=self.key, key=request.id))
        for trap in things.laid_traps(turn.records, turn.viewer):
            waiting.append(Waiting(pages.laid_trap(trap), overrides.review.route(trap.id), news=trap.id))
        for reminder in things.reminders(turn.records, turn.viewer):
            waiting.append(Waiting(pages.reminder(reminder), overrides.read_reminder.route(reminder.id), reminder.news))
        for notice in things.news(turn.records, turn.viewer):
            waiting.append(Waiting(pages.notice(notice), overrides.read_notice.route(notice.id), notice.id))
        return waiting

    def waits(self, records: Records) -> list[Wait]:
        """The table may never have heard of a GM's own request, so that has no reminder."""
        if not pace_of(records):
            return []
        oldest = nsmallest(MOST_QUEUED, records.in_any_order(Task), key=Task.order)
        return [Wait(self.key, task.id, None, "A request for a DC", silent=task.by_gm) for task in oldest]


class ThieveryCog(TableCog, name="Thievery"):
    groups = {"thievery": "Thievery: locks, traps, codes, forgeries and luck", "thievery trap": "Traps"}
    system = Thievery()
