"""`/burglary sheet`."""

from collections.abc import Mapping
from typing import Annotated

from msgspec.structs import asdict

from bot.core.world import Character, amended
from bot.rules.burglary import view
from bot.rules.burglary.records import BurglarySheet
from bot.rules.burglary.terms import Stealth
from bot.ui import Actor, Nature, Option, SheetEditor, Turn, command
from cogs.burglary import wording


class BurglaryEditor(SheetEditor[BurglarySheet]):
    blank = BurglarySheet(Stealth.AVERAGE)

    def lines(self, turn: Turn, owner: Character, sheet: BurglarySheet) -> list[str]:
        return [wording.sheet(view.sheet(sheet))]

    def as_options(self, sheet: BurglarySheet) -> Mapping[str, object]:
        return asdict(sheet)


EDITOR = BurglaryEditor()


@command("burglary sheet", Nature.CHANGES, filled=EDITOR.filled)
def edit_sheet(
    turn: Turn,
    stealth: Annotated[Stealth | None, Option("How stealthy you are")] = None,
    pick_locks: Annotated[bool | None, Option("Whether you have Pick Locks")] = None,
    safecracker: Annotated[bool | None, Option("Whether you have Safecracker")] = None,
    character: Actor = None,
) -> None:
    """Fill in, change or see your Burglary sheet"""
    owner = turn.acting_or_new(character)
    before = EDITOR.open(turn, owner, stealth=stealth)
    EDITOR.save(turn, owner, amended(before, stealth=stealth, pick_locks=pick_locks, safecracker=safecracker))
