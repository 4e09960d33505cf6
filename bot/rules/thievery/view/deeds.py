"""Who attempts what. A deed holds nothing secret from anyone who sees its roll, so results and odds share it whole."""

from typing import TypeAlias

from bot.core.views import Roller, View
from bot.rules.thievery.terms import Attribute, Job, Mastery, PaperKind, Sleight


class QuickTrial(View, frozen=True):
    roller: Roller
    mastery: Mastery
    tier: int


class Undertaking(View, frozen=True, omit_defaults=True):
    """A trial whose DC the GM sets."""

    roller: Roller
    job: Job
    attribute: Attribute
    about: str = ""
    lucky: bool = False


class Picking(View, frozen=True, omit_defaults=True):
    roller: Roller
    lock: str
    improvised: bool = False


class Disabling(View, frozen=True):
    roller: Roller
    trap: str


class Encoding(View, frozen=True):
    roller: Roller
    code: str


class Studying(View, frozen=True):
    reader: Roller | None
    """None is somebody with no sheet."""
    kind: PaperKind
    paper: str


class Searching(View, frozen=True):
    searcher: Roller | None
    """None is somebody with no sheet."""
    site: str | None


class Stumbling(View, frozen=True):
    """Walking into a trap."""

    victim: Roller | None
    """None is somebody with no sheet."""
    trap: str


class Trick(View, frozen=True, omit_defaults=True):
    """Sleight of hand or cheating, where it is the watchers who roll."""

    roller: Roller
    watchers: tuple[str | None, ...]
    """Their names. None is somebody with no sheet."""
    sleight: Sleight | None = None
    """None for cheating at a game."""
    inattentive: bool = False
    awkward: bool = False


Deed: TypeAlias = QuickTrial | Undertaking | Picking | Disabling | Encoding | Studying | Searching | Stumbling | Trick
