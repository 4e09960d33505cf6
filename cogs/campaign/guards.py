"""`/guard`."""

from typing import Annotated

from bot.campaign import roster
from bot.core import names
from bot.core.text import bold, escape, listed
from bot.core.world import Character, Site
from bot.ui import Card, Nature, Option, SiteName, Turn, action, command, options, paged
from bot.ui.options import GuardName, GuardPost, Hidden, NewName
from bot.ui.screens import menus
from cogs.campaign import removal, revealing
from cogs.campaign.characters import character_page


def _find(turn: Turn, name: str) -> Character:
    return names.find(name, roster.guards(turn.records), "guard")


def _where(turn: Turn, guard: Character) -> str:
    return escape(turn.records.need(Site, guard.site or "").name) + (f" ({escape(guard.post)})" if guard.post else "")


@command("guard add", Nature.CHANGES, gm=True)
def add(turn: Turn, name: NewName, site: SiteName, post: GuardPost = None, hidden: Hidden = False) -> None:
    """Post a new guard at a site"""
    at = turn.records.find(Site, site)
    guard = roster.post_guard(turn.records, roster.create_character(turn.records, name, None, hidden=hidden), at, post)
    known = "Players can see that much."
    if hidden:
        known = "They are hidden, and take part in no roll, until you reveal them or a heist or raid meets them."
    elif at.hidden:
        known = "Players will see that much when the site is revealed."
    commands = listed((f"`{system.guard_command}`" for system in turn.played if system.guard_command), "or")
    how = f" with {commands}" if commands else ""
    text = (
        f"{bold(guard.name)} stands guard at {_where(turn, guard)}. {known}\n"
        f"They serve in every system, with its ordinary numbers until you give them their own{how}."
    )
    buttons = revealing.buttons(turn, guard) if hidden else []
    turn.reply(Card(text, [*buttons, menus.about(turn, guard, "Change…")]))


@command("guard move", Nature.CHANGES, gm=True)
def move(turn: Turn, guard: GuardName, site: SiteName, post: GuardPost = None) -> None:
    """Move a guard to another site or post"""
    moved = roster.post_guard(turn.records, _find(turn, guard), turn.records.find(Site, site), post or "")
    turn.reply(f"{bold(moved.name)} now stands guard at {_where(turn, moved)}.")


@command("guard list", Nature.READS)
def list_guards(
    turn: Turn, site: Annotated[str | None, Option("Only this site", suggest=options.sites)] = None
) -> None:
    """List the guards, and where they stand"""
    guards_page.run(turn, "" if site is None else turn.records.find(Site, site).id, 0)


@action("guard.page", Nature.READS)
def guards_page(turn: Turn, site: str, number: int) -> None:
    guards = [guard for guard in roster.guards(turn.records) if site in ("", guard.site)]
    lines = [f"- {bold(guard.name)}{revealing.mark(turn, guard)}: {_where(turn, guard)}" for guard in guards]
    lines = lines or ["None yet. A GM posts one with `/guard add`."]
    turn.refresh(paged("### Guards", lines, number, lambda other: guards_page.route(site, other)))


@command("guard show", Nature.READS)
def show(turn: Turn, guard: GuardName) -> None:
    """See a guard, with their numbers if you are a GM"""
    character_page.run(turn, _find(turn, guard).id, 0)


@command("guard rename", Nature.CHANGES, gm=True)
def rename(turn: Turn, guard: GuardName, name: NewName) -> None:
    """Rename a guard. Everything linked to them stays linked"""
    before = _find(turn, guard)
    turn.reply(f"{bold(before.name)} is now {bold(roster.rename(turn.records, before, name).name)}.")


@command("guard remove", Nature.READS, gm=True)
def remove(turn: Turn, guard: GuardName) -> None:
    """Remove a guard"""
    removal.offer(turn, _find(turn, guard))
