"""A command that a screen has run, and what then becomes of the screen."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from bot.ui.cards import Card, Outbox
from bot.ui.handlers import Command


class Handover(NamedTuple):
    command: Command[...]
    arguments: Mapping[str, Any]
    screen: Card
    """What stays in sight after a refusal, so that nothing has to be filled in again."""
    receipt: Card
    """What takes the screen's place if the command has nothing to say in private."""
    keeps_screen: bool = False
    """The answer goes under the screen, and not in its place."""

    def settle(self, outbox: Outbox, *, from_a_form: bool) -> Outbox:
        if outbox.form and not from_a_form:
            return outbox
        if outbox.failed or outbox.form or self.keeps_screen:
            # Discord does not let a form open another. The screen's own button can.
            outbox.form = None
            if outbox.refreshed:
                outbox.replies.insert(0, outbox.refreshed)
            outbox.refreshed = self.screen
        elif outbox.refreshed is None:
            outbox.refreshed = outbox.replies.pop(0) if outbox.replies else self.receipt
        return outbox
