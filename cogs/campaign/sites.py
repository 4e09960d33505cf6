"""`/site`."""

from collections import Counter
from typing import Annotated

from msgspec.structs import replace

from bot.campaign import roster
from bot.core.text import bold, counted, escape, quote, tidy_prose
from bot.core.world import MAX_NOTES, Site, guards_at
from bot.ui import Field, Form, Nature, Option, SiteName, Turn, action, command, paged
from bot.ui.options import NewName
from cogs.campaign import removal


@command("site add", Nature.CHANGES, gm=True)
def add(
    turn: Turn,
    name: NewName,
    description: Annotated[str, Option("What everyone knows about it")] = "",
    notes: Annotated[str, Option("What only GMs see")] = "",
) -> None:
    """Add a place to break into"""
    site = roster.create_site(turn.records, name, tidy_prose(description, MAX_NOTES), tidy_prose(notes, MAX_NOTES))
    turn.reply(f"{bold(site.name)} is on the map, and players can see its name. Post guards there with `/guard add`.")


@command("site list", Nature.READS)
def list_sites(turn: Turn) -> None:
    """List this campaign's sites"""
    sites_page.run(turn, 0)


@action("site.page", Nature.READS)
def sites_page(turn: Turn, number: int) -> None:
    guards = Counter(guard.site for guard in roster.guards(turn.records))
    lines = [
        f"- {bold(site.name)}" + (f": {counted(guards[site.id], 'guard')}" if guards[site.id] else "")
        for site in turn.records.all(Site)
    ]
    turn.refresh(paged("### Sites", lines or ["None yet. A GM adds one with `/site add`."], number, sites_page.route))


@command("site show", Nature.READS)
def show(turn: Turn, site: SiteName) -> None:
    """See all that you know about a site"""
    dossier.run(turn, turn.records.find(Site, site).id, 0)


@action("site.show", Nature.READS)
def dossier(turn: Turn, site: str, number: int) -> None:
    shown = turn.records.need(Site, site)
    lines = [quote(shown.description)] if shown.description else []
    if turn.is_gm and shown.notes:
        lines += ["**GM's notes**", quote(shown.notes)]
    if guards := guards_at(turn.records, shown):
        lines += ["**Guards**", *(f"- {escape(g.name)}" + (f" ({escape(g.post)})" if g.post else "") for g in guards)]
    for system in turn.systems:
        if section := system.site_page(turn, shown):
            lines += [f"**{system.title}**", *section]
    lines = lines or ["Nothing is known about it yet."]
    turn.refresh(paged(f"### {bold(shown.name)}", lines, number, lambda other: dossier.route(site, other)))


@command("site edit", Nature.READS, gm=True)
def edit(turn: Turn, site: SiteName) -> None:
    """Change a site's description and your notes on it"""
    edited = turn.records.find(Site, site)
    fields = [
        Field("description", "What everyone knows", edited.description, MAX_NOTES, required=False),
        Field("notes", "What only GMs see", edited.notes, MAX_NOTES, required=False),
    ]
    turn.ask(Form(edited.name, save_edit.route(edited.id), fields))


@action("site.edit", Nature.CHANGES, gm=True)
def save_edit(turn: Turn, site: str) -> None:
    description, notes = (tidy_prose(turn.fields.get(key, ""), MAX_NOTES) for key in ("description", "notes"))
    turn.records.save(replace(turn.records.need(Site, site), description=description, notes=notes))
    dossier.run(turn, site, 0)


@command("site rename", Nature.CHANGES, gm=True)
def rename(turn: Turn, site: SiteName, name: NewName) -> None:
    """Rename a site. Everything linked to it stays linked"""
    before = turn.records.find(Site, site)
    turn.reply(f"{bold(before.name)} is now {bold(roster.rename(turn.records, before, name).name)}.")


@command("site remove", Nature.CHANGES, gm=True)
def remove(turn: Turn, site: SiteName) -> None:
    """Remove a site and all that is in it"""
    removal.offer(turn, turn.records.find(Site, site))
