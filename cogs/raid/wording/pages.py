"""Sheets, zones and capers in words."""

from collections.abc import Iterable, Mapping, Sequence

from bot.core.text import bold, counted, escape, listed
from bot.rules.raid import geometry
from bot.rules.raid.terms import Measure, Progress, Skill
from bot.rules.raid.view.pages import (
    CaperView,
    Defences,
    Hazards,
    MeasureView,
    Redrawing,
    SentryView,
    SheetView,
    SpotView,
    ZoneView,
)

_BEST_SCORES = 3
_MOST_NAMED = 10


def squares(these: Iterable[int]) -> str:
    return listed(map(geometry.name, these))


def measure(one: MeasureView) -> str:
    return f"a {one.measure} {'around' if one.measure is Measure.SEGMENT else 'at'} {geometry.name(one.square)}"


def sheet(seen: SheetView) -> list[str]:
    """The first line, of the best scores, is also shown by itself."""
    good = [skill for skill, score in seen.scores.items() if score > skill.unlisted]
    best = sorted(good, key=lambda skill: skill.unlisted - seen.scores[skill])[:_BEST_SCORES]
    others = {skill: score for skill, score in seen.scores.items() if skill not in best}
    return [
        " · ".join(f"**{skill.capitalize()} {seen.scores[skill]}**" for skill in best)
        or "No score above the ordinary.",
        f"- {'Other scores' if best else 'Scores'}: {_scores(others)}",
        f"- Standing orders: duck {seen.duck} · reveal {seen.reveal} · shove {seen.shove}",
    ]


def _scores(scores: Mapping[Skill, int]) -> str:
    return " · ".join(f"{skill} {score}" for skill, score in scores.items())


def zone(seen: ZoneView) -> list[str]:
    lines = []
    if seen.alerted_for:
        lines.append(f"Alerted for {counted(seen.alerted_for, 'more day')}.")
    defences = seen.defences
    if defences is None:
        if seen.cased:
            lines.append("Cased: `/raid map` shows it.")
        return lines + [f"- {measure(one)}" for one in seen.known]
    lines += map(_sentry, defences.sentries)
    for heading, these in (("Also", defences.others), ("For the alert", defences.for_the_alert), ("Cased", seen.known)):
        if these:
            lines.append(f"{heading}: {listed(map(measure, these))}")
    check, fog = defences.objective_check or "no", "on" if defences.fog else "off"
    return [*lines, f"Locks: {defences.picking} · objectives: {check} check · fog: {fog}", *_guards(defences)]


def _guards(defences: Defences) -> list[str]:
    lines = []
    if ordinary := [bold(one.name) for one in defences.sentries if one.lacks_a_sheet]:
        lines.append(
            f"With no Raid sheet, and so the ordinary numbers (8, and speed 4): {_some(ordinary)}. "
            "`/raid guard` gives their own."
        )
    if defences.spare_guards:
        lines.append(
            f"With no post in the zone, and so not in its raids: {_some(list(map(bold, defences.spare_guards)))}. "
            "`/raid sentry` adds one."
        )
    return lines


def _some(items: Sequence[str]) -> str:
    return listed([*items[:_MOST_NAMED], "more"] if len(items) > _MOST_NAMED else items)


def before_a_raid(seen: ZoneView, *, fog: bool) -> list[str]:
    """What the GM should know as a raid opens."""
    if seen.defences is None:
        return []
    lines = _guards(seen.defences)
    if casers := seen.defences.secret_casers:
        lines.append(f"The board lacks what {_some(list(map(bold, casers)))} cased in secret.")
    if fog:
        lines.append("The board shows only the sentries and keys that are cased or seen. **GM** has the full map.")
    return lines


def hazards(seen: Hazards) -> list[str]:
    lines = [f"**Nobody can reach {_some(seen.unreachable)}.**"] if seen.unreachable else []
    if seen.keyless_doors:
        lines.append(
            f"No key opens what the alert has locked, at {squares(seen.keyless_doors)}. "
            "`/raid rules` can let locks be picked."
        )
    return lines


def redrawing(seen: Redrawing) -> list[str]:
    lines = []
    if seen.moved:
        moves = [f"{geometry.name(start)} to {geometry.name(end)}" for start, end in seen.moved]
        lines.append(f"Moved, with any keys, sleep and scores: {listed(moves)}.")
    lines += [f"Dropped: {_sentry(sentry).removeprefix('- ')}." for sentry in seen.dropped]
    if seen.of_the_alert:
        lines.append(f"Dropped from the alert: {listed(map(measure, seen.of_the_alert))}.")
    if seen.no_longer_cased:
        lines.append(f"Gone from what was cased: {_some(list(map(measure, seen.no_longer_cased)))}.")
    return lines


def _sentry(sentry: SentryView) -> str:
    facts = [f"facing {sentry.facing}", _scores(sentry.scores)]
    if sentry.asleep:
        facts.append("asleep")
    if sentry.light:
        facts.append("a light")
    facts += [f"key {key}" for key in sentry.keys]
    if sentry.hidden:
        facts.append("hidden")
    return f"- {escape(sentry.name)} at {geometry.name(sentry.square)}: {' · '.join(facts)}"


def hot_spots(seen: CaperView) -> list[str]:
    return list(map(_spot, seen.spots)) or ["It has no hot spots."]


def _spot(spot: SpotView) -> str:
    facts = [escape(spot.objective), f"a raid on {escape(spot.site)}" if spot.site else "settled by hand"]
    if spot.hidden:
        facts.append("hidden from the players, with its site")
    if spot.affects_nothing:
        hint = f" (did you mean {escape(spot.near_miss)}?)" if spot.near_miss else ""
        facts.append(f"affects {escape(spot.affects)}, **which is not a hot spot yet**{hint}")
    elif spot.affects:
        facts.append(f"affects {escape(spot.affects)}")
    if spot.shares_its_stage:
        facts.append("at the same time as the others of its number")
    facts += [f"a {edge} from {escape(name)}" for name, edge in spot.edges]
    facts.append(spot.progress if spot.progress is Progress.TO_DO else f"**{spot.progress}**")
    if spot.consequence:
        facts.append(escape(spot.consequence))
    return f"- ({spot.stage}) {bold(spot.name)}: {' · '.join(facts)}"
