"""Before the heist: the quick roll, sheets, the House, the plan and the casing."""

import re
from typing import Annotated

from msgspec.structs import replace

from bot.campaign import roster
from bot.core import UserError, names
from bot.core.checks import Resolution, Side
from bot.core.text import bold, counted, escape, listed, signed, tidy
from bot.core.world import Character, Site, amended, name_of
from bot.rules.heist import fate, rolls, staging
from bot.rules.heist.fate import HIGHEST, LOWEST, MAX_ASPECTS, SKILLS, FateSheet, Outcome, Track
from bot.rules.heist.records import MAX_DETAILS, Detail, Heist, House, Play, Task
from bot.ui import (
    Actor,
    Audience,
    Button,
    Card,
    Item,
    Menu,
    Nature,
    OddsOnly,
    Option,
    SiteName,
    Turn,
    Visibility,
    action,
    command,
)
from bot.ui.checks import forecast, forecast_then_roll, working
from cogs.heist import seating, wording

_SKILL = re.compile(r"\s*([^\d+−,;:-][^\d+−,;:]*?)[\s:]*([+−-]?\d{1,3})\s*[,;]?")


def _skills(turn: Turn) -> list[str]:
    character = roster.active(turn.records, turn.caller.user)
    sheet = turn.records.get(FateSheet, character.id if character else None) or FateSheet()
    return sorted(sheet.skill_names, key=lambda name: -sheet.skill(name))


async def zones(turn: Turn) -> list[str]:
    return [zone.name for zone in (await seating.here(turn)).play.zones]


Skill = Annotated[str, Option("The skill", suggest=_skills)]
ZoneName = Annotated[str, Option("A zone", suggest=zones)]
Opposition = Annotated[int, Option("The opposition, if the GM names one. Otherwise Fair (+2)", LOWEST, HIGHEST)]
GuardSkill = Annotated[int | None, Option("The guards' skill, no higher than Security", 0, HIGHEST)]


def spelled(sheet: FateSheet, typed: str) -> str:
    return names.find(typed, map(names.Called, sheet.skill_names), "skill").name


def require_fair(turn: Turn, opposition: int) -> None:
    if opposition < rolls.ORDINARY and not turn.is_gm:
        raise UserError("Only the GM can make it easier than Fair (+2), by running this with the character option.")


def _phrases(text: str, most: int) -> tuple[str, ...]:
    phrases = tuple(dict.fromkeys(names.valid_name(part) for part in text.split(";") if part.strip()))
    if len(phrases) > most:
        raise UserError(f"Give at most {most}, with a semicolon between each.")
    return phrases


def _headline(result: Resolution[Outcome]) -> str:
    versus = f"{working(result.actor)}, {fate.rung(result.actor.total)} against {fate.rung(result.against.total)}"
    return f"### **{result.verdict.value}** ({signed(result.margin)})\n{versus}"


@command("heist quick", Nature.ROLLS, needs=())
def quick(
    turn: Turn,
    skill: Annotated[int, Option("Your skill", LOWEST, HIGHEST)],
    opposition: Annotated[int, Option("The opposition", -9, 20)],
    opposed: Annotated[bool, Option("The opposition is a skill, and rolls too")] = False,
    visibility: Audience = Visibility.PUBLIC,
    odds: OddsOnly = False,
) -> None:
    """Roll 4dF + a skill, with no set-up"""
    against = fate.rolling("opposition", opposition) if opposed else Side.target("opposition", opposition)
    check = fate.check(fate.rolling("skill", skill), against)
    again = quick_again.route(skill, opposition, opposed, visibility).anywhere()
    if odds:
        turn.reply(forecast_then_roll(f"{fate.rung(skill)} against {fate.rung(opposition)}:", check.odds(), again))
        return
    result = check.roll(turn.dice)
    text = (
        _headline(result).replace("\n", f"\n{turn.who} rolls ")
        + f"\nThe opposition: {working(result.against)}" * opposed
    )
    turn.announce(text, wording.TONES[result.verdict], next_steps=[Button("Roll again", again)])


quick_again = quick.as_action("heist.quick")


@command("heist sheet", Nature.CHANGES)
def sheet(
    turn: Turn,
    skills: Annotated[str, Option("Such as: Burglary 4, Stealth 3, Will 1. Others stay as they are")] = "",
    aspects: Annotated[str | None, Option("All of them, with a semicolon between each")] = None,
    fate_points: Annotated[int | None, Option("How many you have now", 0, 99)] = None,
    character: Actor = None,
) -> None:
    """Fill in, change or see your Fate sheet"""
    owner = turn.acting_or_new(character)
    before = turn.records.get(FateSheet, owner.id) or FateSheet(id=owner.id)
    if _SKILL.sub("", skills).strip():
        raise UserError("Write each skill and then its number, such as: Burglary 4, Stealth 3.")
    given = {}
    for name, number in _SKILL.findall(skills):
        if not LOWEST <= (value := int(number.replace("−", "-"))) <= HIGHEST:
            raise UserError(f"A skill runs from {LOWEST} to +{HIGHEST}.")
        if before.spelled(name) is None and (near := names.near_misses(name, map(names.Called, SKILLS))):
            raise UserError(f"Did you mean {near[0]}? A skill of your own needs a name less like it.")
        given[before.spelled(name) or names.valid_name(name)] = value
    merged = {name: value for name, value in (before.skills | given).items() if value}
    after = amended(
        before,
        skills=merged,
        fate_points=fate_points,
        aspects=None if aspects is None else _phrases(aspects, MAX_ASPECTS),
    )
    _save_sheet(turn, owner.name, after)


def _save_sheet(turn: Turn, name: str, numbers: FateSheet) -> None:
    numbers.check(turn.records)
    turn.records.save(numbers)
    harm = [Item(c.text, f"{c.shifts}{c.extra}", wording.severity(c.shifts)) for c in numbers.consequences]
    menus = [Menu("Clear a consequence…", recover.route(numbers.id), harm)] * bool(harm)
    turn.refresh(Card("\n".join([f"### {bold(name)}", *wording.sheet(numbers)]), menus))


@action("heist.recover", Nature.CHANGES)
def recover(turn: Turn, character: str) -> None:
    owner, numbers = turn.acting(name_of(turn.records, character)), turn.records.need(FateSheet, character)
    left = tuple(c for c in numbers.consequences if f"{c.shifts}{c.extra}" not in turn.chosen)
    _save_sheet(turn, owner.name, replace(numbers, consequences=left))


@command("heist house", Nature.CHANGES, gm=True)
def house(
    turn: Turn,
    site: SiteName,
    security: Annotated[int | None, Option("Its one skill: 3 is a country manor, 7 a king's vault", 0, HIGHEST)] = None,
    details: Annotated[str | None, Option("Secrets for the casing to uncover, with a semicolon between each")] = None,
    aspects: Annotated[str | None, Option("The guards' aspects, with a semicolon between each")] = None,
    notice: GuardSkill = None,
    empathy: GuardSkill = None,
    fight: GuardSkill = None,
    athletics: GuardSkill = None,
) -> None:
    """Make a site a House, or change it"""
    where = roster.site_called(turn.records, site)
    before = turn.records.get(House, where.id)
    if before is None and security is None:
        raise UserError(f"{where.name} is not a House yet, so give its security.")
    after = amended(
        before or House(0, id=where.id),
        security=security,
        guard_aspects=None if aspects is None else _phrases(aspects, 3),
    )
    skills = {"Notice": notice, "Empathy": empathy, "Fight": fight, "Athletics": athletics}
    kept = {name: min(value, after.security) for name, value in after.guard_skills.items()}
    after = replace(after, guard_skills=kept | {name: value for name, value in skills.items() if value is not None})
    if details is not None:
        known = {detail.text for detail in after.details if detail.known}
        after = replace(after, details=tuple(Detail(text, text in known) for text in _phrases(details, MAX_DETAILS)))
    after.check(turn.records)
    turn.records.save(after)
    crew = [numbers for numbers in turn.records.all(FateSheet) if turn.records.need(Character, numbers.id).owner]
    turn.reply("\n".join([f"### {bold(where.name)}", *page(after, for_gm=True), *wording.too_hard(after, crew)]))


def page(target: House, *, for_gm: bool) -> list[str]:
    details = [f"- *{escape(d.text)}*{' (not cased yet)' * (not d.known)}" for d in target.details if for_gm or d.known]
    if not for_gm:
        return details
    return [
        f"Security {fate.rung(target.security)}",
        f"{wording.guard_skills(target)} · {escape(listed(target.guard_aspects))}",
        *details,
    ]


@command("heist plan", Nature.CHANGES, gm=True)
async def plan(turn: Turn, site: SiteName) -> None:
    """Open a heist against a House in this channel, for players to join and plan"""
    where = turn.records.find(Site, site)
    if turn.records.get(House, where.id) is None:
        raise UserError(f"{where.name} is not a House yet. Give it a Security with /heist house.")
    if any(heist.site == where.id for heist in seating.open_heists(turn.records)):
        raise UserError(f"There is a heist against {where.name} already. /heist board brings it here.")
    await turn.require_free_channel(seating.open_heists(turn.records), Heist.noun)
    turn.records.save(heist := Heist(where.id, Play()))
    turn.bring_board(heist)


@command("heist case", Nature.CHANGES)
async def case(
    turn: Turn,
    skill: Skill,
    authority: Annotated[bool, Option("Get yourself a right to be inside, in place of finding things out")] = False,
    opposition: Opposition = rolls.ORDINARY,
    character: Actor = None,
    odds: OddsOnly = False,
) -> None:
    """Case the House, or make an advantage that gives you authority in it"""
    job, who = await seating.here(turn), turn.acting(character)
    if job.play.exchange:
        raise UserError("The heist has begun, so it is too late for casing.")
    require_fair(turn, opposition)
    index = job.actor_of(who)
    name = spelled(job.game.sheets[index], skill)
    check = fate.check(fate.rolling(name, job.game.sheets[index].skill(name)), Side.target("opposition", opposition))
    if odds:
        turn.reply(forecast(f"{bold(who.name)}, with {escape(name)}:", check.odds()))
        return
    member = job.play.members[index]
    if member.sought_authority if authority else member.cased:
        raise UserError(f"{who.name} has had their try at that. The GM can allow another with /heist crew acted:False.")
    member.cased, member.sought_authority = member.cased or not authority, member.sought_authority or authority
    result = check.roll(turn.dice)
    if authority:
        earned = {Outcome.STYLE: 2, Outcome.SUCCESS: 1}.get(result.verdict, 0)
        member.authority_owed = max(member.authority_owed, earned - len(member.authority))
        news = (
            f"Authority in {counted(earned, 'zone')}, chosen from **My turn** once the cards are down."
            if earned
            else "No authority."
        )
    else:
        learnt, found = staging.uncover(job.game.house, result)
        turn.records.save(learnt)
        news = "\n".join(f"Uncovered: *{escape(text)}*" for text in found) or "Nothing new comes of it."
    job.save()
    turn.redraw_board(job.heist)
    text = _headline(result).replace("\n", f"\n{turn.playing(who)} cases {bold(job.title)}: ")
    turn.announce(f"{text}\n{news}", wording.TONES[result.verdict])


@command("heist task", Nature.CHANGES)
async def task(
    turn: Turn,
    zone: Annotated[str, Option("Where it happens, such as Counting room", suggest=zones)],
    task: Annotated[str, Option("What must be done there")] = "",
    skill: Skill = "Burglary",
    stress: Annotated[Track, Option("What a failure costs")] = Track.PHYSICAL,
    after: Annotated[str | None, Option("The zone of a task that must be done first", suggest=zones)] = None,
    final: Annotated[bool, Option("The final task. Otherwise the last one written is")] = False,
    remove: Annotated[bool, Option("Strike out this zone's task")] = False,
) -> None:
    """Write a task into the plan: one for each player"""
    job = await seating.here(turn)
    if not turn.is_gm and not job.played_by(turn.caller.user):
        raise UserError("The plan is for the crew to write. Press Join on the board first.")
    if bool(task) == remove:
        raise UserError("Give the task that must be done there, or remove:True to strike it out.")
    if task:
        known = dict.fromkeys(name for numbers in (FateSheet(), *job.game.sheets) for name in numbers.skill_names)
        waits_on = None if after is None else staging.zone_called(job.play, after)
        written = Task(
            names.valid_name(task), names.find(skill, map(names.Called, known), "skill").name, stress, waits_on
        )
        staging.write_task(job.play, zone, written, final=final)
    else:
        staging.drop_task(
            job.play, staging.zone_called(job.play, names.find(zone, job.play.zones[1:], "task's zone").name)
        )
    job.save()
    news = f"writes a task for {bold(tidy(zone))}: {escape(tidy(task))}" if task else f"strikes out {bold(tidy(zone))}"
    turn.post(f"{turn.who} {news}", turn.entry.channel)
