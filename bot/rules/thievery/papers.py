"""Codes and forgeries: made once, against a DC fixed then, and tried once by each reader."""

from collections.abc import Iterable
from typing import Annotated, Self, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from bot.core import UserError
from bot.core.records import Id, Link, Named, Records, but
from bot.core.world import Character
from bot.rules.thievery.locks import Dc
from bot.rules.thievery.sheets import Talent, Thief, Tier, counters
from bot.rules.thievery.trials import Attribute, Trial

MAX_MESSAGE = 1_500


class Paper(Named, frozen=True):
    """Its DC and contents are secret."""

    dc: Dc
    level: Tier | None
    """The maker's mastery, for a counter to match. None if there is no known maker."""
    known_to: tuple[Id, ...] = ()
    """Who can read it, or knows it for a forgery."""
    missed_by: tuple[Id, ...] = ()
    public: bool = True
    """Whether the table knows that it exists."""

    def links(self) -> Iterable[Link]:
        return [(Character, key) for key in (*self.known_to, *self.missed_by)]

    def without(self, gone: str) -> Self | None:
        return replace(self, known_to=but(self.known_to, gone), missed_by=but(self.missed_by, gone))


class Code(Paper, frozen=True):
    kind = "thievery.code"
    noun = "code"

    message: Annotated[str, Meta(max_length=MAX_MESSAGE)] = ""
    argot: bool = False
    """Anyone with Demimonde understands it."""


class Forgery(Paper, frozen=True):
    kind = "thievery.forgery"
    noun = "forgery"


P = TypeVar("P", bound=Paper)


def make(kind: type[P], name: str, maker: Thief, talent: Talent, *, public: bool) -> P:
    dc = maker.mastery_dc(Attribute.INTELLIGENCE, talent)
    return kind(name, dc, maker.level_in(talent), (maker.id,), public=public)


def has_the_key(records: Records, code: Code, reader: Character) -> bool:
    sheet = records.get(Thief, reader.id)
    return reader.id in code.known_to or (code.argot and sheet is not None and Talent.DEMIMONDE in sheet.talents)


def _talent(kind: type[Paper]) -> Talent:
    return Talent.CRYPTOGRAPHY if kind is Code else Talent.FORGERY


def study(paper: Paper, reader: Thief, *, lucky: bool, knowing_the_maker: bool = True) -> Trial:
    """A thief's work takes an Intelligence trial. A script with no known maker takes Intelligence + Thievery."""
    talent = _talent(type(paper))
    if paper.level is None:
        return reader.trial(Attribute.INTELLIGENCE, talent, lucky=lucky)
    countered = knowing_the_maker and counters(reader.counter_level(talent), paper.level)
    return reader.attribute_trial(Attribute.INTELLIGENCE, dominance=countered, lucky=lucky)


def require_untried(paper: Paper, reader: Character) -> None:
    if reader.id in paper.missed_by:
        raise UserError(
            f"{reader.name} has had their one try at {paper.name}. The GM can allow another from /thievery papers."
        )


def tried(paper: P, reader: Character, *, succeeded: bool, public: bool) -> P:
    paper = replace(paper, public=paper.public or public)
    if succeeded:
        return replace(paper, known_to=(*paper.known_to, reader.id))
    return replace(paper, missed_by=(*paper.missed_by, reader.id))
