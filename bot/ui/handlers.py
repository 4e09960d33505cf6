"""Declaring handlers: plain functions of a `Turn`, marked as a slash command or as the target of a control."""

import inspect
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import (
    Annotated,
    Any,
    Concatenate,
    Generic,
    NamedTuple,
    ParamSpec,
    TypeAlias,
    TypedDict,
    Unpack,
    get_args,
    get_origin,
)

from bot.campaign.visibility import Visibility
from bot.core.records import Record
from bot.ui.cards import Card, Route
from bot.ui.options import OddsOnly
from bot.ui.turn import Turn


class Nature(Enum):
    """What a handler does to the campaign, which decides the path that it takes."""

    READS = auto()
    """It waits for no transaction, and may do slow work. Saving or rolling from it is an error."""
    ROLLS = auto()
    """It rolls and saves nothing, so it shares a commit with the other rolls of that moment."""
    CHANGES = auto()
    """It runs inside the transaction, so it may await the store and nothing else."""


class ReadyRoll(NamedTuple):
    """What a handler returns once it has a roll worked out. The path then gives its odds, or makes it."""

    odds: Callable[[], Card | str]
    roll: Callable[[], Awaitable[None] | None]


P = ParamSpec("P")
Run: TypeAlias = Callable[Concatenate[Turn, P], Awaitable[ReadyRoll | None] | ReadyRoll | None]

_ODDS_OPTION = inspect.Parameter("odds", inspect.Parameter.POSITIONAL_OR_KEYWORD, default=False, annotation=OddsOnly)


class Rules(TypedDict, total=False):
    gm: bool
    needs: Sequence[type[Record]]
    open_numbers: bool
    odds: bool
    offered: Callable[[Turn], bool]
    filled: Callable[[Turn], Mapping[str, object]]
    reads: bool
    """Release 0.1.0's way to say `Nature.ROLLS`."""


@dataclass(frozen=True)
class Handler(Generic[P]):
    name: str
    run: Run[P]
    nature: Nature
    gm: bool = False
    """For GMs only."""
    needs: Sequence[type[Record]] | None = field(default=None, hash=False)
    """The only kinds of record to load, for a handler that makes no move in the game."""
    open_numbers: bool = False
    """It rolls against nothing of the GM's, so a player can roll it in private."""
    odds: bool = False
    """It returns a `ReadyRoll`, so its command gets an option that asks for the odds alone."""
    offered: Callable[[Turn], bool] | None = None
    """Whether screens offer it to the caller now, where that takes more than `gm` to say."""
    filled: Callable[[Turn], Mapping[str, object]] | None = None
    """By option, how things stand, for its screen to start from. `Turn.fields` has what is chosen so far."""

    @cached_property
    def own_parameters(self) -> list[inspect.Parameter]:
        """Those of its function, after the turn."""
        return list(inspect.signature(self.run).parameters.values())[1:]

    @cached_property
    def parameters(self) -> list[inspect.Parameter]:
        return [*self.own_parameters, _ODDS_OPTION] if self.odds else self.own_parameters

    @cached_property
    def odds_option(self) -> str | None:
        return next((one.name for one in self.parameters if one.annotation == OddsOnly), None)

    @cached_property
    def audience_option(self) -> str | None:
        return next((one.name for one in self.parameters if _bare(one.annotation) is Visibility), None)


@dataclass(frozen=True)
class Command(Handler[P]):
    """A slash command. Its docstring is its description, and its parameters are its options."""

    @property
    def description(self) -> str:
        return inspect.cleandoc(self.run.__doc__ or "").splitlines()[0]

    def is_offered(self, turn: Turn) -> bool:
        if self.gm and not turn.is_gm:
            return False
        return self.offered is None or self.offered(turn)

    def as_action(self, name: str) -> "Action[P]":
        """The same handler behind a button, for a command whose options are all numbers, flags and choices."""
        return Action(name, self.run, self.nature, self.gm, self.needs, self.open_numbers, self.odds)


@dataclass(frozen=True)
class Action(Handler[P]):
    """What a button, menu or form leads to. Its name is in messages for good, so it never changes."""

    def route(self, *arguments: P.args, **_: P.kwargs) -> Route:
        return Route.to(self.name, *arguments)

    def arguments(self, route: Route) -> dict[str, Any]:
        """Turn a route's text back into arguments, or raise ValueError."""
        parameters = self.parameters
        required = sum(parameter.default is parameter.empty for parameter in parameters)
        if not required <= len(route.arguments) <= len(parameters):
            raise ValueError(route)
        return {p.name: _read(p.annotation, text) for p, text in zip(parameters, route.arguments, strict=False)}


def _bare(annotation: Any) -> Any:
    return get_args(annotation)[0] if get_origin(annotation) is Annotated else annotation


def _read(annotation: Any, text: str) -> object:
    kind = _bare(annotation)
    return kind(int(text)) if issubclass(kind, int) else kind(text)


def _declared(nature: Nature | None, rules: Rules) -> dict[str, Any]:
    """A cog written for release 0.1.0 gives no nature, and may give `reads`."""
    declared: dict[str, Any] = dict(rules)
    implied = Nature.ROLLS if declared.pop("reads", False) else Nature.CHANGES
    return {**declared, "nature": nature or implied}


def command(name: str, nature: Nature | None = None, **rules: Unpack[Rules]) -> Callable[[Run[P]], Command[P]]:
    """Make a function the slash command of this full name, such as `site add`."""
    return lambda run: Command(name, run, **_declared(nature, rules))


def action(name: str, nature: Nature | None = None, **rules: Unpack[Rules]) -> Callable[[Run[P]], Action[P]]:
    """Make a function the target of controls. Its parameters can be text, numbers, flags and enums."""
    return lambda run: Action(name, run, **_declared(nature, rules))
