"""Codes and forgeries: made once, against a DC fixed then, and tried once by each reader."""

from collections.abc import Iterable
from typing import Annotated, Self, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from bot.core import UserError
from bot.core.records import Id, Link, Named, but
from bot.core.world import Character
from bot.rules.thievery.locks import Dc
from bot.rules.thievery.sheets import Talent, Thief, Tier, counters
from bot.rules.thievery.trials import Attribute, Trial

MAX_MESSAGE = 1_500


class Paper(Named, frozen=True):
    """Its name is public, and its DC and contents are not."""

    dc: Dc
    level: Tier | None
    """The maker's mastery, for a counter to match. None if there is no known maker."""
    known_to: tuple[Id, ...] = ()
    """Who can read it, or knows it for a forgery."""
    missed_by: tuple[Id, ...] = ()

    def links(self) -> Iterable[Link]:
        return [(Character, key) for key in (*self.known_to, *self.missed_by)]

    def without(self, gone: str) -> Self | None:
        return replace(self, known_to=but(self.known_to, gone), missed_by=but(self.missed_by, gone))


class Code(Paper, frozen=True):
    kind = "thievery.code"
    noun = "code"

    message: Annotated[str, Meta(max_length=MAX_MESSAGE)] = ""


class Forgery(Paper, frozen=True):
    kind = "thievery.forgery"
    noun = "forgery"


P = TypeVar("P", bound=Paper)


def make(kind: type[P], name: str, maker: Thief) -> P:
    talent = _talent(kind)
    return kind(name, maker.mastery_dc(Attribute.INTELLIGENCE, talent), maker.level_in(talent), (maker.id,))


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


def tried(paper: P, reader: Character, *, succeeded: bool) -> P:
    if succeeded:
        return replace(paper, known_to=(*paper.known_to, reader.id))
    return replace(paper, missed_by=(*paper.missed_by, reader.id))
