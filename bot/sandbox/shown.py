"""Reading one of the bot's messages back from Discord's data, the same whether it is an embed or a layout."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.ui import render
from bot.ui.cards import Tone
from bot.ui.command_mentions import written_out

Nodes = Sequence[Mapping[str, Any]]

ROW, TEXT, GALLERY, FILE, CONTAINER = 1, 10, 12, 13, 17


def markdown(embeds: Nodes, components: Nodes) -> str:
    """As an embed would have it: small print is in italics, and a command is written out."""
    texts = [embed.get("description", "") for embed in embeds]
    mark = "" if is_refusal(embeds, components) else "`"
    for container in of_type(CONTAINER, components):
        texts += [render.for_an_embed(written_out(part["content"], mark)) for part in container["components"]]
    return "\n".join(texts)


def is_refusal(embeds: Nodes, components: Nodes) -> bool:
    colours = [embed.get("color") for embed in embeds] + [part.get("accent_color") for part in components]
    return render.COLOURS[Tone.REFUSAL] in colours


def rows(components: Nodes) -> list[list[dict[str, Any]]]:
    """The buttons and menus, row by row."""
    return [row["components"] for row in of_type(ROW, components)]


def of_type(kind: int, components: Nodes) -> list[Mapping[str, Any]]:
    return [part for part in components if part["type"] == kind]
