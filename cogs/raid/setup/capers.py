"""`/raid caper`: a checklist of hot spots."""

from typing import Annotated

from bot.core import names
from bot.core.text import bold
from bot.core.world import Site, amended
from bot.rules.raid import capers
from bot.rules.raid.records import Caper
from bot.rules.raid.view.pages import see_caper
from bot.ui import Nature, Option, SiteName, Turn, command, options
from cogs.raid.wording import pages


def _spots(turn: Turn) -> list[str]:
    caper = names.match(turn.fields.get("caper", ""), turn.records.all(Caper))
    return [spot.name for spot in caper.spots] if caper else []


CaperName = Annotated[str, Option("The caper", suggest=lambda turn: options.named(turn.records.all(Caper)))]
SpotName = Annotated[str, Option("The hot spot", suggest=_spots)]
Affects = Annotated[str | None, Option("A later hot spot that success here helps and failure hinders", suggest=_spots)]


def _save(turn: Turn, caper: Caper) -> None:
    turn.records.save(caper)
    turn.post(pages.caper(see_caper(turn.records, caper)))


@command("raid caper add", Nature.CHANGES, gm=True)
def add(
    turn: Turn,
    caper: Annotated[str, Option("A caper, or a new one", suggest=lambda turn: options.named(turn.records.all(Caper)))],
    spot: Annotated[str, Option("A new hot spot, or one to change", suggest=_spots)],
    objective: Annotated[str | None, Option("What must be done there")] = None,
    site: SiteName | None = None,
    alongside: Annotated[str | None, Option("A hot spot that it must run at the same time as", suggest=_spots)] = None,
    affects: Affects = None,
) -> None:
    """Add a hot spot to a caper: a raid on a site, or an encounter"""
    whole = names.match(caper, turn.records.all(Caper)) or Caper(names.valid_name(caper))
    new = amended(
        names.match(spot, whole.spots) or capers.new_spot(whole, spot, objective),
        objective=objective and names.valid_name(objective),
        site=None if site is None else turn.records.find(Site, site).id,
        stage=None if alongside is None else names.find(alongside, whole.spots, "hot spot").stage,
        affects=affects and names.valid_name(affects),
    )
    _save(turn, capers.with_spot(whole, new))


@command("raid caper settle", Nature.CHANGES, gm=True)
def settle(
    turn: Turn,
    caper: CaperName,
    spot: SpotName,
    succeeded: Annotated[bool, Option("Whether it went well")],
    affects: Affects = None,
    consequence: Annotated[str | None, Option("What follows, such as: they know who did it")] = None,
) -> None:
    """Record how a hot spot went. A raid records itself"""
    whole = turn.records.find(Caper, caper)
    old = names.find(spot, whole.spots, "hot spot")
    later = affects and names.find(affects, whole.spots, "hot spot").name
    new = amended(old, succeeded=succeeded, affects=later, consequence=consequence and names.valid_name(consequence))
    _save(turn, capers.with_spot(whole, new))


@command("raid caper show", Nature.READS)
def show(turn: Turn, caper: CaperName) -> None:
    """See a caper's checklist"""
    turn.reply(pages.caper(see_caper(turn.records, turn.records.find(Caper, caper))))


@command("raid caper remove", Nature.CHANGES, gm=True)
def remove(turn: Turn, caper: CaperName, spot: SpotName | None = None) -> None:
    """Remove a hot spot, or a whole caper"""
    whole = turn.records.find(Caper, caper)
    if spot is None:
        turn.records.delete(whole)
        turn.reply(f"{bold(whole.name)} is removed.")
    else:
        _save(turn, capers.without_spot(whole, names.find(spot, whole.spots, "hot spot")))
