"""An intruder who sits out while their player is away."""

from bot.rules.raid import geometry, shadows
from bot.rules.raid.facts import Event
from bot.rules.raid.game import Game
from bot.rules.raid.terms import Halt, Happened, Question, Status


def refusal(game: Game, index: int, name: str) -> str | None:
    """Ruling: sitting out is no way to escape what is about to happen."""
    figure = game.play.figures[index]
    if game.play.ending:
        return "That raid is over."
    if not figure.intruder:
        return f"{name} is a sentry, and a post cannot be left empty."
    if figure.status is not Status.ACTIVE:
        return f"{name} is {figure.status} already."
    cornered = any(one.figure == index and one.question is Question.WHERE for one in game.play.prompts)
    if cornered or not figure.hidden:
        return f"{name} has been revealed, and cannot sit out until hidden again."
    return f"{name} has been hit, and cannot sit out until the GM has ruled on it." if figure.hit else None


def sit_out(game: Game, index: int) -> None:
    """Ruling: keys go to the nearest of the crew, who might not finish without them."""
    figures, figure = game.play.figures, game.play.figures[index]
    game.interrupt(index, Halt.CHOSEN)
    figure.status = Status.AWAY
    game.note(Event(Happened.BENCHED, index))
    crew = game.side(intruders=True)
    if figure.keys and crew:
        heir = min(crew, key=lambda other: geometry.distance(figures[other].spots[0], figure.spots[0]))
        game.note(Event(Happened.KEYS_LEFT, index, number=len(figure.keys), other=heir))
        figures[heir].keys, figure.keys = "".join(sorted({*figures[heir].keys, *figure.keys})), ""


def come_back(game: Game, index: int) -> None:
    """Ruling: a decoy whose square is now watched or taken comes back on the nearest that is not."""
    figure = game.play.figures[index]
    figure.status = Status.ACTIVE
    game.note(Event(Happened.RETURNED, index))
    game.look()
    for spot, at in enumerate(figure.spots):
        if (refuge := _refuge(game.known, index, at)) != at:
            figure.spots[spot] = refuge
            game.note(Event(Happened.SHIFTED, index, refuge, at))
    game.sweep()


def _refuge(known: Game, index: int, at: int) -> int:
    ways, here, barred = known.ground.walkways, shadows.bit(at), known.barred(index)
    free = shadows.bits_of(known.ground.open) & ~shadows.bits(barred)
    unwatched = free & ~known.watch.squares
    if unwatched & here:
        return at
    # It is found without opening a door, which might be locked, and without treading on anything.
    marked = shadows.bits([*known.known_traps(), *known.play.keys, *known.landmarks.ways_out])
    apart = ~shadows.bits(known.play.figures[index].spots)
    for wanted in (unwatched & ~marked & apart, unwatched, free):
        if found := ways.nearest(here, wanted, shadows.bits_of(known.ground.open), 1):
            return found[0]
    return at
