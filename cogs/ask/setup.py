"""`/ask`."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct, json
from msgspec.structs import replace

from bot.campaign.visibility import require_keepable
from bot.core import UserError, macros, names
from bot.core.asks import dice as plain_dice
from bot.core.asks.records import Ask, Asked, Place, Question
from bot.core.asks.terms import CLOSED_KEPT, MAX_OPEN, Secrecy
from bot.core.notation.wording import note_lines
from bot.core.sheet_numbers import SharedNameError
from bot.core.text import bold, escape, listed, tidy
from bot.core.world import Character
from bot.ui import Button, Card, Nature, Option, Turn, Visibility, action, command, saved_rolls, sheet_rolls
from cogs.ask import options
from cogs.ask.options import SystemsCheck
from data import boards, journal

_MOST_NAMED = 5


class _Typed(Struct, frozen=True):
    """The command's options."""

    dice: str
    vs: str | None
    who: str | None
    hidden: bool
    visibility: Secrecy
    reason: str


@command("ask", Nature.CHANGES, gm=True)
async def ask(
    turn: Turn,
    dice: options.Dice,
    vs: options.Difficulty = None,
    who: options.Who = None,
    hidden: Annotated[bool, Option("Keep the difficulty from the players")] = False,
    visibility: Annotated[
        Secrecy, Option("Who sees each roll: everyone, its player and the GMs, or the GMs alone (blind)")
    ] = Secrecy.PUBLIC,
    reason: Annotated[str | None, Option("What it is for, such as: to spot the ambush")] = None,
) -> None:
    """Ask some or all of the players for a roll, on one card"""
    if len(tidy(dice)) > macros.MAX_DICE_TEXT:
        raise UserError(f"The dice of an ask can be at most {macros.MAX_DICE_TEXT} characters long.")
    if hidden and vs is None:
        raise UserError("There is no difficulty to hide. Give it as vs.")
    reason = names.valid_phrase(reason, "A reason") if reason else ""
    await _post(turn, _Typed(tidy(dice), vs, who, hidden, visibility, reason), "")


@action("ask.sheet", Nature.CHANGES, gm=True)
async def choose_sheet(turn: Turn, entry: int, sheets: str) -> None:
    earlier = await turn.earlier(entry)
    if earlier is None or earlier.command not in ("ask", "ask sheet") or not earlier.secret:
        raise UserError("That is no longer stored, or has been asked already. Use /ask again.")
    await journal.forget_secret(turn.db, entry)
    await _post(turn, json.decode(earlier.secret, type=_Typed), sheets)


async def _post(turn: Turn, typed: _Typed, sheets: str) -> None:
    require_keepable(Visibility(typed.visibility), turn.campaign, turn.caller, in_game=True)
    earlier = turn.records.all(Ask)
    if len([one for one in earlier if not one.closed]) >= MAX_OPEN:
        raise UserError(f"There can be at most {MAX_OPEN} open asks. Press Close on one that is done with.")
    characters, saved = options.characters_asked(turn, typed.who), await saved_rolls.usable(turn)
    dice = saved_rolls.meant(typed.dice, saved)
    checks = [] if names.match(dice, saved) else options.checks_called(turn, dice, characters)
    checks = [check for check in checks if check.system.key == sheets] or checks
    if len(checks) > 1:
        titles = listed(check.system.title for check in checks)
        choices = {check.system.title: check.system.key for check in checks}
        _which(turn, typed, f"{checks[0].name} is a check in {titles}. Which do you mean?", choices)
        return
    question = Question(dice, hidden=typed.hidden, secrecy=typed.visibility, reason=typed.reason)
    if checks:
        question, notes = _for_a_check(turn, question, checks[0], typed.vs, characters)
    else:
        question = replace(question, saved=plain_dice.saved_rolls_in(dice, saved), sheets=sheets)
        try:
            question, notes = await _for_dice(turn, question, typed.vs, characters)
        except SharedNameError as shared:
            choices = {choice.title: shared.sheets_with(choice) for choice in shared.choices}
            _which(turn, typed, f"{shared} Which sheet is this roll from?", choices)
            return
    number = earlier[-1].number % 10**9 + 1 if earlier else 1
    places = tuple(Place(character.id) for character in characters)
    made = Ask(number, question, places, for_all=typed.who is None, for_anyone=not characters)
    turn.records.save(made)
    await _clear_away(turn, earlier)
    turn.keep(Asked(question))
    if typed.hidden:
        notes = f"The difficulty, {escape(question.against)}, is for the GMs alone. {notes}"
    if notes or turn.pressed_in_private:
        turn.refresh(f"Asked. {notes}".strip())
    turn.bring_board(made)
    turn.turn_page(made, turn.players_of(characters), is_last=True)


def _for_a_check(
    turn: Turn, question: Question, check: SystemsCheck, vs: str | None, characters: Sequence[Character]
) -> tuple[Question, str]:
    """Also gives what the GM should know."""
    difficulty = check.checks.difficulty(vs)
    question = replace(
        question,
        dice=check.name,
        system=check.system.key,
        title=check.system.title,
        difficulty=difficulty,
        against="" if difficulty is None else check.checks.words(check.name, difficulty),
        together=check.checks.together(check.name),
    )
    unable = [one for one in characters if not check.system.numbers(turn.records, one)]
    return question, f"{_names(unable)} will need `/{check.system.key} sheet` first." if unable else ""


async def _for_dice(
    turn: Turn, question: Question, vs: str | None, characters: Sequence[Character]
) -> tuple[Question, str]:
    """Dice that work for nobody are refused."""
    unable, refusals, notes = [], [], ""
    for character in characters or [Character("Anyone")]:
        try:
            request = plain_dice.read(question, character, await sheet_rolls.numbers_of(turn, character))
        except SharedNameError:
            raise
        except UserError as refusal:
            unable.append(character)
            refusals.append(refusal)
            continue
        if request.expressions[0].test and vs is not None:
            raise UserError("Those dice have a test of their own. Leave out that or vs.")
        notes = note_lines(one for one in request.readings if not one.topic.startswith("number"))
    if len(refusals) >= max(len(characters), 1):
        checks = names.near_misses(question.dice, options.every_check(turn, characters))
        if checks:
            raise UserError(f"There is no check called “{question.dice}”. Did you mean {checks[0]}?")
        raise refusals[0]
    if vs is not None:
        difficulty, at_most = plain_dice.difficulty(vs)
        against = f"{difficulty} or less" if at_most else str(difficulty)
        question = replace(question, difficulty=difficulty, at_most=at_most, against=against)
    if unable:
        notes = f"{_names(unable)} cannot roll that until a sheet of theirs has its numbers.{notes}"
    return question, notes


def _which(turn: Turn, typed: _Typed, text: str, choices: dict[str, str]) -> None:
    """The options are too long for a button, and may be secret, so the journal keeps them."""
    turn.entry = replace(turn.entry, secret=json.encode(typed).decode())
    buttons = [Button(label, choose_sheet.route(turn.entry.id, sheets)) for label, sheets in choices.items()]
    turn.refresh(Card(escape(text), buttons))


async def _clear_away(turn: Turn, asks: Sequence[Ask]) -> None:
    """An old card is left as it last was, so its place is forgotten before it could be redrawn."""
    for old in [one for one in asks if one.closed][:-CLOSED_KEPT]:
        turn.records.delete(old)
        await boards.forget(turn.db, turn.campaign.id, old.id)


def _names(characters: Sequence[Character]) -> str:
    shown = [bold(character.name) for character in characters[:_MOST_NAMED]]
    if len(characters) > _MOST_NAMED:
        shown.append(f"{len(characters) - _MOST_NAMED} more")
    return listed(shown)
