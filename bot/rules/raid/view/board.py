"""A raid as it stands."""

from collections.abc import Mapping, Sequence

from msgspec.structs import asdict

from bot.core.games import GM
from bot.core.views import View
from bot.core.world import Viewer
from bot.rules.raid import moves
from bot.rules.raid.facts import Position, Recap
from bot.rules.raid.game import Game
from bot.rules.raid.geometry import Ground
from bot.rules.raid.records import Figure
from bot.rules.raid.terms import Edge, Ending, Facing, Measure, Question, Status


class Allowance(View, frozen=True):
    """What a figure has left in this turn."""

    action: bool
    snap: bool
    guard: bool
    movement: tuple[int, ...]


class FigureView(View, frozen=True):
    name: str
    intruder: bool
    number: int
    spots: tuple[int, ...]
    hidden: bool
    status: Status
    facing: Facing
    asleep: bool
    light: bool
    keys: str
    """Empty for a sentry whose pockets the viewer does not know."""
    named: bool = False
    """Whether it has a name of its own, and not just a number."""
    shovable: bool = False
    allowance: Allowance | None = None


class RecapView(View, frozen=True):
    title: str
    ending: Ending
    objectives: int
    done: int
    rounds: int
    figures: tuple[FigureView, ...]


class RaidView(View, frozen=True):
    title: str
    size: tuple[int, int]
    """Columns and rows."""
    ground: Ground
    doors: frozenset[int]
    entries: tuple[int, ...]
    exits: tuple[int, ...]
    objectives: tuple[int, ...]
    objectives_done: tuple[int, ...]
    lights: tuple[int, ...]
    keys: Mapping[int, str]
    locks: Mapping[int, str]
    """Each door known to be locked, with the letter of its key if it has one."""
    traps: tuple[int, ...]
    segments: tuple[frozenset[int], ...]
    figures: Mapping[int, FigureView]
    """By actor."""
    players_watch: bool
    round: int
    aware: bool
    waiting_for: tuple[str, ...]
    question: Question | None
    edges: tuple[tuple[str, Edge], ...]
    recap: RecapView | None

    @property
    def ways_out(self) -> list[int]:
        return sorted([*self.entries, *self.exits])

    def standing(self, *, intruders: bool) -> list[FigureView]:
        return [one for one in self.figures.values() if one.intruder == intruders and one.status is Status.ACTIVE]

    def watched(self) -> set[int]:
        """The squares where the sentries in this view would see a decoy."""
        awake = [sentry for sentry in self.standing(intruders=False) if not sentry.asleep]
        return self.ground.watched_by((sentry.spots[0], sentry.facing) for sentry in awake)


def see_raid(game: Game, title: str, names: Sequence[str], viewer: Viewer) -> RaidView:
    play, chart = game.play, game.chart
    # Players who are the watch know their own defences.
    knows_all = viewer.is_gm or play.players_watch

    def knows(measure: Measure, square: int) -> bool:
        return knows_all or game.knows(measure, square)

    figures = {
        index: _figure(figure, names[index], figure.keys if knows_all or figure.intruder else "")
        for index, figure in enumerate(play.figures)
    }
    recap = recap_of(game, title, names)
    return RaidView(
        title=title,
        size=chart.size,
        ground=game.ground,
        doors=chart.doors,
        entries=tuple(chart.where("E")),
        exits=tuple(chart.where("X")),
        objectives=tuple(game.objectives_left()),
        objectives_done=tuple(play.taken),
        lights=tuple(play.lights),
        keys=dict(play.keys),
        locks={door: key.upper() for door, key in play.locked.items() if knows(Measure.LOCK, door)},
        traps=tuple(trap for trap in play.traps if knows(Measure.TRAP, trap)),
        segments=tuple(segment for segment in chart.segments if knows(Measure.SEGMENT, min(segment))),
        figures=figures,
        players_watch=play.players_watch,
        round=play.round,
        aware=play.aware,
        waiting_for=tuple("The GM" if actor == GM else names[actor] for actor in moves.waiting_for(game)),
        question=play.prompts[0].question if play.prompts else None,
        edges=tuple(game.edges),
        recap=see_recap(recap) if recap else None,
    )


def _figure(figure: Figure, name: str, keys: str) -> FigureView:
    return FigureView(
        name=name,
        intruder=figure.intruder,
        number=figure.number,
        spots=tuple(figure.spots),
        hidden=figure.hidden,
        status=figure.status,
        facing=figure.facing,
        asleep=figure.asleep,
        light=figure.light,
        keys=keys,
        named=figure.character is not None,
        shovable=figure.shovable,
        allowance=Allowance(figure.action, figure.snap, figure.guard, tuple(figure.movement)),
    )


def recap_of(game: Game, title: str, names: Sequence[str]) -> Recap | None:
    play = game.play
    if play.ending is None:
        return None
    positions = [
        Position(
            name=name,
            intruder=figure.intruder,
            number=figure.number,
            spots=tuple(figure.spots),
            hidden=figure.hidden,
            status=figure.status,
            facing=figure.facing,
            asleep=figure.asleep,
            light=figure.light,
            keys=figure.keys if figure.intruder else "",
        )
        for name, figure in zip(names, play.figures, strict=True)
    ]
    return Recap(title, play.ending, len(game.chart.where("O")), len(play.taken), play.round, tuple(positions))


def see_recap(recap: Recap) -> RecapView:
    figures = tuple(FigureView(**asdict(position)) for position in recap.positions)
    return RecapView(recap.title, recap.ending, recap.objectives, recap.done, recap.rounds, figures)
