"""Whose numbers a roll uses, and how hard they are looking."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from bot.core.records import Records
from bot.core.world import Character, amended, sheet_of
from bot.rules.stealth.records import StealthSheet
from bot.rules.stealth.terms import ORDINARY_AWARENESS, Attention


def numbers(records: Records, character: Character) -> StealthSheet:
    """Ruling: one of the GM's characters who has no sheet is an ordinary guard, so that they hold up no roll."""
    if character.owner is None and records.get(StealthSheet, character.id) is None:
        return StealthSheet(ORDINARY_AWARENESS, ordinary=True, id=character.id)
    return sheet_of(records, StealthSheet, character)


def note_the_ordinary(records: Records, rollers: Iterable[Character]) -> tuple[str, ...]:
    """Keep the ordinary numbers that a roll has used, so that the GM hears of it. Gives who used them."""
    names = []
    for character in rollers:
        sheet = numbers(records, character)
        if sheet.ordinary and character.owner is None:
            records.save(sheet)
            names.append(character.name)
    return tuple(names)


def put_on_guard(records: Records, observer: Character) -> bool:
    """Set one of the GM's characters searching, and give whether it did. A player decides for their own."""
    sheet = numbers(records, observer)
    if observer.owner is not None or sheet.attention_now is Attention.SEARCHING:
        return False
    records.save(replace(sheet, roused=True))
    return True


def settle(records: Records, observer: str) -> None:
    """Back to the attention that they were given."""
    if sheet := records.get(StealthSheet, observer):
        records.save(replace(sheet, roused=False))


def amend(sheet: StealthSheet, attention: Attention | None, typed: Mapping[str, int | None]) -> StealthSheet:
    """A typed attention ends a search that a roll began. Anything typed makes the sheet their own."""
    if attention is not None:
        sheet = replace(sheet, attention=attention, roused=False, ordinary=False)
    if any(number is not None for number in typed.values()):
        sheet = replace(amended(sheet, **typed), ordinary=False)
    return sheet
