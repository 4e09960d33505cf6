"""A command's options as a screen asks for them."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from bot.core.errors import UserError
from bot.core.text import shorten, signed
from bot.ui.cards import Field, Item, Picker
from bot.ui.handlers import Command
from bot.ui.options import Option, items, unpack

YES, NO = "yes", "no"

_PICKERS = {"User": Picker.PERSON, "TextChannel": Picker.CHANNEL, "Attachment": Picker.FILE}
"""By the name of discord.py's type, which the command path does not import."""
_ABBREVIATIONS = {"dc": "DC", "npc": "GM's character", "gs": "Gold (gs)", "sp": "Silver (sp)", "vs": "Against"}
_DIGITS = 15


class Sort(Enum):
    SWITCH = auto()
    """It is on or off, and one pick flips it."""
    CHOICE = auto()
    THING = auto()
    """Something that exists, which can be typed too."""
    TYPED = auto()
    PICKED = auto()
    """A person, a channel or a file. It is never stored, so the form that asks for it sends the command."""


@dataclass(frozen=True)
class Question:
    name: str
    kind: type
    option: Option
    required: bool
    default: Any

    @property
    def title(self) -> str:
        return _ABBREVIATIONS.get(self.name) or self.name.replace("_", " ").capitalize()

    @property
    def sort(self) -> Sort:
        if self.kind is bool:
            return Sort.SWITCH if isinstance(self.default, bool) else Sort.CHOICE
        if issubclass(self.kind, Enum):
            return Sort.CHOICE
        if self.kind.__name__ in _PICKERS:
            return Sort.PICKED
        return Sort.THING if self.option.suggest else Sort.TYPED

    @property
    def choices(self) -> list[Item]:
        return items(self.kind) if issubclass(self.kind, Enum) else [Item("Yes", YES), Item("No", NO)]

    def words(self, answer: str) -> str:
        if self.sort is Sort.CHOICE:
            return next((item.label for item in self.choices if item.value == answer), answer)
        return answer

    def field(self, answer: str) -> Field:
        """For a form."""
        hint, label = self.option.description, self.title
        if self.sort is Sort.CHOICE:
            choices = [item._replace(chosen=item.value == answer) for item in self.choices]
            return Field(self.name, label, required=self.required, items=choices, hint=hint)
        if self.sort is Sort.PICKED:
            return Field(self.name, label, required=self.required, picker=_PICKERS[self.kind.__name__], hint=hint)
        limit = _DIGITS if self.kind is int else self.option.longest
        if self._bounds:
            label += f" ({self._bounds})"
        return Field(self.name, label, answer, max(limit, len(answer)), self.required, hint=hint)

    def read(self, answer: str) -> object:
        """The argument that an answer stands for."""
        if self.kind is bool:
            return answer == YES
        if issubclass(self.kind, Enum):
            for member in self.kind:
                if str(member.value) == answer:
                    return member
            raise UserError(f"{self.title} cannot be that. Pick it again.")
        return self._number(answer) if self.kind is int else answer

    @property
    def _bounds(self) -> str:
        low, high = self.option.low, self.option.high
        if low is None or high is None:
            return ""
        return f"{signed(low)} to {signed(high)}" if low < 0 else f"{low:,} to {high:,}"

    def _number(self, answer: str) -> int:
        bounds = f" from {self._bounds}" if self._bounds else ""
        wrong = UserError(f"{self.title} takes a whole number{bounds}, and not “{shorten(answer, _DIGITS)}”.")
        try:
            number = int(answer.replace("−", "-").replace("–", "-").replace(" ", ""))
        except ValueError:
            raise wrong from None
        low, high = self.option.low, self.option.high
        if (low is not None and number < low) or (high is not None and number > high):
            raise wrong
        return number


def spell(value: object) -> str:
    """An argument as an answer."""
    if isinstance(value, bool):
        return YES if value else NO
    if isinstance(value, Enum):
        return str(value.value)
    return "" if value is None else str(value)


def of(command: Command[...], *, for_a_gm: bool) -> Mapping[str, Question]:
    """By name, in the command's order. The odds have a button of their own."""
    questions = {}
    for parameter in command.parameters:
        kind, option = unpack(parameter)
        if parameter.name == command.odds_option or (option.is_for_gms and not for_a_gm):
            continue
        required = parameter.default is parameter.empty
        questions[parameter.name] = Question(
            parameter.name, kind, option, required, None if required else parameter.default
        )
    return questions
