"""`/character`."""

from dataclasses import replace
from typing import Annotated

import discord

from bot.campaign import roster
from bot.core import UserError
from bot.core.text import bold, escape
from bot.core.world import Character, Site
from bot.ui import Button, Card, Menu, Nature, Option, Turn, action, choosers, command, options, paged, paging
from bot.ui.options import Hidden, NewName
from bot.ui.paging import Row
from bot.ui.screens import menus
from cogs.campaign import removal, revealing


def _own(turn: Turn) -> list[str]:
    return options.named(roster.owned(turn.records, turn.caller.user))


Controlled = Annotated[str, Option("The character", suggest=options.controlled)]


@command("character create", Nature.CHANGES)
def create(
    turn: Turn,
    name: NewName,
    npc: Annotated[bool, Option("GM: a character of the GM's, with secret numbers")] = False,
    hidden: Hidden = False,
) -> None:
    """Make a character, who becomes your active one"""
    owner: str | None = turn.caller.user
    role = "now your active character"
    if npc or hidden:
        turn.require_gm()
        owner, role = None, "one of the GM's characters"
    if hidden:
        role += ", hidden until you reveal them or play them in public"
    character = roster.create_character(turn.records, name, owner, hidden=hidden)
    controls: list[Button | Menu] = [
        *revealing.buttons(turn, character),
        menus.about(turn, character, "Fill in a sheet…"),
    ]
    turn.reply(Card(f"{bold(character.name)} is {role}. Next, fill in a sheet.", controls))


@command("character use", Nature.CHANGES)
def use(turn: Turn, character: Annotated[str, Option("One of yours", suggest=_own)]) -> None:
    """Switch your active character"""
    chosen = turn.records.find(Character, character)
    if chosen.owner != turn.caller.user:
        raise UserError(f"{chosen.name} is not your character. A GM can hand one over with /character give.")
    roster.give(turn.records, chosen, turn.caller.user)
    turn.reply(f"{bold(chosen.name)} is now your active character.")


@command("character list", Nature.READS)
def list_characters(turn: Turn) -> None:
    """List the characters in this campaign, apart from guards"""
    characters_page.run(turn, 0)


@action("character.page", Nature.READS)
def characters_page(turn: Turn, number: int) -> None:
    characters = [character for character in turn.records.all(Character) if character.site is None]
    rows = [
        Row(f"- {bold(one.name)}{revealing.mark(turn, one)}: {_role(turn, one)}", choosers.item(turn, one))
        for one in characters
    ]
    empty = "None yet. Make one with `/character create`."
    to_open = {"Open…": open_listed.route()}
    turn.refresh(paging.panel("### Characters", rows, number, characters_page.route, menus=to_open, empty=empty))


@action("character.open", Nature.READS)
def open_listed(turn: Turn) -> None:
    character_page.run(turn, turn.chosen[0], 0)


@action(choosers.CHARACTER, Nature.READS)
def pick_guard(turn: Turn, site: str) -> None:
    if guard := paging.value_picked(turn.chosen):
        character_page.run(turn, guard, 0)
        return
    where = turn.records.need_known(Site, site)
    guards = [one for one in roster.guards(turn.records) if one.site == site]
    menu = choosers.of_guards(turn, where, guards, paging.page_asked_for(turn.chosen) or 0)
    turn.refresh(Card(f"### The guards at {bold(where.name)}", [menu]))


def _role(turn: Turn, character: Character) -> str:
    if character.owner is not None:
        player = f"played by <@{character.owner}>"
        return f"{player} (active)" if character.active else player
    if site := turn.records.get(Site, character.site):
        return f"a guard at {escape(site.name)}" + (f" ({escape(character.post)})" if character.post else "")
    return "ready-made, and free to Join" if character.ready_made else "the GM's"


@command("character show", Nature.READS)
def show(
    turn: Turn, character: Annotated[str | None, Option("Whom, if not yours", suggest=options.characters)] = None
) -> None:
    """See a character, with their sheets if they are yours"""
    shown = turn.acting(None) if character is None else turn.records.find(Character, character)
    character_page.run(turn, shown.id, 0)


@action("character.show", Nature.READS)
def character_page(turn: Turn, character: str, number: int) -> None:
    shown = turn.records.need_known(Character, character)
    lines = []
    for feature in turn.shown_features:
        if section := feature.character_page(turn, shown):
            lines += [f"**{feature.title}**", *section]
    if not lines:
        lines = ["No sheets yet." if turn.viewer.controls(shown) else "-# Sheets are for their player and the GM."]
    role = _role(turn, shown)
    heading = f"### {bold(shown.name)}{revealing.mark(turn, shown)}\n{role[0].upper()}{role[1:]}."
    buttons = revealing.buttons(turn, shown)
    card = paged(heading, lines, number, lambda other: character_page.route(character, other), buttons)
    if turn.viewer.controls(shown):
        card = replace(card, controls=[*card.controls, menus.about(turn, shown, "Change…")])
    turn.refresh(card)


@command("character rename", Nature.CHANGES)
def rename(turn: Turn, character: Controlled, name: NewName) -> None:
    """Rename a character. Everything linked to them stays linked"""
    before = turn.acting(character)
    turn.reply(f"{bold(before.name)} is now {bold(roster.rename(turn.records, before, name).name)}.")


@command("character give", Nature.CHANGES, gm=True)
def give(
    turn: Turn,
    character: Controlled,
    user: Annotated[discord.User | None, Option("Leave out to take them back")] = None,
) -> None:
    """Hand a character to a player, or take one back"""
    if user and user.bot:
        raise UserError("A player has to be a person.")
    given = roster.give(turn.records, turn.acting(character), str(user.id) if user else None)
    turn.post(f"{turn.who} handed over {bold(given.name)}, who is now {_role(turn, given)}.")


@command("character remove", Nature.READS)
def remove(turn: Turn, character: Controlled) -> None:
    """Remove a character and their sheets"""
    removal.offer(turn, turn.acting(character))
