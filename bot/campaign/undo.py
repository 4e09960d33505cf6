"""Putting back the rows that a journal entry overwrote. It knows nothing of any system."""

import zlib
from bisect import bisect
from collections import Counter
from collections.abc import Iterable
from hashlib import blake2s

import msgspec

from bot.core.errors import UserError
from bot.core.records import Change, Records, Stored
from bot.core.world import Calendar, Character, today
from data.journal import Entry

_SMALL_ROW = 1_000
MOST_DESCRIBED = 100
"""Rows of one kind in a change. More are only counted."""
_ELSEWHERE = "Undo the later change first, in its own channel. If it was somebody's erasure, undo stops here."


class Difference(msgspec.Struct, frozen=True, omit_defaults=True, array_like=True):
    """The way from a row as a command left it back to the row as the command found it."""

    kind: str
    id: str
    left: str = ""
    """A digest of the row that was left. Empty if the row was deleted."""
    version: int = 0
    """The version of the row that was found. 0 if there was none."""
    found: bytes = b""
    """The body that was found, compressed against the one that was left, so that what they share costs nothing."""
    people: tuple[str, ...] = ()
    """The player of a character, or the characters in a secret record, so that erasure can find this."""
    same: tuple[int, int] = (0, 0)
    """How many bytes at the start and at the end of the two bodies are alike, and so are left out of `found`."""

    @classmethod
    def of(cls, change: Change, people: Iterable[str] = ()) -> "Difference":
        version, found, same = 0, b"", (0, 0)
        if change.before:
            before, after = _body(change.before), _body(change.after)
            start = _alike(before, after)
            same = start, _alike(before[start:][::-1], after[start:][::-1])
            packer = zlib.compressobj(wbits=-zlib.MAX_WBITS, zdict=after)
            found = packer.compress(before[start : len(before) - same[1]]) + packer.flush()
            version = change.before.version
        return cls(change.kind, change.id, _digest(change.after), version, found, tuple(sorted(people)), same)

    def leads_back_from(self, row: Stored | None) -> bool:
        return _digest(row) == self.left

    def applied_to(self, left: Stored | None) -> Stored | None:
        if not self.version:
            return None
        body, (start, end) = _body(left), self.same
        middle = zlib.decompressobj(wbits=-zlib.MAX_WBITS, zdict=body).decompress(self.found)
        return Stored(self.version, (body[:start] + middle + body[len(body) - end :]).decode())


def _alike(one: bytes, other: bytes) -> int:
    """The length of what they both begin with."""
    return bisect(range(min(len(one), len(other))), False, key=lambda at: one[: at + 1] != other[: at + 1])


class _Kept(msgspec.Struct, rename={"rows": "r"}):
    rows: list[Difference]


def _packer(change: Change) -> "zlib._Compress":
    """A removal may delete thousands of small rows, which are slow to pack one by one and hardly shrink."""
    if change.after is None and len(_body(change.before)) < _SMALL_ROW:
        return zlib.compressobj(level=0, wbits=-9, memLevel=1)
    return zlib.compressobj(wbits=-zlib.MAX_WBITS, zdict=_body(change.after))


def _body(row: Stored | None) -> bytes:
    return row.body.encode() if row else b""


def _digest(row: Stored | None) -> str:
    return blake2s(_body(row), digest_size=5).hexdigest() if row else ""


def encode(records: Records, changes: Iterable[Change]) -> str:
    """What the journal keeps so that these changes can be undone."""
    differences = [Difference.of(change, _people_in(records, change)) for change in changes]
    return msgspec.json.encode(_Kept(differences)).decode()


def _people_in(records: Records, change: Change) -> set[str]:
    people = set()
    for record in records.forms(change):
        if record.secret:
            people |= {key for kind, key in record.links() if kind is Character}
        if isinstance(record, Character) and record.owner:
            people.add(record.owner)
    return people - {change.id}


def differences_of(entry: Entry) -> list[Difference]:
    kept: _Kept | list[Change] = msgspec.json.decode(entry.overwritten or "[]", type=_Kept | list[Change])
    if isinstance(kept, _Kept):
        return kept.rows
    # Release 0.1.0 kept both rows whole.
    return [Difference.of(change) for change in kept]


def restore(records: Records, entry: Entry) -> None:
    differences = differences_of(entry)
    _put_back(records, differences)
    _require_sound(records, differences)


def _put_back(records: Records, differences: Iterable[Difference]) -> None:
    for difference in differences:
        now = records.stored(difference.kind, difference.id)
        if not difference.leads_back_from(now):
            noun = records.kinds[difference.kind].noun
            raise UserError(f"A {noun} in that change has changed again since. {_ELSEWHERE}")
        records.put(difference.kind, difference.id, difference.applied_to(now))


def _require_sound(records: Records, differences: Iterable[Difference]) -> None:
    if problem := records.problem_near([(difference.kind, difference.id) for difference in differences]):
        raise UserError(f"Undoing that would break a {problem[0].noun} that came later. {_ELSEWHERE}")


def effects(records: Records, entry: Entry) -> list[str]:
    """What undoing the entry would do, in plain text for a GM. A huge change is checked only once it is undone."""
    differences, restored = differences_of(entry), records.copy()
    counts = Counter(difference.kind for difference in differences)
    many = {kind: count for kind, count in counts.items() if count > MOST_DESCRIBED}
    try:
        _put_back(restored, differences)
        if not many:
            _require_sound(restored, differences)
    except UserError as obstacle:
        return [str(obstacle)]
    described = [_effect(records, restored, difference) for difference in differences if difference.kind not in many]
    counted = [f"Also puts back {count:,} records, each a {records.kinds[kind].noun}" for kind, count in many.items()]
    return described + counted


def _effect(now: Records, restored: Records, difference: Difference) -> str:
    kind = now.kinds[difference.kind]
    if kind is Calendar:
        return f"Goes back to day {today(restored)}"
    present = now.get(kind, difference.id)
    if present is None:
        return f"Brings back {restored.need(kind, difference.id).describe(restored)}"
    if not difference.version:
        return f"Removes {present.describe(now)}"
    return f"Takes back the change to {present.describe(now)}"
