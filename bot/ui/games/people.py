"""Who is at the table: joining, asking to be let in, going away and coming back."""

from enum import StrEnum
from typing import Any

from msgspec.structs import replace

from bot.campaign import roster, samples
from bot.core.errors import UserError
from bot.core.games import MAX_KNOCKING
from bot.core.records import but
from bot.core.simulation import AnyMatch
from bot.core.text import bold
from bot.core.views import TABLE
from bot.core.world import Character
from bot.ui import joining
from bot.ui.cards import MAX_ITEMS, Button, Card, Menu, Style
from bot.ui.features import System
from bot.ui.games import automatic, computer
from bot.ui.games.driver import Driver
from bot.ui.games.layout import Routes
from bot.ui.turn import Turn


class Absence(StrEnum):
    BENCH = "bench"
    STAND_IN = "standin"


async def join(turn: Turn, driver: Driver[Any], match: AnyMatch, way: str = "", *, is_new: bool = False) -> None:
    """`way` is one of the layout's ways in. `is_new` is for a character who has just been chosen."""
    driver.require_in_play(match)
    if away := [actor for actor in match.played_by(turn.caller.user) if match.is_away(actor)]:
        await come_back(turn, driver, match, away[0])
        return
    system = next(system for system in turn.systems if system.key == driver.system)
    character, has_a_place = roster.active(turn.records, turn.caller.user), False
    if _has_nobody_to_play(turn, system, match, character):
        joining.offer(turn, system, match.record.id)
        return
    ways = driver.layout.ways_in(match.view(TABLE))
    way_in = next((int(one.value) for one in ways if one.value in (way, *turn.chosen)), None)
    if way_in is None and len(ways) > 1:
        routes = driver.cards(match).routes
        first = Button(f"Go in at {ways[0].label}", routes.to("join", ways[0].value), Style.MAIN)
        menu = Menu("Go in at…", routes.to("join"), ways[:MAX_ITEMS])
        turn.refresh(Card("There is more than one way in.", [menu, first]))
        return
    if character is None or match.must_borrow(character, turn.viewer):
        character = _lend_character(turn, driver)
        has_a_place = computer.give_back(match, character) or (way_in is None and match.welcome(character))
        lead = f"{turn.who} joins as {bold(character.name)}."
    else:
        has_a_place = is_new and (computer.give_back(match, character) or match.welcome(character))
        lead = f"{turn.playing(character)} joins the {driver.noun}."
    if not has_a_place and not turn.is_gm and match.needs_admitting(character):
        _knock(turn, driver, match, character)
        if turn.pressed_in_private:
            turn.refresh(f"The GM has been asked to admit {bold(character.name)}.")
        return
    if not has_a_place:
        match.join(character, turn.viewer, way_in)
    await driver.step(turn, match, lead=lead)
    if (turn.pressed_in_private or match.flow.quiet) and character in match.cast:
        driver.show_arrival(turn, match, match.actor_of(character))


def _has_nobody_to_play(turn: Turn, system: System, match: AnyMatch, own: Character | None) -> bool:
    """A sample's Join needs no choosing: it hands out the next of its own characters."""
    if not joining.can_offer(system):
        return False
    if own is None:
        return not any(system.has_sheet(turn.records, one) for one in samples.free_to_take(turn.records)[:1])
    return not system.has_sheet(turn.records, own) and not match.must_borrow(own, turn.viewer)


def _lend_character(turn: Turn, driver: Driver[Any]) -> Character:
    character = samples.join(turn.records, turn.caller.user)
    for system in turn.systems:
        if system.key != driver.system:
            system.welcome(turn, character)
    return character


def knocking(match: AnyMatch) -> list[Character]:
    """Less any who have since been removed, or added by hand."""
    found = (match.records.get(Character, key) for key in match.record.knocking)
    return [one for one in found if one and one.owner and match.needs_admitting(one)]


def _knock(turn: Turn, driver: Driver[Any], match: AnyMatch, character: Character) -> None:
    turn.require_a_gm_to_exist()
    waiting = [one.id for one in knocking(match)]
    if character.id in waiting:
        raise UserError(f"The GM has been asked to admit {character.name} already.")
    if len(waiting) >= MAX_KNOCKING:
        raise UserError(f"{MAX_KNOCKING} others are waiting for the GM to admit them. Try again once that is done.")
    match.record = replace(match.record, knocking=(*waiting, character.id))
    turn.records.save(match.record)
    text = f"{turn.playing(character)} asks to join the {driver.noun}, which has begun."
    turn.post(Card(text, answers(driver.cards(match).routes, character), pings=turn.other_gms), turn.entry.channel)


def answers(routes: Routes, character: Character) -> list[Button]:
    return [
        Button("Admit", routes.to("admit", character.id, True), Style.MAIN),
        Button("Not now", routes.to("admit", character.id, False)),
    ]


def knocker(match: AnyMatch, key: str) -> Character:
    for character in knocking(match):
        if character.id == key:
            return character
    raise UserError("They are not waiting to be admitted any more.")


async def admit(turn: Turn, driver: Driver[Any], match: AnyMatch, key: str, *, agreed: bool) -> None:
    driver.require_in_play(match)
    character = knocker(match, key)
    match.record = replace(match.record, knocking=but(match.record.knocking, key))
    if turn.pressed_in_private:
        turn.refresh(f"{bold(character.name)} has been told.")
    if agreed:
        match.join(character, turn.viewer)
        await driver.step(turn, match, lead=f"{turn.who} admits {bold(character.name)} to the {driver.noun}.")
    else:
        turn.records.save(match.record)
        text = f"{turn.who} asks {bold(character.name)} to sit this {driver.noun} out for now."
        turn.post(Card(text, pings=turn.players_of([character])), turn.entry.channel)


def send_away(match: AnyMatch, actor: int, how: Absence) -> str:
    """Gives the table's words for it."""
    name = bold(match.name(actor))
    if how is Absence.BENCH:
        match.bench(actor)
        match.record = replace(match.record, away=tuple({*match.record.away, actor}))
    else:
        computer.seat(match, {*match.record.computer, actor})
    automatic.release(match, actor)
    if match.errand_of(actor):
        match.drop_errand(actor)
    if how is Absence.BENCH:
        return f"{name} sits out until their player is back."
    return f"The computer stands in for {name} until their player is back."


async def go_away(turn: Turn, driver: Driver[Any], match: AnyMatch, actor: int, how: Absence) -> None:
    driver.require_in_play(match)
    if match.is_away(actor) or match.is_benched(actor):
        raise UserError(f"{match.name(actor)} is away already.")
    if how is Absence.BENCH and match.asked() == actor:
        raise UserError("Answer the question that is open first, or take a stand-in, who will.")
    if how is Absence.BENCH and match.is_last_one_in(actor):
        raise UserError("Nobody else is in play, so the game would stop. Take a stand-in, or leave it to wait for you.")
    lead = send_away(match, actor, how)
    turn.refresh(
        Card("Come back with this button, or with **Join** on the board.", [back_button(driver, match, actor)])
    )
    await driver.step(turn, match, lead=lead)


def back_button(driver: Driver[Any], match: AnyMatch, actor: int) -> Button:
    return Button("I'm back", driver.cards(match).routes.to("back", actor), Style.MAIN)


async def come_back(turn: Turn, driver: Driver[Any], match: AnyMatch, actor: int) -> None:
    driver.require_in_play(match)
    if not match.is_away(actor):
        raise UserError(f"{match.name(actor)} is not away.")
    if actor in match.record.away and match.is_benched(actor):
        match.unbench(actor)
    computer.seat(match, set(match.record.computer) - {actor})
    match.record = replace(match.record, away=tuple(other for other in match.record.away if other != actor))
    await driver.step(turn, match, panel_for=actor, lead=f"{bold(match.name(actor))} has their player back.")
