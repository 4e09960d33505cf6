"""The ready-made example: a banker's mansion."""

from collections.abc import Sequence

from bot.campaign import samples
from bot.core.lineup import OpenJob
from bot.core.text import bold
from bot.core.world import Character
from bot.rules.burglary import sample
from bot.ui import Card, Turn


def set_up(turn: Turn, crew: Sequence[Character]) -> Card:
    site = samples.sample_site(turn.records, sample.NAME, sample.DESCRIPTION)
    sample.furnish(turn.records, site)
    turn.records.save(OpenJob(site.id, id="burglary"))
    samples.equip(turn.records, crew, sample.CREW)
    return Card(
        f"### Burglary: {bold(site.name)}\n"
        "They say that the banker keeps a vault, and that he is careless. One of those is true.\n"
        "- Case it, then plan a job and **Submit** it\n"
        "- GM: it comes to your `/inbox`"
    )
