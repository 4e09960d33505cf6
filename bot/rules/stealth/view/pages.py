"""Sheets, sites and lists. A sheet is for its player and the GMs, surroundings are public, and the rest is secret."""

from collections.abc import Iterable

from bot.core.records import Records
from bot.core.views import View
from bot.core.world import Character, Site, Viewer, name_of, posted_at
from bot.rules.stealth import marks, scenes, sheets
from bot.rules.stealth.records import Aware, Distraction, Hidden, StealthSheet
from bot.rules.stealth.terms import Attention, Setting


class SheetView(View, frozen=True):
    awareness: int
    sneak: int
    hide: int
    swipe: int
    locate: int
    willpower: int
    attention: Attention
    roused: bool
    """A tie has set them searching."""
    ordinary: bool


class DistractionView(View, frozen=True):
    bonus: int
    used_by: tuple[str, ...]


class MindView(View, frozen=True):
    """Whom an observer has noticed, and what distracts them."""

    id: str
    name: str
    aware_of: tuple[str, ...]
    distractions: tuple[DistractionView, ...]
    searching: bool
    """A tie has set them searching."""


class GuardView(View, frozen=True):
    sheet: SheetView
    mind: MindView
    hidden: bool


class HiddenView(View, frozen=True):
    id: str
    what: str
    site: str | None
    total: int
    double_six: bool
    missed_by: tuple[str, ...]
    found_by: tuple[str, ...]


class SiteView(View, frozen=True):
    surroundings: int
    guards: tuple[GuardView, ...] = ()
    hidden: tuple[HiddenView, ...] = ()


class PostView(View, frozen=True):
    name: str
    """Empty for the guards who have no post."""
    guards: tuple[str, ...]


class JobView(View, frozen=True):
    """All that the table knows of a site."""

    site_id: str
    name: str
    hook: str
    surroundings: int
    posts: tuple[PostView, ...]


def job(records: Records, shown: Site) -> JobView:
    posts = scenes.posts(records, shown).items()
    seen = tuple(PostView(post, tuple(guard.name for guard in guards)) for post, guards in posts)
    return JobView(shown.id, shown.name, shown.description, scenes.surroundings(records, shown.id), seen)


def sheet(owner: Character, numbers: StealthSheet, viewer: Viewer) -> SheetView | None:
    return _sheet(numbers) if viewer.controls(owner) else None


def posting(records: Records, character: Character) -> Setting | None:
    """Where a guard stands, which everyone knows. None for anyone else."""
    where = records.get(Site, character.site)
    return Setting(where.name, character.post) if where else None


def site(records: Records, shown: Site, viewer: Viewer) -> SiteView:
    surroundings = scenes.surroundings(records, shown.id)
    if not viewer.is_gm:
        return SiteView(surroundings)
    guards = []
    for guard in posted_at(records, shown.id):
        guards.append(GuardView(_sheet(sheets.numbers(records, guard)), _mind(records, guard), guard.hidden))
    hidden = tuple(_hidden(records, one) for one in marks.hidden_at(records, shown.id))
    return SiteView(surroundings, tuple(guards), hidden)


def minds(records: Records, viewer: Viewer) -> list[MindView]:
    """Everyone who has noticed somebody, is distracted or has been set searching."""
    if not viewer.is_gm:
        return []
    stirred = {pair.observer for pair in records.all(Aware)} | {one.observer for one in records.all(Distraction)}
    stirred |= {numbers.id for numbers in records.all(StealthSheet) if numbers.roused}
    return [_mind(records, character) for character in records.all(Character) if character.id in stirred]


def ordinary_guards(records: Records, viewer: Viewer) -> list[str]:
    """The names of those who have rolled with ordinary numbers, and still have none of their own."""
    if not viewer.is_gm:
        return []
    characters = [records.need(Character, numbers.id) for numbers in records.all(StealthSheet) if numbers.ordinary]
    return sorted(character.name for character in characters if character.owner is None)


def hiding_places(records: Records, viewer: Viewer) -> list[HiddenView]:
    if not viewer.is_gm:
        return []
    return [_hidden(records, hidden) for hidden in marks.hidden_things(records)]


def _sheet(numbers: StealthSheet) -> SheetView:
    return SheetView(
        awareness=numbers.awareness,
        sneak=numbers.sneak,
        hide=numbers.hide,
        swipe=numbers.swipe,
        locate=numbers.locate,
        willpower=numbers.willpower,
        attention=numbers.attention,
        roused=numbers.roused,
        ordinary=numbers.ordinary,
    )


def _mind(records: Records, observer: Character) -> MindView:
    numbers = records.get(StealthSheet, observer.id)
    noticed = [pair.of for pair in records.all(Aware) if pair.observer == observer.id]
    best_first = sorted(marks.distractions_of(records, observer), key=lambda one: one.bonus, reverse=True)
    return MindView(
        id=observer.id,
        name=observer.name,
        aware_of=_names(records, noticed),
        distractions=tuple(DistractionView(one.bonus, _names(records, one.used_by)) for one in best_first),
        searching=numbers is not None and numbers.roused,
    )


def _hidden(records: Records, hidden: Hidden) -> HiddenView:
    where = records.get(Site, hidden.site)
    return HiddenView(
        id=hidden.id,
        what=hidden.what(records),
        site=where.name if where else None,
        total=hidden.total,
        double_six=hidden.double_six,
        missed_by=_names(records, set(hidden.tried_by) - set(hidden.found_by)),
        found_by=_names(records, hidden.found_by),
    )


def _names(records: Records, characters: Iterable[str]) -> tuple[str, ...]:
    """In order of name, since the records behind them are in no order."""
    return tuple(sorted(name_of(records, character) for character in characters))
