"""The GM's preparation: a site's areas, reputation and standing factors."""

from collections.abc import Sequence
from typing import Annotated

from bot.campaign import roster
from bot.core.text import bold, escape
from bot.core.world import Site
from bot.rules.burglary import factors, sites, view
from bot.rules.burglary.records import Factor
from bot.rules.burglary.terms import MAX_LOCKS, MAX_SAFES, Security, Weight
from bot.ui import Nature, Option, SiteName, Turn, command
from bot.ui.campaign import doubt
from cogs.burglary import wording
from cogs.burglary.options import FactorText, SecuredArea, secured_areas


@command("burglary secure", Nature.CHANGES, gm=True)
def secure(
    turn: Turn,
    site: SiteName,
    level: Annotated[Security, Option("Its true security")],
    area: SecuredArea = "",
    reputation: Annotated[Security | None, Option("What rumour says of the site, true or not")] = None,
    locks: Annotated[int | None, Option("Locks in the way here", 0, MAX_LOCKS)] = None,
    safes: Annotated[int | None, Option("Safes in the way here", 0, MAX_SAFES)] = None,
) -> None:
    """Set the security of a site, or of an area inside it"""
    where = roster.site_called(turn.records, site)
    before = view.defences(turn.records, turn.viewer, where.id)
    sites.secure(turn.records, where, sites.area_name(area), level, locks=locks, safes=safes)
    if reputation:
        sites.set_reputation(turn.records, where.id, reputation)
    _show_defences(turn, where)
    hint = doubt(area, before.areas, "use `/burglary unsecure` on this one")
    if area and hint:
        turn.reply(f"That is a new area.{hint}")


@command("burglary unsecure", Nature.CHANGES, gm=True)
def unsecure(turn: Turn, site: SiteName, area: Annotated[str, Option("The inner area", suggest=secured_areas)]) -> None:
    """Remove an inner area from a site"""
    where = turn.records.find(Site, site)
    gone = sites.unsecure(turn.records, where, area)
    lines = wording.removed(view.area_views([gone.area]), view.factor_views(gone.factors, turn.viewer))
    for draft in gone.drafts:
        lines.append(f"Still aimed at it, in draft: {escape(draft.describe(turn.records))}. Its crew is not told.")
    _show_defences(turn, where, lines)


@command("burglary factor", Nature.CHANGES, gm=True)
def standing_factor(
    turn: Turn,
    site: SiteName,
    factor: FactorText,
    weight: Annotated[Weight | None, Option("What it counts as. Choose nothing to remove it")] = None,
    area: SecuredArea = "",
    known: Annotated[bool, Option("Everyone knows of it. Otherwise it is hidden")] = False,
) -> None:
    """Give a site a standing factor, which bears on every plan against it"""
    where = turn.records.find(Site, site)
    text, truly = factors.weighed(factor, weight)
    believed = truly if known else None
    replaced = sites.add_factor(turn.records, where, Factor(text, truly, believed), area)
    _show_defences(turn, where, wording.removed((), view.factor_views(replaced, turn.viewer)) if replaced else ())


def _show_defences(turn: Turn, site: Site, changes: Sequence[str] = ()) -> None:
    seen = view.defences(turn.records, turn.viewer, site.id)
    turn.reply("\n".join([f"### {bold(site.name)}", *wording.defences(seen), *changes]))
