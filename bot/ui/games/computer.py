"""The computer's seats at a table: which they are, and playing them."""

import time
from collections.abc import Collection, Iterator

from msgspec.structs import replace

from bot.core.games import GM, Move
from bot.core.simulation import AnyMatch, next_move
from bot.core.text import bold, listed
from bot.core.world import Character

MOST_MOVES = 80
"""In one request, which holds the write lock. Whatever is left waits for a press of Play on."""
_MOST_SECONDS = 0.08
"""Of processor time, for the largest boards, where a move is slow."""


def budget() -> Iterator[None]:
    """One item for each move that there is time for."""
    end = time.thread_time() + _MOST_SECONDS
    for _ in range(MOST_MOVES):
        yield
        if time.thread_time() > end:
            return


def due(match: AnyMatch) -> list[int]:
    """The computer's actors that could move now. Planning is left to people."""
    if not match.record.computer or match.ending or not match.begun:
        return []
    return [actor for actor in match.to_play() if match.is_computers(actor)]


def move(match: AnyMatch, *, people_first: bool = False) -> Move | None:
    actors = due(match)
    if people_first and not all(map(match.is_computers, match.waiting_for())):
        actors = [actor for actor in actors if actor == GM]
    return next_move(match, actors)


def play_one_turn(match: AnyMatch, actor: int) -> None:
    """A person's turn, with any questions that it raises, whoever is to answer them."""
    this_round = match.round
    for _ in budget():
        if match.ending or match.round != this_round:
            return
        asked = match.asked()
        movers = [one for one in match.to_play() if one == actor or (one == asked and match.is_computers(one))]
        chosen = next_move(match, movers)
        if chosen is None:
            return
        match.apply(chosen)


def seat(match: AnyMatch, actors: Collection[int]) -> None:
    match.record = replace(match.record, computer=tuple(sorted(actors)))


def give_back(match: AnyMatch, character: Character) -> bool:
    """A player has taken a character whom the computer was playing. Gives whether it was."""
    if character not in match.cast or match.actor_of(character) not in match.record.computer:
        return False
    seat(match, set(match.record.computer) - {match.actor_of(character)})
    return True


def names(match: AnyMatch, actors: Collection[int]) -> str:
    return listed(
        "the GM" if actor == GM else bold(match.name(actor)) for actor in sorted(actors, key=lambda a: a == GM)
    )
