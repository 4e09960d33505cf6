"""The turn's card, and what is said when a turn opens and closes."""

from collections.abc import Sequence

from bot.core.text import bold, listed
from bot.rules.burglary.terms import Stage, Standing
from bot.rules.burglary.view import TurnView
from bot.ui.cards import Button, Card, Route, Style, Tone

_LONGEST_LIST = 800
_HEADINGS = {
    Standing.HANDED_IN: "Handed in",
    Standing.AWAITED: "Still to hand in",
    Standing.SITTING_OUT: "Sitting this turn out",
    Standing.AWAY: "Away",
}
RESULTS = "Results are in the `/inbox` of those whom they concern."


def card(seen: TurnView) -> Card:
    heading = f"### Burglary: turn {seen.number}"
    if seen.stage is Stage.STOPPED:
        return Card(f"{heading}\nThe GM has stopped the turns.")
    lines = [heading if seen.stage is Stage.OPEN else f"{heading} is with the GM"]
    for standing, words in _HEADINGS.items():
        if names := seen.names[standing]:
            missed = standing is Standing.AWAITED and seen.stage is Stage.CLOSED
            lines.append(f"{'Did not hand in' if missed else words}: {_names(names)}")
    buttons = []
    if seen.stage is Stage.OPEN:
        lines.append("-# In a crew whose plan somebody else submitted? Press **Hand in** too.")
        buttons += [hand_in_button(seen.number), Button("Sit out", Route.to("burglary.turn.out", seen.number))]
    buttons.append(Button("I'm away", Route.to("burglary.turn.away", True)))
    if seen.names[Standing.AWAY]:
        buttons.append(Button("I'm back", Route.to("burglary.turn.away", False)))
    buttons.append(Button("Run the turn", Route("burglary.turn.run")))
    return Card("\n".join(lines), buttons, awaits=seen.id)


def hand_in_button(number: int) -> Button:
    return Button("Hand in", Route.to("burglary.turn.in", number), Style.MAIN)


def review_button() -> Button:
    return Button("Review", Route.to("burglary.reviews", 0), Style.MAIN)


def opened(seen: TurnView, before: str, pings: Sequence[str]) -> Card:
    """`before` is how the last turn ended."""
    return Card(f"Burglary's turn {seen.number} is open. {before}".strip(), pings=pings)


def closed(seen: TurnView, why: str, gms: Sequence[str]) -> Card:
    lines = [f"Burglary's turn {seen.number} is closed: {why}."]
    if missing := seen.names[Standing.AWAITED]:
        lines.append(f"{_names(missing)} did not hand in.")
    lines.append("It is for the GM to resolve what came in.")
    return Card("\n".join(lines), [review_button()], Tone.MIXED, gms)


def gms_panel(seen: TurnView | None, crews: Sequence[str]) -> Card:
    """`crews` are the characters with a plan that waits for the GM."""
    lines = [f"### Burglary's turn {seen.number} is {seen.stage}" if seen else "### No turn is open"]
    lines.append(f"In a plan that is with you: {_names(crews)}" if crews else "No plan is with you.")
    buttons = [review_button()] if crews else []
    style = Style.PLAIN if crews else Style.MAIN
    if seen is None:
        lines.append("-# A turn shows everyone who has handed in. With `/campaign pace`, it has a deadline.")
        buttons.append(Button("Open a turn", Route("burglary.turn.open"), style))
        return Card("\n".join(lines), buttons)
    if seen.stage is Stage.OPEN:
        buttons.append(Button("Close it now", Route.to("burglary.turn.close", seen.number)))
    else:
        buttons.append(Button("Next turn", Route.to("burglary.turn.next", seen.number), style))
    buttons.append(Button("Stop the turns", Route("burglary.turn.stop")))
    return Card("\n".join(lines), buttons)


def _names(names: Sequence[str]) -> str:
    shown: list[str] = []
    for name in names:
        if len(", ".join([*shown, bold(name)])) > _LONGEST_LIST:
            return listed([*shown, f"{len(names) - len(shown)} more"])
        shown.append(bold(name))
    return listed(shown)
