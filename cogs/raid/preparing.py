"""What needs no site: the quick check, and sheets."""

from typing import Annotated

from bot.core.text import bold, counted, listed
from bot.core.world import amended
from bot.rules.raid.checks import MAX_SCORE, Attempt, Checked, Skill
from bot.rules.raid.records import Order, RaidSheet
from bot.ui import (
    Actor,
    Audience,
    Button,
    Nature,
    OddsOnly,
    Option,
    Turn,
    Visibility,
    command,
)
from bot.ui.checks import forecast_then_roll, working
from cogs.raid import wording

Score = Annotated[int | None, Option("The score", 1, MAX_SCORE)]
Tally = Annotated[int, Option("How many", 0, 9)]


@command("raid quick", Nature.ROLLS, needs=())
def quick(
    turn: Turn,
    score: Annotated[int, Option("Your score", 1, MAX_SCORE)],
    bonuses: Tally = 0,
    penalties: Tally = 0,
    visibility: Audience = Visibility.PUBLIC,
    odds: OddsOnly = False,
) -> None:
    """Roll 3d6 at or under a score, with no set-up"""
    attempt = Attempt("score", score, ("+2",) * bonuses, ("−2",) * penalties)
    given = listed(
        counted(n, *words) for n, words in ((bonuses, ("bonus", "bonuses")), (penalties, ("penalty", "penalties"))) if n
    )
    against = f"score {score}" + f" with {given}, so {attempt.target}" * bool(given)
    again = quick_again.route(score, bonuses, penalties, visibility).anywhere()
    if odds:
        turn.reply(forecast_then_roll(f"Against {against}:", attempt.check.odds(), again))
        return
    result = Checked(attempt, attempt.check.roll(turn.dice).actor)
    text = f"### {wording.headline(result)}\n{turn.who} rolls {working(result.throw)} against {against}"
    turn.announce(
        text + "\nThat is interference." * result.interference,
        wording.tone(result),
        next_steps=[Button("Roll again", again)],
    )


quick_again = quick.as_action("raid.quick")


@command("raid sheet", Nature.CHANGES)
def sheet(
    turn: Turn,
    subterfuge: Score = None,
    perception: Score = None,
    attack: Score = None,
    defence: Score = None,
    appearance: Score = None,
    scholarship: Score = None,
    speed: Score = None,
    duck: Annotated[Order | None, Option("Standing order: duck when you can")] = None,
    reveal: Annotated[Order | None, Option("Standing order: be revealed where you lose a decoy")] = None,
    shove: Annotated[Order | None, Option("Standing order: turn a beaten sentry away")] = None,
    character: Actor = None,
) -> None:
    """Fill in, change or see your Raid sheet and standing orders"""
    owner = turn.acting_or_new(character)
    before = turn.records.get(RaidSheet, owner.id) or RaidSheet(id=owner.id)
    given = zip(Skill, (subterfuge, perception, attack, defence, appearance, scholarship, speed), strict=True)
    after = amended(before, scores=before.scores | {k: v for k, v in given if v}, duck=duck, reveal=reveal, shove=shove)
    turn.records.save(after)
    turn.reply("\n".join([f"### {bold(owner.name)}", *sheet_page(after)]))


def sheet_page(numbers: RaidSheet) -> list[str]:
    return [
        wording.scores(numbers.scores),
        f"Standing orders: duck {numbers.duck} · reveal {numbers.reveal} · shove {numbers.shove}",
    ]
