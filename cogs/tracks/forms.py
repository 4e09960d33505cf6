"""The questions that several forms ask, and reading their answers."""

import re

from bot.campaign.tracks import Rights
from bot.core import UserError, names
from bot.core.tracks import MAX_VALUE, Holder
from bot.core.world import Character, Site
from bot.ui import Field, Item, Turn
from bot.ui.cards import MAX_ITEMS

NUMBER_LENGTH = 14
_CAMPAIGN, _ANOTHER = "campaign", "another"
_NUMBER = re.compile(r"[+-]?[0-9]+")


def rights(turn: Turn) -> Rights:
    return Rights(turn.viewer, bool(turn.campaign.gms))


def number(typed: str, what: str, low: int = -MAX_VALUE) -> int:
    digits = "".join(typed.split()).replace(",", "").replace("−", "-").replace("–", "-")
    if not _NUMBER.fullmatch(digits) or not low <= int(digits) <= MAX_VALUE:
        raise UserError(f"{what} has to be a whole number from {low:,} to {MAX_VALUE:,}.")
    return int(digits)


def _key(holder: Holder) -> str:
    return holder.id if holder else _CAMPAIGN


def holder_fields(turn: Turn, label: str, *, chosen: list[Holder], without: list[Holder]) -> list[Field]:
    """A menu of the likeliest holders, and a place to type another if they do not all fit."""
    characters = turn.records.all(Character)
    played = [character for character in characters if character.owner]
    others = [character for character in characters if not character.owner]
    likeliest_first: list[Holder] = [*chosen, None, *played, *turn.records.all(Site), *others]
    holders = {_key(holder): holder for holder in likeliest_first if holder not in without}
    if not holders:
        raise UserError("There is nobody to hand it to yet. Make a character with /character create.")
    items = [_item(turn, holder, chosen=holder in chosen) for holder in list(holders.values())[:MAX_ITEMS]]
    if len(holders) <= MAX_ITEMS:
        return [Field("holder", label, items=items)]
    items[-1] = Item("Another, named below", _ANOTHER)
    typed = Field("other", "Another character or site", limit=names.MAX_NAME, required=False)
    return [Field("holder", label, items=items), typed]


def _item(turn: Turn, holder: Holder, *, chosen: bool) -> Item:
    if holder is None:
        return Item("The campaign", _CAMPAIGN, chosen=chosen)
    detail = f"A hidden {holder.noun}" if turn.records.is_hidden(holder) else f"A {holder.noun}"
    return Item(holder.name, holder.id, detail, chosen)


def chosen_holder(turn: Turn) -> Holder:
    holders: list[Character | Site] = [*turn.records.all(Character), *turn.records.all(Site)]
    if typed := turn.fields.get("other", "").strip():
        return names.find(typed, holders, "character or site")
    key = turn.fields["holder"]
    if key == _ANOTHER:
        raise UserError("Type the name of the character or site that is to have it.")
    if key == _CAMPAIGN:
        return None
    for holder in holders:
        if holder.id == key:
            return holder
    raise UserError("That character or site is no longer there.")
