"""A raid as it stands, in words."""

from collections.abc import Collection

from bot.core.text import bold, counted, escape, listed
from bot.rules.raid import geometry
from bot.rules.raid.terms import Question, Status
from bot.rules.raid.view.board import Allowance, FigureView, RaidView, RecapView
from cogs.raid.wording.pages import squares

_QUESTIONS = {
    Question.DUCK: "may duck",
    Question.REVEAL: "may choose to be revealed",
    Question.SHOVE: "may shove the sentry",
    Question.GIVE_UP: "gives up either the action or a decoy",
    Question.LOSE: "must lose a decoy",
}
_GRID_LEGEND = (
    "`@` intruder · `S` sentry · `O` objective · `E` way out · `+` shut door · `!` seen · `%` cover · `,` dark"
)


def board(view: RaidView) -> str:
    if view.recap:
        return recap(view.recap)
    edges = [f"A {edge} from {escape(name)}." for name, edge in view.edges]
    return "\n".join([f"### {bold(view.title)}", status(view), *described(view), *edges])


def status(view: RaidView) -> str:
    waiting = listed(map(bold, view.waiting_for))
    if view.question:
        return f"{waiting} {_QUESTIONS[view.question]}."
    if not any(one.intruder for one in view.figures.values()):
        return "Press **Join** to go in."
    if not view.standing(intruders=True):
        return "No intruder is left standing inside. The GM says how it ends, with `/raid end`."
    return f"Round {view.round}. The sentries are {'**aware**' if view.aware else 'unaware'}. Waiting for: {waiting}."


def described(view: RaidView) -> list[str]:
    return [*map(figure, view.figures.values()), _features(view)]


def figure(one: FigureView) -> str:
    facts = [_whereabouts(one)]
    if one.status is Status.ACTIVE and not one.intruder:
        facts.append("asleep" if one.asleep else f"facing {one.facing}")
        if one.light:
            facts.append("with a light")
    if one.keys:
        facts.append(f"keys: {' '.join(one.keys)}")
    return f"- {bold(one.name)}: {', '.join(facts)}"


def _whereabouts(one: FigureView) -> str:
    where = squares(one.spots)
    if one.status is not Status.ACTIVE:
        return f"{one.status}, at {where}"
    if len(one.spots) > 1:
        return f"decoys at {where}"
    return f"last decoy at {where}" if one.hidden else f"at {where}"


def allowance(left: Allowance, decoy: int) -> str:
    parts = {"an action": left.action, "a snap (a quick check)": left.snap, "a guard (to duck)": left.guard}
    has = [part for part, unused in parts.items() if unused]
    if left.movement:
        has.append(f"{left.movement[decoy]} movement")
    return f"You have {listed(has) or 'nothing'} left."


def _features(view: RaidView) -> str:
    groups: dict[str, Collection[int]] = {
        "Objectives": view.objectives,
        "Ways out": view.ways_out,
        "Shut doors": sorted(view.ground.shut - view.locks.keys()),
        "Locked doors": view.locks,
        "Keys": view.keys,
        "Lights": view.lights,
        "Traps": view.traps,
        "Secured, around": [min(segment) for segment in view.segments],
    }
    return " · ".join(f"{name}: {squares(these)}" for name, these in groups.items() if these)


def grid(view: RaidView) -> list[str]:
    """The map in text, for where there is no picture. A square shows the first of these layers that it is in."""
    ground, (columns, rows) = view.ground, view.size
    layers: dict[str, Collection[int]] = {
        "@": {spot for one in view.standing(intruders=True) for spot in one.spots},
        "S": {one.spots[0] for one in view.standing(intruders=False)},
        "O": view.objectives,
        "E": view.ways_out,
        "+": ground.shut,
        "!": view.watched(),
        "%": ground.cover,
        ",": ground.unlit,
        ".": ground.floor,
    }

    def mark(square: int) -> str:
        return next((sign for sign, where in layers.items() if square in where), "#")

    letters = "".join(chr(ord("A") + x) for x in range(columns))
    lines = [f"{y + 1:>2} {''.join(mark(y * geometry.ROW + x) for x in range(columns))}" for y in range(rows)]
    return ["```", f"   {letters}", *lines, "```", _GRID_LEGEND]


def recap(seen: RecapView) -> str:
    done = f"{seen.done} of {counted(seen.objectives, 'objective')} done in {counted(seen.rounds, 'round')}."
    return "\n".join([f"### **{seen.ending}**: {bold(seen.title)}", done, *map(figure, seen.figures)])
