"""A heist that is ready to play."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.campaign import samples
from bot.core.text import bold
from bot.core.world import Character, Pace
from bot.rules.heist import sample
from bot.rules.heist.match import HeistMatch
from bot.ui import Card, Turn


def set_up(turn: Turn, crew: Sequence[Character]) -> Card:
    site = samples.sample_site(turn.records, "Palazzo Lunare", "The Duke's pearl has not left its vault in a century.")
    samples.equip(turn.records, crew, sample.CREW)
    turn.records.save(replace(sample.HOUSE, id=site.id))
    match = HeistMatch.open_sample(turn.records, site, crew)
    turn.bring_board(match.record)
    guards = "The guards run themselves" if turn.records.get(Pace, Pace.ID) else "GM: press **Run guards**"
    return Card(
        f"### Fate heist: {bold(site.name)}\n"
        "The Duke is giving a ball, and his pearl is upstairs. Do every task and get out. "
        "There is a task for each player who joins before the first move.\n"
        "- Press **My turn** on the board, then move and act\n"
        f"- {guards} when they have all gone"
    )
