"""A raid as it stands, in words."""

from collections.abc import Collection

from bot.core.text import bold, counted, escape, listed, plain
from bot.rules.raid import geometry
from bot.rules.raid.terms import Ending, Question, Sight, Status
from bot.rules.raid.view.board import Allowance, FigureView, RaidView, RecapView
from cogs.raid.wording.pages import squares

_QUESTIONS = {
    Question.DUCK: "may duck",
    Question.REVEAL: "may choose to be revealed",
    Question.SHOVE: "may shove the sentry",
    Question.GIVE_UP: "gives up either the action or a decoy",
    Question.LOSE: "must lose a decoy",
    Question.WHERE: "has lost both decoys, and chooses where to be revealed",
}
_FADED = {Sight.MARKED: "last seen at", Sight.CASED: "cased at", Sight.GONE: "no longer at"}
_GRID_LEGEND = (
    "`@` intruder · `S` sentry · `O` objective · `E` way out · `+` shut door · `!` seen · `%` cover · `,` dark"
)
_FOG_LEGEND = " · `s` sentry last known"


def board(view: RaidView) -> str:
    """What the picture under it does not show. `described` has the rest."""
    if view.recap:
        return recap(view.recap)
    edges = [f"A {edge} from {escape(name)}." for name, edge in view.edges]
    return "\n".join([f"### {bold(view.title)}", *_the_watch(view), status(view), *_off_the_picture(view), *edges])


def _off_the_picture(view: RaidView) -> list[str]:
    lines = []
    for one in view.figures.values():
        facts: list[str] = []
        if one.status is not Status.ACTIVE and (one.intruder or one.played):
            facts.append(one.status)
        if one.keys:
            facts.append(f"keys: {' '.join(one.keys)}")
        if facts:
            lines.append(f"- {bold(one.name)}: {', '.join(facts)}")
    return lines


def alt_text(view: RaidView) -> str:
    lines = (plain(line).removeprefix("- ") for line in described(view))
    return "\n".join([f"A map of {view.title}.", *filter(None, lines)])


def _the_watch(view: RaidView) -> list[str]:
    if not view.players_watch:
        return []
    sentries = [one for one in view.figures.values() if one.played and not one.intruder]
    whose = listed(f"{bold(one.name)} is sentry {one.number}" for one in sentries) or "**Join** takes a sentry's post"
    return [f"The players are **the watch**: {whose}. The GM plays the intruders and any other sentry."]


def status(view: RaidView) -> str:
    waiting = listed(map(bold, view.waiting_for))
    if view.question:
        whose = "their choice, or the GM's for them" if view.asks_a_player else "the GM's choice"
        return f"{waiting} {_QUESTIONS[view.question]}. It is {whose}."
    if not any(one.intruder for one in view.figures.values()):
        return "Press **Join** to go in."
    if all(one.status is Status.AWAY for one in view.figures.values() if one.intruder):
        return "Everyone is sitting out. The raid goes on when somebody comes back."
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
    if one.unseen:
        facts.append("unseen")
    return f"- {bold(one.name)}: {', '.join(facts)}"


def _whereabouts(one: FigureView) -> str:
    if one.status is Status.AWAY:
        return one.status
    where = squares(one.spots)
    if one.faded and (one.status is Status.ACTIVE or one.faded is Sight.GONE):
        return f"{_FADED[one.faded]} {where}"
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
        "S": {one.spots[0] for one in view.standing(intruders=False) if not one.faded},
        "s": {one.spots[0] for one in view.figures.values() if one.faded},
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
    return ["```", f"   {letters}", *lines, "```", _GRID_LEGEND + (_FOG_LEGEND if view.fog else "")]


def recap(seen: RecapView) -> str:
    done = f"{seen.done} of {counted(seen.objectives, 'objective')} done in {counted(seen.rounds, 'round')}."
    if seen.players_watch:
        done += " **The intruders win.**" if seen.ending is Ending.SUCCESS else " **The watch wins.**"
    figures = [
        f"- {bold(one.name)}: sat out" if one.status is Status.AWAY else figure(one)
        for one in (*seen.figures, *seen.unseen)
    ]
    return "\n".join([f"### **{seen.ending}**: {bold(seen.title)}", done, *figures])
