"""What one viewer may know of a zone. Its picture and its words are made from this alone."""

from dataclasses import dataclass

from bot.rules.raid.game import Game
from bot.rules.raid.records import Measure


@dataclass(frozen=True)
class View:
    game: Game
    """Only for what is in plain sight: the layout, doors' being shut, lights and figures."""
    traps: list[int]
    locks: dict[int, str]
    segments: list[frozenset[int]]
    full: bool

    @classmethod
    def of(cls, game: Game, *, for_gm: bool) -> "View":
        """Players who are the watch know their own defences."""
        play, full = game.play, for_gm or game.play.players_watch
        return cls(
            game,
            [trap for trap in play.traps if full or game.knows(Measure.TRAP, trap)],
            {door: key.upper() for door, key in play.locked.items() if full or game.knows(Measure.LOCK, door)},
            [segment for segment in game.chart.segments if full or game.knows(Measure.SEGMENT, min(segment))],
            full,
        )
