"""The buttons on a track's card and panel."""

from msgspec.structs import replace

from bot.campaign import tracks as keeping
from bot.core import UserError, names, tracks
from bot.core.tracks import Dawn, Track
from bot.ui import Field, Form, Item, Nature, Turn, action
from cogs.tracks import cards, forms
from cogs.tracks.facts import Changed, Deed

_DAWNS = {
    Dawn.STAYS: "Stays as it is",
    Dawn.RESETS: "Resets to 0",
    Dawn.FALLS: "Falls by the amount below",
    Dawn.REFILLS: "Refills to its maximum",
}
_ANYONE, _HOLDER = "anyone", "holder"


def _changeable(turn: Turn, key: str) -> Track:
    track = keeping.known(turn.records, key, turn.viewer)
    keeping.require_changeable(turn.records, track, forms.rights(turn))
    return track


def _own(turn: Turn, key: str) -> Track:
    track = keeping.known(turn.records, key, turn.viewer)
    holder = tracks.holder_of(turn.records, track)
    if not forms.rights(turn).runs(holder):
        raise UserError(f"Only {keeping.who_runs(holder)} can edit or remove {track.name}.")
    return track


@action("track.open", Nature.READS)
def open_panel(turn: Turn, track: str = "") -> None:
    turn.refresh(cards.panel(turn, keeping.known(turn.records, track or turn.chosen[0], turn.viewer)))


@action("track.step", Nature.CHANGES)
async def step(turn: Turn, track: str, by: int) -> None:
    shift = keeping.change(turn.records, _changeable(turn, track), by, forms.rights(turn))
    await cards.show_press(turn, Changed(turn.caller.name, Deed.CHANGED, (shift,)), turn.records.need(Track, track))


@action("track.amount", Nature.READS)
def ask_amount(turn: Turn, track: str) -> None:
    field = Field("by", "By how much? Such as 5 or -2, or =3 to set it", "1", forms.NUMBER_LENGTH)
    turn.ask(Form(_changeable(turn, track).name, change_by_amount.route(track), [field]))


@action("track.by", Nature.CHANGES)
async def change_by_amount(turn: Turn, track: str) -> None:
    present, typed = _changeable(turn, track), turn.fields["by"].strip()
    if typed.startswith("="):
        by = forms.number(typed[1:], "What it is set to", low=0) - present.value
    else:
        by = forms.number(typed, "The amount")
    shift = keeping.change(turn.records, present, by, forms.rights(turn))
    await cards.show_press(turn, Changed(turn.caller.name, Deed.CHANGED, (shift,)), turn.records.need(Track, track))


@action("track.hand", Nature.READS)
def ask_whom(turn: Turn, track: str) -> None:
    given = _changeable(turn, track)
    fields = [
        Field("amount", f"How much of {given.value:,}?", str(given.value), forms.NUMBER_LENGTH),
        *forms.holder_fields(turn, "To", chosen=[], without=[tracks.holder_of(turn.records, given)]),
    ]
    turn.ask(Form(f"Hand over {given.name}", hand_over.route(track), fields))


@action("track.handed", Nature.CHANGES)
def hand_over(turn: Turn, track: str) -> None:
    given, amount = _changeable(turn, track), forms.number(turn.fields["amount"], "The amount", low=0)
    shifts = keeping.hand_over(turn.records, given, amount, forms.chosen_holder(turn), forms.rights(turn))
    fact = Changed(turn.caller.name, Deed.HANDED, tuple(shifts))
    cards.announce(turn, fact, turn.records.need(Track, track), with_buttons=False)


@action("track.edit", Nature.READS)
def ask_edit(turn: Turn, track: str) -> None:
    shown = _own(turn, track)
    runner = keeping.who_runs(tracks.holder_of(turn.records, shown))
    dawns = [Item(label, dawn.value, chosen=dawn is shown.dawn) for dawn, label in _DAWNS.items()]
    people = [Item(f"Only {runner}", _HOLDER, chosen=not shown.shared), Item("Anyone", _ANYONE, chosen=shown.shared)]
    fields = [
        Field("name", "Name", shown.name, names.MAX_NAME),
        Field("max", "Maximum (empty for none)", str(shown.maximum or ""), forms.NUMBER_LENGTH, required=False),
        Field("dawn", "At dawn it", items=dawns),
        Field("falls", "If it falls, by how much", str(shown.falls_by), forms.NUMBER_LENGTH),
        Field("who", "Who can change it", items=people),
    ]
    turn.ask(Form(f"Edit {shown.name}", edit.route(track), fields))


@action("track.edited", Nature.CHANGES)
def edit(turn: Turn, track: str) -> None:
    before, answers = _own(turn, track), turn.fields
    maximum = forms.number(answers["max"], "The maximum", low=1) if answers.get("max", "").strip() else None
    after = replace(
        before,
        name=names.valid_name(answers["name"]),
        maximum=maximum,
        value=min(before.value, maximum or before.value),
        dawn=Dawn(answers["dawn"]),
        falls_by=forms.number(answers["falls"], "How far it falls", low=1),
        shared=answers["who"] == _ANYONE,
    )
    if after.dawn is Dawn.REFILLS and maximum is None:
        raise UserError("A track needs a maximum to refill to.")
    if after == before:
        turn.refresh(cards.panel(turn, before, "Nothing was changed."))
        return
    old_name = before.name if after.name != before.name else ""
    if old_name:
        keeping.require_unused(turn.records, after, turn.viewer)
    turn.records.save(after)
    shift = keeping.shifted(turn.records, after, before.value)
    cards.announce(turn, Changed(turn.caller.name, Deed.EDITED, (shift,), old_name), after)


@action("track.reveal", Nature.CHANGES, gm=True)
def reveal(turn: Turn, track: str) -> None:
    shift = keeping.reveal(turn.records, _own(turn, track))
    fact = Changed(turn.caller.name, Deed.REVEALED, (shift,))
    cards.announce(turn, fact, turn.records.need(Track, shift.track))


@action("track.remove", Nature.CHANGES)
def remove(turn: Turn, track: str) -> None:
    gone = _own(turn, track)
    shift = keeping.shifted(turn.records, gone, gone.value)
    turn.records.delete(gone)
    cards.announce(turn, Changed(turn.caller.name, Deed.REMOVED, (shift,)), None)
