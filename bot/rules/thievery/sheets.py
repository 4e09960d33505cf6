"""A thief: tiers, talents, luck and purse."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from bot.core import UserError
from bot.core.records import Records
from bot.core.text import counted
from bot.core.world import Character, Day, Sheet, sheet_of, today
from bot.rules.thievery.terms import (
    ABILITIES,
    DISCIPLINES,
    TOP_TIER,
    Attribute,
    LuckLeft,
    Mastery,
    Talent,
    TalentGroup,
    coin,
)
from bot.rules.thievery.trials import Trial

USUAL_TIER = 3
"""Ruling: an attribute that has not been filled in."""
MAX_PURSE = 10**8
MAX_SUPPLIES = 99

Tier = Annotated[int, Meta(ge=1, le=TOP_TIER)]
Level = Annotated[int, Meta(ge=0, le=TOP_TIER)]
"""A mastery level, or 0 for not having the talent at all."""

_ABILITY_LEVELS = (Mastery.BASIC, Mastery.EXPERT, Mastery.GRAND_MASTER)


class Thief(Sheet, frozen=True):
    kind = "thievery.sheet"
    noun = "Thievery sheet"

    mastery: Mastery
    tiers: dict[Attribute, Tier] = {}
    talents: tuple[Talent, ...] = ()
    danger_sense: Level = 0
    luck_spent: Level = 0
    luck_day: Day = 1
    """The day that `luck_spent` is about."""
    purse: Annotated[int, Meta(ge=0, le=MAX_PURSE)] = 0
    """In silver pennies."""
    supplies: dict[Tier, Annotated[int, Meta(ge=1, le=MAX_SUPPLIES)]] = {}

    def check(self, records: Records) -> None:
        if len(set(self.talents)) < len(self.talents):
            raise UserError("A talent can be chosen only once.")
        if len(set(self.talents) & set(DISCIPLINES)) > self.disciplines_allowed:
            most = counted(self.disciplines_allowed, "discipline")
            raise UserError(f"A thief gains one discipline at each mastery level, so {self.mastery} allows {most}.")
        if len(set(self.talents) & set(ABILITIES)) > self.abilities_allowed:
            most = counted(self.abilities_allowed, "ability", "abilities")
            raise UserError(
                f"A thief gains one ability at Basic, Expert and Grand Master, so {self.mastery} allows {most}."
            )

    @property
    def disciplines_allowed(self) -> int:
        return min(int(self.mastery), len(DISCIPLINES))

    @property
    def abilities_allowed(self) -> int:
        return len([level for level in _ABILITY_LEVELS if level <= self.mastery])

    def tier(self, attribute: Attribute) -> int:
        return self.tiers.get(attribute, USUAL_TIER)

    def level_in(self, talent: Talent | None) -> int:
        """Ruling: in a discipline not chosen, the level counts as 1."""
        return int(self.mastery) if talent is None or talent in self.talents else 1

    def counter_level(self, talent: Talent) -> int:
        """Only a talent that was chosen counters anything."""
        return int(self.mastery) if talent in self.talents else 0

    def mastery_dc(self, attribute: Attribute, talent: Talent) -> int:
        return self.level_in(talent) + self.tier(attribute)

    def trial(
        self,
        attribute: Attribute,
        talent: Talent | None,
        *,
        dominance: bool = False,
        impotence: bool = False,
        lucky: bool = False,
    ) -> Trial:
        return Trial((self.tier(attribute), self.level_in(talent)), dominance, impotence, lucky)

    def attribute_trial(
        self, attribute: Attribute, *, dominance: bool = False, impotence: bool = False, lucky: bool = False
    ) -> Trial:
        return Trial((self.tier(attribute), self.tier(attribute)), dominance, impotence, lucky)

    def luck_left(self, day: int) -> int:
        if Talent.LUCK_POOL not in self.talents:
            return 0
        spent = self.luck_spent if self.luck_day == day else 0
        return max(0, self.mastery - spent)


def is_ordinary(records: Records, character: Character) -> bool:
    """Whether this is one of the GM's characters who has no sheet."""
    return character.owner is None and records.get(Thief, character.id) is None


def numbers_of(records: Records, character: Character) -> Thief:
    """Ruling: one of the GM's characters who has no sheet is Unskilled, with the usual tier in everything."""
    if is_ordinary(records, character):
        return Thief(Mastery.UNSKILLED, id=character.id)
    return sheet_of(records, Thief, character)


def counters(target_level: int, thief_level: int) -> bool:
    return target_level >= thief_level


def with_talents(thief: Thief, talents: Iterable[Talent]) -> Thief:
    chosen = set(talents)
    return replace(thief, talents=tuple(talent for talent in Talent if talent in chosen))


def with_choice(thief: Thief, group: TalentGroup, chosen: Iterable[Talent]) -> Thief:
    """The sheet with one group's talents chosen afresh."""
    kept = [talent for talent in thief.talents if talent not in group.talents]
    return with_talents(thief, [*kept, *chosen])


def with_tiers(thief: Thief, tiers: Mapping[Attribute, int | None]) -> Thief:
    """None leaves that attribute as it is."""
    given = {attribute: tier for attribute, tier in tiers.items() if tier is not None}
    return replace(thief, tiers=thief.tiers | given)


def after_learning(records: Records, character: Character, talent: Talent) -> Thief:
    thief = sheet_of(records, Thief, character)
    if talent in thief.talents:
        raise UserError(f"{character.name} has {talent} already, and a talent can be chosen only once.")
    return with_talents(thief, [*thief.talents, talent])


def require_ability(records: Records, character: Character, ability: Talent) -> Thief:
    thief = numbers_of(records, character)
    if ability not in thief.talents:
        raise UserError(f"{character.name} does not have {ability}. It can be chosen with /thievery learn.")
    return thief


def require_luck(records: Records, character: Character) -> Thief:
    thief = require_ability(records, character, Talent.LUCK_POOL)
    if not thief.luck_left(today(records)):
        raise UserError(f"{character.name} has no luck left today. It returns at dawn.")
    return thief


def luck_today(records: Records, thief: Thief) -> LuckLeft:
    return LuckLeft(thief.luck_left(today(records)), int(thief.mastery))


def after_luck(thief: Thief, day: int) -> Thief:
    """The sheet with one more use of that day's luck spent."""
    spent = thief.mastery - thief.luck_left(day)
    return replace(thief, luck_spent=spent + 1, luck_day=day)


def paid(thief: Thief, pennies: int) -> Thief:
    """Below zero, the thief pays."""
    if thief.purse + pennies < 0:
        raise UserError(f"That takes {coin(-pennies)}, and the purse holds {coin(thief.purse)}. The GM can grant coin.")
    if thief.purse + pennies > MAX_PURSE:
        raise UserError(f"A purse holds at most {coin(MAX_PURSE)}.")
    return replace(thief, purse=thief.purse + pennies)


def supplied(thief: Thief, tier: int, sets: int) -> Thief:
    """Below zero, supplies are used up."""
    left = thief.supplies.get(tier, 0) + sets
    if left < 0:
        raise UserError(f"There are not enough tier {tier} supplies. Buy some with /thievery trap buy.")
    if left > MAX_SUPPLIES:
        raise UserError(f"A thief can carry {MAX_SUPPLIES} sets of one tier.")
    supplies = thief.supplies | {tier: left}
    if left == 0:
        del supplies[tier]
    return replace(thief, supplies=dict(sorted(supplies.items())))


def onlooker(perception: int, danger_sense: int = 0) -> Thief:
    """A watcher or a searcher with no sheet, from numbers given on the spot."""
    return Thief(Mastery.UNSKILLED, {Attribute.PERCEPTION: perception}, danger_sense=danger_sense)


def passing_reader(intelligence: int, level: int) -> Thief:
    """A reader with no sheet. `level` is theirs in whichever discipline the paper calls for, or 0 for none."""
    tiers = {Attribute.INTELLIGENCE: intelligence}
    if level == 0:
        return Thief(Mastery.UNSKILLED, tiers)
    return Thief(Mastery(level), tiers, (Talent.CRYPTOGRAPHY, Talent.FORGERY))


def passing_victim(tier: int) -> Thief:
    """A trap's victim with no sheet, who has this tier in whichever attribute resists it."""
    return Thief(Mastery.UNSKILLED, dict.fromkeys(Attribute, tier))
