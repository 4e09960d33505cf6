"""What every system's sample is made from. A sample adds to a campaign and never overwrites anything."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.campaign import roster
from bot.core import names
from bot.core.errors import UserError
from bot.core.records import Records
from bot.core.world import Character, Sheet, Site

READY_MADE = ("Juniper", "Moth", "Tallow", "Wren")


def ready_made_crew(records: Records) -> Sequence[Character]:
    """The samples' characters. Every sample uses the same ones, so a player joins once and can try each system."""
    crew = records.where(Character, lambda character: character.ready_made)
    lacking = [name for name in READY_MADE if not names.match(name, crew)]
    for name in lacking[: max(0, len(READY_MADE) - len(crew))]:
        crew.append(Character(names.numbered(name, records.in_any_order(Character)), ready_made=True))
        records.save(crew[-1])
    return _in_their_places(crew[: len(READY_MADE)])


def _in_their_places(crew: Sequence[Character]) -> list[Character]:
    """Each gets the sheets that go with their name. Any who have been renamed fill the gaps."""
    others = [one for one in crew if one.name not in READY_MADE]
    by_name = {one.name: one for one in crew}
    return [by_name.get(name) or others.pop(0) for name in READY_MADE]


def free_to_take(records: Records) -> list[Character]:
    return records.where(Character, lambda one: one.ready_made and one.owner is None and one.site is None)


def is_taken(records: Records, name: str) -> bool:
    known = names.match(name, records.all(Character))
    return known is not None and known not in free_to_take(records)


def take(records: Records, user: str, name: str) -> Character:
    """The ready-made character of that name, who is made now unless a sample has made them already."""
    character = names.match(name, free_to_take(records))
    if character is None:
        free_name = names.numbered(name, records.all(Character))
        character = Character(free_name, ready_made=free_name == name)
        records.save(character)
    return roster.give(records, character, user)


def join(records: Records, user: str) -> Character:
    """Take the next free ready-made character."""
    crew = records.where(Character, lambda character: character.ready_made)
    if mine := next((character for character in crew if character.owner == user), None):
        raise UserError(f"You have joined already, as {mine.name}.")
    free = free_to_take(records)
    if not free:
        lack = "Every ready-made character is taken" if crew else "You have no character here yet"
        raise UserError(f"{lack}. /play leads to making your own.")
    return roster.give(records, free[0], user)


def equip(records: Records, crew: Sequence[Character], sheets: Sequence[Sheet]) -> None:
    for character, sheet in zip(crew, sheets, strict=True):
        if records.get(type(sheet), character.id) is None:
            records.save(replace(sheet, id=character.id))


def sample_site(records: Records, name: str, description: str) -> Site:
    return roster.create_site(records, names.numbered(name, records.all(Site)), description)


def sample_guard(records: Records, name: str, site: Site, post: str = "") -> Character:
    guard = roster.create_character(records, names.numbered(name, records.in_any_order(Character)), None)
    return roster.post_guard(records, guard, site, post)
