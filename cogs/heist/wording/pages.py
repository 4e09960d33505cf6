"""Sheets and Houses in words."""

from collections.abc import Mapping, Sequence

from bot.core.text import counted, escape, listed, signed
from bot.rules.heist.terms import HEALS_OVER, MILD, MODERATE, SEVERE, rung
from bot.rules.heist.view.pages import ConsequenceView, Defences, HouseView, SheetView, StuntView, SuggestionView

SEVERITIES = {MILD: "mild", MODERATE: "moderate", SEVERE: "severe"}


def aspect(name: str) -> str:
    return f"*{escape(name)}*"


def sheet(seen: SheetView) -> list[str]:
    lines = [ratings(seen.skills) or "No skills above +0 yet."]
    if seen.aspects:
        lines.append(" · ".join(map(aspect, seen.aspects)))
    lines += map(_stunt, seen.stunts)
    facts = [counted(seen.fate_points, "fate point")]
    if seen.fate_owed:
        facts.append(f"{seen.fate_owed} more when the scene ends")
    if seen.stunts:
        facts.append(f"refresh {seen.refresh}")
    for track, count in seen.boxes.items():
        marked = f" ({listed(map(str, seen.stress[track]))} marked)" if track in seen.stress else ""
        facts.append(f"{track} stress {count} boxes{marked}")
    facts += map(consequence, seen.consequences)
    if seen.out:
        facts.append(f"**{seen.out}**")
    lines.append(" · ".join(facts))
    orders = [f"{what}: {order}" for what, order in (("invokes", seen.invokes), ("hits", seen.hits)) if order]
    return [*lines, f"-# Ask about {'; '.join(orders)}"] if orders else lines


def _stunt(stunt: StuntView) -> str:
    effect = [f"+2 to {escape(stunt.skill)}"] if stunt.skill else []
    if stunt.text:
        effect.append(escape(stunt.text))
    return f"- {aspect(stunt.name)}: {' · '.join(effect)}"


def consequence(one: ConsequenceView) -> str:
    state = SEVERITIES[one.shifts]
    if one.heals_in:
        state += f", clears when {'this' if one.heals_in == 1 else 'the next'} {HEALS_OVER[one.shifts]} ends"
    return f"{aspect(one.text)} ({state})"


def house(seen: HouseView) -> list[str]:
    details = [f"- {aspect(detail)}" for detail in seen.details]
    defences = seen.defences
    if defences is None:
        return details
    return [
        f"Security {rung(defences.security)}",
        f"{guard_skills(defences)} · {escape(listed(defences.guard_aspects))}",
        *_own("Zones", defences.zones),
        *_own("Alarms", defences.alarms),
        *details,
        *(f"- {aspect(detail)} (not cased yet)" for detail in defences.uncased),
        *_suggestions(defences.suggestions),
        *warning(defences),
    ]


def _suggestions(tasks: Sequence[SuggestionView]) -> list[str]:
    lines = ["Suggested tasks, for a plan that has too few:"] if tasks else []
    for task in tasks:
        terms = [escape(task.skill)]
        if task.after:
            terms.append(f"after {escape(task.after)}")
        if task is tasks[-1]:
            terms.append("the final task")
        lines.append(f"- {escape(task.zone)}: {escape(task.text)} ({', '.join(terms)})")
    return lines


def _own(heading: str, cards: Sequence[str]) -> list[str]:
    return [f"{heading}: {escape(' · '.join(cards))}"] if cards else []


def guard_skills(defences: Defences) -> str:
    return f"Guards: {ratings(defences.guard_skills)}"


def ratings(skills: Mapping[str, int]) -> str:
    return " · ".join(f"{escape(name)} {signed(value)}" for name, value in skills.items())


def warning(defences: Defences) -> list[str]:
    best = defences.outclassed_skill
    if best is None:
        return []
    return [f"**Security is above the crew's best skill ({signed(best)}), so expect them to struggle.**"]
