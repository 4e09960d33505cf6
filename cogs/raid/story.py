"""A raid as a recap tells it: what came of it, without the dice or the squares."""

from collections.abc import Iterator, Sequence

from bot.core.text import bold, counted, escape
from bot.rules.raid.terms import Ending, Happened, Status
from bot.rules.raid.view.board import RecapView
from bot.rules.raid.view.steps import CasingView, EventView, QuickView, SettledView, StepView
from bot.ui.stories import Beat, a_few, condensed

_MOST_BEATS = 7
"""With its day, its opening, its heading and its ending, a raid has at most twelve lines."""

_BEATS = {
    Happened.UNLOCKED: Beat("way", "{who} gets a locked door open."),
    Happened.KEYS: Beat("way", "{who} finds a key."),
    Happened.FOUND: Beat("way", "{who} spots a trap."),
    Happened.TRAPPED: Beat("trouble", "{who} walks into a **trap**."),
    Happened.DUCKED: Beat("scare", "{who} ducks just in time."),
    Happened.DECOY_LOST: Beat("scare", "{who} is nearly seen."),
    Happened.WOKE: Beat("scare", "{who} wakes."),
    Happened.REVEALED: Beat("trouble", "{who} is **seen**, and the sentries are aware."),
    Happened.VANISHED: Beat("trouble", "{who} slips back into hiding."),
    Happened.DOWN: Beat("fight", "{who} goes **down**."),
    Happened.BENCHED: Beat("away", "{who} sits out."),
    Happened.RETURNED: Beat("fight", "{who} is back in play."),
}


def quick(checks: Sequence[QuickView]) -> list[str]:
    return [f"{bold(seen.roller)} {'passes' if seen.passed else 'fails'} a Raid check." for seen in checks]


def casings(visits: Sequence[CasingView]) -> list[str]:
    return [f"{bold(seen.roller.name)} cases {bold(seen.site)}, {_learnt(seen)}." for seen in visits]


def _learnt(seen: CasingView) -> str:
    if not seen.check.passed:
        return f"and **alerts** it for {counted(seen.alerted_for, 'day')}"
    return f"and learns of {counted(len(seen.learnt), 'security measure')}" if seen.learnt else "and learns nothing new"


def raid(steps: Sequence[StepView]) -> list[str]:
    events = [event for step in steps for event in step.events]
    lines = condensed(_beats(events), _MOST_BEATS)
    for step in steps:
        if step.recap:
            lines.append(_ending(step.recap))
        if step.settled:
            lines.append(_settled(step.settled))
        if step.dropped:
            return [f"The raid on {bold(step.dropped)} is called off before it begins."]
    if not lines and any(event.check or event.what is Happened.MOVED for event in events):
        return ["The raid goes on, and nothing has come of it yet."]
    return lines


def _beats(events: Sequence[EventView]) -> Iterator[Beat]:
    if entered := _who(events, Happened.ENTERED):
        yield Beat("in", f"{a_few(entered)} {'slips' if len(entered) == 1 else 'slip'} in.")
    objectives = 0
    for event in events:
        if event.what is Happened.OBJECTIVE:
            which = "another" if objectives else "an"
            objectives += 1
            yield Beat("objective", f"{bold(event.figure)} carries out {which} **objective**.")
        elif beat := _BEATS.get(event.what):
            yield Beat(beat.topic, beat.text.format(who=bold(event.figure)))
    if left := _who(events, Happened.LEFT):
        yield Beat("out", f"{a_few(left)} {'gets' if len(left) == 1 else 'get'} out.")


def _who(events: Sequence[EventView], what: Happened) -> list[str]:
    return list(dict.fromkeys(bold(event.figure) for event in events if event.what is what))


def _ending(seen: RecapView) -> str:
    done = f"{seen.done} of {counted(seen.objectives, 'objective')} done in {counted(seen.rounds, 'round')}"
    line = f"**{seen.ending}** at {bold(seen.title)}, with {done}."
    if seen.players_watch:
        line += " The intruders win." if seen.ending is Ending.SUCCESS else " The watch wins."
    if away := [bold(one.name) for one in seen.figures if one.status is Status.AWAY]:
        line += f" {a_few(away)} sat out."
    return line


def _settled(seen: SettledView) -> str:
    return f"In {escape(seen.caper)}, {bold(seen.spot)} stands as **{seen.progress}**."
