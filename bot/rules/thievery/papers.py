"""Codes and forgeries: made once, against a DC fixed then, and tried once by each reader."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from bot.core import Dice, UserError, names
from bot.core.records import Id, Link, Named, Records, but
from bot.core.text import tidy_prose
from bot.core.views import Roller
from bot.core.world import Character, sheet_of
from bot.rules.thievery.facts import CodeMade, PaperStudied
from bot.rules.thievery.locks import Dc
from bot.rules.thievery.rolling import Doer
from bot.rules.thievery.sheets import Thief, Tier, counters
from bot.rules.thievery.terms import Attribute, PaperKind, PaperRuling, Talent, Verdict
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

    def links(self) -> Iterable[Link]:
        return [(Character, key) for key in (*self.known_to, *self.missed_by)]

    def without(self, gone: str) -> Self | None:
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


def every(records: Records) -> list[Paper]:
    return [*records.all(Code), *records.all(Forgery)]


def forge(records: Records, name: str, forger: Thief, *, public: bool) -> None:
    dc = forger.mastery_dc(Attribute.INTELLIGENCE, Talent.FORGERY)
    records.save(Forgery(name, dc, forger.level_in(Talent.FORGERY), (forger.id,), public=public))


def new_code(
    records: Records, maker: Character, name: str, message: str, *, reader: Character | None, argot: bool, public: bool
) -> Code:
    """A code that its maker, and the reader if there is one, have the key to."""
    sheet = sheet_of(records, Thief, maker)
    name = names.unused_name(name, records.all(Code), Code.noun)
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
        message=tidy_prose(message, MAX_MESSAGE),
        argot=argot,
    )


def encode(records: Records, code: Code, roller: Roller, dice: Dice) -> CodeMade:
    """Ruling: with no trial to beat, making a code takes the slowest Working Time."""
    records.save(code)
    return CodeMade(Encoding(roller, code.name), code.dc, time_taken(0, dice))


def leave_script(records: Records, name: str, message: str, dc: int) -> Code:
    """Writing with no known maker."""
    name = names.unused_name(name, records.all(Code), Code.noun)
    script = Code(name, dc, level=None, message=tidy_prose(message, MAX_MESSAGE))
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
    """One reader's try. A character who tries in public shows the table that the paper exists."""
    reader.spend_luck(records)
    trial = reading_trial(paper, reader)
    result = trial.against(paper.dc).roll(dice)
    if reader.character:
        tried = _after_try(paper, reader.character, result.verdict)
        records.save(replace(tried, public=paper.public or public))
    time = None
    if result.verdict is Verdict.SUCCESS and paper.level is None:
        time = time_taken(margin_of(result), dice)
    return PaperStudied(studying(paper, reader), reader.kept(records, trial, result), result.verdict, time)


def _after_try(paper: Paper, reader: Character, verdict: Verdict) -> Paper:
    if verdict is Verdict.SUCCESS:
        return replace(paper, known_to=(*paper.known_to, reader.id))
    return replace(paper, missed_by=(*paper.missed_by, reader.id))


def rule_on(records: Records, paper: Paper, ruling: PaperRuling) -> None:
    match ruling:
        case PaperRuling.RETRY:
            records.save(replace(paper, missed_by=()))
        case PaperRuling.PUBLISH:
            records.save(replace(paper, public=True))
        case PaperRuling.REMOVE:
            records.delete(paper)
