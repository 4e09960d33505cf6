"""A raid that is ready to play."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.campaign import samples
from bot.core.text import bold
from bot.core.world import Character, Pace
from bot.rules.raid import opening, sample
from bot.rules.raid.match import RaidMatch
from bot.ui import Card, Turn


def set_up(turn: Turn, crew: Sequence[Character]) -> Card:
    description = "Two night watchmen, one lamp, and an office where the clerk sleeps lightly."
    site = samples.sample_site(turn.records, "Tar Street Warehouse", description)
    samples.equip(turn.records, crew, sample.CREW)
    zone = sample.zone(site.id)
    turn.records.save(zone)
    match = RaidMatch(turn.records, replace(opening.raid_on(turn.records, zone), sample=True), turn.dice)
    for character in crew:
        if character.owner:
            match.welcome(character)
    match.store()
    turn.bring_board(match.record)
    sentries = "The sentries run themselves" if turn.records.get(Pace, Pace.ID) else "GM: press **Run sentries**"
    return Card(
        f"### Raid: {bold(site.name)}\n"
        "The manifest is in the office, at the O, and so is a sleeping clerk. Get it, and leave the way you came.\n"
        "- Press **My turn** on the board, and keep your decoys off the striped squares\n"
        "- The board shows only the sentries that you have seen, so open doors with care\n"
        f"- {sentries} when they have all gone"
    )
