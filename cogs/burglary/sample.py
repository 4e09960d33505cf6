"""The ready-made example: a banker's mansion."""

from collections.abc import Sequence

from bot.campaign import samples
from bot.core.text import bold
from bot.core.world import Character
from bot.rules.burglary import sample
from bot.ui import Card, Turn


def set_up(turn: Turn, crew: Sequence[Character]) -> Card:
    site = samples.sample_site(turn.records, sample.NAME, sample.DESCRIPTION)
    sample.furnish(turn.records, site)
    samples.equip(turn.records, crew, sample.CREW)
    return Card(
        f"### Burglary: {bold(site.name)}\n"
        "They say that the banker keeps a vault, and that he is careless. One of those is true.\n"
        "- `/burglary case` it, then `/burglary plan` a job and **Submit**\n"
        "- GM: it comes to your `/inbox`"
    )
