"""What a result offers to tracks: looking it over, changing it, and taking it once."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import blake2s
from typing import NamedTuple

from msgspec import structs

from bot.campaign import tracks as keeping
from bot.campaign.tracks import Shift
from bot.campaign.visibility import Visibility, may_see
from bot.core import UserError, names
from bot.core.text import bold, escape, signed
from bot.core.tracks import Holder, Track
from bot.core.views import TABLE
from bot.core.world import Character, Site
from bot.ui import Button, Card, Field, Form, Item, Menu, Nature, Style, Tone, Turn, action
from bot.ui.aftermath import TO_TRACKS, Mark
from bot.ui.cards import MAX_ITEMS
from cogs.tracks import cards, forms
from cogs.tracks.facts import Changed, Deed
from data import journal

_MOST_TAKINGS = 100
"""Of one offer. Each uses up at least one of its marks."""
_OPENLY, _HIDDEN = "openly", "hidden"


class Line(NamedTuple):
    """One mark of an offer, as it stands for the caller."""

    key: str
    mark: Mark
    holder: Holder
    is_secret: bool
    """The table has not seen what it comes from."""
    is_used: bool
    obstacle: str
    """Why the caller cannot take it as it is."""


class Offer(NamedTuple):
    entry: int
    label: str
    lines: Sequence[Line]

    @property
    def ready(self) -> list[Line]:
        return [line for line in self.lines if not line.is_used and not line.obstacle]


def _filed_under(entry: int) -> str:
    """The journal finds an offer's takings as it finds a game's steps, so undoing one frees its marks."""
    return f"offer{entry}"


def _key(mark: Mark) -> str:
    return blake2s(repr((mark.track, mark.character, mark.site)).encode(), digest_size=4).hexdigest()


async def _offer(turn: Turn, entry: int) -> Offer:
    result = await turn.earlier(entry)
    if result is None or (result.visibility and not may_see(result, turn.viewer)):
        raise UserError("That result is no longer there.")
    if result.undone:
        raise UserError("That result has been undone, so there is nothing to take from it.")
    aftermath = turn.tellers.aftermath(result, turn.viewer)
    if not aftermath.marks:
        raise UserError("That result has nothing for a track.")
    is_public = result.revealed or result.visibility in (None, Visibility.PUBLIC)
    told = turn.tellers.aftermath(result, TABLE).marks if is_public else ()
    used: set[str] = set()
    takings = await journal.steps(turn.db, turn.campaign.id, _filed_under(entry), range(journal.NEWEST), _MOST_TAKINGS)
    for fact in map(turn.tellers.fact_of, takings):
        if isinstance(fact, Changed):
            used.update(fact.marks)
    lines = [_line(turn, mark, used, is_secret=mark not in told) for mark in aftermath.marks]
    return Offer(entry, aftermath.label, lines)


def _line(turn: Turn, mark: Mark, used: set[str], *, is_secret: bool) -> Line:
    holder: Holder = None
    if mark.character:
        holder = names.match(mark.character, turn.records.all(Character))
    elif mark.site:
        holder = names.match(mark.site, turn.records.all(Site))
    if holder is None and (mark.character or mark.site):
        obstacle = f"no {'character' if mark.character else 'site'} has that name, so choose who has it"
    else:
        obstacle = _forbidden(turn, holder, mark.track)
    track = None if obstacle else _present(turn, holder, mark.track, hidden=is_secret and turn.is_gm)
    if mark.once and track and track.value:
        obstacle = "marked already"
    return Line(_key(mark), mark, holder, is_secret, _key(mark) in used, obstacle)


def _forbidden(turn: Turn, holder: Holder, name: str) -> str:
    rights, track = forms.rights(turn), keeping.namesake(turn.records, holder, name, hidden=False)
    allowed = rights.may_change(turn.records, track) if track else rights.may_add(holder)
    return "" if allowed else f"for {keeping.who_runs(holder)} to take"


def _present(turn: Turn, holder: Holder, name: str, *, hidden: bool) -> Track | None:
    """A GM who keeps a hidden track of that name, and no open one, has the mark put there."""
    in_secret = keeping.namesake(turn.records, holder, name, hidden=True) if turn.is_gm else None
    if hidden:
        return in_secret
    return keeping.namesake(turn.records, holder, name, hidden=False) or in_secret


def _words(mark: Mark) -> str:
    return f"{mark.track} {signed(mark.by)} for {mark.character or mark.site or 'the campaign'}"


def _card(turn: Turn, offer: Offer, lead: str = "") -> Card:
    """A mark is only ever called settled, since a GM may have left it out or put it on a hidden track."""
    rows = [lead, f"### {offer.label}"]
    for line in offer.lines:
        mark = line.mark
        row = f"{bold(mark.track)} {signed(mark.by)} for {escape(mark.character or mark.site or 'the campaign')}"
        state = "settled" if line.is_used else line.obstacle
        rows.append(f"- {row}: {escape(state)}" if state else f"- {row}")
    controls: list[Button | Menu] = []
    if offer.ready:
        label = "Take it" if len(offer.ready) == 1 else "Take them"
        controls.append(Button(label, take.route(offer.entry, False), Style.MAIN))
    if any(line.is_secret for line in offer.ready):
        if turn.is_gm:
            rows.append("-# The table has not seen this result, so it goes on hidden tracks unless you take it openly.")
            controls.append(Button("Take openly", take.route(offer.entry, True)))
        else:
            rows.append("-# The table has not seen this result, but it will see what you take.")
    items = [Item(_words(line.mark), line.key) for line in offer.lines if _may_adjust(turn, line)]
    menu = Menu("Change one, or leave it out…", ask_change.route(offer.entry), items[:MAX_ITEMS])
    return Card("\n".join(filter(None, rows)), [menu, *controls, cards.all_tracks()], Tone.PLAIN)


def _may_adjust(turn: Turn, line: Line) -> bool:
    return not line.is_used and (turn.is_gm or not _forbidden(turn, line.holder, line.mark.track))


def _adjustable(turn: Turn, offer: Offer, key: str) -> Line:
    for line in offer.lines:
        if line.key == key and line.is_used:
            raise UserError("That has been taken already.")
        if line.key == key and _may_adjust(turn, line):
            return line
    raise UserError("That is not yours to take.")


@action(TO_TRACKS, Nature.READS)
async def look(turn: Turn, entry: int) -> None:
    """It never takes the place of the result, which may be private too."""
    turn.reply(_card(turn, await _offer(turn, entry)))


@action("track.take", Nature.CHANGES)
async def take(turn: Turn, entry: int, openly: bool) -> None:
    offer = await _offer(turn, entry)
    if not offer.ready:
        raise UserError("That has been taken already.")
    shifts = []
    for line in offer.ready:
        hidden = turn.is_gm and line.is_secret and not openly
        shifts.append(_mark(turn, line.holder, line.mark.track, line.mark.by, hidden=hidden, openly=openly))
    _finish(turn, offer, offer.ready, shifts)


@action("track.adjust", Nature.READS)
async def ask_change(turn: Turn, entry: int) -> None:
    offer = await _offer(turn, entry)
    line = _adjustable(turn, offer, turn.chosen[0])
    fields = [
        Field("name", "Track", line.mark.track, names.MAX_NAME),
        Field("by", "By how much? 0 leaves it out", str(line.mark.by), forms.NUMBER_LENGTH),
        *forms.holder_fields(turn, "For", chosen=[line.holder], without=[]),
    ]
    if turn.is_gm:
        hidden = _goes_unseen(turn, line)
        seen = [Item("Everyone", _OPENLY, chosen=not hidden), Item("Only the GMs", _HIDDEN, chosen=hidden)]
        fields.append(Field("seen", "Who sees the track", items=seen))
    turn.ask(Form(offer.label, take_changed.route(entry, line.key), fields))


def _goes_unseen(turn: Turn, line: Line) -> bool:
    track = _present(turn, line.holder, line.mark.track, hidden=False)
    return line.is_secret or bool(track and track.hidden)


@action("track.adjusted", Nature.CHANGES)
async def take_changed(turn: Turn, entry: int, key: str) -> None:
    offer = await _offer(turn, entry)
    line, by = _adjustable(turn, offer, key), forms.number(turn.fields["by"], "The amount")
    if by == 0:
        _finish(turn, offer, [line], [])
        return
    name, holder = names.valid_name(turn.fields["name"]), forms.chosen_holder(turn)
    if reason := _forbidden(turn, holder, name):
        raise UserError(f"{name} on {keeping.whose(holder)} is {reason}. Take it yourself, and then hand it over.")
    hidden = turn.is_gm and turn.fields.get("seen") == _HIDDEN
    _finish(turn, offer, [line], [_mark(turn, holder, name, by, hidden=hidden, openly=not hidden)])


def _mark(turn: Turn, holder: Holder, name: str, by: int, *, hidden: bool, openly: bool) -> Shift:
    if openly:
        track = keeping.namesake(turn.records, holder, name, hidden=False)
    else:
        track = _present(turn, holder, name, hidden=hidden)
    if track is None:
        track = keeping.put(turn.records, keeping.placed(Track(name, hidden=hidden), holder))
    return keeping.shift(turn.records, track, by)


def _finish(turn: Turn, offer: Offer, taken: Sequence[Line], shifts: Sequence[Shift]) -> None:
    keys = tuple(line.key for line in taken)
    fact = Changed(turn.caller.name, Deed.TAKEN, tuple(shifts), marks=keys)
    told = turn.keep(fact)
    turn.entry = structs.replace(turn.entry, game=_filed_under(offer.entry))
    if not shifts:
        # No record has changed, and yet there is something to undo.
        turn.entry = structs.replace(turn.entry, overwritten="[]")
    lines = [line._replace(is_used=True) if line.key in keys else line for line in offer.lines]
    # What the table is told comes just below, and need not be said twice.
    lead = turn.tellers.words(fact, turn.viewer).text if turn.tellers.has_secret(fact) else ""
    if not shifts:
        lead = "Left out."
    turn.refresh(_card(turn, offer._replace(lines=lines), lead))
    if told.text:
        turn.post(replace(told, controls=[cards.all_tracks()]))
