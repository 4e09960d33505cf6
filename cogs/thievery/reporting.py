"""How every Thievery trial is told. Players get their own dice and the verdict; DCs and margins are the GM's."""

from collections.abc import Callable, Sequence
from enum import Enum
from typing import Annotated

from bot.core.checks import Check, Resolution, Throw, V
from bot.core.text import listed
from bot.core.world import Character, today
from bot.rules.thievery.sheets import TOP_TIER, Talent, Thief
from bot.rules.thievery.trials import MAX_DC, Trial, margin
from bot.ui import Button, Option, Route, Style, Tone, Turn
from bot.ui.checks import chances, forecast, working

Luck = Annotated[bool, Option("Spend a use of luck")]
Dominance = Annotated[bool, Option("Dice go a step up")]
Impotence = Annotated[bool, Option("Dice go a step down")]
TierOption = Annotated[int | None, Option("Its tier", 1, TOP_TIER)]
AnnouncedDc = Annotated[int | None, Option("If the GM has said it", 0, MAX_DC)]

_GUESSES = (6, 9, 12, 16)


def tone(verdict: Enum) -> Tone:
    verdicts = list(type(verdict))
    return Tone.GOOD if verdict is verdicts[0] else Tone.BAD if verdict is verdicts[-1] else Tone.MIXED


def dice(trial: Trial, throw: Throw) -> str:
    sizes = " + ".join(f"d{die.sides}" if die.sides > 1 else "1" for die in throw.side.dice)
    step = trial.dominance - trial.impotence
    notes = [*["Dominance"] * (step > 0), *["Impotence"] * (step < 0), *["luck"] * trial.lucky]
    how = f" with {listed(notes)}" * bool(notes)
    return f"{sizes}{how}: {working(throw)}{' (all 1s)' * throw.score.all_ones}"


def against(throw: Throw, dc: int) -> str:
    by = margin(throw.score, dc)
    return f"against DC {dc}: {'beaten' if by >= 0 else 'missed'} by {abs(by)}"


def luck_left(turn: Turn, character: Character) -> str:
    thief = turn.records.need(Thief, character.id)
    return f"Luck: {thief.luck_left(today(turn.records))} of {thief.mastery:d} uses left"


def retries(turn: Turn, character: Character, route: Callable[[bool], Route]) -> list[Button]:
    """`route` takes whether luck is declared."""
    lucky = turn.records.need(Thief, character.id).luck_left(today(turn.records)) and character.owner is not None
    return [Button("Try again", route(False), Style.MAIN), *[Button("Try with luck", route(True))] * bool(lucky)]


async def retrying(turn: Turn, character: str) -> Character:
    """Whoever made the first attempt, unless the presser has only their own character to try with."""
    await turn.require_first_press()
    first = turn.records.get(Character, character)
    return first if first and turn.viewer.controls(first) else turn.acting(None)


def report(
    turn: Turn,
    headline: str,
    deed: str,
    roller: Character | None,
    trial: Trial,
    result: Resolution[V],
    *,
    open_dc: bool = False,
    after: Sequence[str] = (),
    gm_after: Sequence[str] | None = None,
    steps: Sequence[Button] = (),
) -> None:
    """Announce one trial. `roller` is None for numbers given on the spot."""
    rolled, versus = dice(trial, result.actor), against(result.actor, result.against.total)
    open_dice = open_dc if roller is None else roller.owner is not None
    may_retry = steps and tone(result.verdict) is not Tone.GOOD
    pool = roller and Talent.LUCK_POOL in turn.records.need(Thief, roller.id).talents
    luck = [f"-# {luck_left(turn, roller)}"] if roller and (trial.lucky or (may_retry and pool)) else []
    shown = [f"{rolled}, {versus}" if open_dc else rolled] if open_dice else []
    text = "\n".join([f"### {headline}", deed, *shown, *after, *luck * open_dice])
    secret = "\n".join(
        [f"### {headline}", deed, f"{rolled}, {versus}", *(after if gm_after is None else gm_after), *luck]
    )
    turn.announce(text, tone(result.verdict), secret="" if open_dc and open_dice else secret, next_steps=steps)


def show_odds(turn: Turn, subject: str, check: Callable[[int], Check[V]], dc: int | None) -> None:
    """With no DC that the caller knows, the odds against a range of them."""
    if dc is not None:
        turn.reply(forecast(f"{subject}, against DC {dc}:", check(dc).odds()))
        return
    rows = (f"- DC {guess}: {chances(check(guess).odds())}" for guess in _GUESSES)
    turn.reply("\n".join(["### The odds", f"{subject}:", *rows, "-# The true DC is the GM's."]))
