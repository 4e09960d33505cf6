"""2D Stealth in a campaign: attempts, distractions and searches, and the marks that they leave."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple

from msgspec.structs import replace

from bot.core import Dice, UserError
from bot.core.checks import Check, Resolution, Side, Throw, V, worst
from bot.core.names import fold
from bot.core.records import Records
from bot.core.text import listed
from bot.core.world import Character, Site, guards_at, name_of, sheet_of
from bot.rules.stealth import contests
from bot.rules.stealth.contests import Ability, Attempt, Ruse, Search, Verdict
from bot.rules.stealth.records import Attention, Aware, Distraction, Hidden, StealthSheet, Surroundings

MAX_HIDDEN = 50
"""Things that one character has hidden."""


@dataclass(frozen=True)
class Scene:
    """Where an attempt happens, and who is there to see it."""

    site: Site | None
    observers: Sequence[Character]
    post: str = ""
    one: bool = False
    """A single observer was named."""


class Response(NamedTuple, Generic[V]):
    observer: Character
    result: Resolution[V]
    distracted: bool = False
    """By something that the table saw."""
    was_aware: bool = False


@dataclass(frozen=True)
class Contested(Generic[V]):
    """One throw by the actor, without any distraction, and how each observer answered it."""

    throw: Throw
    responses: Sequence[Response[V]]

    @property
    def verdict(self) -> V | None:
        return worst([response.result.verdict for response in self.responses]) if self.responses else None


class Finding(NamedTuple):
    what: str
    result: Resolution[Search]
    public: bool
    """Whether the table may learn of it: of what the GM's characters find, only of player characters."""


def scene(records: Records, actor: Character, site: Site | None, post: str = "", one: Character | None = None) -> Scene:
    """One observer, or else the guards at a site or at one post in it."""
    if one is not None:
        if one.id == actor.id:
            raise UserError(f"{actor.name} cannot be their own observer.")
        if post:
            raise UserError("Give a post or one observer, not both.")
        return Scene(site or records.get(Site, one.site), [one], one=True)
    if post and site is None:
        raise UserError("Give the site that the post is in.")
    guards = [guard for guard in guards_at(records, site) if guard.id != actor.id] if site else []
    if not post:
        return Scene(site, guards)
    if posted := [guard for guard in guards if guard.post and fold(guard.post) == fold(post)]:
        return Scene(site, posted, posted[0].post)
    posts = listed(sorted({guard.post for guard in guards if guard.post}))
    raise UserError(f"No guard stands at that post. {f'The posts are {posts}.' if posts else 'Leave it out.'}")


def surroundings(records: Records, site: Site | None) -> int:
    found = records.get(Surroundings, site.id if site else None)
    return found.modifier if found else 0


def checks(records: Records, actor: Character, where: Scene, attempt: Attempt) -> list[Check[Verdict]]:
    """The actor's attempt against each observer, with the best distraction that they have not used."""
    sheet = sheet_of(records, StealthSheet, actor)
    return [
        attempt.against(
            sheet,
            sheet_of(records, StealthSheet, observer),
            max((distraction.bonus for distraction in _helping(records, actor, observer)), default=0),
        )
        for observer in where.observers
    ]


def make_attempt(records: Records, actor: Character, where: Scene, attempt: Attempt, dice: Dice) -> Contested[Verdict]:
    against = checks(records, actor, where, attempt)
    throw = attempt.side(sheet_of(records, StealthSheet, actor)).throw(dice)
    responses = []
    for observer, check in zip(where.observers, against, strict=True):
        helping = _helping(records, actor, observer)
        records.save(*(replace(distraction, used_by=(*distraction.used_by, actor.id)) for distraction in helping))
        was_aware = bool(_awareness(records, observer.id, actor.id))
        result = check.answer(throw, dice)
        if result.verdict is Verdict.NOTICED:
            set_aware(records, observer.id, actor.id, aware=True)
        elif result.verdict is Verdict.UNCERTAIN:
            _start_searching(records, observer)
        responses.append(Response(observer, result, any(distraction.public for distraction in helping), was_aware))
    if attempt.ability is Ability.SNEAK:
        records.delete(*(hidden for hidden in records.all(Hidden) if hidden.being == actor.id))
    return Contested(throw, responses)


def conceal(
    records: Records,
    hider: Character,
    where: Scene,
    outcome: Contested[Verdict],
    what: Character | str,
    *,
    public: bool,
) -> None:
    """Keep a Hide roll for later searches. Those who noticed it being done know the place already."""
    watchers = tuple(r.observer.id for r in outcome.responses if r.result.verdict is Verdict.NOTICED)
    hidden = Hidden(
        site=where.site.id if where.site else None,
        total=outcome.throw.total,
        double_six=outcome.throw.score.all_top,
        being=what.id if isinstance(what, Character) else None,
        thing=what if isinstance(what, str) else "",
        hider=hider.id,
        found_by=watchers,
        found_openly=watchers if public else (),
    )
    stash(records, hidden)
    for watcher in watchers if hidden.being else ():
        set_aware(records, watcher, hidden.being or "", aware=True)


def stash(records: Records, hidden: Hidden) -> None:
    """Hiding a being, or a thing of one's own at the same site, replaces its earlier hiding place."""

    def identity(one: Hidden) -> object:
        return one.being or (one.hider, one.site, fold(one.thing))

    records.delete(*(other for other in records.all(Hidden) if identity(other) == identity(hidden)))
    if hidden.hider and sum(other.hider == hidden.hider for other in records.all(Hidden)) >= MAX_HIDDEN:
        raise UserError(f"A character can have {MAX_HIDDEN} things hidden at once. The GM can clear some.")
    records.save(hidden)


def ruses(records: Records, actor: Character, where: Scene) -> list[Check[Ruse]]:
    sheet = sheet_of(records, StealthSheet, actor)
    return [contests.ruse(sheet, sheet_of(records, StealthSheet, observer)) for observer in where.observers]


def distract(records: Records, actor: Character, where: Scene, dice: Dice, *, public: bool) -> Contested[Ruse]:
    against = ruses(records, actor, where)
    throw = against[0].actor.throw(dice)
    responses = []
    for observer, check in zip(where.observers, against, strict=True):
        result = check.answer(throw, dice)
        if bonus := contests.distraction_bonus(result):
            # A new ruse makes the same actor's weaker ones pointless, which keeps their number down.
            mine = (d for d in records.all(Distraction) if (d.observer, d.by) == (observer.id, actor.id))
            records.delete(*(d for d in mine if d.bonus <= bonus and d.public <= public))
            records.save(Distraction(observer.id, bonus, actor.id, public))
        responses.append(Response(observer, result))
    return Contested(throw, responses)


def set_distraction(records: Records, observer: Character, bonus: int) -> None:
    records.delete(*(distraction for distraction in records.all(Distraction) if distraction.observer == observer.id))
    if bonus:
        records.save(Distraction(observer.id, bonus))


def searching(records: Records, searcher: Character, modifier: int) -> Side:
    return contests.watching(sheet_of(records, StealthSheet, searcher), Attention.SEARCHING, modifier)


def unsearched(records: Records, searcher: Character, site: Site | None) -> list[Hidden]:
    """What is hidden here that the searcher does not know of and has not had their one try at."""
    return [
        hidden
        for hidden in hidden_things(records)
        if hidden.site == (site.id if site else None)
        and searcher.id not in (hidden.being, hidden.hider, *hidden.tried_by, *hidden.found_by)
    ]


def already_found(records: Records, searcher: Character, site: Site | None, *, for_gm: bool) -> list[str]:
    here = (hidden for hidden in hidden_things(records) if hidden.site == (site.id if site else None))
    return [
        what_is(records, hidden)
        for hidden in here
        if searcher.id in (hidden.found_by if for_gm else hidden.found_openly)
    ]


def locate(
    records: Records, searcher: Character, site: Site | None, modifier: int, dice: Dice, *, public: bool
) -> tuple[Throw, list[Finding]]:
    side = searching(records, searcher, modifier)
    throw = side.throw(dice)
    findings = []
    for hidden in unsearched(records, searcher, site):
        result = contests.search(side, hidden).answer(throw, dice)
        if result.verdict is Search.FOUND:
            openly = (*hidden.found_openly, *[searcher.id] * public)
            records.save(replace(hidden, found_by=(*hidden.found_by, searcher.id), found_openly=openly))
            if hidden.being:
                set_aware(records, searcher.id, hidden.being, aware=True)
        else:
            records.save(replace(hidden, tried_by=(*hidden.tried_by, searcher.id)))
        if result.verdict is Search.UNCERTAIN:
            _start_searching(records, searcher)
        being = records.get(Character, hidden.being)
        findings.append(Finding(what_is(records, hidden), result, bool(searcher.owner or (being and being.owner))))
    return throw, findings


def what_is(records: Records, hidden: Hidden) -> str:
    return name_of(records, hidden.being) if hidden.being else hidden.thing


def hidden_things(records: Records) -> list[Hidden]:
    return sorted(records.all(Hidden), key=lambda hidden: (fold(what_is(records, hidden)), hidden.total))


def set_aware(records: Records, observer: str, of: str, *, aware: bool) -> None:
    known = _awareness(records, observer, of)
    if not aware:
        records.delete(*known)
    elif not known and observer != of:
        records.save(Aware(observer, of))


def _awareness(records: Records, observer: str, of: str) -> list[Aware]:
    return [pair for pair in records.all(Aware) if (pair.observer, pair.of) == (observer, of)]


def _helping(records: Records, actor: Character, observer: Character) -> list[Distraction]:
    return [d for d in records.all(Distraction) if d.observer == observer.id and d.helps(actor)]


def _start_searching(records: Records, observer: Character) -> None:
    # A player decides for their own character.
    if observer.owner is None:
        records.save(replace(sheet_of(records, StealthSheet, observer), attention=Attention.SEARCHING))
