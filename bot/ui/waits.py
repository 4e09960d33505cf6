"""Keeping the stored waits in step with the records, and showing their deadlines.

Nothing opens or closes a wait by hand. After each change, the features that it touched say what they now wait for, so
whatever ends a wait, undo included, cancels it in the same transaction.
"""

import dataclasses
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from bot.core.records import Change, Records
from bot.core.world import Character, Pace, Site, pace_of
from bot.ui.cards import Card
from bot.ui.features import Feature, Wait
from bot.ui.requests import CLOCK
from bot.ui.turn import Turn
from data import waits as stored
from data.journal import Entry
from data.store import Db
from data.waits import GMS, Timer

HOUR = 60 * 60
_SHARE_AFTER_A_BLOCK = 4
"""Someone who has been held up by another's question has at least a quarter of their time left after it."""


def current(features: Iterable[Feature], records: Records) -> dict[tuple[str, str], tuple[Feature, Wait]]:
    """By subject and key. They are the same whoever's turn this is."""
    was_veiled, records.veiled = records.veiled, False
    try:
        return {(wait.subject, wait.key): (feature, wait) for feature in features for wait in feature.waits(records)}
    finally:
        records.veiled = was_veiled


def restarted(timer: Timer, now: int, hours: int) -> Timer:
    """With the whole of its time ahead, and a reminder half way."""
    if not hours:
        return replace(timer, remind=None, due=None, idle=0, paused=False)
    return replace(timer, remind=now + hours * HOUR // 2, due=now + hours * HOUR, paused=False)


async def after_changes(
    db: Db, features: Sequence[Feature], records: Records, changes: Sequence[Change], entry: Entry
) -> list[str]:
    """Gives the subjects whose waits have changed."""
    kinds = {change.kind for change in changes}
    concerns_all = not kinds.isdisjoint((Character.kind, Site.kind, Pace.kind))
    touched = []
    for feature in features:
        own = {kind.kind for kind in feature.kinds}
        is_loaded = own | {Pace.kind} <= records.kinds.keys()
        if is_loaded and (concerns_all or own & kinds):
            touched.append(feature)
    if not touched:
        return []
    return await bring_up_to_date(db, touched, records, entry, {change.id for change in changes})


async def bring_up_to_date(
    db: Db, features: Sequence[Feature], records: Records, entry: Entry, changed: Collection[str] = ()
) -> list[str]:
    """Store the waits of these features as they are after a turn, which changed the records with these ids.

    Gives the subjects whose waits have changed.
    """
    keys, waits, hours = {feature.key for feature in features}, current(features, records), pace_of(records)
    before = {(one.subject, one.key): one for one in await stored.of(db, entry.campaign) if one.feature in keys}
    ended = [timer for key, timer in before.items() if key not in waits]
    acted_on = set() if entry.user == CLOCK else {*changed, *(timer.subject for timer in ended)}
    idle: dict[str, int] = defaultdict(int)
    for timer in before.values():
        if timer.subject not in acted_on:
            idle[timer.subject] = max(idle[timer.subject], timer.idle)

    after, under_way = [], dict[str, Timer]()
    for key in sorted(waits, key=lambda key: key not in before):
        feature, wait = waits[key]
        if key in before:
            timer = before[key]
            if Pace.ID in changed or (timer.paused and wait.subject in acted_on):
                timer = restarted(timer, entry.at, hours)
            under_way[wait.subject] = timer
        elif wait.shares_time and wait.subject in under_way:
            timer = _in_step(_opened(feature, wait, entry), under_way[wait.subject], hours)
        else:
            timer = restarted(_opened(feature, wait, entry), entry.at, hours)
        if timer.blocked and not wait.blocked and timer.due:
            timer = replace(timer, due=max(timer.due, entry.at + hours * HOUR // _SHARE_AFTER_A_BLOCK))
        after.append(
            replace(
                timer,
                user=wait.user or GMS,
                has_default=wait.has_default,
                blocked=wait.blocked,
                remind=None if wait.silent else timer.remind,
                idle=0 if Pace.ID in changed else idle[wait.subject],
            )
        )
    moved = [timer for timer in after if before.get((timer.subject, timer.key)) != timer]
    await stored.remove(db, entry.campaign, ended)
    await stored.put(db, entry.campaign, moved)
    return list(dict.fromkeys(timer.subject for timer in (*ended, *moved)))


def _in_step(timer: Timer, other: Timer, hours: int) -> Timer:
    """With the other's deadline, and a reminder if it is not yet half way there."""
    if other.due is None:
        return timer
    half_way = other.due - hours * HOUR // 2
    return replace(timer, remind=half_way if half_way > timer.since else None, due=other.due, paused=other.paused)


def _opened(feature: Feature, wait: Wait, entry: Entry) -> Timer:
    user = wait.user or GMS
    return Timer(
        wait.subject, wait.key, feature.key, user, entry.channel, entry.room, entry.at, wait.has_default, wait.blocked
    )


def note_changes(turn: Turn, subjects: Sequence[str]) -> None:
    """The clock may have to ring sooner for these, and their boards show their deadlines."""
    games = [feature.game.kind for feature in turn.features if feature.game]
    turn.outbox.stale_boards += [one for one in subjects if any(turn.records.stored(kind, one) for kind in games)]
    if subjects and pace_of(turn.records):
        turn.outbox.sets_deadlines = True


async def show_deadlines(turn: Turn) -> None:
    """Put the deadline under each of the turn's cards that says what it awaits."""
    outbox = turn.outbox
    if Pace.kind not in turn.records.kinds or not pace_of(turn.records):
        return
    db, campaign = turn.db, turn.campaign.id
    outbox.posts = [post._replace(card=await with_deadline(db, campaign, post.card)) for post in outbox.posts]
    outbox.replies = [await with_deadline(db, campaign, card) for card in outbox.replies]
    if outbox.refreshed:
        outbox.refreshed = await with_deadline(db, campaign, outbox.refreshed)


async def with_deadline(db: Db, campaign: str, card: Card) -> Card:
    if not card.awaits:
        return card
    timers = [timer for timer in await stored.of(db, campaign, card.awaits) if timer.has_default]
    line = deadline(timers)
    return dataclasses.replace(card, text=f"{card.text}\n-# {line}") if line else card


def deadline(timers: Sequence[Timer]) -> str:
    """The first of their deadlines, as a sentence. Empty if they have none."""
    if any(timer.paused for timer in timers):
        return "Paused until somebody acts."
    times = [timer.due for timer in timers if timer.due and not timer.blocked]
    return f"Deadline <t:{min(times)}:R>." if times else ""
