"""A raid in play: who sees what, decoys, and what has just happened."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from bot.core import Dice
from bot.rules.raid import fog, geometry, maps, shadows
from bot.rules.raid.checks import Attempt, Checked
from bot.rules.raid.facts import Event, Made
from bot.rules.raid.geometry import Ground
from bot.rules.raid.landmarks import landmarks
from bot.rules.raid.records import Figure, Placed, Play, Prompt, RaidSheet
from bot.rules.raid.shadows import Bits
from bot.rules.raid.terms import Edge, Facing, Halt, Happened, Measure, Order, Question, Sight, Skill, Status
from bot.rules.raid.watchers import Watchers

ROUNDS_IN_AN_EXCHANGE = 5
_ACTIVE = Status.ACTIVE
"""Looking a member up in its enum takes longer than the rest of a test that is made at every step."""


@lru_cache(maxsize=64)
def _ground(rows: tuple[str, ...], shut: tuple[int, ...], lights: tuple[int, ...]) -> Ground:
    chart = maps.chart(rows)
    return Ground(chart.floor, frozenset(shut), chart.cover, chart.dark, frozenset(lights))


@lru_cache(maxsize=512)
def _glimpsed(rows: tuple[str, ...], shut: tuple[int, ...], spots: tuple[int, ...]) -> Bits:
    # Light makes no difference to a line being blocked, and a sentry who carries one keeps changing it.
    return _ground(rows, shut, ()).glimpsed_from(spots)


@lru_cache(maxsize=64)
def _watchers(
    rows: tuple[str, ...], shut: tuple[int, ...], lights: tuple[int, ...], lookers: tuple[tuple[int, Facing], ...]
) -> Watchers:
    return Watchers(_ground(rows, shut, lights), lookers)


class Game:
    def __init__(
        self, play: Play, sheets: dict[str, RaidSheet], dice: Dice, edges: Sequence[tuple[str, Edge]] = ()
    ) -> None:
        self.play = play
        self.sheets = sheets
        self.dice = dice
        self.edges = edges
        self.chart = maps.chart(play.rows)
        self.landmarks = landmarks(play.rows)
        self.events: list[Event] = []
        self.quiet = False
        """Only the questions that matter are asked."""
        self._explored: Bits = 0

    def note(self, event: Event) -> None:
        unseen = event.figure is not None and not self.in_sight(event.figure)
        self.events.append(replace(event, secret=True) if unseen else event)

    def interrupt(self, index: int, halt: Halt) -> None:
        """End a figure's errand, if it has one."""
        figure = self.play.figures[index]
        if errand := figure.errand:
            figure.errand = None
            self.note(Event(Happened.HALTED, index, errand.goal, text=halt))

    @property
    def known(self) -> "Game":
        """The raid as the intruders believe it to be. All that they are shown or offered is worked out from this."""
        return Game(fog.as_known(self.play), self.sheets, self.dice, self.edges) if self.play.fog else self

    def known_to(self, actor: int) -> "Game":
        """What this actor's choices are made from. In fog the sentries are the GM's, who knows everything."""
        return self.known if 0 <= actor < len(self.play.figures) and self.play.figures[actor].intruder else self

    def _glimpsed(self) -> Bits:
        return _glimpsed(self.play.rows, tuple(self.play.shut), self.decoys())

    def decoys(self) -> tuple[int, ...]:
        """The squares of the intruders who are in play, hidden or not."""
        return tuple([at for one in self.play.figures if one.intruder and one.status is _ACTIVE for at in one.spots])

    def sees(self, square: int) -> bool:
        """Whether the intruders do."""
        return not self.play.fog or shadows.has(self._glimpsed(), square)

    @property
    def unexplored(self) -> Bits:
        """Where a key could lie without the intruders knowing."""
        return shadows.bits_of(self.chart.floor) & ~int(self.play.explored, 16) if self.play.fog else 0

    def in_sight(self, index: int) -> bool:
        """A sentry that has only just come into view is not, until `look` has told of it."""
        figure = self.play.figures[index]
        return figure.intruder or (figure.sight is Sight.SEEN and (figure.shovable or self.sees(figure.spots[0])))

    def look(self) -> bool:
        """Bring what the intruders know up to date. Gives whether a sentry that is news to them came into sight."""
        if not self.play.fog:
            return False
        seen = self._glimpsed()
        if seen & ~self._explored:
            self._explored |= seen | int(self.play.explored, 16)
            self.play.explored = f"{self._explored:x}"
        news = fog.look(self.play, seen)
        if not news:
            return False
        self.events += news
        sighted = shadows.bits(event.square for event in news if event.what is Happened.SIGHTED)
        for index, figure in enumerate(self.play.figures):
            # Ruling: a sentry that only others of the crew can see stops nobody's errand.
            if figure.errand and sighted & self.ground.glimpsed_from(figure.spots):
                self.interrupt(index, Halt.SIGHTED)
        return bool(sighted)

    @property
    def ground(self) -> Ground:
        return _ground(self.play.rows, tuple(self.play.shut), self._lights())

    def _lights(self) -> tuple[int, ...]:
        return tuple(self.play.lights + [figure.spots[0] for figure in self.play.figures if figure.light])

    def side(self, *, intruders: bool) -> list[int]:
        """Those in play, by number. Intruders are numbered as they join, so they are in order already."""
        figures = self.play.figures
        found = [index for index, one in enumerate(figures) if one.intruder == intruders and one.status is _ACTIVE]
        return found if intruders else sorted(found, key=lambda index: figures[index].number)

    def yet_to_act(self) -> list[int]:
        """Those of the side whose turn it is who have not ended theirs, by number."""
        figures, side = self.play.figures, self.play.intruders_turn
        yet = [i for i, one in enumerate(figures) if one.intruder == side and not one.done and one.status is _ACTIVE]
        return yet if side else sorted(yet, key=lambda index: figures[index].number)

    def in_order(self) -> list[tuple[int, Figure]]:
        """Sentries and then intruders, by number. In fog, the order of the list itself is a secret."""
        return sorted(enumerate(self.play.figures), key=lambda pair: (pair[1].intruder, pair[1].number))

    def sheet(self, index: int) -> RaidSheet:
        """A figure of the GM's ducks, stays hidden and turns sentries away without being asked."""
        figure = self.play.figures[index]
        if figure.character in self.sheets:
            return self.sheets[figure.character]
        own = self.sheets[figure.posted].scores if figure.posted in self.sheets else {}
        return RaidSheet(own | figure.scores, reveal=Order.NO, id="none")

    def score(self, index: int, skill: Skill) -> int:
        figure = self.play.figures[index]
        if figure.character not in self.sheets and skill in figure.scores:
            return figure.scores[skill]
        return self.sheet(index).score(skill)

    def watchers(self) -> list[Figure]:
        return [one for one in self.play.figures if not (one.intruder or one.asleep) and one.status is _ACTIVE]

    @property
    def watch(self) -> Watchers:
        lookers = [(sentry.spots[0], sentry.facing) for sentry in self.watchers()]
        return _watchers(self.play.rows, tuple(self.play.shut), self._lights(), tuple(lookers))

    def watched(self, square: int, opened: frozenset[int] = frozenset()) -> bool:
        """Now, or once those doors are open."""
        return self.watch.see(square, opened)

    def all_watched(self) -> set[int]:
        return self.ground.watched_by(self.watch.lookers)

    def objectives_left(self) -> list[int]:
        return [square for square in self.landmarks.objectives if square not in self.play.taken]

    def knows(self, measure: Measure, square: int) -> bool:
        """Whether the intruders do."""
        return Placed(measure, square) in self.play.known

    def known_traps(self) -> list[int]:
        return [trap for trap in self.play.traps if self.knows(Measure.TRAP, trap)]

    def learn(self, measure: Measure, square: int) -> None:
        if not self.knows(measure, square):
            self.play.known.append(Placed(measure, square))

    def find_segments(self, figure: Figure) -> None:
        for segment in self.chart.segments:
            if not segment.isdisjoint(figure.spots):
                self.learn(Measure.SEGMENT, min(segment))

    def barred(self, index: int) -> set[int]:
        """Where a figure knows that it cannot go. Intruders can share a square, and sentries cannot."""
        mover, barred = self.play.figures[index], set()
        for other in self.play.figures:
            may_share = other is mover or (other.intruder and mover.intruder)
            if not may_share and other.status is _ACTIVE:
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
        if skill is Skill.SUBTERFUGE and self.landmarks.secured.issuperset(figure.spots):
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
        self.interrupt(index, Halt.DECOY_LOST)
        self.play.prompts.append(Prompt(Question.REVEAL, index, number=square))

    def reveal(self, index: int, square: int) -> None:
        figure = self.play.figures[index]
        if figure.movement:
            figure.movement = [figure.movement[figure.spots.index(square)] if square in figure.spots else 0]
        figure.spots, figure.hidden = [square], False
        # The sentries that Run sentries had not reached take normal turns, played by their owner.
        self.play.running = self.play.running and self.play.aware
        was_aware, self.play.aware = self.play.aware, True
        self.end_shoving()
        self.note(Event(Happened.REVEALED, index, square))
        self.interrupt(index, Halt.REVEALED)
        if not was_aware:
            for other in self.side(intruders=True):
                self.interrupt(other, Halt.AWARE)

    def end_shoving(self) -> None:
        for figure in self.play.figures:
            figure.shovable = False

    def to_be_run(self) -> list[int]:
        """The sentries that Run sentries would play, or once they are aware pass over. A player plays their own."""
        sentries = ((index, self.play.figures[index]) for index in self.side(intruders=False))
        yet = [index for index, one in sentries if not one.done and (self.play.aware or one.character is None)]
        # The order of those whom the table hears about must not depend on the others.
        return sorted(yet, key=lambda index: not self.in_sight(index)) if len(yet) > 1 else yet

    def sweep(self) -> bool:
        """After every step, turn, door and change of light. Gives whether a new sentry came into sight."""
        sighted = self.look()
        watched, decoys = self.watch.squares, self.decoys()
        if not self.landmarks.secured.isdisjoint(decoys):
            for index in self.side(intruders=True):
                self.find_segments(self.play.figures[index])
        if not watched & shadows.bits_of(decoys):
            return sighted
        choosing = [prompt.figure for prompt in self.play.prompts if prompt.question is Question.WHERE]
        for index in self.side(intruders=True):
            figure = self.play.figures[index]
            if figure.hidden and index not in choosing:
                self._lose_decoys(index, [square for square in figure.spots if shadows.has(watched, square)])
        # A decoy that is lost sees no more.
        self.look()
        return sighted

    def _lose_decoys(self, index: int, lost: list[int]) -> None:
        figure, prompts = self.play.figures[index], self.play.prompts
        if lost != figure.spots:
            for square in lost:
                self.lose_decoy(index, figure.spots.index(square))
            return
        # One move of a sentry's may find first one decoy and then the other, before their owner can be asked.
        unanswered = [one for one in prompts if one == Prompt(Question.REVEAL, index, number=one.number)]
        if unanswered and len(lost) == 1:
            prompts.remove(unanswered[0])
            figure.spots, figure.movement = [unanswered[0].number, *lost], figure.movement * 2
        if len(set(figure.spots)) == 1:
            self.reveal(index, lost[0])
        else:
            prompts.append(Prompt(Question.WHERE, index))

    def hiding_places(self, index: int, around: int, *, including: bool) -> list[int]:
        """The squares next to one that are free and have no known trap, those that no known sentry watches first."""
        known = self.known
        options = [square for square in known.ground.steps(around) if square in known.ground.open]
        if including:
            options.insert(0, around)
        barred = known.barred(index)
        free = [square for square in options if square not in barred and not known.knows(Measure.TRAP, square)]
        others = [known.play.figures[other] for other in known.side(intruders=True) if other != index]
        shared = {spot for other in others for spot in other.spots}
        # A decoy on the wrong side of an entry could go nowhere but out.
        watched, inside = known.watch.see, self.landmarks.inside
        return sorted(free, key=lambda square: (watched(square), not shadows.has(inside, square), square in shared))

    def admit(self, character: str | None, entry: int | None = None) -> int:
        """Intruders start hidden, with no check, as two decoys at an entry."""
        figures = self.play.figures
        at = min(self.chart.where("E"), key=self.known.watched) if entry is None else entry
        number = sum(figure.intruder for figure in figures) + 1
        figures.append(Figure(intruder=True, number=number, spots=[at], character=character, hidden=True))
        index = len(figures) - 1
        self.note(Event(Happened.ENTERED, index, at))
        self.look()
        figures[index].spots = self.hiding_places(index, at, including=True)[:2] or [at]
        self.sweep()
        return index

    def facing_away(self, sentry: int) -> Facing:
        """The facing that watches the fewest decoys, and turns its back most squarely on the nearest."""
        at, ground = self.play.figures[sentry].spots[0], self.ground
        spots = self.decoys()
        away = geometry.toward(min(spots, key=lambda spot: geometry.distance(at, spot), default=at), at)
        decoys = shadows.bits_of(spots)
        if not ground.watch(at, away) & decoys:
            return away
        return min(
            Facing,
            key=lambda f: (sum(ground.watches(at, f, spot) for spot in spots), min((f - away) % 8, (away - f) % 8)),
        )
