"""`/campaign pace`: how long people have to answer."""

from typing import Annotated

from bot.campaign import campaigns
from bot.core import UserError
from bot.core.text import counted
from bot.core.world import MAX_PACE, Pace, pace_of
from bot.ui import Nature, Option, Turn, action, command, waits
from bot.ui.deadlines import IDLE_DEADLINES, RESUME
from data import waits as stored

_QUIET = "Board games now ask only what matters, run their own guards and keep to one message a round."


@command("campaign pace", Nature.CHANGES, gm=True)
async def set_pace(
    turn: Turn,
    hours: Annotated[int, Option("How long everyone has to answer. 0 is live play, with no deadlines", 0, MAX_PACE)],
) -> None:
    """Give every wait a deadline, for play by post, and make games quieter"""
    if turn.caller.personal:
        raise UserError("A pace needs a server with Footpad in it, where it can send reminders.")
    before = turn.records.get(Pace, Pace.ID)
    if before and before.hours == hours:
        raise UserError(f"The pace is {counted(hours, 'hour') if hours else 'live play'} already.")
    await campaigns.keep(turn.db, turn.campaign)
    turn.records.save(Pace(hours, id=Pace.ID))
    if hours:
        lines = [
            f"{turn.who} set the pace to **{counted(hours, 'hour')}**.",
            "- Whoever is waited for has that long, from now, with one reminder half way.",
            "- Then the default is taken and play goes on. Nothing is decided that needs a GM's judgement.",
            f"- A game in which nobody acts for {IDLE_DEADLINES} deadlines pauses.",
        ]
    else:
        lines = [f"{turn.who} set the pace to **live play**, with no deadlines."]
    if before is None:
        lines.append(f"-# {_QUIET} **Options** on a board changes that.")
    turn.post("\n".join(lines))
    for feature in turn.features:
        await feature.pace_changed(turn)


@action(RESUME, Nature.CHANGES)
async def resume(turn: Turn, subject: str) -> None:
    timers = await stored.of(turn.db, turn.campaign.id, subject)
    if not any(timer.paused for timer in timers):
        raise UserError("That is not paused any more.")
    if not turn.is_gm and turn.caller.user not in {timer.user for timer in timers}:
        raise UserError("Only a GM, or someone whom it is waiting for, can resume it.")
    waits.note_changes(turn, await waits.bring_up_to_date(turn.db, turn.features, turn.records, turn.entry, {subject}))
    turn.post(f"{turn.who} resumed play. Everyone has {counted(pace_of(turn.records), 'hour')} from now.")
