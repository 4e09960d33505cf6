"""`/track add`, `change` and `list`."""

from typing import Annotated

from msgspec.structs import replace

from bot.campaign import roster
from bot.campaign import tracks as keeping
from bot.core import UserError, names, tracks
from bot.core.text import bold, plain
from bot.core.tracks import MAX_VALUE, Holder, Track, TrackView
from bot.core.world import Character, Site
from bot.ui import Item, Nature, Option, Route, Turn, action, command, options, paging
from bot.ui.cards import MAX_CHOICE
from bot.ui.tracks import reading
from cogs.tracks import cards, forms, wording
from cogs.tracks.facts import Changed, Deed


def _changeable(turn: Turn) -> list[Item]:
    rights, items = forms.rights(turn), []
    for track in turn.records.all(Track):
        if rights.may_change(turn.records, track):
            label = keeping.label(tracks.view(turn.records, track))
            items.append(Item(label, label if len(label) <= MAX_CHOICE else track.id))
    return items


@command("track add", Nature.CHANGES)
def add(
    turn: Turn,
    name: Annotated[str, Option("Such as Alarm, Heat, Coin or Bleeding")],
    max: Annotated[int | None, Option("Where it is full, which makes it a clock", 1, MAX_VALUE)] = None,  # noqa: A002
    hidden: Annotated[bool, Option("GM: keep it from the players until you reveal it")] = False,
    start: Annotated[int, Option("Where it stands now, if not at 0", 0, MAX_VALUE)] = 0,
    character: Annotated[
        str | None, Option("Whose it is. A player's is their own character's", suggest=options.controlled)
    ] = None,
    site: Annotated[str | None, Option("GM: the site that it is on", suggest=options.sites)] = None,
) -> None:
    """Start a clock or a count, on the campaign, a character or a site"""
    if hidden:
        turn.require_gm()
    holder = _holder(turn, character, site)
    if max is not None and start > max:
        raise UserError(f"It cannot start at {start:,}, above its maximum of {max:,}.")
    track = keeping.placed(Track(names.valid_name(name), start, max, hidden=hidden), holder)
    # A clock that the GM has kept secret stays theirs to change once it is revealed.
    track = replace(track, shared=track.shared and not hidden)
    keeping.require_unused(turn.records, track, turn.viewer)
    keeping.put(turn.records, track)
    cards.bring(turn, Changed(turn.caller.name, Deed.ADDED, (keeping.shifted(turn.records, track, 0),)), track)


def _holder(turn: Turn, character: str | None, site: str | None) -> Holder:
    if character is not None and site is not None:
        raise UserError("A track is on a character or on a site. Give only one of them.")
    if character is not None:
        return turn.acting(character)
    if site is not None:
        turn.require_gm()
        return turn.records.find(Site, site)
    return None if turn.is_gm else _own(turn)


def _own(turn: Turn) -> Character | None:
    return roster.active(turn.records, turn.caller.user)


@command("track change", Nature.CHANGES)
def change(
    turn: Turn,
    track: Annotated[str, Option("The track", suggest=_changeable)],
    by: Annotated[int, Option("Such as 2 or -1. It is 1 if left out", -MAX_VALUE, MAX_VALUE)] = 1,
) -> None:
    """Move a track up or down"""
    found = keeping.find(turn.records, track, None if turn.is_gm else _own(turn))
    shift = keeping.change(turn.records, found, by, forms.rights(turn))
    cards.announce(turn, Changed(turn.caller.name, Deed.CHANGED, (shift,)), turn.records.need(Track, found.id))


@command("track list", Nature.READS)
def list_tracks(turn: Turn) -> None:
    """See every track, and open one to change it, hand it over or edit it"""
    page.run(turn, 0)


@action("track.page", Nature.READS)
def page(turn: Turn, number: int) -> None:
    by_holder: dict[str | None, list[tuple[str, TrackView]]] = {}
    for track in turn.records.all(Track):
        by_holder.setdefault(track.holder, []).append((track.id, tracks.view(turn.records, track)))
    rows = []
    for held in sorted(by_holder.values(), key=lambda held: names.natural_order(held[0][1].holder)):
        heading = f"{bold(held[0][1].holder or 'The campaign')}\n"
        for key, seen in held:
            rows.append(paging.Row(heading + wording.row(seen), Item(keeping.label(seen), key, plain(reading(seen)))))
            heading = ""
    menus = {"Open a track": Route("track.open")}
    empty = "None yet. `/track add` starts a clock, or a count of heat, loot or coin."
    turn.refresh(paging.panel("### Tracks", rows, number, page.route, menus=menus, empty=empty))
