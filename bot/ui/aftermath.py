"""What a result can lead to, beyond its own system: a change to some tracks, or a fight."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.ui.cards import Button, Route

TO_TRACKS = "track.offer"
TO_INITIATIVE = "initiative.offer"

# The tracks that several systems offer, and the labels of their buttons.
LOOT, HEAT, DAMAGE = "Loot", "Heat", "Damage"
LOOT_AND_HEAT, TRAPS_HARM, KEEP_IT = "Loot and heat", "Mark the harm", "Keep it"


class Mark(NamedTuple):
    """A change to one track. Its holder is given by the name of the time, and with none it is the campaign's."""

    track: str
    by: int
    character: str = ""
    site: str = ""
    once: bool = False
    """It is a state or a single object, so a holder who has it already gets no more."""


def captured(character: str) -> Mark:
    return Mark("Captured", 1, character, once=True)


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
