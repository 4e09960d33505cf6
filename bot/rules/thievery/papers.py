"""Codes and forgeries: made once, against a DC fixed then, and tried once by each reader."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from bot.core import Dice, UserError, names
from bot.core.records import Id, Link, Named, Records, but
from bot.core.text import tidy_prose
from bot.core.views import Roller
from bot.core.world import Character, Site
from bot.rules.thievery import notices
from bot.rules.thievery.facts import CodeMade, PaperStudied
from bot.rules.thievery.locks import Dc
from bot.rules.thievery.rolling import Doer
from bot.rules.thievery.sheets import Thief, Tier, counters, numbers_of
from bot.rules.thievery.terms import Attribute, PaperKind, PaperRuling, Talent, Tidings, Verdict
from bot.rules.thievery.trials import Trial, margin_of, time_taken
from bot.rules.thievery.view.deeds import Encoding, Studying

MAX_MESSAGE = 1_500


class Paper(Named, frozen=True):
    """Its DC and contents are secret."""

    paper_kind: ClassVar[PaperKind]
    discipline: ClassVar[Talent]
    """The one that helps a reader."""

    dc: Dc
    level: Tier | None
    """The maker's mastery, for a counter to match. None if there is no known maker."""
    known_to: tuple[Id, ...] = ()
    """Who can read it, or knows it for a forgery."""
    missed_by: tuple[Id, ...] = ()
    public: bool = True
    """Whether the table knows that it exists."""
    site: Id | None = None
    """Where the GM left it."""
    number: Annotated[int, Meta(ge=0, le=10**9)] = 0
    """Puts those of one name in the order of their making."""

    @property
    def handled_by(self) -> tuple[str, ...]:
        return (*self.known_to, *self.missed_by)

    def unique(self) -> Iterable[str]:
        """Two can share a name, since refusing it would give a secret one away."""
        return ()

    def order(self) -> tuple[Any, ...]:
        return names.natural_order(self.name)[0], self.number, self.id

    def links(self) -> Iterable[Link]:
        for key in self.handled_by:
            yield Character, key
        if self.site:
            yield Site, self.site

    def without(self, gone: str) -> Self | None:
        if gone == self.site:
            return None
        return replace(self, known_to=but(self.known_to, gone), missed_by=but(self.missed_by, gone))


class Code(Paper, frozen=True):
    kind = "thievery.code"
    noun = "code"
    paper_kind = PaperKind.CODE
    discipline = Talent.CRYPTOGRAPHY

    message: Annotated[str, Meta(max_length=MAX_MESSAGE)] = ""
    argot: bool = False
    """Anyone with Demimonde understands it."""


class Forgery(Paper, frozen=True):
    kind = "thievery.forgery"
    noun = "forgery"
    paper_kind = PaperKind.FORGERY
    discipline = Talent.FORGERY

    undoubted: bool = False
    """The table has come to know of it, but not that it is forged."""

    @property
    def exposed(self) -> bool:
        """Whether the table knows it for a forgery."""
        return self.public and not self.undoubted


def every(records: Records) -> list[Paper]:
    return [*records.all(Code), *records.all(Forgery)]


def known_by(records: Records, player: str) -> list[Paper]:
    """One that was made in secret is known only to those who have had it in their hands."""
    theirs = {character.id for character in records.all(Character) if character.owner == player}
    there = [paper for paper in every(records) if not records.is_hidden(paper)]
    return [paper for paper in there if paper.public or theirs.intersection(paper.handled_by)]


def unused_name(records: Records, kind: type[Paper], typed: str, maker: Character | None) -> str:
    """A name is taken only by a paper that the maker's player knows of, and they may not know it for a forgery."""
    known = known_by(records, maker.owner) if maker and maker.owner else every(records)
    noun = PaperKind.DOCUMENT if kind is Forgery else kind.noun
    return names.unused_name(typed, [paper for paper in known if isinstance(paper, kind)], noun)


def newest_forgery(records: Records) -> Forgery:
    return max(records.all(Forgery), key=lambda forgery: forgery.number)


def _next_number(records: Records, kind: type[Paper]) -> int:
    return max((paper.number for paper in records.all_even_hidden(kind)), default=0) + 1


def forge(records: Records, name: str, forger: Thief, *, public: bool) -> None:
    dc = forger.mastery_dc(Attribute.INTELLIGENCE, Talent.FORGERY)
    level = forger.level_in(Talent.FORGERY)
    records.save(Forgery(name, dc, level, (forger.id,), public=public, number=_next_number(records, Forgery)))


def new_code(
    records: Records, maker: Character, name: str, message: str, *, reader: Character | None, argot: bool, public: bool
) -> Code:
    """A code that its maker, and the reader if there is one, have the key to."""
    sheet = numbers_of(records, maker)
    name = unused_name(records, Code, name, maker)
    if argot and Talent.DEMIMONDE not in sheet.talents:
        raise UserError(f"Argot takes Demimonde, which {maker.name} does not have.")
    talent = Talent.DEMIMONDE if argot else Talent.CRYPTOGRAPHY
    keyholders = {maker.id, reader.id} if reader else {maker.id}
    return Code(
        name,
        dc=sheet.mastery_dc(Attribute.INTELLIGENCE, talent),
        level=sheet.level_in(talent),
        known_to=tuple(sorted(keyholders)),
        public=public,
        number=_next_number(records, Code),
        message=tidy_prose(message, MAX_MESSAGE),
        argot=argot,
    )


def encode(records: Records, code: Code, roller: Roller, dice: Dice) -> CodeMade:
    """Ruling: with no trial to beat, making a code takes the slowest Working Time."""
    records.save(code)
    return CodeMade(Encoding(roller, code.name), code.dc, time_taken(0, dice))


def leave_script(
    records: Records, name: str, message: str, dc: int, site: Site | None = None, *, public: bool = True
) -> Code:
    """Writing with no known maker."""
    script = Code(
        unused_name(records, Code, name, maker=None),
        dc,
        level=None,
        public=public,
        site=site.id if site else None,
        number=_next_number(records, Code),
        message=tidy_prose(message, MAX_MESSAGE),
    )
    records.save(script)
    return script


def has_the_key(records: Records, code: Code, reader: Character) -> bool:
    if reader.id in code.known_to:
        return True
    sheet = records.get(Thief, reader.id)
    return code.argot and sheet is not None and Talent.DEMIMONDE in sheet.talents


def require_untried(paper: Paper, reader: Character) -> None:
    """Ruling: each character has one try."""
    if isinstance(paper, Forgery) and reader.id in paper.known_to:
        raise UserError(f"{reader.name} knows already that {paper.name} is a forgery.")
    if reader.id in paper.missed_by:
        raise UserError(
            f"{reader.name} has had their one try at {paper.name}. The GM can allow another from /thievery papers."
        )


def studying(paper: Paper, reader: Doer) -> Studying:
    return Studying(reader.roller, paper.paper_kind, paper.name)


def reading_trial(paper: Paper, reader: Doer) -> Trial:
    """A thief's work takes an Intelligence trial. A script with no known maker takes Intelligence + Thievery."""
    if paper.level is None:
        return reader.sheet.trial(Attribute.INTELLIGENCE, paper.discipline, lucky=reader.lucky)
    countered = counters(reader.sheet.counter_level(paper.discipline), paper.level)
    return reader.sheet.attribute_trial(Attribute.INTELLIGENCE, dominance=countered, lucky=reader.lucky)


def study(records: Records, paper: Paper, reader: Doer, dice: Dice, *, public: bool) -> PaperStudied:
    """One reader's try. A try in public shows the table that the paper exists."""
    reader.spend_luck(records)
    trial = reading_trial(paper, reader)
    result = trial.against(paper.dc).roll(dice)
    passed_as_genuine = isinstance(paper, Forgery) and not paper.exposed and result.verdict is Verdict.FAILURE
    tried = _after_try(paper, reader.character, result.verdict) if reader.character else paper
    if public:
        tried = _shown_to_the_table(tried, seen_through=result.verdict is Verdict.SUCCESS)
    records.save(tried)
    time = None
    if result.verdict is Verdict.SUCCESS and paper.level is None:
        time = time_taken(margin_of(result), dice)
    roll = reader.kept(records, trial, result)
    return PaperStudied(studying(paper, reader), roll, result.verdict, time, passed_as_genuine)


def _shown_to_the_table(paper: Paper, *, seen_through: bool) -> Paper:
    """Ruling: a forgery made in secret is just a document to the table until somebody spots it in public."""
    if isinstance(paper, Forgery):
        return replace(paper, public=True, undoubted=not (paper.exposed or seen_through))
    return replace(paper, public=True)


def _after_try(paper: Paper, reader: Character, verdict: Verdict) -> Paper:
    if verdict is Verdict.SUCCESS:
        return replace(paper, known_to=(*paper.known_to, reader.id))
    return replace(paper, missed_by=(*paper.missed_by, reader.id))


def rule_on(records: Records, paper: Paper, ruling: PaperRuling) -> list[Character]:
    """Gives the characters who are sent word of it."""
    can_be_told = not records.is_hidden(paper)
    match ruling:
        case PaperRuling.RETRY:
            records.save(replace(paper, missed_by=()))
            if can_be_told:
                return notices.send(records, paper.missed_by, Tidings.ANOTHER_TRY, paper.name)
        case PaperRuling.PUBLISH:
            records.save(_shown_to_the_table(paper, seen_through=False))
        case PaperRuling.REMOVE:
            records.delete(paper)
            if can_be_told:
                return notices.send(records, paper.handled_by, Tidings.REMOVED, paper.name)
    return []
