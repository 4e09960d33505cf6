"""Fog: keeping up with what the intruders have seen, and the raid as they believe it to be."""

from msgspec.structs import replace

from bot.rules.raid import shadows
from bot.rules.raid.facts import Event
from bot.rules.raid.records import Figure, Mark, Placed, Play
from bot.rules.raid.shadows import Bits
from bot.rules.raid.terms import Happened, Measure, Sight, Status


def mark_of(sentry: Figure) -> Mark:
    return Mark(sentry.spots[0], sentry.facing, sentry.status, sentry.asleep, sentry.light)


def fall(play: Play) -> None:
    """Before anyone has entered, only what was cased is known."""
    play.fog = True
    for sentry in play.figures:
        sentry.sight = Sight.UNKNOWN
    mark_those_cased(play)


def mark_those_cased(play: Play) -> None:
    for sentry in play.figures:
        if sentry.sight is Sight.UNKNOWN and Placed(Measure.SENTRY, sentry.spots[0]) in play.known:
            _meet(play, sentry, Sight.CASED)


def lift(play: Play) -> None:
    for sentry in play.figures:
        if sentry.sight is not Sight.SEEN and sentry.status is not Status.OUT:
            _meet(play, sentry, Sight.SEEN)
    play.unnoticed = {}


def look(play: Play, seen: Bits) -> list[Event]:
    """Take in all that is on these squares, and give what is news."""
    news = []
    sentries = [(figure.spots[0], index) for index, figure in enumerate(play.figures) if not figure.intruder]
    # Those who come into sight together are numbered as they stand now, which says nothing of where they began.
    for square, index in sorted(sentries):
        if _is_news(play, play.figures[index], seen):
            news.append(Event(Happened.SIGHTED, index, square, play.figures[index].facing))
    for square in sorted(play.keys):
        if shadows.has(seen, square) and Placed(Measure.KEY, square) not in play.known:
            play.known.append(Placed(Measure.KEY, square))
            news.append(Event(Happened.KEY_SEEN, square=square))
    if play.unnoticed:
        play.unnoticed = {door: was for door, was in play.unnoticed.items() if not shadows.has(seen, door)}
    return news


def _is_news(play: Play, sentry: Figure, seen: Bits) -> bool:
    """Ruling: a sentry that is just as its mark shows is no news. One that can be shoved is never lost from sight."""
    in_view = sentry.shovable or shadows.has(seen, sentry.spots[0])
    was_in_sight, mark = sentry.sight is Sight.SEEN, sentry.mark
    if in_view and was_in_sight:
        sentry.mark = mark_of(sentry)
        return False
    if in_view and sentry.status is not Status.OUT:
        as_expected = sentry.sight is not Sight.GONE and mark == mark_of(sentry)
        _meet(play, sentry, Sight.SEEN)
        return not as_expected
    if mark and shadows.has(seen, mark.square):
        sentry.sight = Sight.GONE
    elif was_in_sight:
        sentry.sight = Sight.MARKED
    return False


def _meet(play: Play, sentry: Figure, sight: Sight) -> None:
    """Sentries are numbered as they become known, so that no gap in the numbers tells of another."""
    if sentry.sight is Sight.UNKNOWN:
        ahead = [one for one in play.figures if one.sight is Sight.UNKNOWN and one.number < sentry.number]
        for other in ahead:
            other.number += 1
        sentry.number -= len(ahead)
    sentry.sight, sentry.mark = sight, mark_of(sentry)


def as_known(play: Play) -> Play:
    """The same raid without what the fog hides. It shares the rest with the real one, so it is only for reading."""
    figures = [figure if figure.sight is Sight.SEEN else _as_known(figure, play) for figure in play.figures]
    keys = {square: key for square, key in play.keys.items() if Placed(Measure.KEY, square) in play.known}
    known = replace(play, figures=figures, keys=keys, locked=dict(sorted(play.locked.items())), fog=False, unnoticed={})
    if not play.unnoticed:
        return known
    shut, locked = set(play.shut), dict(play.locked)
    for door, was in play.unnoticed.items():
        shut = shut | {door} if was.shut else shut - {door}
        if was.lock is not None:
            locked[door] = was.lock
    return replace(known, shut=sorted(shut), locked=dict(sorted(locked.items())))


def _as_known(figure: Figure, play: Play) -> Figure:
    """An unknown sentry leaves a blank that takes no part, so that the others keep their places in the list."""
    if figure.mark is None:
        return Figure(intruder=False, number=0, spots=[0], status=Status.OUT, sight=Sight.UNKNOWN)
    return Figure(
        intruder=False,
        number=figure.number,
        spots=[figure.mark.square],
        facing=figure.mark.facing,
        status=Status.OUT if figure.sight is Sight.GONE else figure.mark.status,
        asleep=figure.mark.asleep,
        light=figure.mark.light and figure.sight is not Sight.GONE,
        # In the intruders' turn, only their own distraction can have ended a sentry's.
        done=figure.done and play.intruders_turn,
        sight=figure.sight,
    )
