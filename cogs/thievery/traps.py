"""`/thievery trap`. A trap that a player has not found gives them the same answers as no trap at all."""

from typing import Annotated

from msgspec.structs import replace

from bot.campaign import roster
from bot.core import UserError, names
from bot.core.text import bold, counted, escape
from bot.core.world import Character, Site, names_of, sheet_of
from bot.rules.thievery import locks, sheets, traps
from bot.rules.thievery.locks import Disarming
from bot.rules.thievery.sheets import MAX_SUPPLIES, TOP_TIER, Talent, Thief
from bot.rules.thievery.tasks import Job, Task
from bot.rules.thievery.traps import SUPPLIES, Condition, DamageType, Design, Springing, Trap, TrapTier
from bot.rules.thievery.trials import MAX_DC, Attribute, Mastery
from bot.ui import (
    Actor,
    Audience,
    Item,
    Nature,
    OddsOnly,
    Option,
    SiteName,
    Tone,
    Turn,
    Visibility,
    action,
    command,
    options,
)
from bot.ui.checks import working
from bot.ui.paging import Row, panel
from cogs.thievery import reporting, tasks
from cogs.thievery.locks import told
from cogs.thievery.reporting import Luck


def known(turn: Turn) -> dict[str, Trap]:
    mine = roster.owned(turn.records, turn.caller.user)
    return traps.labelled(t for t in turn.records.all(Trap) if turn.is_gm or t.public or any(map(t.known_to, mine)))


def _find(turn: Turn, name: str) -> Trap:
    return known(turn)[names.find(name, map(names.Called, known(turn)), Trap.noun).name]


TrapName = Annotated[str, Option("The trap", suggest=lambda turn: list(known(turn)))]
NewTrap = Annotated[str, Option("Such as Spiked pit")]
TierChoice = Annotated[TrapTier, Option("The tier")]
DamageChoice = Annotated[DamageType, Option("The type of damage")]
ConditionChoice = Annotated[Condition, Option("What it inflicts")]


def line(turn: Turn, label: str, trap: Trap) -> str:
    design, records = trap.design, turn.records
    site, supplies = records.get(Site, design.site), SUPPLIES[design.tier]
    facts = [f"at {escape(site.name)}"] if site else []
    setter = records.get(Character, trap.setter)
    if turn.is_gm or (setter and turn.viewer.controls(setter)):
        facts += [
            f"{supplies.dice}d{supplies.sides} {design.damage_type}, {design.condition}",
            f"Detection DC {trap.dc}",
        ]
    facts += [f"damaged by {trap.damage}"] * bool(trap.damage and (turn.is_gm or trap.public))
    if turn.is_gm:
        people = (
            ("set by", [trap.setter] if trap.setter else []),
            ("noticed by", trap.noticed_by),
            ("missed by", trap.missed_by),
        )
        facts += [f"{how} {escape(names_of(records, who))}" for how, who in people if who]
    return " · ".join([f"- {bold(label)}", *facts])


def _design(
    turn: Turn, name: str, tier: TrapTier, damage: DamageType, condition: Condition, site: str | None
) -> Design:
    where = roster.whereabouts(turn.records, site)
    return Design(names.valid_name(name), tier, damage, condition, where.id if where else None)


@command("thievery trap buy", Nature.CHANGES)
def buy(
    turn: Turn, tier: TierChoice, sets: Annotated[int, Option("How many", 1, MAX_SUPPLIES)] = 1, character: Actor = None
) -> None:
    """Buy trap supplies"""
    who = turn.acting(character)
    thief = traps.buy(sheet_of(turn.records, Thief, who), tier, sets)
    turn.records.save(thief)
    turn.reply(
        f"{bold(who.name)} buys {counted(sets, 'set')} of tier {tier:d} supplies for "
        f"{sheets.coin(SUPPLIES[tier].cost * sets)}, weighing {SUPPLIES[tier].pounds * sets} lb. "
        f"The purse holds {sheets.coin(thief.purse)}."
    )


@command("thievery trap set", Nature.CHANGES)
def set_trap(
    turn: Turn,
    name: NewTrap,
    tier: TierChoice,
    damage: DamageChoice,
    condition: ConditionChoice,
    site: SiteName | None = None,
    complicated: Annotated[bool, Option("It takes a trial to build")] = False,
    dc: Annotated[int | None, Option("If the GM has said it", 0, MAX_DC)] = None,
    luck: Luck = False,
    character: Actor = None,
    odds: OddsOnly = False,
) -> None:
    """Set Trap: lay a trap, in secret"""
    who, design = turn.acting(character), _design(turn, name, tier, damage, condition, site)
    if complicated or dc is not None:
        turn.require_a_gm_to_exist()
        turn.visibility = Visibility.GM
        tasks.attempt(
            turn, Task(who.id, Job.CONSTRUCT, Talent.SET_TRAP, about=design.name, luck=luck, trap=design), dc, odds=odds
        )
        return
    if luck or odds:
        raise UserError("Only a complicated trap takes a trial.")
    trap = traps.set_trap(turn.records, who, design)
    turn.reply(f"Set in ten minutes. Only the GM knows, and may veto it.\n{line(turn, design.name, trap)}")


@command("thievery trap place", Nature.CHANGES, gm=True)
def place(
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
    trap = traps.place(turn.records, _design(turn, name, tier, damage, condition, site), dc, int(mastery or tier))
    turn.reply(f"Placed.\n{line(turn, trap.design.name, trap)}")


@command("thievery trap disarm", Nature.CHANGES)
def disarm(
    turn: Turn,
    trap: TrapName,
    luck: Luck = False,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
    odds: OddsOnly = False,
) -> None:
    """Breaching: disable a trap that you know of"""
    _disarm(turn, turn.acting(character), _find(turn, trap), luck=luck, odds=odds)


@action("thievery.disarm", Nature.CHANGES)
async def disarm_again(turn: Turn, character: str, trap: str, luck: bool, visibility: Visibility) -> None:
    found = next((one for one in known(turn).values() if one.id == trap), None)
    if found is None:
        raise UserError("That trap is no longer there.")
    _disarm(turn, await reporting.retrying(turn, character), found, luck=luck)


def _disarm(turn: Turn, who: Character, trap: Trap, *, luck: bool, odds: bool = False) -> None:
    trial = sheets.ready(turn.records, who, luck=luck).trial(Attribute.INTELLIGENCE, Talent.BREACHING, lucky=luck)
    deed = f"{turn.playing(who)} works on {bold(trap.design.name)}"
    if odds:
        dc = trap.dc + trap.damage if turn.is_gm else None
        reporting.show_odds(turn, deed, lambda guess: locks.breaching(trial, guess, Disarming), dc)
        return
    turn.require_not_blind()
    attempt, sprung = traps.disarm(
        turn.records, trap, who, trial, turn.dice, public=turn.visibility is Visibility.PUBLIC
    )
    headline, public, secret = told(attempt, trap.dc + trap.damage + attempt.harm)
    if sprung:
        public, secret = (_effects(sprung, who, for_gm=for_gm) for for_gm in (False, True))
    steps = reporting.retries(turn, who, lambda lucky: disarm_again.route(who.id, trap.id, lucky, turn.visibility))
    steps = steps if turn.records.get(Trap, trap.id) else []
    reporting.report(turn, headline, deed, who, trial, attempt.result, after=public, gm_after=secret, steps=steps)


@command("thievery trap spring", Nature.CHANGES, gm=True)
def spring(
    turn: Turn,
    trap: TrapName,
    victim: Annotated[str | None, Option("Who walks into it", suggest=options.characters)] = None,
    tier: Annotated[int | None, Option("With no sheet: resisting tier", 1, TOP_TIER)] = None,
    luck: Annotated[bool, Option("The victim spends luck")] = False,
    visibility: Audience = Visibility.PUBLIC,
    odds: OddsOnly = False,
) -> None:
    """Spring a trap on somebody"""
    if (victim is None) == (tier is None):
        raise UserError("Give a victim, or the resisting tier of one who has no sheet.")
    found, who = _find(turn, trap), None if victim is None else turn.records.find(Character, victim)
    sheet = (
        sheets.ready(turn.records, who, luck=luck)
        if who
        else Thief(Mastery.UNSKILLED, dict.fromkeys(Attribute, tier or 1))
    )
    deed = f"{bold(who.name) if who else 'Somebody'} walks into {bold(found.design.name)}"
    if odds:
        resisting = sheet.attribute_trial(traps.resisting_attribute(sheet, found.design.condition), lucky=luck)
        reporting.show_odds(turn, f"{deed}, and resists", resisting.against, found.dc)
        return
    turn.require_not_blind()
    turn.keep_gms_numbers_unseen()
    sprung = traps.spring(turn.records, found, sheet, turn.dice, lucky=luck)
    luck_line = [f"-# {reporting.luck_left(turn, who)}"] if luck and who else []
    text, secret = (
        "\n".join(
            ["### **Sprung**", deed, *_effects(sprung, who, for_gm=gm), *luck_line * bool(gm or (who and who.owner))]
        )
        for gm in (False, True)
    )
    turn.announce(text, Tone.BAD, secret=secret)


def _effects(sprung: Springing, victim: Character | None, *, for_gm: bool) -> list[str]:
    design, result = sprung.design, sprung.resisting
    rolled = f" {working(result.actor)}" * (for_gm or bool(victim and victim.owner))
    versus = f", {reporting.against(result.actor, result.against.total)}" * for_gm
    outcome = (
        f"**{design.condition}, Tier {sprung.condition_tier}**" if sprung.condition_tier else f"not {design.condition}"
    )
    return [
        f"Damage: {working(sprung.damage)} {design.damage_type}, before any resistance",
        f"{sprung.attribute} trial{rolled}{versus}. They are {outcome}.",
    ]


@command("thievery trap list", Nature.READS)
def list_traps(turn: Turn) -> None:
    """List the traps that you know of"""
    traps_page.run(turn, 0)


@action("thievery.traps", Nature.READS)
def traps_page(turn: Turn, number: int) -> None:
    rows = [Row(line(turn, label, trap), Item(label, trap.id)) for label, trap in known(turn).items()]
    menus = {"Veto or remove…": remove.route(), "Allow another look at…": allow_look.route()} if turn.is_gm else {}
    turn.refresh(panel("### Traps", rows, number, traps_page.route, menus=menus, empty="You know of none."))


@action("thievery.laid", Nature.CHANGES, gm=True)
def review(turn: Turn, trap: str) -> None:
    turn.seen.append(trap)
    traps_page.run(turn, 0)


@action("thievery.veto", Nature.CHANGES, gm=True)
def remove(turn: Turn) -> None:
    trap = turn.records.need(Trap, turn.chosen[0])
    traps.veto(turn.records, trap)
    traps_page.run(turn, 0)
    if trap.setter:
        setter = bold(turn.records.need(Character, trap.setter).name)
        turn.reply(f"{setter} has the supplies back. Nobody was told, since the trap was a secret, so let them know.")


@action("thievery.look", Nature.CHANGES, gm=True)
def allow_look(turn: Turn) -> None:
    turn.records.save(replace(turn.records.need(Trap, turn.chosen[0]), missed_by=()))
    traps_page.run(turn, 0)
