"""A checked campaign file, in the form in which it waits for its Import button."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec

from bot.campaign import transfer
from bot.core.records import Change, Record

_MOST_NAMED = 8


class Staged(msgspec.Struct):
    changes: list[Change]
    read: Mapping[str, Sequence[str]]


class Checked(NamedTuple):
    """It is made in the worker, and holds few objects so that it is quick to send back."""

    name: str
    rows: str
    """What `unpack` takes."""
    counts: Mapping[str, int]
    """Of records, by their noun."""
    tidied: int
    first_tidied: Sequence[tuple[str, str]]


def check(content: bytes, kinds: Sequence[type[Record]]) -> Checked:
    contents = transfer.read(content, kinds)
    changes = contents.records.changes()
    rows = msgspec.json.encode(Staged(changes, contents.read)).decode()
    counts = Counter(contents.records.kinds[change.kind].noun for change in changes)
    return Checked(contents.name, rows, counts, len(contents.tidied), contents.tidied[:_MOST_NAMED])


def unpack(rows: str) -> Staged:
    if rows.startswith("["):
        # Release 0.1.0 staged the changes alone, and its Import buttons still work.
        return Staged(msgspec.json.decode(rows, type=list[Change]), {})
    return msgspec.json.decode(rows, type=Staged)
