"""What is stored about one person, across every server, and its erasure."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime

import msgspec

from bot.core.records import Change, Record, Records, new_id
from bot.core.text import plain
from bot.core.world import Character, Viewer
from data import chronicle, deletion, drafts, journal, macros, privacy, records
from data.store import Db, Row, Store

MOST_ENTRIES = 10_000
_AT_ONCE = 50
"""Entries that are put into words before other commands get a turn."""
_INDENTATION = 60
"""Bytes that laying out the file adds to each command, at most."""

ResultOf = Callable[[journal.Entry, Viewer], str | None]
"""Gives the text of a roll, if the viewer may see it."""


class Part(msgspec.Struct):
    campaign: str
    gm: bool
    records: list[dict[str, Record]]
    last_recap: datetime | None = None


class Command(msgspec.Struct):
    time: datetime
    command: str
    your_name: str
    result: str | None


class Screen(msgspec.Struct):
    command: str
    answers: Mapping[str, str]


class Dossier(msgspec.Struct, omit_defaults=True):
    user: str
    saved_rolls: dict[str, str]
    campaigns: list[Part]
    commands_stored: int
    latest_commands: list[Command]
    screens: list[Screen] = msgspec.field(default_factory=list)


async def dossier(db: Db, user: str, kinds: Sequence[type[Record]], result_of: ResultOf, largest: int) -> Dossier:
    """As a player sees it: a blind roll's result and the GM's notes on a character are the GM's.

    It has as many of the latest commands as keep its file within `largest` bytes.
    """
    parts = []
    for campaign, name, is_gm in await privacy.campaigns_of(db, user):
        loaded = Records(kinds, await _rows(db, campaign, kinds))
        theirs = await asyncio.to_thread(_characters_and_sheets, loaded, user)
        looked = await chronicle.last_recap_time(db, campaign, user)
        last_recap = datetime.fromtimestamp(looked, UTC) if looked else None
        parts.append(Part(name, bool(is_gm), [{record.kind: record} for record in theirs], last_recap))
    found = Dossier(user, dict(await macros.of(db, user)), parts, await privacy.count_entries(db, user), [])
    found.screens = [Screen(draft.command, draft.answers) for draft in await drafts.of(db, user) if draft.answers]
    room = largest - len(as_file(found))
    async for entries in journal.latest_by_user(db, user, MOST_ENTRIES, _AT_ONCE):
        for entry in entries:
            result = result_of(entry, Viewer(user, is_gm=False))
            time = datetime.fromtimestamp(entry.at, UTC)
            command = Command(time, entry.command, entry.user_name, result and plain(result))
            room -= len(msgspec.json.encode(command)) + _INDENTATION
            if room < 0:
                return found
            found.latest_commands.insert(0, command)
    return found


def as_file(found: Dossier) -> bytes:
    return msgspec.json.format(msgspec.json.encode(found))


def _characters_and_sheets(loaded: Records, user: str) -> list[Record]:
    characters = _owned(loaded, user)
    if not characters:
        return []
    doomed, _ = loaded.dependents(*characters)
    known = [record for record in doomed if not record.secret and not loaded.is_hidden(record)]
    return [*characters, *sorted(known, key=lambda record: (record.kind, record.order()))]


async def erase(store: Store, user: str, kinds: Sequence[type[Record]]) -> None:
    """Finish an erasure that `privacy.begin_erasure` has noted. Doing any of this twice is harmless."""
    for campaign, _, _ in await privacy.campaigns_of(store.slow_reader, user):
        async with store.clearing:
            await _erase_from(store, campaign, user, kinds)
    async with store.transaction() as db:
        await privacy.finish_erasure(db, user)
    await deletion.clear_away(store)


async def _erase_from(store: Store, campaign: str, user: str, kinds: Sequence[type[Record]]) -> None:
    """The characters go last, since it is by their ids that the rest is found."""
    await privacy.erase_entries(store, campaign, user)
    rows = await _rows(store.slow_reader, campaign, kinds)
    changes = await asyncio.to_thread(_without_characters, Records(kinds, rows), user)
    position = await privacy.forget_mentions(store, campaign, user, [change.id for change in changes])
    async with store.transaction() as db:
        # The table has played on meanwhile.
        if (now := await _rows(db, campaign, kinds)) != rows:
            changes = _without_characters(Records(kinds, now), user)
        await records.write(db, campaign, changes, new_id())
        await privacy.forget_latest_mentions(db, campaign, user, [change.id for change in changes], position)
        await privacy.erase_part(db, campaign, user)


def _without_characters(loaded: Records, user: str) -> list[Change]:
    if characters := _owned(loaded, user):
        loaded.remove(*characters)
    return loaded.changes()


def _owned(loaded: Records, user: str) -> list[Character]:
    return sorted((one for one in loaded.in_any_order(Character) if one.owner == user), key=Character.order)


async def _rows(db: Db, campaign: str, kinds: Sequence[type[Record]]) -> list[Row]:
    return await records.load(db, campaign, [kind.kind for kind in kinds])
