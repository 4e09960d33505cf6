"""The locks, traps, papers and requests that a viewer knows of. What they do not know of is left out."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, count

from msgspec.structs import replace

from bot.core import UserError, names
from bot.core.records import Records
from bot.core.views import TABLE, Roller, View
from bot.core.world import Character, Site, Viewer, guards_at, name_of
from bot.rules.thievery import papers
from bot.rules.thievery.locks import Lock
from bot.rules.thievery.notices import Notice, Reminder
from bot.rules.thievery.papers import Code, Forgery, Paper
from bot.rules.thievery.sheets import is_ordinary
from bot.rules.thievery.tasks import Task
from bot.rules.thievery.terms import (
    Condition,
    DamageType,
    LockState,
    PaperKind,
    PaperRuling,
    Tidings,
    TrapRuling,
    TrapTier,
)
from bot.rules.thievery.traps import Trap
from bot.rules.thievery.view.deeds import Undertaking


class LockView(View, frozen=True):
    name: str
    site_id: str | None
    state: LockState
    damage: int
    dc: int | None


class Workings(View, frozen=True):
    """What a trap's setter knows of it, and one who has only noticed it does not."""

    tier: TrapTier
    damage_type: DamageType
    condition: Condition
    dc: int


class TrapView(View, frozen=True):
    id: str
    name: str
    site_id: str | None
    site: str | None
    workings: Workings | None
    damage: int | None
    set_by: str | None = None
    noticed_by: tuple[str, ...] = ()
    missed_by: tuple[str, ...] = ()


class PaperView(View, frozen=True):
    id: str
    name: str
    kind: PaperKind
    secret: bool
    site_id: str | None
    site: str | None
    dc: int | None = None
    known_to: tuple[str, ...] = ()
    missed_by: tuple[str, ...] = ()
    message: str | None = None
    undoubted: bool = False
    """For the GM: the table knows of this forgery, but only as a document."""


class TrapList(View, frozen=True):
    traps: tuple[TrapView, ...]
    rulings: tuple[TrapRuling, ...]
    """Those that the viewer may make."""


class PaperList(View, frozen=True):
    papers: tuple[PaperView, ...]
    rulings: tuple[PaperRuling, ...]
    """Those that the viewer may make."""


class NewCode(View, frozen=True):
    name: str
    dc: int


class Reading(View, frozen=True):
    name: str
    message: str


class RequestView(View, frozen=True):
    """A trial that is waiting for its DC."""

    id: str
    deed: Undertaking


class LaidTrap(View, frozen=True):
    """A trap that a character has set, which the GM may veto."""

    id: str
    name: str
    setter: str


class NoticeView(View, frozen=True):
    id: str
    character: str
    tidings: Tidings
    about: str


class ReminderView(View, frozen=True):
    """One of the GM's characters who has had to make do with ordinary numbers."""

    id: str
    name: str

    @property
    def news(self) -> str:
        """Another system may have news under the same character's id."""
        return f"{self.id}thievery"


class JobView(View, frozen=True):
    """All that the table knows of a site."""

    site_id: str
    name: str
    hook: str
    locks: Mapping[str, str]
    """The name of each one that is still locked, by its id."""
    scripts: tuple[PaperView, ...]
    guards: tuple[str, ...]


def job(records: Records, site: Site) -> JobView:
    locked = [one for one in records.all(Lock) if one.site == site.id and one.state is LockState.LOCKED]
    scripts = tuple(paper for paper in known_papers(records, TABLE, PaperKind.CODE) if paper.site_id == site.id)
    guards = tuple(guard.name for guard in guards_at(records, site))
    return JobView(site.id, site.name, site.description, {one.id: one.name for one in locked}, scripts, guards)


class _Labels:
    """Gives what `names.numbered` would, without going through a long list again for each name in it."""

    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._attempts: dict[str, Iterator[str]] = {}

    def new(self, name: str) -> str:
        if name not in self._attempts:
            stem = name[: names.MAX_NAME - 6].rstrip()
            self._attempts[name] = chain([name], (f"{stem} {number}" for number in count(2)))
        label = next(attempt for attempt in self._attempts[name] if names.fold(attempt) not in self._taken)
        self._taken.add(names.fold(label))
        return label


def lock(lock: Lock, viewer: Viewer) -> LockView:
    return LockView(lock.name, lock.site, lock.state, lock.damage, lock.raised_dc if viewer.is_gm else None)


def known_locks(records: Records, viewer: Viewer) -> list[LockView]:
    return [lock(one, viewer) for one in records.all(Lock)]


def trap(records: Records, trap: Trap, viewer: Viewer, label: str = "") -> TrapView:
    """A trap that the viewer knows of. `label` stands in for its name."""
    design = trap.design
    site_name = _site_name(records, design.site)
    setter = records.get(Character, trap.setter)
    workings = Workings(design.tier, design.damage_type, design.condition, trap.dc)
    if viewer.is_gm:
        return TrapView(
            trap.id,
            label or design.name,
            design.site,
            site_name,
            workings,
            trap.damage,
            set_by=setter.name if setter else None,
            noticed_by=_names(records, trap.noticed_by),
            missed_by=_names(records, trap.missed_by),
        )
    is_theirs = setter is not None and viewer.controls(setter)
    return TrapView(
        trap.id,
        label or design.name,
        design.site,
        site_name,
        workings=workings if is_theirs else None,
        damage=trap.damage if trap.public else None,
    )


def known_traps(records: Records, viewer: Viewer) -> list[TrapView]:
    """Two setters may pick one name, since refusing it would give the first trap away. A viewer sees them numbered."""
    theirs = {character.id for character in _characters_of(records, viewer)}
    labels = _Labels()
    known: list[TrapView] = []
    for one in records.all(Trap):
        if viewer.is_gm or one.public or not theirs.isdisjoint([one.setter, *one.noticed_by]):
            known.append(trap(records, one, viewer, label=labels.new(one.design.name)))
    return known


def known_papers(records: Records, viewer: Viewer, kind: PaperKind | None = None) -> list[PaperView]:
    """Codes, and then forgeries. A viewer who knows of two of one kind with the same name sees them numbered."""
    if kind is None:
        return [*known_papers(records, viewer, PaperKind.CODE), *known_papers(records, viewer, PaperKind.FORGERY)]
    theirs = {character.id for character in _characters_of(records, viewer)}
    there = papers.every(records) if viewer.is_gm else papers.known_by(records, viewer.user)
    known: list[PaperView] = []
    labels = _Labels()
    for paper in there:
        if paper.paper_kind is kind:
            seen = _whole_paper(records, paper) if viewer.is_gm else _paper_in_hand(records, paper, theirs)
            known.append(replace(seen, name=labels.new(paper.name)))
    return known


def trap_list(records: Records, viewer: Viewer) -> TrapList:
    return TrapList(tuple(known_traps(records, viewer)), tuple(TrapRuling) if viewer.is_gm else ())


def paper_list(records: Records, viewer: Viewer) -> PaperList:
    return PaperList(tuple(known_papers(records, viewer)), tuple(PaperRuling) if viewer.is_gm else ())


def new_code(code: Code) -> NewCode:
    """For whoever has just made it, who knows its DC."""
    return NewCode(code.name, code.dc)


def reading(records: Records, code_id: str, viewer: Viewer) -> Reading:
    """A code's message, which is only for the GM and for those who have the key or have broken it."""
    code = records.need(Code, code_id)
    has_the_key = any(papers.has_the_key(records, code, reader) for reader in _characters_of(records, viewer))
    if not viewer.is_gm and not has_the_key:
        raise UserError(f"None of your characters can read {code.name}.")
    return Reading(code.name, code.message)


def require_untried(paper: Paper, reader: Character, viewer: Viewer) -> None:
    """Refuse a second try. Of another's reader, the refusal does not say how the first went: that may be a secret."""
    if viewer.controls(reader):
        papers.require_untried(paper, reader)
    elif reader.id in paper.handled_by:
        raise UserError(f"{reader.name} has had their one try at {paper.name}.")


def require_known_forgery(records: Records, forgery: Forgery, viewer: Viewer) -> None:
    """Otherwise a player could make up readers for a document until one of them saw through it."""
    for seen in known_papers(records, viewer, PaperKind.FORGERY):
        if seen.id == forgery.id and seen.kind is PaperKind.DOCUMENT:
            raise UserError(f"Only a GM can show {seen.name} to somebody with no sheet.")


def requests(records: Records, viewer: Viewer) -> list[RequestView]:
    if not viewer.is_gm:
        return []
    return [RequestView(task.id, task.deed(Roller(name_of(records, task.character)))) for task in records.all(Task)]


def laid_traps(records: Records, viewer: Viewer) -> list[LaidTrap]:
    if not viewer.is_gm:
        return []
    return [LaidTrap(one.id, one.design.name, name_of(records, one.setter)) for one in records.all(Trap) if one.setter]


def news(records: Records, viewer: Viewer) -> list[NoticeView]:
    theirs = {character.id: character.name for character in _characters_of(records, viewer)}
    notices = [notice for notice in records.all(Notice) if notice.character in theirs]
    return [NoticeView(one.id, theirs[one.character], one.tidings, one.about) for one in notices]


def reminders(records: Records, viewer: Viewer) -> list[ReminderView]:
    if not viewer.is_gm:
        return []
    characters = [one for one in records.all(Character) if records.get(Reminder, one.id)]
    return [ReminderView(one.id, one.name) for one in characters if is_ordinary(records, one)]


def _paper_in_hand(records: Records, paper: Paper, readers: set[str]) -> PaperView:
    """What the player of these characters knows of it."""
    site = _site_name(records, paper.site)
    if isinstance(paper, Forgery) and not paper.exposed and readers.isdisjoint(paper.known_to):
        return PaperView(paper.id, paper.name, PaperKind.DOCUMENT, False, paper.site, site)
    return PaperView(paper.id, paper.name, paper.paper_kind, not paper.public, paper.site, site)


def _site_name(records: Records, site_id: str | None) -> str | None:
    site = records.get(Site, site_id)
    return site.name if site else None


def _whole_paper(records: Records, paper: Paper) -> PaperView:
    return PaperView(
        paper.id,
        paper.name,
        paper.paper_kind,
        not paper.public or records.is_hidden(paper),
        paper.site,
        _site_name(records, paper.site),
        paper.dc,
        known_to=_names(records, paper.known_to),
        missed_by=_names(records, paper.missed_by),
        message=paper.message if isinstance(paper, Code) else None,
        undoubted=isinstance(paper, Forgery) and paper.undoubted,
    )


def _characters_of(records: Records, viewer: Viewer) -> list[Character]:
    return [character for character in records.all(Character) if character.owner == viewer.user]


def _names(records: Records, characters: Iterable[str]) -> tuple[str, ...]:
    return tuple(name_of(records, character) for character in characters)
