"""A campaign as a JSON file: writing one, and checking every part of one before it is believed."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec

from bot.core import names
from bot.core.errors import UserError
from bot.core.records import MAX_RECORDS, Record, Records, Stored, decode
from bot.core.text import shorten, tidy_lines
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

_STRUCTURE = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', re.DOTALL)


S = TypeVar("S", bound=msgspec.Struct)


class _Kind(msgspec.Struct, forbid_unknown_fields=True):
    version: int
    items: list[dict[str, Any]]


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


def read(content: bytes, kinds: Sequence[type[Record]]) -> Contents:
    require_readable_size(len(content))
    document = _parse(_decode(content))
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise _refusal("format", "This is not a file from /campaign export.")
    if isinstance(version := document.get("version"), int) and version > VERSION:
        raise _refusal("version", "It was exported by a newer Footpad than this one. Ask the host to upgrade.")
    for place, text in _texts(document, ""):
        if text != tidy_lines(text):
            raise _refusal(place, "That text has invisible characters or stray spaces.")
    file = _convert(document, _File, "")
    if file.version < 1:
        raise _refusal("version", "Versions start at 1.")
    records = Records(kinds)
    places: dict[tuple[str, str], str] = {}
    for key, section in file.records.items():
        if key not in records.kinds:
            raise _refusal(
                f"records.{key}", "This Footpad has no such kind of record. The file may be from a newer one."
            )
        for place, record in _section(records.kinds[key], _convert(section, _Kind, f"records.{key}")):
            if (key, record.id) in places:
                raise _refusal(place, f"Another {record.noun} has the id {record.id}.")
            if len(places) == MAX_RECORDS:
                raise _refusal(place, f"A campaign holds at most {MAX_RECORDS:,} records.")
            places[key, record.id] = place
            records.save(record)
    if problem := records.problem():
        raise _refusal(places[problem[0].kind, problem[0].id], problem[1])
    try:
        records.changes()
    except UserError:
        raise _refusal("records", "There is more here than a campaign can hold.") from None
    if sum(len(news) for news in file.read.values()) > MAX_READ:
        raise _refusal("read", f"A file can mark at most {MAX_READ:,} pieces of news as read.")
    # Nothing is stored about a person who has no part in the campaign, since erasure would not find it.
    readers = {GM, *_players(records)} if file.read else set()
    opened = {reader: news for reader, news in file.read.items() if reader in readers}
    try:
        return Contents(names.valid_name(file.name), records, opened)
    except UserError as error:
        raise _refusal("name", str(error)) from None


def _section(kind: type[Record], section: _Kind) -> Iterator[tuple[str, Record]]:
    for number, item in enumerate(section.items):
        place = f"records.{kind.kind}.items[{number}]"
        if "id" not in item:
            raise _refusal(place, "It has no id.")
        try:
            yield place, decode(kind, Stored(section.version, json.dumps(item)))
        except (msgspec.MsgspecError, UserError) as error:
            raise _invalid(place, error) from None


def _decode(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        raise _refusal(f"byte {error.start + 1:,}", "It is not UTF-8 or UTF-16 text. Save it as UTF-8.") from None


def _parse(text: str) -> object:
    depth = 0
    for token in _STRUCTURE.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > MAX_DEPTH:
            line = text.count("\n", 0, token.start()) + 1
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
    fields: dict[str, object] = {}
    for key, value in pairs:
        if key in fields:
            raise _refusal(f"the key {key!a}", "It is given twice in one object.")
        fields[key] = value
    return fields


def _texts(node: object, place: str) -> Iterator[tuple[str, str]]:
    if isinstance(node, str):
        yield place, node
    elif isinstance(node, list):
        for number, child in enumerate(node):
            yield from _texts(child, f"{place}[{number}]")
    elif isinstance(node, dict):
        for key, child in node.items():
            yield place or "the top level", key
            yield from _texts(child, f"{place}.{key}".removeprefix("."))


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
    return UserError(f"Nothing was imported. The trouble is at {shorten(place, 200)}: {shorten(cause, 300)}")
