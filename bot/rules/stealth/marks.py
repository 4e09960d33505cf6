"""What rolls leave behind, and the GM can overrule: awareness, distractions and hiding places."""

from collections.abc import Collection

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.names import fold
from bot.core.records import Records
from bot.core.world import Character, sheet_of
from bot.rules.stealth.records import Aware, Distraction, Hidden, StealthSheet
from bot.rules.stealth.terms import Attention

MAX_HIDDEN = 50
"""Things that one character has hidden."""


def awareness(records: Records, observer: str, of: str) -> list[Aware]:
    return [pair for pair in records.all(Aware) if pair.observer == observer and pair.of == of]


def notice(records: Records, observer: str, of: str) -> None:
    if observer != of and not awareness(records, observer, of):
        records.save(Aware(observer, of))


def lose_track(records: Records, observer: str, of: str) -> None:
    records.delete(*awareness(records, observer, of))


def put_on_guard(records: Records, observer: Character) -> bool:
    """Set one of the GM's characters searching, and give whether it did. A player decides for their own."""
    if observer.owner is not None:
        return False
    records.save(replace(sheet_of(records, StealthSheet, observer), attention=Attention.SEARCHING))
    return True


def calm(records: Records, observers: Collection[str]) -> None:
    """These observers forget whom they noticed, are no longer distracted, and stop searching."""
    records.delete(*(pair for pair in records.all(Aware) if pair.observer in observers))
    records.delete(*(distraction for distraction in records.all(Distraction) if distraction.observer in observers))
    for sheet in records.all(StealthSheet):
        if sheet.id in observers and sheet.attention is Attention.SEARCHING:
            records.save(replace(sheet, attention=Attention.ATTENTIVE))


def distractions_of(records: Records, observer: Character) -> list[Distraction]:
    return [distraction for distraction in records.all(Distraction) if distraction.observer == observer.id]


def helping(records: Records, actor: Character, observer: Character) -> list[Distraction]:
    return [distraction for distraction in distractions_of(records, observer) if distraction.helps(actor)]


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


def stash(records: Records, hidden: Hidden) -> None:
    """Hiding a being, or a thing of one's own at the same site, replaces its earlier hiding place."""
    records.delete(*(other for other in records.all(Hidden) if _is_the_same(hidden, other)))
    by_this_hider = [other for other in records.all(Hidden) if other.hider == hidden.hider]
    if hidden.hider and len(by_this_hider) >= MAX_HIDDEN:
        raise UserError(f"A character can have {MAX_HIDDEN} things hidden at once. The GM can clear some.")
    records.save(hidden)


def _is_the_same(one: Hidden, other: Hidden) -> bool:
    if one.being or other.being:
        return one.being == other.being
    return one.hider == other.hider and one.site == other.site and fold(one.thing) == fold(other.thing)


def leave_hiding(records: Records, character: Character) -> None:
    records.delete(*(hidden for hidden in records.all(Hidden) if hidden.being == character.id))


def allow_another_try(records: Records, hidden: Hidden) -> None:
    records.save(replace(hidden, tried_by=(), found_by=()))
