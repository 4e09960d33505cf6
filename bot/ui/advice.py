"""Telling a caller what the bot lacks in their server or channel, and how to mend it."""

from collections.abc import Collection, Sequence

from cachetools import TTLCache

from bot.core.text import listed
from bot.ui.cards import Card, Post, Tone
from bot.ui.memory import short_memory

_REPEAT_AFTER = 6 * 60 * 60
"""Seconds."""
_GIVE_ACCESS = (
    "To mend that, add Footpad under **Edit Channel → Permissions**, with View Channel, Send Messages, Embed Links "
    "and Attach Files. In a private thread, mention Footpad once."
)
_LOST_NOTICE = "**Nobody was pinged.** It is in their `/inbox`, so please tell them to look there."


class Advice:
    """Each person hears of a lack now and then, and every time that it costs them a message."""

    def __init__(self) -> None:
        self._told: TTLCache[tuple[str, int], bool] = short_memory(_REPEAT_AFTER)

    def on_server(self, user: str, server: int, invite_link: str, lost: Sequence[Post]) -> Card | None:
        if not (self._is_news(user, server) or lost):
            return None
        lack = (
            "This server has Footpad's commands but not its bot user, so I cannot ping anyone or keep a board current "
            f"for long. Someone with Manage Server can add it, and nothing will be lost: {invite_link}"
        )
        return Card("\n".join([*_losses(lost), lack]), tone=Tone.MIXED)

    def on_channels(self, user: str, channels: Collection[int], lost: Sequence[Post]) -> Card | None:
        news = [channel for channel in channels if self._is_news(user, channel)]
        if not (news or lost):
            return None
        lines = _losses(lost)
        if channels:
            where = listed(f"<#{channel}>" for channel in sorted(channels))
            lines.append(
                f"I have no access to {where}, so there I cannot ping anyone or keep a board current for long."
            )
            lines.append(_GIVE_ACCESS)
        return Card("\n".join(lines), tone=Tone.MIXED)

    def _is_news(self, user: str, place: int) -> bool:
        if (user, place) in self._told:
            return False
        self._told[user, place] = True
        return True


def _losses(lost: Sequence[Post]) -> list[str]:
    lines = [_LOST_NOTICE] if any(post.anonymous for post in lost) else []
    return lines + [f"**I could not post this:**\n{post.card.text}" for post in lost if not post.anonymous]
