"""Traps, from buying the supplies to being used up."""

from collections.abc import Iterable, Sequence
from enum import IntEnum, StrEnum
from typing import Annotated, NamedTuple, Self

from msgspec import Meta
from msgspec.structs import replace

from bot.core import Dice, UserError, names
from bot.core.checks import Die, Resolution, Side, Throw
from bot.core.names import Name
from bot.core.records import Id, Link, Part, Record, Records, but
from bot.core.world import Character, Site, sheet_of
from bot.rules.thievery import sheets
from bot.rules.thievery.locks import Breaching, Damage, Dc, Disarming, breach
from bot.rules.thievery.sheets import Talent, Thief, Tier, counters
from bot.rules.thievery.trials import Attribute, Trial, Verdict, margin_of

MAX_TRAPS = 50
"""Set by one character at once."""
RULES_ID = "rules"
_TIER_TWO_MISS = 5


class TrapTier(IntEnum):
    INEFFECTIVE = 1
    THREATENING = 2
    PAINFUL = 3
    INJURIOUS = 4
    TREACHEROUS = 5
    NASTY = 6
    LETHAL = 7


class Supplies(NamedTuple):
    dice: int
    sides: int
    cost: int
    pounds: int


SUPPLIES = {
    TrapTier.INEFFECTIVE: Supplies(2, 2, 1, 2),
    TrapTier.THREATENING: Supplies(2, 3, 12, 4),
    TrapTier.PAINFUL: Supplies(2, 4, 60, 6),
    TrapTier.INJURIOUS: Supplies(3, 6, 240, 8),
    TrapTier.TREACHEROUS: Supplies(4, 8, 480, 12),
    TrapTier.NASTY: Supplies(5, 10, 960, 16),
    TrapTier.LETHAL: Supplies(6, 12, 1920, 20),
}


class DamageType(StrEnum):
    CUTTING = "Cutting"
    CLEAVING = "Cleaving"
    CRUSHING = "Crushing"
    PIERCING = "Piercing"
    PUNCTURING = "Puncturing"


class Condition(StrEnum):
    RESTRICTED = "Restricted"
    TAINTED = "Tainted"
    BLEEDING = "Bleeding"
    IMPAIRED = "Impaired"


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

    def known_to(self, character: Character) -> bool:
        return self.public or character.id in (self.setter, *self.noticed_by)

    def links(self) -> Iterable[Link]:
        people = [(Character, key) for key in (self.setter, *self.noticed_by, *self.missed_by) if key]
        return [*people, *([(Site, self.design.site)] if self.design.site else [])]

    def without(self, gone: str) -> Self | None:
        if gone == self.design.site:
            return None
        setter = None if self.setter == gone else self.setter
        return replace(self, setter=setter, noticed_by=but(self.noticed_by, gone), missed_by=but(self.missed_by, gone))

    def order(self) -> tuple[int]:
        return (self.number,)


class HouseRules(Record, frozen=True):
    kind = "thievery.rules"
    noun = "Thievery setting"

    exploding_damage: bool = False


class Springing(NamedTuple):
    design: Design
    damage: Throw
    attribute: Attribute
    resisting: Resolution[Verdict]

    @property
    def condition_tier(self) -> int:
        if self.resisting.verdict is Verdict.SUCCESS:
            return 0
        return 2 if self.design.tier is TrapTier.LETHAL and margin_of(self.resisting) <= -_TIER_TWO_MISS else 1


def labelled(traps: Iterable[Trap]) -> dict[str, Trap]:
    """Two setters may pick one name, since refusing it would give the first trap away. A viewer sees them numbered."""
    found: dict[str, Trap] = {}
    for trap in traps:
        found[names.numbered(trap.design.name, map(names.Called, found))] = trap
    return found


def _require_mastery(thief: Thief, tier: TrapTier) -> Thief:
    if tier > thief.mastery:
        raise UserError(
            f"Supplies may not be of a higher tier than the mastery level, and {thief.mastery} is {thief.mastery:d}."
        )
    return thief


def buy(thief: Thief, tier: TrapTier, sets: int) -> Thief:
    return sheets.supplied(sheets.paid(_require_mastery(thief, tier), -SUPPLIES[tier].cost * sets), int(tier), sets)


def after_setting(records: Records, setter: Character, design: Design) -> Thief:
    """The setter's sheet once the supplies are used, or a refusal if they cannot set this trap."""
    thief = _require_mastery(sheets.require_ability(records, setter, Talent.SET_TRAP), design.tier)
    if sum(trap.setter == setter.id for trap in records.all(Trap)) >= MAX_TRAPS:
        raise UserError(f"A character can have {MAX_TRAPS} traps set at once.")
    return sheets.supplied(thief, int(design.tier), -1)


def set_trap(records: Records, setter: Character, design: Design) -> Trap:
    thief = after_setting(records, setter, design)
    records.save(thief)
    return place(
        records, design, thief.mastery_dc(Attribute.INTELLIGENCE, Talent.SET_TRAP), int(thief.mastery), setter.id
    )


def place(records: Records, design: Design, dc: int, level: int, setter: str | None = None) -> Trap:
    trap = Trap(design, dc, level, max((other.number for other in records.all(Trap)), default=0) + 1, setter)
    records.save(trap)
    return trap


def veto(records: Records, trap: Trap) -> None:
    """The trap was never set, so its supplies come back."""
    records.delete(trap)
    if setter := records.get(Thief, trap.setter):
        records.save(sheets.supplied(setter, int(trap.design.tier), 1))


def at(records: Records, site: Site | None) -> list[Trap]:
    return [trap for trap in records.all(Trap) if trap.design.site in (None, site and site.id)]


def unnoticed(records: Records, character: Character, site: Site | None) -> list[Trap]:
    """Ruling: one try at each trap."""
    return [trap for trap in at(records, site) if not trap.known_to(character) and character.id not in trap.missed_by]


def noticing(thief: Thief, trap: Trap | None, *, lucky: bool) -> Trial:
    countered = trap is not None and counters(thief.danger_sense, trap.level)
    return thief.attribute_trial(Attribute.PERCEPTION, dominance=countered, lucky=lucky)


def look(thief: Thief, traps: Sequence[Trap], dice: Dice, *, lucky: bool) -> list[tuple[Trap, Resolution[Verdict]]]:
    """One trial serves for every trap that calls for the same dice. It is rolled even if there is nothing to find."""
    trials = [noticing(thief, trap, lucky=lucky) for trap in traps] or [noticing(thief, None, lucky=lucky)]
    throws = {trial: trial.side.throw(dice) for trial in dict.fromkeys(trials)}
    pairs = zip(traps, trials, strict=False)
    return [(trap, trial.against(trap.dc).answer(throws[trial], dice)) for trap, trial in pairs]


def notice(
    records: Records, character: Character, site: Site | None, dice: Dice, *, luck: bool, public: bool
) -> list[tuple[Trap, Resolution[Verdict]]]:
    findings = look(sheets.ready(records, character, luck=luck), unnoticed(records, character, site), dice, lucky=luck)
    for trap, result in findings:
        if result.verdict is Verdict.SUCCESS:
            records.save(replace(trap, noticed_by=(*trap.noticed_by, character.id), public=public))
        else:
            records.save(replace(trap, missed_by=(*trap.missed_by, character.id)))
    return findings


def resisting_attribute(victim: Thief, condition: Condition) -> Attribute:
    # Ruling: where there is a choice, the better one.
    return max(_RESISTED_BY[condition], key=victim.tier)


def spring(records: Records, trap: Trap, victim: Thief, dice: Dice, *, lucky: bool = False) -> Springing:
    records.delete(trap)
    supplies, rules = SUPPLIES[trap.design.tier], records.get(HouseRules, RULES_ID) or HouseRules()
    damage = Side((Die(supplies.sides),) * supplies.dice, explodes=rules.exploding_damage).throw(dice)
    attribute = resisting_attribute(victim, trap.design.condition)
    return Springing(
        trap.design, damage, attribute, victim.attribute_trial(attribute, lucky=lucky).against(trap.dc).roll(dice)
    )


def disarm(
    records: Records, trap: Trap, character: Character, trial: Trial, dice: Dice, *, public: bool
) -> tuple[Breaching[Disarming], Springing | None]:
    attempt = breach(trial, trap.dc + trap.damage, Disarming, dice)
    if attempt.result.verdict is Disarming.TRIGGERED:
        return attempt, spring(records, trap, sheet_of(records, Thief, character), dice)
    if attempt.result.verdict is Disarming.DISARMED:
        records.delete(trap)
    else:
        records.save(replace(trap, damage=trap.damage + attempt.harm, public=trap.public or public))
    return attempt, None
