"""The ready-made example: a banker's mansion, and sheets for the ready-made crew."""

from collections.abc import Sequence

from bot.campaign import samples
from bot.core.text import bold
from bot.core.world import Character
from bot.rules.burglary.records import Area, BurglarySheet, Defences, Factor
from bot.rules.burglary.terms import Security, Stealth, Weight
from bot.ui import Card, Turn

_CREW = (
    BurglarySheet(Stealth.MASTER_THIEF),
    BurglarySheet(Stealth.INFILTRATOR, pick_locks=True),
    BurglarySheet(Stealth.AVERAGE, pick_locks=True, safecracker=True),
    BurglarySheet(Stealth.QUIET, safecracker=True),
)
_AREAS = (
    Area("", Security.MODERATELY_SECURE),
    Area("Kitchens", Security.WEAKLY_SECURE),
    Area("Vault", Security.STRONGHOLD, locks=1),
)


def set_up(turn: Turn, crew: Sequence[Character]) -> Card:
    site = samples.sample_site(turn.records, "Marlowe House", "A banker's mansion, with more servants than guests.")
    geese = Factor("Geese on the lawn", Weight.MINOR_DISADVANTAGE, None)
    turn.records.save(Defences(_AREAS, Security.WEAKLY_SECURE, (geese,), id=site.id))
    samples.equip(turn.records, crew, _CREW)
    return Card(
        f"### Burglary: {bold(site.name)}\n"
        "They say that the banker keeps a vault, and that he is careless. One of those is true.\n"
        "- `/burglary case` it, then `/burglary plan` a job and **Submit**\n"
        "- GM: it comes to your `/inbox`"
    )
