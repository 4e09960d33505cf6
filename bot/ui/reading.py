"""Whose eyes the journal is read with. What is public is public only to its channel's readers."""

from bot.ui.turn import Turn
from data import journal
from data.journal import Search


async def as_caller(turn: Turn) -> Search:
    rooms = await journal.rooms(turn.db, turn.campaign.id)
    readable = [room for room in rooms if _is_here(turn, room) or turn.access.caller_may_read(room)]
    last_seen_in = {}
    unknown = [room for room in rooms if room not in readable and not turn.access.knows_readers_of(room)]
    if unknown and not turn.is_gm:
        # Whoever used a command in a channel could read it then, whatever Discord keeps from the bot.
        positions = await journal.last_positions(turn.db.store.slow_reader, turn.campaign.id, turn.caller.user)
        last_seen_in = {room: positions[room] for room in unknown if room in positions}
    return Search(turn.campaign.id, turn.caller.user, turn.is_gm, readable, last_seen_in=last_seen_in)


async def as_channel(turn: Turn) -> Search:
    """What everyone who can read the caller's channel may know."""
    rooms = await journal.rooms(turn.db, turn.campaign.id)
    readable = [room for room in rooms if _is_here(turn, room) or turn.access.may_repeat(room, turn.caller.room)]
    return Search(turn.campaign.id, viewer="", is_gm=False, rooms=readable)


def _is_here(turn: Turn, room: int) -> bool:
    """A move that was made from elsewhere is filed under its game's thread, and not under that thread's channel."""
    return room in (turn.caller.room, turn.caller.channel)
