"""Which characters a viewer speaks for, and what is for GMs alone."""

from bot.core import UserError
from bot.core.records import Record, Records
from bot.core.world import Character, Viewer


def controlled(records: Records, viewer: Viewer) -> set[str]:
    """A player's own characters, or for a GM every character."""
    return {character.id for character in records.all(Character) if viewer.controls(character)}


def owned(records: Records, viewer: Viewer) -> set[str]:
    return {character.id for character in records.all(Character) if character.owner == viewer.user}


def is_veiled(records: Records, viewer: Viewer, record: Record) -> bool:
    """Hidden prep is missing for a player, even to a button that has its id."""
    return not viewer.is_gm and records.is_hidden(record)


def require_gm(viewer: Viewer) -> None:
    """For a view that has nothing in it that a player may know."""
    if not viewer.is_gm:
        raise UserError("Only a GM can see that.")
