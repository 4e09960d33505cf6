"""What a result can lead to, beyond its own system: a change to some tracks, or a fight."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.ui.cards import Button, Route

TO_TRACKS = "track.offer"
TO_INITIATIVE = "initiative.offer"


class Mark(NamedTuple):
    """A change to one track. Its holder is given by the name of the time, and with none it is the campaign's."""

    track: str
    by: int
    character: str = ""
    site: str = ""


class Fighter(NamedTuple):
    name: str
    hidden: bool = False
    """The table does not know of them. Only a GM's view has any."""


class Aftermath(NamedTuple):
    """It is made from a view. The table's decides which buttons there are, and the presser's what they do."""

    label: str = ""
    """For the button that leads to the marks, such as "Loot and heat"."""
    marks: Sequence[Mark] = ()
    fighters: Sequence[Fighter] = ()

    def buttons(self, entry: int) -> list[Button]:
        buttons = []
        if self.marks:
            buttons.append(Button(self.label, Route.to(TO_TRACKS, entry)))
        if self.fighters:
            buttons.append(Button("Initiative", Route.to(TO_INITIATIVE, entry)))
        return buttons
