"""Private prep: what keeps a hidden site or character the same as a missing one, and what ends that."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from bot.core import names, world
from bot.core.records import Named, Records
from bot.core.world import Character, Site


def yield_names(records: Records) -> None:
    """Refusing a player a name would show that something hidden has it. So the hidden thing takes a number."""
    claimants: dict[type[Named], dict[str, str]] = defaultdict(dict)
    for change in records.changes():
        kind = records.kinds[change.kind]
        if change.after and issubclass(kind, Named):
            claimants[kind] |= dict.fromkeys(records.need(kind, change.id).unique(), change.id)
    for kind, by_claim in claimants.items():
        for other in filter(records.is_hidden, records.in_any_order(kind)):
            if any(by_claim[claim] != other.id for claim in other.unique() if claim in by_claim):
                records.save(replace(other, name=names.numbered(other.name, records.in_any_order(kind))))


def bring_into_play(records: Records) -> list[Site | Character]:
    """Reveal what a GM has named in a command that the table sees. Gives what was hidden until now."""
    revealed = []
    for record in _named(records):
        revealed += world.reveal(records, record)
    return revealed


def hidden_and_named(records: Records) -> list[str]:
    """The ids of what this command would bring into play, if the table saw it."""
    return list(dict.fromkeys(record.id for record in _named(records) if records.is_hidden(record)))


def name_again(records: Records, keys: Iterable[str]) -> None:
    """Have this command name what an earlier one did, as far as it is still there."""
    for key in keys:
        if record := records.get(Site, key) or records.get(Character, key):
            records.asked_for.append(record)


def _named(records: Records) -> Iterator[Site | Character]:
    for asked_for in records.asked_for:
        for kind, key in [(type(asked_for), asked_for.id), *asked_for.links()]:
            record = records.get(kind, key)
            if isinstance(record, Site | Character):
                yield record
