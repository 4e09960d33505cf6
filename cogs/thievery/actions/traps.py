"""Buying, setting, noticing and disarming traps."""

from typing import Annotated, NoReturn

from bot.campaign import roster
from bot.core import UserError
from bot.core.views import TABLE
from bot.core.world import Character, Site, sheet_of
from bot.rules.thievery import rolling, searches, sheets, traps
from bot.rules.thievery.facts import TrapsSought
from bot.rules.thievery.rolling import Doer
from bot.rules.thievery.sheets import MAX_SUPPLIES, Thief
from bot.rules.thievery.tasks import Task
from bot.rules.thievery.terms import TOP_TIER, Job, Talent
from bot.rules.thievery.traps import Trap
from bot.rules.thievery.view import odds, results, things
from bot.rules.thievery.view.deeds import Disabling
from bot.rules.thievery.view.sheets import receipt, retry
from bot.ui import (
    Actor,
    Audience,
    Button,
    Nature,
    Option,
    ReadyRoll,
    Route,
    SiteName,
    Turn,
    Visibility,
    action,
    command,
)
from cogs.thievery import panels
from cogs.thievery.actions.tasks import attempt
from cogs.thievery.actions.telling import forecast, tell
from cogs.thievery.options import (
    AnnouncedDc,
    ConditionChoice,
    DamageChoice,
    Luck,
    NewTrap,
    SpotDangerSense,
    TierChoice,
    TrapName,
    find_trap,
    on_button,
    require_nobody_stored,
    require_tier_for,
    retrying,
    trap_design,
    trap_on_button,
)
from cogs.thievery.wording import pages


@command("thievery trap buy", Nature.CHANGES)
def buy(
    turn: Turn, tier: TierChoice, sets: Annotated[int, Option("How many", 1, MAX_SUPPLIES)] = 1, character: Actor = None
) -> None:
    """Buy trap supplies"""
    buyer = traps.buy(sheet_of(turn.records, Thief, turn.acting(character)), tier, sets)
    turn.records.save(buyer)
    turn.reply(pages.receipt(receipt(turn.records, buyer, tier, sets)))


@command("thievery trap set", Nature.CHANGES, odds=True)
def set_trap(
    turn: Turn,
    name: NewTrap,
    tier: TierChoice,
    damage: DamageChoice,
    condition: ConditionChoice,
    site: SiteName | None = None,
    complicated: Annotated[bool, Option("It takes a trial to build")] = False,
    dc: AnnouncedDc = None,
    luck: Luck = False,
    character: Actor = None,
) -> ReadyRoll:
    """Set Trap: lay a trap, in secret"""
    who = turn.acting(character)
    design = trap_design(turn, name, tier, damage, condition, site)
    if complicated or dc is not None:
        turn.require_a_gm_to_exist()
        turn.visibility = Visibility.GM
        task = Task(who.id, Job.CONSTRUCT, Talent.SET_TRAP, about=design.name, luck=luck, trap=design)
        return attempt(turn, task, dc)
    if luck:
        _refuse_as_no_trial()

    def lay() -> None:
        seen = things.trap(turn.records, traps.set_trap(turn.records, who, design), turn.viewer)
        turn.reply(f"Set in ten minutes. Only the GM knows, and may veto it.\n{pages.trap(seen)}")

    return ReadyRoll(odds=_refuse_as_no_trial, roll=lay)


def _refuse_as_no_trial() -> NoReturn:
    raise UserError("Only a complicated trap takes a trial.")


@command("thievery trap notice", Nature.CHANGES, odds=True)
def notice(
    turn: Turn,
    site: SiteName | None = None,
    luck: Luck = False,
    tier: Annotated[int | None, Option("GM, with no sheet: Perception", 1, TOP_TIER)] = None,
    danger_sense: SpotDangerSense = 0,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
) -> ReadyRoll:
    """Look out for traps"""
    require_tier_for(tier, danger_sense=danger_sense > 0)
    if tier is None:
        who = turn.acting(character)
        where = roster.whereabouts(turn.records, site, who.site)
        searcher = rolling.ready(turn.records, who, turn.roller(who), luck=luck)
    else:
        turn.require_gm()
        require_nobody_stored(character, luck=luck)
        where = roster.whereabouts(turn.records, site)
        searcher = Doer(sheets.onlooker(tier, danger_sense))
    return _searching(turn, searcher, where)


@action("thievery.search", Nature.CHANGES)
def look_around(turn: Turn, site: str) -> ReadyRoll:
    """The presser's own search."""
    who = turn.acting(None)
    return _searching(turn, rolling.ready(turn.records, who, turn.roller(who), luck=False), on_button(turn, Site, site))


def _searching(turn: Turn, searcher: Doer, where: Site | None) -> ReadyRoll:
    def roll() -> None:
        if searcher.character:
            turn.require_not_blind()
        else:
            turn.keep_gms_numbers_unseen()
        sought = searches.search(turn.records, searcher, where, turn.dice, public=turn.visibility is Visibility.PUBLIC)
        tell(turn, sought, [searcher.character], _disarm_buttons(turn, searcher.character, sought))

    def chances() -> str:
        return forecast(turn, odds.search(turn.records, searcher, where, turn.viewer), [searcher.character])

    return ReadyRoll(odds=chances, roll=roll)


def _disarm_buttons(turn: Turn, searcher: Character | None, sought: TrapsSought) -> list[Button]:
    if searcher is None:
        return []
    seen = results.search(sought, TABLE)
    return panels.disarm_buttons(seen, lambda trap: disarm_again.route(searcher.id, trap, False, turn.visibility))


@command("thievery trap disarm", Nature.CHANGES, odds=True)
def disarm(
    turn: Turn,
    trap: TrapName,
    luck: Luck = False,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
) -> ReadyRoll:
    """Breaching: disable a trap that you know of"""
    return _disarming(turn, turn.acting(character), find_trap(turn, trap), luck=luck)


@action("thievery.disarm", Nature.CHANGES)
async def disarm_again(turn: Turn, character: str, trap: str, luck: bool, visibility: Visibility) -> ReadyRoll:
    found = trap_on_button(turn, trap)
    return _disarming(turn, await retrying(turn, character), found, luck=luck)


def _disarming(turn: Turn, who: Character, trap: Trap, *, luck: bool) -> ReadyRoll:
    thief = rolling.ready(turn.records, who, turn.roller(who), luck=luck)
    deed = Disabling(turn.roller(who), trap.design.name)

    def again(lucky: bool) -> Route:
        return disarm_again.route(who.id, trap.id, lucky, turn.visibility)

    def roll() -> None:
        turn.require_not_blind()
        worked = traps.disarm(turn.records, trap, thief, deed, turn.dice, public=turn.visibility is Visibility.PUBLIC)
        still_set = turn.records.get(Trap, trap.id) is not None
        tell(turn, worked, [who], panels.retries(retry(turn.records, who), again) if still_set else [])

    return ReadyRoll(odds=lambda: forecast(turn, odds.disarming(trap, thief, deed, turn.viewer), [who]), roll=roll)


@command("thievery trap list", Nature.READS)
def list_traps(turn: Turn) -> None:
    """List the traps that you know of"""
    traps_page.run(turn, 0)


@action("thievery.traps", Nature.READS)
def traps_page(turn: Turn, number: int) -> None:
    turn.refresh(panels.trap_list(things.trap_list(turn.records, turn.viewer), number))
