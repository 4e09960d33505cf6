"""Private prep: what keeps a hidden site or character the same as a missing one, and what ends that."""

from msgspec.structs import replace

from bot.core import names, world
from bot.core.records import Named, Records
from bot.core.world import Character, Site


def yield_names(records: Records) -> None:
    """Refusing a player a name would show that something hidden has it. So the hidden thing takes a number."""
    for change in records.changes():
        kind = records.kinds[change.kind]
        if change.after is None or not issubclass(kind, Named):
            continue
        newcomer, everyone = records.need(kind, change.id), records.in_any_order(kind)
        for other in everyone:
            clashes = other.id != newcomer.id and not set(other.unique()).isdisjoint(newcomer.unique())
            if clashes and records.is_hidden(other):
                records.save(replace(other, name=names.numbered(other.name, everyone)))


def bring_into_play(records: Records) -> list[Site | Character]:
    """Reveal what a GM has named in a command that the table sees. Gives what was hidden until now."""
    revealed = []
    for asked_for in records.asked_for:
        for kind, key in [(type(asked_for), asked_for.id), *asked_for.links()]:
            record = records.get(kind, key)
            if isinstance(record, Site | Character):
                revealed += world.reveal(records, record)
    return revealed
