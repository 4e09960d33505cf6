"""Asking which sheet a name is meant from."""

from msgspec.structs import replace

from bot.core import UserError
from bot.core.sheet_numbers import SharedNameError
from bot.core.text import escape, tidy
from bot.ui import Button, Card, Route, Turn, Visibility


def which_sheet(turn: Turn, dice: str, shared: SharedNameError, action: str, audience: Visibility | bool) -> None:
    """The dice can be too long for a button, so the journal keeps them, and the button has its entry."""

    def ask(turn: Turn) -> None:
        turn.entry = replace(turn.entry, again=tidy(dice))
        buttons = []
        for choice in shared.choices:
            answer = Route.to(action, turn.entry.id, shared.character.id, shared.sheets_with(choice), audience)
            buttons.append(Button(f"{choice.title} ({choice.value})", answer))
        turn.refresh(Card(f"{escape(str(shared))} Which sheet is this roll from?", buttons))

    turn.sequel = ask


async def dice_asked_about(turn: Turn, entry: int) -> str:
    earlier = await turn.earlier(entry)
    if earlier is None or earlier.user != turn.caller.user or not earlier.again:
        raise UserError("That roll is no longer stored. Type it again.")
    return earlier.again
