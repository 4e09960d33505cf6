"""Letting the computer play: some seats of a game at a table, or every seat of many seeded games."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import sqrt
from typing import Any, TypeAlias

from bot.core.dice import seeded_dice
from bot.core.games import Match, Move

AnyMatch: TypeAlias = Match[Any, Any, Any]

ENDLESS = 20_000
"""Moves. A game that goes on for this many has met a bug."""
_CONFIDENCE = 1.96
"""Standard errors in a margin that holds 19 times in 20."""


def next_move(match: AnyMatch, actors: Iterable[int]) -> Move | None:
    for actor in actors:
        if choice := match.choose(actor):
            return choice.move
    return None


def play_out(match: AnyMatch) -> int:
    """Play every seat to the end, and give the number of moves."""
    for decisions in range(ENDLESS):
        if match.ending:
            return decisions
        move = next_move(match, match.to_play())
        if move is None:
            raise RuntimeError(f"the computer has no move at {match.title}")
        match.apply(move)
    raise RuntimeError(f"the game at {match.title} does not end")


@dataclass
class Tally:
    decisions: int = 0
    endings: Counter[str] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    """How many games were of each length."""
    grief: Counter[int] = field(default_factory=Counter)
    """For each place, in how many games something went wrong there."""

    @property
    def games(self) -> int:
        return self.endings.total()

    @property
    def usual_length(self) -> int:
        """The median."""
        return sorted(self.rounds.elements())[self.games // 2]

    def share(self, ending: str) -> float:
        return self.endings[ending] / self.games

    def margin(self, ending: str) -> float:
        """By the Agresti–Coull method, which does not claim certainty for an ending that always or never came up."""
        games = self.games + _CONFIDENCE**2
        share = (self.endings[ending] + _CONFIDENCE**2 / 2) / games
        return _CONFIDENCE * sqrt(share * (1 - share) / games)

    def add(self, other: "Tally") -> None:
        self.decisions += other.decisions
        self.endings += other.endings
        self.rounds += other.rounds
        self.grief += other.grief


def simulate(start: AnyMatch, seeds: Iterable[int | str]) -> Tally:
    """Play one game for each seed, from the match as it was last stored. Nothing is saved."""
    tally = Tally()
    for seed in seeds:
        match = type(start)(start.records, start.record, seeded_dice(seed))
        tally.decisions += play_out(match)
        tally.endings[str(match.ending)] += 1
        tally.rounds[match.round] += 1
        tally.grief.update(set(match.grief()))
    return tally
