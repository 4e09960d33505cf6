"""What a system offers for making sites and for judging them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from random import Random
from typing import ClassVar, NamedTuple

from bot.core import names
from bot.core.records import Records
from bot.core.simulation import AnyMatch, simulate
from bot.core.themes import Prize, Theme
from bot.core.world import Character, Sheet, Site, posted_at


class Difficulty(StrEnum):
    EASY = "easy"
    FAIR = "fair"
    HARD = "hard"

    @property
    def chance(self) -> float:
        """How often the crew should bring the job off cleanly."""
        return {Difficulty.EASY: 0.85, Difficulty.FAIR: 0.6, Difficulty.HARD: 0.35}[self]


@dataclass(frozen=True)
class Draft:
    """A new site, in records of its own that hold nothing else but the crew and their sheets."""

    records: Records
    site: Site
    theme: Theme
    prize: Prize
    crew: Sequence[Character]
    chooser: Random
    """The only source of chance. It starts alike for each hardness, so what is drawn first stays the same."""
    guard_names: Sequence[str]

    def post_guard(self, post: str = "") -> Character:
        posted = posted_at(self.records, self.site.id)
        name = self.guard_names[len(posted) % len(self.guard_names)]
        guard = Character(names.numbered(name, self.records.all(Character)), site=self.site.id, post=post)
        self.records.save(guard)
        return guard


class Prospect(NamedTuple):
    """One exact chance that a crew has at a site, for a GM."""

    what: str
    """Plain text, such as "Moth picks the Iron Gate"."""
    chance: Fraction


class Designer(ABC):
    """It is sent to the worker, so it holds no state. All that it does follows from its arguments and their seeds."""

    ready_made: ClassVar[Sequence[Sheet]]
    """The sheets of the four ready-made characters."""
    hardest: ClassVar[int]
    """A site's hardness runs from 0 to this, and on the whole the crew's chance falls as it rises."""
    plans: ClassVar[int] = 4
    """How many different plans of a site may be tried, in search of one that can be made as hard as was asked."""
    measure: ClassVar[str]
    """What `chance` is the chance of, such as "a clean getaway"."""

    @abstractmethod
    def furnish(self, draft: Draft, hardness: int) -> None:
        """Save this system's parts of the site, and post its guards."""

    @abstractmethod
    def is_ready(self, records: Records, site: Site) -> bool:
        """Whether the site has enough of this system's parts to be tested."""

    @abstractmethod
    def chance(self, records: Records, site: Site, crew: Sequence[Character], seed: str) -> float:
        """Everyone in the crew has this system's sheet. The seed is for a system that has to simulate."""

    def prospects(self, records: Records, site: Site, crew: Sequence[Character]) -> list[Prospect]:
        """The chances that make up `chance`, for a system with exact odds."""
        return []


class BoardDesigner(Designer):
    """For a system that is judged by letting the computer play it."""

    win: ClassVar[str]
    """The ending that counts as bringing the job off cleanly."""
    trial_games: ClassVar[int]
    """How many games judge one hardness. It is a count and no time, so that a seed gives the same site anywhere."""
    round_noun: ClassVar[str] = "round"

    @abstractmethod
    def open(self, records: Records, site: Site, crew: Sequence[Character]) -> AnyMatch:
        """Store a game at the site, with the crew in it and its first round about to be played."""

    @abstractmethod
    def furnish_sample(self, records: Records, site: Site) -> None:
        """Save this system's parts of the sample job."""

    def set_security(self, records: Records, site: Site, security: int) -> bool:
        """Gives whether this system has such a number."""
        return False

    def chance(self, records: Records, site: Site, crew: Sequence[Character], seed: str) -> float:
        start = self.open(records.copy(), site, crew)
        return simulate(start, (f"{seed} {game}" for game in range(self.trial_games))).share(self.win)
