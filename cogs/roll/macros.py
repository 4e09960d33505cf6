"""`/macro`, and the saved and recent rolls that `/roll` and `/odds` offer."""

from typing import Annotated

from msgspec.structs import replace

from bot.core import UserError, macros, names
from bot.core.macros import Macro, Resolved
from bot.core.text import bold, code, listed, shorten, tidy
from bot.ui import Item, Nature, Option, Turn, action, command, paged
from bot.ui.cards import MAX_CHOICE
from data import journal
from data import macros as stored

MAX_MACROS = 200
_RECENT = 30
_MOST_NAMED = 5

ForCampaign = Annotated[bool, Option("GM: one for everyone in this campaign, not just you")]


async def _personal(turn: Turn) -> list[Macro]:
    return [Macro(name, dice) for name, dice in await stored.of(turn.db, turn.caller.user)]


async def _usable(turn: Turn) -> list[Macro]:
    return [*await _personal(turn), *await turn.load(Macro)]


async def resolved(turn: Turn, text: str) -> Resolved:
    """Plain dice need no look at the saved rolls."""
    if macros.is_plain_dice(text):
        return macros.resolve(text, [])
    usable = await _usable(turn)
    # After a paste or an edit, a client sends a suggestion's label in place of its value.
    meant = next((saved.name for saved in usable if tidy(text) == _label(saved)), text)
    return macros.resolve(meant, usable)


def _label(saved: Macro) -> str:
    return shorten(f"{saved.name}: {saved.dice}", MAX_CHOICE)


async def suggest_dice(turn: Turn) -> list[Item]:
    """What is typed comes first if it can be rolled, since Enter takes the first suggestion."""
    usable, typed = await _usable(turn), tidy(turn.fields.get("dice", ""))
    items = {saved.name: Item(_label(saved), saved.name) for saved in reversed(usable)}
    recent = await journal.recent_dice(turn.db, turn.campaign.id, turn.caller.user, _RECENT)
    rest = [
        *(items[name] for name in sorted(items, key=names.natural_order)),
        *(Item(tidy(d), tidy(d)) for d in recent),
    ]
    first = [items.get(typed, Item(typed, typed))] if macros.can_roll(typed, usable) else []
    return list({item.value: item for item in (*first, *rest)}.values())


DiceText = Annotated[
    str, Option("Such as 2d6+3, 4d6kh3, 1d20+5 vs 15 pick the lock, or a saved roll", suggest=suggest_dice)
]


async def _deletable(turn: Turn) -> list[str]:
    return sorted({saved.name for saved in await (_usable(turn) if turn.is_gm else _personal(turn))})


@command("macro save", Nature.CHANGES, needs=(Macro,))
async def save(
    turn: Turn,
    name: Annotated[str, Option("What you will type, such as lockpick")],
    dice: Annotated[str, Option("The roll, such as 1d20+5")],
    campaign: ForCampaign = False,
) -> None:
    """Save a roll under a name, or change one"""
    if campaign:
        turn.require_gm()
    # Nobody else could roll a campaign's saved roll that named one of the GM's own.
    saved = macros.macro(name, dice, turn.records.all(Macro) if campaign else await _usable(turn))
    others = turn.records.all(Macro) if campaign else await _personal(turn)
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
    lines = [f"- {bold(saved.name)}: {code(saved.dice)}" for saved in await _personal(turn)]
    lines += [f"- {bold(saved.name)}: {code(saved.dice)} (the campaign's)" for saved in turn.records.all(Macro)]
    turn.refresh(
        paged("### Saved rolls", lines or ["None yet. Save one with `/macro save`."], number, macros_page.route)
    )


@command("macro delete", Nature.CHANGES, needs=(Macro,))
async def delete(
    turn: Turn, name: Annotated[str, Option("The saved roll", suggest=_deletable)], campaign: ForCampaign = False
) -> None:
    """Delete a saved roll"""
    own = None if campaign else names.match(name, await _personal(turn))
    doomed = own or names.find(name, turn.records.all(Macro) if campaign else await _usable(turn), Macro.noun)
    stranded = macros.that_name(doomed, await _usable(turn))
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
