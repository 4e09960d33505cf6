"""A track's public card and private panel, and how the table hears of a change."""

from dataclasses import replace

from bot.core import tracks
from bot.core.records import Records
from bot.core.tracks import Track
from bot.ui import Button, Card, Route, Style, Turn
from bot.ui.boards import GONE
from bot.ui.cards import Post
from cogs.tracks import forms, wording
from cogs.tracks.facts import Changed
from data import boards

_A_RUN = 5 * 60 * 1000
"""Milliseconds for which a card is taken to be still in sight, so that it is changed where it stands."""
_TIME_IN_AN_ID = 22
"""A Discord id has its time above this many bits."""


def _steps(track: Track) -> list[Button]:
    """They hold only the track's id and a difference, so they never go stale."""
    return [
        Button("−1", Route.to("track.step", track.id, -1)),
        Button("+1", Route.to("track.step", track.id, 1)),
        Button("Amount…", Route.to("track.amount", track.id)),
    ]


def buttons(track: Track) -> list[Button]:
    return [*_steps(track), Button("More", Route.to("track.open", track.id))]


def public(records: Records, track: Track) -> Card:
    if records.is_hidden(track):
        return GONE
    seen = tracks.view(records, track)
    return Card(wording.card(seen), buttons(track), wording.tone(seen))


def panel(turn: Turn, track: Track, lead: str = "") -> Card:
    """It has only the buttons that the caller may use."""
    rights, seen = forms.rights(turn), tracks.view(turn.records, track)
    controls = []
    if rights.may_change(turn.records, track):
        controls += [*_steps(track), Button("Hand over…", Route.to("track.hand", track.id))]
    if rights.runs(tracks.holder_of(turn.records, track)):
        controls.append(Button("Edit…", Route.to("track.edit", track.id), row=1))
        if track.hidden:
            controls.append(Button("Reveal", Route.to("track.reveal", track.id), row=1))
        controls.append(Button("Remove", Route.to("track.remove", track.id), Style.DANGER, row=1))
    controls.append(all_tracks()._replace(row=1))
    return Card(f"{lead}\n{wording.card(seen)}".strip(), controls, wording.tone(seen))


def all_tracks() -> Button:
    return Button("All tracks", Route.to("track.page", 0))


def answer_in_private(turn: Turn, fact: Changed, track: Track | None) -> None:
    told = turn.tellers.words(fact, turn.viewer)
    turn.refresh(panel(turn, track, told.text) if track else replace(told, controls=[all_tracks()]))


def announce(turn: Turn, fact: Changed, track: Track | None, *, with_buttons: bool = True) -> None:
    """Tell the table, in a message of its own, as much as it may know. `track` is the one that the caller is on."""
    told = turn.keep(fact)
    if turn.pressed_in_private or turn.tellers.has_secret(fact):
        answer_in_private(turn, fact, track)
    if told.text:
        turn.post(replace(told, controls=buttons(track) if track and with_buttons else []))


def bring(turn: Turn, fact: Changed, track: Track) -> None:
    """Put a track's card before the table. Where Footpad is only a user's app, no card can be kept current."""
    if turn.caller.personal or turn.records.is_hidden(track):
        announce(turn, fact, track)
    else:
        turn.keep(fact)
        turn.bring_board(track)


async def show_press(turn: Turn, fact: Changed, track: Track) -> None:
    """A run of presses changes one card. Only a track that has filled, or a change that was cut short, says more."""
    if turn.caller.personal or turn.records.is_hidden(track):
        announce(turn, fact, track)
        return
    told, (shift,) = turn.keep(fact), fact.shifts
    if turn.pressed_in_private:
        answer_in_private(turn, fact, track)
    elif shift.dropped and not shift.now.is_full:
        turn.reply(told)
    if shift.now.is_full:
        turn.post(told)
    else:
        turn.outbox.on_boards.append(Post(told))
    if not await _is_in_sight(turn, track):
        turn.bring_board(track)


async def _is_in_sight(turn: Turn, track: Track) -> bool:
    """The journal is not asked, or else a hidden change between two presses would show."""
    card = await boards.of(turn.db, turn.campaign.id, track.id)
    if card is None or card.message is None or card.channel != turn.caller.channel:
        return False
    return card.message == turn.pressed or (turn.entry.id - card.message) >> _TIME_IN_AN_ID < _A_RUN
