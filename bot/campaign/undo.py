"""Putting back the rows that a journal entry overwrote. It knows nothing of any system."""

import msgspec

from bot.core.errors import UserError
from bot.core.records import Change, Named, Record, Records, decode
from bot.core.world import Character, Sheet, Site, SiteFacts
from data.journal import Entry


def changes_of(entry: Entry) -> list[Change]:
    return msgspec.json.decode(entry.overwritten or "[]", type=list[Change])


def describe(records: Records, change: Change) -> str:
    """What undoing one change does, in plain text for a GM."""
    stored = change.before or change.after
    assert stored is not None
    record = decode(records.kinds[change.kind], stored)
    verb = "Removes" if change.before is None else "Brings back" if change.after is None else "Restores"
    return f"{verb} {record.noun}{_whose(records, record)}"


def _whose(records: Records, record: Record) -> str:
    if isinstance(record, Named):
        return f": {record.name}"
    owner = records.get(Character, record.id) if isinstance(record, Sheet) else None
    site = records.get(Site, record.id) if isinstance(record, SiteFacts) else None
    return "".join(f": {named.name}" for named in (owner, site) if named)


def restore(records: Records, entry: Entry) -> None:
    changes = changes_of(entry)
    elsewhere = "Undo the later change first, in its own channel. If it was somebody's erasure, undo stops here."
    for change in changes:
        if records.stored(change.kind, change.id) != change.after:
            raise UserError(f"A {records.kinds[change.kind].noun} in that change has changed again since. {elsewhere}")
    for change in changes:
        records.put(change.kind, change.id, change.before)
    if problem := records.problem():
        raise UserError(f"Undoing that would break a {problem[0].noun} that came later. {elsewhere}")
