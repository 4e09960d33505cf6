"""A fight's card, and the GM's panel for it."""

from collections.abc import Sequence

from bot.core.initiative import EntryView, FightView, Happened, StepView
from bot.core.text import bold, counted, escape, shorten
from bot.ui import tracks
from bot.ui.cards import MAX_ITEMS, Button, Card, Item, Menu, Route, Style, Tone
from bot.ui.stories import a_few

_ROOM = 3_600
"""Characters for the order. The rest of a message is for its heading, and for what has just happened."""
_DETAIL = ((4, 80), (2, 80), (1, 80), (0, 80), (0, 40), (0, 20), (0, 12))
"""How many tracks an entry's line has, and how much of its name. The first with which all entries fit is used."""
_STEPS = {
    Happened.BEGAN: "A fight begins, with {who}.",
    Happened.JOINED: "{who} is in at **{number}**.",
    Happened.UP: "It is {who}'s turn.",
    Happened.LEFT: "{who} is out of the fight.",
    Happened.ENDED: "The fight is over, after {rounds}.",
}


def board(seen: FightView) -> Card:
    if seen.over:
        length = f"It lasted {counted(seen.round, 'round')}." if seen.round else "It never began."
        return Card("\n".join(["### The fight is over", length, *_lines(seen)]))
    up = next((entry.id for entry in seen.entries if entry.is_up), "")
    step = next_button(seen.id, seen.round, up)
    buttons = [
        Button("Join", Route.to("initiative.join", seen.id), Style.PLAIN if seen.round else Style.MAIN),
        step if seen.round else step._replace(label="Begin", style=Style.PLAIN),
        Button("Leave", Route.to("initiative.leave", seen.id)),
        gm_button(seen.id),
    ]
    lines = _lines(seen) or ["Press **Join**, with dice or a number. The highest goes first."]
    return Card("\n".join([_heading(seen), *lines]), buttons, awaits=seen.id)


def next_button(fight: str, round_number: int, up: str) -> Button:
    """It names the turn that it ends, so that a doubled press skips nobody."""
    return Button("Next", Route.to("initiative.next", fight, round_number, up), Style.MAIN)


def gm_button(fight: str) -> Button:
    return Button("GM", Route.to("initiative.gm", fight, 0))


def for_the_gm(seen: FightView, page: int, lead: str = "") -> Card:
    """The menus hold one page of a long order."""
    pages = max(1, -(-len(seen.entries) // MAX_ITEMS))
    shown = seen.entries[page % pages * MAX_ITEMS :][:MAX_ITEMS]
    items = [Item(shorten(entry.name, 80), entry.id, str(entry.number)) for entry in shown]
    hidden = [item for item, entry in zip(items, shown, strict=True) if entry.hidden]
    controls: list[Button | Menu] = [
        Menu("Bring out of hiding…", Route.to("initiative.reveal", seen.id), hidden),
        Menu("Change the number of…", Route.to("initiative.edit", seen.id), items),
        Menu("Take out of the order…", Route.to("initiative.remove", seen.id), items),
        Button("Add someone", Route.to("initiative.add", seen.id), Style.MAIN),
        Button("End the fight", Route.to("initiative.end", seen.id), Style.DANGER),
    ]
    if pages > 1:
        controls.append(Button("The rest in the menus", Route.to("initiative.gm", seen.id, (page + 1) % pages)))
    return Card("\n".join(filter(None, [lead, _heading(seen), *_lines(seen)])), controls, Tone.SECRET)


def _heading(seen: FightView) -> str:
    return f"### Initiative: round {seen.round}" if seen.round else "### Initiative"


def _lines(seen: FightView) -> list[str]:
    for most_tracks, letters in _DETAIL:
        lines = [_line(entry, most_tracks, letters, is_up=entry.is_up and not seen.over) for entry in seen.entries]
        if not most_tracks and any(entry.tracks for entry in seen.entries):
            lines.append("-# There is no room for their tracks, which `/track list` shows.")
        if len("\n".join(lines)) <= _ROOM:
            break
    return lines


def _line(entry: EntryView, most_tracks: int, letters: int, *, is_up: bool) -> str:
    name = f"{bold(entry.name)} ◀" if is_up else escape(shorten(entry.name, letters))
    parts = [f"`{entry.number:>2}` {name}{' (hidden)' if entry.hidden else ''}"]
    parts += map(tracks.line, entry.tracks[:most_tracks])
    if len(entry.tracks) > most_tracks > 0:
        parts.append(f"{len(entry.tracks) - most_tracks} more")
    return " · ".join(parts)


def step(seen: StepView) -> Card:
    if _is_called_off(seen):
        return Card("The fight is called off.")
    who, rounds = a_few(map(bold, seen.names)), counted(seen.number, "round")
    return Card(_STEPS[seen.what].format(who=who, number=seen.number, rounds=rounds))


def story(steps: Sequence[StepView]) -> list[str]:
    """A recap tells of a fight, and not of each turn in it."""
    ends = [seen for seen in steps if seen.what in (Happened.BEGAN, Happened.ENDED)]
    return [step(seen).text for seen in ends if not _is_called_off(seen)]


def _is_called_off(seen: StepView) -> bool:
    return seen.what is Happened.ENDED and not seen.number
