"""`/campaign systems`: which games this campaign plays."""

from bot.core import UserError
from bot.core.lineup import Lineup
from bot.core.text import listed
from bot.ui import Card, Item, Menu, Nature, Turn, action, command


@command("campaign systems", Nature.READS, gm=True, needs=(Lineup,))
def show(turn: Turn) -> None:
    """Choose the rules systems that this campaign plays"""
    if not turn.hosted:
        raise UserError("Whoever hosts Footpad has switched every system off.")
    items = [Item(system.title, system.key, system.blurb, chosen=system in turn.played) for system in turn.hosted]
    lines = [
        f"This campaign plays {_titles(turn)}.",
        "Screens, help, sheets and pages show only those. Whatever the others have stored is kept.",
        "-# Discord still lists the others' commands. An admin can hide them under Server Settings, Integrations.",
    ]
    turn.refresh(Card("\n".join(lines), [Menu("Play…", choose.route(), items, many=True)]))


@action("campaign.systems", Nature.CHANGES, gm=True)
def choose(turn: Turn) -> None:
    chosen = tuple(system.key for system in turn.hosted if system.key in turn.chosen)
    if not chosen:
        raise UserError("A campaign plays at least one system.")
    turn.records.save(Lineup(chosen, id=Lineup.ID))
    show.run(turn)
    turn.post(f"{turn.who} chose this campaign's systems: {_titles(turn)}.")


def _titles(turn: Turn) -> str:
    return listed(f"**{system.title}**" for system in turn.played)
