"""Locks."""

from typing import Annotated

from bot.campaign import roster
from bot.core import UserError, names
from bot.core.checks import V
from bot.core.text import bold, escape
from bot.core.world import Character, Site, amended
from bot.rules.thievery import locks, sheets
from bot.rules.thievery.locks import Breach, Breaching, Lock, LockState
from bot.rules.thievery.sheets import Talent
from bot.rules.thievery.trials import MAX_DC, Attribute
from bot.ui import Actor, Audience, Nature, OddsOnly, Option, SiteName, Turn, Visibility, action, command, options
from bot.ui.campaign import doubt
from cogs.thievery import reporting
from cogs.thievery.reporting import Luck


def _locks(turn: Turn) -> list[str]:
    return options.named(sorted(turn.records.all(Lock), key=lambda lock: lock.state is not LockState.LOCKED))


def line(lock: Lock, *, for_gm: bool) -> str:
    dc = [f"DC {lock.dc + lock.damage}"] * for_gm
    return f"- {escape(lock.name)}: " + ", ".join([lock.state, *dc, *[f"damaged by {lock.damage}"] * bool(lock.damage)])


@command("thievery lock", Nature.CHANGES, gm=True)
def lock_command(
    turn: Turn,
    name: Annotated[str, Option("A new lock, or one to repair", suggest=_locks)],
    dc: Annotated[int | None, Option("Such as 6 Tricky or 16 Heroic", 0, MAX_DC)] = None,
    site: SiteName | None = None,
    remove: Annotated[bool, Option("Remove the lock altogether")] = False,
) -> None:
    """Add a lock, or repair one and lock it again"""
    old = names.match(name, turn.records.all(Lock))
    if remove:
        turn.records.delete(old := turn.records.find(Lock, name))
        turn.reply(f"{bold(old.name)} is removed.")
        return
    if old is None and dc is None:
        raise UserError(f"{names.valid_name(name)} is a new lock, so give its dc.")
    where = None if site is None else roster.site_called(turn.records, site).id
    if old and old.site and where not in (None, old.site):
        raise UserError(
            f"{old.name} is a lock at {turn.records.need(Site, old.site).name}. Give this one another name."
        )
    hint = doubt(name, turn.records.all(Lock), "`remove` this one")
    lock = amended(old or Lock(names.valid_name(name), 0), dc=dc, site=where, damage=0, state=LockState.LOCKED)
    turn.records.save(lock)
    news = "Repaired and locked." if old else f"A new lock. Players can see it, but not its DC.{hint}"
    turn.reply(f"{news}\n{line(lock, for_gm=True)}")


@command("thievery pick", Nature.CHANGES)
def pick(
    turn: Turn,
    lock: Annotated[str, Option("The lock", suggest=_locks)],
    luck: Luck = False,
    improvised: Annotated[bool, Option("No proper picks: Impotence")] = False,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
    odds: OddsOnly = False,
) -> None:
    """Pick a lock"""
    _pick(turn, turn.acting(character), turn.records.find(Lock, lock), luck=luck, improvised=improvised, odds=odds)


@action("thievery.pick", Nature.CHANGES)
async def again(turn: Turn, character: str, lock: str, luck: bool, improvised: bool, visibility: Visibility) -> None:
    who = await reporting.retrying(turn, character)
    _pick(turn, who, turn.records.need(Lock, lock), luck=luck, improvised=improvised)


def _pick(turn: Turn, who: Character, lock: Lock, *, luck: bool, improvised: bool, odds: bool = False) -> None:
    locks.require_locked(lock)
    thief = sheets.ready(turn.records, who, luck=luck)
    trial = thief.trial(Attribute.INTELLIGENCE, Talent.BREACHING, impotence=improvised, lucky=luck)
    deed = f"{turn.playing(who)} picks {bold(lock.name)}{' with an improvised tool' * improvised}"
    if odds:
        known = lock.dc + lock.damage if turn.is_gm else None
        reporting.show_odds(turn, deed, lambda dc: locks.breaching(trial, dc, Breach), known)
        return
    turn.require_not_blind()
    after, picking = locks.pick(lock, trial, turn.dice)
    turn.records.save(after)
    steps = reporting.retries(turn, who, lambda lucky: again.route(who.id, lock.id, lucky, improvised, turn.visibility))
    headline, public, secret = told(picking, after.dc + after.damage)
    steps = steps if after.state is LockState.LOCKED else []
    reporting.report(turn, headline, deed, who, trial, picking.result, after=public, gm_after=secret, steps=steps)


def told(attempt: Breaching[V], dc: int) -> tuple[str, list[str], list[str]]:
    """The headline of any breaching, and what the players and the GM are told of the harm."""
    headline = f"**{attempt.result.verdict.value}**" + f" in {attempt.time}" * bool(attempt.time)
    harmed = bool(attempt.harm)
    return headline, [f"It is now {attempt.harm} harder, for everyone."] * harmed, [f"It is now DC {dc}."] * harmed
