"""The ready-made example: an archive to break into."""

from collections.abc import Sequence

from bot.campaign import samples
from bot.core.lineup import OpenJob
from bot.core.text import bold, escape
from bot.core.world import Character
from bot.rules.thievery import sample
from bot.ui import Card, Turn


def set_up_archive(turn: Turn, crew: Sequence[Character]) -> Card:
    site = samples.sample_site(turn.records, sample.NAME, sample.DESCRIPTION)
    archivist, note = sample.furnish(turn.records, site)
    turn.records.save(OpenJob(site.id, id="thievery"))
    samples.equip(turn.records, crew, sample.CREW)
    first, second, third, fourth = (escape(character.name) for character in crew)
    return Card(
        f"### Thievery: the {bold(site.name)}\n"
        "The crew's debts are in a strongbox, behind a side door and an old archivist.\n"
        f"- Pick the locks ({first} is best), and look for traps on the way ({fourth})\n"
        f"- Pick the pocket of {bold(archivist.name)} ({second}), and decipher {bold(note.name)} ({third})\n"
        "- Anyone can try anything, but outside your own disciplines your mastery die is a d2"
    )
