"""The ready-made example: an archive to break into."""

from collections.abc import Sequence

from bot.campaign import samples
from bot.core.text import bold, escape
from bot.core.world import Character
from bot.rules.thievery import sample
from bot.ui import Card, Turn


def set_up_archive(turn: Turn, crew: Sequence[Character]) -> Card:
    site = samples.sample_site(turn.records, sample.NAME, sample.DESCRIPTION)
    archivist, note = sample.furnish(turn.records, site)
    samples.equip(turn.records, crew, sample.CREW)
    first, second, third, fourth = (escape(character.name) for character in crew)
    return Card(
        f"### Thievery: the {bold(site.name)}\n"
        "The crew's debts are in a strongbox, behind a side door and an old archivist.\n"
        f"- `/thievery pick` the locks ({first} is best)\n"
        f"- `/thievery trap notice site:{site.name}` on the way ({fourth})\n"
        f"- `/thievery pickpocket` {bold(archivist.name)} ({second}), and `/thievery decipher` {bold(note.name)} "
        f"({third})\n"
        "- Anyone can try anything, but outside your own disciplines your mastery die is a d2"
    )
