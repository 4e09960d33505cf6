"""What Burglary stores. The truth and what is believed are kept side by side, and only the GM sees both."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Self

from msgspec import Meta, field
from msgspec.structs import replace

from bot.core import UserError, names
from bot.core.checks import Check
from bot.core.names import OptionalName, Phrase
from bot.core.records import Id, Link, Part, Record, Records, but, new_id
from bot.core.world import Character, Day, Notes, Sheet, Site, SiteFacts, name_of, names_of
from bot.rules.burglary.levels import burglary, net
from bot.rules.burglary.terms import (
    MAX_AREAS,
    MAX_CREW,
    MAX_FACTORS,
    MAX_LOCKS,
    MAX_PLAN,
    MAX_SAFES,
    OUTSIDE,
    Method,
    Security,
    Stage,
    Standing,
    Stealth,
    Trace,
    Verdict,
    Weight,
    source_name,
    target_name,
)

MAX_FORERUNNERS = 5

Crew = Annotated[tuple[Id, ...], Meta(max_length=MAX_CREW)]


class BurglarySheet(Sheet, frozen=True):
    kind = "burglary.sheet"
    noun = "Burglary sheet"

    stealth: Stealth
    pick_locks: bool = False
    safecracker: bool = False


class Area(Part, frozen=True):
    """A site's outside, which has no name, or an inner area."""

    name: OptionalName
    security: Security
    locks: Annotated[int, Meta(ge=0, le=MAX_LOCKS)] = 0
    safes: Annotated[int, Meta(ge=0, le=MAX_SAFES)] = 0


Areas = Annotated[tuple[Area, ...], Meta(max_length=MAX_AREAS)]


def area_called(name: str, areas: Iterable[Area]) -> Area | None:
    return names.match(name, areas)


class Factor(Part, frozen=True):
    text: Phrase
    truly: Weight
    believed: Weight | None
    """None if the crew does not know of it."""
    area: OptionalName = ""
    """The only area that it bears on, if there is one."""
    id: Id = field(default_factory=new_id)


class Defences(SiteFacts, frozen=True):
    kind = "burglary.site"
    noun = "site's security"

    areas: Areas = ()
    reputation: Security | None = None
    factors: Annotated[tuple[Factor, ...], Meta(max_length=MAX_FACTORS)] = ()

    def check(self, records: Records) -> None:
        taken = [names.fold(area.name) for area in self.areas]
        if len(set(taken)) < len(taken) or names.fold(OUTSIDE) in taken:
            raise UserError("Each area needs a name of its own, and the outside has none.")

    def describe(self, records: Records) -> str:
        return f"the security of {records.need(Site, self.id).name}"

    def inner_areas(self) -> list[Area]:
        return [area for area in self.areas if area.name]


class Intel(Record, frozen=True):
    """What one character believes about a site, and how they learnt it."""

    kind = "burglary.intel"
    noun = "piece of intelligence"

    character: Id
    site: Id
    method: Method | None
    """None for an advantage earned by an earlier job."""
    day: Day
    number: Annotated[int, Meta(ge=1, le=10**9)]
    """Later pieces have higher numbers."""
    areas: Areas = ()
    factors: Annotated[tuple[Factor, ...], Meta(max_length=MAX_FACTORS)] = ()
    news: bool = False
    """It came from the GM later, so it waits in the inbox."""
    note: Notes = ""
    """How the character went about it, where no inquiry took that to the GM."""

    def links(self) -> Iterable[Link]:
        return [(Character, self.character), (Site, self.site)]

    def describe(self, records: Records) -> str:
        who, where = name_of(records, self.character), records.need(Site, self.site).name
        if self.method is None:
            return f"the advantage that {who} earned at {where}"
        return f"what {who} learnt of {where} from {source_name(self.method)}"

    def order(self) -> tuple[int]:
        return (self.number,)


class Inquiry(Record, frozen=True):
    """Casing that waits for the GM."""

    kind = "burglary.inquiry"
    noun = "casing question"

    character: Id
    site: Id
    method: Method
    note: Notes = ""
    answered: bool = False
    """A clumsy stakeout has its answer already: what is left is whether the guards noticed."""

    def links(self) -> Iterable[Link]:
        return [(Character, self.character), (Site, self.site)]

    def describe(self, records: Records) -> str:
        who, where = name_of(records, self.character), records.need(Site, self.site).name
        if self.answered:
            return f"the question of whether {who} was noticed at {where}"
        return f"{who}'s request for {source_name(self.method)} at {where}"


class Line(Part, frozen=True):
    text: Phrase
    weight: Weight


class Sum(Part, frozen=True):
    """A job's arithmetic, as somebody understands it."""

    stealth: Stealth
    security: Security | None
    lines: tuple[Line, ...]
    held_back_by: tuple[Id, ...] = ()

    def check(self) -> Check[Verdict] | None:
        """None without a security level to roll against."""
        if self.security is None:
            return None
        return burglary(self.stealth, self.security, net(line.weight for line in self.lines))

    def verdict(self, die: int) -> Verdict | None:
        check = self.check()
        return check.roll(lambda *_: [die]).verdict if check else None


class Outcome(Part, frozen=True):
    die: Annotated[int, Meta(ge=1, le=6)]
    verdict: Verdict
    true: Sum
    believed: Sum
    day: Day | None = None


class Ruling(Part, frozen=True):
    """The GM's word on one factor, for one plan."""

    truly: Weight
    told: Weight | None
    """What the crew was last told of it, if anything."""


class Lapse(Part, frozen=True):
    """An invitation that was still open when its plan was submitted, or at its deadline."""

    invitee: Id
    news: Id = field(default_factory=new_id)
    timed_out: bool = False


class Plan(Record, frozen=True):
    kind = "burglary.plan"
    noun = "plan"

    site: Id
    area: OptionalName
    """As the crew calls it. It need not exist: refusing it would tell them so."""
    crew: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=MAX_CREW)]
    number: Annotated[int, Meta(ge=1, le=10**9)]
    invited: Crew = ()
    text: Annotated[str, Meta(max_length=MAX_PLAN)] = ""
    claims: Annotated[tuple[Factor, ...], Meta(max_length=MAX_FACTORS)] = ()
    submitted: bool = False
    added: Annotated[tuple[Factor, ...], Meta(max_length=MAX_FACTORS)] = ()
    rulings: dict[Id, Ruling] = {}
    true_area: OptionalName | None = None
    """Where the GM says that it leads."""
    gm_note: Notes = ""
    outcome: Outcome | None = None
    news: Id | None = None
    """Renewed whenever the GM has something to tell the crew."""
    lapsed: Annotated[tuple[Lapse, ...], Meta(max_length=MAX_CREW)] = ()
    unsent: Outcome | None = None
    """Rolled, but known only to the GM, who is writing it up. It becomes the outcome when it is sent."""
    write_up: Annotated[str, Meta(max_length=MAX_PLAN)] = ""
    precedence: Annotated[int, Meta(ge=0, le=10**9)] = 0
    """Among the plans against its site, the highest goes in first."""
    forerunners: Annotated[tuple[Id, ...], Meta(max_length=MAX_FORERUNNERS)] = ()
    """Rivals' plans that were rolled while this one waited. Some may have been removed since."""

    @property
    def awaits_gm(self) -> bool:
        return self.submitted and self.outcome is None

    @property
    def area_reached(self) -> str:
        return self.area if self.true_area is None else self.true_area

    def title(self, records: Records) -> str:
        return target_name(records.need(Site, self.site).name, self.area)

    def describe(self, records: Records) -> str:
        return f"the plan by {names_of(records, self.crew)} against {self.title(records)}"

    def links(self) -> Iterable[Link]:
        people = (*self.crew, *self.invited, *(lapse.invitee for lapse in self.lapsed))
        return [(Site, self.site), *((Character, key) for key in people)]

    def without(self, gone: str) -> Self | None:
        if gone == self.site or self.crew == (gone,):
            return None
        lapsed = tuple(lapse for lapse in self.lapsed if lapse.invitee != gone)
        return replace(self, crew=but(self.crew, gone), invited=but(self.invited, gone), lapsed=lapsed)

    def check(self, records: Records) -> None:
        if len({*self.crew, *self.invited}) < len(self.crew) + len(self.invited):
            raise UserError("Someone is in its crew twice.")
        if any(records.get(BurglarySheet, member) is None for member in self.crew):
            raise UserError("Someone in its crew has no Burglary sheet.")
        if len({factor.id for factor in (*self.claims, *self.added)}) < len(self.claims) + len(self.added):
            raise UserError("Two of its factors have the same id.")
        rolled = self.outcome or self.unsent
        if rolled is None:
            return
        if not self.submitted or rolled.true.verdict(rolled.die) is not rolled.verdict:
            raise UserError("Its verdict does not follow from its die and its sum.")

    def order(self) -> tuple[int]:
        return (self.number,)


class Aftermath(Record, frozen=True):
    """Evidence is the GM's secret. A debt is known to those who owe it."""

    kind = "burglary.aftermath"
    noun = "piece of evidence or debt"

    trace: Trace
    text: Phrase
    site: Id | None
    crew: Crew
    day: Day

    def links(self) -> Iterable[Link]:
        if self.site:
            yield Site, self.site
        for member in self.crew:
            yield Character, member

    def describe(self, records: Records) -> str:
        return f"the {self.trace} “{self.text}”"

    def without(self, gone: str) -> Self | None:
        """It outlives its crew, so that nobody clears the ledger by removing their character."""
        return replace(self, site=None if self.site == gone else self.site, crew=but(self.crew, gone))

    def order(self) -> tuple[int, str, str]:
        return self.day, self.trace, self.text


class GameTurn(Record, frozen=True):
    """The campaign's latest turn. It has none until one is opened."""

    kind = "burglary.turn"
    noun = "Burglary turn"
    secret = False
    ID: ClassVar[str] = "burglaryturn"

    number: Annotated[int, Meta(ge=1, le=10**9)]
    stage: Stage = Stage.OPEN
    said: dict[Id, Standing] = {}
    """What each player has said, under one of their characters, so that it goes if they are erased."""

    def links(self) -> Iterable[Link]:
        return [(Character, key) for key in self.said]

    def without(self, gone: str) -> Self | None:
        return replace(self, said={key: standing for key, standing in self.said.items() if key != gone})

    def check(self, records: Records) -> None:
        if self.id != self.ID:
            raise UserError(f"The turn's id must be “{self.ID}”.")

    def describe(self, records: Records) -> str:
        return f"Burglary's turn {self.number}"


KINDS = (BurglarySheet, Defences, Intel, Inquiry, Plan, Aftermath, GameTurn)
