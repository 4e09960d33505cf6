"""What happened, as data. The journal keeps facts, and words are made from them last, through a view."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, TypeVar

import msgspec
from msgspec import Struct


class Fact(Struct, frozen=True, omit_defaults=True):
    """A fact holds its secrets and the names of the time, so it can be told long after its records have gone."""

    kind: ClassVar[str]
    """The name that it is stored under, which never changes."""
    version: ClassVar[int] = 1
    upgrades: ClassVar[Mapping[int, Callable[[dict[str, Any]], dict[str, Any]]]] = {}
    """For each earlier version, what turns its fields into the next version's."""


F = TypeVar("F", bound=Fact)


class StoredFact(Struct, frozen=True, array_like=True):
    kind: str
    version: int
    body: msgspec.Raw

    @classmethod
    def parse(cls, text: str) -> "StoredFact":
        return msgspec.json.decode(text, type=cls)

    def as_fact(self, kind: type[F]) -> F:
        body = bytes(self.body)
        for version in range(self.version, kind.version):
            body = msgspec.json.encode(kind.upgrades[version](msgspec.json.decode(body)))
        return msgspec.json.decode(body, type=kind)


def encode(fact: Fact) -> str:
    return msgspec.json.encode((fact.kind, fact.version, fact)).decode()
