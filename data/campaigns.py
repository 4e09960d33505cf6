"""Servers, their campaigns, and each campaign's GMs and channels. Every look-up is confined to one server."""

from collections.abc import Sequence

from msgspec import Struct

from data import deletion
from data.store import Db, Row

SOLO = "solo"
"""How the id of a solo game's campaign begins. It is kept among its player's own campaigns, and listed nowhere."""

_SELECT = """
    SELECT id, name, is_default, channel, (SELECT group_concat(user) FROM gms WHERE campaign = campaigns.id),
        (SELECT channel FROM logs WHERE campaign = campaigns.id), is_trial
    FROM campaigns WHERE server = ?1
"""


class Campaign(Struct, frozen=True):
    id: str
    name: str
    is_default: bool
    channel: int | None
    """Where it was started. None until it has had a GM."""
    gms: tuple[str, ...] = ()
    log: int | None = None
    """The channel that gets a copy of its public results."""
    is_trial: bool = False
    """It was begun by trying a game out, so whoever will run the server's real one can still start in its place."""

    @property
    def is_solo(self) -> bool:
        return self.id.startswith(SOLO)


def _campaign(row: Row) -> Campaign:
    key, name, is_default, channel, gms, log, is_trial = row
    people = tuple(sorted(gms.split(","))) if gms else ()
    return Campaign(key, name, bool(is_default), channel, people, log, bool(is_trial))


async def at(db: Db, server: int, places: Sequence[int]) -> Campaign | None:
    """The campaign bound to the first of these places that has one, or else the server's default."""
    bound = "".join(
        f"(SELECT campaign FROM bindings WHERE server = ?1 AND place = ?{n}), " for n in range(2, len(places) + 2)
    )
    default = "(SELECT id FROM campaigns WHERE server = ?1 AND is_default)"
    row = await db.one(f"{_SELECT} AND id = coalesce({bound}{default}, NULL)", server, *places)
    return _campaign(row) if row else None


async def get(db: Db, server: int, campaign: str) -> Campaign | None:
    row = await db.one(f"{_SELECT} AND id = ?2", server, campaign)
    return _campaign(row) if row else None


async def in_server(db: Db, server: int) -> list[Campaign]:
    rows = await db.all(f"{_SELECT} AND id NOT LIKE '{SOLO}%' ORDER BY is_default DESC, name", server)
    return [_campaign(row) for row in rows]


async def solo_games(db: Db, user: int) -> list[Campaign]:
    """The newest first."""
    return [_campaign(row) for row in await db.all(f"{_SELECT} AND id LIKE '{SOLO}%' ORDER BY rowid DESC", user)]


async def create(db: Db, server: int, campaign: Campaign, *, personal: bool) -> None:
    await db.run("INSERT OR IGNORE INTO servers (id, personal) VALUES (?, ?)", server, personal)
    await db.run(
        "INSERT INTO campaigns (id, server, name, is_default, channel) VALUES (?, ?, ?, ?, ?)",
        campaign.id,
        server,
        campaign.name,
        campaign.is_default,
        campaign.channel,
    )
    await _add_gms(db, campaign)


async def update(db: Db, campaign: Campaign) -> None:
    await db.run(
        "UPDATE campaigns SET name = ?, is_default = ?, channel = ?, is_trial = ? WHERE id = ?",
        campaign.name,
        campaign.is_default,
        campaign.channel,
        campaign.is_trial,
        campaign.id,
    )
    await db.run("DELETE FROM gms WHERE campaign = ?", campaign.id)
    await _add_gms(db, campaign)


async def _add_gms(db: Db, campaign: Campaign) -> None:
    await db.run_each("INSERT INTO gms VALUES (?, ?)", ((campaign.id, gm) for gm in campaign.gms))


async def set_log(db: Db, campaign: str, channel: int | None) -> None:
    await db.run("DELETE FROM logs WHERE campaign = ?", campaign)
    if channel is not None:
        await db.run("INSERT INTO logs VALUES (?, ?)", campaign, channel)


async def delete(db: Db, campaign: str) -> None:
    await deletion.discard(db, "id = ?", campaign)
    db.store.later(deletion.clear_away)


async def bind(db: Db, server: int, place: int, campaign: str) -> None:
    await db.run("INSERT OR REPLACE INTO bindings VALUES (?, ?, ?)", server, place, campaign)


async def unbind(db: Db, server: int, place: int) -> bool:
    return bool(await db.all("DELETE FROM bindings WHERE server = ? AND place = ? RETURNING 1", server, place))


async def places(db: Db, campaign: str) -> list[int]:
    return [place for (place,) in await db.all("SELECT place FROM bindings WHERE campaign = ? ORDER BY 1", campaign)]
