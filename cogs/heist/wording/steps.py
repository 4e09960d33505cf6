"""What has happened, in words."""

from collections.abc import Iterator, Sequence

from bot.core.checks import Modifier
from bot.core.text import bold, counted, escape, listed, signed
from bot.rules.heist.terms import HEALS_OVER, Action, Ending, Happened, Outcome, Status, Verb, rung
from bot.rules.heist.view.steps import (
    ContestView,
    EffortView,
    EventView,
    FateView,
    QuickView,
    RecapView,
    RollView,
    SideView,
    StepView,
    TermsView,
)
from bot.ui.cards import Card, Tone
from bot.ui.checks import fate_face, terms, working

_TONES = {Outcome.STYLE: Tone.GOOD, Outcome.SUCCESS: Tone.GOOD, Outcome.TIE: Tone.MIXED, Outcome.FAIL: Tone.BAD}

_DEEDS = {
    Verb.CASE: "{who} cases the House",
    Verb.SEEK_AUTHORITY: "{who} tries for a right to be inside",
    Verb.TASK: "{who} attempts “{text}”",
    Verb.CALM: "{who} tries to put {guard} at ease",
    Verb.ATTACK: "{who} attacks {guard}",
    Verb.HIDE_BODY: "{who} tries to hide a body",
    Verb.DISARM: "{who} works on the alarm",
    Verb.DASH: "{who} makes a dash",
    Verb.OVERCOME: "{who} tries to overcome {text}",
    Verb.ADVANTAGE: "{who} tries to create an advantage",
    Verb.DETECT: "{guard} tries to detect {who}",
    Verb.STRIKE: "{guard} attacks {who}",
}

_ACTIONS = {
    Action.OVERCOME: ("{who} tries to overcome {about}", "{who} tries to overcome {other}"),
    Action.ADVANTAGE: ("{who} tries to create an advantage", "{who} tries for an advantage over {other}"),
    Action.ATTACK: ("{who} attacks", "{who} attacks {other}"),
    Action.DEFEND: ("{who} defends", "{who} defends against {other}"),
}
"""Against a number, and against a character."""
_IMPROVEMENTS = (Happened.INVOKED, Happened.REROLLED, Happened.STUNT)

# What follows from a roll. The history keeps these with it.
_OF_A_ROLL = {
    Happened.INVOKED: "{who} invokes *{text}* for +2{cost}.",
    Happened.REROLLED: "{who} invokes *{text}* to reroll{cost}.",
    Happened.STUNT: "{who} uses the stunt *{text}* for +2.",
    Happened.HIT_DEALT: "That is a {n}-shift hit.",
    Happened.TREATED: "{who} starts to recover from *{text}*, which clears after the next whole {span}.",
    Happened.UNCOVERED: "Uncovered: *{text}*",
    Happened.NOTHING_UNCOVERED: "Nothing new comes of it.",
    Happened.AUTHORITY_EARNED: "Authority in {zones} for {who}, chosen from **My turn** once the cards are down.",
    Happened.NO_AUTHORITY: "No authority.",
    Happened.TASK_DONE: "Done: **{text}**.",
    Happened.MINOR_COST: "It works, at a minor cost that the GM names.",
    Happened.BOOST: "{who} gains a boost.",
    Happened.ADVANTAGE: "The crew has *{text}*, with {invokes}.",
    Happened.BACKFIRED: "It turns against them: the GM has *{text}*, with {invokes}.",
    Happened.SPARE_SHIFT: "That is a shift more than it took, so it is traded for a boost.",
    Happened.HELP_WASTED: "The help of {who} adds nothing: it takes {text} at +1 or better.",
    Happened.DISARMED: "{who} puts the {text} out of action.",
    Happened.BODY_HIDDEN: "There is one body fewer to find in {zone}.",
    Happened.HIT: "{who} takes a {n}-shift {text} hit.",
    Happened.TAKEN_OUT: "{who} is **taken out**.",
    Happened.SUSPICIOUS: "{guard} is *Suspicious*. The GM has 1 free invoke of that.",
    Happened.ALERTED: "{guard} is ***Alerted!*** The GM has 2 free invokes of that.",
    Happened.CALMED: "{guard} settles back into the patrol.",
    Happened.GUARD_HURT: "{guard} takes a mild consequence.",
    Happened.GUARD_DOWN: "{guard} is **taken out**.",
    Happened.GUARD_FELLED: "{guard} is **taken out**, and leaves a body.",
    Happened.ARRIVED: "{guard} arrives in {zone}.",
}
_EVENTS = _OF_A_ROLL | {
    Happened.TASK_WRITTEN: "A task for {zone}: {text}",
    Happened.TASK_REPLACED: "{zone} had a task already, and “{text}” is **replaced**.",
    Happened.TASK_CHANGED: "The task for {zone} is now: {text}",
    Happened.TASK_STRUCK: "Struck out of the plan: ~~{text}~~",
    Happened.TASK_SUGGESTED: "To fill the plan, a task is added for {zone}: {text}",
    Happened.BOOST_LAPSED: "A boost that {who} did not use is gone.",
    Happened.HOUSE_WARY: "The House is wary after the crew's earlier tries at an advantage, so this one is {n} harder.",
    Happened.DEALT_FOR: "The House is dealt again, for {players}.",
    Happened.REFRESHED: "{who} refreshes to {points}.",
    Happened.REPAID: "{who} gets the {points} that the GM paid to invoke their aspects.",
    Happened.LAID_OUT: "The cards are down.",
    Happened.PLACED: "{zone} goes on the table.",
    Happened.SWAPPED: "{zone} and **{text}** change places.",
    Happened.RENAMED: "**{text}** is now called {zone}.",
    Happened.AUTHORISED: "{who} has every right to be in {zone}.",
    Happened.EXCHANGE: "**Exchange {n}** begins.",
    Happened.WALKED: "{who} goes to {zone}.",
    Happened.OPPOSITION: "The opposition to “{text}” is **{rung}**.",
    Happened.BODY_DISPUTED: "{who} says that it leaves no body, if the GM agrees.",
    Happened.BODY_STAYS: "The body stays in {zone}.",
    Happened.HELPING: "{who} helps {other}.",
    Happened.PASSED: "{who} waits.",
    Happened.HEADING: "{who} heads for {zone}.",
    Happened.WAITING: "{who} will wait until something happens.",
    Happened.STOPPED: "{who} stops to think again.",
    Happened.SKIPPED: "{who} is skipped.",
    Happened.CONCEDED: "{who} concedes and is captured, earning {points}.",
    Happened.GUARD_WALKED: "{guard} goes to {zone}.",
    Happened.GUARD_HELD: "{guard} stays put.",
    Happened.FOUND_BODY: "{guard} comes upon a body.",
    Happened.SOUNDED: "{guard} **sounds the alarm**.",
    Happened.HOUSE_STIRRED: "The House stirs.",
    Happened.HOUSE_SLEPT: "The House sends nobody.",
    Happened.FATE_POINTS_SET: "{who} now has {points}, and had {text}.",
    Happened.RECOVERED: "{who} recovers from *{text}*.",
    Happened.ADDED: "{who} joins the crew.",
    Happened.BENCHED: "{who} is benched, and sits out until brought back.",
    Happened.RETURNED: "{who} is back in the heist.",
    Happened.CAPTURED: "{who} is **captured**.",
    Happened.TURN_GIVEN_BACK: "{who} has their turn back.",
    Happened.STRESS_CLEARED: "{who} clears all stress.",
    Happened.AUTHORITY_REVOKED: "{who} loses their authority.",
    Happened.ASPECT_SET: "*{text}* is the crew's to invoke, with {invokes}.",
    Happened.HOUSE_ASPECT_SET: "*{text}* is the GM's to invoke, with {invokes}.",
    Happened.ASPECT_REMOVED: "*{text}* is no longer in play.",
    Happened.GUARD_TURNED: "{guard} turns to head {text}.",
    Happened.GUARD_INVOKES_SET: "{guard} now gives the GM {invokes}.",
    Happened.GUARD_RECOVERED: "{guard} is no longer hurt.",
    Happened.GUARD_REMOVED: "{guard} leaves the House.",
    Happened.ALARM_PLACED: "There is an alarm in {zone}: {text}.",
    Happened.ALARM_REMOVED: "The {text} is gone from {zone}.",
    Happened.WAY_IN_OPENED: "{zone} is now a way in.",
    Happened.WAY_IN_CLOSED: "{zone} is no longer a way in.",
    Happened.BODIES_SET: "{zone} now holds {bodies}.",
    Happened.TASK_REOPENED: "“{text}” is to be done again.",
    Happened.ALARM_SOUNDED: "**The alarm sounds.**",
    Happened.ALARM_SILENCED: "The alarm falls silent.",
    Happened.GMS_FATE_POINTS_SET: "The GM now has {points}.",
    Happened.STOOD: "The roll by {who} stands: **{text}**.",
    Happened.LEFT_TO_STAND: "{who} has {n} rolls open, which is the most, so the oldest is left to stand.",
    Happened.TIME_UP: "**Time is up.**",
    Happened.ENDURED: "{who} takes it as stress.",
    Happened.GAVE_IN: "{who} **concedes**, and has a say in how they lose.",
    Happened.BACK_IN: "{who} is back in the scene.",
    Happened.CROWDED_OUT: "The scene holds at most {n} aspects, so *{text}* is gone.",
    Happened.SPAN_ENDED: "**The {text} ends.**",
    Happened.STAYS_IN_HEIST: "For {who}, the scene goes on until the heist ends.",
    Happened.OWED_PAID: "{who} gets the {points} paid to invoke their aspects against them.",
    Happened.COMPEL_PROPOSED: "{other} proposes to compel {who} with *{text}*.",
    Happened.COMPEL_OFFERED: "{who} is **compelled** by *{text}*.",
    Happened.COMPEL_ACCEPTED: "{who} **accepts** the compel of *{text}*.",
    Happened.COMPEL_REFUSED: "{who} **refuses** the compel of *{text}*.",
    Happened.COMPEL_DROPPED: "The compel of *{text}* on {who} is dropped. Nobody gains or pays.",
    Happened.COMPLICATION: "> {text}",
}
_NOTHING_YET = (_OF_A_ROLL[Happened.NOTHING_UNCOVERED], _OF_A_ROLL[Happened.NO_AUTHORITY])
"""What an invoke on a casing may make untrue."""
_ROLLS_OF_SECURITY = (Happened.OPPOSITION, Happened.HOUSE_STIRRED, Happened.HOUSE_SLEPT)


def quick(seen: QuickView) -> Card:
    total, against = seen.thrown.total, seen.against.total
    lines = [
        f"### **{seen.verdict.value}** ({signed(total - against)})",
        f"{bold(seen.roller)} rolls {working(seen.thrown)}, {rung(total)} against {rung(against)}",
    ]
    if seen.against.dice:
        lines.append(f"The opposition: {working(seen.against)}")
    return Card("\n".join(lines), tone=_TONES[seen.verdict])


def step(seen: StepView) -> Card:
    lines = [_event(event) for event in _without_passing_verdicts(seen.events) if event.what is not Happened.ENDED]
    if seen.recap:
        lines.append(recap(seen.recap))
    if seen.by and lines:
        lines.append(f"-# By {bold(seen.by)}")
    verdicts = [event.roll.outcome for event in seen.events if event.roll and event.roll.crew_acts]
    verdicts += [event.contest.outcome for event in seen.events if event.contest]
    return Card("\n".join(lines), tone=_TONES[verdicts[-1]] if verdicts else Tone.PLAIN)


def _without_passing_verdicts(events: Sequence[EventView]) -> Iterator[EventView]:
    """When the computer trades invokes in one step, the roll is shown before the first and after the last."""
    for place, event in enumerate(events):
        follows_one = place > 0 and events[place - 1].what in _IMPROVEMENTS
        leads_to_another = place + 1 < len(events) and events[place + 1].what in _IMPROVEMENTS
        if not (event.roll and follows_one and leads_to_another):
            yield event


def rolls(steps: Sequence[StepView]) -> list[str]:
    """Each roll as it finally stood, and then the invokes and what came of it."""
    told: list[list[str]] = []
    current: list[str] | None = None
    invoked = False
    for event in (event for one in steps for event in one.events):
        is_a_roll = event.what is Happened.ROLLED
        if is_a_roll and invoked and current:
            current[:] = [_event(event), *(line for line in current[1:] if line not in _NOTHING_YET)]
        elif is_a_roll or event.what in _ROLLS_OF_SECURITY:
            current = [_event(event)]
            told.append(current)
        elif event.what in _OF_A_ROLL and current:
            current.append(_event(event))
        elif event.what not in (Happened.STOOD, Happened.TIME_UP):
            current = None
        invoked = event.what in _IMPROVEMENTS
    return ["\n".join(lines) for lines in told]


def recap(seen: RecapView) -> str:
    if seen.ending is Ending.CALLED_OFF:
        return f"### **Called off**: {bold(seen.title)}\nThe heist never began, and leaves no record."
    summary = f"{seen.done} of {counted(seen.tasks, 'task')} done in {counted(seen.exchanges, 'exchange')}"
    if seen.sounded:
        summary += ", and the alarm sounded"
    fates = [f"- {bold(fate.name)}: {_fate(fate)}" for fate in seen.fates]
    return "\n".join([f"### **{seen.ending}**: {bold(seen.title)}", f"{summary}.", *fates])


def _fate(fate: FateView) -> str:
    if fate.status is not Status.ACTIVE:
        return fate.status
    return "caught inside" if fate.inside else "got away"


def _event(event: EventView) -> str:
    if event.roll:
        return _roll(event.roll)
    if event.contest:
        return _contest(event.contest)
    guard = escape(event.guard or "")
    who = guard if event.member is None and guard else bold(event.member or "The GM")
    if event.what is Happened.ABSORBED:
        return f"{who} takes it with {_absorption(event)}."
    line = _EVENTS[event.what].format(
        who=who,
        guard=guard,
        other=bold(event.other or ""),
        zone=bold(event.zone or ""),
        text=escape(event.text),
        n=event.number,
        span=HEALS_OVER.get(event.number),
        rung=rung(event.number),
        cost=", paying a fate point" if event.number else "",
        invokes=counted(event.number, "free invoke"),
        points=counted(event.number, "fate point"),
        zones=counted(event.number, "zone"),
        bodies=counted(event.number, "body", "bodies"),
        players=counted(event.number, "player"),
    )
    if event.plan:
        return f"{line} ({_terms_of_task(event.plan)})"
    return f"{line} {_effort(event.security)}" if event.security else line


def _terms_of_task(plan: TermsView) -> str:
    parts = [escape(plan.skill), f"{plan.track} stress"]
    if plan.after:
        parts.append(f"after {escape(plan.after)}")
    if plan.final:
        parts.append("the final task")
    return ", ".join(parts)


def _absorption(event: EventView) -> str:
    ways = []
    if event.number:
        ways.append(f"stress box {event.number}")
    if event.text:
        ways.append(f"*{escape(event.text)}*")
    return listed(ways)


def _roll(roll: RollView) -> str:
    deed = _DEEDS[roll.verb].format(
        who=bold(roll.member), guard=escape(roll.guard), text=escape(roll.text) or "an obstacle"
    )
    if roll.opposition is None or roll.shifts is None:
        return f"**{roll.outcome.value}**: {deed}\n{_effort(roll.crew)} against the House's Security"
    ours = _effort(roll.crew)
    theirs = _effort(roll.house) if roll.house else f"**{signed(roll.opposition)}**"
    sides = f"{ours} against {theirs}" if roll.crew_acts else f"{theirs} against {ours}"
    return f"**{roll.outcome.value}** ({signed(roll.shifts)}): {deed}\n{sides}"


def deed(contest: ContestView) -> str:
    who, other, about = bold(contest.roller.name), contest.against.name, escape(contest.about)
    if contest.patient:
        whose = "their own" if contest.patient == contest.roller.name else f"{bold(contest.patient)}'s"
        return f"{who} treats {whose} *{about}*"
    against_a_number, against_a_character = _ACTIONS[contest.action]
    template = against_a_character if other else against_a_number
    text = template.format(who=who, other=bold(other), about=about or "an obstacle")
    return f"{text} ({about})" if about and "{about}" not in template else text


def _contest(contest: ContestView) -> str:
    sides = f"{_side(contest.roller)} against {_side(contest.against)}"
    return f"**{contest.outcome.value}** ({signed(contest.shifts)}): {deed(contest)}\n{sides}"


def _side(side: SideView) -> str:
    return _effort(side.effort) if side.effort else f"**{signed(side.total)}**"


def _effort(effort: EffortView) -> str:
    extras = (Modifier("help", effort.help), Modifier("stunt", effort.stunts), Modifier("invoked", effort.invoked))
    modifiers = [Modifier(effort.skill, effort.value), *(extra for extra in extras if extra.value)]
    return f"{terms(list(map(fate_face, effort.faces)), modifiers)} = **{signed(effort.total)}**"
