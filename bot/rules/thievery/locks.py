"""Breaching, and the locks that remember it."""

from collections.abc import Iterable
from enum import Enum
from typing import Annotated, Generic, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from bot.core import Dice, UserError, names
from bot.core.checks import Check, Resolution, Score, Side, V
from bot.core.records import Id, Link, Named, Records
from bot.core.world import Site, amended
from bot.rules.thievery.facts import LockPicked
from bot.rules.thievery.rolling import Doer
from bot.rules.thievery.terms import MAX_DC, Attribute, Breach, Duration, LockState, Talent
from bot.rules.thievery.trials import Trial, margin, margin_of, time_taken
from bot.rules.thievery.view.deeds import Picking

Dc = Annotated[int, Meta(ge=0, le=MAX_DC)]
Damage = Annotated[int, Meta(ge=0, le=10_000)]

_HARM = {"DAMAGED": 2, "JAMMED": 4}
"""What a verdict of this name adds to the DC, of a lock or a trap alike."""
_STATE_AFTER = {Breach.OPENED: LockState.OPEN, Breach.BROKEN: LockState.BROKEN}


class Lock(Named, frozen=True):
    """Everyone can see a lock, its state and what has been done to it. Its DC is the GM's."""

    kind = "thievery.lock"
    noun = "lock"
    secret = False

    dc: Dc
    site: Id | None = None
    damage: Damage = 0
    state: LockState = LockState.LOCKED

    @property
    def raised_dc(self) -> int:
        """Ruling: damage leaves a lock harder for everyone, and the next miss is measured from there."""
        return self.dc + self.damage

    def links(self) -> Iterable[Link]:
        return [(Site, self.site)] if self.site else []

    def describe(self, records: Records) -> str:
        if site := records.get(Site, self.site):
            return f"the lock {self.name} at {site.name}"
        return f"the lock {self.name}"


class Breaching(NamedTuple, Generic[V]):
    result: Resolution[V]
    harm: int
    time: Duration | None
    """None unless it worked."""


def breaching(trial: Trial, dc: int, verdicts: type[V]) -> Check[V]:
    """`verdicts` is `Breach` or `Disarming`. Each lists five, from success to the worst miss."""
    success, failed, damaged, jammed, disaster = verdicts

    def judge(mine: Score, target: Score) -> V:
        missed_by = -margin(mine, target.total)
        if missed_by <= 0:
            return success
        if missed_by <= 2:
            return failed
        if missed_by <= 4:
            return damaged
        if missed_by <= 6:
            return jammed
        return disaster

    return Check(trial.side, Side.target("DC", dc), judge)


def breaching_trial(thief: Doer, *, improvised: bool = False) -> Trial:
    return thief.sheet.trial(Attribute.INTELLIGENCE, Talent.BREACHING, impotence=improvised, lucky=thief.lucky)


def breach(trial: Trial, dc: int, verdicts: type[V], dice: Dice) -> Breaching[V]:
    result = breaching(trial, dc, verdicts).roll(dice)
    beaten_by = margin_of(result)
    time = time_taken(beaten_by, dice) if beaten_by >= 0 else None
    return Breaching(result, harm_of(result.verdict), time)


def harm_of(verdict: Enum) -> int:
    return _HARM.get(verdict.name, 0)


def add(records: Records, name: str, dc: int | None, site: Site | None) -> Lock:
    name = names.valid_name(name)
    if dc is None:
        raise UserError(f"{name} is a new lock, so give its dc.")
    lock = Lock(name, dc, site.id if site else None)
    records.save(lock)
    return lock


def repair(records: Records, lock: Lock, dc: int | None, site: Site | None) -> Lock:
    """Mend it and lock it again. It can be given a new DC, and a site if it had none."""
    if site and lock.site and site.id != lock.site:
        raise UserError(f"{lock.name} is a lock at {records.need(Site, lock.site).name}. Give this one another name.")
    lock = amended(lock, dc=dc, site=site.id if site else None, damage=0, state=LockState.LOCKED)
    records.save(lock)
    return lock


def require_locked(lock: Lock) -> None:
    if lock.state is LockState.BROKEN:
        raise UserError(f"{lock.name} is broken. It will have to be forced, or repaired by the GM.")
    if lock.state is LockState.OPEN:
        raise UserError(f"{lock.name} is open already.")


def pick(records: Records, lock: Lock, thief: Doer, deed: Picking, dice: Dice) -> LockPicked:
    """Try the lock once."""
    require_locked(lock)
    thief.spend_luck(records)
    trial = breaching_trial(thief, improvised=deed.improvised)
    result, harm, time = breach(trial, lock.raised_dc, Breach, dice)
    state = _STATE_AFTER.get(result.verdict, LockState.LOCKED)
    records.save(replace(lock, damage=lock.damage + harm, state=state))
    roll = thief.kept(records, trial, result, may_retry=state is LockState.LOCKED)
    return LockPicked(deed, roll, result.verdict, harm, time)
