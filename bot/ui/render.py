"""Cards and forms in Discord's shapes, within Discord's limits."""

import re
from io import BytesIO
from typing import Any

import discord
from discord import ui

from bot.core.records import new_id
from bot.core.text import plain, shorten
from bot.ui.cards import Button, Card, Field, File, Form, Item, Menu, Picker, Tone

MAX_TEXT = 4_096

COLOURS = {
    Tone.PLAIN: 0x4E5D78,
    Tone.GOOD: 0x3BA55D,
    Tone.MIXED: 0xE3A32D,
    Tone.BAD: 0xD8434A,
    Tone.SECRET: 0x8565C4,
    Tone.REFUSAL: 0xE8743B,
}
_OVERFLOW = "\n\n_This is too long for one message. All of it is in the attached file._"
# Not every client shows small print in an embed, or ends a list or a quotation without a blank line.
_FOOTNOTE = re.compile(r"^-# (.+)", re.MULTILINE)
_AFTER_A_BLOCK = re.compile(r"^((?: *-|>) .*\n)(?! *- |> |\n|$)", re.MULTILINE)
_MOST_PINGS = 80
"""The mentions of any more would not fit in a message."""
_LONG_FIELD = 200
_NONCE = re.compile(r"#[0-9a-f]{10}\Z")


def message(card: Card, campaign: str, *, editing: bool = False) -> dict[str, Any]:
    """The arguments that send this card, or that turn a message into it."""
    text = _FOOTNOTE.sub(r"_\1_", _AFTER_A_BLOCK.sub(r"\1\n", card.text))
    files = [card.download] if card.download else []
    if len(text) > MAX_TEXT:
        files.append(File("message.txt", plain(text).encode()))
        text = text[: MAX_TEXT - len(_OVERFLOW)].rsplit("\n", 1)[0] + _OVERFLOW
    pings = card.pings[:_MOST_PINGS]
    pinged = [discord.Object(int(user)) for user in pings]
    arguments: dict[str, Any] = {
        "content": " ".join(f"<@{user}>" for user in pings) or None,
        "embed": discord.Embed(description=text, colour=COLOURS[card.tone]),
        "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=pinged),
    }
    attachments = [discord.File(BytesIO(file.content), file.name) for file in files]
    if card.picture:
        # Beside the embed and not in it, where Discord would show it much smaller.
        attachments.append(
            discord.File(BytesIO(card.picture.png), card.picture.name, description=shorten(card.picture.alt, 1024))
        )
    if attachments or editing:
        arguments["attachments" if editing else "files"] = attachments
    controls = [control for control in card.controls if _can_be_used(control)]
    if controls or editing:
        arguments["view"] = _view(controls, campaign) if controls else None
    return arguments


def same_controls(shown: discord.Message) -> ui.View:
    view = ui.View.from_message(shown, timeout=None)
    view.stop()
    return view


def _can_be_used(control: Button | Menu) -> bool:
    """Discord refuses a whole message for a menu with too few choices."""
    return isinstance(control, Button) or len(control.items) >= control.exactly


def _label(text: str, limit: int) -> str:
    """Discord refuses a blank label too."""
    return shorten(text.strip(), limit) or "…"


def _view(controls: list[Button | Menu], campaign: str) -> ui.View:
    view = ui.View(timeout=None)
    for control in controls:
        custom_id = control.route.custom_id(campaign)
        if isinstance(control, Button):
            style = discord.ButtonStyle[control.style.value]
            view.add_item(
                ui.Button(
                    label=_label(control.label, 80),
                    custom_id=custom_id,
                    style=style,
                    row=control.row,
                    disabled=not control.enabled,
                )
            )
        else:
            view.add_item(
                ui.Select(
                    custom_id=custom_id,
                    placeholder=shorten(control.prompt, 150),
                    options=[_option(item) for item in control.items],
                    min_values=0 if control.many else control.exactly,
                    max_values=len(control.items) if control.many else control.exactly,
                )
            )
    # discord.py does not keep a stopped view. Presses reach the table's router, before a restart and after it.
    view.stop()
    return view


def _option(item: Item) -> discord.SelectOption:
    return discord.SelectOption(
        label=_label(item.label, 100),
        value=item.value,
        description=shorten(item.detail, 100) or None,
        default=item.chosen,
    )


def modal(form: Form, campaign: str) -> ui.Modal:
    """A phone shows the first contents that it saw for a custom id, so each form's has a nonce."""
    custom_id = f"{form.route.custom_id(campaign)}#{new_id()}"
    shown = ui.Modal(title=_label(form.title, 45), custom_id=custom_id, timeout=None)
    for field in form.fields:
        hint = shorten(field.hint, 100) or None
        shown.add_item(ui.Label(text=_label(field.label, 45), description=hint, component=_input(field)))
    shown.stop()
    return shown


def without_nonce(custom_id: str) -> str:
    return _NONCE.sub("", custom_id)


def _input(field: Field) -> ui.Item[Any]:
    choice: dict[str, Any] = {"custom_id": field.key, "required": field.required, "min_values": int(field.required)}
    if field.items:
        return ui.Select(options=[_option(item) for item in field.items], **choice)
    if field.picker is Picker.PERSON:
        return ui.UserSelect(**choice)
    if field.picker is Picker.CHANNEL:
        return ui.ChannelSelect(channel_types=[discord.ChannelType.text, discord.ChannelType.news], **choice)
    if field.picker is Picker.FILE:
        return ui.FileUpload(**choice)
    return ui.TextInput(
        custom_id=field.key,
        default=field.value or None,
        required=field.required,
        max_length=field.limit,
        style=discord.TextStyle.paragraph if field.limit > _LONG_FIELD else discord.TextStyle.short,
    )
