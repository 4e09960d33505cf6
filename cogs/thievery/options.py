"""The options that several commands share, and how a name that was typed leads to a record."""

from typing import Annotated

from bot.campaign import roster
from bot.core import UserError, names
from bot.core.records import R
from bot.core.world import MAX_NOTES, Character, Site
from bot.rules.thievery.papers import Code, Forgery
from bot.rules.thievery.terms import MAX_DC, TOP_TIER, Condition, DamageType, LockState, PaperKind, TrapTier
from bot.rules.thievery.traps import Design, Trap
from bot.rules.thievery.view import things
from bot.ui import Option, Turn


def lock_names(turn: Turn) -> list[str]:
    """Those that can still be picked come first."""
    locks = things.known_locks(turn.records, turn.viewer)
    locked = [lock.name for lock in locks if lock.state is LockState.LOCKED]
    others = [lock.name for lock in locks if lock.state is not LockState.LOCKED]
    return locked + others


def trap_names(turn: Turn) -> list[str]:
    return [trap.name for trap in things.known_traps(turn.records, turn.viewer)]


def code_names(turn: Turn) -> list[str]:
    return [code.name for code in things.known_papers(turn.records, turn.viewer, PaperKind.CODE)]


def forgery_names(turn: Turn) -> list[str]:
    return [forgery.name for forgery in things.known_papers(turn.records, turn.viewer, PaperKind.FORGERY)]


Luck = Annotated[bool, Option("Spend a use of luck")]
AnnouncedDc = Annotated[int | None, Option("If the GM has said it", 0, MAX_DC)]
SpotDangerSense = Annotated[int, Option("With tier: its level", 0, TOP_TIER)]
Title = Annotated[str, Option("Its name")]
Message = Annotated[str, Option("What it says, in secret", longest=MAX_NOTES)]
TrapName = Annotated[str, Option("The trap", suggest=trap_names)]
NewTrap = Annotated[str, Option("Such as Spiked pit")]
TierChoice = Annotated[TrapTier, Option("The tier")]
DamageChoice = Annotated[DamageType, Option("The type of damage")]
ConditionChoice = Annotated[Condition, Option("What it inflicts")]


def find_trap(turn: Turn, name: str) -> Trap:
    """A trap that the caller does not know of gets the same answer as no trap at all."""
    known = things.known_traps(turn.records, turn.viewer)
    found = names.find(name, known, Trap.noun)
    _bring_up_site(turn, found.site_id)
    return turn.records.need(Trap, found.id)


def trap_on_button(turn: Turn, trap_id: str) -> Trap:
    if not any(trap.id == trap_id for trap in things.known_traps(turn.records, turn.viewer)):
        raise UserError("That trap is no longer there.")
    trap = turn.records.need(Trap, trap_id)
    _bring_up_site(turn, trap.design.site)
    return trap


def on_button(turn: Turn, kind: type[R], key: str) -> R:
    """The record that a control stands for, as if its name had been typed."""
    record = turn.records.need_known(kind, key)
    turn.records.asked_for.append(record)
    return record


def _bring_up_site(turn: Turn, site_id: str | None) -> None:
    """Using a trap or a paper in public brings its site into play, but not a hidden character who has handled it."""
    if site_id:
        on_button(turn, Site, site_id)


def find_code(turn: Turn, name: str) -> Code:
    known = things.known_papers(turn.records, turn.viewer, PaperKind.CODE)
    found = names.find(name, known, Code.noun)
    _bring_up_site(turn, found.site_id)
    return turn.records.need(Code, found.id)


def find_forgery(turn: Turn, name: str) -> Forgery:
    known = things.known_papers(turn.records, turn.viewer, PaperKind.FORGERY)
    return turn.records.need(Forgery, names.find(name, known, Forgery.noun).id)


def trap_design(
    turn: Turn, name: str, tier: TrapTier, damage: DamageType, condition: Condition, site: str | None
) -> Design:
    where = roster.whereabouts(turn.records, site)
    if where is None and turn.records.all(Site):
        # Every site is hidden, and a trap with no site could be found by anyone, anywhere.
        raise UserError("Say where: give a site.")
    return Design(names.valid_name(name), tier, damage, condition, where.id if where else None)


async def retrying(turn: Turn, character_id: str) -> Character:
    """Whoever made the first attempt, unless the presser has only their own character to try with."""
    await turn.require_first_press()
    first = turn.records.get(Character, character_id)
    if first and turn.viewer.controls(first):
        return on_button(turn, Character, first.id)
    return turn.acting(None)


def require_tier_for(tier: int | None, **given: bool) -> None:
    """Refuse the options that describe somebody with no sheet, if there is nobody for them to describe."""
    for option, was_given in given.items():
        if was_given and tier is None:
            raise UserError(f"{option} is for somebody with no sheet, so give their tier too, or leave it out.")


def require_nobody_stored(character: str | None, *, luck: bool) -> None:
    """For a roll by somebody whose tier was given on the spot."""
    if character is not None:
        raise UserError("Give a stored character or a tier, not both.")
    if luck:
        raise UserError("Somebody with no sheet has no luck to spend. Leave out luck, or give a character.")
