"""A whole board game in one file: runners roll a die along a track, and the first past the post wins."""

from enum import StrEnum

from msgspec.structs import replace

from bot.core import UserError
from bot.core.facts import Fact
from bot.core.games import GM, GameRecord, Match, Move, Offer, Promise, Report
from bot.core.text import bold, listed
from bot.core.views import View
from bot.core.world import Character
from bot.ui import Card, TableCog, Teller
from bot.ui.games.driver import Driver
from bot.ui.games.layout import Layout
from bot.ui.games.system import BoardSystem

POST = 10


class Verb(StrEnum):
    RUN = "run"
    NEXT = "next"


class Race(GameRecord, frozen=True):
    kind = "race.game"
    noun = "race"
    secret = False

    runners: tuple[str, ...] = ()
    places: tuple[int, ...] = ()
    have_run: tuple[int, ...] = ()
    lap: int = 1


class Stride(Fact, frozen=True):
    kind = "race.stride"

    runner: str = ""
    squares: int = 0


class StrideView(View, frozen=True):
    runner: str
    squares: int


class Track(View, frozen=True):
    places: dict[str, int]
    waiting_for: list[str]


class RaceMatch(Match[Race, Track, Offer]):
    kind = Race
    verbs = Verb
    title = "The race"

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.race, self.stride = self.record, Stride()

    @staticmethod
    def is_over(record):
        return any(place >= POST for place in record.places)

    def store(self):
        race = self.race
        self.record = replace(
            self.record, runners=race.runners, places=race.places, have_run=race.have_run, lap=race.lap
        )
        self.records.save(self.record)

    @property
    def ending(self):
        return "Won" if self.is_over(self.race) else None

    @property
    def round(self):
        return self.race.lap

    @property
    def cast(self):
        return [self.records.get(Character, runner) for runner in self.race.runners]

    def join(self, character, by, way_in=None):
        if character in self.cast:
            raise UserError(f"{character.name} is running already.")
        self.race = replace(self.race, runners=(*self.race.runners, character.id), places=(*self.race.places, 0))

    def due(self):
        return [actor for actor in range(len(self.cast)) if actor not in self.race.have_run] or [GM]

    def legal(self, actor):
        if self.ending or actor not in self.due():
            return []
        return [Move(Verb.NEXT if actor == GM else Verb.RUN, actor)]

    def refusal(self, move):
        return None if move in self.legal(move.actor) else "It is not their turn."

    def default(self, actor):
        return next(iter(self.legal(actor)), None)

    def promise(self, move):
        return Promise((self.race.lap,))

    def apply(self, move):
        race = self.race
        if move.verb is Verb.NEXT:
            self.race = replace(race, have_run=(), lap=race.lap + 1)
            return
        (squares,) = self.dice(1, 6)
        places = list(race.places)
        places[move.actor] += squares
        self.race = replace(race, places=tuple(places), have_run=(*race.have_run, move.actor))
        self.stride = Stride(self.name(move.actor), squares)

    def view(self, viewer):
        places = {self.name(actor): place for actor, place in enumerate(self.race.places)}
        return Track(places, [self.name(actor) for actor in self.due()])

    def offer(self, move, viewer):
        return Offer(move, self.promise(move))

    def report(self, move):
        return Report(self.stride, new_round=move is not None and move.verb is Verb.NEXT)


class RaceLayout(Layout[Track, Offer]):
    def status(self, view):
        return f"Waiting for {listed(view.waiting_for)}."

    def board(self, view):
        return "\n".join(["### The race", *(f"{bold(name)} is on {place}" for name, place in view.places.items())])

    def label(self, offer):
        return "Run" if offer.move.verb is Verb.RUN else "Next lap"


def see(stride, _viewer):
    return StrideView(stride.runner, stride.squares)


def word(seen):
    return Card(f"{bold(seen.runner)} runs {seen.squares}" if seen.runner else "")


class Racing(BoardSystem):
    key = "race"
    title = "Race"
    blurb = "first past the post"
    guide = "Press Run."
    kinds = (Race,)
    tellers = (Teller(Stride, see, word),)
    driver = Driver("race", RaceMatch, RaceLayout(), "Open the sample.")

    def sample(self, turn, crew):
        race = Race()
        turn.records.save(race)
        turn.bring_board(race)
        return Card("On your marks.")

    def character_page(self, turn, character):
        return []

    def site_page(self, turn, site):
        return []


class RaceCog(TableCog):
    system = Racing()
