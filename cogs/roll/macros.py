"""`/macro`, and the saved and recent rolls that `/roll` and `/odds` offer."""

from functools import partial
from typing import Annotated

from msgspec.structs import replace

from bot.core import UserError, macros, names, sheet_numbers
from bot.core.macros import Macro
from bot.core.text import bold, code, listed, tidy
from bot.core.world import Character
from bot.ui import Item, Nature, Option, Turn, action, command, paged, saved_rolls, sheet_rolls
from bot.ui.offload import offload
from data import journal
from data import macros as stored

MAX_MACROS = 200
_RECENT = 30
_MOST_NAMED = 5

ForCampaign = Annotated[bool, Option("GM: one for everyone in this campaign, not just you")]


async def suggest_dice(turn: Turn) -> list[Item]:
    """What is typed comes first if it can be rolled, since Enter takes the first suggestion."""
    usable, typed = await saved_rolls.usable(turn), tidy(turn.fields.get("dice", ""))
    items = {saved.name: Item(saved_rolls.label(saved), saved.name) for saved in reversed(usable)}
    recent = await journal.recent_dice(turn.db, turn.campaign.id, turn.caller.user, _RECENT)
    numbers = await _numbers_to_suggest(turn)
    rest = [
        *(Item(text, text) for text in sheet_numbers.completions(typed, usable, numbers)),
        *(items[name] for name in sorted(items, key=names.natural_order)),
        *(Item(tidy(d), tidy(d)) for d in recent),
    ]
    first = [items.get(typed, Item(typed, typed))] if sheet_numbers.can_roll(typed, usable, numbers) else []
    return list({item.value: item for item in (*first, *rest)}.values())


async def _numbers_to_suggest(turn: Turn) -> list[str]:
    try:
        character = await sheet_rolls.character_called(turn, turn.fields.get("character") or None)
    except UserError:
        return []
    return [number.name for number in await sheet_rolls.numbers_of(turn, character)]


async def _numbers_to_save(turn: Turn) -> set[str]:
    """A saved roll is for whoever rolls it, so it may name what is on any sheet that the caller can see."""
    records = await sheet_rolls.roster_of(turn, with_sheets=True)

    def gather() -> set[str]:
        characters = filter(turn.viewer.controls, records.in_any_order(Character))
        return {name for one in characters for system in turn.systems for name in system.numbers(records, one)}

    return await offload(gather)


async def suggest_characters(turn: Turn) -> list[str]:
    everyone = (await sheet_rolls.roster_of(turn)).all(Character)
    own_first = sorted(everyone, key=lambda character: character.owner != turn.caller.user)
    return [character.name for character in own_first if turn.viewer.controls(character)]


ForCharacter = Annotated[str | None, Option("Who rolls, if not your active character", suggest=suggest_characters)]
DiceText = Annotated[
    str,
    Option(
        "Such as 2d6+3, 4d6kh3, 4dF+Rapport, 1d20+5 vs 15 climb, or a saved roll", suggest=suggest_dice, anything=True
    ),
]


async def _deletable(turn: Turn) -> list[str]:
    return sorted(
        {saved.name for saved in await (saved_rolls.usable(turn) if turn.is_gm else saved_rolls.personal(turn))}
    )


@command("macro save", Nature.READS, needs=(Macro,))
async def save(
    turn: Turn,
    name: Annotated[str, Option("What you will type, such as lockpick")],
    dice: Annotated[str, Option("The roll, such as 1d20+5")],
    campaign: ForCampaign = False,
) -> None:
    """Save a roll under a name, or change one"""
    if campaign:
        turn.require_gm()
    numbers = set() if macros.is_plain_dice(dice) else await _numbers_to_save(turn)
    turn.sequel = partial(_save, name, dice, numbers, campaign)


async def _save(name: str, dice: str, numbers: set[str], campaign: bool, turn: Turn) -> None:
    # Nobody else could roll a campaign's saved roll that named one of the GM's own.
    saved = macros.macro(name, dice, turn.records.all(Macro) if campaign else await saved_rolls.usable(turn), numbers)
    others = turn.records.all(Macro) if campaign else await saved_rolls.personal(turn)
    old = names.match(saved.name, others)
    if old is None and len(others) >= MAX_MACROS:
        raise UserError(f"There can be at most {MAX_MACROS} saved rolls. Make room with /macro delete.")
    if campaign:
        turn.records.save(replace(saved, id=old.id) if old else saved)
    else:
        await stored.put(turn.db, turn.caller.user, names.fold(saved.name), saved.name, saved.dice)
    was = f" It was {code(old.dice)}." if old else ""
    whom = "everyone in this campaign" if campaign else "you, in any server"
    turn.reply(f"{bold(saved.name)} is {code(saved.dice)} for {whom}.{was} Roll it by name with `/roll`.")


@command("macro list", Nature.READS, needs=(Macro,))
async def list_macros(turn: Turn) -> None:
    """List your saved rolls and the campaign's"""
    await _list(turn, 0)


@action("macro.page", Nature.READS, needs=(Macro,))
async def macros_page(turn: Turn, number: int) -> None:
    await _list(turn, number)


async def _list(turn: Turn, number: int) -> None:
    lines = [f"- {bold(saved.name)}: {code(saved.dice)}" for saved in await saved_rolls.personal(turn)]
    lines += [f"- {bold(saved.name)}: {code(saved.dice)} (the campaign's)" for saved in turn.records.all(Macro)]
    turn.refresh(
        paged("### Saved rolls", lines or ["None yet. Save one with `/macro save`."], number, macros_page.route)
    )


@command("macro delete", Nature.CHANGES, needs=(Macro,))
async def delete(
    turn: Turn, name: Annotated[str, Option("The saved roll", suggest=_deletable)], campaign: ForCampaign = False
) -> None:
    """Delete a saved roll"""
    own = None if campaign else names.match(name, await saved_rolls.personal(turn))
    doomed = own or names.find(
        name, turn.records.all(Macro) if campaign else await saved_rolls.usable(turn), Macro.noun
    )
    stranded = macros.that_name(doomed, await saved_rolls.usable(turn))
    if own:
        await stored.delete(turn.db, turn.caller.user, names.fold(own.name))
    else:
        turn.require_gm()
        turn.records.delete(doomed)
    text = f"{bold(doomed.name)} is deleted. It was {code(doomed.dice)}."
    if stranded:
        shown = [bold(saved.name) for saved in stranded[:_MOST_NAMED]]
        if others := len(stranded) - len(shown):
            shown.append(f"{others} more")
        text += f" It is still named in {listed(shown)}."
    turn.reply(text)
