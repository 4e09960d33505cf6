"""The odds that a viewer may know. Where the true number is the GM's, a player gets the odds against several."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Any, TypeAlias

from bot.core import UserError
from bot.core.checks import Check, V, odds_of_worst
from bot.core.records import Records
from bot.core.views import Roller, View
from bot.core.world import Character, Site, Viewer, name_of
from bot.rules.thievery import locks, papers, searches, traps
from bot.rules.thievery.locks import Lock
from bot.rules.thievery.papers import Paper
from bot.rules.thievery.rolling import Doer
from bot.rules.thievery.sheets import numbers_of, onlooker
from bot.rules.thievery.sleights import Watch
from bot.rules.thievery.tasks import Task
from bot.rules.thievery.terms import Breach, Disarming
from bot.rules.thievery.traps import Trap
from bot.rules.thievery.trials import Trial
from bot.rules.thievery.view import deeds

_GUESSED_DCS = (6, 9, 12, 16)
_GUESSED_TIERS = (2, 4, 6)

Chances: TypeAlias = Mapping[Any, Fraction]
"""The chance of each verdict, best first."""


class AgainstDc(View, frozen=True):
    deed: deeds.Deed
    dc: int
    chances: Chances


class AgainstGuessedDcs(View, frozen=True):
    deed: deeds.Deed
    by_dc: Mapping[int, Chances]


class AgainstTraps(View, frozen=True):
    deed: deeds.Searching
    by_trap: tuple[tuple[str, Chances], ...]


class AgainstWatchers(View, frozen=True):
    deed: deeds.Trick
    chances: Chances


class AgainstGuessedWatchers(View, frozen=True):
    by_tier: Mapping[int, Chances]


Odds: TypeAlias = AgainstDc | AgainstGuessedDcs | AgainstTraps | AgainstWatchers | AgainstGuessedWatchers


def quick(deed: deeds.QuickTrial, trial: Trial, dc: int) -> AgainstDc:
    return _known(deed, trial.against, dc)


def task(records: Records, task: Task, given_dc: int | None) -> Odds:
    deed = task.deed(Roller(name_of(records, task.character)))
    trial = task.trial(numbers_of(records, records.need(Character, task.character)))
    if given_dc is None:
        return _guessed(deed, trial.against)
    return _known(deed, trial.against, given_dc)


def picking(lock: Lock, thief: Doer, deed: deeds.Picking, viewer: Viewer) -> Odds:
    trial = locks.breaching_trial(thief, improvised=deed.improvised)
    return _against_gms_dc(deed, lambda dc: locks.breaching(trial, dc, Breach), lock.raised_dc, viewer)


def disarming(trap: Trap, thief: Doer, deed: deeds.Disabling, viewer: Viewer) -> Odds:
    trial = locks.breaching_trial(thief)
    return _against_gms_dc(deed, lambda dc: locks.breaching(trial, dc, Disarming), trap.raised_dc, viewer)


def resisting(trap: Trap, victim: Doer, viewer: Viewer) -> Odds:
    deed = deeds.Stumbling(victim.roller, trap.design.name)
    return _against_gms_dc(deed, traps.resisting_trial(trap, victim).against, trap.dc, viewer)


def study(paper: Paper, reader: Doer, viewer: Viewer) -> Odds:
    if reader.character and not viewer.controls(reader.character):
        raise UserError(f"{reader.character.name}'s luck and odds are the GM's.")
    trial = papers.reading_trial(paper, reader)
    if not viewer.is_gm:
        # Whether the reader has Dominance would give away the maker's level.
        trial = replace(trial, dominance=False)
    return _against_gms_dc(papers.studying(paper, reader), trial.against, paper.dc, viewer)


def search(records: Records, searcher: Doer, site: Site | None, viewer: Viewer) -> Odds:
    deed = searches.searching(searcher, site)
    there = searches.left_to_find(records, searcher, site)
    if not viewer.is_gm or not there:
        return _guessed(deed, searches.plain_trial(searcher).against)
    # A site may have a great many traps, but they differ in few ways.
    chances = cache(lambda trial, dc: trial.against(dc).odds())
    by_trap = [(trap.design.name, chances(searches.noticing_trial(searcher, trap), trap.dc)) for trap in there]
    return AgainstTraps(deed, tuple(by_trap))


def trick(watch: Watch, viewer: Viewer) -> Odds:
    any_is_stored = any(watch.deed.watchers)
    if any_is_stored and not viewer.is_gm:
        return AgainstGuessedWatchers({tier: watch.check(onlooker(tier)).odds() for tier in _GUESSED_TIERS})
    return AgainstWatchers(watch.deed, odds_of_worst([watch.check(watcher.sheet) for watcher in watch.watchers]))


def _against_gms_dc(deed: deeds.Deed, check_at: Callable[[int], Check[V]], dc: int, viewer: Viewer) -> Odds:
    return _known(deed, check_at, dc) if viewer.is_gm else _guessed(deed, check_at)


def _known(deed: deeds.Deed, check_at: Callable[[int], Check[V]], dc: int) -> AgainstDc:
    return AgainstDc(deed, dc, check_at(dc).odds())


def _guessed(deed: deeds.Deed, check_at: Callable[[int], Check[V]]) -> AgainstGuessedDcs:
    return AgainstGuessedDcs(deed, {dc: check_at(dc).odds() for dc in _GUESSED_DCS})
