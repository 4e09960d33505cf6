"""A sheet, for its player or a GM. The sheet editor shows it to nobody else."""

from collections.abc import Mapping

from bot.core.records import Records
from bot.core.views import View
from bot.core.world import Character, name_of, today
from bot.rules.thievery.sheets import Thief, luck_today, numbers_of
from bot.rules.thievery.terms import SUPPLIES, Attribute, LuckLeft, Mastery, Talent, TalentGroup, TrapTier


class Stock(View, frozen=True):
    """Some trap supplies of one tier."""

    tier: int
    sets: int
    pounds: int


class SheetView(View, frozen=True):
    mastery: Mastery
    talents: tuple[Talent, ...]
    tiers: Mapping[Attribute, int]
    danger_sense: int
    luck_left: LuckLeft | None
    """None without Luck Pool."""
    purse: int
    supplies: tuple[Stock, ...]


class TalentChoice(View, frozen=True):
    character_id: str
    group: TalentGroup
    most: int
    chosen: tuple[Talent, ...]


class LuckView(View, frozen=True):
    name: str
    day: int
    left: LuckLeft


class Receipt(View, frozen=True):
    buyer: str
    bought: Stock
    cost: int
    purse: int


class Retry(View, frozen=True):
    """The other tries that can be offered under a result."""

    with_luck: bool


def sheet(records: Records, thief: Thief) -> SheetView:
    return SheetView(
        mastery=thief.mastery,
        talents=thief.talents,
        tiers={attribute: thief.tier(attribute) for attribute in Attribute},
        danger_sense=thief.danger_sense,
        luck_left=luck_today(records, thief) if Talent.LUCK_POOL in thief.talents else None,
        purse=thief.purse,
        supplies=tuple(_stock(TrapTier(tier), sets) for tier, sets in thief.supplies.items()),
    )


def talent_choices(thief: Thief) -> list[TalentChoice]:
    choices = [TalentChoice(thief.id, TalentGroup.DISCIPLINES, thief.disciplines_allowed, thief.talents)]
    if thief.abilities_allowed:
        choices.append(TalentChoice(thief.id, TalentGroup.ABILITIES, thief.abilities_allowed, thief.talents))
    return choices


def luck(records: Records, thief: Thief) -> LuckView:
    return LuckView(name_of(records, thief.id), today(records), luck_today(records, thief))


def receipt(records: Records, buyer: Thief, tier: TrapTier, sets: int) -> Receipt:
    return Receipt(name_of(records, buyer.id), _stock(tier, sets), SUPPLIES[tier].cost * sets, buyer.purse)


def retry(records: Records, character: Character) -> Retry:
    """The whole table sees the buttons, so they do not show whether one of the GM's characters has luck."""
    has_luck = numbers_of(records, character).luck_left(today(records)) > 0
    return Retry(with_luck=has_luck and character.owner is not None)


def _stock(tier: TrapTier, sets: int) -> Stock:
    return Stock(int(tier), sets, SUPPLIES[tier].pounds * sets)
