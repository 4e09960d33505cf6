"""Trials against a DC that the GM sets. One can wait, luck declared, until the GM has set it."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from bot.core import Dice, UserError
from bot.core.names import OptionalPhrase
from bot.core.records import Id, Link, Record, Records
from bot.core.views import Roller
from bot.core.world import Character, Site, today
from bot.rules.thievery import papers, rolling, sheets, traps
from bot.rules.thievery.facts import TaskTried
from bot.rules.thievery.papers import Forgery
from bot.rules.thievery.sheets import Thief
from bot.rules.thievery.terms import Attribute, Job, Talent, Tradition, Verdict
from bot.rules.thievery.traps import Design
from bot.rules.thievery.trials import Trial, margin_of, time_taken
from bot.rules.thievery.view.deeds import Undertaking

MAX_WAITING = 10
"""Trials that one character can have waiting for the GM."""

_USE_DCS = {1: 3, 2: 4, 3: 6, 4: 8, 5: 10, 6: 12, 7: 14}
"""By a scroll's tier."""
_CAST_WITH = {
    Tradition.OCCULT: Attribute.INTELLIGENCE,
    Tradition.THEURGIC: Attribute.CHARISMA,
    Tradition.PRISCAN: Attribute.PERCEPTION,
}


class Task(Record, frozen=True):
    kind = "thievery.task"
    noun = "trial that is waiting for a DC"

    character: Id
    job: Job
    talent: Talent | None
    attribute: Attribute = Attribute.INTELLIGENCE
    about: OptionalPhrase = ""
    luck: bool = False
    dominance: bool = False
    impotence: bool = False
    trap: Design | None = None
    audience: Annotated[str, Meta(pattern="^(public|gm|blind)$")] = "public"
    asked: Annotated[str, Meta(pattern="^[0-9]{1,19}$")] = "0"
    """The journal entry that asked for it, which knows the player and the channel. An import leaves it behind."""
    by_gm: bool = False
    """A GM asked for it, so it may be a secret from the character's player."""

    def links(self) -> Iterable[Link]:
        yield Character, self.character
        if self.trap and self.trap.site:
            yield Site, self.trap.site

    def describe(self, records: Records) -> str:
        asker = records.get(Character, self.character)
        request = f"{asker.name}'s request for a DC" if asker else "a request for a DC"
        return f"{request} ({self.about})" if self.about else request

    def order(self) -> tuple[int]:
        return (int(self.asked),)

    def trial(self, thief: Thief) -> Trial:
        return thief.trial(
            self.attribute, self.talent, dominance=self.dominance, impotence=self.impotence, lucky=self.luck
        )

    def deed(self, roller: Roller) -> Undertaking:
        return Undertaking(roller, self.job, self.attribute, self.about, self.luck)

    @property
    def shows_at_the_table(self) -> bool:
        """Whether players would see what it does, even if they did not see the roll."""
        return self.job in (Job.FORGE, Job.SCROLL)


def scroll_attribute(tradition: Tradition | None, named: Attribute | None) -> Attribute:
    """An attribute that the GM names comes before the tradition's."""
    if named:
        return named
    if tradition:
        return _CAST_WITH[tradition]
    raise UserError("Give the scroll's tradition, or the attribute that the GM names.")


def scroll_dc(tier: int | None, given: int | None) -> int | None:
    """A DC that was given comes before the tier's. With neither, it is for the GM to set."""
    if given is None and tier is not None:
        return _USE_DCS[tier]
    return given


def require_possible(records: Records, task: Task) -> Thief:
    character = records.need(Character, task.character)
    if task.luck:
        sheets.require_luck(records, character)
    if task.job is Job.SCROLL:
        sheets.require_ability(records, character, Talent.USE_SCROLL)
    if task.job is Job.FORGE:
        papers.unused_name(records, Forgery, task.about, character)
    if task.trap:
        traps.after_setting(records, character, task.trap)
    return sheets.numbers_of(records, character)


def ask(records: Records, task: Task) -> None:
    require_possible(records, task)
    waiting = [other for other in records.all(Task) if other.character == task.character]
    if len(waiting) >= MAX_WAITING:
        raise UserError(f"A character can have {MAX_WAITING} trials waiting for the GM.")
    records.save(task)


def with_luck_that_is_left(records: Records, task: Task) -> Task:
    """A trial that waited is rolled without its luck if all of that has been spent meanwhile."""
    thief = sheets.numbers_of(records, records.need(Character, task.character))
    if task.luck and not thief.luck_left(today(records)):
        return replace(task, luck=False)
    return task


def may_retry(task: Task, verdict: Verdict, *, announced: bool) -> bool:
    """Another try is offered only for a plain trial, and only if the player knows its DC."""
    return task.job is Job.TRIAL and announced and verdict is Verdict.FAILURE


def perform(
    records: Records, task: Task, roller: Roller, dc: int, dice: Dice, *, announced: bool, public: bool
) -> TaskTried:
    require_possible(records, task)
    character = records.need(Character, task.character)
    doer = rolling.ready(records, character, roller, luck=task.luck)
    doer.spend_luck(records)
    trial = task.trial(doer.sheet)
    result = trial.against(dc).roll(dice)
    records.delete(task)

    time = None
    # Ruling: a failure changes nothing, so a trap that could not be built keeps its supplies.
    if result.verdict is Verdict.SUCCESS:
        if task.job is Job.FORGE:
            papers.forge(records, task.about, doer.sheet, public=public)
        if task.job is Job.DECIPHER:
            time = time_taken(margin_of(result), dice)
        if task.trap:
            traps.set_trap(records, character, task.trap)
    roll = doer.kept(records, trial, result, may_retry=may_retry(task, result.verdict, announced=announced))
    return TaskTried(task.deed(roller), roll, result.verdict, announced, time)
