"""A game's Options: standing orders and going away for a player, and for the GM how much the game does by itself."""

from enum import StrEnum
from typing import Any

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.games import GM
from bot.core.simulation import AnyMatch
from bot.core.text import bold
from bot.ui.cards import Button, Card, Item, Menu, Tone
from bot.ui.games import people
from bot.ui.games.driver import Driver
from bot.ui.games.layout import Controls
from bot.ui.games.people import Absence
from bot.ui.turn import Turn


class Switch(StrEnum):
    QUIET = "quiet"
    GUARDS = "guards"


_MOST_OTHERS = 6
"""Of the caller's other characters."""
_BUTTONS = {
    (Switch.QUIET, True): "Keep it quiet",
    (Switch.QUIET, False): "Tell every step",
    (Switch.GUARDS, True): "Let guards run themselves",
    (Switch.GUARDS, False): "I run the guards",
}
_STATES = {
    (Switch.QUIET, True): "The game is **quiet**: one message a round, and only the questions that matter.",
    (Switch.QUIET, False): "Every step has a message of its own.",
    (Switch.GUARDS, True): "The guards **run themselves** once everyone has acted.",
    (Switch.GUARDS, False): "The GM runs the guards.",
}


def show(turn: Turn, driver: Driver[Any], match: AnyMatch, actor: int) -> None:
    driver.require_in_play(match)
    routes = driver.cards(match).routes
    lines = ["### Options" if actor == GM else f"### Options for {bold(match.name(actor))}"]
    controls: Controls = []
    for order in match.standing_orders(actor):
        lines.append(f"- {order.title}: **{order.choices[order.chosen]}**")
        items = [Item(label, value, chosen=value == order.chosen) for value, label in order.choices.items()]
        controls.append(Menu(f"{order.title}…", routes.to("order", actor, order.key), items))
    if actor == GM:
        for switch, is_on in ((Switch.QUIET, match.flow.quiet), (Switch.GUARDS, match.flow.guards_run)):
            lines.append(f"- {_STATES[switch, is_on]}")
            controls.append(Button(_BUTTONS[switch, not is_on], routes.to("flow", switch, not is_on)))
        controls.append(Button("Stand-ins", routes.to("standins")))
    elif match.is_away(actor):
        controls.append(people.back_button(driver, match, actor))
    elif not (turn.campaign.is_solo or match.is_benched(actor)):
        lines.append("-# Going away? Sit out on the bench, or let the computer stand in. Come back when you like.")
        controls.append(Button("Away: sit out", routes.to("away", actor, Absence.BENCH)))
        controls.append(Button("Away: stand-in", routes.to("away", actor, Absence.STAND_IN)))
    others = [other for other in match.played_by(turn.caller.user) if other != actor]
    controls += [Button(f"For {match.name(other)}", routes.to("options", other)) for other in others[:_MOST_OTHERS]]
    turn.refresh(Card("\n".join(lines), [*controls, routes.panel("Back", actor)], Tone.SECRET))


async def give_order(turn: Turn, driver: Driver[Any], match: AnyMatch, actor: int, key: str) -> None:
    driver.require_in_play(match)
    value, was_asked = turn.chosen[0], match.asked()
    if not any(order.key == key and value in order.choices for order in match.standing_orders(actor)):
        raise UserError("That standing order can no longer be given.")
    match.give_order(actor, key, value)
    show(turn, driver, match, actor)
    await driver.step(turn, match, panel_for=actor if was_asked == actor else None, silent=was_asked != actor)


async def switch(turn: Turn, driver: Driver[Any], match: AnyMatch, which: Switch, *, on: bool) -> None:
    driver.require_in_play(match)
    flow = replace(match.flow, quiet=on) if which is Switch.QUIET else replace(match.flow, guards_run=on)
    changes = flow != match.flow
    match.record = replace(match.record, flow=flow)
    show(turn, driver, match, GM)
    if changes:
        await driver.step(turn, match, lead=_STATES[which, on])
