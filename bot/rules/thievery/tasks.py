"""Trials against a DC that the GM sets. One can wait, luck declared, until the GM has set it."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, NamedTuple

from msgspec import Meta

from bot.core import Dice, UserError, names
from bot.core.checks import Resolution
from bot.core.names import OptionalName
from bot.core.records import Id, Link, Record, Records
from bot.core.world import Character, Site, sheet_of
from bot.rules.thievery import papers, sheets, traps
from bot.rules.thievery.papers import Forgery
from bot.rules.thievery.sheets import Talent, Thief
from bot.rules.thievery.traps import Design
from bot.rules.thievery.trials import Attribute, Trial, Verdict, margin_of, working_time

MAX_WAITING = 10
"""Trials that one character can have waiting for the GM."""

USE_DCS = (3, 4, 6, 8, 10, 12, 14)
"""By a scroll's tier."""


class Tradition(StrEnum):
    OCCULT = "Occult"
    THEURGIC = "Theurgic"
    PRISCAN = "Priscan"

    @property
    def attribute(self) -> Attribute:
        return (Attribute.INTELLIGENCE, Attribute.CHARISMA, Attribute.PERCEPTION)[list(Tradition).index(self)]


class Job(StrEnum):
    TRIAL = "trial"
    DECIPHER = "decipher"
    CONTACTS = "contacts"
    CHEAT = "cheat"
    FORGE = "forge"
    TRACE = "trace"
    CONSTRUCT = "construct"
    SCROLL = "scroll"


class Task(Record, frozen=True):
    kind = "thievery.task"
    noun = "trial that is waiting for a DC"

    character: Id
    job: Job
    talent: Talent | None
    attribute: Attribute = Attribute.INTELLIGENCE
    about: OptionalName = ""
    luck: bool = False
    dominance: bool = False
    impotence: bool = False
    trap: Design | None = None
    audience: Annotated[str, Meta(pattern="^(public|gm|blind)$")] = "public"
    asked: Annotated[str, Meta(pattern="^[0-9]{1,19}$")] = "0"
    """The journal entry that asked for it, which knows the player and the channel."""

    def links(self) -> Iterable[Link]:
        return [(Character, self.character), *([(Site, self.trap.site)] if self.trap and self.trap.site else [])]

    def order(self) -> tuple[int]:
        return (int(self.asked),)

    def trial(self, thief: Thief) -> Trial:
        return thief.trial(
            self.attribute, self.talent, dominance=self.dominance, impotence=self.impotence, lucky=self.luck
        )


class Done(NamedTuple):
    result: Resolution[Verdict]
    time: str = ""


def require_possible(records: Records, task: Task) -> Thief:
    character = records.need(Character, task.character)
    if task.luck:
        sheets.require_luck(records, character)
    if task.job is Job.SCROLL:
        sheets.require_ability(records, character, Talent.USE_SCROLL)
    if task.job is Job.FORGE:
        names.unused_name(task.about, records.all(Forgery), Forgery.noun)
    if task.trap:
        traps.after_setting(records, character, task.trap)
    return sheet_of(records, Thief, character)


def ask(records: Records, task: Task) -> None:
    require_possible(records, task)
    if sum(other.character == task.character for other in records.all(Task)) >= MAX_WAITING:
        raise UserError(f"A character can have {MAX_WAITING} trials waiting for the GM.")
    records.save(task)


def perform(records: Records, task: Task, dc: int, dice: Dice, *, public: bool) -> Done:
    require_possible(records, task)
    character = records.need(Character, task.character)
    thief = sheets.ready(records, character, luck=task.luck)
    result = task.trial(thief).against(dc).roll(dice)
    records.delete(task)
    if result.verdict is Verdict.FAILURE:
        # Ruling: a trap that could not be built keeps its supplies.
        return Done(result)
    if task.job is Job.FORGE:
        records.save(papers.make(Forgery, task.about, thief, Talent.FORGERY, public=public))
    if task.trap:
        traps.set_trap(records, character, task.trap)
    return Done(result, working_time(margin_of(result), dice) if task.job is Job.DECIPHER else "")
