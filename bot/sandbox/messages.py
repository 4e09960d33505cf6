"""What the people in a sandbox see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from simcord.components import walk_components

from bot.core.text import plain
from bot.ui.cards import Tone
from bot.ui.render import COLOURS

_BUTTON, _MENU, _LABEL = 2, 3, 18


@dataclass(frozen=True)
class Message:
    """One of the bot's messages, as it stood at some moment."""

    id: int
    channel: int
    only_for: str | None
    """The one person who can see it, if it is ephemeral."""
    content: str
    embeds: Sequence[dict[str, Any]]
    components: Sequence[dict[str, Any]]
    files: dict[str, bytes]
    pings: Sequence[str]
    """Everyone who was notified."""
    edited: bool = field(default=False, compare=False)

    @property
    def markdown(self) -> str:
        return "\n".join(embed.get("description", "") for embed in self.embeds)

    @property
    def text(self) -> str:
        return plain(self.markdown).replace("\n\n", "\n")

    @property
    def refusal(self) -> bool:
        return any(embed.get("color") == COLOURS[Tone.REFUSAL] for embed in self.embeds)

    @property
    def buttons(self) -> dict[str, str]:
        """Custom ids by label."""
        return {
            control["label"]: control["custom_id"] for control in self._controls(_BUTTON) if not control.get("disabled")
        }

    @property
    def menus(self) -> dict[str, dict[str, Any]]:
        """Menus by prompt."""
        return {control["placeholder"]: control for control in self._controls(_MENU)}

    def visible_to(self, name: str) -> bool:
        return self.only_for in (None, name)

    def _controls(self, kind: int) -> Iterator[dict[str, Any]]:
        return (control for control in walk_components(list(self.components)) if control["type"] == kind)


@dataclass(frozen=True)
class Reply:
    """All that the bot did in answer to one command, press or form."""

    messages: Sequence[Message]
    """New and edited messages, the direct answer first."""
    form: dict[str, Any] | None
    deferred: bool

    @property
    def text(self) -> str:
        return "\n".join(message.text for message in self.messages)

    @property
    def public(self) -> str:
        return "\n".join(message.text for message in self.messages if message.only_for is None)

    @property
    def private(self) -> str:
        return "\n".join(message.text for message in self.messages if message.only_for is not None)

    @property
    def verdict(self) -> str:
        """The first words in bold."""
        return plain(self.messages[0].markdown.split("**")[1])

    @property
    def refused(self) -> bool:
        return any(message.refusal for message in self.messages)

    @property
    def buttons(self) -> list[str]:
        return [label for message in self.messages for label in message.buttons]

    @property
    def questions(self) -> dict[str, dict[str, Any]]:
        """The form's inputs by key."""
        labels = (node for node in (self.form or {}).get("components", []) if node["type"] == _LABEL)
        return {label["component"]["custom_id"]: label["component"] for label in labels}
