"""The words of Raid, which its rules, its views and its wording share."""

from enum import Enum, StrEnum, auto

from bot.rules.raid.geometry import Facing as Facing
from bot.rules.raid.geometry import name

NO, YES = 0, 1
KEEP_DECOYS = 2
"""The answer that gives up the action. Lower answers name the decoy to give up."""
COMPLICATION = 12
"""The margins that it takes, in all, to get through a complication."""
EARSHOT = 4
"""How far a distraction carries where there is no line."""


class Skill(StrEnum):
    SUBTERFUGE = "subterfuge"
    PERCEPTION = "perception"
    ATTACK = "attack"
    DEFENCE = "defence"
    APPEARANCE = "appearance"
    SCHOLARSHIP = "scholarship"
    SPEED = "speed"

    @property
    def unlisted(self) -> int:
        return 4 if self is Skill.SPEED else 8


class Verdict(Enum):
    SUCCESS = "Success"
    FAILURE = "Failure"


class Order(StrEnum):
    """A standing order for a choice that would interrupt play."""

    ASK = "ask"
    YES = "yes"
    NO = "no"


class Picking(StrEnum):
    KEY = "key only"
    CHECK = "check"
    COMPLICATION = "complication"


class Measure(StrEnum):
    SENTRY = "sentry"
    LOCK = "locked door"
    TRAP = "trap"
    SEGMENT = "secured segment"
    KEY = "key"


class Status(StrEnum):
    ACTIVE = "in play"
    DOWN = "down"
    OUT = "out"
    AWAY = "sitting out"


ON_THE_MAP = (Status.ACTIVE, Status.DOWN)


class Landmark(StrEnum):
    """What an intruder is heading for."""

    OBJECTIVE = "objective"
    KEY = "key"
    WAY_OUT = "way out"
    SQUARE = "square"

    def at(self, square: int) -> str:
        return name(square) if self is Landmark.SQUARE else f"the {self} at {name(square)}"


class Halt(StrEnum):
    """Why an intruder stops heading somewhere, or cannot begin."""

    SEEN = "the next step would be seen"
    TRAP = "a trap is in the way"
    LOCK = "a locked door is in the way"
    SENTRY = "a sentry is in the way"
    NO_WAY = "no way leads there"
    SPENT = "the next step takes more movement than there is"
    NO_NEARER = "it is getting no nearer"
    DECOY_LOST = "a decoy is lost"
    REVEALED = "there is no decoy left"
    AWARE = "the sentries are aware"
    SIGHTED = "a sentry has come into sight"
    ATTACKED = "a sentry has attacked"
    DONE = "somebody else got there first"
    CHOSEN = ""
    """The player's own choice, which needs no reason."""


class Question(StrEnum):
    DUCK = "duck"
    REVEAL = "reveal"
    SHOVE = "shove"
    GIVE_UP = "give up"
    LOSE = "lose"
    WHERE = "where"


class Verb(StrEnum):
    GO = "go"
    DOOR = "door"
    UNLOCK = "unlock"
    OBJECTIVE = "objective"
    TAKE = "take"
    VANISH = "vanish"
    ATTACK = "attack"
    DISTRACT = "distract"
    SEARCH = "search"
    SHOVE = "shove"
    TURN = "turn"
    CHECK = "check"
    FACE = "face"
    SPOT = "spot"
    DONE = "done"
    ANSWER = "answer"
    RUN = "run"
    RULE = "rule"
    END = "end"
    HEAD = "head"
    ONWARD = "onward"
    """What nobody is asked for: the next part of an errand, or for the GM the turn of a side that runs by itself."""


ABOUT_A_FIGURE = (Verb.TAKE, Verb.DISTRACT, Verb.ATTACK, Verb.SPOT, Verb.SHOVE, Verb.TURN, Verb.RULE)
"""The verbs whose target is a figure."""


class Ending(StrEnum):
    SUCCESS = "Job done"
    ENDED = "Called off"
    BATTLE = "It becomes a battle"
    CHASE = "It becomes a chase"
    CAUGHT = "Caught"


class Sight(StrEnum):
    """What the intruders know of a sentry."""

    SEEN = "in sight"
    MARKED = "last seen"
    """Out of sight, and taken to be where its mark is."""
    CASED = "as cased"
    """The same, for one that they have yet to set eyes on."""
    GONE = "gone from"
    """They have seen that it is no longer at its mark."""
    UNKNOWN = "unseen"


class Edge(StrEnum):
    BONUS = "bonus"
    PENALTY = "penalty"


class Progress(StrEnum):
    """How a hot spot stands."""

    TO_DO = "to do"
    SUCCEEDED = "succeeded"
    FAILED = "failed"


class Run(StrEnum):
    """What the GM's move that turns the round does just now."""

    SENTRIES = "Run sentries"
    SKIP_INTRUDERS = "Skip to the sentries"
    SKIP_SENTRIES = "End sentries' turns"


class Happened(StrEnum):
    """The journal stores these by name."""

    TRIED = auto()
    CHECKED = auto()
    ENTERED = auto()
    MOVED = auto()
    DECOY_LOST = auto()
    REVEALED = auto()
    VANISHED = auto()
    INTERFERENCE = auto()
    GAVE_UP = auto()
    TRAPPED = auto()
    FOUND = auto()
    LOCKED = auto()
    UNLOCKED = auto()
    PROGRESS = auto()
    KEYS = auto()
    OBJECTIVE = auto()
    LEFT = auto()
    DUCKED = auto()
    TOO_SLOW = auto()
    TURNED = auto()
    WOKE = auto()
    HIT = auto()
    MISSED = auto()
    DOWN = auto()
    STANDS = auto()
    TURN_ENDED = auto()
    ROUND = auto()
    EXCHANGE = auto()
    ENDED = auto()
    SIGHTED = auto()
    LOST_SIGHT = auto()
    KEY_SEEN = auto()
    STOPPED = auto()
    TOO_FAR = auto()
    UNHEARD = auto()
    SKIPPED = auto()
    TOOK_POST = auto()
    HEADING = auto()
    ARRIVED = auto()
    HALTED = auto()
    BENCHED = auto()
    KEYS_LEFT = auto()
    SHIFTED = auto()
    # The GM's rulings.
    PLACED = auto()
    RETURNED = auto()
    REMOVED = auto()
    SLEPT = auto()
    TOOK_LIGHT = auto()
    LOST_LIGHT = auto()
    SCORE_SET = auto()
    LIGHT_ADDED = auto()
    LIGHT_REMOVED = auto()
    DOOR_OPENED = auto()
    DOOR_SHUT = auto()
    TRAP_LAID = auto()
    TRAP_REMOVED = auto()
