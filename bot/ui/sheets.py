"""The sheet editor, written once. A system says what is on its sheet and how that reads."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from msgspec.structs import replace

from bot.campaign import roster
from bot.core import names
from bot.core.errors import UserError
from bot.core.text import bold
from bot.core.world import Character, Sheet
from bot.ui.cards import Card, Menu
from bot.ui.turn import Turn

S = TypeVar("S", bound=Sheet)


class SheetEditor(ABC, Generic[S]):
    blank: S
    """What a first sheet starts from."""

    @abstractmethod
    def lines(self, turn: Turn, owner: Character, sheet: S) -> list[str]:
        """The sheet in words, for its player or a GM."""

    def menus(self, owner: Character, sheet: S) -> Sequence[Menu]:
        """The changes that can be picked under the sheet."""
        return ()

    def as_options(self, sheet: S) -> Mapping[str, object]:
        """The sheet as the options of its command would give it."""
        return {}

    def filled(self, turn: Turn) -> Mapping[str, object]:
        """What the command's screen starts from: the sheet of whoever it names, or else of the caller's own."""
        owner = roster.active(turn.records, turn.caller.user)
        if named := turn.fields.get("character") or turn.fields.get("name"):
            owner = names.match(named, turn.records.all(Character))
        if owner is None or not turn.viewer.controls(owner):
            return {}
        sheet = turn.records.get(type(self.blank), owner.id)
        return self.as_options(sheet) if sheet else {}

    def filled_for_a_guard(self, turn: Turn) -> Mapping[str, object]:
        return self.filled(turn) if turn.fields.get("name") else {}

    def open(self, turn: Turn, owner: Character, **essential: object) -> S:
        """The owner's sheet, or a blank one. `essential` holds the options without which there is no first sheet."""
        if sheet := turn.records.get(type(self.blank), owner.id):
            return sheet
        for option, value in essential.items():
            if value is None:
                raise UserError(f"{owner.name} has no {self.blank.noun} yet, so give their {option}.")
        return replace(self.blank, id=owner.id)

    def save(self, turn: Turn, owner: Character, sheet: S, footnote: str = "") -> None:
        """Check and save the sheet, and show it to the caller."""
        sheet.check(turn.records)
        turn.records.save(sheet)
        text = "\n".join([f"### {bold(owner.name)}", *self.lines(turn, owner, sheet)])
        turn.refresh(Card(text + footnote, self.menus(owner, sheet)))

    def page(self, turn: Turn, character: Character) -> list[str]:
        """Its lines in `/character show`. Someone else's sheet looks the same as none."""
        sheet = turn.records.get(type(self.blank), character.id)
        if sheet is None or not turn.viewer.controls(character):
            return []
        return self.lines(turn, character, sheet)
