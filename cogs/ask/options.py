"""Reading the options of `/ask`, and suggesting them."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from bot.core import UserError, names, sheet_numbers
from bot.core.asks.checks import Checks, whole_number
from bot.core.asks.terms import MAX_ASKED
from bot.core.text import tidy
from bot.core.world import Character
from bot.ui import Item, Option, System, Turn, saved_rolls, sheet_rolls
from bot.ui.offload import offload


class SystemsCheck(NamedTuple):
    system: System
    checks: Checks
    name: str

    @property
    def label(self) -> str:
        return f"{self.name} · {self.system.title}"


def players_characters(turn: Turn) -> list[Character]:
    """The active character of each player."""
    return turn.records.where(Character, lambda one: one.active and one.owner not in turn.campaign.gms)


def characters_asked(turn: Turn, who: str | None) -> list[Character]:
    if who is None:
        characters = players_characters(turn)
    else:
        everyone = turn.records.all(Character)
        typed = [who] if names.match(who, everyone) else [name for name in who.split(",") if tidy(name)] or [who]
        if len(typed) > MAX_ASKED:
            raise _too_many()
        by_name = {names.fold(one.name): one for one in everyone}
        found = [by_name.get(names.fold(name)) or names.find(name, everyone, Character.noun) for name in typed]
        characters = list({one.id: one for one in found}.values())
    if len(characters) > MAX_ASKED:
        raise _too_many()
    for character in characters:
        if character.owner is None:
            raise UserError(f"{character.name} has no player to ask. Use /roll with its character option.")
    if len({character.owner for character in characters}) < len(characters):
        raise UserError("Each player rolls once, so name only one character of each.")
    return characters


def _too_many() -> UserError:
    return UserError(f"An ask can have at most {MAX_ASKED} characters. Name fewer with who, and ask the rest apart.")


def every_check(turn: Turn, characters: Sequence[Character]) -> list[SystemsCheck]:
    """Those of the systems in which most of these characters have sheets come first."""
    found = []
    for system in sorted(turn.played, key=lambda system: -sheets_in(turn, system, characters)):
        if system.checks:
            found += [SystemsCheck(system, system.checks, one) for one in system.checks.names(turn.records, characters)]
    return found


def checks_called(turn: Turn, typed: str, characters: Sequence[Character]) -> list[SystemsCheck]:
    """A name that systems share is narrowed to those in which any of these characters has a sheet."""
    wanted = names.fold(typed)
    found = [one for one in every_check(turn, characters) if wanted in (names.fold(one.name), names.fold(one.label))]
    return [one for one in found if sheets_in(turn, one.system, characters)] or found


def sheets_in(turn: Turn, system: System, characters: Sequence[Character]) -> int:
    return len([character for character in characters if system.numbers(turn.records, character)])


async def _suggest_dice(turn: Turn) -> list[Item]:
    """What is typed comes first if it can be rolled, since Enter takes the first suggestion."""
    typed, saved = tidy(turn.fields.get("dice", "")), await saved_rolls.usable(turn)
    characters = (await offload(lambda: players_characters(turn)))[:MAX_ASKED]
    numbers = {number.name for one in characters for number in await sheet_rolls.numbers_of(turn, one)}
    texts = [typed] if sheet_numbers.can_roll(typed, saved, numbers) else []
    texts += sheet_numbers.completions(typed, saved, numbers)
    texts += [check.label for check in every_check(turn, characters)]
    items = [Item(text, text) for text in dict.fromkeys(texts)]
    return [*items, *(Item(saved_rolls.label(one), one.name) for one in saved)]


def _suggest_difficulties(turn: Turn) -> list[Item]:
    typed = tidy(turn.fields.get("vs", ""))
    items = [Item(typed, typed)] if whole_number(typed) is not None else []
    for check in checks_called(turn, turn.fields.get("dice", ""), players_characters(turn)[:MAX_ASKED]):
        items += [Item(name, name) for name in check.checks.difficulties]
    return items


def _suggest_characters(turn: Turn) -> list[str]:
    """Each adds one name to those that are typed."""
    *earlier, _ = turn.fields.get("who", "").split(",")
    start = "".join(f"{tidy(name)}, " for name in earlier)
    named = set(map(names.fold, earlier))
    owned = sorted(turn.records.where(Character, lambda one: one.owner), key=lambda one: not one.active)
    return [start + one.name for one in owned if names.fold(one.name) not in named]


Dice = Annotated[
    str, Option("Dice such as 1d20+2 or 4dF+Notice, or a check from the list", suggest=_suggest_dice, anything=True)
]
Difficulty = Annotated[str | None, Option("The difficulty: a number or its name", suggest=_suggest_difficulties)]
Who = Annotated[str | None, Option("Characters, with commas between. Usually everyone", suggest=_suggest_characters)]
