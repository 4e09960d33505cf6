"""What is stored about one person, across every server, and its erasure."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime

import msgspec

from bot.campaign import roster
from bot.core.records import Record, Records
from bot.core.text import plain
from bot.core.world import Viewer
from data import journal, macros, privacy, records
from data.store import Db

MOST_ENTRIES = 10_000

ResultOf = Callable[[journal.Entry, Viewer], str | None]
"""Gives the text of a roll, if the viewer may see it."""


class Part(msgspec.Struct):
    campaign: str
    gm: bool
    records: list[dict[str, Record]]


class Command(msgspec.Struct):
    time: datetime
    command: str
    your_name: str
    result: str | None


class Dossier(msgspec.Struct):
    user: str
    saved_rolls: dict[str, str]
    campaigns: list[Part]
    commands_stored: int
    latest_commands: list[Command]


async def dossier(db: Db, user: str, kinds: Sequence[type[Record]], result_of: ResultOf) -> Dossier:
    """As a player sees it: a blind roll's result and the GM's notes on a character are the GM's."""
    parts = []
    for campaign, name, is_gm in await privacy.campaigns_of(db, user):
        loaded = await _load(db, campaign, kinds)
        theirs = [r for c in roster.owned(loaded, user) for r in (c, *loaded.dependents(c)[0]) if not r.secret]
        parts.append(Part(name, bool(is_gm), [{record.kind: record} for record in theirs]))
    commands = []
    for entry in await journal.by_user(db, user, MOST_ENTRIES):
        result = result_of(entry, Viewer(user, is_gm=False))
        commands.append(
            Command(datetime.fromtimestamp(entry.at, UTC), entry.command, entry.user_name, result and plain(result))
        )
    return Dossier(user, dict(await macros.of(db, user)), parts, await privacy.count_entries(db, user), commands)


async def erase(db: Db, user: str, kinds: Sequence[type[Record]]) -> None:
    for campaign, _, _ in await privacy.campaigns_of(db, user):
        loaded = await _load(db, campaign, kinds)
        characters = roster.owned(loaded, user)
        for character in characters:
            loaded.remove(character)
        changes = loaded.changes()
        await records.write(db, campaign, changes, loaded.new_stamp)
        await privacy.forget_moves(db, campaign, {user, *(change.id for change in changes)})
    await privacy.erase_person(db, user)


async def _load(db: Db, campaign: str, kinds: Sequence[type[Record]]) -> Records:
    return Records(kinds, await records.load(db, campaign, [kind.kind for kind in kinds]))
