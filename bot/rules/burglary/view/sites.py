"""Sites as each viewer knows them: the defences, what has been learnt, and the casing that waits for the GM."""

from collections.abc import Iterable

from bot.core import UserError
from bot.core.records import Records
from bot.core.views import TABLE, View
from bot.core.world import Character, Site, Viewer, name_of
from bot.rules.burglary import casing, sites
from bot.rules.burglary.records import Area, Factor, Inquiry, Intel
from bot.rules.burglary.terms import Method, Security, Weight
from bot.rules.burglary.view import access

_NO_NEWS = "That news is no longer there."


class AreaView(View, frozen=True):
    name: str
    """Empty for the outside."""
    security: Security
    locks: int
    safes: int


class FactorView(View, frozen=True):
    text: str
    area: str
    believed: Weight | None
    """None if it is hidden from the crew."""
    truly: Weight | None
    """None for a viewer who has only the crew's belief."""


class DefencesView(View, frozen=True):
    areas: tuple[AreaView, ...]
    factors: tuple[FactorView, ...]
    reputation: Security | None


class IntelView(View, frozen=True):
    character: str
    site: str
    method: Method | None
    """None for an advantage earned by an earlier job."""
    day: int
    areas: tuple[AreaView, ...]
    factors: tuple[FactorView, ...]
    note: str
    """How they went about it, in their player's words."""


class NewsView(View, frozen=True):
    """A piece of intelligence as it reaches its character, who can plan a job on it."""

    character_id: str
    site_id: str
    intel: IntelView


class InquiryView(View, frozen=True):
    id: str
    character: str
    site: str
    method: Method
    note: str
    answered: bool
    """A clumsy stakeout has its answer already: what is left is whether the guards noticed."""
    defences: DefencesView


def area_views(areas: Iterable[Area]) -> tuple[AreaView, ...]:
    return tuple(AreaView(area.name, area.security, area.locks, area.safes) for area in areas)


def factor_views(factors: Iterable[Factor], viewer: Viewer) -> tuple[FactorView, ...]:
    seen = []
    for factor in factors:
        if viewer.is_gm:
            seen.append(FactorView(factor.text, factor.area, factor.believed, factor.truly))
        elif factor.believed not in (None, Weight.NOTHING):
            seen.append(FactorView(factor.text, factor.area, factor.believed, None))
    return tuple(seen)


def visible_site(records: Records, viewer: Viewer, key: str) -> Site:
    site = records.get(Site, key)
    if site is None or access.is_veiled(records, viewer, site):
        raise UserError("That site is no longer there.")
    return site


def defences(records: Records, viewer: Viewer, site: str) -> DefencesView:
    """A player has only the open standing factors, and only of areas that their characters have learnt of."""
    truth = sites.defences(records, site)
    if viewer.is_gm:
        return DefencesView(area_views(truth.areas), factor_views(truth.factors, viewer), truth.reputation)
    believed = casing.beliefs(records, access.controlled(records, viewer), site)
    heard_of = [factor for factor in truth.factors if casing.heard_of(factor, believed)]
    return DefencesView((), factor_views(heard_of, viewer), None)


def known_areas(records: Records, viewer: Viewer, site: str) -> tuple[AreaView, ...]:
    """The areas that any of the viewer's characters has learnt of."""
    return area_views(casing.beliefs(records, access.controlled(records, viewer), site))


def intelligence(records: Records, viewer: Viewer, site: str) -> list[IntelView]:
    known = casing.known(records, access.controlled(records, viewer), site)
    return [_intel_view(records, viewer, learnt) for learnt in known]


def intel(records: Records, viewer: Viewer, key: str) -> IntelView:
    return _intel_view(records, viewer, _visible_intel(records, viewer, key))


def news(records: Records, viewer: Viewer, key: str) -> NewsView:
    """It has only what the character believes, even when a GM opens it."""
    learnt = _visible_intel(records, viewer, key)
    return NewsView(learnt.character, learnt.site, _intel_view(records, TABLE, learnt))


def _visible_intel(records: Records, viewer: Viewer, key: str) -> Intel:
    """Someone else's news gets the same answer as news that does not exist."""
    learnt = records.get(Intel, key)
    if learnt is None or access.is_veiled(records, viewer, learnt):
        raise UserError(_NO_NEWS)
    if not viewer.controls(records.need(Character, learnt.character)):
        raise UserError(_NO_NEWS)
    return learnt


def _intel_view(records: Records, viewer: Viewer, learnt: Intel) -> IntelView:
    return IntelView(
        character=name_of(records, learnt.character),
        site=records.need(Site, learnt.site).name,
        method=learnt.method,
        day=learnt.day,
        areas=area_views(learnt.areas),
        factors=factor_views(learnt.factors, viewer),
        note=learnt.note,
    )


def inquiry(records: Records, viewer: Viewer, asked: Inquiry) -> InquiryView:
    access.require_gm(viewer)
    return InquiryView(
        id=asked.id,
        character=name_of(records, asked.character),
        site=records.need(Site, asked.site).name,
        method=asked.method,
        note=asked.note,
        answered=asked.answered,
        defences=defences(records, viewer, asked.site),
    )


def true_report(records: Records, viewer: Viewer, asked: Inquiry) -> tuple[AreaView, ...]:
    """What the inquiry would find if nobody lied."""
    access.require_gm(viewer)
    return area_views(casing.the_truth(records, asked))
