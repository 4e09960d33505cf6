"""Join, for someone with no sheet in a system: a ready-made character, or their own with a sheet that is filled in."""

from msgspec.structs import replace

from bot.campaign import roster, samples
from bot.core import names
from bot.core.names import MAX_NAME
from bot.core.text import bold, plain
from bot.core.world import Character, Sheet
from bot.ui.cards import Button, Card, Field, Form, Route, Style
from bot.ui.features import JOIN, System
from bot.ui.turn import Turn

TAKE, NAME, MAKE = "play.take", "play.name", "play.make"


def can_offer(system: System) -> bool:
    return system.designer is not None and system.editor is not None


def offer(turn: Turn, system: System, place: str, lead: str = "") -> None:
    """`place` is the id of the site or the game that they are joining."""
    own = roster.active(turn.records, turn.caller.user)
    if own:
        lines = [
            f"### A sheet for {bold(own.name)}",
            f"They have none for {system.title} yet. Start from one of these.",
        ]
    else:
        lines = ["### Who will you be?"]
    buttons: list[Button] = []
    for number in _on_offer(turn, own):
        name = samples.READY_MADE[number]
        style = Style.PLAIN if buttons else Style.MAIN
        strengths, *_ = _sheet_lines(turn, system, Character(name), _sheet(system, number))
        lines.append(f"- {bold(name)}: {plain(strengths)}")
        buttons.append(Button(f"{'Like' if own else 'Play'} {name}", Route.to(TAKE, system.key, place, number), style))
    buttons.append(Button("Make my own", Route.to(MAKE if own else NAME, system.key, place)))
    turn.refresh(Card("\n".join(filter(None, [lead, *lines])), buttons))


def _on_offer(turn: Turn, own: Character | None) -> list[int]:
    """Once all are taken, they go round again with a number after the name."""
    everyone = list(range(len(samples.READY_MADE)))
    free = [number for number in everyone if not samples.is_taken(turn.records, samples.READY_MADE[number])]
    return everyone if own or not free else free


def take(turn: Turn, system: System, place: str, number: int) -> Character | None:
    """None if somebody else was quicker, in which case the rest are offered."""
    character = roster.active(turn.records, turn.caller.user)
    if number not in _on_offer(turn, character):
        offer(turn, system, place, "Somebody else has just taken that character.")
        return None
    if character is None:
        character = samples.take(turn.records, turn.caller.user, samples.READY_MADE[number])
        for other in turn.systems:
            if other is not system:
                other.welcome(turn, character)
    samples.equip(turn.records, [character], [_sheet(system, number)])
    return character


def ask_for_name(turn: Turn, system: System, place: str) -> None:
    name = names.numbered(turn.caller.name[:MAX_NAME], turn.records.all(Character))
    turn.ask(Form("Your character", Route.to(MAKE, system.key, place), [Field("name", "Their name", name, MAX_NAME)]))


def make(turn: Turn, system: System, place: str) -> None:
    character = roster.active(turn.records, turn.caller.user)
    if character is None:
        character = roster.create_character(turn.records, turn.fields.get("name", turn.caller.name), turn.caller.user)
    samples.equip(turn.records, [character], [_sheet(system, 0)])
    sheet = turn.records.need(type(_sheet(system, 0)), character.id)
    lines = [f"### {bold(character.name)}", *_sheet_lines(turn, system, character, sheet)]
    lines.append("-# The sheet is filled in to start you off. Change it now or later, from `/play`.")
    buttons = [
        Button("Join", Route.to(JOIN, system.key, place), Style.MAIN),
        Button("Change the sheet", Route.to("screen.open", f"{system.key} sheet")),
    ]
    turn.refresh(Card("\n".join(lines), buttons))


def _sheet(system: System, number: int) -> Sheet:
    assert system.designer
    return system.designer.ready_made[number]


def _sheet_lines(turn: Turn, system: System, character: Character, sheet: Sheet) -> list[str]:
    assert system.editor
    return system.editor.lines(turn, replace(character, owner=turn.caller.user), replace(sheet, id=character.id))
