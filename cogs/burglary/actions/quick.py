"""`/burglary quick`."""

from typing import Annotated

from bot.rules.burglary import view
from bot.rules.burglary.facts import QuickJob
from bot.rules.burglary.terms import Security, Stealth, Weight
from bot.ui import Audience, Button, Card, Nature, Option, ReadyRoll, Turn, Visibility, command
from bot.ui.checks import forecast_then_roll
from cogs.burglary import wording

Count = Annotated[int, Option("How many", 0, 99)]


@command("burglary quick", Nature.ROLLS, needs=(), odds=True)
def quick(
    turn: Turn,
    stealth: Annotated[Stealth, Option("The worst Stealth in the crew")],
    security: Annotated[Security, Option("The site's security")],
    major_advantages: Count = 0,
    minor_advantages: Count = 0,
    major_disadvantages: Count = 0,
    minor_disadvantages: Count = 0,
    visibility: Audience = Visibility.PUBLIC,
) -> ReadyRoll:
    """Roll a burglary, with no set-up"""
    typed = {
        Weight.MAJOR_ADVANTAGE: major_advantages,
        Weight.MINOR_ADVANTAGE: minor_advantages,
        Weight.MAJOR_DISADVANTAGE: major_disadvantages,
        Weight.MINOR_DISADVANTAGE: minor_disadvantages,
    }
    counts = {weight: count for weight, count in typed.items() if count}
    job = QuickJob(turn.roller(), stealth, security, counts)
    again = quick_again.route(
        stealth, security, major_advantages, minor_advantages, major_disadvantages, minor_disadvantages, visibility
    ).anywhere()

    def odds() -> Card:
        seen = view.quick_job(job)
        return forecast_then_roll(wording.quick_forecast(seen), seen.odds, again)

    def roll() -> None:
        turn.tell(job.roll(turn.dice), next_steps=[Button("Roll again", again)])

    return ReadyRoll(odds=odds, roll=roll)


quick_again = quick.as_action("burglary.quick")
