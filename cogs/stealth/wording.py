"""What 2D Stealth says, to the table and to the GM."""

from collections.abc import Iterable, Sequence
from enum import Enum

from bot.core.checks import Resolution, Throw, V
from bot.core.records import Records
from bot.core.text import bold, escape, listed, signed
from bot.core.world import Character, Site, Viewer, guards_at, name_of
from bot.rules.stealth import play
from bot.rules.stealth.contests import Ruse, Search, Verdict, distraction_bonus
from bot.rules.stealth.play import Contested, Finding, Response, Scene
from bot.rules.stealth.records import Aware, Distraction, Hidden, StealthSheet
from bot.ui import Tone
from bot.ui.checks import working

TONES: dict[Enum | None, Tone] = {
    None: Tone.PLAIN,
    Verdict.UNNOTICED: Tone.GOOD,
    Verdict.UNCERTAIN: Tone.MIXED,
    Verdict.NOTICED: Tone.BAD,
    Ruse.DISTRACTED: Tone.GOOD,
    Ruse.UNMOVED: Tone.BAD,
    Search.FOUND: Tone.GOOD,
    Search.UNCERTAIN: Tone.MIXED,
    Search.NOTHING: Tone.PLAIN,
}


def observers(where: Scene) -> str:
    if where.one:
        return bold(where.observers[0].name)
    return f"the guards at {place(where)}"


def place(where: Scene) -> str:
    return (bold(where.site.name) if where.site else "") + (f" ({escape(where.post)})" if where.post else "")


def quick(deed: str, attention: str, result: Resolution[Verdict]) -> str:
    return (
        f"### **{result.verdict.value}**: {result.actor.total} against {result.against.total}\n"
        f"{deed}: {_dice(result.actor)}\nThe observer, {attention}: {_dice(result.against)}"
    )


def contested(deed: str, actor: Character, outcome: Contested[V], *, for_gm: bool) -> str:
    """Players get a player character's dice and each verdict. Every other number is the GM's."""
    lines = [f"### **{outcome.verdict.value if outcome.verdict else 'Hidden'}**", deed]
    if for_gm or actor.owner is not None:
        lines.append(_dice(outcome.throw))
    if for_gm:
        lines += map(_answer, outcome.responses)
    elif len(outcome.responses) > 1 or any(r.distracted or r.observer.owner for r in outcome.responses):
        lines += [
            f"- {escape(r.observer.name)}{' (distracted)' * r.distracted}: {r.result.verdict.value}"
            + (f", with {_dice(r.result.against)}" if r.observer.owner else "")
            for r in outcome.responses
        ]
    return "\n".join(lines)


def _answer(response: Response[V]) -> str:
    result = response.result
    helped = "".join(
        f" with {signed(m.value)} distraction" for m in result.actor.side.modifiers if m.name == "distraction"
    )
    gained = f" (+{distraction_bonus(result)})" if result.verdict is Ruse.DISTRACTED else ""
    notes = " · already aware of them" * response.was_aware
    notes += " · now searching" * (result.verdict is Verdict.UNCERTAIN and response.observer.owner is None)
    return (
        f"- {escape(response.observer.name)}: **{result.verdict.value}**{gained}, "
        f"{result.actor.total}{helped} against {_dice(result.against)}{notes}"
    )


def _dice(throw: Throw) -> str:
    return working(throw, "halved") + " (double six)" * throw.score.all_top


def search_verdict(findings: Iterable[Finding]) -> Search:
    verdicts = {finding.result.verdict for finding in findings}
    return next((verdict for verdict in Search if verdict in verdicts), Search.NOTHING)


def search(
    deed: str, searcher: Character, throw: Throw, findings: Sequence[Finding], known: Sequence[str], *, for_gm: bool
) -> str:
    """For players, a search that finds nothing reads the same whether or not anything is there."""
    findings = [finding for finding in findings if for_gm or finding.public]
    verdict, in_full = search_verdict(findings), for_gm or searcher.owner is not None
    found = [bold(finding.what) for finding in findings if finding.result.verdict is Search.FOUND]
    headline = verdict.value if in_full or verdict is not Search.NOTHING else "None of the crew found"
    lines = [f"### **{headline}**" + (f": {listed(found)}" if found else ""), deed]
    if in_full:
        lines.append(_dice(throw))
        lines += [f"Found earlier: {listed(map(bold, known))}"] if known else []
    if for_gm:
        each = [f"- {escape(f.what)}, hidden at {f.result.against.total}: {f.result.verdict.value}" for f in findings]
        lines += each or ["There is nothing here that they have not already tried for."]
    elif any(finding.result.verdict is Search.UNCERTAIN for finding in findings):
        lines.append("Something is not quite right here.")
    elif in_full and not found:
        lines.append("-# A searcher has one try at anything hidden, until the GM allows another.")
    return "\n".join(lines)


def sheet(numbers: StealthSheet) -> str:
    bonuses = {"Sneak": numbers.sneak, "Hide": numbers.hide, "Swipe": numbers.swipe, "Locate": numbers.locate}
    parts = [f"Awareness {numbers.awareness}", *(f"{name} {signed(bonus)}" for name, bonus in bonuses.items() if bonus)]
    return " · ".join([*parts, f"Willpower {numbers.willpower}", numbers.attention])


def site(records: Records, shown: Site, viewer: Viewer) -> list[str]:
    modifier = play.surroundings(records, shown)
    lines = [f"Surroundings: {signed(modifier)} to Sneak and Hide"] if modifier else []
    if viewer.is_gm:
        for guard in guards_at(records, shown):
            if numbers := records.get(StealthSheet, guard.id):
                lines.append(f"- {escape(guard.name)}: " + " · ".join([sheet(numbers), *state_of_mind(records, guard)]))
        lines += [f"- Hidden: {hidden(records, h)}" for h in play.hidden_things(records) if h.site == shown.id]
    return lines


def state_of_mind(records: Records, observer: Character) -> list[str]:
    """Whom an observer has noticed, and what distracts them."""
    noticed = _names(records, (pair.of for pair in records.all(Aware) if pair.observer == observer.id))
    distractions = sorted((d for d in records.all(Distraction) if d.observer == observer.id), key=lambda d: -d.bonus)
    return ([f"aware of {noticed}"] if noticed else []) + [
        f"distracted +{d.bonus}" + (f", used by {_names(records, d.used_by)}" if d.used_by else "")
        for d in distractions
    ]


def hidden(records: Records, what: Hidden) -> str:
    parts = [f"{bold(play.what_is(records, what))} at {what.total}{' with a double six' * what.double_six}"]
    for label, people in (("missed by", what.tried_by), ("found by", what.found_by)):
        if people:
            parts.append(f"{label} {_names(records, people)}")
    return " · ".join(parts)


def _names(records: Records, characters: Iterable[str]) -> str:
    """In order of name, since the records behind them are in no order."""
    return listed(sorted(escape(name_of(records, character)) for character in characters))
