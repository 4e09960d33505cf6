"""The commands for a heist under way, and the GM's last word on any of it."""

from enum import StrEnum
from typing import Annotated

from bot.core import UserError, names
from bot.core.games import GM, Move
from bot.core.text import bold, counted
from bot.core.world import Site, amended
from bot.rules.heist import engine, layout, moves, rolls, staging
from bot.rules.heist.fate import HIGHEST, Track
from bot.rules.heist.records import MAX_GUARDS, OUTSIDE, Aspect, Body, Heading, Hit, Mood, Phase, Status, Verb
from bot.ui import Actor, Nature, OddsOnly, Option, SiteName, Turn, command, options
from bot.ui.checks import forecast
from bot.ui.games import NO_CHANGE
from cogs.heist import playing, preparing, seating, wording
from cogs.heist.preparing import Opposition, Skill, ZoneName
from cogs.heist.seating import Job


class Action(StrEnum):
    OVERCOME = "overcome"
    ADVANTAGE = "create an advantage"


@command("heist board", Nature.READS)
async def board(turn: Turn, site: SiteName | None = None) -> None:
    """Bring the board to the bottom of this channel"""
    if site is None:
        turn.bring_board((await seating.here(turn)).heist)
        return
    where = turn.records.find(Site, site)
    against = [heist for heist in seating.open_heists(turn.records) if heist.site == where.id]
    turn.bring_board(await turn.game_here(against, f"heist against {where.name}", "A GM opens one with /heist plan."))


@command("heist start", Nature.CHANGES, gm=True)
async def start(turn: Turn, by_hand: Annotated[bool, Option("Take turns placing the cards")] = False) -> None:
    """Lay out the cards for the plan"""
    job = await seating.here(turn)
    staging.require_planning(job.play)
    crew, tasks = job.game.active(), len(job.play.zones) - 1
    if not crew or len(crew) != tasks:
        raise UserError(
            f"A plan has one task for each player, not {counted(tasks, 'task')} and {counted(len(crew), 'player')}."
        )
    playing.make(turn, job, Move(Verb.LAY_OUT, GM, int(by_hand)))
    turn.bring_board(job.heist)


@command("heist act", Nature.CHANGES)
async def act(
    turn: Turn,
    action: Annotated[Action, Option("What you do")],
    skill: Skill,
    about: Annotated[str, Option("The obstacle, or the aspect that you create")],
    opposition: Opposition = rolls.ORDINARY,
    character: Actor = None,
    odds: OddsOnly = False,
) -> None:
    """Use your action on an overcome or an advantage in your own words"""
    job = await seating.here(turn)
    preparing.require_fair(turn, opposition)
    index = job.actor_of(turn.acting(character))
    sheet = job.game.sheets[index]
    move = Move(Verb[action.name], index, 0, sheet.skill_names.index(preparing.spelled(sheet, skill)))
    if odds:
        turn.reply(
            forecast(
                f"{bold(job.name(index))}, to {action}:",
                rolls.check(engine.prepared(job.game, move, opposition)).odds(),
            )
        )
    else:
        playing.make(turn, job, move, opposition, names.valid_name(about))


@command("heist concede", Nature.READS)
async def concede(turn: Turn, character: Actor = None) -> None:
    """Give yourself up, so that the others can get away"""
    job = await seating.here(turn)
    playing.confirm(turn, job, Move(Verb.CONCEDE, job.actor_of(turn.acting(character))))


@command("heist end", Nature.READS, gm=True)
async def end(turn: Turn) -> None:
    """End the heist, after confirming"""
    playing.confirm(turn, await seating.here(turn), Move(Verb.END))


async def _in_hand(turn: Turn, *, laid_out: bool = True) -> Job:
    job = await seating.here(turn)
    staging.require_quiet(job.play)
    if laid_out and job.play.phase in (Phase.PLANNING, Phase.LAYING_OUT):
        raise UserError("Lay out the cards first, with /heist start.")
    return job


def _ruled(turn: Turn, job: Job, what: str) -> None:
    if job.play == job.heist.play:
        raise UserError(NO_CHANGE)
    job.save()
    turn.redraw_board(job.heist)
    told = (wording.tell(job, event, for_gm=False) for event in job.game.events)
    turn.post("\n".join([f"{turn.who} sets {what} by hand.", *told]), turn.entry.channel)


@command("heist crew", Nature.CHANGES, gm=True)
async def crew(
    turn: Turn,
    character: Annotated[str, Option("A member, or someone to add", suggest=options.characters)],
    status: Annotated[Status | None, Option("Bench them, or bring them back")] = None,
    zone: ZoneName | None = None,
    acted: Annotated[bool | None, Option("Skip their turn, or give it back")] = None,
    authority: Annotated[int | None, Option("Zones of authority to choose afresh. 0 revokes it", 0, 2)] = None,
    clear_stress: Annotated[bool, Option("Clear their stress boxes")] = False,
) -> None:
    """Add, bench, skip or move a member of the crew"""
    job, who = await _in_hand(turn, laid_out=zone is not None), turn.acting(character)
    index = staging.member_of(job.play, who)
    index = staging.join(turn.records, job.game, who) if index is None else index
    member = amended(
        job.play.members[index], status=status, acted=acted, moved=acted, stress={} if clear_stress else None
    )
    job.play.members[index] = member if authority is None else amended(member, authority=[], authority_owed=authority)
    if acted is False:
        job.play.members[index].cased = job.play.members[index].sought_authority = False
        job.play.phase = Phase.CREW if job.play.phase is Phase.GUARDS else job.play.phase
    if zone is not None:
        job.game.enter(index, staging.zone_called(job.play, zone))
    _ruled(turn, job, bold(who.name))


@command("heist hit", Nature.CHANGES, gm=True)
async def hit(
    turn: Turn,
    character: Annotated[str, Option("A member of the crew", suggest=options.characters)],
    shifts: Annotated[int, Option("How hard", 1, 20)],
    stress: Annotated[Track, Option("Which kind")] = Track.PHYSICAL,
) -> None:
    """Deal a hit, which they take as stress or consequences"""
    job = await _in_hand(turn)
    index, before = job.actor_of(turn.acting(character)), moves.waiting_for(job.game)
    if index not in job.game.active():
        raise UserError(f"{job.name(index)} is {job.play.members[index].status}.")
    rolls.strike(job.game, Hit(index, shifts, stress))
    job.save()
    playing.tell_the_table(turn, job, before)


async def _aspects(turn: Turn) -> list[str]:
    return list(dict.fromkeys(aspect.name for aspect in (await seating.here(turn)).play.aspects))


@command("heist aspect", Nature.CHANGES, gm=True)
async def aspect(
    turn: Turn,
    name: Annotated[str, Option("Such as Thick Fog", suggest=_aspects)],
    invokes: Annotated[int, Option("How many free invokes it has", 0, 9)] = 0,
    crew: Annotated[bool, Option("Whether it is the crew's to invoke, or else yours")] = True,
    remove: Annotated[bool, Option("Take it away")] = False,
) -> None:
    """Add, change or remove an aspect on the board"""
    job = await _in_hand(turn)
    name = names.valid_name(name)
    job.play.aspects = [other for other in job.play.aspects if names.fold(other.name) != names.fold(name)]
    if not remove:
        job.game.add_aspect(Aspect(name, crew, invokes))
    _ruled(turn, job, bold(name))


@command("heist guard", Nature.CHANGES, gm=True)
async def guard(
    turn: Turn,
    number: Annotated[int | None, Option("Leave it out for a new guard", 1, 9_999)] = None,
    zone: ZoneName | None = None,
    heading: Annotated[Heading | None, Option("Which way they patrol")] = None,
    mood: Annotated[Mood | None, Option("Their state")] = None,
    invokes: Annotated[int | None, Option("Free invokes of that state", 0, 2)] = None,
    hurt: Annotated[bool | None, Option("Whether their consequence is taken")] = None,
    remove: Annotated[bool, Option("Take them off the board")] = False,
) -> None:
    """Add, move, change or remove a guard on the board"""
    job = await _in_hand(turn)
    play, where = job.play, None if zone is None else staging.zone_called(job.play, zone)
    if number is None and (where is None or len(play.guards) >= MAX_GUARDS):
        raise UserError(f"Give a guard's number, or a zone for a new guard. A House holds {MAX_GUARDS}.")
    if number is not None and number not in [one.number for one in play.guards]:
        raise UserError(f"There is no Guard {number} on the board.")
    old = job.game.guard(number) if number is not None else layout.post_guard(play, where or OUTSIDE)
    most = list(Mood).index(mood or old.mood)
    invokes = min(most, (old.invokes if mood is None else most) if invokes is None else invokes)
    new = amended(old, zone=where, heading=heading, mood=mood, invokes=invokes, hurt=hurt)
    new.disturbance = new.zone if mood is Mood.SUSPICIOUS else new.disturbance
    play.guards = [new if one is old else one for one in play.guards if not (remove and one is old)]
    _ruled(turn, job, f"Guard {old.number}")


@command("heist zone", Nature.CHANGES, gm=True)
async def zone_command(
    turn: Turn,
    zone: ZoneName,
    name: Annotated[str | None, Option("A new name")] = None,
    alarm: Annotated[str | None, Option("The name of an alarm here, or none")] = None,
    entrance: Annotated[bool | None, Option("Whether it adjoins Outside")] = None,
    bodies: Annotated[int | None, Option("How many lie here", 0, 9)] = None,
    opposition: Annotated[int | None, Option("Its task's opposition", -9, HIGHEST + 4)] = None,
    done: Annotated[bool | None, Option("Whether its task is done")] = None,
) -> None:
    """Change a card on the board"""
    job = await _in_hand(turn)
    play, index = job.play, staging.on_the_table(job.play, staging.zone_called(job.play, zone))
    if name is not None:
        staging.rename(play, index, name)
    card = play.zones[index]
    if alarm is not None:
        card.alarm = "" if names.fold(alarm) in ("", "none") else names.valid_name(alarm)
    card.entrance = card.entrance if entrance is None else entrance
    if not any(other.entrance for other in play.zones):
        raise UserError("The House needs a way in. Make another card an entrance first.")
    if card.task is None and (opposition is not None or done is not None):
        raise UserError(f"{card.name} has no task.")
    card.task = card.task and amended(card.task, opposition=opposition, done=done)
    if bodies is not None:
        play.bodies = [body for body in play.bodies if body.zone != index] + [Body(index, None) for _ in range(bodies)]
    _ruled(turn, job, bold(card.name))


@command("heist alarm", Nature.CHANGES, gm=True)
async def alarm_command(
    turn: Turn,
    sounded: Annotated[bool | None, Option("Whether the alarm has sounded")] = None,
    fate_points: Annotated[int | None, Option("The GM's fate points", 0, 99)] = None,
) -> None:
    """Sound or silence the alarm, or set your own fate points"""
    job = await _in_hand(turn)
    job.game.play = amended(job.play, sounded=sounded, gm_fate_points=fate_points)
    _ruled(turn, job, "the House")
