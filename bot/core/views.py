"""What one viewer may know. Wording, pictures, menus and computer players are given views and nothing else."""

from msgspec import Struct

from bot.core.world import Viewer

TABLE = Viewer(user="", is_gm=False)
"""Nobody in particular: what this viewer sees is public."""
ANY_GM = Viewer(user="", is_gm=True)


class View(Struct, frozen=True):
    """A view lacks what its viewer may not know, so a secret is None or left out, and never there with a flag."""


class Roller(View, frozen=True, omit_defaults=True):
    """Whom a roll was made for, and by whom, under the names that they had at the time."""

    name: str
    player: str = ""
    """Empty where the player goes by the character's name, or has no character."""
