"""`/roll`."""

from functools import partial
from typing import Annotated

from bot.campaign import prep
from bot.campaign.visibility import require_keepable
from bot.core import UserError
from bot.core.macros import Resolved
from bot.core.notation.parser import parse
from bot.core.records import Records
from bot.core.sheet_numbers import SharedNameError, SheetDice
from bot.core.text import tidy
from bot.core.world import Character
from bot.ui import Button, Card, Nature, Option, Route, Turn, Visibility, action, command, sheet_rolls
from cogs.roll import questions
from cogs.roll.macros import DiceText, ForCharacter
from data import journal, records
from data.journal import Entry

Audience = Annotated[Visibility, Option("Who sees it: everyone, only you, you and the GMs, or the GMs alone (blind)")]


@command("roll", Nature.ROLLS, needs=(), filled=lambda _: {"dice": "2d6"})
async def roll_dice(
    turn: Turn, dice: DiceText, visibility: Audience = Visibility.PUBLIC, character: ForCharacter = None
) -> None:
    """Roll dice"""
    await _read_and_roll(turn, dice, await sheet_rolls.character_called(turn, character), is_named=bool(character))


@action("roll.sheet", Nature.ROLLS, needs=())
async def roll_from_sheet(turn: Turn, entry: int, character: str, sheets: str, visibility: Visibility) -> None:
    dice = await questions.dice_asked_about(turn, entry)
    await _read_and_roll(turn, dice, await sheet_rolls.character_by_id(turn, character), sheets, is_named=True)


@action("roll.again", Nature.ROLLS, needs=())
async def roll_again(turn: Turn, entry: int, character: str = "") -> None:
    earlier = await _earlier(turn, entry)
    dice = SheetDice(Resolved(earlier.again, parse(earlier.again)), await _whom(turn, earlier, character))
    await _roll(turn, dice, earlier.again, "", is_named=bool(character))


@action("roll.named", Nature.ROLLS, needs=())
async def roll_named_again(turn: Turn, entry: int, character: str, sheets: str) -> None:
    """The names are read afresh, so whoever presses rolls their own numbers, as they are now."""
    earlier = await _earlier(turn, entry)
    await _read_and_roll(turn, earlier.again, await _whom(turn, earlier, character), sheets, is_named=True)


async def _earlier(turn: Turn, entry: int) -> Entry:
    earlier = await journal.in_channel(turn.db, turn.caller.channel, entry)
    is_open = earlier is not None and earlier.visibility == Visibility.PUBLIC and not earlier.secret
    if earlier is None or not earlier.visibility or not (is_open or earlier.user == turn.caller.user):
        raise UserError("That roll is no longer stored. Type it again with /roll.")
    turn.visibility = Visibility(earlier.visibility)
    require_keepable(turn.visibility, turn.campaign, turn.caller, in_game=False)
    return earlier


async def _whom(turn: Turn, earlier: Entry, character: str) -> Character | None:
    if character and earlier.user == turn.caller.user:
        return await sheet_rolls.character_by_id(turn, character)
    return await sheet_rolls.character_called(turn, None)


async def _read_and_roll(
    turn: Turn, text: str, character: Character | None, sheets: str = "", *, is_named: bool
) -> None:
    try:
        dice = await sheet_rolls.dice_for(turn, text, character, sheets)
    except SharedNameError as shared:
        questions.which_sheet(turn, text, shared, roll_from_sheet.name, turn.visibility)
        return
    await _roll(turn, dice, text if dice.used else dice.resolved.text, sheets, is_named=is_named)


async def _roll(turn: Turn, dice: SheetDice, text: str, sheets: str, *, is_named: bool) -> None:
    """`text` is what Roll again reads. Unless `is_named`, the character is only whoever was active."""
    if dice.resolved.request.private:
        if turn.visibility.for_gms:
            raise UserError(f"p makes a roll private, but its visibility is {turn.visibility}. Leave out one of them.")
        turn.visibility = Visibility.PRIVATE
    character = dice.character
    if character and dice.used:
        again = roll_named_again.route(turn.entry.id, character.id, sheets)
    elif character and is_named:
        again = roll_again.route(turn.entry.id, character.id)
    else:
        again = Route.to(roll_again.name, turn.entry.id)
    if character and not character.owner and await sheet_rolls.is_hidden(turn, character):
        turn.sequel = partial(_bring_into_play, dice, text, again, turn.visibility)
    else:
        _tell(turn, dice, text, again)


async def _bring_into_play(dice: SheetDice, text: str, again: Route, visibility: Visibility, turn: Turn) -> None:
    """A roll for a hidden character reveals them once the table sees it, and that takes a transaction."""
    assert dice.character
    turn.records = Records(turn.kinds, await records.load(turn.db, turn.campaign.id, [one.kind for one in turn.kinds]))
    turn.visibility = visibility
    prep.name_again(turn.records, [dice.character.id])
    _tell(turn, dice, text, again)


def _tell(turn: Turn, dice: SheetDice, text: str, again: Route) -> None:
    rolled, buttons = sheet_rolls.throw(turn, dice), [Button("Roll again", again.anywhere())]
    if rolled.secret and turn.visibility is Visibility.PUBLIC:
        turn.reply(Card(rolled.secret, buttons, rolled.tone))
        buttons = []
    turn.announce(rolled.text, rolled.tone, secret=rolled.secret, next_steps=buttons, again=tidy(text))
