"""Burglary's words and limits: the levels, the weights of factors, the verdicts and the ways to case a site."""

from enum import StrEnum

MINORS_IN_A_MAJOR = 3
OUTSIDE = "Outside"
"""What the table calls the area that is stored with no name."""

MAX_AREAS = 20
MAX_LOCKS = 9
MAX_SAFES = 5
MAX_FACTORS = 20
"""Of each origin: a site's standing ones, a crew's claims, and the GM's additions to a plan."""
MAX_CREW = 12
MAX_PLAN = 2_000


class Stealth(StrEnum):
    OBVIOUS = "Obvious"
    AVERAGE = "Average"
    QUIET = "Quiet"
    INFILTRATOR = "Infiltrator"
    MASTER_THIEF = "Master Thief"

    @property
    def level(self) -> int:
        """The highest security that it can handle."""
        return list(Stealth).index(self) - 1


class Security(StrEnum):
    WIDE_OPEN = "Wide Open"
    WEAKLY_SECURE = "Weakly Secure"
    MODERATELY_SECURE = "Moderately Secure"
    WELL_SECURED = "Well-Secured"
    STRONGHOLD = "Stronghold"
    AIRTIGHT = "Airtight"

    @property
    def level(self) -> int:
        return list(Security).index(self)


class Weight(StrEnum):
    MAJOR_ADVANTAGE = "major advantage"
    MINOR_ADVANTAGE = "minor advantage"
    NOTHING = "nothing"
    MINOR_DISADVANTAGE = "minor disadvantage"
    MAJOR_DISADVANTAGE = "major disadvantage"
    TWO_MAJOR_DISADVANTAGES = "two major disadvantages"

    @property
    def minors(self) -> int:
        """What it is worth in minor advantages."""
        return _MINORS[self]


_MINORS = {
    Weight.MAJOR_ADVANTAGE: MINORS_IN_A_MAJOR,
    Weight.MINOR_ADVANTAGE: 1,
    Weight.NOTHING: 0,
    Weight.MINOR_DISADVANTAGE: -1,
    Weight.MAJOR_DISADVANTAGE: -MINORS_IN_A_MAJOR,
    Weight.TWO_MAJOR_DISADVANTAGES: -2 * MINORS_IN_A_MAJOR,
}
ADVANTAGES = (Weight.MAJOR_ADVANTAGE, Weight.MINOR_ADVANTAGE)


class Verdict(StrEnum):
    SUCCESS = "Success"
    SEEN = "Seen"
    CAPTURED = "Captured"


class Stage(StrEnum):
    """Of a turn."""

    OPEN = "open"
    CLOSED = "closed"
    STOPPED = "stopped"


class Standing(StrEnum):
    """Of a player in a turn."""

    AWAITED = "awaited"
    HANDED_IN = "handed in"
    SITTING_OUT = "sitting out"
    AWAY = "away"


class Method(StrEnum):
    """The ways to case a site, from the least trusted to the most."""

    RUMOUR = "rumour"
    STAKEOUT = "stakeout"
    INSIDE = "inside information"


class Trace(StrEnum):
    EVIDENCE = "evidence"
    DEBT = "debt"


EXAMPLES = {
    "An insider with authority is helping": Weight.MAJOR_ADVANTAGE,
    "An exact map, with the security marked": Weight.MAJOR_ADVANTAGE,
    "The security is in disarray": Weight.MAJOR_ADVANTAGE,
    "The guards' food has been poisoned": Weight.MAJOR_ADVANTAGE,
    "A junior insider can help a little": Weight.MINOR_ADVANTAGE,
    "A rough map with gaps in it": Weight.MINOR_ADVANTAGE,
    "Security is slack, with reserves on duty": Weight.MINOR_ADVANTAGE,
    "The guards have had word": Weight.MINOR_DISADVANTAGE,
    "The inside help has lost their nerve": Weight.MINOR_DISADVANTAGE,
    "The map is wrong or out of date": Weight.MINOR_DISADVANTAGE,
    "A lock to pick": Weight.MINOR_DISADVANTAGE,
    "The guards know who is coming, when and how": Weight.MAJOR_DISADVANTAGE,
    "The insider means to betray the crew": Weight.MAJOR_DISADVANTAGE,
    "The map is a complete fake": Weight.MAJOR_DISADVANTAGE,
    "A safe to crack": Weight.MAJOR_DISADVANTAGE,
    "A lock to force, loudly": Weight.MAJOR_DISADVANTAGE,
    "A safe to blow open": Weight.TWO_MAJOR_DISADVANTAGES,
}


def target_name(site: str, area: str) -> str:
    """What a plan is aimed at, in plain text."""
    return f"{site}: {area}" if area else site


def source_name(method: Method | None) -> str:
    """Where a piece of intelligence came from, to follow "from"."""
    if method is None:
        return "a job"
    if method is Method.INSIDE:
        return method.value
    return f"a {method}"
