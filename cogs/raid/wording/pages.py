"""Sheets, zones and capers in words."""

from collections.abc import Iterable, Mapping

from bot.core.text import bold, counted, escape, listed
from bot.rules.raid import geometry
from bot.rules.raid.terms import Ending, Measure, Progress, Skill
from bot.rules.raid.view.pages import CaperView, MeasureView, SentryView, SheetView, SpotView, ZoneView


def squares(these: Iterable[int]) -> str:
    return listed(map(geometry.name, these))


def measure(one: MeasureView) -> str:
    return f"a {one.measure} {'around' if one.measure is Measure.SEGMENT else 'at'} {geometry.name(one.square)}"


def sheet(seen: SheetView) -> list[str]:
    return [_scores(seen.scores), f"Standing orders: duck {seen.duck} · reveal {seen.reveal} · shove {seen.shove}"]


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
    return [*lines, f"Locks: {defences.picking} · objectives: {defences.objective_check or 'no'} check"]


def _sentry(sentry: SentryView) -> str:
    facts = [f"facing {sentry.facing}", _scores(sentry.scores)]
    if sentry.asleep:
        facts.append("asleep")
    if sentry.light:
        facts.append("a light")
    facts += [f"key {key}" for key in sentry.keys]
    return f"- {escape(sentry.name)} at {geometry.name(sentry.square)}: {' · '.join(facts)}"


def raids(endings: Iterable[Ending | None]) -> list[str]:
    return sorted(f"- A raid: {ending or 'under way'}" for ending in endings)


def caper(seen: CaperView) -> str:
    return "\n".join([f"### {bold(seen.name)}", *map(_spot, seen.spots)])


def _spot(spot: SpotView) -> str:
    facts = [escape(spot.objective), f"a raid on {escape(spot.site)}" if spot.site else "settled by hand"]
    if spot.shares_its_stage:
        facts.append("at the same time as the others of its number")
    facts += [f"a {edge} from {escape(name)}" for name, edge in spot.edges]
    facts.append(spot.progress if spot.progress is Progress.TO_DO else f"**{spot.progress}**")
    if spot.consequence:
        facts.append(escape(spot.consequence))
    return f"- ({spot.stage}) {bold(spot.name)}: {' · '.join(facts)}"
