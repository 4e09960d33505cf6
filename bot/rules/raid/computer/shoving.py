"""Which sentries are in the crew's way, and shoving them out of it."""

from bot.core.games import Choice, Move
from bot.rules.raid.computer.posts import USUAL_WALK, Post, Stakes, posts
from bot.rules.raid.geometry import Facing
from bot.rules.raid.shadows import Bits
from bot.rules.raid.terms import Verb
from bot.rules.raid.view.outlook import Outlook, Piece


def threatened(seen: Outlook) -> Bits:
    """The squares that a known sentry would watch if it won its next check."""
    squares = 0
    for sentry in seen.sentries:
        squares |= _post(seen, sentry).threatened
    return squares


def is_in_the_way(seen: Outlook, sentry: Piece, squares: Bits) -> bool:
    return bool(_post(seen, sentry).blocked & squares)


def choose(seen: Outlook, wanted: Stakes) -> Choice | None:
    for sentry in seen.sentries:
        if sentry.shove is None:
            continue
        square, facing = _best_shove(seen, sentry, min(sentry.shove, USUAL_WALK), wanted)
        if facing is not sentry.facing:
            move = Move(Verb.TURN, seen.me.label, sentry.label, facing)
            reason = "It lost its check, so Shove turns it for free, and this keeps its eyes off you and your path."
        elif square != sentry.spots[0]:
            move = Move(Verb.SHOVE, seen.me.label, sentry.label, square)
            reason = "It lost its check, so Shove moves it for free, and there it is less in your way."
        else:
            continue
        return Choice(move, reason)
    return None


def is_worth_distracting(seen: Outlook, sentry: Piece, wanted: Stakes) -> bool:
    """It is about to find someone, or it is in the way and could be put somewhere better."""
    post = _post(seen, sentry)
    if post.threatened & wanted.decoys:
        return True
    if not post.blocked & wanted.soon:
        return False
    return _best_shove(seen, sentry, USUAL_WALK, wanted) != (sentry.spots[0], sentry.facing)


def _post(seen: Outlook, sentry: Piece) -> Post:
    return posts(seen.ground, sentry.light).at(sentry.spots[0], sentry.facing)


def _best_shove(seen: Outlook, sentry: Piece, reach: int, wanted: Stakes) -> tuple[int, Facing]:
    """Where to move it next, and how it should face on the way."""
    start, choices = sentry.spots[0], posts(seen.ground, sentry.light)
    if not choices.at(start, sentry.facing).cost(wanted):
        return start, sentry.facing
    others = [spot for one in (*seen.intruders, *seen.sentries) if one is not sentry for spot in one.spots]
    path, facings = choices.best_shove(start, reach, frozenset(others), wanted)
    return path[-1] if path else start, sentry.facing if sentry.facing in facings or not facings else facings[0]
