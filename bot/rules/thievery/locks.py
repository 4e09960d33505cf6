"""Breaching, and the locks that remember it."""

from collections.abc import Iterable
from enum import Enum, StrEnum
from typing import Annotated, Generic, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from bot.core import Dice, UserError
from bot.core.checks import Check, Resolution, Score, Side, V
from bot.core.records import Id, Link, Named
from bot.core.world import Site
from bot.rules.thievery.trials import MAX_DC, Trial, margin, margin_of, working_time

Dc = Annotated[int, Meta(ge=0, le=MAX_DC)]
Damage = Annotated[int, Meta(ge=0, le=10_000)]


class Breach(Enum):
    OPENED = "Opened"
    FAILED = "Failed"
    DAMAGED = "Damaged"
    JAMMED = "Jammed"
    BROKEN = "Broken"


class Disarming(Enum):
    DISARMED = "Disarmed"
    FAILED = "Failed"
    DAMAGED = "Damaged"
    JAMMED = "Jammed"
    TRIGGERED = "Triggered"


_HARM = (0, 0, 2, 4, 0)
"""What each verdict adds to the DC."""


class LockState(StrEnum):
    LOCKED = "locked"
    OPEN = "open"
    BROKEN = "broken"


class Lock(Named, frozen=True):
    """Everyone can see a lock, its state and what has been done to it. Its DC is the GM's."""

    kind = "thievery.lock"
    noun = "lock"
    secret = False

    dc: Dc
    site: Id | None = None
    damage: Damage = 0
    state: LockState = LockState.LOCKED

    def links(self) -> Iterable[Link]:
        return [(Site, self.site)] if self.site else []


class Breaching(NamedTuple, Generic[V]):
    result: Resolution[V]
    harm: int
    time: str
    """Empty unless it worked."""


def breaching(trial: Trial, dc: int, verdicts: type[V]) -> Check[V]:
    """The verdicts run from success through misses of 1–2, 3–4 and 5–6 to a miss of 7 or more."""

    def judge(mine: Score, target: Score) -> V:
        missed_by = max(0, -margin(mine, target.total))
        return list(verdicts)[min((missed_by + 1) // 2, len(_HARM) - 1)]

    return Check(trial.side, Side.target("DC", dc), judge)


def breach(trial: Trial, dc: int, verdicts: type[V], dice: Dice) -> Breaching[V]:
    result = breaching(trial, dc, verdicts).roll(dice)
    by = margin_of(result)
    return Breaching(result, _HARM[list(verdicts).index(result.verdict)], working_time(by, dice) if by >= 0 else "")


def require_locked(lock: Lock) -> Lock:
    if lock.state is LockState.BROKEN:
        raise UserError(f"{lock.name} is broken. It will have to be forced, or repaired by the GM.")
    if lock.state is LockState.OPEN:
        raise UserError(f"{lock.name} is open already.")
    return lock


def pick(lock: Lock, trial: Trial, dice: Dice) -> tuple[Lock, Breaching[Breach]]:
    """Try the lock once. Ruling: a bad miss leaves it harder for everyone, and the next is measured from there."""
    picking = breach(trial, require_locked(lock).dc + lock.damage, Breach, dice)
    states = {Breach.OPENED: LockState.OPEN, Breach.BROKEN: LockState.BROKEN}
    return replace(
        lock, damage=lock.damage + picking.harm, state=states.get(picking.result.verdict, lock.state)
    ), picking
