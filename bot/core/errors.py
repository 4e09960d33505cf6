"""Refusals."""


class UserError(Exception):
    """A refusal that says what was wrong and how to put it right.

    The message is plain text and may quote users freely: it is escaped whole on its way to Discord.
    """


class NotationError(UserError):
    """A refusal that points at one place in a dice expression."""

    def __init__(self, reason: str, text: str, at: int) -> None:
        start = max(0, at - 24)
        excerpt = "".join(c if c.isprintable() else " " for c in text[start : at + 12])
        lead = "…" if start else ""
        self.reason = reason
        self.at = at
        self.pointer = f"{lead}{excerpt}\n{' ' * (len(lead) + at - start)}^"
        super().__init__(f"{reason}\n{self.pointer}")
