"""Burglary's public notices. None is posted for hidden prep, since it would show that there is some."""

from bot.core.records import Record
from bot.ui import Turn

_WORD_SENT = "The GM has sent word to somebody. It may be you."
"""The one notice for every answer and result, so that it shows neither whose it is nor what."""
_HELD_BACK = "No player is told of this while its site or its character is hidden."


def call_the_gm(turn: Turn, *about: Record) -> None:
    if not any(turn.records.is_hidden(record) for record in about):
        turn.notify_gms()


def send_word(turn: Turn, about: Record) -> None:
    if not held_back(turn, about):
        turn.notify(_WORD_SENT)


def held_back(turn: Turn, about: Record) -> bool:
    """Whether it is hidden prep. Only a GM can have it in hand then, and they are told."""
    hidden = turn.records.is_hidden(about)
    if hidden:
        turn.reply(_HELD_BACK)
    return hidden
