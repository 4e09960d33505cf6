"""A campaign as a JSON file: writing one, and checking every part of one before it is believed."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec

from bot.core import names
from bot.core.errors import UserError
from bot.core.records import MAX_BYTES, MAX_RECORDS, Record, Records, Stored, decode
from bot.core.text import shorten, tidy, tidy_lines
from bot.core.world import Character

FORMAT = "footpad-campaign"
VERSION = 2
"""Version 1 did not say which news had been read."""
MAX_FILE = 16_000_000
"""Bytes: room for a full campaign that has been indented afresh and saved as UTF-16."""
MAX_DEPTH = 16
MAX_READ = 20_000
"""Marks of news that has been read, which an import writes in one transaction."""
GM = "gm"
"""Stands for the GM who exports, and then for the one who imports, since a file names no GMs."""

_MARKS = b'{}[],:"\\'
_MOST_MARKS = MAX_BYTES + 3 * MAX_READ + 10 * MAX_RECORDS
"""Each takes a byte of a stored record, but for those that list the records and the read news."""
_PADDING = b" \t\r\n\0"
"""With the zero bytes of UTF-16."""
_MOST_SUBSTANCE = MAX_BYTES + 100 * MAX_READ + _MOST_MARKS // 10
_CHUNK = 250_000
_MOST_UNTIDIED = MAX_BYTES * 11 // 10
"""Characters of records, with room for what tidying will take out."""
_LONGEST_TEXT = 20_000
_LONGEST_LIST = MAX_READ
_WITH_TEXT = (str, list, dict)
_TOO_MUCH = "There is more here than a campaign can hold."


def _nesting_pattern() -> re.Pattern[str]:
    """Its one group is the first bracket that is too deep. Going through the brackets in Python takes seconds."""
    flat = r'[^"\[\]{}]++|"(?:[^"\\]++|\\.)*+"?'
    inside = rf"(?:{flat})*+(?:([\[{{]).*+)?"
    for _ in range(MAX_DEPTH):
        inside = rf"(?:{flat}|[\[{{]{inside}[\]}}]?)*+"
    return re.compile(inside, re.DOTALL)


_NESTING = _nesting_pattern()

S = TypeVar("S", bound=msgspec.Struct)


class _Kind(msgspec.Struct, forbid_unknown_fields=True):
    version: int
    items: list[Any]


class _File(msgspec.Struct, forbid_unknown_fields=True):
    format: str
    version: int
    name: str
    records: dict[str, Any]
    read: dict[str, list[Annotated[str, msgspec.Meta(min_length=1, max_length=100)]]] = {}


class Contents(NamedTuple):
    name: str
    records: Records
    read: Mapping[str, Sequence[str]] = {}
    """The news that has been opened, by `GM` and by each player."""
    tidied: Sequence[tuple[str, str]] = ()
    """The place of each text that had stray spaces or invisible characters, and the text without them."""


def read_news(records: Records, seen: Iterable[tuple[str, str]], gm: str) -> dict[str, list[str]]:
    """Of everyone's opened news, the part for a file: this GM's, and that of those whose characters are in it."""
    players = _players(records)
    marks = []
    for user, news in seen:
        if user == gm:
            marks.append((GM, news))
        if user in players:
            marks.append((user, news))
    read: dict[str, list[str]] = {}
    for reader, news in marks[:MAX_READ]:
        read.setdefault(reader, []).append(news)
    return read


def _players(records: Records) -> set[str]:
    return {character.owner for character in records.all(Character) if character.owner}


def export(
    name: str,
    kinds: Sequence[type[Record]],
    rows: Iterable[tuple[str, str, int, str, str]],
    seen: Iterable[tuple[str, str]],
    gm: str,
    largest: int,
) -> bytes:
    """The file for a campaign as it is stored."""
    records = Records(kinds, rows)
    return write(name, records, largest, read_news(records, seen, gm))


def write(name: str, records: Records, largest: int, read: dict[str, list[str]] | None = None) -> bytes:
    """Indented, unless only the compact form can be sent."""
    kinds = {key: _Kind(kind.version, msgspec.to_builtins(records.all(kind))) for key, kind in records.kinds.items()}
    sections = {key: section for key, section in kinds.items() if section.items}
    compact = msgspec.json.encode(_File(FORMAT, VERSION, name, sections, read or {}))
    indented = msgspec.json.format(compact, indent=2) + b"\n"
    return indented if len(indented) <= largest else compact


def require_readable_size(size: int) -> None:
    if size > MAX_FILE:
        raise _refusal("the whole file", f"It is too large: a campaign file is at most {MAX_FILE // 10**6} MB.")


def require_readable(content: bytes) -> None:
    """The checks that take no time. They bound what parsing can cost, which goes by the number of values."""
    require_readable_size(len(content))
    marks = substance = 0
    for start in range(0, len(content), _CHUNK):
        chunk = content[start : start + _CHUNK].translate(None, _PADDING)
        marks += len(chunk) - len(chunk.translate(None, _MARKS))
        # An escape such as \u003c is six bytes for one.
        substance += len(chunk) - 5 * chunk.count(b"\\")
        if marks > _MOST_MARKS or substance > _MOST_SUBSTANCE:
            raise _refusal("the whole file", _TOO_MUCH)


def read(content: bytes, kinds: Sequence[type[Record]]) -> Contents:
    require_readable(content)
    file = _file(_parse(_decode(content)))
    records, tidied = Records(kinds), list[tuple[str, str]]()
    places: dict[tuple[str, str], str] = {}
    for key, section in _sections(file, records).items():
        for place, record in _section(records.kinds[key], section, tidied):
            if (key, record.id) in places:
                raise _refusal(place, f"Another {record.noun} has the id {record.id}.")
            places[key, record.id] = place
            records.save(record)
    try:
        records.changes()
    except UserError:
        raise _refusal("records", _TOO_MUCH) from None
    if problem := records.problem():
        raise _refusal(places[problem[0].kind, problem[0].id], problem[1])
    # Nothing is stored about a person who has no part in the campaign, since erasure would not find it.
    readers = {GM, *_players(records)} if file.read else set()
    opened = {reader: _tidy(news, f"read.{reader}", tidied) for reader, news in file.read.items() if reader in readers}
    try:
        name = names.valid_name(file.name)
    except UserError as error:
        raise _refusal("name", str(error)) from None
    if name != file.name:
        tidied.insert(0, ("name", name))
    return Contents(name, records, opened, tidied)


def _file(document: object) -> _File:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise _refusal("format", "This is not a file from /campaign export.")
    if isinstance(version := document.get("version"), int) and version > VERSION:
        raise _refusal("version", "It was exported by a newer Footpad than this one. Ask the host to upgrade.")
    file = _convert(document, _File, "")
    if file.version < 1:
        raise _refusal("version", "Versions start at 1.")
    if len(file.name) > _LONGEST_TEXT:
        raise _refusal("name", f"A name can be at most {names.MAX_NAME} characters long.")
    if sum(len(news) for news in file.read.values()) > MAX_READ:
        raise _refusal("read", f"A file can mark at most {MAX_READ:,} pieces of news as read.")
    return file


def _sections(file: _File, records: Records) -> dict[str, _Kind]:
    """Refuses a file past the caps before any time is spent on its records."""
    sections, room = {}, MAX_RECORDS
    for key, section in file.records.items():
        if key not in records.kinds:
            raise _refusal(
                f"records.{key}", "This Footpad has no such kind of record. The file may be from a newer one."
            )
        sections[key] = _convert(section, _Kind, f"records.{key}")
        if len(sections[key].items) > room:
            raise _refusal(f"records.{key}.items[{room}]", f"A campaign holds at most {MAX_RECORDS:,} records.")
        room -= len(sections[key].items)
    if len(json.dumps(file.records, ensure_ascii=False, separators=(",", ":"))) > _MOST_UNTIDIED:
        raise _refusal("records", _TOO_MUCH)
    return sections


def _section(kind: type[Record], section: _Kind, tidied: list[tuple[str, str]]) -> Iterator[tuple[str, Record]]:
    for number, item in enumerate(section.items):
        place = f"records.{kind.kind}.items[{number}]"
        if not isinstance(item, dict) or "id" not in item:
            raise _refusal(place, "It has no id.")
        body = json.dumps(_tidy(item, place, tidied))
        try:
            yield place, decode(kind, Stored(section.version, body))
        except (msgspec.MsgspecError, UserError) as error:
            raise _invalid(place, error) from None


def _decode(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        raise _refusal(f"byte {error.start + 1:,}", "It is not UTF-8 or UTF-16 text. Save it as UTF-8.") from None


def _parse(text: str) -> object:
    if (nested := _NESTING.match(text)) and nested[1]:
        line = text.count("\n", 0, nested.start(1)) + 1
        raise _refusal(f"line {line:,}", f"It is nested too deeply: more than {MAX_DEPTH} levels.")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise _refusal(
            f"line {error.lineno:,}, column {error.colno:,}", f"It is not valid JSON: {error.msg}."
        ) from None
    except ValueError:
        raise _refusal("a number", "It has thousands of digits.") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise _refusal(f"the key {key!a}", "It is given twice in one object.")
    return fields


def _tidy(node: Any, place: str, tidied: list[tuple[str, str]]) -> Any:
    """The same with every text as a command would have stored it. Each one that differs is added to `tidied`."""
    if isinstance(node, str):
        if len(node) > _LONGEST_TEXT:
            raise _refusal(place, f"That text has {len(node):,} characters, which is more than any field takes.")
        if (text := tidy_lines(node)) != node:
            tidied.append((place, text))
        return text
    if isinstance(node, list | dict) and len(node) > _LONGEST_LIST:
        raise _refusal(place, f"It has {len(node):,} entries, which is more than any field takes.")
    if isinstance(node, list):
        return [
            _tidy(child, f"{place}[{number}]", tidied) if child and isinstance(child, _WITH_TEXT) else child
            for number, child in enumerate(node)
        ]
    if isinstance(node, dict):
        pairs = [(_tidy(key, place, tidied), _tidy(child, f"{place}.{key}", tidied)) for key, child in node.items()]
        return _without_repeats(pairs)
    return node


def _convert(node: object, shape: type[S], place: str) -> S:
    try:
        return msgspec.convert(node, shape)
    except msgspec.ValidationError as error:
        raise _invalid(place, error) from None


def _invalid(place: str, error: Exception) -> UserError:
    cause, _, within = str(error).replace("`", "").partition(" - at $")
    cause = re.sub("Expected str matching regex.*", "That text is not of the form that this field takes", cause)
    return _refusal(f"{place}{within}".removeprefix(".") or "the top level", f"{cause.rstrip('.')}.")


def _refusal(place: str, cause: str) -> UserError:
    return UserError(f"Nothing was imported. The trouble is at {_printable(place, 200)}: {_printable(cause, 300)}")


def _printable(text: str, limit: int) -> str:
    """A refusal may quote the file, which can hold characters that cannot be sent."""
    return tidy(shorten(text, limit))
