"""What is written down against characters: their sheets, and the ledger of evidence and debts."""

from bot.core.records import Records
from bot.core.views import View
from bot.core.world import Character, Site, Viewer, name_of
from bot.rules.burglary.records import Aftermath, BurglarySheet
from bot.rules.burglary.terms import Stealth, Trace
from bot.rules.burglary.view import access


class SheetView(View, frozen=True):
    stealth: Stealth
    pick_locks: bool
    safecracker: bool


class AftermathView(View, frozen=True):
    id: str
    trace: Trace
    text: str
    site: str | None
    crew: tuple[str, ...]
    day: int


class LedgerView(View, frozen=True):
    entries: tuple[AftermathView, ...]
    clearable: frozenset[str]
    """The ids of the entries that the viewer may clear."""


def sheet(numbers: BurglarySheet) -> SheetView:
    return SheetView(numbers.stealth, numbers.pick_locks, numbers.safecracker)


def ledger(records: Records, viewer: Viewer) -> LedgerView:
    entries = tuple(_entry(records, left) for left in _visible(records, viewer))
    if viewer.is_gm:
        return LedgerView(entries, frozenset(entry.id for entry in entries))
    return LedgerView(entries, frozenset())


def aftermath_of(records: Records, viewer: Viewer, character: Character) -> list[AftermathView]:
    if not viewer.controls(character):
        return []
    return [_entry(records, left) for left in _visible(records, viewer) if character.id in left.crew]


def aftermath_at(records: Records, viewer: Viewer, site: str) -> list[AftermathView]:
    return [_entry(records, left) for left in _visible(records, viewer) if left.site == site]


def new_aftermath(records: Records, viewer: Viewer, left: Aftermath) -> AftermathView:
    access.require_gm(viewer)
    return _entry(records, left)


def own_debts(records: Records, viewer: Viewer) -> list[Aftermath]:
    mine = access.owned(records, viewer)
    debts = [left for left in records.all(Aftermath) if left.trace is Trace.DEBT and mine.intersection(left.crew)]
    return [debt for debt in debts if not _at_a_hidden_site(records, debt)]


def _at_a_hidden_site(records: Records, left: Aftermath) -> bool:
    """An entry outlives its site, so it is not hidden along with it as other records are."""
    site = records.get(Site, left.site)
    return site is not None and site.hidden


def _visible(records: Records, viewer: Viewer) -> list[Aftermath]:
    """Evidence is the GM's secret. A debt is known to those who owe it."""
    return records.all(Aftermath) if viewer.is_gm else own_debts(records, viewer)


def _entry(records: Records, left: Aftermath) -> AftermathView:
    site = records.get(Site, left.site)
    crew = tuple(name_of(records, member) for member in left.crew)
    return AftermathView(left.id, left.trace, left.text, site.name if site else None, crew, left.day)
