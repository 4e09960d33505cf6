"""What is stored of the scene, and of the questions that are open in it."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from bot.core import UserError
from bot.core.games import State
from bot.core.names import OptionalName, OptionalPhrase, Phrase
from bot.core.records import Id, Link, Part, Record, Records
from bot.core.world import Character, name_of
from bot.rules.heist.fate import Count
from bot.rules.heist.records import Effort
from bot.rules.heist.terms import Action, Ask, Track

MAX_ASPECTS = 20
MAX_OPEN = 5
"""Rolls by one character, or hits or compels on one, that wait for an answer."""
MAX_QUESTIONS = 100
"""All of those, in a campaign."""


class SceneAspect(Part, frozen=True):
    name: Phrase
    crew: bool
    """Whether its free invokes are the players', or else the GM's."""
    free: Count
    boost: bool = False
    holder: Id | None = None
    """The only character who can use it."""
    against: Id | None = None
    """Whom it was made against, and who so cannot use its free invokes."""
    consequence: bool = False
    """It is that character's consequence, and lasts here only as long as its free invoke."""

    @property
    def is_fleeting(self) -> bool:
        return self.boost or self.consequence


class Scene(Record, frozen=True):
    """A campaign has one scene at a time."""

    kind = "heist.scene"
    noun = "Fate scene"
    secret = False
    ID: ClassVar[str] = "scene"

    aspects: Annotated[tuple[SceneAspect, ...], Meta(max_length=MAX_ASPECTS)] = ()
    gm_fate_points: Count | None = None
    """None until they change, and till then one for each player."""
    gm_invokes: Ask = Ask.MATTERS
    """The GM's standing order, for rolls against a number."""

    def links(self) -> Iterable[Link]:
        return [(Character, key) for one in self.aspects for key in (one.holder, one.against) if key]

    def without(self, gone: str) -> Self:
        left = [one for one in self.aspects if not (one.is_fleeting and gone in (one.holder, one.against))]
        return replace(self, aspects=tuple(replace(one, against=None) if one.against == gone else one for one in left))

    def check(self, records: Records) -> None:
        if self.id != self.ID:
            raise UserError(f"The scene's id must be “{self.ID}”.")


class Side(State):
    character: Id | None
    """None is a number, which the GM can invoke for."""
    effort: Effort


class Treatment(Part, frozen=True):
    """What a try at recovery is for. The consequence is what the roll is about."""

    patient: Id
    new_name: OptionalName = ""


class Attempt(State):
    action: Action
    roller: Side
    against: Side
    about: OptionalPhrase = ""
    track: Track = Track.PHYSICAL
    treatment: Treatment | None = None
    has_gm: bool = True
    paid: list[str] = []
    place: Annotated[int, Meta(ge=0)] = 0
    """Among the roller's open rolls, a later one has a higher place."""

    @property
    def shifts(self) -> int:
        return self.roller.effort.total - self.against.effort.total

    def other(self, side: Side) -> Side:
        return self.against if side is self.roller else self.roller


class _Question(Record, frozen=True):
    @classmethod
    def check_count(cls, records: Records) -> None:
        if len(open_questions(records)) > MAX_QUESTIONS:
            raise UserError(f"At most {MAX_QUESTIONS} rolls, hits and compels can wait for an answer.")


class OpenRoll(_Question, frozen=True):
    """A roll whose consequences wait on invokes."""

    kind = "heist.roll"
    noun = "Fate roll"
    secret = True
    """It can hold the skill of a GM's character, so it is no part of a player's own data."""

    attempt: Attempt
    asks_roller: bool
    """Otherwise it waits for the other side."""

    @property
    def asked(self) -> Side:
        return self.attempt.roller if self.asks_roller else self.attempt.against

    def links(self) -> Iterable[Link]:
        attempt = self.attempt
        patient = attempt.treatment.patient if attempt.treatment else None
        return [(Character, key) for key in (attempt.roller.character, attempt.against.character, patient) if key]

    def check(self, records: Records) -> None:
        if self.attempt.roller.character in (None, self.attempt.against.character):
            raise UserError("A roll is one character's, against a number or another character.")

    def describe(self, records: Records) -> str:
        return f"{name_of(records, self.attempt.roller.character or '')}'s open roll"


class OpenHit(_Question, frozen=True):
    """A hit that waits for a choice of how to take it."""

    kind = "heist.hit"
    noun = "hit"
    secret = False

    character: Id
    shifts: Annotated[int, Meta(ge=1, le=9_999)]
    track: Track
    by_crew: bool = False
    """Whether the players get the free invoke of a consequence, or else the GM."""

    def links(self) -> Iterable[Link]:
        return [(Character, self.character)]

    def describe(self, records: Records) -> str:
        return f"the hit on {name_of(records, self.character)}"


class Compel(_Question, frozen=True):
    kind = "heist.compel"
    noun = "compel"
    secret = False

    character: Id
    aspect: Phrase
    complication: OptionalPhrase = ""
    agreed: bool = True
    """False while a player's proposal waits for the GM."""
    volunteered: bool = False
    """The character's own player proposed it, and so need not be asked."""

    def links(self) -> Iterable[Link]:
        return [(Character, self.character)]

    def describe(self, records: Records) -> str:
        return f"the compel on {name_of(records, self.character)}"


Open = OpenRoll | OpenHit | Compel
OPEN_KINDS: tuple[type[Open], ...] = (OpenRoll, OpenHit, Compel)


def open_questions(records: Records) -> list[Open]:
    return [question for kind in OPEN_KINDS for question in records.all(kind)]


def open_question(records: Records, key: str) -> Open | None:
    return next(filter(None, (records.get(kind, key) for kind in OPEN_KINDS)), None)


def asked_of(records: Records, question: Open) -> Character | None:
    """The character whose answer is awaited. None is the GM."""
    if isinstance(question, OpenRoll):
        return records.get(Character, question.asked.character)
    if isinstance(question, Compel) and not question.agreed:
        return None
    return records.need(Character, question.character)
