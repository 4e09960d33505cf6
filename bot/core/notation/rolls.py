"""The way in: text to a finished roll."""

from msgspec import Struct

from bot.core.dice import Dice, fair_dice
from bot.core.notation.parser import parse
from bot.core.notation.rolling import Outcome, Roller
from bot.core.notation.spelling import spell_request
from bot.core.notation.syntax import Request
from bot.core.notation.wording import describe


class Roll(Struct, frozen=True):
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
    def label(self) -> str:
        return self.request.label

    @property
    def expression(self) -> str:
        """The canonical spelling, without the label."""
        return spell_request(self.request)

    def describe(self, who: str) -> str:
        return describe(self.request, self.outcomes, who)

    def __str__(self) -> str:
        return describe(self.request, self.outcomes)


def roll(text: str, dice: Dice | None = None) -> Roll:
    """Roll an expression such as `4d6kh3+2`, or raise `UserError`."""
    request = parse(text)
    roller = Roller(fair_dice if dice is None else dice)
    return Roll(request, [roller.outcome(e) for e in request.expressions for _ in range(e.repeats)])
