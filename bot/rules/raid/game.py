"""A raid in play: who sees what, decoys, and what has just happened."""

from collections.abc import Sequence
from functools import lru_cache

from bot.core import Dice
from bot.rules.raid import geometry, maps
from bot.rules.raid.checks import Attempt, Checked
from bot.rules.raid.facts import Event, Made
from bot.rules.raid.geometry import Ground
from bot.rules.raid.records import Figure, Placed, Play, Prompt, RaidSheet
from bot.rules.raid.terms import Edge, Facing, Happened, Measure, Order, Question, Skill, Status
from bot.rules.raid.watchers import Watchers

ROUNDS_IN_AN_EXCHANGE = 5


_ground = lru_cache(maxsize=64)(Ground)
_watchers = lru_cache(maxsize=64)(Watchers)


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
        carried = (figure.spots[0] for figure in self.play.figures if figure.light)
        lights = frozenset((*self.play.lights, *carried))
        return _ground(self.chart.floor, frozenset(self.play.shut), self.chart.cover, self.chart.dark, lights)

    def side(self, *, intruders: bool) -> list[int]:
        return [i for i, f in enumerate(self.play.figures) if f.intruder == intruders and f.status is Status.ACTIVE]

    def sheet(self, index: int) -> RaidSheet:
        """A figure of the GM's ducks, stays hidden and turns sentries away without being asked."""
        figure = self.play.figures[index]
        return self.sheets.get(figure.character or "") or RaidSheet(figure.scores, reveal=Order.NO, id="none")

    def score(self, index: int, skill: Skill) -> int:
        return self.sheet(index).score(skill)

    def watchers(self) -> list[Figure]:
        return [self.play.figures[i] for i in self.side(intruders=False) if not self.play.figures[i].asleep]

    @property
    def watch(self) -> Watchers:
        return _watchers(self.ground, tuple((sentry.spots[0], sentry.facing) for sentry in self.watchers()))

    def watched(self, square: int, opened: frozenset[int] = frozenset()) -> bool:
        """Now, or once those doors are open."""
        return self.watch.see(square, opened)

    def all_watched(self) -> set[int]:
        return self.ground.watched_by(self.watch.lookers)

    def objectives_left(self) -> list[int]:
        return [square for square in self.chart.where("O") if square not in self.play.taken]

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
        mover, barred = self.play.figures[index], set()
        for other in self.play.figures:
            may_share = other is mover or (other.intruder and mover.intruder)
            if other.status is Status.ACTIVE and not may_share:
                barred.update(other.spots)
        for door in self.play.locked:
            knows_of_it = not mover.intruder or self.knows(Measure.LOCK, door)
            if knows_of_it and not self.has_key(mover, door):
                barred.add(door)
        return barred

    def has_key(self, figure: Figure, door: int) -> bool:
        return bool(self.play.locked[door]) and self.play.locked[door] in figure.keys

    def attempt(self, index: int, skill: Skill, bonuses: Sequence[str] = (), penalties: Sequence[str] = ()) -> Attempt:
        figure, good, bad = self.play.figures[index], list(bonuses), list(penalties)
        if skill is Skill.SUBTERFUGE and all(any(spot in s for s in self.chart.segments) for spot in figure.spots):
            bad.append("secured")
        if skill is Skill.PERCEPTION and figure.asleep:
            bad.append("asleep")
        on_the_players_side = figure.intruder != self.play.players_watch
        if on_the_players_side:
            good += [name for name, edge in self.edges if edge is Edge.BONUS]
            bad += [name for name, edge in self.edges if edge is Edge.PENALTY]
        return Attempt(skill, self.score(index, skill), tuple(good), tuple(bad))

    def roll(self, index: int, attempt: Attempt) -> Checked:
        checked = attempt.roll(self.dice)
        self.note(Event(Happened.CHECKED, index, check=Made.of(checked)))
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
        if figure.movement:
            figure.movement = [figure.movement[figure.spots.index(square)] if square in figure.spots else 0]
        figure.spots, figure.hidden = [square], False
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
        options = [square for square in self.ground.steps(around) if square in self.ground.open]
        if including:
            options.insert(0, around)
        barred = self.barred(index)
        free = [square for square in options if square not in barred]
        others = [one for one in self.play.figures if one is not self.play.figures[index]]
        shared = {spot for other in others if other.status is Status.ACTIVE for spot in other.spots}
        return sorted(free, key=lambda s: (self.watched(s), self.knows(Measure.TRAP, s), s in shared))

    def admit(self, character: str | None, entry: int | None = None) -> int:
        """Intruders start hidden, with no check, as two decoys at an entry."""
        figures = self.play.figures
        at = min(self.chart.where("E"), key=self.watched) if entry is None else entry
        number = sum(figure.intruder for figure in figures) + 1
        figures.append(Figure(intruder=True, number=number, spots=[at], character=character, hidden=True))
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
