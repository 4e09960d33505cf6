"""Declaring handlers: plain functions of a `Turn`, marked as a slash command or as the target of a control."""

import inspect
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Annotated, Any, Concatenate, Generic, ParamSpec, TypeAlias, TypedDict, Unpack, get_args, get_origin

from bot.core.records import Record
from bot.ui.cards import Route
from bot.ui.turn import Turn

P = ParamSpec("P")

Run: TypeAlias = Callable[Concatenate[Turn, P], Awaitable[None] | None]
"""A handler that writes may await the store and nothing else, because it runs inside the transaction."""


class Rules(TypedDict, total=False):
    gm: bool
    reads: bool
    needs: Sequence[type[Record]]
    open_numbers: bool


@dataclass(frozen=True)
class Handler(Generic[P]):
    name: str
    run: Run[P]
    gm: bool = False
    """For GMs only."""
    reads: bool = False
    """It changes nothing, so it waits for no transaction. It leaves a journal entry only if it rolls."""
    needs: Sequence[type[Record]] | None = None
    """The only kinds of record to load, for a handler that makes no move in the game."""
    open_numbers: bool = False
    """It rolls against nothing of the GM's, so a player can roll it in private."""

    @property
    def parameters(self) -> list[inspect.Parameter]:
        return list(inspect.signature(self.run).parameters.values())[1:]


@dataclass(frozen=True)
class Command(Handler[P]):
    """A slash command. Its docstring is its description, and its parameters are its options."""

    def as_action(self, name: str) -> "Action[P]":
        """The same handler behind a button, for a command whose options are all numbers, flags and choices."""
        return Action(name, self.run, self.gm, self.reads, self.needs, self.open_numbers)


@dataclass(frozen=True)
class Action(Handler[P]):
    """What a button, menu or form leads to. Its name is in messages for good, so it never changes."""

    def route(self, *arguments: P.args, **_: P.kwargs) -> Route:
        return Route(self.name, tuple(_spell(argument) for argument in arguments))

    def arguments(self, route: Route) -> dict[str, Any]:
        """Turn a route's text back into arguments, or raise ValueError."""
        parameters = self.parameters
        required = sum(parameter.default is parameter.empty for parameter in parameters)
        if not required <= len(route.arguments) <= len(parameters):
            raise ValueError(route)
        return {p.name: _read(p.annotation, text) for p, text in zip(parameters, route.arguments, strict=False)}


def _spell(argument: object) -> str:
    value = argument.value if isinstance(argument, Enum) else argument
    return str(int(value) if isinstance(value, bool) else value)


def _read(annotation: Any, text: str) -> object:
    kind = get_args(annotation)[0] if get_origin(annotation) is Annotated else annotation
    return kind(int(text) if issubclass(kind, int) else text)


def command(name: str, **rules: Unpack[Rules]) -> Callable[[Run[P]], Command[P]]:
    """Make a function the slash command of this full name, such as `site add`."""
    return lambda run: Command(name, run, **rules)


def action(name: str, **rules: Unpack[Rules]) -> Callable[[Run[P]], Action[P]]:
    """Make a function the target of controls. Its parameters can be text, numbers, flags and enums."""
    return lambda run: Action(name, run, **rules)
