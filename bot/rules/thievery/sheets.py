"""A thief: tiers, talents, luck and purse."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from bot.core import UserError
from bot.core.records import Records
from bot.core.text import counted
from bot.core.world import Character, Day, Sheet, sheet_of, today
from bot.rules.thievery.trials import Attribute, Mastery, Trial

TOP_TIER = 7
USUAL_TIER = 3
"""Ruling: an attribute that has not been filled in."""
MAX_PURSE = 10**8
MAX_SUPPLIES = 99
COINS = {"gs": 240, "sc": 60, "ss": 12, "sp": 1}

Tier = Annotated[int, Meta(ge=1, le=TOP_TIER)]
Level = Annotated[int, Meta(ge=0, le=TOP_TIER)]
"""A mastery level, or 0 for not having the talent at all."""


class Talent(StrEnum):
    BREACHING = "Breaching"
    CRYPTOGRAPHY = "Cryptography"
    DEMIMONDE = "Demimonde"
    ESCAMOTAGE = "Escamotage"
    FORGERY = "Forgery"
    SAVVY = "Savvy"
    LUCK_POOL = "Luck Pool"
    SET_TRAP = "Set Trap"
    USE_SCROLL = "Use Scroll"


ABILITIES = (Talent.LUCK_POOL, Talent.SET_TRAP, Talent.USE_SCROLL)
DISCIPLINES = tuple(talent for talent in Talent if talent not in ABILITIES)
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
        if len(set(self.talents) & set(DISCIPLINES)) > self.mastery:
            most = counted(self.mastery, "discipline")
            raise UserError(f"A thief gains one discipline at each mastery level, so {self.mastery} allows {most}.")
        if len(set(self.talents) & set(ABILITIES)) > self.abilities_allowed:
            most = counted(self.abilities_allowed, "ability", "abilities")
            raise UserError(
                f"A thief gains one ability at Basic, Expert and Grand Master, so {self.mastery} allows {most}."
            )

    @property
    def abilities_allowed(self) -> int:
        return sum(self.mastery >= level for level in _ABILITY_LEVELS)

    def tier(self, attribute: Attribute) -> int:
        return self.tiers.get(attribute, USUAL_TIER)

    def level_in(self, talent: Talent | None) -> int:
        """Ruling: in a discipline not chosen, the level counts as 1."""
        return int(self.mastery) if talent is None or talent in self.talents else 1

    def counter_level(self, talent: Talent) -> int:
        return int(self.mastery) if talent in self.talents else 0

    def mastery_dc(self, attribute: Attribute, talent: Talent) -> int:
        return self.level_in(talent) + self.tier(attribute)

    def trial(self, attribute: Attribute, talent: Talent | None, **how: bool) -> Trial:
        return Trial((self.tier(attribute), self.level_in(talent)), **how)

    def attribute_trial(self, attribute: Attribute, **how: bool) -> Trial:
        return Trial((self.tier(attribute), self.tier(attribute)), **how)

    def luck_left(self, day: int) -> int:
        spent = self.luck_spent if self.luck_day == day else 0
        return max(0, self.mastery - spent) if Talent.LUCK_POOL in self.talents else 0


def counters(target_level: int, thief_level: int) -> bool:
    return target_level >= thief_level


def with_talents(thief: Thief, talents: Iterable[Talent]) -> Thief:
    chosen = set(talents)
    return replace(thief, talents=tuple(talent for talent in Talent if talent in chosen))


def require_ability(records: Records, character: Character, ability: Talent) -> Thief:
    thief = sheet_of(records, Thief, character)
    if ability not in thief.talents:
        raise UserError(f"{character.name} does not have {ability}. It can be chosen with /thievery learn.")
    return thief


def require_luck(records: Records, character: Character) -> Thief:
    thief = require_ability(records, character, Talent.LUCK_POOL)
    if not thief.luck_left(today(records)):
        raise UserError(f"{character.name} has no luck left today. It returns at dawn.")
    return thief


def ready(records: Records, character: Character, *, luck: bool) -> Thief:
    """The sheet of someone about to roll, with a use of luck spent if it was declared."""
    if not luck:
        return sheet_of(records, Thief, character)
    thief, day = require_luck(records, character), today(records)
    thief = replace(thief, luck_spent=thief.mastery - thief.luck_left(day) + 1, luck_day=day)
    records.save(thief)
    return thief


def coin(pennies: int) -> str:
    parts = []
    for name, worth in COINS.items():
        count, pennies = divmod(pennies, worth)
        parts += [f"{count:,} {name}"] * bool(count)
    return " ".join(parts) or "0 sp"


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
    return replace(thief, supplies={t: n for t, n in sorted((thief.supplies | {tier: left}).items()) if n})


def onlooker(tier: int | None, danger_sense: int = 0) -> Thief:
    """Somebody with no sheet, from numbers given on the spot."""
    return Thief(Mastery.UNSKILLED, {Attribute.PERCEPTION: tier or 1}, danger_sense=danger_sense)
