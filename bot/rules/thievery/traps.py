"""Traps, from buying the supplies to being used up."""

import dataclasses
from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from bot.core import Dice, UserError
from bot.core.checks import Die, Resolution, Side, Thrown
from bot.core.names import Name
from bot.core.records import Id, Link, Part, Record, Records, but
from bot.core.world import Character, Site
from bot.rules.thievery import notices, sheets
from bot.rules.thievery.facts import Springing, TrapSprung, TrapWorkedOn
from bot.rules.thievery.locks import Damage, Dc, breach, breaching_trial
from bot.rules.thievery.rolling import Doer
from bot.rules.thievery.sheets import Thief, Tier
from bot.rules.thievery.terms import (
    SUPPLIES,
    Attribute,
    Condition,
    DamageType,
    Disarming,
    Talent,
    Tidings,
    TrapTier,
    Verdict,
)
from bot.rules.thievery.trials import Trial, margin_of
from bot.rules.thievery.view.deeds import Disabling, Stumbling

MAX_TRAPS = 50
"""Set by one character at once."""
RULES_ID = "rules"
_TIER_TWO_MISS = 5

_RESISTED_BY = {
    Condition.RESTRICTED: (Attribute.STRENGTH,),
    Condition.TAINTED: (Attribute.ENDURANCE,),
    Condition.BLEEDING: (Attribute.ENDURANCE,),
    Condition.IMPAIRED: (Attribute.PERCEPTION, Attribute.ENDURANCE),
}


class Design(Part, frozen=True):
    name: Name
    tier: TrapTier
    damage_type: DamageType
    condition: Condition
    site: Id | None = None


class Trap(Record, frozen=True):
    kind = "thievery.trap"
    noun = "trap"

    design: Design
    dc: Dc
    """The Detection DC."""
    level: Tier
    """The setter's mastery, for Danger Sense to counter."""
    number: Annotated[int, Meta(ge=1, le=10**9)]
    setter: Id | None = None
    noticed_by: tuple[Id, ...] = ()
    missed_by: tuple[Id, ...] = ()
    public: bool = False
    """The whole table has seen it named."""
    damage: Damage = 0

    @property
    def raised_dc(self) -> int:
        """For disarming. Ruling: damage does not make a trap harder to notice or to resist."""
        return self.dc + self.damage

    def known_to(self, character: Character) -> bool:
        return self.public or character.id in (self.setter, *self.noticed_by)

    def would_avoid(self, character: Character) -> bool:
        """What the table knows, the GM's characters do not."""
        if character.owner is None:
            return character.id in (self.setter, *self.noticed_by)
        return self.known_to(character)

    def links(self) -> Iterable[Link]:
        if self.setter:
            yield Character, self.setter
        for searcher in (*self.noticed_by, *self.missed_by):
            yield Character, searcher
        if self.design.site:
            yield Site, self.design.site

    def describe(self, records: Records) -> str:
        setter = records.get(Character, self.setter)
        site = records.get(Site, self.design.site)
        trap = f"{setter.name}'s trap {self.design.name}" if setter else f"the trap {self.design.name}"
        return f"{trap} at {site.name}" if site else trap

    def without(self, gone: str) -> Self | None:
        if gone == self.design.site:
            return None
        setter = None if self.setter == gone else self.setter
        return replace(self, setter=setter, noticed_by=but(self.noticed_by, gone), missed_by=but(self.missed_by, gone))

    def order(self) -> tuple[int, str]:
        """A generated site numbers its traps by itself, so two can share a number."""
        return self.number, self.id


class HouseRules(Record, frozen=True):
    kind = "thievery.rules"
    noun = "Thievery setting"

    exploding_damage: bool = False

    def describe(self, records: Records) -> str:
        return "the ruling on whether traps' damage explodes"


def _require_mastery(thief: Thief, tier: TrapTier) -> None:
    if tier > thief.mastery:
        raise UserError(
            f"Supplies may not be of a higher tier than the mastery level, and {thief.mastery} is {thief.mastery:d}."
        )


def buy(thief: Thief, tier: TrapTier, sets: int) -> Thief:
    _require_mastery(thief, tier)
    thief = sheets.paid(thief, -SUPPLIES[tier].cost * sets)
    return sheets.supplied(thief, int(tier), sets)


def after_setting(records: Records, setter: Character, design: Design) -> Thief:
    """The setter's sheet once the supplies are used, or a refusal if they cannot set this trap."""
    thief = sheets.require_ability(records, setter, Talent.SET_TRAP)
    _require_mastery(thief, design.tier)
    already_set = [trap for trap in records.all(Trap) if trap.setter == setter.id]
    if len(already_set) >= MAX_TRAPS:
        raise UserError(f"A character can have {MAX_TRAPS} traps set at once.")
    return sheets.supplied(thief, int(design.tier), -1)


def set_trap(records: Records, setter: Character, design: Design) -> Trap:
    thief = after_setting(records, setter, design)
    records.save(thief)
    dc = thief.mastery_dc(Attribute.INTELLIGENCE, Talent.SET_TRAP)
    return place(records, design, dc, thief.mastery, setter.id)


def place(records: Records, design: Design, dc: int, level: int | None = None, setter: str | None = None) -> Trap:
    """With no level given, its setter is taken to have the least mastery that its supplies need."""
    last_number = max((other.number for other in records.all_even_hidden(Trap)), default=0)
    trap = Trap(design, dc, int(level or design.tier), last_number + 1, setter)
    records.save(trap)
    return trap


def veto(records: Records, trap: Trap) -> list[Character]:
    """The trap was never set, so its supplies come back. Gives the characters who are sent word of it."""
    records.delete(trap)
    if setter := records.get(Thief, trap.setter):
        records.save(sheets.supplied(setter, int(trap.design.tier), 1))
    if records.is_hidden(trap):
        return []
    told = notices.send(records, [trap.setter] if trap.setter else [], Tidings.VETOED, trap.design.name)
    if not trap.public:
        told += notices.send(records, trap.noticed_by, Tidings.REMOVED, trap.design.name)
    return told


def resisting_attribute(trap: Trap, victim: Thief) -> Attribute:
    """Ruling: where there is a choice, the better one."""
    return max(_RESISTED_BY[trap.design.condition], key=victim.tier)


def resisting_trial(trap: Trap, victim: Doer) -> Trial:
    return victim.sheet.attribute_trial(resisting_attribute(trap, victim.sheet), lucky=victim.lucky)


def spring(records: Records, trap: Trap, victim: Doer, dice: Dice) -> TrapSprung:
    victim.spend_luck(records)
    return TrapSprung(Stumbling(victim.roller, trap.design.name), _go_off(records, trap, victim, dice))


def disarm(records: Records, trap: Trap, thief: Doer, deed: Disabling, dice: Dice, *, public: bool) -> TrapWorkedOn:
    """Work on the trap once. Doing so in public shows it to the whole table."""
    thief.spend_luck(records)
    trial = breaching_trial(thief)
    result, harm, time = breach(trial, trap.raised_dc, Disarming, dice)
    springing = None
    if result.verdict is Disarming.TRIGGERED:
        # Luck was declared for the disarming, and does not carry over to the trial that resists.
        springing = _go_off(records, trap, dataclasses.replace(thief, lucky=False), dice)
    elif result.verdict is Disarming.DISARMED:
        records.delete(trap)
    else:
        records.save(replace(trap, damage=trap.damage + harm, public=trap.public or public))
    still_set = records.get(Trap, trap.id) is not None
    roll = thief.kept(records, trial, result, may_retry=still_set)
    return TrapWorkedOn(deed, roll, result.verdict, harm, time, springing)


def _go_off(records: Records, trap: Trap, victim: Doer, dice: Dice) -> Springing:
    records.delete(trap)
    supplies = SUPPLIES[trap.design.tier]
    house_rules = records.get(HouseRules, RULES_ID) or HouseRules()
    damage_dice = tuple(Die(supplies.sides) for _ in range(supplies.dice))
    damage = Side(damage_dice, explodes=house_rules.exploding_damage).throw(dice)
    trial = resisting_trial(trap, victim)
    result = trial.against(trap.dc).roll(dice)
    return Springing(
        damage=Thrown.of(damage),
        damage_type=trap.design.damage_type,
        attribute=resisting_attribute(trap, victim.sheet),
        resisting=victim.kept(records, trial, result),
        condition=trap.design.condition,
        condition_tier=_condition_tier(trap, result),
    )


def _condition_tier(trap: Trap, resisting: Resolution[Verdict]) -> int:
    if resisting.verdict is Verdict.SUCCESS:
        return 0
    missed_by = -margin_of(resisting)
    if trap.design.tier is TrapTier.LETHAL and missed_by >= _TIER_TWO_MISS:
        return 2
    return 1
