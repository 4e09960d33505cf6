"""What rolls leave behind, and the GM can overrule: awareness, distractions and hiding places."""

from collections.abc import Collection

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.names import fold
from bot.core.records import Records, but
from bot.core.world import Character
from bot.rules.stealth import sheets
from bot.rules.stealth.records import Aware, Distraction, Hidden

MAX_HIDDEN = 50
"""Things that one character has hidden."""


def awareness(records: Records, observer: str, of: str) -> list[Aware]:
    return [pair for pair in records.all(Aware) if pair.observer == observer and pair.of == of]


def notice(records: Records, observer: str, of: str, *, public: bool = False) -> None:
    if observer == of:
        return
    pairs = awareness(records, observer, of) or [Aware(observer, of)]
    records.save(*(replace(pair, public=pair.public or public) for pair in pairs))


def make_secret(records: Records, observer: str, of: str) -> None:
    """After a secret roll that might have shaken them off, the table cannot tell whether they are still aware."""
    records.save(*(replace(pair, public=False) for pair in awareness(records, observer, of)))


def lose_track(records: Records, observer: str, of: str) -> None:
    """They no longer know where that character is hiding either, and may search afresh."""
    records.delete(*awareness(records, observer, of))
    records.save(*(_forgotten_by(hidden, observer) for hidden in hiding_places_of(records, of)))


def calm(records: Records, observers: Collection[str]) -> None:
    """These observers lose track of everyone, are no longer distracted, and go back to their own attention."""
    records.delete(*(pair for pair in records.all(Aware) if pair.observer in observers))
    records.delete(*(distraction for distraction in records.all(Distraction) if distraction.observer in observers))
    for hidden in records.all(Hidden):
        if hidden.being:
            for observer in {*hidden.tried_by, *hidden.found_by}.intersection(observers):
                records.save(_forgotten_by(records.need(Hidden, hidden.id), observer))
    for observer in observers:
        sheets.settle(records, observer)


def _forgotten_by(hidden: Hidden, observer: str) -> Hidden:
    return replace(
        hidden,
        tried_by=but(hidden.tried_by, observer),
        found_by=but(hidden.found_by, observer),
        found_openly=but(hidden.found_openly, observer),
    )


def distractions_of(records: Records, observer: Character) -> list[Distraction]:
    return [distraction for distraction in records.all(Distraction) if distraction.observer == observer.id]


def helping(records: Records, actor: Character, observer: Character) -> list[Distraction]:
    useful = [distraction for distraction in distractions_of(records, observer) if distraction.helps(actor)]
    return [distraction for distraction in useful if not _waits_offstage(records, distraction.by, observer.site)]


def _waits_offstage(records: Records, character: str | None, site: str | None) -> bool:
    """Hidden prep takes no part in a roll, even a GM's. The guards of a hidden site do in rolls made there."""
    found = records.get(Character, character)
    if found is None:
        return False
    return found.hidden or (records.is_hidden(found) and found.site != site)


def best_help(records: Records, actor: Character, observer: Character) -> int:
    # Ruling: distractions do not add up.
    return max((distraction.bonus for distraction in helping(records, actor, observer)), default=0)


def use_up_help(records: Records, actor: Character, observer: Character) -> None:
    for distraction in helping(records, actor, observer):
        records.save(replace(distraction, used_by=(*distraction.used_by, actor.id)))


def add_distraction(records: Records, new: Distraction) -> None:
    """The same maker's weaker distractions of that observer are dropped, which keeps their number down."""
    for old in records.all(Distraction):
        outdone = old.observer == new.observer and old.by == new.by and old.bonus <= new.bonus
        # If a secret ruse removed one that the table saw, the table could tell that it had worked.
        would_show = old.public and not new.public
        if outdone and not would_show:
            records.delete(old)
    records.save(new)


def set_distraction(records: Records, observer: Character, bonus: int) -> None:
    records.delete(*distractions_of(records, observer))
    if bonus:
        records.save(Distraction(observer.id, bonus))


def hidden_things(records: Records) -> list[Hidden]:
    return sorted(records.all(Hidden), key=lambda hidden: (fold(hidden.what(records)), hidden.total))


def hidden_at(records: Records, site: str | None) -> list[Hidden]:
    return [hidden for hidden in hidden_things(records) if hidden.site == site]


def findable_at(records: Records, site: str | None) -> list[Hidden]:
    return [hidden for hidden in hidden_at(records, site) if not _waits_offstage(records, hidden.being, site)]


def hiding_places_of(records: Records, being: str) -> list[Hidden]:
    """One at most. It may be at a site that the players do not know of."""
    return [hidden for hidden in records.all_even_hidden(Hidden) if hidden.being == being]


def stash(records: Records, hidden: Hidden) -> Hidden | None:
    """Hiding a being, or a thing of one's own at the same site, replaces its earlier hiding place, which is given."""
    earlier = [other for other in records.all_even_hidden(Hidden) if _is_the_same(hidden, other)]
    records.delete(*earlier)
    by_this_hider = [other for other in records.all(Hidden) if other.hider == hidden.hider]
    if hidden.hider and len(by_this_hider) >= MAX_HIDDEN:
        raise UserError(f"A character can have {MAX_HIDDEN} things hidden at once. The GM can clear some.")
    records.save(hidden)
    return earlier[0] if earlier else None


def _is_the_same(one: Hidden, other: Hidden) -> bool:
    if one.being or other.being:
        return one.being == other.being
    return one.hider == other.hider and one.site == other.site and fold(one.thing) == fold(other.thing)


def leave_hiding(records: Records, character: Character) -> Hidden | None:
    """Gives the hiding place that they left, if they had one."""
    left = hiding_places_of(records, character.id)
    records.delete(*left)
    return left[0] if left else None


def see(records: Records, observer: str, hidden: Hidden, *, public: bool) -> None:
    """The observer now knows where it is."""
    hidden = records.need(Hidden, hidden.id)
    hidden = replace(hidden, found_by=(*but(hidden.found_by, observer), observer))
    if public:
        hidden = replace(hidden, found_openly=(*but(hidden.found_openly, observer), observer))
    records.save(hidden)
    if hidden.being:
        notice(records, observer, hidden.being, public=public)


def allow_another_try(records: Records, hidden: Hidden) -> None:
    records.save(replace(hidden, tried_by=(), found_by=(), found_openly=()))
