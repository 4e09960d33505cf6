"""The ready-made example: a guarded customs house."""

from collections.abc import Sequence

from bot.campaign import samples
from bot.core.lineup import OpenJob
from bot.core.text import bold
from bot.core.world import Character
from bot.rules.stealth import sample
from bot.ui import Card, Turn


def customs_house(turn: Turn, crew: Sequence[Character]) -> Card:
    site = samples.sample_site(turn.records, sample.NAME, sample.DESCRIPTION)
    sample.furnish(turn.records, site)
    turn.records.save(OpenJob(site.id, id="stealth"))
    samples.equip(turn.records, crew, sample.CREW)
    return Card(
        f"### 2D Stealth: the {bold(site.name)}\n"
        "A ledger that could hang half the harbour is hidden inside, and the fog is thick. Two guards keep the gate, "
        "and a clerk is working late.\n"
        "Sneak past each post, and then search. It helps if somebody else distracts the guards first."
    )
