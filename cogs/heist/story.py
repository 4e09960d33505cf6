"""A heist as a recap tells it: what came of it, without the dice or the footsteps."""

from collections.abc import Iterator, Sequence

from bot.core.text import bold, counted, escape
from bot.rules.heist.terms import Ending, Happened, Status, Verb
from bot.rules.heist.view.steps import EventView, QuickView, RecapView, RollView, StepView
from bot.ui.stories import Beat, a_few, condensed
from cogs.heist.wording.steps import deed

_MOST_BEATS = 7
"""With its day, its opening, its heading and its ending, a heist has at most twelve lines."""

# `{actor}` is whoever the latest roll was by or against.
_BEATS = {
    Happened.AUTHORITY_EARNED: Beat("casing", "{who} talks their way into a right to be inside."),
    Happened.DISARMED: Beat("task", "{who} puts the {text} out of action."),
    Happened.GUARD_DOWN: Beat("fight", "{guard} is taken out by {actor}."),
    Happened.GUARD_FELLED: Beat("fight", "{guard} is taken out by {actor}, who leaves a body."),
    Happened.BODY_HIDDEN: Beat("fight", "A body is hidden in {zone}."),
    Happened.FOUND_BODY: Beat("guards", "{guard} comes upon a body."),
    Happened.CALMED: Beat("guards", "{guard} settles down again."),
    Happened.SOUNDED: Beat("alarm", "{guard} **sounds the alarm**."),
    Happened.ALARM_SOUNDED: Beat("alarm", "**The alarm sounds.**"),
    Happened.ALARM_SILENCED: Beat("alarm", "The alarm falls silent."),
    Happened.TAKEN_OUT: Beat("loss", "{who} is **taken out**."),
    Happened.CONCEDED: Beat("loss", "{who} gives up, and is **captured**."),
    Happened.CAPTURED: Beat("loss", "{who} is **captured**."),
}
_SCENE_BEATS = {
    Happened.TAKEN_OUT: Beat("loss", "{who} is **taken out**."),
    Happened.GAVE_IN: Beat("loss", "{who} **concedes**."),
    Happened.ADVANTAGE: Beat("roll", "The crew has *{text}*."),
    Happened.COMPEL_ACCEPTED: Beat("compel", "*{text}* gets {who} into trouble."),
    Happened.COMPEL_REFUSED: Beat("compel", "{who} resists *{text}*."),
    Happened.TREATED: Beat("healing", "{who} starts to recover from *{text}*."),
    Happened.RECOVERED: Beat("healing", "{who} recovers from *{text}*."),
}
_MOODS = {
    Happened.SUSPICIOUS: ("{guard} grows suspicious of {actor}.", "{guard} grows suspicious."),
    Happened.ALERTED: ("{guard} is **alerted** to {actor}.", "{guard} is **alerted**."),
}


def quick(rolls: Sequence[QuickView]) -> list[str]:
    return [f"{bold(seen.roller)} makes a Fate roll: **{seen.verdict.value}**." for seen in rolls]


def scene(steps: Sequence[StepView]) -> list[str]:
    """A roll is told once, with the verdict that stood. Each comes here by itself, with the steps that followed it."""
    events = [event for step in steps for event in step.events]
    contests = [event.contest for event in events if event.contest]
    beats = [Beat("roll", f"{deed(contest)}: **{contest.outcome.value}**.") for contest in contests[-1:]]
    for event in events:
        if event.what is Happened.ABSORBED and event.text:
            beats.append(_filled(Beat("loss", "{who} comes away with *{text}*."), event, None))
        elif event.what in _SCENE_BEATS:
            beats.append(_filled(_SCENE_BEATS[event.what], event, None))
    return condensed(beats, _MOST_BEATS)


def heist(steps: Sequence[StepView]) -> list[str]:
    events = [event for step in steps for event in step.events]
    ending = next((step.recap for step in steps if step.recap), None)
    beats = [*_casing(events), *_beats(events)]
    if ending:
        return [*condensed(beats, _MOST_BEATS), *_ending(ending)]
    return condensed([*beats, *_as_it_stands(events, quiet=not beats)], _MOST_BEATS)


def _casing(events: Sequence[EventView]) -> Iterator[Beat]:
    if found := [f"*{escape(event.text)}*" for event in events if event.what is Happened.UNCOVERED]:
        yield Beat("casing", f"Casing the place uncovers {a_few(found)}.")
    elif any(event.what is Happened.NOTHING_UNCOVERED for event in events):
        yield Beat("casing", "Casing the place uncovers nothing new.")


def _beats(events: Sequence[EventView]) -> Iterator[Beat]:
    roll: RollView | None = None
    done = _tasks_done(events)
    for event in events:
        roll = event.roll or roll
        if event.what is Happened.EXCHANGE and event.number == 1:
            yield Beat("casing", "The crew goes in.")
        elif event.what is Happened.TASK_DONE and done.get(event.text) is event:
            task = f"“{escape(event.text)}”"
            yield Beat("task", f"{bold(event.member)} pulls off {task}." if event.member else f"{task} is done.")
        elif event.what is Happened.ARRIVED:
            yield Beat("guards", "More guards arrive.")
        elif event.what is Happened.ABSORBED and event.text:
            yield Beat("loss", f"{bold(event.member or '')} comes away with *{escape(event.text)}*.")
        elif event.what in _MOODS:
            by_a_roll, otherwise = _MOODS[event.what]
            yield _filled(Beat("guards", by_a_roll if roll and roll.guard == event.guard else otherwise), event, roll)
        elif event.what in _BEATS:
            yield _filled(_BEATS[event.what], event, roll)
        if event.what in (Happened.EXCHANGE, Happened.GUARD_WALKED, Happened.FOUND_BODY):
            roll = None


def _tasks_done(events: Sequence[EventView]) -> dict[str, EventView]:
    """Less those that the GM opened again."""
    done = {}
    for event in events:
        if event.what is Happened.TASK_DONE:
            done[event.text] = event
        elif event.what is Happened.TASK_REOPENED:
            done.pop(event.text, None)
    return done


def _filled(beat: Beat, event: EventView, roll: RollView | None) -> Beat:
    text = beat.text.format(
        who=bold(event.member or "The crew"),
        actor=bold(roll.member) if roll else "the crew",
        guard=escape(event.guard or ""),
        zone=bold(event.zone or ""),
        text=escape(event.text),
    )
    return Beat(beat.topic, text)


def _as_it_stands(events: Sequence[EventView], *, quiet: bool) -> Iterator[Beat]:
    done = _tasks_done(events)
    tried = [event.roll.text for event in events if event.roll and event.roll.verb is Verb.TASK]
    tried += [event.text for event in events if event.what is Happened.TASK_REOPENED]
    if left := [f"“{escape(task)}”" for task in tried if task not in done]:
        yield Beat("left", f"Tried, and still to do: {a_few(left)}.")
    elif quiet and any(event.roll or event.what in (Happened.WALKED, Happened.EXCHANGE) for event in events):
        yield Beat("left", "The crew presses on, and nothing has come of it yet.")


def _ending(seen: RecapView) -> list[str]:
    if seen.ending is Ending.CALLED_OFF:
        return [f"The heist on {bold(seen.title)} is called off before it begins."]
    tasks = f"{seen.done} of {counted(seen.tasks, 'task')} done in {counted(seen.exchanges, 'exchange')}"
    fates: dict[str, list[str]] = {}
    for fate in seen.fates:
        became = "Caught inside" if fate.inside else "Got away"
        fates.setdefault(became if fate.status is Status.ACTIVE else fate.status.capitalize(), []).append(fate.name)
    crew = " ".join(f"{became}: {a_few(map(bold, names))}." for became, names in fates.items())
    return [f"**{seen.ending}** at {bold(seen.title)}, with {tasks}.", *filter(None, [crew])]
