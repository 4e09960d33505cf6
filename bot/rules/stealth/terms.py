"""The words and numbers of 2D Stealth that its rules and its wording share."""

from enum import Enum, StrEnum

from bot.core.views import View

LIMIT = 99
"""No number that a person types goes past this, either way."""
MAX_DISTRACTION = 5
ORDINARY_AWARENESS = 5
"""An ordinary guard has this, is attentive, and has no bonus or Willpower."""


class Ability(StrEnum):
    SNEAK = "sneak"
    HIDE = "hide"
    SWIPE = "swipe"


class Attention(StrEnum):
    INATTENTIVE = "inattentive"
    ATTENTIVE = "attentive"
    SEARCHING = "searching"


class Verdict(Enum):
    UNNOTICED = "Unnoticed"
    UNCERTAIN = "Uncertain"
    NOTICED = "Noticed"


class Ruse(Enum):
    DISTRACTED = "Distracted"
    UNMOVED = "Not distracted"


class Search(Enum):
    FOUND = "Found"
    UNCERTAIN = "Uncertain"
    NOTHING = "Nothing found"


class Setting(View, frozen=True, omit_defaults=True):
    """Where a roll is made, by name. All of it is public, and a part that does not apply is empty."""

    site: str = ""
    post: str = ""
    observer: str = ""
    """The one observer who was singled out, in place of the guards at the site."""
