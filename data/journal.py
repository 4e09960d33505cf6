"""The journal: what each command rolled, and which rows it overwrote."""

from msgspec import Struct, structs

from data.store import Db


class Entry(Struct, frozen=True):
    id: int
    """The interaction's id, which lets it act only once."""
    campaign: str
    channel: int
    user: str
    user_name: str
    at: int
    """Seconds since 1970."""
    command: str
    overwritten: str | None = None
    """JSON of each changed row, before and after. None if the command was no move in the game."""
    visibility: str | None = None
    """None if nothing was rolled."""
    text: str = ""
    """The players' view of the roll."""
    secret: str = ""
    """The GMs' view, where it differs."""
    tone: str = ""
    again: str = ""
    """What Roll again rolls."""
    unread: bool = False
    """A secret roll that no GM has looked at."""
    revealed: bool = False


class AlreadyDoneError(Exception):
    """Discord delivered this interaction before."""


_COLUMNS = ", ".join(Entry.__struct_fields__)
_INSERT = (
    f"INSERT INTO journal ({_COLUMNS}) VALUES ({', '.join('?' * len(Entry.__struct_fields__))})"
    " ON CONFLICT (id) DO NOTHING RETURNING 1"
)


async def _select(db: Db, where: str, *parameters: object) -> list[Entry]:
    return [Entry(*row) for row in await db.all(f"SELECT {_COLUMNS} FROM journal WHERE {where}", *parameters)]


async def add(db: Db, entry: Entry) -> None:
    if not await db.all(_INSERT, *structs.astuple(entry)):
        raise AlreadyDoneError


async def in_campaign(db: Db, campaign: str, entry: int) -> Entry | None:
    return next(iter(await _select(db, "id = ? AND campaign = ?", entry, campaign)), None)


async def in_channel(db: Db, channel: int, entry: int) -> Entry | None:
    return next(iter(await _select(db, "id = ? AND channel = ?", entry, channel)), None)


async def unread(db: Db, campaign: str, limit: int) -> list[Entry]:
    return await _select(db, "campaign = ? AND unread ORDER BY position DESC LIMIT ?", campaign, limit)


async def mark_read(db: Db, entry: int) -> None:
    await db.run("UPDATE journal SET unread = false WHERE id = ?", entry)


async def mark_revealed(db: Db, entry: int) -> None:
    await db.run("UPDATE journal SET unread = false, revealed = true WHERE id = ?", entry)
