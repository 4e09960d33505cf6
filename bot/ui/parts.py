"""Further entries in the journal, for a turn that makes rolls with different owners or audiences."""

import dataclasses
import secrets

from msgspec import json
from msgspec.structs import replace

from bot.core.dice import WatchedDice
from bot.ui.turn import Turn
from data import journal


def begin(turn: Turn, user: str, name: str) -> Turn:
    """A turn in which to make one roll, which is this person's. It is undone along with the whole."""
    # Requests' ids are positive, so this is never taken for one that has acted already.
    key = -(2**62 + secrets.randbits(61))
    entry = replace(turn.entry, id=key, user=user, user_name=name, part_of=turn.entry.id)
    return dataclasses.replace(turn, entry=entry, dice=WatchedDice(turn.dice))


async def finish(part: Turn) -> None:
    await journal.add(part.db, [replace(part.entry, faces=json.encode(part.dice.drawn).decode())])
