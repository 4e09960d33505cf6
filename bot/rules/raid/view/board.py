"""A raid as it stands."""

from collections.abc import Mapping, Sequence

from msgspec.structs import asdict, replace

from bot.core.games import GM
from bot.core.views import View
from bot.core.world import Viewer
from bot.rules.raid import moves, shadows
from bot.rules.raid.facts import Position, Recap
from bot.rules.raid.game import Game
from bot.rules.raid.geometry import Ground
from bot.rules.raid.records import Figure
from bot.rules.raid.seats import Seats
from bot.rules.raid.terms import Edge, Ending, Facing, Measure, Question, Sight, Status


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
    faded: Sight | None = None
    """For a sentry that is out of sight: all the rest is only what its mark says."""
    unseen: bool = False
    """For the GM: the intruders cannot see this sentry."""
    played: bool = False
    """A person has joined as this figure."""


class RecapView(View, frozen=True):
    title: str
    ending: Ending
    objectives: int
    done: int
    rounds: int
    figures: tuple[FigureView, ...]
    unseen: tuple[FigureView, ...]
    players_watch: bool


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
    fog: bool = False
    asks_a_player: bool = False
    still_to_act: tuple[str, ...] = ()
    """For the GM, the sentries out of sight who have yet to take their turn."""

    @property
    def ways_out(self) -> list[int]:
        return sorted([*self.entries, *self.exits])

    def standing(self, *, intruders: bool) -> list[FigureView]:
        return [one for one in self.figures.values() if one.intruder == intruders and one.status is Status.ACTIVE]

    def watched(self) -> set[int]:
        """The squares where the sentries in this view would see a decoy."""
        awake = [sentry for sentry in self.standing(intruders=False) if not sentry.asleep]
        return self.ground.watched_by((sentry.spots[0], sentry.facing) for sentry in awake)

    def out_of_sight(self) -> frozenset[int]:
        """In fog, the squares where a sentry could be without the intruders knowing."""
        if not self.fog or self.recap:
            return frozenset()
        spots = {spot for intruder in self.standing(intruders=True) for spot in intruder.spots}
        return self.ground.floor - shadows.squares(self.ground.glimpsed_from(spots))


def see_raid(whole: Game, title: str, names: Sequence[str], viewer: Viewer) -> RaidView:
    """`names` are the viewer's. For a player, only whose turn it is comes from the whole raid."""
    game, seats = whole if viewer.is_gm else whole.known, Seats(whole.play)
    play, chart = game.play, game.chart
    # Players who are the watch know their own defences.
    knows_all = viewer.is_gm or play.players_watch

    def knows(measure: Measure, square: int) -> bool:
        return knows_all or game.knows(measure, square)

    figures = {}
    for index, figure in game.in_order():
        seen = _figure(figure, names[index], figure.keys if knows_all or figure.intruder else "")
        if viewer.is_gm:
            figures[seats.actor(index)] = replace(seen, unseen=figure.sight is not Sight.SEEN)
        elif figure.sight is not Sight.UNKNOWN:
            figures[seats.known_as(index)] = replace(seen, faded=_faded(figure))
    recap, asked = recap_of(whole, title, names, names), moves.asked(whole)
    still_to_act = [names[index] for index in moves.to_be_played(whole) if not whole.in_sight(index)]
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
        waiting_for=tuple("The GM" if actor == GM else names[actor] for actor in moves.waiting_for(whole)),
        question=play.prompts[0].question if play.prompts else None,
        edges=tuple(game.edges),
        recap=see_recap(recap, viewer) if recap else None,
        fog=whole.play.fog,
        asks_a_player=asked is not None and play.figures[asked].character is not None,
        still_to_act=tuple(still_to_act) if viewer.is_gm else (),
    )


def _faded(figure: Figure) -> Sight | None:
    return None if figure.sight is Sight.SEEN else figure.sight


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
        named=name != figure.called,
        played=figure.character is not None,
        shovable=figure.shovable,
        allowance=Allowance(figure.action, figure.snap, figure.guard, tuple(figure.movement)),
    )


def recap_of(game: Game, title: str, names: Sequence[str], gms_names: Sequence[str]) -> Recap | None:
    play = game.play
    if play.ending is None:
        return None
    known = [(index, figure) for index, figure in game.known.in_order() if figure.sight is not Sight.UNKNOWN]
    unseen = [(index, figure) for index, figure in game.in_order() if figure.sight is not Sight.SEEN]
    return Recap(
        title=title,
        ending=play.ending,
        objectives=len(game.chart.where("O")),
        done=len(play.taken),
        rounds=play.round,
        positions=tuple(_position(figure, names[index], _faded(figure)) for index, figure in known),
        unseen=tuple(_position(figure, gms_names[index], None) for index, figure in unseen),
        players_watch=play.players_watch,
    )


def _position(figure: Figure, name: str, faded: Sight | None) -> Position:
    return Position(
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
        faded=faded,
    )


def see_recap(recap: Recap, viewer: Viewer) -> RecapView:
    figures = tuple(FigureView(**asdict(position)) for position in recap.positions)
    unseen = tuple(FigureView(**asdict(position), unseen=True) for position in recap.unseen if viewer.is_gm)
    return RecapView(
        recap.title, recap.ending, recap.objectives, recap.done, recap.rounds, figures, unseen, recap.players_watch
    )
