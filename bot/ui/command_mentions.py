"""The names of commands in a card's text, as mentions that can be tapped."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

_GROUP, _SUBCOMMAND = 2, 1
_NAME = r"[a-z][a-z0-9-]*"
# Escapes, blocks and other code are matched only so that they are stepped over. Users' backticks are always escaped.
_MARKED = re.compile(rf"\\.|```.*?```|`/(?P<name>{_NAME}(?: {_NAME})*)`|`[^`]*`", re.DOTALL)
# A refusal is plain text, so a command in it is known by its place: after a word that advises it, or opening a later
# sentence. What stands in quotation marks is a user's.
_NOT_OURS = r"```.*?```|“.*”"
_ADVICE = r"\b(?i:with|use|from|in|try|run|see|or|and) |[.:] "
_MORE_OF_IT = r"[\w/\\-]| [0-9]| [a-z_\\]+:\S"
"""A longer word than the command's, or its options."""
MENTION = re.compile(r"(?<!\\)</([a-z0-9 -]+):[0-9]+>")


@dataclass(frozen=True)
class CommandMentions:
    ids: Mapping[str, str] = field(default_factory=dict)
    """By the full name of each command that can be run: the id of its top-level command."""

    @classmethod
    def of(cls, registered: Iterable[Mapping[str, Any]]) -> Self:
        """From the commands as Discord gives them."""
        return cls({name: str(root["id"]) for root in registered for name in _names(root)})

    def except_in(self, typed: Iterable[str]) -> "CommandMentions":
        """Without the commands that these words of a user's name, since a refusal may repeat them."""
        words = " ".join(typed)
        return CommandMentions({name: root for name, root in self.ids.items() if f"/{name}" not in words})

    def in_markdown(self, text: str) -> str:
        """For each code span that is a command's name and no more. One with options is an example, to be read."""

        def mention(found: re.Match[str]) -> str:
            return self._mention(found["name"]) if found["name"] in self.ids else found[0]

        return _MARKED.sub(mention, text) if "`/" in text else text

    def in_refusal(self, text: str) -> str:
        def mention(found: re.Match[str]) -> str:
            return found["advice"] + self._mention(found["name"]) if found["name"] else found[0]

        if "/" not in text or not self.ids:
            return text
        advised = rf"{_NOT_OURS}|(?P<advice>{_ADVICE})/(?P<name>{'|'.join(self.ids)})(?!{_MORE_OF_IT})"
        return self.in_markdown(re.sub(advised, mention, text, flags=re.DOTALL))

    def _mention(self, name: str) -> str:
        return f"</{name}:{self.ids[name]}>"


def written_out(text: str, mark: str = "`") -> str:
    """The text with each mention of a command as its name again, between these marks."""
    return MENTION.sub(rf"{mark}/\1{mark}", text)


def _names(node: Mapping[str, Any]) -> Iterator[str]:
    inner = [option for option in node.get("options") or () if option["type"] in (_GROUP, _SUBCOMMAND)]
    if not inner:
        yield node["name"]
    for option in inner:
        yield from (f"{node['name']} {name}" for name in _names(option))
