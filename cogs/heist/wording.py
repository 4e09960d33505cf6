"""What a heist says. Security, and the guards' skills and dice, are only in the GM's telling."""

from bot.core.checks import Modifier
from bot.core.games import GM, Move
from bot.core.text import bold, counted, escape, listed, signed
from bot.rules.heist import engine, fate, layout, rolls
from bot.rules.heist.fate import MILD, MODERATE, FateSheet, Outcome, Track
from bot.rules.heist.game import Event, Happened
from bot.rules.heist.moves import TAKEN_OUT
from bot.rules.heist.records import OUTSIDE, Effort, Guard, Heading, House, Mood, Phase, Roll, Status, Verb
from bot.ui import Tone
from bot.ui.checks import chances, fate_face, terms, working
from cogs.heist.seating import Job

TONES = {Outcome.STYLE: Tone.GOOD, Outcome.SUCCESS: Tone.GOOD, Outcome.TIE: Tone.MIXED, Outcome.FAIL: Tone.BAD}

_EVENTS = {
    Happened.LAID_OUT: "The cards are down.",
    Happened.PLACED: "{zone} goes on the table.",
    Happened.AUTHORISED: "{who} has every right to be in {zone}.",
    Happened.EXCHANGE: "**Exchange {n}** begins.",
    Happened.WALKED: "{who} goes to {zone}.",
    Happened.OPPOSITION: "The opposition to “{text}” is **{rung}**.",
    Happened.INVOKED: "{who} invokes *{text}* for +2{cost}.",
    Happened.REROLLED: "{who} invokes *{text}* to reroll{cost}.",
    Happened.TASK_DONE: "Done: **{text}**.",
    Happened.MINOR_COST: "It works, at a minor cost that the GM names.",
    Happened.BOOST: "{who} gains a boost.",
    Happened.ADVANTAGE: "The crew has *{text}*, with {invokes}.",
    Happened.DISARMED: "{who} puts the {text} out of action.",
    Happened.BODY_HIDDEN: "There is one body fewer to find in {zone}.",
    Happened.BODY_DISPUTED: "{who} says that it leaves no body, if the GM agrees.",
    Happened.BODY_STAYS: "The body stays in {zone}.",
    Happened.PASSED: "{who} waits.",
    Happened.SKIPPED: "{who} is skipped.",
    Happened.CONCEDED: "{who} concedes and is captured, earning {points}.",
    Happened.HIT: "{who} takes a {n}-shift {text} hit.",
    Happened.TAKEN_OUT: "{who} is **taken out**.",
    Happened.SUSPICIOUS: "{guard} is *Suspicious*. The GM has 1 free invoke of that.",
    Happened.ALERTED: "{guard} is ***Alerted!*** The GM has 2 free invokes of that.",
    Happened.CALMED: "{guard} settles back into the patrol.",
    Happened.GUARD_WALKED: "{guard} goes to {zone}.",
    Happened.GUARD_HELD: "{guard} stays put.",
    Happened.FOUND_BODY: "{guard} comes upon a body.",
    Happened.GUARD_HURT: "{guard} takes a mild consequence.",
    Happened.SOUNDED: "{guard} **sounds the alarm**.",
    Happened.ARRIVED: "{guard} arrives in {zone}.",
}
_DEEDS = {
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
_LABELS = {
    Verb.BEGIN: "Begin",
    Verb.AUTHORITY: "Claim authority in {zone}",
    Verb.WALK: "Go to {zone}",
    Verb.DASH: "Dash to {zone}",
    Verb.CALM: "Put Guard {n} at ease",
    Verb.ATTACK: "Attack Guard {n}",
    Verb.HIDE_BODY: "Hide the body",
    Verb.NO_BODY: "Leave no body",
    Verb.DISARM: "Disable the alarm",
    Verb.OVERCOME: "Overcome something else",
    Verb.ADVANTAGE: "Create an advantage",
    Verb.PASS: "Pass",
    Verb.CONCEDE: "Concede",
    Verb.STAND: "Let it stand",
    Verb.SOUND: "Guard {n}: sound the alarm",
    Verb.HOLD: "Guard {n}: stay put",
    Verb.END: "End the heist",
}


def tell(job: Job, event: Event, *, for_gm: bool) -> str:
    if event.roll:
        return _roll(job, event.roll, for_gm=for_gm)
    guard = f"Guard {event.guard}"
    who = (
        guard
        if event.member is None and event.guard is not None
        else bold(job.name(GM if event.member is None else event.member))
    )
    security = f" {working(event.throw)}" if for_gm and event.throw else ""
    match event.what:
        case Happened.HELPING:
            return f"{who} helps {bold(job.name(event.number))}."
        case Happened.ABSORBED:
            ways = [f"stress box {event.number}"] * bool(event.number) + [f"*{event.text}*"] * bool(event.text)
            return f"{who} takes it with {listed(ways)}."
        case Happened.GUARD_DOWN:
            return f"{guard} is **taken out**{', and leaves a body' * event.number}."
        case Happened.HOUSE_ROLLED:
            return f"The House {'stirs' if event.number else 'sends nobody'}.{security}"
        case Happened.ENDED:
            return recap(job)
    return (
        _EVENTS[event.what].format(
            who=who,
            guard=guard,
            zone=bold(job.play.zones[event.zone or 0].name),
            n=event.number,
            text=escape(event.text),
            rung=fate.rung(event.number),
            cost=", paying a fate point" * bool(event.number),
            invokes=counted(event.number, "free invoke"),
            points=counted(event.number, "fate point"),
        )
        + security
    )


def _roll(job: Job, roll: Roll, *, for_gm: bool) -> str:
    who, guard = bold(job.name(roll.member)), f"Guard {roll.guard}"
    deed = _DEEDS[roll.verb].format(who=who, guard=guard, text=escape(roll.text) or "an obstacle")
    if roll.house.skill == "Security" and not for_gm:
        return f"**{fate.outcome(roll.shifts).value}**: {deed}\n{_effort(roll.crew)} against the House's Security"
    theirs = _effort(roll.house) if for_gm and roll.house.faces else f"**{signed(roll.house.total)}**"
    sides = f"{_effort(roll.crew)} against {theirs}" if roll.crew_acts else f"{theirs} against {_effort(roll.crew)}"
    return f"**{fate.outcome(roll.shifts).value}** ({signed(roll.shifts)}): {deed}\n{sides}"


def _effort(effort: Effort) -> str:
    extras = (Modifier("help", effort.help), Modifier("invoked", effort.invoked))
    modifiers = [Modifier(effort.skill, effort.value), *(extra for extra in extras if extra.value)]
    return f"{terms(list(map(fate_face, effort.faces)), modifiers)} = **{signed(effort.total)}**"


def label(job: Job, move: Move) -> str:
    """A move in plain text, without its skill."""
    play, game = job.play, job.game
    zone = play.zones[move.target].name if 0 <= move.target < len(play.zones) else ""
    match move.verb:
        case Verb.TASK if task := play.zones[play.members[move.actor].zone].task:
            return task.text
        case Verb.LAY_OUT:
            return (
                "Place by hand"
                if move.target
                else "Lay out the rest"
                if play.phase is Phase.LAYING_OUT
                else "Lay out the cards"
            )
        case Verb.PLACE:
            return f"{list(Heading)[move.detail].title()} of {zone}"
        case Verb.HELP:
            return f"Help {job.name(move.target)}"
        case Verb.RUN:
            return "Run guards, skip the House" if move.target else "Run guards"
        case Verb.PATROL:
            return f"Guard {move.target}: go to {play.zones[move.detail].name}"
        case Verb.DETECT | Verb.STRIKE:
            return f"Guard {move.target}: {'detect' if move.verb is Verb.DETECT else 'attack'} {job.name(move.detail)}"
        case Verb.RULE_ON_BODY:
            return (
                f"{'No body' if move.detail else 'The body stays'} in {play.zones[play.bodies[move.target].zone].name}"
            )
        case Verb.PROMPTS:
            return f"Turn my invoke prompts {'off' if play.gm_prompts else 'on'}"
        case Verb.INVOKE | Verb.REROLL if play.roll:
            chosen = rolls.invokables(game, play.roll, crew=move.actor != GM)[move.target]
            return f"{chosen.name} ({'free' if chosen.free else 'fate point'})"
        case Verb.ABSORB if play.hit:
            if move.target == TAKEN_OUT:
                return "Be taken out"
            way = rolls.absorptions(game, play.hit)[move.target]
            return " + ".join(
                [f"Box {way.box}"] * bool(way.box) + [severity(slot.shifts) for slot in way.slots]
            ).capitalize()
    return _LABELS[Verb(move.verb)].format(zone=zone, n=move.target)


def severity(shifts: int) -> str:
    return "mild" if shifts == MILD else "moderate" if shifts == MODERATE else "severe"


def odds(job: Job, move: Move, *, for_gm: bool) -> str:
    """A player gets odds only against opposition that the table knows."""
    roll = engine.prepared(job.game, move)
    known = for_gm or (roll.guard is None and roll.house.skill != "Security")
    skill = f"{roll.crew.skill} {signed(roll.crew.value)}"
    return f"{skill}: {chances(rolls.check(roll).odds())}".replace("Success with style", "Style") if known else skill


def guard_state(guard: Guard) -> str:
    mood = {Mood.CALM: f"heading {guard.heading}", Mood.SUSPICIOUS: "Suspicious", Mood.ALERTED: "Alerted!"}[guard.mood]
    return ", ".join([mood, *[counted(guard.invokes, "invoke")] * bool(guard.invokes), *["hurt"] * guard.hurt])


def zones(job: Job, *, with_ways: bool = True) -> list[str]:
    """The board in words."""
    return [line for index in range(len(job.play.zones)) for line in zone_line(job, index, with_ways=with_ways)]


def zone_line(job: Job, index: int, *, with_ways: bool = True) -> list[str]:
    """One line, or none for a zone with nothing to say."""
    play, card = job.play, job.play.zones[index]
    facts = []
    if task := card.task:
        opposition = "" if task.opposition is None else f" against {signed(task.opposition)}"
        waits = "" if task.after is None else f", after {escape(play.zones[task.after].name)}"
        facts.append(
            f"~~{escape(task.text)}~~"
            if task.done
            else f"{escape(task.text)} ({escape(task.skill)}{opposition}{waits})"
        )
    facts += [f"alarm: {escape(card.alarm)}"] * bool(card.alarm)
    facts += ["a body"] * sum(body.zone == index for body in play.bodies)
    facts += [bold(job.name(m)) for m in job.game.active() if play.members[m].zone == index and play.players]
    facts += [f"Guard {guard.number} ({guard_state(guard)})" for guard in job.game.guards_in(index)]
    if with_ways and (card.cell or index == OUTSIDE) and (ways := layout.neighbours(play, index)):
        facts.append(f"leads to {listed(escape(play.zones[other].name) for other in ways)}")
    return [f"- {escape(card.name)}: {' · '.join(facts)}"] if facts else []


def guard_skills(house: House) -> str:
    skills = (f"{name} {signed(house.guard_skill(name))}" for name in ("Notice", "Empathy", "Fight", "Athletics"))
    return f"Guards: {' · '.join(skills)}"


def member(job: Job, index: int) -> str:
    who, numbers = job.play.members[index], job.game.sheets[index]
    facts: list[str] = (
        [who.status]
        if who.status is not Status.ACTIVE
        else ["has acted"] * (who.acted and job.play.phase is Phase.CREW)
    )
    if who.status is Status.BENCHED and (one := job.character(index)) and one.ready_made and one.owner is None:
        facts = ["free to **Join**"]
    facts.append(counted(numbers.fate_points, "fate point"))
    facts += [f"{track} stress {listed(map(str, sorted(boxes)))}" for track, boxes in who.stress.items() if boxes]
    facts += [f"*{escape(consequence.text)}*" for consequence in numbers.consequences]
    facts += ["authority to claim before the guards next act"] * bool(who.authority_owed)
    facts += [f"authority in {escape(job.play.zones[zone].name)}" for zone in who.authority]
    return f"{bold(job.name(index))}: {' · '.join(facts)}"


def aspects(job: Job) -> list[str]:
    shown = [
        f"*{escape(a.name)}*"
        + (f" ({escape(job.name(a.member))})" if a.member is not None else "")
        + f" ×{a.free}" * bool(a.free)
        for a in job.play.aspects
    ]
    shown += [f"*{escape(detail.text)}*" for detail in job.game.house.details if detail.known]
    return [f"Aspects: {' · '.join(shown)}"] if shown else []


def recap(job: Job) -> str:
    play = job.play
    tasks = [zone.task for zone in play.zones if zone.task]
    fates = [
        f"- {bold(job.name(i))}: "
        + (m.status if m.status is not Status.ACTIVE else "caught inside" if m.zone else "got away")
        for i, m in enumerate(play.members)
        if m.status is not Status.BENCHED
    ]
    done = sum(task.done for task in tasks)
    summary = f"{done} of {counted(len(tasks), 'task')} done in {counted(play.exchange, 'exchange')}"
    return "\n".join(
        [f"### **{play.ending}**: {bold(job.title)}", f"{summary}{', and the alarm sounded' * play.sounded}.", *fates]
    )


def too_hard(house: House, crew: list[FateSheet]) -> list[str]:
    best = max((value for numbers in crew for value in numbers.skills.values()), default=0)
    warning = f"**Security is above the crew's best skill ({signed(best)}), so expect them to struggle.**"
    return [warning] if crew and house.security > best else []


def sheet(numbers: FateSheet) -> list[str]:
    skills = sorted(
        ((value, name) for name, value in numbers.skills.items() if value), key=lambda pair: (-pair[0], pair[1])
    )
    harm = [f"*{escape(c.text)}* ({severity(c.shifts)})" for c in numbers.consequences]
    boxes = [f"{track} stress {len(numbers.boxes(track))} boxes" for track in Track]
    return [
        " · ".join(f"{escape(name)} {signed(value)}" for value, name in skills) or "No skills above +0 yet.",
        *[" · ".join(f"*{escape(aspect)}*" for aspect in numbers.aspects)] * bool(numbers.aspects),
        " · ".join([counted(numbers.fate_points, "fate point"), *boxes, *harm]),
    ]
