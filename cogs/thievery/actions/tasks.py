"""The quick roll, the trials whose DC the GM sets, and asking the GM for it."""

from enum import StrEnum
from typing import Annotated

from msgspec.structs import replace

from bot.core import UserError
from bot.core.names import valid_phrase
from bot.core.text import bold
from bot.core.world import Character
from bot.rules.thievery import papers, rolling, tasks
from bot.rules.thievery.facts import TaskTried
from bot.rules.thievery.tasks import Task
from bot.rules.thievery.terms import (
    DISCIPLINES,
    MAX_DC,
    TOP_TIER,
    Attribute,
    Job,
    Mastery,
    Step,
    Talent,
    Tradition,
    Verdict,
)
from bot.rules.thievery.trials import Trial
from bot.rules.thievery.view import odds
from bot.rules.thievery.view.deeds import QuickTrial
from bot.rules.thievery.view.sheets import retry
from bot.rules.thievery.view.things import RequestView
from bot.ui import Actor, Audience, Button, Nature, Option, ReadyRoll, Route, Turn, Visibility, action, command
from cogs.thievery import panels
from cogs.thievery.actions.telling import forecast, is_preparation, tell
from cogs.thievery.options import AnnouncedDc, Luck, retrying

Dominance = Annotated[bool, Option("Dice go a step up")]
Impotence = Annotated[bool, Option("Dice go a step down")]
Discipline = StrEnum("Discipline", {talent.name: talent.value for talent in DISCIPLINES})  # type: ignore[misc]


@command("thievery quick", Nature.ROLLS, needs=(), odds=True)
def quick(
    turn: Turn,
    mastery: Annotated[Mastery, Option("Your mastery level")],
    tier: Annotated[int, Option("The attribute's tier", 1, TOP_TIER)],
    dc: Annotated[int, Option("The DC", 0, MAX_DC)],
    dominance: Dominance = False,
    impotence: Impotence = False,
    luck: Annotated[bool, Option("The dice explode")] = False,
    visibility: Audience = Visibility.PUBLIC,
) -> ReadyRoll:
    """Roll a Thievery trial, with no set-up"""
    trial = Trial((tier, int(mastery)), dominance, impotence, luck)
    deed = QuickTrial(turn.roller(), mastery, tier)
    again = quick_again.route(mastery, tier, dc, dominance, impotence, luck, visibility).anywhere()

    def roll() -> None:
        turn.tell(rolling.quick(deed, trial, dc, turn.dice), next_steps=[Button("Roll again", again)])

    return ReadyRoll(odds=lambda: panels.quick_odds(odds.quick(deed, trial, dc), again), roll=roll)


quick_again = quick.as_action("thievery.quick")


@command("thievery trial", Nature.CHANGES, open_numbers=True, odds=True)
def plain_trial(
    turn: Turn,
    attribute: Annotated[Attribute, Option("The attribute used")],
    dc: AnnouncedDc = None,
    luck: Luck = False,
    dominance: Dominance = False,
    impotence: Impotence = False,
    discipline: Annotated[Discipline | None, Option("If the task belongs to one")] = None,
    about: Annotated[str, Option("What you are attempting")] = "",
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
) -> ReadyRoll:
    """Roll any attribute + Thievery"""
    talent = Talent(discipline) if discipline else None
    about = _phrase(about, "What you are attempting")
    task = Task(turn.acting(character).id, Job.TRIAL, talent, attribute, about, luck, dominance, impotence)
    return attempt(turn, task, dc)


@action("thievery.trial", Nature.CHANGES, open_numbers=True)
async def trial_again(
    turn: Turn,
    character: str,
    attribute: Attribute,
    talent: str,
    dc: int,
    luck: bool,
    step: Step,
    visibility: Visibility,
) -> ReadyRoll:
    who = await retrying(turn, character)
    if step is not Step.NONE and who.id != character:
        turn.reply(
            f"The {step.name.title()} was not {bold(who.name)}'s, so this is without it. "
            "If they have it too, use `/thievery trial`."
        )
        step = Step.NONE
    task = Task(
        who.id,
        Job.TRIAL,
        Talent(talent) if talent else None,
        attribute,
        luck=luck,
        dominance=step is Step.DOMINANCE,
        impotence=step is Step.IMPOTENCE,
    )
    return attempt(turn, task, dc)


@command("thievery contacts", Nature.CHANGES, open_numbers=True, odds=True)
def contacts(
    turn: Turn,
    seeking: Annotated[str, Option("Such as a fence or a black market")] = "",
    dc: AnnouncedDc = None,
    luck: Luck = False,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
) -> ReadyRoll:
    """Demimonde: find a contact or a fence"""
    seeking = _phrase(seeking, "What you are seeking")
    task = Task(turn.acting(character).id, Job.CONTACTS, Talent.DEMIMONDE, about=seeking, luck=luck)
    return attempt(turn, task, dc)


@command("thievery trace", Nature.CHANGES, open_numbers=True, odds=True)
def trace(
    turn: Turn,
    person: Annotated[str, Option("Whom you are asking about")] = "",
    dc: AnnouncedDc = None,
    luck: Luck = False,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
) -> ReadyRoll:
    """Savvy: find out where somebody has been"""
    person = _phrase(person, "A description of whom you are tracing") or "somebody"
    task = Task(turn.acting(character).id, Job.TRACE, Talent.SAVVY, about=person, luck=luck)
    return attempt(turn, task, dc)


@command("thievery scroll", Nature.CHANGES, odds=True)
def scroll(
    turn: Turn,
    tradition: Annotated[Tradition | None, Option("Sets the attribute")] = None,
    tier: Annotated[int | None, Option("Sets the Use DC", 1, TOP_TIER)] = None,
    dc: AnnouncedDc = None,
    attribute: Annotated[Attribute | None, Option("If the GM names another")] = None,
    luck: Luck = False,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
) -> ReadyRoll:
    """Use Scroll: cast from a scroll, or ruin it"""
    used = tasks.scroll_attribute(tradition, attribute)
    task = Task(turn.acting(character).id, Job.SCROLL, Talent.USE_SCROLL, used, luck=luck)
    return attempt(turn, task, tasks.scroll_dc(tier, dc))


def _phrase(typed: str, what: str) -> str:
    return valid_phrase(typed, what) if typed.strip() else ""


def attempt(turn: Turn, task: Task, dc: int | None) -> ReadyRoll:
    """Roll against a DC that was given, or else ask the GM for one."""
    tasks.require_possible(turn.records, task)
    who = turn.records.need(Character, task.character)

    def roll() -> None:
        if task.luck and turn.visibility is Visibility.PRIVATE and not turn.is_gm:
            raise UserError("A private roll changes nothing on your sheet, so it cannot spend luck. Use visibility gm.")
        if task.shows_at_the_table:
            turn.require_not_blind()
        if dc is None:
            _ask(turn, replace(task, audience=turn.visibility, asked=str(turn.entry.id), by_gm=turn.is_gm))
        else:
            turn.keep_gms_numbers_unseen()
            perform(turn, task, dc, announced=not turn.is_gm)

    return ReadyRoll(odds=lambda: forecast(turn, odds.task(turn.records, task, dc), [who]), roll=roll)


def _ask(turn: Turn, task: Task) -> None:
    if turn.visibility is Visibility.PRIVATE:
        raise UserError("A private roll cannot wait for the GM, so give its dc.")
    turn.require_a_gm_to_exist()
    tasks.ask(turn.records, task)
    request = RequestView(task.id, task.deed(turn.roller(turn.records.need(Character, task.character))))
    if turn.visibility is Visibility.PUBLIC:
        turn.post(panels.open_request(request, turn.other_gms))
    elif is_preparation(turn):
        turn.reply(panels.dc_choice(request))
    else:
        turn.reply("The GM has been asked for the DC.")
        turn.post(panels.secret_request(turn.roller(), task.id, turn.other_gms))


def perform(turn: Turn, task: Task, dc: int, *, announced: bool) -> None:
    """Roll it and tell it. `announced` is whether the players know the DC."""
    who = turn.records.need(Character, task.character)
    public = turn.visibility is Visibility.PUBLIC
    tried = tasks.perform(turn.records, task, turn.roller(who), dc, turn.dice, announced=announced, public=public)
    tell(turn, tried, [who], _next_steps(turn, who, task, tried))


def _next_steps(turn: Turn, who: Character, task: Task, tried: TaskTried) -> list[Button]:
    def again(lucky: bool) -> Route:
        roll = tried.roll
        return trial_again.route(who.id, task.attribute, task.talent or "", roll.dc, lucky, roll.step, turn.visibility)

    if tasks.may_retry(task, tried.verdict, announced=tried.announced):
        return panels.retries(retry(turn.records, who), again)
    if task.job is Job.FORGE and tried.verdict is Verdict.SUCCESS and turn.visibility is Visibility.PUBLIC:
        return [panels.study_button("Examine", papers.newest_forgery(turn.records).id)]
    return []
