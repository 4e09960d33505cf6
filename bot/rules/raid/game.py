"""A raid in play: who sees what, decoys, and what has just happened."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from bot.core import Dice
from bot.core.games import Move
from bot.rules.raid import geometry, maps
from bot.rules.raid.checks import Attempt, Checked, Skill
from bot.rules.raid.geometry import Facing, Ground
from bot.rules.raid.records import Edge, Figure, Measure, Order, Placed, Play, Prompt, Question, RaidSheet, Status

ROUNDS_IN_AN_EXCHANGE = 5


class Happened(Enum):
    TRIED = auto()
    CHECKED = auto()
    ENTERED = auto()
    MOVED = auto()
    DECOY_LOST = auto()
    REVEALED = auto()
    VANISHED = auto()
    INTERFERENCE = auto()
    GAVE_UP = auto()
    TRAPPED = auto()
    FOUND = auto()
    LOCKED = auto()
    UNLOCKED = auto()
    PROGRESS = auto()
    KEYS = auto()
    OBJECTIVE = auto()
    LEFT = auto()
    DUCKED = auto()
    TURNED = auto()
    WOKE = auto()
    HIT = auto()
    MISSED = auto()
    DOWN = auto()
    STANDS = auto()
    ROUND = auto()
    EXCHANGE = auto()
    ENDED = auto()


class Event(NamedTuple):
    what: Happened
    figure: int = 0
    square: int = 0
    number: int = 0
    check: Checked | None = None
    move: Move | None = None


_ground = lru_cache(maxsize=64)(Ground)


class Game:
    def __init__(
        self, play: Play, sheets: dict[str, RaidSheet], dice: Dice, edges: Sequence[tuple[str, Edge]] = ()
    ) -> None:
        self.play = play
        self.sheets = sheets
        self.dice = dice
        self.edges = edges
        self.chart = maps.chart(play.rows)
        self.events: list[Event] = []

    def note(self, event: Event) -> None:
        self.events.append(event)

    @property
    def ground(self) -> Ground:
        return self._ground_with(opened=frozenset())

    def _ground_with(self, opened: frozenset[int]) -> Ground:
        carried = (figure.spots[0] for figure in self.play.figures if figure.light)
        lights = frozenset((*self.play.lights, *carried))
        return _ground(self.chart.floor, frozenset(self.play.shut) - opened, self.chart.cover, self.chart.dark, lights)

    def side(self, *, intruders: bool) -> list[int]:
        return [i for i, f in enumerate(self.play.figures) if f.intruder == intruders and f.status is Status.ACTIVE]

    def sheet(self, index: int) -> RaidSheet:
        """A figure of the GM's ducks, stays hidden and turns sentries away without being asked."""
        figure = self.play.figures[index]
        return self.sheets.get(figure.character or "") or RaidSheet(figure.scores, reveal=Order.NO, id="none")

    def score(self, index: int, skill: Skill) -> int:
        return self.sheet(index).scores.get(skill, skill.unlisted)

    def watchers(self) -> list[Figure]:
        return [self.play.figures[i] for i in self.side(intruders=False) if not self.play.figures[i].asleep]

    def watched(self, square: int, opened: frozenset[int] = frozenset()) -> bool:
        """Now, or once those doors are open."""
        ground = self._ground_with(opened)
        return any(ground.watches(sentry.spots[0], sentry.facing, square) for sentry in self.watchers())

    def all_watched(self) -> set[int]:
        ground, found = self.ground, set[int]()
        for sentry in self.watchers():
            found |= {
                square for square in ground.open - found if ground.watches(sentry.spots[0], sentry.facing, square)
            }
        return found

    def knows(self, measure: Measure, square: int) -> bool:
        """Whether the intruders do."""
        return Placed(measure, square) in self.play.known

    def learn(self, measure: Measure, square: int) -> None:
        if not self.knows(measure, square):
            self.play.known.append(Placed(measure, square))

    def find_segments(self, figure: Figure) -> None:
        for segment in self.chart.segments:
            if any(spot in segment for spot in figure.spots):
                self.learn(Measure.SEGMENT, min(segment))

    def barred(self, index: int) -> set[int]:
        """Where a figure knows that it cannot go. Intruders can share a square, and sentries cannot."""
        figures, mover = self.play.figures, self.play.figures[index]
        others = (
            f for f in figures if f is not mover and f.status is Status.ACTIVE and not (f.intruder and mover.intruder)
        )
        locked = (square for square in self.play.locked if not self.has_key(mover, square))
        return {spot for f in others for spot in f.spots} | {
            s for s in locked if not mover.intruder or self.knows(Measure.LOCK, s)
        }

    def has_key(self, figure: Figure, door: int) -> bool:
        return bool(self.play.locked[door]) and self.play.locked[door] in figure.keys

    def attempt(self, index: int, skill: Skill, bonuses: Sequence[str] = (), penalties: Sequence[str] = ()) -> Attempt:
        figure, good, bad = self.play.figures[index], list(bonuses), list(penalties)
        if skill is Skill.SUBTERFUGE and all(any(spot in s for s in self.chart.segments) for spot in figure.spots):
            bad.append("secured")
        if skill is Skill.PERCEPTION and figure.asleep:
            bad.append("asleep")
        for name, edge in self.edges if figure.intruder != self.play.players_watch else ():
            (good if edge is Edge.BONUS else bad).append(name)
        return Attempt(skill, self.score(index, skill), tuple(good), tuple(bad))

    def roll(self, index: int, attempt: Attempt) -> Checked:
        checked = Checked(attempt, attempt.check.roll(self.dice).actor)
        self.note(Event(Happened.CHECKED, index, check=checked))
        if checked.interference:
            self.interfere(index)
        return checked

    def interfere(self, index: int) -> None:
        self.note(Event(Happened.INTERFERENCE, index))
        if self.play.figures[index].hidden:
            self.play.prompts.append(Prompt(Question.LOSE, index))

    def lose_decoy(self, index: int, spot: int) -> None:
        figure = self.play.figures[index]
        square = figure.spots[spot]
        if len(figure.spots) == 1:
            self.reveal(index, square)
            return
        del figure.spots[spot], figure.movement[spot : spot + 1]
        self.note(Event(Happened.DECOY_LOST, index, square))
        self.play.prompts.append(Prompt(Question.REVEAL, index, number=square))

    def reveal(self, index: int, square: int) -> None:
        figure = self.play.figures[index]
        left = figure.movement[figure.spots.index(square)] if figure.movement and square in figure.spots else 0
        figure.spots, figure.movement, figure.hidden = [square], [left] * bool(figure.movement), False
        # The sentries that Run sentries had not reached take normal turns, played by their owner.
        self.play.running = self.play.running and self.play.aware
        self.play.aware = True
        self.end_shoving()
        self.note(Event(Happened.REVEALED, index, square))

    def end_shoving(self) -> None:
        for figure in self.play.figures:
            figure.shovable = False

    def to_be_run(self) -> list[int]:
        """The sentries that Run sentries would play, or once they are aware pass over. A player plays their own."""
        sentries = ((index, self.play.figures[index]) for index in self.side(intruders=False))
        return [index for index, one in sentries if not one.done and (self.play.aware or one.character is None)]

    def sweep(self) -> None:
        """After every step, turn, door and change of light."""
        for index in self.side(intruders=True):
            figure = self.play.figures[index]
            self.find_segments(figure)
            for square in list(figure.spots):
                if figure.hidden and self.watched(square):
                    self.lose_decoy(index, figure.spots.index(square))

    def hiding_places(self, index: int, around: int, *, including: bool) -> list[int]:
        """The squares next to one, best first: unseen, and then not a trap or a way out."""
        options = [around] * including + [s for s in self.ground.steps(around) if s in self.ground.open]
        free = [square for square in options if square not in self.barred(index)]
        shared = {
            spot
            for f in self.play.figures
            if f is not self.play.figures[index] and f.status is Status.ACTIVE
            for spot in f.spots
        }
        return sorted(free, key=lambda s: (self.watched(s), self.knows(Measure.TRAP, s), s in shared))

    def admit(self, character: str | None, entry: int | None = None) -> int:
        """Intruders start hidden, with no check, as two decoys at an entry."""
        figures = self.play.figures
        at = min(self.chart.where("E"), key=self.watched) if entry is None else entry
        figures.append(Figure(True, sum(f.intruder for f in figures) + 1, [at], character, hidden=True))
        index = len(figures) - 1
        figures[index].spots = self.hiding_places(index, at, including=True)[:2] or [at]
        self.note(Event(Happened.ENTERED, index, at))
        self.sweep()
        return index

    def facing_away(self, sentry: int) -> Facing:
        """The facing that watches the fewest decoys, and turns its back most squarely on the nearest."""
        at, ground = self.play.figures[sentry].spots[0], self.ground
        spots = [spot for index in self.side(intruders=True) for spot in self.play.figures[index].spots]
        away = geometry.toward(min(spots, key=lambda spot: geometry.distance(at, spot), default=at), at)
        return min(
            Facing,
            key=lambda f: (sum(ground.watches(at, f, spot) for spot in spots), min((f - away) % 8, (away - f) % 8)),
        )
