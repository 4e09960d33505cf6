"""Names: what makes a good one, and when two are the same."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from heapq import nlargest
from itertools import chain, count
from typing import Annotated, NamedTuple, Protocol, TypeVar

from msgspec import Meta

from bot.core.errors import UserError
from bot.core.text import listed, shorten, tidy

MAX_NAME = 80
MAX_PHRASE = 200

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME, pattern=r"^.*\Z")]
OptionalName = Annotated[str, Meta(max_length=MAX_NAME, pattern=r"^.*\Z")]
Phrase = Annotated[str, Meta(min_length=1, max_length=MAX_PHRASE, pattern=r"^.*\Z")]
"""A line in a person's own words, such as a task, an aspect or an objective."""
OptionalPhrase = Annotated[str, Meta(max_length=MAX_PHRASE, pattern=r"^.*\Z")]

_IGNORED = re.compile("[\\s\u0300-\u036f\u200c\u200d\ufe0f]")
_LOOK_ALIKES = str.maketrans("‘’ʼ´`“”„–—øłđı", "'''''\"\"\"--oldi")
_LOOK_ALIKE = re.compile(f"[{''.join(map(chr, _LOOK_ALIKES))}]")
_SHORTLIST = 50
"""Names that are compared closely, which is slow. They are those that share the most runs of three letters."""


class HasName(Protocol):
    @property
    def name(self) -> str: ...


class Called(NamedTuple):
    """Just a name, for looking up things that are not records."""

    name: str


N = TypeVar("N", bound=HasName)


def searchable(text: str) -> str:
    """Text without its case, accents, spacing or curly quotes."""
    text = tidy(text).casefold().replace(" ", "")
    if text.isascii():
        return text.replace("`", "'")
    text = _LOOK_ALIKE.sub(lambda found: found[0].translate(_LOOK_ALIKES), text)
    return _IGNORED.sub("", unicodedata.normalize("NFKD", text).casefold())


fold = lru_cache(maxsize=8192)(searchable)
"""The same for a name, which is looked up again and again."""


def natural_order(name: str) -> tuple[str, str]:
    """A sort key that puts Guard 2 before Guard 10."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(9), fold(name)), name


def valid_name(typed: str, what: str = "A name") -> str:
    return _valid_line(typed, what, MAX_NAME)


def valid_phrase(typed: str, what: str) -> str:
    """`what` begins the sentence of a refusal, such as "A task"."""
    return _valid_line(typed, what, MAX_PHRASE)


def _valid_line(typed: str, what: str, limit: int) -> str:
    line = tidy(typed)
    if not fold(line):
        raise UserError(f"{what} needs at least one visible character.")
    if len(line) > limit:
        raise UserError(f"{what} can be at most {limit} characters long.")
    return line


def match(name: str, candidates: Iterable[N]) -> N | None:
    wanted = fold(name)
    return next((candidate for candidate in candidates if fold(candidate.name) == wanted), None)


def find(name: str, candidates: Iterable[N], noun: str) -> N:
    """The candidate of that name. A near miss gets a suggestion, so pass only what the caller may know of."""
    candidates = list(candidates)
    if (found := match(name, candidates)) is not None:
        return found
    near = near_misses(name, candidates) or [c.name for c in candidates if fold(name) in fold(c.name)][:3]
    hint = f" Did you mean {listed(near, 'or')}?" if near else " Pick one from the list as you type."
    raise UserError(f"There is no {noun} called “{shorten(tidy(name), MAX_NAME)}”.{hint if candidates else ''}")


def near_misses(name: str, candidates: Iterable[HasName]) -> list[str]:
    names = {fold(candidate.name): candidate.name for candidate in candidates}
    wanted = fold(name)[: 2 * MAX_NAME]
    runs = {wanted[start : start + 3] for start in range(len(wanted))}
    shortlist = nlargest(_SHORTLIST, names, key=lambda other: sum(map(other.__contains__, runs)))
    return [names[near] for near in get_close_matches(wanted, shortlist, cutoff=0.75)]


def numbered(name: str, others: Iterable[HasName]) -> str:
    """The name, with a number after it if that is what it takes to make it new."""
    taken = {fold(other.name) for other in others}
    attempts = chain([name], (f"{name[: MAX_NAME - 6].rstrip()} {number}" for number in count(2)))
    return next(attempt for attempt in attempts if fold(attempt) not in taken)


def unused_name(typed: str, others: Iterable[HasName], noun: str) -> str:
    name = valid_name(typed)
    if taken := match(name, others):
        raise UserError(f"There is already a {noun} called {taken.name}. Choose another name.")
    return name
