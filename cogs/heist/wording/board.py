"""A heist as it stands, in words."""

from collections.abc import Mapping

from bot.core.text import bold, counted, escape, listed, plain, shorten, signed
from bot.rules.heist.terms import Mood, Phase, Question, Status
from bot.rules.heist.view.board import AspectView, GuardView, HeistView, MemberView, TaskView, ZoneView
from cogs.heist.wording.pages import aspect, ratings
from cogs.heist.wording.steps import recap

_LONGEST_ASPECT = 80
"""On a board, which has many to fit in one message."""


def board(view: HeistView) -> str:
    """What the picture under it does not show. `in_full` has the rest."""
    if view.recap:
        return heading(view)
    return "\n".join(filter(None, [heading(view), *_beside_the_picture(view), aspects(view)]))


def _beside_the_picture(view: HeistView) -> list[str]:
    members = [one for one in view.members if not one.removed]
    crew = [one for one in members if one.status is Status.ACTIVE and not one.free_to_join]
    lines = []
    if crew:
        lines.append(f"Fate points: {' · '.join(f'{escape(one.name)} {one.fate_points}' for one in crew)}")
    if free := [escape(one.name) for one in members if one.free_to_join]:
        lines.append(f"Free to **Join**: {listed(free)}")
    lines += [f"- {bold(one.name)}: {' · '.join(marks)}" for one in crew if (marks := _marks(view, one))]
    for zone in view.zones:
        if zone.task and zone.task.after is not None and not zone.task.done:
            lines.append(f"- {escape(zone.name)}: after {escape(zone.task.after)}")
        lines += [f"- {escape(one.name)}: {', '.join(state)}" for one in zone.guards if (state := _edge_and_harm(one))]
    return lines


def in_full(view: HeistView) -> str:
    crew = [member(view, one) for one in view.members if not one.removed]
    return "\n".join(filter(None, [whole_map(view) or "There are no cards yet.", *crew, aspects(view)]))


def alt_text(view: HeistView) -> str:
    zones = (plain(zone_and_ways(view, zone)).removeprefix("- ") for zone in view.zones)
    off_the_board = [
        f"{one.name}: {one.status}" for one in view.members if one.status in (Status.CAPTURED, Status.TAKEN_OUT)
    ]
    return "\n".join(filter(None, [f"A map of {view.title}.", *zones, *off_the_board]))


def heading(view: HeistView) -> str:
    return recap(view.recap) if view.recap else f"### {bold(view.title)}\n{status(view)}"


def status(view: HeistView) -> str:
    waiting = listed(map(bold, view.waiting_for))
    if view.phase is Phase.PLANNING:
        tasks = len(view.zones) - 1
        crew = sum(one.status is Status.ACTIVE for one in view.members)
        if not crew:
            return "Press **Join** to be one of the crew."
        return f"Planning: {tasks} of {counted(crew, 'task')} written. Then the GM lays out the cards."
    if view.next_card:
        return f"{waiting} places {bold(view.next_card)}."
    if view.question is Question.HIT:
        return f"{waiting} chooses how to take the hit."
    if view.question is Question.INVOKE:
        return f"{waiting} can still invoke."
    if view.phase is Phase.READY:
        return "The GM can swap and rename the cards, and then **Begin**."
    if all(one.status is Status.BENCHED for one in view.members):
        return "Press **Join** to take a character."
    if view.finished:
        return f"That is the job: **{view.outlook}**, once the GM ends it."
    alarm = "**The alarm has sounded.** " if view.sounded else ""
    return f"{alarm}Exchange {view.exchange}. Waiting for: {waiting}."


def whole_map(view: HeistView) -> str:
    """Every zone, with where it leads."""
    return "\n".join(filter(None, (zone_and_ways(view, zone) for zone in view.zones)))


def grief(view: HeistView, shares: Mapping[int, float]) -> str:
    worst_first = sorted((zone for zone in shares if shares[zone]), key=lambda zone: -shares[zone])
    places = [f"{escape(view.zones[zone].name)} {shares[zone]:.0%}" for zone in worst_first]
    return f"The share of heists in which a guard was alerted or a thief was lost: {listed(places) or 'none'}."


def zone_and_ways(view: HeistView, zone: ZoneView) -> str:
    facts = contents(view, zone)
    if zone.ways:
        facts.append(f"leads to {listed(escape(view.zones[other].name) for other in zone.ways)}")
    return line(zone, facts)


def line(zone: ZoneView, facts: list[str]) -> str:
    """Empty for a zone with nothing to say."""
    return f"- {escape(zone.name)}: {' · '.join(facts)}" if facts else ""


def contents(view: HeistView, zone: ZoneView) -> list[str]:
    facts = []
    if zone.task:
        facts.append(_task(zone.task))
    if zone.alarm:
        facts.append(f"alarm: {escape(zone.alarm)}")
    if zone.bodies:
        facts.append("a body" if zone.bodies == 1 else f"{zone.bodies} bodies")
    if view.dealt:
        facts += [bold(view.members[index].name) for index in zone.crew]
    return facts + [_guard(guard) for guard in zone.guards]


def _task(task: TaskView) -> str:
    if task.done:
        return f"~~{escape(task.text)}~~"
    terms = escape(task.skill)
    if task.opposition is not None:
        terms += f" against {signed(task.opposition)}"
    if task.after is not None:
        terms += f", after {escape(task.after)}"
    return f"{escape(task.text)} ({terms})"


def _guard(guard: GuardView) -> str:
    moods = {Mood.CALM: f"heading {guard.heading}", Mood.SUSPICIOUS: "Suspicious", Mood.ALERTED: "Alerted!"}
    return f"{escape(guard.name)} ({', '.join([moods[guard.mood], *_edge_and_harm(guard)])})"


def _edge_and_harm(guard: GuardView) -> list[str]:
    state = [counted(guard.invokes, "invoke")] if guard.invokes else []
    return [*state, "hurt"] if guard.hurt else state


def member(view: HeistView, one: MemberView) -> str:
    if one.free_to_join:
        return f"{bold(one.name)}: free to **Join**"
    facts: list[str] = []
    if one.status is not Status.ACTIVE:
        facts.append(one.status)
    elif one.acted and view.phase is Phase.CREW:
        facts.append("has acted")
    facts.append(counted(one.fate_points, "fate point"))
    facts += [*_marks(view, one), *map(_in_brief, one.aspects)]
    return f"{bold(one.name)}: {' · '.join(facts)}"


def _marks(view: HeistView, one: MemberView) -> list[str]:
    """What this heist has done to someone, or owes them."""
    facts = [f"{counted(one.fate_owed, 'more fate point')} at the end"] if one.fate_owed else []
    facts += [f"{track} stress {listed(map(str, boxes))}" for track, boxes in one.stress.items()]
    facts += [f"hurt: {aspect(consequence)}" for consequence in one.consequences]
    if one.authority_owed:
        facts.append("authority to claim before the guards next act")
    facts += [f"authority in {escape(view.zones[zone].name)}" for zone in one.authority]
    return facts


def aspects(view: HeistView) -> str:
    groups = {
        "The crew's to invoke": [aspect_in_play(one) for one in view.aspects if one.crews],
        "The GM's to invoke": [aspect_in_play(one) for one in view.aspects if not one.crews],
        "Anyone's to invoke": [_in_brief(detail) for detail in view.house.details],
    }
    return "\n".join(f"{whose}: {' · '.join(shown)}" for whose, shown in groups.items() if shown)


def staff(view: HeistView) -> list[str]:
    """The site's own guards, for the GM."""
    lines = []
    for guard in view.staff:
        if guard.number is not None:
            numbers = ratings(guard.skills) if guard.skills else "the House's numbers"
            lines.append(f"- {escape(guard.name)}: {numbers}")
    if reserve := [escape(guard.name) for guard in view.staff if guard.number is None]:
        lines.append(f"- Next on the board: {shorten(listed(reserve), 300)}")
    return lines


def _in_brief(name: str) -> str:
    return aspect(shorten(name, _LONGEST_ASPECT))


def aspect_in_play(one: AspectView) -> str:
    text = _in_brief(one.name)
    if one.member is not None:
        text += f" ({escape(one.member)})"
    if one.free:
        text += f" ×{one.free}"
    return text
