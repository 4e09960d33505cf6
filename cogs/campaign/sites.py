"""`/site`."""

import dataclasses
from collections import Counter
from functools import partial
from typing import Annotated

from msgspec.structs import replace

from bot.campaign import roster
from bot.core.names import MAX_NAME
from bot.core.text import bold, counted, escape, quote, tidy_prose
from bot.core.world import MAX_NOTES, Character, Site
from bot.ui import (
    Button,
    Card,
    Field,
    Form,
    Menu,
    Nature,
    Option,
    SiteName,
    Style,
    System,
    Turn,
    action,
    choosers,
    command,
    jobs,
    paged,
    paging,
)
from bot.ui.features import UnderWay
from bot.ui.options import Hidden, NewName
from bot.ui.screens import menus
from cogs.campaign import removal, revealing, testing


@command("site add", Nature.CHANGES, gm=True)
def add(
    turn: Turn,
    name: NewName,
    description: Annotated[str, Option("What everyone knows about it", longest=MAX_NOTES)] = "",
    notes: Annotated[str, Option("What only GMs see", longest=MAX_NOTES)] = "",
    hidden: Hidden = False,
) -> None:
    """Add a place to break into"""
    description, notes = tidy_prose(description, MAX_NOTES), tidy_prose(notes, MAX_NOTES)
    site = roster.create_site(turn.records, name, description, notes, hidden=hidden)
    state = "is on the map, and players can see its name"
    if hidden:
        state = "is hidden, with all that you put there, until you reveal it or open a job there"
    controls: list[Button | Menu] = [*revealing.buttons(turn, site), menus.about(turn, site, "Set it up…")]
    turn.reply(Card(f"{bold(site.name)} {state}. Post guards there with `/guard add`.", controls))


@command("site list", Nature.READS)
def list_sites(turn: Turn) -> None:
    """List this campaign's sites"""
    sites_page.run(turn, 0)


@action("site.page", Nature.READS)
def sites_page(turn: Turn, number: int) -> None:
    guards = Counter(guard.site for guard in roster.guards(turn.records))
    lines = []
    for site in turn.records.all(Site):
        line = f"- {bold(site.name)}{revealing.mark(turn, site)}"
        lines.append(f"{line}: {counted(guards[site.id], 'guard')}" if guards[site.id] else line)
    turn.refresh(paged("### Sites", lines or ["None yet. A GM adds one with `/site add`."], number, sites_page.route))


@command("site show", Nature.READS)
def show(turn: Turn, site: SiteName) -> None:
    """See all that you know about a site"""
    dossier.run(turn, turn.records.find(Site, site).id, 0)


@action(choosers.SITE, Nature.READS)
def pick(turn: Turn) -> None:
    if site := paging.value_picked(turn.chosen):
        dossier.run(turn, site, 0)
    else:
        page = paging.page_asked_for(turn.chosen) or 0
        turn.refresh(Card("### Sites", [choosers.of_sites(turn, turn.records.all(Site), page)]))


@action("site.show", Nature.READS)
def dossier(turn: Turn, site: str, number: int) -> None:
    shown = turn.records.need_known(Site, site)
    lines = [quote(shown.description)] if shown.description else []
    if turn.is_gm and shown.notes:
        lines += ["**GM's notes**", quote(shown.notes)]
    if guards := [guard for guard in roster.guards(turn.records) if guard.site == shown.id]:
        lines += ["**Guards**", *map(_guard_line, guards)]
    for feature in turn.shown_features:
        here = [job for job in feature.jobs(turn) if job.site.id == shown.id]
        if section := [*feature.site_page(turn, shown), *jobs.page_lines(here)]:
            lines += [f"**{feature.title}**", *section]
    lines = lines or ["Nothing is known about it yet."]
    heading = f"### {bold(shown.name)}{revealing.mark(turn, shown)}"
    buttons = _ways_in(turn, shown)
    if turn.is_gm:
        buttons += _gms_buttons(turn, shown)
    buttons += revealing.buttons(turn, shown)
    card = paged(heading, lines, number, lambda other: dossier.route(site, other), buttons)
    more = [choosers.of_guards(turn, shown, guards), menus.about(turn, shown, "Change…" if turn.is_gm else "Do here…")]
    turn.refresh(dataclasses.replace(card, controls=[*card.controls, *more]))


def _under_way(turn: Turn, system: System, site: Site) -> list[UnderWay]:
    return [job for job in system.under_way(turn) if job.site == site.name]


def _ways_in(turn: Turn, site: Site) -> list[Button]:
    jobs_here = [job for system in turn.played for job in _under_way(turn, system, site)]
    return [Button("Go there" if job.has_joined else "Join", job.route, Style.MAIN) for job in jobs_here[:1]]


def _gms_buttons(turn: Turn, site: Site) -> list[Button]:
    ready = [system for system in turn.played if system.designer and system.designer.is_ready(turn.records, site)]
    buttons: list[Button] = []
    for system in (system for system in ready if not _under_way(turn, system, site)):
        label = "Open" if len(ready) == 1 else f"Open: {system.title}"
        style = Style.MAIN if site.hidden and not buttons else Style.PLAIN
        buttons.append(Button(label, revealing.open_job.route(site.id, system.key), style))
    if ready:
        buttons.append(Button("Test", testing.try_button.route(site.id)))
    return [*buttons, Button("Edit", edit_form.route(site.id))]


def _guard_line(guard: Character) -> str:
    line = f"- {escape(guard.name)}"
    if guard.post:
        line += f" ({escape(guard.post)})"
    if guard.hidden:
        line += " (hidden)"
    if guard.memory:
        line += f": {guard.memory.befell} in the {escape(guard.memory.job)} on day {guard.memory.day}"
    return line


@command("site edit", Nature.READS, gm=True)
def edit(turn: Turn, site: SiteName) -> None:
    """Change a site's name, its description and your notes on it"""
    edit_form.run(turn, turn.records.find(Site, site).id)


@action("site.form", Nature.READS, gm=True)
def edit_form(turn: Turn, site: str) -> None:
    edited = turn.records.need(Site, site)
    fields = [
        Field("name", "Its name", edited.name, MAX_NAME),
        Field("description", "What everyone knows", edited.description, MAX_NOTES, required=False),
        Field("notes", "What only GMs see", edited.notes, MAX_NOTES, required=False),
    ]
    turn.ask(Form(edited.name, save_edit.route(edited.id), fields))


@action("site.edit", Nature.CHANGES, gm=True)
def save_edit(turn: Turn, site: str) -> None:
    description, notes = (tidy_prose(turn.fields.get(key, ""), MAX_NOTES) for key in ("description", "notes"))
    edited = replace(turn.records.need(Site, site), description=description, notes=notes)
    roster.rename(turn.records, edited, turn.fields.get("name", edited.name))
    turn.page_after = partial(dossier.run, site=site, number=0)


@command("site rename", Nature.CHANGES, gm=True)
def rename(turn: Turn, site: SiteName, name: NewName) -> None:
    """Rename a site. Everything linked to it stays linked"""
    before = turn.records.find(Site, site)
    turn.reply(f"{bold(before.name)} is now {bold(roster.rename(turn.records, before, name).name)}.")


@command("site remove", Nature.READS, gm=True)
def remove(turn: Turn, site: SiteName) -> None:
    """Remove a site and all that is in it"""
    removal.offer(turn, turn.records.find(Site, site))
