"""What Raid says. The scores, dice and margins of the GM's figures are only in the GM's telling."""

from collections.abc import Collection, Iterable

from bot.core.games import GM, Move
from bot.core.text import bold, counted, escape, listed
from bot.rules.raid import geometry, intruding, moves, watching
from bot.rules.raid.checks import Attempt, Checked, Skill
from bot.rules.raid.game import Event, Happened
from bot.rules.raid.geometry import Facing
from bot.rules.raid.moves import KEEP_DECOYS
from bot.rules.raid.records import Ending, Measure, Placed, Question, Status, Verb
from bot.ui import Tone
from bot.ui.checks import chances
from cogs.raid.seating import Job
from cogs.raid.view import View

_EVENTS = {
    Happened.ENTERED: "{who} slips in at {square}.",
    Happened.MOVED: "{who} goes from {start} to {square}.",
    Happened.DECOY_LOST: "{who} loses the decoy at {square}.",
    Happened.REVEALED: "{who} is **revealed** at {square}. The sentries are aware.",
    Happened.VANISHED: "{who} **vanishes**.",
    Happened.INTERFERENCE: "{who} suffers interference.",
    Happened.GAVE_UP: "{who} gives up the action.",
    Happened.TRAPPED: "{who} walks into a **trap** at {square}, with interference. The GM says what else it does.",
    Happened.FOUND: "{who} spots a trap at {square}.",
    Happened.LOCKED: "The door at {square} is locked.",
    Happened.UNLOCKED: "{who} unlocks the door at {square}.",
    Happened.PROGRESS: "The lock at {square} is giving: {n} of 12.",
    Happened.OBJECTIVE: "{who} does the **objective** at {square}.",
    Happened.LEFT: "{who} leaves by {square}.",
    Happened.WOKE: "{who} **wakes**.",
    Happened.MISSED: "{who} is not hit.",
    Happened.DOWN: "{who} is **down**.",
    Happened.STANDS: "{who} is still standing.",
    Happened.ROUND: "",
    Happened.EXCHANGE: "An exchange has ended. GM: `/raid square` moves lights, and `/raid figure` sentries.",
}
_GRID_LEGEND = (
    "`@` intruder · `S` sentry · `O` objective · `E` way out · `+` shut door · `!` seen · `%` cover · `,` dark"
)
_LABELS = {
    Verb.GO: "Go to {square}",
    Verb.UNLOCK: "Unlock the door at {square}",
    Verb.OBJECTIVE: "Do the objective at {square}",
    Verb.TAKE: "Search {other} for keys",
    Verb.VANISH: "Vanish",
    Verb.DISTRACT: "Distract {other}",
    Verb.SEARCH: "Look for traps",
    Verb.CHECK: "Check perception",
    Verb.DONE: "End turn",
}


def squares(these: Iterable[int]) -> str:
    return listed(map(geometry.name, these))


def target(attempt: Attempt) -> str:
    edges = [
        *(f"bonus: {escape(name)}" for name in attempt.bonuses),
        *(f"penalty: {escape(name)}" for name in attempt.penalties),
    ]
    return f"{attempt.skill} {attempt.score}" + f" ({', '.join(edges)}), so {attempt.target}" * bool(edges)


def scores(given: dict[Skill, int], skills: Iterable[Skill] = Skill) -> str:
    return " · ".join(f"{skill} {given.get(skill, skill.unlisted)}" for skill in skills)


def tone(result: Checked) -> Tone:
    return Tone.GOOD if result.passed else Tone.BAD


def headline(result: Checked) -> str:
    return f"**{result.verdict.value}** by {result.margin}"


def dice(result: Checked) -> str:
    return f"{[chain[0] for chain in result.throw.chains]} = {result.throw.total} against {target(result.attempt)}"


def _open(job: Job, index: int) -> bool:
    character = job.character(index)
    return character is not None and character.owner is not None


def tell(job: Job, event: Event, *, for_gm: bool) -> str:
    if event.what is Happened.ENDED:
        return recap(job)
    who = bold(job.name(event.figure)) if job.play.figures else ""
    if event.move:
        deed = label(job, event.move)
        return f"{who} tries to {deed[0].lower()}{escape(deed[1:])}."
    if (result := event.check) is not None:
        if for_gm or _open(job, event.figure):
            return f"{headline(result)}: {who} rolls {dice(result)}"
        return f"{who} checks {result.attempt.skill}, and **{'passes' if result.passed else 'fails'}**."
    match event.what:
        case Happened.DUCKED:
            return f"{who} {'**ducks** in time' if event.number else 'is too slow to duck'}."
        case Happened.TURNED:
            return f"{who} now faces {Facing(event.number)}."
        case Happened.KEYS:
            return f"{who} finds {counted(event.number, 'key')}."
        case Happened.HIT:
            return f"{who} is **hit**, by {event.number}. The GM says whether they are down."
    square, start = geometry.name(event.square), geometry.name(event.number)
    return _EVENTS[event.what].format(who=who, square=square, start=start, n=event.number)


def label(job: Job, move: Move) -> str:
    """A move in plain text."""
    play, figures = job.play, job.play.figures
    other, square = job.name(move.target) if move.target < len(figures) else "", geometry.name(move.target)
    match move.verb:
        case Verb.DOOR:
            return f"{'Open' if move.target in play.shut else 'Shut'} the door at {square}"
        case Verb.ATTACK if figures[move.actor].hidden:
            return f"Surprise {other} from {geometry.name(figures[move.actor].spots[move.detail])}"
        case Verb.ATTACK | Verb.SPOT if figures[move.target].hidden:
            return f"{move.verb.title()} the decoy at {geometry.name(figures[move.target].spots[move.detail])}"
        case Verb.ATTACK:
            return f"Attack {other}"
        case Verb.SHOVE:
            return f"Move {other} to {geometry.name(move.detail)}"
        case Verb.TURN:
            return f"Turn {other} {Facing(move.detail)}"
        case Verb.FACE:
            return f"Face {Facing(move.target)}"
        case Verb.RUN:
            return (
                "Run sentries"
                if not play.aware
                else "Skip to the sentries"
                if play.intruders_turn
                else "End sentries' turns"
            )
        case Verb.RULE:
            return f"{other} {'is down' if move.detail else 'stands'}"
        case Verb.END:
            return list(Ending)[move.target]
        case Verb.ANSWER:
            return _answer(job, move.target)
    return _LABELS[Verb(move.verb)].format(square=square, other=other)


def _answer(job: Job, answer: int) -> str:
    prompt = job.play.prompts[0]
    spots = job.play.figures[prompt.figure].spots
    if prompt.question in (Question.GIVE_UP, Question.LOSE):
        if answer == KEEP_DECOYS:
            return "Give up the action"
        return f"Lose the decoy at {geometry.name(spots[answer])}" if len(spots) > 1 else "Be revealed, and act"
    return {
        Question.DUCK: ("Do not duck", "Duck"),
        Question.REVEAL: ("Stay hidden", f"Be revealed at {geometry.name(prompt.number)}"),
        Question.SHOVE: ("", "Leave it facing away"),
    }[prompt.question][answer]


def odds(job: Job, move: Move) -> str:
    """The chance of the mover's own check, which is all that they know."""
    game, attempt = job.game, None
    if move.verb in (Verb.CHECK, Verb.SPOT):
        attempt = (
            watching.spotting(game, move) if move.verb is Verb.SPOT else game.attempt(move.actor, Skill.PERCEPTION)
        )
    elif move.verb is Verb.ATTACK:
        attempt = watching.attacking(game, move)
    elif move.actor != GM:
        attempt = intruding.own_check(game, move)
    return f"{attempt.skill} {attempt.target}: {chances(attempt.check.odds())}" if attempt else ""


def status(job: Job) -> str:
    play, waiting = job.play, listed(bold(job.name(actor)) for actor in moves.waiting_for(job.game))
    if play.prompts:
        asks = {
            Question.DUCK: "may duck",
            Question.REVEAL: "may choose to be revealed",
            Question.SHOVE: "may shove the sentry",
            Question.GIVE_UP: "gives up either the action or a decoy",
            Question.LOSE: "must lose a decoy",
        }
        return f"{waiting} {asks[play.prompts[0].question]}."
    if not any(figure.intruder for figure in play.figures):
        return "Press **Join** to go in."
    if not job.game.side(intruders=True):
        return "No intruder is left standing inside. The GM says how it ends, with `/raid end`."
    return f"Round {play.round}. The sentries are {'**aware**' if play.aware else 'unaware'}. Waiting for: {waiting}."


def figure(job: Job, index: int, *, full: bool) -> str:
    one = job.play.figures[index]
    where = "decoys at" if len(one.spots) > 1 else "last decoy at" if one.hidden else "at"
    facts = [f"{where} {squares(one.spots)}"]
    if one.status is not Status.ACTIVE:
        facts = [f"{one.status}, at {squares(one.spots)}"]
    elif not one.intruder:
        facts += ["asleep" if one.asleep else f"facing {one.facing}", *["with a light"] * one.light]
    facts += [f"keys: {' '.join(one.keys)}"] * bool(one.keys and (full or one.intruder))
    return f"- {bold(job.name(index))}: {', '.join(facts)}"


def features(view: View) -> list[str]:
    play, chart = view.game.play, view.game.chart
    groups = {
        "Objectives": [s for s in chart.where("O") if s not in play.taken],
        "Ways out": chart.where("EX"),
        "Shut doors": [s for s in play.shut if s not in view.locks],
        "Locked doors": list(view.locks),
        "Keys": list(play.keys),
        "Lights": play.lights,
        "Traps": view.traps,
        "Secured, around": [min(segment) for segment in view.segments],
    }
    return [" · ".join(f"{name}: {squares(these)}" for name, these in groups.items() if these)]


def grid(view: View) -> list[str]:
    """The map in text, for where there is no picture."""
    game, watched = view.game, view.game.all_watched()
    ground, chart = game.ground, game.chart

    layers: tuple[tuple[str, Collection[int]], ...] = (
        ("#", chart.marks.keys() - chart.floor),
        ("@", {spot for index in game.side(intruders=True) for spot in game.play.figures[index].spots}),
        ("S", {game.play.figures[index].spots[0] for index in game.side(intruders=False)}),
        ("O", set(chart.where("O")) - set(game.play.taken)),
        ("E", chart.where("EX")),
        ("+", ground.shut),
        ("!", watched),
        ("%", chart.cover),
        (",", ground.unlit),
    )

    def mark(square: int) -> str:
        return next((sign for sign, where in layers if square in where), ".")

    columns = range(len(chart.rows[0]))
    rows = (f"{y + 1:>2} {''.join(mark(y * geometry.ROW + x) for x in columns)}" for y in range(len(chart.rows)))
    return ["```", "   " + "".join(chr(ord("A") + x) for x in columns), *rows, "```", _GRID_LEGEND]


def measure(one: Placed) -> str:
    return f"a {one.measure} {'around' if one.measure is Measure.SEGMENT else 'at'} {geometry.name(one.square)}"


def recap(job: Job) -> str:
    play = job.play
    objectives = counted(len(job.game.chart.where("O")), "objective")
    done = f"{len(play.taken)} of {objectives} done in {counted(play.round, 'round')}."
    return "\n".join(
        [
            f"### **{play.ending}**: {bold(job.title)}",
            done,
            *(figure(job, i, full=False) for i in range(len(play.figures))),
        ]
    )
