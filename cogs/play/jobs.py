"""Joining a job, and a person's own card for one that has no board."""

from dataclasses import replace

from bot.campaign import roster
from bot.core import UserError
from bot.core.lineup import OpenJob
from bot.core.text import bold
from bot.core.world import Character, Site
from bot.ui import Button, Card, Menu, Nature, Route, System, Turn, action, home, joining
from bot.ui.features import JOIN, SCENE
from bot.ui.games import people
from bot.ui.games.system import BoardSystem
from bot.ui.screens import menus


@action(JOIN, Nature.CHANGES)
async def join(turn: Turn, system: str, place: str) -> None:
    """`place` is a site's id, or where there is a board its game's."""
    chosen = _system(turn, system)
    if isinstance(chosen, BoardSystem):
        await people.join(turn, chosen.driver, await chosen.driver.by_id(turn, place))
        return
    site, own = _site(turn, place), roster.active(turn.records, turn.caller.user)
    if joining.can_offer(chosen) and not chosen.has_sheet(turn.records, own):
        joining.offer(turn, chosen, place)
    else:
        _show_scene(turn, chosen, site, own)


@action(joining.TAKE, Nature.CHANGES)
async def take(turn: Turn, system: str, place: str, number: int) -> None:
    chosen = _system(turn, system)
    had_a_sheet = chosen.has_sheet(turn.records, roster.active(turn.records, turn.caller.user))
    character = joining.take(turn, chosen, place, number)
    if character is None:
        return
    if isinstance(chosen, BoardSystem):
        await people.join(turn, chosen.driver, await chosen.driver.by_id(turn, place), is_new=True)
        return
    _show_scene(turn, chosen, _site(turn, place), character)
    if not had_a_sheet:
        turn.post(f"{turn.who} joins as {bold(character.name)}.")


@action(joining.NAME, Nature.READS)
def ask_for_name(turn: Turn, system: str, place: str) -> None:
    joining.ask_for_name(turn, _system(turn, system), place)


@action(joining.MAKE, Nature.CHANGES)
def make(turn: Turn, system: str, place: str) -> None:
    joining.make(turn, _system(turn, system), place)


@action(SCENE, Nature.READS)
def scene(turn: Turn, system: str, site: str) -> None:
    chosen, own = _system(turn, system), roster.active(turn.records, turn.caller.user)
    if not turn.is_gm and joining.can_offer(chosen) and not chosen.has_sheet(turn.records, own):
        joining.offer(turn, chosen, _site(turn, site).id)
    else:
        _show_scene(turn, chosen, _site(turn, site), own)


def _show_scene(turn: Turn, system: System, site: Site, own: Character | None) -> None:
    card = system.scene(turn, site)
    more = menus.about(turn, site, "Something else…", system.key)
    lines = [card.text]
    controls: list[Button | Menu] = []
    # The scene's buttons act for the presser's own character, which a GM seldom has.
    if own and system.has_sheet(turn.records, own):
        lines += [f"You are {bold(own.name)}.", *system.character_page(turn, own)[:1]]
        controls += card.controls
    if turn.is_gm:
        more = more._replace(prompt="Run the scene…")
        controls.append(Button("My notes", Route.to("site.show", site.id, 0)))
        controls.append(Button("Close the job", close.route(system.key, site.id)))
    turn.refresh(replace(card, text="\n".join(lines), controls=[*controls, home.BUTTON, more]))


@action("play.close", Nature.CHANGES, gm=True)
def close(turn: Turn, system: str, site: str) -> None:
    job = turn.records.get(OpenJob, system)
    if job is None or job.site != site:
        raise UserError("That job is not open any more.")
    turn.records.delete(job)
    name = bold(turn.records.need(Site, site).name)
    turn.refresh(Card(f"The job is closed. {name} stays on the map, and can be opened again.", [home.BUTTON]))
    turn.post(Card(f"{turn.who} closed the job at {name}.", [Button("Recap", Route.to("screen.run", "recap"))]))


def _system(turn: Turn, key: str) -> System:
    for system in turn.systems:
        if system.key == key:
            return system
    raise UserError("This Footpad no longer has that system.")


def _site(turn: Turn, key: str) -> Site:
    site = turn.records.need(Site, key)
    if site.hidden:
        raise UserError("That site is no longer there.")
    return site
