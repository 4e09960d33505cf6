"""Describing a command's options, and the options that many commands share."""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, TypeAlias, Union, get_args, get_origin

from bot.campaign import roster
from bot.campaign.visibility import Visibility
from bot.core import names
from bot.core.errors import UserError
from bot.core.records import Named
from bot.core.text import listed
from bot.core.world import Character, Site
from bot.ui.cards import Item
from bot.ui.features import System
from bot.ui.turn import Turn

Suggestions: TypeAlias = Iterable[str | Item]
Suggest: TypeAlias = Callable[[Turn], Suggestions | Awaitable[Suggestions]]
"""Gives everything that the caller may know of. The table narrows it down to what they have typed."""


@dataclass(frozen=True)
class Option:
    """Goes in a parameter's `Annotated` type. An enum's members become its choices."""

    description: str
    low: int | None = None
    high: int | None = None
    suggest: Suggest | None = None
    anything: bool = False
    """Its suggestions are only examples, so a screen is ready to have it typed."""
    longest: int = names.MAX_PHRASE
    """Characters that a form has room for."""

    @property
    def is_for_gms(self) -> bool:
        return self.description.startswith(("GM:", "GM,"))


def unpack(parameter: inspect.Parameter) -> tuple[type, Option]:
    """The type and `Option` inside an annotation such as `Annotated[int, Option(...)] | None`."""
    kind, option = parameter.annotation, None
    while origin := get_origin(kind):
        if origin is Annotated:
            kind, option = get_args(kind)[0], get_args(kind)[-1]
        elif origin in (Union, UnionType):
            (kind,) = set(get_args(kind)) - {NoneType}
        else:
            break
    if not isinstance(option, Option):
        raise TypeError(f"the option {parameter.name} needs an Option in its annotation")
    return kind, option


def label(member: Enum) -> str:
    """How a choice is shown: its text, or for a numbered level its name."""
    return member.value if isinstance(member.value, str) else member.name.replace("_", " ").title()


def named(records: Iterable[Named]) -> list[str]:
    return [record.name for record in records]


def items(choices: Iterable[Enum], chosen: Enum | None = None) -> list[Item]:
    """An enum's members, for a menu or a form."""
    return [Item(label(m)[0].upper() + label(m)[1:], str(m.value), chosen=m is chosen) for m in choices]


def systems(turn: Turn) -> Suggestions:
    return [Item(system.title, system.key) for system in turn.hosted]


def system_called(turn: Turn, typed: str) -> System:
    for system in turn.systems:
        if names.fold(typed) in (system.key, names.fold(system.title)):
            if system not in turn.hosted:
                raise UserError(f"Whoever hosts Footpad has switched {system.title} off.")
            return system
    keys = listed(system.key for system in turn.hosted)
    raise UserError(f"The systems are {keys}. Pick one from the list as you type.")


def sites(turn: Turn) -> Suggestions:
    return named(turn.records.all(Site))


def characters(turn: Turn) -> Suggestions:
    return named(turn.records.all(Character))


def guards(turn: Turn) -> Suggestions:
    return named(roster.guards(turn.records))


def controlled(turn: Turn) -> Suggestions:
    everyone = sorted(turn.records.all(Character), key=lambda character: character.owner != turn.caller.user)
    return [character.name for character in everyone if turn.viewer.controls(character)]


def posts(turn: Turn) -> Suggestions:
    site = names.match(turn.fields.get("site", ""), turn.records.all(Site))
    return sorted({g.post for g in roster.guards(turn.records) if g.post and (site is None or g.site == site.id)})


# Kept short: these are on most commands, and Discord allows 8,000 characters to a whole system.
Audience = Annotated[Visibility, Option("Who sees it")]
OddsOnly = Annotated[bool, Option("Odds only, no roll")]
Actor = Annotated[str | None, Option("Who acts", suggest=controlled)]
SiteName = Annotated[str, Option("The site", suggest=sites)]
Hidden = Annotated[bool, Option("GM: keep it from the players until you reveal it or it comes into play")]
NewName = Annotated[str, Option(f"Up to {names.MAX_NAME} characters")]
GuardName = Annotated[str, Option("The guard", suggest=guards)]
GuardPost = Annotated[str | None, Option("Where in the site they stand, such as Gate", suggest=posts)]
NewGuard = Annotated[str, Option("A new guard, or one to change", suggest=guards, anything=True)]
