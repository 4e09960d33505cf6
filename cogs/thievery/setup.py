"""The GM's preparation: locks, traps, scripts and optional rules."""

from typing import Annotated

from bot.campaign import roster
from bot.core import names
from bot.core.text import bold
from bot.rules.thievery import locks, papers, traps
from bot.rules.thievery.locks import Lock
from bot.rules.thievery.terms import MAX_DC, Mastery
from bot.rules.thievery.traps import RULES_ID, HouseRules
from bot.rules.thievery.view import things
from bot.ui import Nature, Option, SiteName, Turn, command
from bot.ui.campaign import doubt
from cogs.thievery.options import (
    ConditionChoice,
    DamageChoice,
    Message,
    NewTrap,
    TierChoice,
    Title,
    lock_names,
    trap_design,
)
from cogs.thievery.wording import pages


@command("thievery lock", Nature.CHANGES, gm=True)
def fit_lock(
    turn: Turn,
    name: Annotated[str, Option("A new lock, or one to repair", suggest=lock_names, anything=True)],
    dc: Annotated[int | None, Option("Such as 6 Tricky or 16 Heroic", 0, MAX_DC)] = None,
    site: SiteName | None = None,
    remove: Annotated[bool, Option("Remove the lock altogether")] = False,
) -> None:
    """Add a lock, or repair one and lock it again"""
    if remove:
        lock = turn.records.find(Lock, name)
        turn.records.delete(lock)
        turn.reply(f"{bold(lock.name)} is removed.")
        return
    where = None if site is None else roster.site_called(turn.records, site)
    existing = turn.records.all(Lock)
    if old := names.match(name, existing):
        lock = locks.repair(turn.records, old, dc, where)
        news = "Repaired and locked."
    else:
        lock = locks.add(turn.records, name, dc, where)
        seen = "It is hidden, with its site" if turn.records.is_hidden(lock) else "Players can see it, but not its DC"
        news = f"A new lock. {seen}." + doubt(name, existing, "`remove` this one")
    turn.reply(f"{news}\n{pages.lock(things.lock(lock, turn.viewer))}")


@command("thievery trap place", Nature.CHANGES, gm=True)
def place_trap(
    turn: Turn,
    name: NewTrap,
    tier: TierChoice,
    damage: DamageChoice,
    condition: ConditionChoice,
    dc: Annotated[int, Option("The Detection DC", 0, MAX_DC)],
    site: SiteName | None = None,
    mastery: Annotated[Mastery | None, Option("Its setter's, if not the tier")] = None,
) -> None:
    """Place a hidden trap"""
    trap = traps.place(turn.records, trap_design(turn, name, tier, damage, condition, site), dc, mastery)
    turn.reply(f"Placed.\n{pages.trap(things.trap(turn.records, trap, turn.viewer))}")


@command("thievery script", Nature.CHANGES, gm=True)
def script(
    turn: Turn,
    name: Title,
    message: Message,
    dc: Annotated[int, Option("The DC", 0, MAX_DC)],
    site: SiteName | None = None,
    hidden: Annotated[bool, Option("Until you let them find it")] = False,
) -> None:
    """Leave writing in an unknown script"""
    where = None if site is None else roster.site_called(turn.records, site)
    code = papers.leave_script(turn.records, name, message, dc, where, public=not hidden)
    if hidden:
        known = "It is hidden until you let everyone find it, from `/thievery papers`."
    elif turn.records.is_hidden(code):
        known = "It is hidden, with its site."
    else:
        known = "Players can see its name."
    turn.reply(f"{pages.new_script(things.new_code(code))} {known}")


@command("thievery settings", Nature.CHANGES, gm=True)
def settings(turn: Turn, exploding_damage: Annotated[bool, Option("Traps' damage dice explode")]) -> None:
    """Choose this campaign's optional rules"""
    turn.records.save(HouseRules(exploding_damage, id=RULES_ID))
    ruling = "explodes" if exploding_damage else "does not explode"
    turn.post(f"{turn.who} rules that traps' damage {ruling}.")
