"""Cards and forms in Discord's shapes, within Discord's limits."""

import re
from dataclasses import replace
from io import BytesIO
from typing import Any

import discord
from discord import ui

from bot.core.records import new_id
from bot.core.text import escape, plain, shorten
from bot.ui.cards import Button, Card, Field, File, Form, Item, Menu, Picker, Picture, Tone
from bot.ui.command_mentions import CommandMentions

MAX_TEXT = 4_096
MAX_LAYOUT_TEXT = 4_000
"""With the mentions of those who are pinged."""

COLOURS = {
    Tone.PLAIN: 0x4E5D78,
    Tone.GOOD: 0x3BA55D,
    Tone.MIXED: 0xE3A32D,
    Tone.BAD: 0xD8434A,
    Tone.SECRET: 0x8565C4,
    Tone.REFUSAL: 0xE8743B,
}
_OVERFLOW = "\n\n_This is too long for one message. All of it is in the attached file._"
_CUT_SHORT = "\n\n_This is too long for one message, and I may not attach the rest here._"
# Not every client shows small print in an embed, or ends a list or a quotation without a blank line.
_FOOTNOTE = re.compile(r"^-# (.+)", re.MULTILINE)
_AFTER_A_BLOCK = re.compile(r"^((?: *-|>) .*\n)(?! *- |> |\n|$)", re.MULTILINE)
_MOST_PINGS = 80
"""The mentions of any more would not fit in a message."""
_LONG_FIELD = 200
_LONGEST_ALT = 1_024
_NO_COMMANDS = CommandMentions()
_NONCE = re.compile(r"#[0-9a-f]{10}\Z")


def message(
    card: Card,
    campaign: str,
    *,
    editing: bool = False,
    as_layout: bool = False,
    commands: CommandMentions = _NO_COMMANDS,
    may_attach: bool = True,
) -> dict[str, Any]:
    """The arguments that send this card, or that turn a message into it.

    It is an embed, unless it has a picture or names a command: those take a layout (Components V2). A message cannot
    go back from being one, so whoever edits a message that may be one asks for `as_layout`.
    """
    if card.picture and not may_attach:
        card = _without_picture(card, card.picture)
    pings = card.pings[:_MOST_PINGS]
    content = " ".join(f"<@{user}>" for user in pings)
    text = _AFTER_A_BLOCK.sub(r"\1\n", card.text)
    linked = commands.in_refusal(text) if card.tone is Tone.REFUSAL else commands.in_markdown(text)
    room = MAX_LAYOUT_TEXT - len(content)
    if len(linked) > room:
        # Mentions are longer than names, and are not worth losing any of the text for.
        linked = text
    as_layout = as_layout or card.picture is not None or linked != text
    text, room = (linked, room) if as_layout else (for_an_embed(text), MAX_TEXT)
    files = [card.download] if card.download else []
    if len(text) > room:
        ending = _OVERFLOW if may_attach else _CUT_SHORT
        if may_attach:
            files.append(File("message.txt", plain(text).encode()))
        text = text[: room - len(ending)].rsplit("\n", 1)[0] + ending

    controls = [control for control in card.controls if _can_be_used(control)]
    view = _view(controls, campaign) if controls else None
    attachments = [discord.File(BytesIO(file.content), file.name) for file in files]
    pinged = [discord.Object(int(user)) for user in pings]
    arguments: dict[str, Any] = {
        "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=pinged)
    }
    if as_layout:
        parts: list[ui.Item[Any]] = [ui.TextDisplay(content)] if content else []
        parts.append(ui.Container(ui.TextDisplay(text or "…"), accent_colour=COLOURS[card.tone]))
        parts += [ui.File(attachment) for attachment in attachments]
        if card.picture:
            # Outside the container, whose margins would make it smaller.
            attachments.append(_attachment(card.picture))
            parts.append(ui.MediaGallery(discord.MediaGalleryItem(attachments[-1])))
        arguments["view"] = _layout([*parts, *_rows(view)])
        if editing:
            arguments |= {"content": None, "embed": None}
    else:
        arguments |= {"content": content or None, "embed": discord.Embed(description=text, colour=COLOURS[card.tone])}
        if view or editing:
            arguments["view"] = view
    if attachments or editing:
        arguments["attachments" if editing else "files"] = attachments
    return arguments


def for_an_embed(text: str) -> str:
    return _FOOTNOTE.sub(r"_\1_", text)


def same_controls(shown: discord.Message) -> ui.View | ui.LayoutView:
    """What redraws a message's controls as they are. In a layout, that is the whole of it."""
    kind = ui.LayoutView if shown.flags.components_v2 else ui.View
    view = kind.from_message(shown, timeout=None)
    for part in view.walk_children():
        # Discord gives a file's address, but takes only its name.
        if isinstance(part, ui.File):
            part.url = f"attachment://{attached_as(part.url)}"
        elif isinstance(part, ui.MediaGallery):
            for item in part.items:
                item.media = f"attachment://{attached_as(item.media.url)}"
    view.stop()
    return view


def attached_as(url: str) -> str:
    return url.partition("?")[0].rpartition("/")[2]


def _without_picture(card: Card, picture: Picture) -> Card:
    """A picture's alt text is a caption, and then a line for each thing in it. Those that the card lacks are added."""
    said = plain(card.text)
    shown = [f"- {escape(line)}" for line in picture.alt.splitlines()[1:] if line not in said]
    return replace(card, text="\n".join([card.text, *shown]), picture=None)


def _attachment(picture: Picture) -> discord.File:
    return discord.File(BytesIO(picture.png), picture.name, description=shorten(picture.alt, _LONGEST_ALT))


def _layout(parts: list[ui.Item[Any]]) -> ui.LayoutView:
    layout = ui.LayoutView(timeout=None)
    for part in parts:
        layout.add_item(part)
    layout.stop()
    return layout


def _rows(view: ui.View | None) -> list[ui.ActionRow[Any]]:
    """The controls in the same rows as they would have under an embed."""
    if view is None:
        return []
    by_id = {control.custom_id: control for control in view.children if isinstance(control, ui.Button | ui.Select)}
    return [ui.ActionRow(*(by_id[one["custom_id"]] for one in row["components"])) for row in view.to_components()]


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
