"""The way in: text to a finished roll."""

from msgspec import Struct

from bot.core.dice import Dice, fair_dice
from bot.core.notation.parser import parse
from bot.core.notation.rolling import Outcome, Roller
from bot.core.notation.spelling import spell_request
from bot.core.notation.syntax import Request
from bot.core.notation.wording import describe


class Roll(Struct, frozen=True, gc=False):
    """The result of one `/roll`. `str()` gives its text."""

    request: Request
    outcomes: list[Outcome]

    @property
    def totals(self) -> list[int]:
        return [outcome.total for outcome in self.outcomes]

    @property
    def success(self) -> bool | None:
        """Whether the test was passed. None without a test, and for several rolls."""
        return self.outcomes[0].success if len(self.outcomes) == 1 else None

    @property
    def tied(self) -> bool:
        """Whether it is one test of Fate dice, met exactly."""
        return len(self.outcomes) == 1 and self.outcomes[0].tied

    @property
    def label(self) -> str:
        """The first label that there is."""
        return self.request.label

    @property
    def expression(self) -> str:
        """The canonical spelling, without labels."""
        return spell_request(self.request)

    def describe(self, who: str) -> str:
        return describe(self.request, self.outcomes, who)

    def __str__(self) -> str:
        return describe(self.request, self.outcomes)


def roll(text: str, dice: Dice | None = None) -> Roll:
    """Roll an expression such as `4d6kh3+2`, or raise `UserError`."""
    return roll_request(parse(text), fair_dice if dice is None else dice)


def roll_request(request: Request, dice: Dice) -> Roll:
    roller = Roller(dice)
    outcomes = []
    for expression in request.expressions:
        outcomes.append(roller.outcome(expression))
        if expression.repeats > 1:
            outcomes += [roller.outcome(expression) for _ in range(expression.repeats - 1)]
    return Roll(request, outcomes)
