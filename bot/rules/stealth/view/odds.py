"""The odds before a roll. A GM gets the true ones. A player knows no observer's numbers, and gets a range of them."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from fractions import Fraction
from typing import TypeAlias

from bot.core.checks import Check, Score, V, odds_of_worst
from bot.core.records import Records
from bot.core.views import View
from bot.core.world import Viewer, sheet_of
from bot.rules.stealth import contests, play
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


class SearchOdds(View, frozen=True):
    actor: str
    each: tuple[Chances, ...]


class Unknown(Enum):
    """The number that a player has to guess at."""

    AWARENESS = auto()
    WILLPOWER = auto()
    HIDING_TOTAL = auto()


class GuessedOdds(View, frozen=True):
    actor: str
    unknown: Unknown
    each: tuple[Chances, ...]


OddsView: TypeAlias = ContestOdds | SearchOdds | GuessedOdds


def attempt_odds(records: Records, scene: Scene, attempt: Attempt, viewer: Viewer) -> OddsView:
    if viewer.is_gm and scene.observers:
        return _known(scene, attempt.ability, play.attempt_checks(records, scene, attempt))
    sheet = sheet_of(records, StealthSheet, scene.actor)

    def against(awareness: int) -> Check[Verdict]:
        return attempt.against(sheet, StealthSheet(awareness))

    return _guessed(scene, Unknown.AWARENESS, sheet.awareness, against)


def ruse_odds(records: Records, scene: Scene, viewer: Viewer) -> OddsView:
    if viewer.is_gm:
        return _known(scene, None, play.ruse_checks(records, scene))
    sheet = sheet_of(records, StealthSheet, scene.actor)

    def against(willpower: int) -> Check[Ruse]:
        return contests.ruse(sheet, StealthSheet(0, willpower=willpower))

    return _guessed(scene, Unknown.WILLPOWER, sheet.willpower, against)


def search_odds(records: Records, scene: Scene, modifier: int, viewer: Viewer) -> OddsView:
    side = play.searching(records, scene.actor, modifier)
    if viewer.is_gm and (things := play.unsearched(records, scene)):
        each = tuple(_chances(hidden.what(records), play.search_check(side, hidden)) for hidden in things)
        return SearchOdds(scene.actor.name, each)

    def against(total: int) -> Check[Search]:
        return contests.search(side, Score(total))

    return _guessed(scene, Unknown.HIDING_TOTAL, side.bonus + _AVERAGE_THROW, against)


def _known(scene: Scene, ability: Ability | None, checks: Sequence[Check[V]]) -> ContestOdds:
    each = tuple(_chances(observer.name, check) for observer, check in zip(scene.observers, checks, strict=True))
    return ContestOdds(scene.actor.name, ability, scene.setting, dict(odds_of_worst(checks).items()), each)


def _guessed(scene: Scene, unknown: Unknown, even_match: int, against: Callable[[int], Check[V]]) -> GuessedOdds:
    guesses = (even_match - _SPREAD, even_match, even_match + _SPREAD)
    return GuessedOdds(scene.actor.name, unknown, tuple(_chances(str(guess), against(guess)) for guess in guesses))


def _chances(against: str, check: Check[V]) -> Chances:
    return Chances(against, dict(check.odds().items()))
