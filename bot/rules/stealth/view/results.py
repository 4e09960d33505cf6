"""Rolls. Players get the dice of players' characters, and each verdict. Every other number is the GM's."""

from collections.abc import Sequence
from enum import Enum

from msgspec.structs import replace

from bot.core.checks import Thrown, V, worst
from bot.core.views import Roller, View
from bot.core.world import Viewer
from bot.rules.stealth.facts import Answer, Attempted, Finding, QuickRolled, RuseTried, Searched
from bot.rules.stealth.terms import Ability, Attention, Ruse, Search, Setting, Verdict


class QuickView(View, frozen=True):
    roller: Roller
    ability: Ability
    full_speed: bool
    attention: Attention
    dice: Thrown
    against: Thrown
    verdict: Verdict


class AnswerView(View, frozen=True):
    """What anyone may know of one observer's answer."""

    observer: str
    verdict: Enum
    distracted: bool
    """By something that the table saw."""
    dice: Thrown | None
    aware: bool
    """The table knows that they had noticed the actor before, and this roll did not shake them off."""
    shaken_off: bool
    """The table knew that they had noticed the actor, and this roll ended that."""


class WorkingView(View, frozen=True):
    """The numbers behind one observer's answer, and their state of mind."""

    observer: str
    verdict: Enum
    total: int
    against: Thrown
    distraction: int
    gained: int
    was_aware: bool
    lost_track: bool
    now_searching: bool


class ContestView(View, frozen=True):
    verdict: Enum | None
    """The worst of the answers, or for a distraction the best. None if nobody was watching."""
    dice: Thrown | None
    answers: tuple[AnswerView, ...]
    workings: tuple[WorkingView, ...] | None
    ordinary: tuple[str, ...]
    """For a GM: who rolled with ordinary numbers."""


class AttemptView(View, frozen=True):
    roller: Roller
    ability: Ability
    full_speed: bool
    setting: Setting
    contest: ContestView
    other: str
    """Whom the actor hid, if it was someone else."""
    hides_a_thing: bool
    thing: str | None
    earlier_roll_stands: bool
    replaced: int | None
    """For a GM: the total of the hiding place that this roll ended or replaced."""


class RuseView(View, frozen=True):
    roller: Roller
    setting: Setting
    contest: ContestView


class FindingView(View, frozen=True):
    what: str
    total: int
    verdict: Search
    known: bool


class SearchView(View, frozen=True):
    roller: Roller
    setting: Setting
    verdict: Search
    found: tuple[str, ...]
    uneasy: bool
    """The search tied with something."""
    found_earlier: tuple[str, ...]
    """Those of `found` whose place the searcher knew already."""
    things: tuple[str, ...] = ()
    """Those of `found` that are objects."""
    crew_only: bool = False
    """This tells only how the search fared against the players' characters."""
    dice: Thrown | None = None
    findings: tuple[FindingView, ...] | None = None
    now_searching: bool = False
    ordinary: tuple[str, ...] = ()


def quick(fact: QuickRolled, viewer: Viewer) -> QuickView:
    """Whoever rolled typed both sides' numbers, so none of them is secret."""
    return QuickView(fact.roller, fact.ability, fact.full_speed, fact.attention, fact.dice, fact.against, fact.verdict)


def attempt(fact: Attempted, viewer: Viewer) -> AttemptView:
    return AttemptView(
        roller=fact.roller,
        ability=fact.ability,
        full_speed=fact.full_speed,
        setting=fact.setting,
        contest=_contest(fact, fact.answers, viewer),
        other=fact.other,
        hides_a_thing=bool(fact.thing),
        thing=fact.thing if viewer.is_gm else None,
        earlier_roll_stands=viewer.is_gm and fact.earlier_roll_stands,
        replaced=fact.replaced if viewer.is_gm else None,
    )


def ruse(fact: RuseTried, viewer: Viewer) -> RuseView:
    """Ruling: a distraction that works on anyone has worked."""
    contest = _contest(fact, fact.answers, viewer)
    if any(answer.verdict is Ruse.DISTRACTED for answer in fact.answers):
        contest = replace(contest, verdict=Ruse.DISTRACTED)
    return RuseView(fact.roller, fact.setting, contest)


def _contest(fact: Attempted | RuseTried, answers: Sequence[Answer[V]], viewer: Viewer) -> ContestView:
    return ContestView(
        verdict=worst([answer.verdict for answer in answers]) if answers else None,
        dice=fact.dice if viewer.is_gm or fact.by_player else None,
        answers=tuple(_answer(answer) for answer in answers),
        workings=tuple(_working(answer) for answer in answers) if viewer.is_gm else None,
        ordinary=fact.ordinary if viewer.is_gm else (),
    )


def _answer(answer: Answer[V]) -> AnswerView:
    return AnswerView(
        observer=answer.observer,
        verdict=answer.verdict,
        distracted=answer.openly_distracted,
        dice=answer.against if answer.by_player else None,
        aware=answer.openly_aware and answer.was_aware,
        shaken_off=answer.openly_aware and not answer.was_aware,
    )


def _working(answer: Answer[V]) -> WorkingView:
    return WorkingView(
        observer=answer.observer,
        verdict=answer.verdict,
        total=answer.total,
        against=answer.against,
        distraction=answer.distraction,
        gained=answer.gained,
        was_aware=answer.was_aware,
        lost_track=answer.lost_track,
        now_searching=answer.now_searching,
    )


def search(fact: Searched, viewer: Viewer) -> SearchView:
    """For players, a search that finds nothing is the same whether or not anything is there."""
    if viewer.is_gm:
        findings = tuple(FindingView(one.what, one.total, one.verdict, one.known) for one in fact.findings)
        seen = _outcome(fact, fact.findings)
        return replace(
            seen, dice=fact.dice, findings=findings, now_searching=fact.now_searching, ordinary=fact.ordinary
        )
    if fact.by_player:
        return replace(_outcome(fact, fact.findings), dice=fact.dice)
    # Ruling: when one of the GM's characters searches, the table learns only of the players' characters.
    of_the_crew = [finding for finding in fact.findings if finding.of_the_crew]
    return replace(_outcome(fact, of_the_crew), crew_only=True)


def _outcome(fact: Searched, findings: Sequence[Finding]) -> SearchView:
    found = tuple(finding.what for finding in findings if finding.verdict is Search.FOUND)
    uneasy = any(finding.verdict is Search.UNCERTAIN for finding in findings)
    if found:
        verdict = Search.FOUND
    elif uneasy:
        verdict = Search.UNCERTAIN
    else:
        verdict = Search.NOTHING
    found_earlier = tuple(finding.what for finding in findings if finding.known)
    things = tuple(finding.what for finding in findings if finding.is_thing and finding.verdict is Search.FOUND)
    return SearchView(fact.roller, fact.setting, verdict, found, uneasy, found_earlier, things)
