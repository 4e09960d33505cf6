"""The GM's notes: adding, listing and removing them."""

from bot.campaign.notes import Note
from bot.core import UserError
from bot.core.text import escape, shorten, tidy, tidy_prose
from bot.core.world import MAX_NOTES, today
from bot.ui import Button, Card, Field, Form, Item, Nature, Turn, action
from bot.ui.cards import MAX_CHOICE
from bot.ui.paging import Row, panel
from cogs.recap.chapters import SECRET

_PUBLIC, _SECRET = "public", "secret"
_SHOWN = 150
MOST_NOTES = 500


def buttons() -> list[Button]:
    return [Button("Add note", open_form.route()), Button("Notes", page.route(0))]


@action("recap.note", Nature.READS, gm=True, needs=())
def open_form(turn: Turn) -> None:
    readers = [Item("Public: in everyone's recap", _PUBLIC, chosen=True), Item("Secret: for GMs alone", _SECRET)]
    fields = [Field("text", "What happened?", limit=MAX_NOTES), Field("visibility", "Who reads it?", items=readers)]
    turn.ask(Form("Add a note to the story", add.route(), fields))


@action("recap.add", Nature.CHANGES, gm=True)
def add(turn: Turn) -> None:
    text = tidy_prose(turn.fields.get("text", ""), MAX_NOTES)
    if not text:
        raise UserError("A note needs some words.")
    if len(turn.records.in_any_order(Note)) >= MOST_NOTES:
        raise UserError(f"A campaign holds at most {MOST_NOTES} notes. Remove one first.")
    hidden = turn.fields.get("visibility") != _PUBLIC
    turn.records.save(Note(text, today(turn.records), hidden, str(turn.entry.id)))
    readers = "Only GMs will read it." if hidden else "Everyone will read it in their next recap."
    turn.reply(_list(turn, 0, f"Noted. {readers}\n"))


@action("recap.notes", Nature.READS, gm=True)
def page(turn: Turn, number: int) -> None:
    turn.refresh(_list(turn, number))


@action("recap.remove", Nature.CHANGES, gm=True)
def remove(turn: Turn) -> None:
    note = turn.records.need(Note, turn.chosen[0])
    turn.records.delete(note)
    turn.refresh(_list(turn, 0, f"Removed {escape(note.describe(turn.records))}. `/undo` brings it back.\n"))


def _list(turn: Turn, number: int, lead: str = "") -> Card:
    rows = []
    for note in reversed(turn.records.all(Note)):
        words, mark = tidy(note.text[: _SHOWN * 2]), f"{SECRET} " if note.hidden else ""
        item = Item(shorten(f"Day {note.day}: {words}", MAX_CHOICE), note.id)
        rows.append(Row(f"- Day {note.day}: {mark}{escape(shorten(words, _SHOWN))}", item))
    menus, more = {"Remove a note": remove.route()}, [Button("Add note", open_form.route())]
    return panel(f"{lead}### Notes", rows, number, page.route, menus=menus, buttons=more, empty="There are none.")
