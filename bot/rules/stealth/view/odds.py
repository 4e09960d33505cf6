"""The odds before a roll. A GM gets the true ones. A player knows no observer's numbers, and gets a range of them."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from fractions import Fraction
from typing import TypeAlias

from bot.core.checks import Check, Score, V, odds_of_worst
from bot.core.records import Records
from bot.core.views import View
from bot.core.world import Viewer
from bot.rules.stealth import contests, play, sheets
from bot.rules.stealth.contests import Attempt
from bot.rules.stealth.records import StealthSheet
from bot.rules.stealth.scenes import Scene
from bot.rules.stealth.terms import Ability, Ruse, Search, Setting, Verdict

_SPREAD = 3
"""How far the guesses lie to either side of an even match."""
_AVERAGE_THROW = 7


class Chances(View, frozen=True):
    against: str
    odds: Mapping[Enum, Fraction]


class ContestOdds(View, frozen=True):
    actor: str
    ability: Ability | None
    """None for a distraction."""
    setting: Setting
    overall: Mapping[Enum, Fraction]
    each: tuple[Chances, ...]
    ordinary: tuple[str, ...]
    """Who would roll with ordinary numbers."""


class SearchOdds(View, frozen=True):
    actor: str
    each: tuple[Chances, ...]
    ordinary: tuple[str, ...]


class Unknown(Enum):
    """The number that a player has to guess at."""

    AWARENESS = auto()
    WILLPOWER = auto()
    HIDING_TOTAL = auto()


class GuessedOdds(View, frozen=True):
    actor: str
    unknown: Unknown
    sneaking: bool
    each: tuple[Chances, ...]


OddsView: TypeAlias = ContestOdds | SearchOdds | GuessedOdds


def attempt_odds(records: Records, scene: Scene, attempt: Attempt, viewer: Viewer) -> OddsView:
    if viewer.is_gm and scene.observers:
        checks = play.attempt_checks(records, scene, attempt)
        return _known(records, scene, attempt.ability, checks, odds_of_worst(checks))
    sheet = sheets.numbers(records, scene.actor)

    def against(awareness: int) -> Check[Verdict]:
        return attempt.against(sheet, StealthSheet(awareness))

    return _guessed(scene, Unknown.AWARENESS, sheet.awareness, against, sneaking=attempt.ability is Ability.SNEAK)


def ruse_odds(records: Records, scene: Scene, viewer: Viewer) -> OddsView:
    if viewer.is_gm:
        checks = play.ruse_checks(records, scene)
        return _known(records, scene, None, checks, contests.odds_of_any_distraction(checks))
    sheet = sheets.numbers(records, scene.actor)

    def against(willpower: int) -> Check[Ruse]:
        return contests.ruse(sheet, StealthSheet(0, willpower=willpower))

    return _guessed(scene, Unknown.WILLPOWER, sheet.willpower, against)


def search_odds(records: Records, scene: Scene, modifier: int, viewer: Viewer) -> OddsView:
    side = play.searching(records, scene.actor, modifier)
    if viewer.is_gm:
        certain: dict[Enum, Fraction] = {Search.FOUND: Fraction(1)}
        each = [Chances(hidden.what(records), certain) for hidden in play.known(records, scene)]
        for hidden in play.unsearched(records, scene):
            each.append(_chances(hidden.what(records), play.search_check(side, hidden)))
        if each:
            return SearchOdds(scene.actor.name, tuple(each), _ordinary(records, scene))

    def against(total: int) -> Check[Search]:
        return contests.search(side, Score(total))

    return _guessed(scene, Unknown.HIDING_TOTAL, side.bonus + _AVERAGE_THROW, against)


def _known(
    records: Records, scene: Scene, ability: Ability | None, checks: Sequence[Check[V]], overall: Mapping[V, Fraction]
) -> ContestOdds:
    each = tuple(_chances(observer.name, check) for observer, check in zip(scene.observers, checks, strict=True))
    return ContestOdds(scene.actor.name, ability, scene.setting, dict(overall.items()), each, _ordinary(records, scene))


def _ordinary(records: Records, scene: Scene) -> tuple[str, ...]:
    return tuple(one.name for one in (scene.actor, *scene.observers) if sheets.numbers(records, one).ordinary)


def _guessed(
    scene: Scene, unknown: Unknown, even_match: int, against: Callable[[int], Check[V]], *, sneaking: bool = False
) -> GuessedOdds:
    guesses = (even_match - _SPREAD, even_match, even_match + _SPREAD)
    each = tuple(_chances(str(guess), against(guess)) for guess in guesses)
    return GuessedOdds(scene.actor.name, unknown, sneaking, each)


def _chances(against: str, check: Check[V]) -> Chances:
    return Chances(against, dict(check.odds().items()))
