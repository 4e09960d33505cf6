"""Rolling dice text for a character. It works whether or not the handler has loaded the campaign's records."""

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from cachetools import LRUCache
from msgspec.structs import replace

from bot.campaign import roster
from bot.core import Roll, UserError, macros, sheet_numbers
from bot.core.notation.rolls import roll_request
from bot.core.records import Record, Records
from bot.core.sheet_numbers import SheetDice, SheetNumber
from bot.core.text import escape, listed
from bot.core.world import Character, Sheet, Site
from bot.ui import saved_rolls
from bot.ui.cards import Tone
from bot.ui.offload import offload
from bot.ui.turn import Turn
from data import records as stored
from data.store import Store

_CAMPAIGNS_REMEMBERED = 2_000
_MANY_RECORDS = 500

_active: WeakKeyDictionary[Store, LRUCache[str, tuple[int, dict[str | None, Character]]]] = WeakKeyDictionary()
"""For each campaign: the store's edition, and the active character of each player as it was then."""


class CharacterRoll(NamedTuple):
    roll: Roll
    text: str
    """For the table."""
    secret: str
    """For the GMs, where a number of theirs was used. Then the table must not learn the dice or the total."""
    tone: Tone


async def roll_for(turn: Turn, text: str, character: Character | None, purpose: str) -> CharacterRoll:
    """Roll text such as `4dF+Rapport`. It is for the caller to know that this person may, and to tell the result."""
    dice = await dice_for(turn, text, character)
    request = dice.resolved.request
    labelled = replace(request, labels=tuple(label or purpose for label in request.labels))
    return throw(turn, dice._replace(resolved=dice.resolved._replace(request=labelled)))


async def dice_for(turn: Turn, text: str, character: Character | None, sheets: str = "") -> SheetDice:
    """Plain dice need no look at the store. A `SharedNameError` has the `sheets` to try again with."""
    if macros.is_plain_dice(text):
        return SheetDice(macros.resolve(text, []), character)
    saved = await saved_rolls.usable(turn)
    text = saved_rolls.meant(text, saved)
    if character is None:
        return SheetDice(macros.resolve(text, saved))
    return sheet_numbers.read(text, saved, character, await numbers_of(turn, character), sheets)


def throw(turn: Turn, dice: SheetDice) -> CharacterRoll:
    result, roller = roll_request(dice.resolved.request, turn.dice), turn.roller(dice.character)
    who = f"{roller.name} ({roller.player})" if roller.player else roller.name
    if not dice.is_secret:
        return CharacterRoll(result, result.describe(who), "", _tone(result))
    label = f" · {escape(result.label)}" if result.label else ""
    used = escape(listed(number.name for number in dice.used))
    text = f"### **{_verdict(result)}**{label}\n{escape(who)} rolled with {used}. The numbers are for the GM."
    return CharacterRoll(result, text, result.describe(who), _tone(result))


def _verdict(result: Roll) -> str:
    if result.success is None:
        return "Rolled"
    if result.tied:
        return "Tie"
    return "Success" if result.success else "Failure"


def _tone(result: Roll) -> Tone:
    if result.success is None or result.tied:
        return Tone.PLAIN
    return Tone.GOOD if result.success else Tone.BAD


async def numbers_of(turn: Turn, character: Character | None) -> list[SheetNumber]:
    """From all of their sheets."""
    if character is None:
        return []
    records, kinds = turn.records, _sheet_kinds(turn)
    if not all(kind.kind in records.kinds for kind in kinds):
        rows = await stored.under(turn.db, turn.campaign.id, [kind.kind for kind in kinds], character.id)
        records = Records(kinds, rows)
    return [
        SheetNumber(name, value, system.key, system.title)
        for system in turn.systems
        for name, value in system.numbers(records, character).items()
    ]


async def character_called(turn: Turn, name: str | None) -> Character | None:
    """The character named, if the caller may roll for them, or else the caller's active one if there is one."""
    if name is not None:
        return roster.acting(await roster_of(turn), turn.viewer, name)
    if Character.kind in turn.records.kinds:
        return roster.active(turn.records, turn.caller.user)
    store, campaign = turn.db.store, turn.campaign.id
    if (remembered := _active.get(store)) is None:
        remembered = _active[store] = LRUCache(_CAMPAIGNS_REMEMBERED)
    # A run of rolls needs this looked up only once, until anything else is written.
    edition, found = store.edition, remembered.get(campaign)
    if found is None or found[0] != edition:
        active = Records([Character], await stored.flagged(turn.db, campaign, Character.kind, "active"))
        found = remembered[campaign] = edition, {one.owner: one for one in active.in_any_order(Character)}
    return found[1].get(turn.caller.user)


async def character_by_id(turn: Turn, key: str) -> Character:
    """For a button. One that is not the caller's is the same as one that is gone."""
    rows = await stored.under(turn.db, turn.campaign.id, [Character.kind], key)
    character = Records([Character], rows).get(Character, key)
    if character is None or not turn.viewer.controls(character):
        raise UserError("That character is no longer yours to roll for. Type the roll again.")
    return character


async def is_hidden(turn: Turn, character: Character) -> bool:
    if character.hidden or character.site is None:
        return character.hidden
    site = Records([Site], await stored.under(turn.db, turn.campaign.id, [Site.kind], character.site))
    return site.need(Site, character.site).hidden


async def roster_of(turn: Turn, *, with_sheets: bool = False) -> Records:
    """The characters and sites, as the caller may know them."""
    kinds: list[type[Record]] = [Site, Character]
    if with_sheets:
        kinds += _sheet_kinds(turn)
    if all(kind.kind in turn.records.kinds for kind in kinds):
        return turn.records
    records = Records(kinds, await stored.load(turn.db, turn.campaign.id, [kind.kind for kind in kinds]))
    records.veiled = not turn.is_gm
    if records.count() > _MANY_RECORDS:
        await offload(records.prepare)
    return records


def _sheet_kinds(turn: Turn) -> Sequence[type[Record]]:
    return [kind for kind in turn.kinds if issubclass(kind, Sheet)]
