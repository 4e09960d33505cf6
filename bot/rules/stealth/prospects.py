"""A crew's exact chances at a site: everyone sneaks past each post with no distraction, and then everyone searches."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from bot.core.checks import odds_of_worst
from bot.core.design import Prospect
from bot.core.records import Records
from bot.core.world import Character, Site
from bot.rules.stealth import contests, marks, play, scenes, sheets
from bot.rules.stealth.contests import Attempt
from bot.rules.stealth.records import Hidden, StealthSheet
from bot.rules.stealth.terms import Ability, Attention, Search, Verdict


class _Watcher(NamedTuple):
    """All of a guard that the odds of one sneak depend on."""

    lead: int
    """Their bonus, less the sneak's."""
    rolls: bool


def things_at(records: Records, site: Site) -> list[Hidden]:
    return [hidden for hidden in marks.hidden_at(records, site.id) if hidden.thing]


def at(records: Records, site: Site, crew: Sequence[Character]) -> list[Prospect]:
    """What one of the crew hid, or has found already, is no obstacle."""
    thieves = [sheets.numbers(records, member) for member in crew]
    surroundings = scenes.surroundings(records, site.id)
    found = []
    for post, guards in scenes.posts(records, site).items():
        chance = sneaking(thieves, [sheets.numbers(records, guard) for guard in guards], surroundings)
        found.append(Prospect(f"Everyone sneaks past {post or 'the guards with no post'}", chance))
    ours = {member.id for member in crew}
    if sought := [thing for thing in things_at(records, site) if ours.isdisjoint([thing.hider, *thing.found_by])]:
        # One throw answers for everything, so whoever finds what is best hidden finds the rest too.
        hardest = max(sought, key=lambda thing: (thing.double_six, thing.total))
        rest = ", and all else that is hidden" if len(sought) > 1 else ""
        found.append(Prospect(f"Somebody finds {hardest.thing}{rest}", finding(thieves, hardest)))
    return found


def sneaking(thieves: Sequence[StealthSheet], guards: Sequence[StealthSheet], surroundings: int) -> Fraction:
    """The chance that every one of them is Unnoticed."""
    attempt = Attempt(Ability.SNEAK, surroundings=surroundings)
    watchers = [contests.watching(guard, guard.attention_now) for guard in guards]
    chance = Fraction(1)
    for thief in thieves:
        bonus = attempt.side(thief).bonus
        chance *= _unnoticed(tuple(sorted(_Watcher(side.bonus - bonus, bool(side.dice)) for side in watchers)))
    return chance


@lru_cache(maxsize=512)
def _unnoticed(watchers: tuple[_Watcher, ...]) -> Fraction:
    checks = []
    for lead, rolls in watchers:
        observer = StealthSheet(lead, attention=Attention.ATTENTIVE if rolls else Attention.INATTENTIVE)
        checks.append(Attempt(Ability.SNEAK).against(StealthSheet(0), observer))
    return odds_of_worst(checks).get(Verdict.UNNOTICED, Fraction(0))


def finding(thieves: Sequence[StealthSheet], hidden: Hidden) -> Fraction:
    checks = [play.search_check(contests.watching(thief, Attention.SEARCHING), hidden) for thief in thieves]
    return 1 - prod((1 - check.odds().get(Search.FOUND, Fraction(0)) for check in checks), start=Fraction(1))
