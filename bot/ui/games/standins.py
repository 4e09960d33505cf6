"""Handing seats at a real table to the computer, and taking them back."""

from typing import Any

from bot.campaign import samples
from bot.core.design import Designer
from bot.core.errors import UserError
from bot.core.games import GM
from bot.core.simulation import AnyMatch
from bot.core.text import bold
from bot.ui.cards import MAX_ITEMS, Button, Card, Item, Menu, Tone
from bot.ui.games import computer
from bot.ui.games.driver import Driver
from bot.ui.turn import Turn

_ABOUT = (
    "### Stand-ins\nThe computer plays each seat that you tick, from what that seat can see, until you untick it. "
    "Your own seat covers the guards and your rulings."
)


def show(turn: Turn, driver: Driver[Any], match: AnyMatch) -> None:
    routes = driver.cards(match).routes
    items = [Item(match.name(actor), str(actor), chosen=actor in match.record.computer) for actor in _seats(match)]
    controls: list[Button | Menu] = [
        Menu("The computer plays…", routes.to("seats"), items, many=True),
        Button("Add a computer player", routes.to("extra", routes.stamp)),
        routes.panel("Back", GM),
    ]
    turn.refresh(Card(_ABOUT, controls, Tone.SECRET))


async def hand_over(turn: Turn, driver: Driver[Any], match: AnyMatch) -> None:
    driver.require_in_play(match)
    before, after = set(match.record.computer), {actor for actor in _seats(match) if str(actor) in turn.chosen}
    lines = []
    if taken := after - before:
        lines.append(f"The computer now plays {computer.names(match, taken)}.")
    if returned := before - after:
        lines.append(f"The computer no longer plays {computer.names(match, returned)}.")
    for actor in taken:
        character = match.character(actor)
        if character and character.owner is None:
            match.welcome(character)
    computer.seat(match, after)
    if lines:
        await driver.step(turn, match, lead="\n".join(lines))
    show(turn, driver, match)


async def fill_a_seat(turn: Turn, driver: Driver[Any], match: AnyMatch, designer: Designer | None, stamp: str) -> None:
    """With a ready-made character whom nobody plays. A player who later takes them with Join takes the seat too."""
    driver.require_in_play(match)
    if stamp != turn.records.stamp(match.record):
        show(turn, driver, match)
        turn.reply("The game has changed since that button was made, so nobody was added. Press it again to add one.")
        return
    crew = samples.ready_made_crew(turn.records)
    if designer:
        samples.equip(turn.records, crew, designer.ready_made)
    seated = [match.character(actor) for actor in match.record.computer]
    character = next((one for one in crew if one.owner is None and one.site is None and one not in seated), None)
    if character is None:
        raise UserError("Every ready-made character is being played already.")
    if not match.welcome(character):
        match.join(character, turn.viewer)
    computer.seat(match, {*match.record.computer, match.actor_of(character)})
    await driver.step(turn, match, lead=f"{bold(character.name)} joins the {driver.noun}, played by the computer.")
    show(turn, driver, match)


def _seats(match: AnyMatch) -> list[int]:
    return [GM, *match.seats_to_hand_over()][:MAX_ITEMS]
