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
    for name in READY_MADE[len(crew) :]:
        crew.append(Character(names.numbered(name, records.in_any_order(Character)), ready_made=True))
        records.save(crew[-1])
    return crew[: len(READY_MADE)]


def join(records: Records, user: str) -> Character:
    """Take the next free ready-made character."""
    crew = records.where(Character, lambda character: character.ready_made)
    if mine := next((character for character in crew if character.owner == user), None):
        raise UserError(f"You have joined already, as {mine.name}.")
    free = [character for character in crew if character.owner is None and character.site is None]
    if not free:
        lack = "Every ready-made character is taken" if crew else "You have no character here yet"
        raise UserError(f"{lack}. Make your own by filling in a sheet: /help gives each system's command.")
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
