"""Sheets and Houses in words."""

from collections.abc import Mapping, Sequence

from bot.core.text import counted, escape, listed, signed
from bot.rules.heist.terms import HEALS_OVER, MILD, MODERATE, SEVERE, rung
from bot.rules.heist.view.pages import ConsequenceView, Defences, HouseView, SheetView, StuntView, SuggestionView

SEVERITIES = {MILD: "mild", MODERATE: "moderate", SEVERE: "severe"}
_BEST_SKILLS = 3


def aspect(name: str) -> str:
    return f"*{escape(name)}*"


def sheet(seen: SheetView) -> list[str]:
    """The first line, of the best skills, is also shown by itself."""
    skills = list(seen.skills.items())
    best = [f"**{ratings({name: rating})}**" for name, rating in skills[:_BEST_SKILLS] if rating > 0]
    lines = [" · ".join(best) or "No skills above +0 yet."]
    if others := dict(skills[len(best) :]):
        lines.append(f"- Other skills: {ratings(others)}")
    if seen.aspects:
        lines.append(f"- Aspects: {' · '.join(map(aspect, seen.aspects))}")
    lines += map(_stunt, seen.stunts)
    fate = [counted(seen.fate_points, "fate point")]
    if seen.fate_owed:
        fate.append(f"{seen.fate_owed} more when the scene ends")
    if seen.stunts:
        fate.append(f"refresh {seen.refresh}")
    lines.append(f"- {' · '.join(fate)}")
    for track, count in seen.boxes.items():
        marked = f" ({listed(map(str, seen.stress[track]))} marked)" if track in seen.stress else ""
        lines.append(f"- {track.capitalize()} stress: {count} boxes{marked}")
    lines += [f"- Hurt: {consequence(one)}" for one in seen.consequences]
    if seen.out:
        lines.append(f"- **{seen.out.capitalize()}**")
    orders = [f"{what}: {order}" for what, order in (("invokes", seen.invokes), ("hits", seen.hits)) if order]
    return [*lines, f"-# Ask about {'; '.join(orders)}"] if orders else lines


def _stunt(stunt: StuntView) -> str:
    effect = [f"+2 to {escape(stunt.skill)}"] if stunt.skill else []
    if stunt.text:
        effect.append(escape(stunt.text))
    return f"- Stunt {aspect(stunt.name)}: {' · '.join(effect)}"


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
