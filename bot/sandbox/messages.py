"""What the people in a sandbox see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.core.text import plain
from bot.sandbox import shown
from bot.ui.command_mentions import MENTION
from bot.ui.render import attached_as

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

    def __post_init__(self) -> None:
        # Each upload has a new address, which would make a message differ from one that looks just the same.
        object.__setattr__(self, "components", [_without_addresses(part) for part in self.components])

    @property
    def is_layout(self) -> bool:
        """Whether it is made of Components V2, and not of an embed."""
        return bool(shown.of_type(shown.CONTAINER, self.components))

    @property
    def markdown(self) -> str:
        return shown.markdown(self.embeds, self.components)

    @property
    def mentions(self) -> list[str]:
        """The commands that can be tapped, such as `/site add`."""
        texts = (part for box in shown.of_type(shown.CONTAINER, self.components) for part in box["components"])
        return [f"/{name}" for text in texts for name in MENTION.findall(text["content"])]

    @property
    def alt(self) -> str:
        """The words for its picture, if it has one."""
        galleries = shown.of_type(shown.GALLERY, self.components)
        return "\n".join(item.get("description", "") for gallery in galleries for item in gallery["items"])

    @property
    def in_words(self) -> str:
        """Its text, and then what its picture shows, as a screen reader would give them."""
        return f"{self.text}\n{self.alt}".strip()

    @property
    def rows(self) -> list[list[dict[str, Any]]]:
        return shown.rows(self.components)

    @property
    def text(self) -> str:
        return plain(self.markdown).replace("\n\n", "\n")

    @property
    def refusal(self) -> bool:
        return shown.is_refusal(self.embeds, self.components)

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
        return (control for row in self.rows for control in row if control["type"] == kind)


def _without_addresses(part: dict[str, Any]) -> dict[str, Any]:
    def named(media: dict[str, Any]) -> dict[str, Any]:
        return {"url": f"attachment://{attached_as(media['url'])}"}

    if part["type"] == shown.GALLERY:
        return part | {"items": [item | {"media": named(item["media"])} for item in part["items"]]}
    if part["type"] == shown.FILE:
        return part | {"file": named(part["file"])}
    return part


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
