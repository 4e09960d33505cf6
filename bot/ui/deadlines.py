"""The turn that the clock takes when a reminder or a deadline has come."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.core.world import pace_of
from bot.ui import waits
from bot.ui.cards import Button, Card, Post, Route, Style, Tone
from bot.ui.features import Feature, Wait
from bot.ui.handlers import Handler, Nature
from bot.ui.turn import INBOX, Turn
from data import boards
from data import waits as stored
from data.waits import Timer

RESUME = "wait.resume"
IDLE_DEADLINES = 3
"""With nobody acting, the last of these pauses the game."""


async def _wake(turn: Turn, subject: str, awake_since: int) -> None:
    """It runs in a transaction, on the waits as they are now. So whatever got there first has cancelled it."""
    keys = {timer.feature for timer in await stored.of(turn.db, turn.campaign.id, subject)}
    features = [feature for feature in turn.features if feature.key in keys]
    if not features:
        await stored.remove(turn.db, turn.campaign.id, await stored.of(turn.db, turn.campaign.id, subject))
    timers = await waits.bring_up_to_date(turn.db, features, turn.records, turn.entry)
    timers = [timer for timer in timers if timer.subject == subject]
    running = [timer for timer in timers if not (timer.blocked or timer.paused)]
    now, turn.journalled = turn.entry.at, False
    if missed := [timer for timer in running if _is_up(timer, awake_since - 1)]:
        await _give_time_again(turn, features, missed)
    elif lapsed := [timer for timer in running if _is_up(timer, now)]:
        await _pass_deadline(turn, features, timers, lapsed)
    elif to_remind := [timer for timer in running if timer.remind and timer.remind <= now]:
        await _remind(turn, features, to_remind, awake_since)


WAKE: Handler[...] = Handler("deadline", _wake, Nature.CHANGES)


def _is_up(timer: Timer, at: int) -> bool:
    return timer.has_default and timer.due is not None and timer.due <= at


async def _give_time_again(turn: Turn, features: Sequence[Feature], missed: Sequence[Timer]) -> None:
    """Nobody could act while the bot was away."""
    timers = [waits.restarted(timer, turn.entry.at, pace_of(turn.records)) for timer in missed]
    await stored.put(turn.db, turn.campaign.id, timers)
    turn.outbox.stale_boards.append(timers[0].subject)
    await call(turn, features, timers, "Footpad was away, so there is time again.")


async def _remind(turn: Turn, features: Sequence[Feature], due: Sequence[Timer], awake_since: int) -> None:
    timers = []
    for timer in due:
        if timer.due and timer.remind and timer.remind < awake_since:
            # A reminder that comes late still leaves the half of the time that it promises.
            timer = replace(timer, due=timer.due + turn.entry.at - timer.remind)
            turn.outbox.stale_boards.append(timer.subject)
        timers.append(replace(timer, remind=None))
    await stored.put(turn.db, turn.campaign.id, timers)
    await call(turn, features, timers, "A reminder.")


async def _pass_deadline(
    turn: Turn, features: Sequence[Feature], timers: Sequence[Timer], lapsed: Sequence[Timer]
) -> None:
    idle, subject = max(timer.idle for timer in timers) + 1, timers[0].subject
    # A wait that outlasts its own default must not fall due again at once.
    again = [waits.restarted(timer, turn.entry.at, pace_of(turn.records)) for timer in lapsed]
    others = [timer for timer in timers if timer not in lapsed]
    await stored.put(turn.db, turn.campaign.id, [replace(timer, idle=idle) for timer in (*again, *others)])
    turn.outbox.stale_boards.append(subject)
    found = waits.current(features, turn.records)
    feature, _ = found[subject, lapsed[0].key]
    overdue = [found[subject, timer.key][1] for timer in lapsed]
    if idle >= IDLE_DEADLINES and feature.is_deserted(turn.records, overdue):
        await _pause(turn, overdue[0])
    else:
        turn.journalled = True
        await feature.lapse(turn, overdue)


async def _pause(turn: Turn, wait: Wait) -> None:
    timers = await stored.of(turn.db, turn.campaign.id, wait.subject)
    await stored.put(turn.db, turn.campaign.id, [replace(timer, paused=True) for timer in timers])
    text = (
        f"**Paused.** Nobody has acted for {IDLE_DEADLINES} deadlines. Play carries on with the next move, "
        "or with **Resume**."
    )
    card = Card(text, [Button("Resume", Route.to(RESUME, wait.subject), Style.MAIN)], Tone.MIXED, turn.campaign.gms)
    turn.outbox.posts.append(Post(card, await _channel_of(turn, timers[0]), anonymous=True))


async def call(turn: Turn, features: Sequence[Feature], timers: Sequence[Timer], lead: str) -> None:
    """Ping those whom one subject waits for. Of a wait that the table does not know about, it says nothing more."""
    found = waits.current(features, turn.records)
    awaited = [found[timer.subject, timer.key][1] for timer in timers]
    people = {user for wait in awaited for user in ([wait.user] if wait.user else turn.campaign.gms)}
    pings = sorted(people - {turn.caller.user})
    if in_public := [wait for wait in awaited if wait.opens]:
        lines = [lead, *dict.fromkeys(f"- {wait.text}" for wait in in_public)]
        if line := waits.deadline([timer for timer in timers if timer.has_default]):
            lines.append(f"-# {line}")
        card = Card("\n".join(lines), [in_public[0].opens] if in_public[0].opens else [], Tone.MIXED, pings)
    else:
        whom = "you" if any(wait.user for wait in awaited) else "the GM"
        card = Card(f"{lead} Something is waiting for {whom}.", [Button("Inbox", Route(INBOX))], Tone.SECRET, pings)
    turn.outbox.posts.append(Post(card, await _channel_of(turn, timers[0]), anonymous=True))


async def _channel_of(turn: Turn, timer: Timer) -> int | None:
    """Where its board is, or else where the wait began."""
    board = await boards.of(turn.db, turn.campaign.id, timer.subject)
    channel = board.channel if board else timer.channel
    return None if channel == turn.caller.channel else channel
