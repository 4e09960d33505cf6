"""The locks, traps, papers and requests that a viewer knows of. What they do not know of is left out."""

from collections.abc import Iterable

from bot.core import UserError, names
from bot.core.records import Records
from bot.core.views import Roller, View
from bot.core.world import Character, Site, Viewer, name_of
from bot.rules.thievery import papers
from bot.rules.thievery.locks import Lock
from bot.rules.thievery.papers import Code, Paper
from bot.rules.thievery.tasks import Task
from bot.rules.thievery.terms import Condition, DamageType, LockState, PaperKind, PaperRuling, TrapRuling, TrapTier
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
    public: bool
    dc: int | None = None
    known_to: tuple[str, ...] = ()
    missed_by: tuple[str, ...] = ()
    message: str | None = None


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


def lock(lock: Lock, viewer: Viewer) -> LockView:
    return LockView(lock.name, lock.site, lock.state, lock.damage, lock.raised_dc if viewer.is_gm else None)


def known_locks(records: Records, viewer: Viewer) -> list[LockView]:
    return [lock(one, viewer) for one in records.all(Lock)]


def trap(records: Records, trap: Trap, viewer: Viewer, label: str = "") -> TrapView:
    """A trap that the viewer knows of. `label` stands in for its name."""
    design = trap.design
    site = records.get(Site, design.site)
    site_name = site.name if site else None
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
    theirs = _characters_of(records, viewer)
    known: list[TrapView] = []
    for one in records.all(Trap):
        if viewer.is_gm or one.public or any(one.known_to(character) for character in theirs):
            known.append(trap(records, one, viewer, label=names.numbered(one.design.name, known)))
    return known


def known_papers(records: Records, viewer: Viewer, kind: PaperKind | None = None) -> list[PaperView]:
    """One that was made in secret is known only to the GM and to those who have had it in their hands."""
    theirs = {character.id for character in _characters_of(records, viewer)}
    known = []
    for paper in papers.every(records):
        if viewer.is_gm:
            known.append(_whole_paper(records, paper))
        elif paper.public or theirs & {*paper.known_to, *paper.missed_by}:
            known.append(PaperView(paper.id, paper.name, paper.paper_kind, paper.public))
    return [paper for paper in known if kind in (None, paper.kind)]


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
    elif reader.id in (*paper.known_to, *paper.missed_by):
        raise UserError(f"{reader.name} has had their one try at {paper.name}.")


def requests(records: Records, viewer: Viewer) -> list[RequestView]:
    if not viewer.is_gm:
        return []
    return [RequestView(task.id, task.deed(Roller(name_of(records, task.character)))) for task in records.all(Task)]


def laid_traps(records: Records, viewer: Viewer) -> list[LaidTrap]:
    if not viewer.is_gm:
        return []
    return [LaidTrap(one.id, one.design.name, name_of(records, one.setter)) for one in records.all(Trap) if one.setter]


def _whole_paper(records: Records, paper: Paper) -> PaperView:
    return PaperView(
        paper.id,
        paper.name,
        paper.paper_kind,
        paper.public,
        paper.dc,
        known_to=_names(records, paper.known_to),
        missed_by=_names(records, paper.missed_by),
        message=paper.message if isinstance(paper, Code) else None,
    )


def _characters_of(records: Records, viewer: Viewer) -> list[Character]:
    return [character for character in records.all(Character) if character.owner == viewer.user]


def _names(records: Records, characters: Iterable[str]) -> tuple[str, ...]:
    return tuple(name_of(records, character) for character in characters)
