"""`/raid caper`: a checklist of hot spots."""

from typing import Annotated

from bot.core import UserError, names
from bot.core.text import bold, listed
from bot.core.views import TABLE
from bot.core.world import Site, amended
from bot.rules.raid import capers
from bot.rules.raid.match import RaidMatch
from bot.rules.raid.records import Caper, HotSpot
from bot.rules.raid.view.pages import CaperView, see_caper
from bot.ui import Card, Nature, Option, SiteName, Turn, action, command, options, paged
from cogs.raid.wording import pages


def _capers(turn: Turn) -> list[str]:
    return list(options.named(capers.known_to(turn.records, turn.viewer)))


def _spots(turn: Turn) -> list[str]:
    caper = names.match(turn.fields.get("caper", ""), capers.known_to(turn.records, turn.viewer))
    return [spot.name for spot in caper.spots] if caper else []


CaperName = Annotated[str, Option("The caper", suggest=_capers)]
SpotName = Annotated[str, Option("The hot spot", suggest=_spots)]
Affects = Annotated[str | None, Option("A later hot spot that success here helps and failure hinders", suggest=_spots)]


def _page(caper: Caper, seen: CaperView, number: int = 0) -> Card:
    return paged(f"### {bold(seen.name)}", pages.hot_spots(seen), number, lambda other: page.route(caper.id, other))


def _save(turn: Turn, caper: Caper, changed: HotSpot, news: str = "") -> None:
    """The table is shown a change only to a hot spot that it knows of, and the GM whatever the table is not."""
    caper = capers.save(turn.records, caper)
    whole, public = (see_caper(turn.records, caper, viewer) for viewer in (turn.viewer, TABLE))
    is_secret = capers.is_hidden(turn.records, changed)
    if news:
        turn.reply(news)
    if whole and (is_secret or whole != public):
        turn.reply(_page(caper, whole))
    if public and not is_secret:
        turn.post(_page(caper, public))
    for match in RaidMatch.in_play(turn.records):
        if not is_secret and match.record.purpose and match.record.purpose.caper == caper.id:
            turn.redraw_board(match.record)


@command("raid caper add", Nature.CHANGES, gm=True)
def add(
    turn: Turn,
    caper: Annotated[str, Option("A caper, or a new one", suggest=_capers, anything=True)],
    spot: Annotated[str, Option("A new hot spot, or one to change", suggest=_spots, anything=True)],
    objective: Annotated[str | None, Option("What must be done there")] = None,
    site: SiteName | None = None,
    alongside: Annotated[str | None, Option("A hot spot that it must run at the same time as", suggest=_spots)] = None,
    affects: Affects = None,
) -> None:
    """Add a hot spot to a caper: a raid on a site, or an encounter"""
    whole = names.match(caper, turn.records.all(Caper)) or Caper(names.valid_name(caper))
    new = amended(
        names.match(spot, whole.spots) or capers.new_spot(whole, spot, objective),
        objective=objective and names.valid_phrase(objective, "An objective"),
        site=None if site is None else turn.records.find(Site, site).id,
        stage=None if alongside is None else names.find(alongside, whole.spots, "hot spot").stage,
    )
    new = amended(new, affects=affects and capers.affected(whole, new, affects))
    _save(turn, capers.with_spot(whole, new), new)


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
    new = amended(
        old,
        succeeded=succeeded,
        affects=affects and capers.affected(whole, old, names.find(affects, whole.spots, "hot spot").name),
        consequence=consequence and names.valid_phrase(consequence, "A consequence"),
    )
    _save(turn, capers.with_spot(whole, new), new)


@command("raid caper show", Nature.READS)
def show(turn: Turn, caper: CaperName) -> None:
    """See a caper's checklist"""
    page.run(turn, names.find(caper, capers.known_to(turn.records, turn.viewer), Caper.noun).id, 0)


@action("raid.caper", Nature.READS)
def page(turn: Turn, caper: str, number: int) -> None:
    whole = turn.records.need(Caper, caper)
    seen = see_caper(turn.records, whole, turn.viewer)
    if seen is None:
        raise UserError(f"That {Caper.noun} is no longer there.")
    turn.refresh(_page(whole, seen, number))


@command("raid caper remove", Nature.CHANGES, gm=True)
def remove(turn: Turn, caper: CaperName, spot: SpotName | None = None) -> None:
    """Remove a hot spot, or a whole caper"""
    whole = turn.records.find(Caper, caper)
    if spot is None:
        turn.records.delete(whole)
        turn.reply(f"{bold(whole.name)} is removed.")
        return
    gone = names.find(spot, whole.spots, "hot spot")
    rest = capers.without_spot(whole, gone)
    news = f"{bold(gone.name)} is removed."
    if loosed := capers.affecting(whole, gone):
        news += f" Nothing is now affected by {listed(bold(one.name) for one in loosed)}."
    if not rest.spots and capers.is_hidden(turn.records, gone):
        # An empty caper would show, though the players have never heard of it.
        turn.records.delete(whole)
        turn.reply(f"{news} So is {bold(whole.name)}, which had no other hot spot.")
    else:
        _save(turn, rest, gone, news)
