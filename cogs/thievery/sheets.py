"""Sheets, talents, luck and coin."""

from typing import Annotated

from msgspec.structs import replace

from bot.campaign import roster
from bot.core import UserError
from bot.core.text import bold, listed
from bot.core.world import Character, amended, sheet_of, today
from bot.rules.thievery import sheets
from bot.rules.thievery.sheets import ABILITIES, COINS, DISCIPLINES, MAX_PURSE, MAX_SUPPLIES, TOP_TIER, Talent, Thief
from bot.rules.thievery.traps import RULES_ID, SUPPLIES, HouseRules, TrapTier
from bot.rules.thievery.trials import LADDER, Attribute, Mastery
from bot.ui import Actor, Card, Item, Menu, Nature, Option, SiteName, Turn, action, command, options
from bot.ui.campaign import post_or_find_guard, start_next_day
from cogs.thievery.reporting import TierOption, luck_left

MasteryOption = Annotated[Mastery | None, Option("The level")]
DangerSense = Annotated[int | None, Option("Its level, or 0", 0, TOP_TIER)]


@command("thievery sheet", Nature.CHANGES)
def sheet(
    turn: Turn,
    mastery: MasteryOption = None,
    intelligence: TierOption = None,
    agility: TierOption = None,
    perception: TierOption = None,
    physique: TierOption = None,
    strength: TierOption = None,
    endurance: TierOption = None,
    wisdom: TierOption = None,
    charisma: TierOption = None,
    danger_sense: DangerSense = None,
    purse: Annotated[int | None, Option("Coin, in silver pennies (240 to a gs)", 0, MAX_PURSE)] = None,
    character: Actor = None,
) -> None:
    """Fill in, change or see your Thievery sheet"""
    owner = turn.acting_or_new(character)
    if mastery is None and turn.records.get(Thief, owner.id) is None:
        raise UserError(f"{owner.name} has no Thievery sheet yet, so give their mastery.")
    tiers = (strength, agility, physique, endurance, intelligence, wisdom, charisma, perception)
    thief = _with_tiers(turn, owner, dict(zip(Attribute, tiers, strict=True)))
    _save(turn, owner, amended(thief, mastery=mastery, danger_sense=danger_sense, purse=purse))


@command("thievery guard", Nature.CHANGES, gm=True)
def guard(
    turn: Turn,
    name: Annotated[str, Option("A new guard, or one to change", suggest=options.guards)],
    site: SiteName | None = None,
    perception: TierOption = None,
    intelligence: TierOption = None,
    strength: TierOption = None,
    endurance: TierOption = None,
    danger_sense: DangerSense = None,
    mastery: MasteryOption = None,
    post: options.GuardPost = None,
) -> None:
    """Post a guard with their tiers, or change one"""
    posted, news = post_or_find_guard(turn, name, site, post)
    tiers = {
        Attribute.PERCEPTION: perception,
        Attribute.INTELLIGENCE: intelligence,
        Attribute.STRENGTH: strength,
        Attribute.ENDURANCE: endurance,
    }
    _save(turn, posted, amended(_with_tiers(turn, posted, tiers), mastery=mastery, danger_sense=danger_sense), news)


def _with_tiers(turn: Turn, owner: Character, tiers: dict[Attribute, int | None]) -> Thief:
    thief = turn.records.get(Thief, owner.id) or Thief(Mastery.UNSKILLED, id=owner.id)
    return replace(thief, tiers=thief.tiers | {attribute: tier for attribute, tier in tiers.items() if tier})


def _save(turn: Turn, owner: Character, thief: Thief, footnote: str = "") -> None:
    thief.check(turn.records)
    turn.records.save(thief)
    menus = [
        Menu(f"{what} (up to {most})", choose.route(owner.id, what), _items(thief, talents), many=True)
        for what, talents, most in (
            ("Disciplines", DISCIPLINES, min(int(thief.mastery), len(DISCIPLINES))),
            ("Abilities", ABILITIES, thief.abilities_allowed),
        )
        if most
    ]
    turn.refresh(Card("\n".join([f"### {bold(owner.name)}", *page(turn, owner, thief)]) + footnote, menus))


def _items(thief: Thief, talents: tuple[Talent, ...]) -> list[Item]:
    return [Item(talent, talent, chosen=talent in thief.talents) for talent in talents]


def page(turn: Turn, owner: Character, thief: Thief) -> list[str]:
    tiers = [f"{attribute} {thief.tier(attribute)} (d{LADDER[thief.tier(attribute)][0]})" for attribute in Attribute]
    supplies = [
        f"{sets} of tier {tier} ({sets * SUPPLIES[TrapTier(tier)].pounds} lb)" for tier, sets in thief.supplies.items()
    ]
    return [
        f"**{thief.mastery}** (d{LADDER[thief.mastery][0]}): {listed(thief.talents) or 'no talents chosen yet'}",
        " · ".join([*tiers, *[f"Danger Sense {thief.danger_sense}"] * bool(thief.danger_sense)]),
        *[luck_left(turn, owner)] * (Talent.LUCK_POOL in thief.talents),
        f"Purse: {sheets.coin(thief.purse)}" + f" · trap supplies: {listed(supplies)}" * bool(supplies),
    ]


@action("thievery.talents", Nature.CHANGES)
def choose(turn: Turn, character: str, what: str) -> None:
    owner = turn.records.need(Character, character)
    roster.require_control(turn.viewer, owner)
    thief, offered = sheet_of(turn.records, Thief, owner), ABILITIES if what == "Abilities" else DISCIPLINES
    _save(turn, owner, sheets.with_talents(thief, [*(set(thief.talents) - set(offered)), *map(Talent, turn.chosen)]))


@command("thievery learn", Nature.CHANGES)
def learn(turn: Turn, talent: Annotated[Talent, Option("A discipline or an ability")], character: Actor = None) -> None:
    """Choose a discipline or an ability"""
    owner = turn.acting(character)
    thief = sheet_of(turn.records, Thief, owner)
    if talent in thief.talents:
        raise UserError(f"{owner.name} has {talent} already, and a talent can be chosen only once.")
    _save(turn, owner, sheets.with_talents(thief, [*thief.talents, talent]))


@command("thievery luck", Nature.READS)
def luck(turn: Turn, character: Actor = None) -> None:
    """See the uses of luck left today"""
    owner = turn.acting(character)
    sheets.require_ability(turn.records, owner, Talent.LUCK_POOL)
    turn.reply(f"{bold(owner.name)}, day {today(turn.records)}. {luck_left(turn, owner)}.")


@command("thievery dawn", Nature.CHANGES, gm=True)
def dawn(turn: Turn) -> None:
    """Start the next day, and bring luck back"""
    start_next_day(turn)


@command("thievery grant", Nature.CHANGES, gm=True)
def grant(
    turn: Turn,
    character: Annotated[str, Option("Who gets it", suggest=options.characters)],
    gs: Annotated[int, Option("Gold; below 0 takes it", -99_999, 99_999)] = 0,
    sp: Annotated[int, Option("Pennies; below 0 takes them", -99_999, 99_999)] = 0,
    supplies: Annotated[TrapTier | None, Option("Trap supplies of this tier")] = None,
    sets: Annotated[int, Option("How many sets of supplies", -MAX_SUPPLIES, MAX_SUPPLIES)] = 1,
) -> None:
    """Give or take coin and trap supplies"""
    if not gs and not sp and supplies is None:
        raise UserError("Give some coin or supplies.")
    owner = turn.acting(character)
    thief = sheets.paid(sheet_of(turn.records, Thief, owner), gs * COINS["gs"] + sp)
    _save(turn, owner, sheets.supplied(thief, int(supplies), sets) if supplies else thief)


@command("thievery settings", Nature.CHANGES, gm=True)
def settings(turn: Turn, exploding_damage: Annotated[bool, Option("Traps' damage dice explode")]) -> None:
    """Choose this campaign's optional rules"""
    turn.records.save(HouseRules(exploding_damage, id=RULES_ID))
    turn.post(f"{turn.who} rules that traps' damage {'explodes' if exploding_damage else 'does not explode'}.")
