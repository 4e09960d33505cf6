"""The GM's preparation of a site."""

from typing import Annotated

from bot.campaign import roster
from bot.core.names import valid_phrase
from bot.core.text import bold, signed
from bot.core.world import Site
from bot.rules.stealth import marks, scenes
from bot.rules.stealth.records import Hidden, Surroundings
from bot.rules.stealth.terms import LIMIT
from bot.ui import Nature, Option, SiteName, Turn, command


@command("stealth surroundings", Nature.CHANGES, gm=True)
def surroundings(
    turn: Turn,
    site: SiteName,
    modifier: Annotated[int, Option("Open street 0, bare echoing hall -10, loud jungle 5", -LIMIT, LIMIT)],
) -> None:
    """Set how a site helps or hinders Sneak and Hide"""
    where = roster.site_called(turn.records, site)
    before = scenes.surroundings(turn.records, where.id)
    turn.records.save(Surroundings(modifier, id=where.id))
    was = f", in place of {signed(before)}" if before not in (0, modifier) else ""
    turn.reply(f"Sneak and Hide at {bold(where.name)} are now at {signed(modifier)}{was}.")


@command("stealth stash", Nature.CHANGES, gm=True)
def stash(
    turn: Turn,
    thing: Annotated[str, Option("What is hidden")],
    site: SiteName,
    total: Annotated[int, Option("What a search must beat", -LIMIT, LIMIT)],
) -> None:
    """Hide something at a site, with no roll and no word to the players"""
    where = turn.records.find(Site, site)
    name = valid_phrase(thing, "A hidden thing")
    earlier = marks.stash(turn.records, Hidden(where.id, total, thing=name))
    was = f", in place of {earlier.total}, and everyone may try afresh" if earlier else ""
    turn.reply(f"Hidden at {bold(where.name)}: {bold(name)}. A search must beat {total}{was}.")
