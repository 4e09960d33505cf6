"""The trials whose DC the GM sets, and asking the GM for it."""

from enum import StrEnum
from typing import Annotated

from msgspec.structs import replace

from bot.core import UserError
from bot.core.names import valid_name
from bot.core.text import bold, escape
from bot.core.world import Character, today
from bot.rules.thievery import tasks
from bot.rules.thievery.papers import Forgery
from bot.rules.thievery.sheets import DISCIPLINES, TOP_TIER, Talent, Thief
from bot.rules.thievery.tasks import USE_DCS, Job, Task, Tradition
from bot.rules.thievery.trials import DIFFICULTIES, MAX_DC, Attribute, Mastery, Trial, Verdict
from bot.ui import (
    Actor,
    Audience,
    Button,
    Card,
    Field,
    Form,
    Item,
    Menu,
    Nature,
    OddsOnly,
    Option,
    Route,
    Style,
    Turn,
    Visibility,
    action,
    command,
)
from bot.ui.checks import forecast_then_roll
from cogs.thievery import reporting
from cogs.thievery.reporting import AnnouncedDc, Dominance, Impotence, Luck

# What is attempted, and what success and failure mean.
_WORDS = {
    Job.TRIAL: ("makes a trial", "", ""),
    Job.DECIPHER: ("works on an unknown script", "The GM says what it means.", ""),
    Job.CONTACTS: ("seeks out the underworld", "The GM says whom they find.", "Nobody is talking."),
    Job.CHEAT: ("plays the odds", "The GM decides the winnings.", "The GM decides the losses."),
    Job.FORGE: ("forges", "Anyone who looks closely can try `/thievery examine`.", "It would fool nobody."),
    Job.TRACE: ("traces", "The GM says where they have been.", "The trail is cold."),
    Job.CONSTRUCT: ("builds a trap", "It is set, in ten minutes.", "It will not hold together. The supplies are kept."),
    Job.SCROLL: (
        "reads a scroll",
        "It is identified, and the spell is cast.",
        "The spell fails, and the scroll is ruined.",
    ),
}
_SEEN_BY_PLAYERS = (Job.FORGE, Job.SCROLL)
STUDY = "thievery.study"

Discipline = StrEnum("Discipline", {talent.name: talent.value for talent in DISCIPLINES})  # type: ignore[misc]


@command("thievery quick", Nature.ROLLS, needs=())
def quick(
    turn: Turn,
    mastery: Annotated[Mastery, Option("Your mastery level")],
    tier: Annotated[int, Option("The attribute's tier", 1, TOP_TIER)],
    dc: Annotated[int, Option("The DC", 0, MAX_DC)],
    dominance: Dominance = False,
    impotence: Impotence = False,
    luck: Annotated[bool, Option("The dice explode")] = False,
    visibility: Audience = Visibility.PUBLIC,
    odds: OddsOnly = False,
) -> None:
    """Roll a Thievery trial, with no set-up"""
    trial = Trial((tier, int(mastery)), dominance, impotence, luck)
    deed = f"{turn.who} makes a trial, as {mastery} with tier {tier}"
    again = quick_again.route(mastery, tier, dc, dominance, impotence, luck, visibility).anywhere()
    if odds:
        turn.reply(forecast_then_roll(f"{deed}, against DC {dc}:", trial.against(dc).odds(), again))
        return
    result = trial.against(dc).roll(turn.dice)
    steps = [Button("Roll again", again)]
    reporting.report(turn, f"**{result.verdict.value}**", deed, None, trial, result, open_dc=True, steps=steps)


quick_again = quick.as_action("thievery.quick")


@command("thievery trial", Nature.CHANGES, open_numbers=True)
def trial_command(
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
    odds: OddsOnly = False,
) -> None:
    """Roll any attribute + Thievery"""
    talent = Talent(discipline) if discipline else None
    task = Task(turn.acting(character).id, Job.TRIAL, talent, attribute, _about(about), luck, dominance, impotence)
    attempt(turn, task, dc, odds=odds)


@action("thievery.trial", Nature.CHANGES, open_numbers=True)
async def trial_again(
    turn: Turn,
    character: str,
    attribute: Attribute,
    talent: str,
    dc: int,
    luck: bool,
    step: int,
    visibility: Visibility,
) -> None:
    who = await reporting.retrying(turn, character)
    attempt(
        turn, Task(who.id, Job.TRIAL, Talent(talent) if talent else None, attribute, "", luck, step > 0, step < 0), dc
    )


@command("thievery contacts", Nature.CHANGES, open_numbers=True)
def contacts(
    turn: Turn,
    seeking: Annotated[str, Option("Such as a fence or a black market")] = "",
    dc: AnnouncedDc = None,
    luck: Luck = False,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
    odds: OddsOnly = False,
) -> None:
    """Demimonde: find a contact or a fence"""
    task = Task(turn.acting(character).id, Job.CONTACTS, Talent.DEMIMONDE, about=_about(seeking), luck=luck)
    attempt(turn, task, dc, odds=odds)


@command("thievery trace", Nature.CHANGES, open_numbers=True)
def trace(
    turn: Turn,
    person: Annotated[str, Option("Whom you are asking about")] = "",
    dc: AnnouncedDc = None,
    luck: Luck = False,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
    odds: OddsOnly = False,
) -> None:
    """Savvy: find out where somebody has been"""
    task = Task(turn.acting(character).id, Job.TRACE, Talent.SAVVY, about=_about(person) or "somebody", luck=luck)
    attempt(turn, task, dc, odds=odds)


@command("thievery scroll", Nature.CHANGES)
def scroll(
    turn: Turn,
    tradition: Annotated[Tradition | None, Option("Sets the attribute")] = None,
    tier: Annotated[int | None, Option("Sets the Use DC", 1, TOP_TIER)] = None,
    dc: AnnouncedDc = None,
    attribute: Annotated[Attribute | None, Option("If the GM names another")] = None,
    luck: Luck = False,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
    odds: OddsOnly = False,
) -> None:
    """Use Scroll: cast from a scroll, or ruin it"""
    if (used := attribute or (tradition.attribute if tradition else None)) is None:
        raise UserError("Give the scroll's tradition, or the attribute that the GM names.")
    task = Task(turn.acting(character).id, Job.SCROLL, Talent.USE_SCROLL, used, luck=luck)
    attempt(turn, task, USE_DCS[tier - 1] if dc is None and tier else dc, odds=odds)


def _about(typed: str) -> str:
    return valid_name(typed) if typed.strip() else ""


def summary(turn: Turn, task: Task, who: str = "") -> str:
    who = who or bold(turn.records.need(Character, task.character).name)
    about = (" " if task.job in (Job.FORGE, Job.TRACE) else ": ") + escape(task.about) if task.about else ""
    return f"{who} {_WORDS[task.job][0]}{about} ({task.attribute} + Thievery{', with luck' * task.luck})"


def attempt(turn: Turn, task: Task, dc: int | None, *, odds: bool = False) -> None:
    """Roll against a DC that was given, or else ask the GM for one."""
    thief = tasks.require_possible(turn.records, task)
    if odds:
        reporting.show_odds(turn, summary(turn, task), task.trial(thief).against, dc)
        return
    if task.luck and turn.visibility is Visibility.PRIVATE and not turn.is_gm:
        raise UserError("A private roll changes nothing on your sheet, so it cannot spend luck. Use visibility gm.")
    if task.job in _SEEN_BY_PLAYERS:
        turn.require_not_blind()
    if dc is None:
        _ask(turn, replace(task, audience=turn.visibility, asked=str(turn.entry.id)))
    else:
        _perform(turn, task, dc, open_dc=not turn.keep_gms_numbers_unseen())


def _ask(turn: Turn, task: Task) -> None:
    if turn.visibility is Visibility.PRIVATE:
        raise UserError("A private roll cannot wait for the GM, so give its dc.")
    turn.require_a_gm_to_exist()
    tasks.ask(turn.records, task)
    if turn.visibility is Visibility.PUBLIC:
        text = summary(turn, task, turn.playing(turn.records.need(Character, task.character)))
    else:
        turn.reply("The GM has been asked for the DC.")
        text = f"{turn.who} asks for a secret roll"
    turn.post(
        Card(
            f"{text}.\nThe GM sets the DC.",
            [Button("Set the DC", consider.route(task.id), Style.MAIN)],
            pings=turn.other_gms,
        )
    )


@action("thievery.asked", Nature.READS, gm=True)
def consider(turn: Turn, task: str) -> None:
    levels = [Item(f"{dc} {name}", str(dc)) for dc, name in DIFFICULTIES.items()]
    controls: list[Button | Menu] = [
        Menu("Roll it at DC…", supply.route(task), levels),
        Button("Another DC", ask_exact.route(task)),
        Button("No roll", refuse.route(task)),
    ]
    turn.reply(Card(f"{summary(turn, _waiting(turn, task))}.\nThe players are not told the DC.", controls))


@action("thievery.exact", Nature.READS, gm=True)
def ask_exact(turn: Turn, task: str) -> None:
    turn.ask(Form("Set the DC", supply.route(_waiting(turn, task).id), [Field("dc", "The DC", limit=2)]))


@action("thievery.dc", Nature.CHANGES, gm=True)
async def supply(turn: Turn, task: str) -> None:
    typed = turn.chosen[0] if turn.chosen else turn.fields["dc"].strip()
    if not typed.isdecimal() or int(typed) > MAX_DC:
        raise UserError(f"A DC is a whole number from 0 to {MAX_DC}.")
    asked = _waiting(turn, task)
    spent = asked.luck and not turn.records.need(Thief, asked.character).luck_left(today(turn.records))
    asked = replace(asked, luck=False) if spent else asked
    turn.refresh(f"Rolled at DC {int(typed)}{', without luck, since they have none left' * spent}.")
    turn.visibility = Visibility(asked.audience)
    await turn.on_behalf_of(int(asked.asked))
    _perform(turn, asked, int(typed), open_dc=False)


@action("thievery.refuse", Nature.CHANGES, gm=True)
async def refuse(turn: Turn, task: str) -> None:
    asked = _waiting(turn, task)
    turn.records.delete(asked)
    turn.refresh("No roll, and no luck is spent.")
    earlier = await turn.earlier(int(asked.asked))
    text = f"{turn.who} calls for no roll from {bold(turn.records.need(Character, asked.character).name)}."
    turn.post(Card(text, pings=[earlier.user] if earlier else []), earlier.channel if earlier else None)


def _waiting(turn: Turn, task: str) -> Task:
    if waiting := turn.records.get(Task, task):
        return waiting
    raise UserError("That trial has been dealt with already.")


def _perform(turn: Turn, task: Task, dc: int, *, open_dc: bool) -> None:
    who = turn.records.need(Character, task.character)
    trial = task.trial(tasks.require_possible(turn.records, task))
    result, time = tasks.perform(turn.records, task, dc, turn.dice, public=turn.visibility is Visibility.PUBLIC)
    meaning = _WORDS[task.job][1 if result.verdict is Verdict.SUCCESS else 2]
    steps = []
    if (
        task.job is Job.TRIAL
        and open_dc
        and result.verdict is Verdict.FAILURE
        and turn.visibility is not Visibility.BLIND
    ):
        step, talent = task.dominance - task.impotence, task.talent or ""
        steps = reporting.retries(
            turn, who, lambda lucky: trial_again.route(who.id, task.attribute, talent, dc, lucky, step, turn.visibility)
        )
    if task.job is Job.FORGE and result.verdict is Verdict.SUCCESS and turn.visibility is Visibility.PUBLIC:
        steps = [Button("Examine", Route(STUDY, (turn.records.find(Forgery, task.about).id,)))]
    headline = f"**{result.verdict.value}**" + f" in {time}" * bool(time)
    deed = summary(turn, task, turn.playing(who))
    reporting.report(
        turn, headline, deed, who, trial, result, open_dc=open_dc, after=[meaning] * bool(meaning), steps=steps
    )
