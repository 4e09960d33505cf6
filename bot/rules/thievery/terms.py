"""Thievery's words and tables, which the rules and the wording share."""

from enum import Enum, IntEnum, StrEnum
from typing import NamedTuple

from bot.core.text import counted

MAX_DC = 99
TOP_TIER = 7

LADDER = ((1,), (2,), (3,), (4,), (6,), (8,), (10,), (12,), (6, 6))
"""The dice for each level or tier, with one step beyond each end for Impotence and Dominance."""

DIFFICULTIES = {
    0: "Effortless",
    2: "Easy",
    4: "Straightforward",
    6: "Tricky",
    8: "Difficult",
    9: "Intricate",
    10: "Sophisticated",
    12: "Challenging",
    14: "Ambitious",
    16: "Heroic",
    18: "Unfathomable",
    20: "Immeasurable",
    21: "Impossible",
}

COINS = {"gs": 240, "sc": 60, "ss": 12, "sp": 1}
"""What each coin is worth in silver pennies, from the largest down."""


class Mastery(IntEnum):
    UNSKILLED = 1
    UNTRAINED = 2
    BASIC = 3
    SKILLED = 4
    EXPERT = 5
    MASTER = 6
    GRAND_MASTER = 7

    def __str__(self) -> str:
        return self.name.replace("_", " ").title()


class Attribute(StrEnum):
    STRENGTH = "Strength"
    AGILITY = "Agility"
    PHYSIQUE = "Physique"
    ENDURANCE = "Endurance"
    INTELLIGENCE = "Intelligence"
    WISDOM = "Wisdom"
    CHARISMA = "Charisma"
    PERCEPTION = "Perception"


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


class TalentGroup(StrEnum):
    DISCIPLINES = "Disciplines"
    ABILITIES = "Abilities"

    @property
    def talents(self) -> tuple[Talent, ...]:
        return ABILITIES if self is TalentGroup.ABILITIES else DISCIPLINES


class Step(IntEnum):
    """How far a trial's dice move along the ladder."""

    IMPOTENCE = -1
    NONE = 0
    DOMINANCE = 1


class Verdict(Enum):
    SUCCESS = "Success"
    FAILURE = "Failure"


class Scrutiny(Enum):
    """From the thief's side, when it is the target who rolls."""

    UNNOTICED = "Unnoticed"
    CAUGHT = "Caught"


class Breach(Enum):
    OPENED = "Opened"
    FAILED = "Failed"
    DAMAGED = "Damaged"
    JAMMED = "Jammed"
    BROKEN = "Broken"


class Disarming(Enum):
    DISARMED = "Disarmed"
    FAILED = "Failed"
    DAMAGED = "Damaged"
    JAMMED = "Jammed"
    TRIGGERED = "Triggered"


class LockState(StrEnum):
    LOCKED = "locked"
    OPEN = "open"
    BROKEN = "broken"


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


class Tradition(StrEnum):
    OCCULT = "Occult"
    THEURGIC = "Theurgic"
    PRISCAN = "Priscan"


class Job(StrEnum):
    """What a trial against the GM's DC is for."""

    TRIAL = "trial"
    DECIPHER = "decipher"
    CONTACTS = "contacts"
    CHEAT = "cheat"
    FORGE = "forge"
    TRACE = "trace"
    CONSTRUCT = "construct"
    SCROLL = "scroll"


class Sleight(StrEnum):
    LIFT = "pick a pocket"
    PLANT = "plant it"
    SHOPLIFT = "shoplift"
    PALM = "palm it"
    SLEEVE = "sleeve it"
    HELD = "take a held item"


class PaperKind(StrEnum):
    CODE = "code"
    FORGERY = "forgery"
    DOCUMENT = "document"
    """A forgery, to somebody who has no reason to doubt it."""


class PaperRuling(StrEnum):
    """What the GM can do to a code or a forgery. The values are in posted menus, so they never change."""

    RETRY = "Allow another try at"
    PUBLISH = "Let everyone find"
    REMOVE = "Remove"


class TrapRuling(StrEnum):
    """What the GM can do to a trap."""

    VETO = "Veto or remove"
    RETRY = "Allow another look at"


class Tidings(StrEnum):
    """A ruling that a player is told of in private."""

    VETOED = "vetoed"
    REMOVED = "removed"
    ANOTHER_TRY = "another try"
    GRANTED = "granted"


class TimeUnit(StrEnum):
    SECOND = "second"
    MINUTE = "minute"


class Duration(NamedTuple):
    amount: int
    unit: TimeUnit

    def __str__(self) -> str:
        return counted(self.amount, self.unit)


class LuckLeft(NamedTuple):
    uses: int
    out_of: int


def coin(pennies: int) -> str:
    """An amount in the fewest coins."""
    parts = []
    for name, worth in COINS.items():
        count, pennies = divmod(pennies, worth)
        if count:
            parts.append(f"{count:,} {name}")
    return " ".join(parts) or "0 sp"
