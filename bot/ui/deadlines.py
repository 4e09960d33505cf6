"""The turn that the clock takes when a reminder or a deadline has come."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.core.world import pace_of
from bot.ui import waits
from bot.ui.cards import Button, Card, Post, Route, Style, Tone
from bot.ui.features import Feature, Wait
from bot.ui.handlers import Handler, Nature
from bot.ui.turn import INBOX, Turn
from data import boards, news
from data import waits as stored
from data.waits import Timer

RESUME = "wait.resume"
IDLE_DEADLINES = 3
"""With nobody acting, the last of these pauses the game."""
_MOST_LISTED = 10


async def _wake(turn: Turn, subject: str, awake_since: int) -> None:
    """It runs in a transaction, on the waits as they are now. So whatever got there first has cancelled it."""
    waits.note_changes(turn, await _look_again(turn, subject))
    timers = await stored.of(turn.db, turn.campaign.id, subject)
    features = _features_of(turn, timers)
    running = [timer for timer in timers if not (timer.blocked or timer.paused)]
    now, turn.journalled = turn.entry.at, False
    if missed := [timer for timer in running if _is_up(timer, awake_since - 1)]:
        await _give_time_again(turn, features, missed)
    elif lapsed := [timer for timer in running if _is_up(timer, now)]:
        await _pass_deadline(turn, features, timers, lapsed)
    elif to_remind := [timer for timer in running if timer.remind is not None and timer.remind <= now]:
        await _remind(turn, features, timers, to_remind, awake_since)


WAKE: Handler[...] = Handler("deadline", _wake, Nature.CHANGES)


async def _look_again(turn: Turn, subject: str) -> list[str]:
    """An import or an erasure changes the records without a turn. Gives the subjects whose waits had changed."""
    timers = await stored.of(turn.db, turn.campaign.id, subject)
    known = {feature.key for feature in turn.features}
    await stored.remove(turn.db, turn.campaign.id, [timer for timer in timers if timer.feature not in known])
    features = turn.features if subject == stored.EVERYTHING else _features_of(turn, timers)
    return await waits.bring_up_to_date(turn.db, features, turn.records, turn.entry)


def _features_of(turn: Turn, timers: Sequence[Timer]) -> list[Feature]:
    keys = {timer.feature for timer in timers}
    return [feature for feature in turn.features if feature.key in keys]


def _is_up(timer: Timer, at: int) -> bool:
    return timer.has_default and timer.due is not None and timer.due <= at


async def _give_time_again(turn: Turn, features: Sequence[Feature], missed: Sequence[Timer]) -> None:
    """Nobody could act while the bot was away."""
    timers = [waits.restarted(timer, turn.entry.at, pace_of(turn.records)) for timer in missed]
    await stored.put(turn.db, turn.campaign.id, timers)
    turn.outbox.stale_boards.append(timers[0].subject)
    await call(turn, features, timers, "Footpad was away, so there is time again.")


async def _remind(
    turn: Turn, features: Sequence[Feature], timers: Sequence[Timer], to_remind: Sequence[Timer], awake_since: int
) -> None:
    # A reminder that comes late still leaves the half of the time that it promises, to all who share that deadline.
    delays = {one.due: turn.entry.at - one.remind for one in to_remind if one.remind and one.remind < awake_since}
    keys, after = {timer.key for timer in to_remind}, []
    for timer in timers:
        due = timer.due + delays.get(timer.due, 0) if timer.due else None
        after.append(replace(timer, due=due, remind=None if timer.key in keys else timer.remind))
    await stored.put(turn.db, turn.campaign.id, [new for new, old in zip(after, timers, strict=True) if new != old])
    if delays:
        turn.outbox.stale_boards.append(timers[0].subject)
    await call(turn, features, [timer for timer in after if timer.key in keys], "A reminder.")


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
    found, keys = waits.current(features, turn.records), {(timer.subject, timer.key) for timer in timers}
    awaited = await _worth_a_ping(turn, [wait for key, (_, wait) in found.items() if key in keys])
    if not awaited:
        return
    people = {user for wait in awaited for user in ([wait.user] if wait.user else turn.campaign.gms)}
    pings = sorted(people - {turn.caller.user})
    if in_public := [wait for wait in awaited if wait.opens]:
        listed = list(dict.fromkeys(f"- {wait.text}" for wait in in_public))
        lines = [lead, *listed[:_MOST_LISTED]]
        if len(listed) > _MOST_LISTED:
            lines.append(f"- and {len(listed) - _MOST_LISTED} more")
        if line := waits.deadline([timer for timer in timers if timer.has_default]):
            lines.append(f"-# {line}")
        card = Card("\n".join(lines), [in_public[0].opens] if in_public[0].opens else [], Tone.MIXED, pings)
    else:
        whom = "you" if any(wait.user for wait in awaited) else "the GM"
        card = Card(f"{lead} Something is waiting for {whom}.", [Button("Inbox", Route(INBOX))], Tone.SECRET, pings)
    turn.outbox.posts.append(Post(card, await _channel_of(turn, timers[0]), anonymous=True))


async def _worth_a_ping(turn: Turn, awaited: Sequence[Wait]) -> list[Wait]:
    opened: set[str] = set()
    if any(wait.news for wait in awaited):
        for gm in turn.campaign.gms:
            opened.update(await news.seen(turn.db, turn.campaign.id, gm))
    return [wait for wait in awaited if not wait.silent and wait.news not in opened]


async def _channel_of(turn: Turn, timer: Timer) -> int | None:
    """Where its board is, or else where the wait began."""
    board = await boards.of(turn.db, turn.campaign.id, timer.subject)
    channel = board.channel if board else timer.channel
    return None if channel == turn.caller.channel else channel
