"""What has happened, in words."""

from collections.abc import Sequence

from bot.core.text import bold, counted, escape, listed
from bot.rules.raid import geometry
from bot.rules.raid.terms import COMPLICATION, Edge, Facing, Happened, Landmark, Progress, Verdict
from bot.rules.raid.view.steps import CasingView, CheckView, EventView, Numbers, QuickView, SettledView, StepView
from bot.ui.cards import Card, Tone
from bot.ui.checks import playing
from cogs.raid.wording.board import recap
from cogs.raid.wording.offers import LABELS
from cogs.raid.wording.pages import measure, squares

_EVENTS = {
    Happened.ENTERED: "{who} slips in at {square}.",
    Happened.MOVED: "{who} goes from {start} to {square}.",
    Happened.DECOY_LOST: "{who} loses the decoy at {square}.",
    Happened.REVEALED: "{who} is **revealed** at {square}. The sentries are aware.",
    Happened.VANISHED: "{who} **vanishes**.",
    Happened.INTERFERENCE: "{who} suffers interference.",
    Happened.GAVE_UP: "{who} gives up the action.",
    Happened.TRAPPED: "{who} walks into a **trap** at {square}, with interference. The GM says what else it does.",
    Happened.FOUND: "{who} spots a trap at {square}.",
    Happened.LOCKED: "The door at {square} is locked.",
    Happened.UNLOCKED: "{who} unlocks the door at {square}.",
    Happened.PROGRESS: "The lock at {square} is giving: {n} of {complication}.",
    Happened.KEYS: "{who} finds {keys}.",
    Happened.OBJECTIVE: "{who} does the **objective** at {square}.",
    Happened.LEFT: "{who} leaves by {square}.",
    Happened.DUCKED: "{who} **ducks** in time.",
    Happened.TOO_SLOW: "{who} is too slow to duck.",
    Happened.WOKE: "{who} **wakes**.",
    Happened.HIT: "{who} is **hit**, by {n}. The GM says whether they are down.",
    Happened.MISSED: "{who} is not hit.",
    Happened.DOWN: "{who} is **down**.",
    Happened.STANDS: "{who} is still standing.",
    Happened.TURN_ENDED: "{who} ends their turn.",
    Happened.EXCHANGE: "An exchange has ended. GM: `/raid square` moves lights, and `/raid figure` sentries.",
    Happened.SIGHTED: "{who} comes into **sight** at {square}.",
    Happened.LOST_SIGHT: "{who} goes out of sight at {square}.",
    Happened.KEY_SEEN: "A key lies at {square}.",
    Happened.STOPPED: "{who} stops at {square}.",
    Happened.TOO_FAR: "{who} is now too far from {square}, and the action is lost.",
    Happened.UNHEARD: "No sentry takes any notice.",
    Happened.SKIPPED: "{who} had not ended their turn, and is skipped.",
    Happened.TOOK_POST: "{who} takes the post of {text}, at {square}.",
    Happened.BENCHED: "{who} sits out, and cannot be found or hurt meanwhile.",
    Happened.KEYS_LEFT: "{who} leaves {keys} with {other}.",
    Happened.SHIFTED: "{start} is no longer safe, so that decoy comes back at {square}.",
    Happened.PLACED: "{who} is now at {square}.",
    Happened.RETURNED: "{who} is back in play.",
    Happened.REMOVED: "{who} is out of the raid.",
    Happened.SLEPT: "{who} falls asleep.",
    Happened.TOOK_LIGHT: "{who} now carries a light.",
    Happened.LOST_LIGHT: "{who} no longer carries a light.",
    Happened.SCORE_SET: "{who} now has {text} {n}.",
    Happened.LIGHT_ADDED: "A light is lit at {square}.",
    Happened.LIGHT_REMOVED: "The light at {square} goes out.",
    Happened.DOOR_OPENED: "The door at {square} opens.",
    Happened.DOOR_SHUT: "The door at {square} shuts.",
    Happened.TRAP_LAID: "A trap is laid at {square}.",
    Happened.TRAP_REMOVED: "The trap at {square} is gone.",
}
_UNSAID = (Happened.ROUND, Happened.ENDED)
_NO_PART_OF_A_ROLL = (
    *_UNSAID, Happened.EXCHANGE, Happened.TURN_ENDED, Happened.SKIPPED, Happened.HEADING, Happened.ARRIVED,
    Happened.HALTED, Happened.BENCHED, Happened.KEYS_LEFT,
)  # fmt: skip


def step(seen: StepView) -> Card:
    lines = [_event(event) for event in seen.events if event.what not in _UNSAID]
    if seen.recap:
        lines.append(recap(seen.recap))
    if seen.settled:
        lines.append(_settled(seen.settled))
    if seen.dropped:
        lines.append(f"The raid on {bold(seen.dropped)} is called off before it began, and leaves no record.")
    if seen.through_fog:
        lines.append("-# This includes whatever the fog hid from the players.")
    if seen.by and lines:
        lines.append(f"-# By {bold(seen.by)}")
    revealed = any(event.what is Happened.REVEALED for event in seen.events)
    return Card("\n".join(lines), tone=Tone.BAD if revealed else Tone.PLAIN)


def _settled(seen: SettledView) -> str:
    spot = f"In {escape(seen.caper)}, {bold(seen.spot)}"
    if seen.by_hand:
        return f"{spot} stays as the GM settled it: {seen.progress}."
    edge = Edge.BONUS if seen.progress is Progress.SUCCEEDED else Edge.PENALTY
    effect = f" That is a {edge} at {escape(seen.affects)}." if seen.affects else ""
    return f"{spot} has **{seen.progress}**.{effect}"


def rolls(steps: Sequence[StepView]) -> list[str]:
    """Each check, with what it was for and what came of it."""
    told: list[list[str]] = []
    purpose: list[str] = []
    for event in (event for one in steps for event in one.events):
        if event.what is Happened.TRIED:
            purpose = [_event(event)]
        elif event.check:
            told.append([_event(event), *purpose])
        elif told and event.what not in _NO_PART_OF_A_ROLL:
            told[-1].append(_event(event))
    return ["\n".join(lines) for lines in told]


def quick(seen: QuickView) -> Card:
    numbers = seen.numbers
    lines = [
        f"### {_headline(seen.passed, numbers)}",
        f"{bold(seen.roller)} rolls {list(numbers.faces)} = **{sum(numbers.faces)}** against "
        + quick_target(numbers.score, len(numbers.bonuses), len(numbers.penalties), numbers.target),
    ]
    if seen.interference:
        lines.append("That is interference.")
    return Card("\n".join(lines), tone=_tone(seen.passed))


def quick_target(score: int, bonuses: int, penalties: int, target: int) -> str:
    given = []
    if bonuses:
        given.append(counted(bonuses, "bonus", "bonuses"))
    if penalties:
        given.append(counted(penalties, "penalty", "penalties"))
    return f"score {score} with {listed(given)}, so {target}" if given else f"score {score}"


def casing(seen: CasingView) -> Card:
    check, deed = seen.check, f"{playing(seen.roller)} cases {bold(seen.site)}"
    if check.numbers:
        deed += f": {_dice(check.skill, check.numbers)}"
    columns, rows = seen.size
    lines = [
        f"### {_headline(check.passed, check.numbers)}",
        deed,
        f"{columns} by {rows} squares, with a way in at {squares(seen.entries)}.",
    ]
    if check.passed:
        lines += [f"- {measure(one)}" for one in seen.learnt] or ["No new security measure comes to light."]
    else:
        days = counted(seen.alerted_for, "day")
        lines.append(f"The site is **alerted** for {days}. GM: add secret measures with `/raid measure`.")
    return Card("\n".join(lines), tone=_tone(check.passed))


def _event(event: EventView) -> str:
    who, square = bold(event.figure), geometry.name(event.square)
    if event.check:
        return _check(who, event.check)
    if event.verb:
        deed = LABELS[event.verb].format(square=square, other=escape(event.other))
        return f"{who} tries to {deed[0].lower()}{deed[1:]}."
    if event.what is Happened.TURNED:
        return f"{who} now faces {Facing(event.number)}."
    if event.what in (Happened.HEADING, Happened.ARRIVED):
        deed = "heads for" if event.what is Happened.HEADING else "reaches"
        return f"{who} {deed} {Landmark(event.text).at(event.square)}."
    if event.what is Happened.HALTED:
        return f"{who} stops heading for {square}{': ' if event.text else ''}{event.text}."
    return _EVENTS[event.what].format(
        who=who,
        other=bold(event.other),
        square=square,
        start=geometry.name(event.number),
        n=event.number,
        text=escape(event.text),
        keys=counted(event.number, "key"),
        complication=COMPLICATION,
    )


def _check(who: str, check: CheckView) -> str:
    if check.numbers is None:
        return f"{who} checks {check.skill}, and **{'passes' if check.passed else 'fails'}**."
    return f"{_headline(check.passed, check.numbers)}: {who} rolls {_dice(check.skill, check.numbers)}"


def _headline(passed: bool, numbers: Numbers | None) -> str:
    verdict = Verdict.SUCCESS if passed else Verdict.FAILURE
    return f"**{verdict.value}** by {numbers.margin}" if numbers else f"**{verdict.value}**"


def _tone(passed: bool) -> Tone:
    return Tone.GOOD if passed else Tone.BAD


def _dice(skill: str, numbers: Numbers) -> str:
    text = f"{list(numbers.faces)} = {sum(numbers.faces)} against {skill} {numbers.score}"
    edges = [f"bonus: {escape(name)}" for name in numbers.bonuses]
    edges += [f"penalty: {escape(name)}" for name in numbers.penalties]
    return f"{text} ({', '.join(edges)}), so {numbers.target}" if edges else text
