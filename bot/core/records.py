"""Game records, and a campaign's worth of them held in memory for the length of one command."""

import secrets
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import Annotated, Any, ClassVar, NamedTuple, Self, TypeAlias, TypeVar, cast

import msgspec
from msgspec import Meta, Struct, field

from bot.core import names
from bot.core.errors import UserError
from bot.core.names import Name

MAX_RECORDS = 5_000
MAX_BYTES = 2_000_000
"""Keeps a campaign quick to load, and its export small enough for Discord."""
_FEW_KEYS = 4
"""Searching the stored text for up to this many ids is quicker than decoding it."""

_natural_order = lru_cache(maxsize=2 * MAX_RECORDS)(names.natural_order)

Id = Annotated[str, Meta(pattern=r"^[a-z0-9]{1,24}\Z")]
Link: TypeAlias = tuple[type["Record"], str]


def new_id() -> str:
    """A random id, so that one seen in a button says nothing about how many records there are."""
    return secrets.token_hex(5)


def but(ids: Iterable[str], gone: str) -> tuple[str, ...]:
    return tuple(key for key in ids if key != gone)


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    """A piece of a record."""


class Record(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One row of a campaign. Undo, export and removal work on any kind through these few members."""

    kind: ClassVar[str]
    """The name that it is stored under, which never changes."""
    noun: ClassVar[str]
    version: ClassVar[int] = 1
    upgrades: ClassVar[Mapping[int, Callable[[dict[str, Any]], dict[str, Any]]]] = {}
    """For each earlier version, what turns its fields into the next version's."""
    secret: ClassVar[bool] = True
    """Whether players must not learn even that such a record exists."""

    id: Id = field(default_factory=new_id)

    @property
    def conceals(self) -> bool:
        """Whether players' commands must do without this record, and all that cannot stand without it."""
        return False

    def links(self) -> Iterable[Link]:
        """Every record that this one refers to."""
        return ()

    def without(self, gone: str) -> Self | None:
        """What is left of this record when one that it links to is removed. By default, nothing."""
        return None

    def unique(self) -> Iterable[str]:
        """What no other record of this kind may share with it, in words that an error can use."""
        return ()

    def check(self, records: "Records") -> None:
        """Raise `UserError` if this breaks a rule that its types cannot express. Its links are known to hold."""

    @classmethod
    def check_count(cls, records: "Records") -> None:
        """Raise `UserError` if there are more of this kind than commands could have made."""

    def describe(self, records: "Records") -> str:
        """What it is in the table's words, in plain text that can follow "Removes"."""
        return f"the {self.noun}"

    def order(self) -> tuple[Any, ...]:
        return (self.id,)


class Named(Record, frozen=True):
    name: Name

    def unique(self) -> Iterable[str]:
        return [f"the name “{names.fold(self.name)}”"]

    def check(self, records: "Records") -> None:
        names.valid_name(self.name)

    def describe(self, records: "Records") -> str:
        return f"the {self.noun} {self.name}"

    def order(self) -> tuple[Any, ...]:
        return _natural_order(self.name)


R = TypeVar("R", bound=Record)
N = TypeVar("N", bound=Named)


class Stored(NamedTuple):
    """A record as the store holds it."""

    version: int
    body: str


class Change(NamedTuple):
    kind: str
    id: str
    before: Stored | None
    after: Stored | None


@cache
def _decoder(kind: type[Record]) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)


def decode(kind: type[R], stored: Stored) -> R:
    if stored.version == kind.version:
        return cast(R, _decoder(kind).decode(stored.body))
    if stored.version not in kind.upgrades:
        raise UserError(f"A {kind.noun} was saved by a newer Footpad than this one. Ask the host to upgrade.")
    fields = kind.upgrades[stored.version](msgspec.json.decode(stored.body))
    return decode(kind, Stored(stored.version + 1, msgspec.json.encode(fields).decode()))


class Records:
    """A campaign's records, decoded as they are asked for, and the changes made to them."""

    def __init__(self, kinds: Iterable[type[Record]], rows: Iterable[tuple[str, str, int, str, str]] = ()) -> None:
        self.kinds = {kind.kind: kind for kind in kinds}
        self._stored: dict[str, dict[str, Stored]] = defaultdict(dict)
        self._decoded: dict[str, dict[str, Record]] = defaultdict(dict)
        self._in_order: dict[str, list[Record]] = {}
        self._unveiled: dict[str, list[Record]] = {}
        self._hidden: dict[tuple[str, str], bool] = {}
        self._before: dict[tuple[str, str], Stored | None] = {}
        self._replaced: dict[tuple[str, str], Record | None] = {}
        self._stamps: dict[tuple[str, str], str] = {}
        self.new_stamp = new_id()
        """The stamp of every record that this command changes."""
        self.veiled = False
        """For a player's command: `all` and `find` leave out what is hidden, so it is the same as missing."""
        self.asked_for: list[Record] = []
        """What this command has looked up by name, which may bring something hidden into play."""
        for kind, key, version, body, stamp in rows:
            self._stored[kind][key] = Stored(version, body)
            self._stamps[kind, key] = stamp

    def copy(self) -> "Records":
        """The records as they are now, to try something on."""
        twin = Records(self.kinds.values())
        twin.veiled = self.veiled
        twin._stamps = dict.fromkeys(self._before, self.new_stamp) | self._stamps
        for kind, rows in self._stored.items():
            twin._stored[kind] = dict(rows)
            twin._decoded[kind] = dict(self._decoded[kind])
        return twin

    def prepare(self) -> None:
        """Decode and sort everything now. A kind that cannot be read is left to fail when it is asked for."""
        for kind in self.kinds.values():
            with suppress(UserError, msgspec.MsgspecError):
                self.all(kind)

    def was_loaded_as(self, other: "Records") -> bool:
        """Whether nothing was written between the loading of one and of the other."""
        return self._stamps == other._stamps

    def get(self, kind: type[R], key: str | None) -> R | None:
        if key is None or (stored := self.stored(self._known(kind), key)) is None:
            return None
        decoded = self._decoded[kind.kind]
        if key not in decoded:
            decoded[key] = decode(kind, stored)
        return cast(R, decoded[key])

    def need(self, kind: type[R], key: str) -> R:
        if (record := self.get(kind, key)) is None:
            raise UserError(f"That {kind.noun} is no longer there.")
        return record

    def need_known(self, kind: type[R], key: str) -> R:
        """As `need`, for an id from a player's control: what has been hidden again since is the same as gone."""
        record = self.need(kind, key)
        if self.veiled and self.is_hidden(record):
            raise UserError(f"That {kind.noun} is no longer there.")
        return record

    def all(self, kind: type[R]) -> list[R]:
        if not self.veiled:
            return self.all_even_hidden(kind)
        if kind.kind not in self._unveiled:
            self._unveiled[kind.kind] = [record for record in self.all_even_hidden(kind) if not self.is_hidden(record)]
        return cast(list[R], self._unveiled[kind.kind].copy())

    def where(self, kind: type[R], wanted: Callable[[R], object]) -> list[R]:
        """Those of `all` that are wanted, without the cost of sorting the rest."""
        found = (record for record in self.in_any_order(kind) if wanted(record))
        return sorted((record for record in found if not (self.veiled and self.is_hidden(record))), key=kind.order)

    def all_even_hidden(self, kind: type[R]) -> list[R]:
        if kind.kind not in self._in_order:
            self._in_order[kind.kind] = sorted(self.in_any_order(kind), key=kind.order)
        return cast(list[R], self._in_order[kind.kind].copy())

    def in_any_order(self, kind: type[R]) -> list[R]:
        """Hidden ones too. Sorting by name costs more than decoding does."""
        rows, decoded = self._stored[self._known(kind)], self._decoded[kind.kind]
        if len(decoded) < len(rows):
            decoded.update({key: decode(kind, stored) for key, stored in rows.items() if key not in decoded})
        return cast(list[R], [decoded[key] for key in rows])

    def is_hidden(self, record: Record) -> bool:
        """Whether it conceals itself, or would go if everything that is hidden were removed."""
        if record.conceals:
            return True
        for kind, key in record.links():
            if kind is not type(record) and self._is_hidden_link(kind, key) and record.without(key) is None:
                return True
        return False

    def _is_hidden_link(self, kind: type[Record], key: str) -> bool:
        if (kind.kind, key) not in self._hidden:
            other = self.get(kind, key) if kind.kind in self.kinds else None
            self._hidden[kind.kind, key] = other is not None and self.is_hidden(other)
        return self._hidden[kind.kind, key]

    def linked_to(self, kind: type[R], keys: Collection[str]) -> list[R]:
        """The records of a kind that refer to any of these ids."""
        if len(keys) > _FEW_KEYS:
            likely = self.in_any_order(kind)
        else:
            rows = self._stored[self._known(kind)]
            mentions = dict.fromkeys(key for other in keys for key, row in rows.items() if other in row.body)
            likely = [self.need(kind, key) for key in mentions]
        return [record for record in likely if any(key in keys for _, key in record.links())]

    def everything(self) -> list[Record]:
        return [record for kind in self.kinds.values() for record in self.all_even_hidden(kind)]

    def find(self, kind: type[N], name: str) -> N:
        """Look a record up by name. Only for kinds whose names everyone may know."""
        found = names.find(name, self.all(kind), kind.noun)
        self.asked_for.append(found)
        return found

    def save(self, *records: Record) -> None:
        for record in records:
            stored = Stored(record.version, msgspec.json.encode(record).decode())
            # Decoding checks the fields' bounds, so nothing is written that could not be read back.
            read_back = decode(type(record), stored)
            self.put(self._known(type(record)), record.id, stored)
            self._decoded[record.kind][record.id] = read_back

    def delete(self, *records: Record) -> None:
        for record in records:
            self.put(record.kind, record.id, None)

    def remove(self, record: Record, *others: Record) -> None:
        """Delete records, along with whatever cannot stand without them."""
        doomed, survivors = self.dependents(record, *others)
        self.save(*survivors)
        self.delete(record, *others, *doomed)

    def dependents(self, record: Record, *others: Record) -> tuple[list[Record], list[Record]]:
        """What removing records would take with them, and the new form of those that would only lose a link."""
        linked: dict[Link, list[Link]] = defaultdict(list)
        left: dict[Link, Record] = {}
        for kind in self.kinds.values():
            for other in self.in_any_order(kind):
                left[kind, other.id] = other
                for link in set(other.links()):
                    linked[link].append((kind, other.id))
        doomed = [left.pop((type(one), one.id)) for one in (record, *others)]
        touched = set()
        for gone in doomed:
            for key in linked.get((type(gone), gone.id), ()):
                if key in left and (rest := left[key].without(gone.id)):
                    left[key] = rest
                    touched.add(key)
                elif key in left:
                    doomed.append(left.pop(key))
        return doomed[1 + len(others) :], [other for key, other in left.items() if key in touched]

    def problem(self) -> tuple[Record, str] | None:
        """The first record that breaks a reference or a rule, and how."""
        everything = self.everything()
        return self._problem(everything, rivals=everything)

    def problem_near(self, changed: Collection[tuple[str, str]]) -> tuple[Record, str] | None:
        """As `problem`, in records that were sound until the rows of these kinds and ids changed."""
        present = filter(None, (self.get(self.kinds[kind], key) for kind, key in changed))
        near = {(record.kind, record.id): record for record in present}
        claiming = {type(record) for record in near.values() if any(record.unique())}
        keys = {key for _, key in changed}
        for kind in self.kinds.values():
            near |= {(kind.kind, record.id): record for record in self.linked_to(kind, keys)}
        return self._problem(list(near.values()), [rival for kind in claiming for rival in self.in_any_order(kind)])

    def _problem(self, suspects: Sequence[Record], rivals: Sequence[Record]) -> tuple[Record, str] | None:
        for record in suspects:
            for kind, key in record.links():
                if self.stored(kind.kind, key) is None:
                    return record, f"It refers to a {kind.noun} ({key}) that is not there."
        claimed: set[tuple[str, str]] = set()
        for record in rivals:
            for claim in record.unique():
                if (record.kind, claim) in claimed:
                    return record, f"It shares {claim} with another {record.noun}."
                claimed.add((record.kind, claim))
        for record in suspects:
            try:
                record.check(self)
            except UserError as error:
                return record, str(error)
        for kind, last in {type(record): record for record in suspects}.items():
            try:
                kind.check_count(self)
            except UserError as error:
                return last, str(error)
        return None

    def stamp(self, record: Record) -> str:
        """A token for a button, which stops matching when the record next changes, even by undo."""
        key = record.kind, record.id
        changed = key in self._before and self._before[key] != self.stored(*key)
        return self.new_stamp if changed else self._stamps[key]

    def stored(self, kind: str, key: str) -> Stored | None:
        return self._stored[kind].get(key)

    def put(self, kind: str, key: str, stored: Stored | None) -> None:
        self._before.setdefault((kind, key), self.stored(kind, key))
        self._replaced.setdefault((kind, key), self._decoded[kind].pop(key, None))
        self._in_order.pop(kind, None)
        self._unveiled.clear()
        self._hidden.clear()
        if stored is None:
            self._stored[kind].pop(key, None)
        else:
            self._stored[kind][key] = stored

    def changes(self) -> list[Change]:
        """What differs from the rows loaded. A campaign that has grown past its caps is refused."""
        every = (Change(kind, key, before, self.stored(kind, key)) for (kind, key), before in self._before.items())
        changes = [change for change in every if change.before != change.after]
        if sum(_size(change.after) - _size(change.before) for change in changes) > 0:
            sizes = [_size(stored) for rows in self._stored.values() for stored in rows.values()]
            if len(sizes) > MAX_RECORDS or sum(sizes) > MAX_BYTES:
                raise UserError(
                    f"A campaign holds at most {MAX_RECORDS:,} records or {MAX_BYTES // 10**6} MB, and this one is "
                    "full. Remove sites or characters that you no longer need, or use /campaign create."
                )
        return changes

    def forms(self, change: Change) -> list[Record]:
        """The record of one of `changes`, as it was loaded and as it is now, where it had a row."""
        kind, forms = self.kinds[change.kind], []
        if change.before:
            forms.append(self._replaced[change.kind, change.id] or decode(kind, change.before))
        if change.after:
            forms.append(self.need(kind, change.id))
        return forms

    def count(self) -> int:
        return sum(map(len, self._stored.values()))

    def _known(self, kind: type[Record]) -> str:
        if kind.kind not in self.kinds:
            raise LookupError(f"records of kind {kind.kind!r} were not loaded")
        return kind.kind


def _size(stored: Stored | None) -> int:
    return len(stored.body.encode()) if stored else 0
