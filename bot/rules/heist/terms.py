"""The words of a Fate heist, which its rules, its views and its wording share."""

from enum import Enum, StrEnum, auto

from bot.core.text import signed

OUTSIDE = 0
"""The first zone is always Outside the House."""
LOWEST, HIGHEST = -2, 12
STYLE = 3
BONUS = 2
"""What an invoke adds."""
MAX_DASH = 3
SECURITY = "Security"
"""The House's one skill, which is the GM's secret."""
MILD, MODERATE, SEVERE = 2, 4, 6
TAKEN_OUT = -1
"""In a list of ways to absorb a hit: be taken out instead."""
LADDER = (
    "Terrible",
    "Poor",
    "Mediocre",
    "Average",
    "Fair",
    "Good",
    "Great",
    "Superb",
    "Fantastic",
    "Epic",
    "Legendary",
)


class Outcome(Enum):
    STYLE = "Success with style"
    SUCCESS = "Success"
    TIE = "Tie"
    FAIL = "Fail"


class Track(StrEnum):
    PHYSICAL = "physical"
    MENTAL = "mental"


class Action(StrEnum):
    """Fate Core's four actions."""

    OVERCOME = "overcome"
    ADVANTAGE = "create an advantage"
    ATTACK = "attack"
    DEFEND = "defend"


class Span(StrEnum):
    """A stretch of play. The end of each is the end of the shorter ones too."""

    SCENE = "scene"
    SESSION = "session"
    SCENARIO = "scenario"


HEALS_OVER = {MILD: Span.SCENE, MODERATE: Span.SESSION, SEVERE: Span.SCENARIO}
"""A consequence that has been treated clears after a whole one of these."""


class Out(StrEnum):
    """How a character left a scene's conflict."""

    CONCEDED = "conceded"
    TAKEN_OUT = "taken out"


class Party(Enum):
    """One side of a roll."""

    CREW = auto()
    HOUSE = auto()


class Question(Enum):
    """What holds up a heist."""

    INVOKE = auto()
    HIT = auto()


class Ask(StrEnum):
    """A standing order: when a roll or a hit stops the game for a question."""

    ALWAYS = "always"
    MATTERS = "when it matters"
    NEVER = "never"


class Phase(StrEnum):
    PLANNING = "planning"
    LAYING_OUT = "laying out"
    READY = "ready"
    CREW = "crew"
    GUARDS = "guards"
    OVER = "over"


class Heading(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"

    @property
    def step(self) -> tuple[int, int]:
        return _STEPS[self]

    def turned(self, quarters: int) -> "Heading":
        return _CLOCKWISE[(_CLOCKWISE.index(self) + quarters) % 4]


_STEPS = {Heading.NORTH: (0, -1), Heading.EAST: (1, 0), Heading.SOUTH: (0, 1), Heading.WEST: (-1, 0)}
_CLOCKWISE = tuple(Heading)


class Mood(StrEnum):
    CALM = "calm"
    SUSPICIOUS = "suspicious"
    ALERTED = "alerted"

    @property
    def invokes(self) -> int:
        """How many free invokes of it the GM is given."""
        return {Mood.CALM: 0, Mood.SUSPICIOUS: 1, Mood.ALERTED: 2}[self]


class Status(StrEnum):
    ACTIVE = "active"
    BENCHED = "benched"
    CAPTURED = "captured"
    TAKEN_OUT = "taken out"


class Ending(StrEnum):
    CLEAN = "Clean getaway"
    NOISY = "Noisy escape"
    COSTLY = "Costly escape"
    FOILED = "Foiled"
    CALLED_OFF = "Called off"
    """It never began, so it leaves no record."""


class Verb(StrEnum):
    # Setting up.
    LAY_OUT = "layout"
    PLACE = "place"
    BEGIN = "begin"
    CASE = "case"
    SEEK_AUTHORITY = "seek"
    AUTHORITY = "authority"
    # A member's turn.
    WALK = "walk"
    DASH = "dash"
    TASK = "task"
    CALM = "calm"
    ATTACK = "attack"
    HIDE_BODY = "hide"
    NO_BODY = "nobody"
    DISARM = "disarm"
    OVERCOME = "overcome"
    ADVANTAGE = "advantage"
    HELP = "help"
    PASS = "pass"
    HEAD = "head"
    CONCEDE = "concede"
    # Answering a roll or a hit.
    INVOKE = "invoke"
    REROLL = "reroll"
    STAND = "stand"
    ABSORB = "absorb"
    # The GM.
    RUN = "run"
    PATROL = "patrol"
    DETECT = "detect"
    STRIKE = "strike"
    SOUND = "sound"
    HOLD = "hold"
    RULE_ON_BODY = "body"
    PROMPTS = "prompts"
    END = "end"


# Python 3.11 is slow to look up a member of an enum, so those that every move asks about have names of their own.
ACTIVE = Status.ACTIVE
ALWAYS = Ask.ALWAYS
CALM, ALERTED = Mood.CALM, Mood.ALERTED
CREW, HOUSE = Party.CREW, Party.HOUSE

ROLLED = (Verb.TASK, Verb.CALM, Verb.ATTACK, Verb.HIDE_BODY, Verb.DISARM, Verb.DASH, Verb.OVERCOME, Verb.ADVANTAGE)
GUARDS_ROLLS = (Verb.DETECT, Verb.STRIKE)
ORDERS = (Verb.PATROL, Verb.DETECT, Verb.STRIKE, Verb.SOUND, Verb.HOLD)
ANSWERS = (Verb.STAND, Verb.INVOKE, Verb.REROLL, Verb.ABSORB)


class Happened(StrEnum):
    """The journal stores these by name."""

    LAID_OUT = auto()
    PLACED = auto()
    AUTHORISED = auto()
    EXCHANGE = auto()
    WALKED = auto()
    OPPOSITION = auto()
    ROLLED = auto()
    INVOKED = auto()
    REROLLED = auto()
    STUNT = auto()
    TASK_DONE = auto()
    MINOR_COST = auto()
    BOOST = auto()
    BOOST_LAPSED = auto()
    ADVANTAGE = auto()
    BACKFIRED = auto()
    HOUSE_WARY = auto()
    SPARE_SHIFT = auto()
    DISARMED = auto()
    BODY_HIDDEN = auto()
    BODY_DISPUTED = auto()
    BODY_STAYS = auto()
    HELPING = auto()
    HELP_WASTED = auto()
    REFRESHED = auto()
    REPAID = auto()
    PASSED = auto()
    HEADING = auto()
    WAITING = auto()
    STOPPED = auto()
    SKIPPED = auto()
    CONCEDED = auto()
    HIT = auto()
    ABSORBED = auto()
    TAKEN_OUT = auto()
    SUSPICIOUS = auto()
    ALERTED = auto()
    CALMED = auto()
    GUARD_WALKED = auto()
    GUARD_HELD = auto()
    FOUND_BODY = auto()
    GUARD_HURT = auto()
    GUARD_DOWN = auto()
    GUARD_FELLED = auto()
    SOUNDED = auto()
    HOUSE_STIRRED = auto()
    HOUSE_SLEPT = auto()
    ARRIVED = auto()
    ENDED = auto()
    # Planning.
    TASK_WRITTEN = auto()
    TASK_REPLACED = auto()
    TASK_CHANGED = auto()
    TASK_STRUCK = auto()
    TASK_SUGGESTED = auto()
    DEALT_FOR = auto()
    UNCOVERED = auto()
    NOTHING_UNCOVERED = auto()
    AUTHORITY_EARNED = auto()
    NO_AUTHORITY = auto()
    SWAPPED = auto()
    RENAMED = auto()
    # Changes to a sheet.
    FATE_POINTS_SET = auto()
    RECOVERED = auto()
    # The GM's rulings.
    ADDED = auto()
    BENCHED = auto()
    RETURNED = auto()
    CAPTURED = auto()
    TURN_GIVEN_BACK = auto()
    STRESS_CLEARED = auto()
    AUTHORITY_REVOKED = auto()
    ASPECT_SET = auto()
    HOUSE_ASPECT_SET = auto()
    ASPECT_REMOVED = auto()
    GUARD_TURNED = auto()
    GUARD_INVOKES_SET = auto()
    GUARD_RECOVERED = auto()
    GUARD_REMOVED = auto()
    ALARM_PLACED = auto()
    ALARM_REMOVED = auto()
    WAY_IN_OPENED = auto()
    WAY_IN_CLOSED = auto()
    BODIES_SET = auto()
    TASK_REOPENED = auto()
    ALARM_SOUNDED = auto()
    ALARM_SILENCED = auto()
    GMS_FATE_POINTS_SET = auto()
    # Away from the board.
    STOOD = auto()
    LEFT_TO_STAND = auto()
    TIME_UP = auto()
    HIT_DEALT = auto()
    ENDURED = auto()
    GAVE_IN = auto()
    BACK_IN = auto()
    TREATED = auto()
    CROWDED_OUT = auto()
    SPAN_ENDED = auto()
    STAYS_IN_HEIST = auto()
    OWED_PAID = auto()
    COMPEL_PROPOSED = auto()
    COMPEL_OFFERED = auto()
    COMPEL_ACCEPTED = auto()
    COMPEL_REFUSED = auto()
    COMPEL_DROPPED = auto()
    COMPLICATION = auto()


def outcome(shifts: int) -> Outcome:
    if shifts < 0:
        return Outcome.FAIL
    if shifts == 0:
        return Outcome.TIE
    return Outcome.SUCCESS if shifts < STYLE else Outcome.STYLE


def rung(value: int) -> str:
    """A number with its name on the ladder, if it has one."""
    if 0 <= value - LOWEST < len(LADDER):
        return f"{LADDER[value - LOWEST]} ({signed(value)})"
    return signed(value)
