"""The parts of campaign commands that systems offer under their own names too."""

from collections.abc import Sequence

from bot.campaign import roster, samples
from bot.core import names
from bot.core.text import bold
from bot.core.world import Character, next_day
from bot.ui.turn import Turn


def post_or_find_guard(turn: Turn, name: str, site: str | None, post: str | None) -> tuple[Character, str]:
    """The guard, and a line for the reply if they are new: a slip of the finger would otherwise make a twin unseen."""
    before = turn.records.all(Character)
    guard = roster.guard_called(turn.records, name, site, post)
    if names.match(name, before):
        return guard, ""
    hint = doubt(name, before, "use `/guard remove` on this one")
    known = "Hidden, with their site" if turn.records.is_hidden(guard) else "Players can see the name and post"
    return guard, f"\n-# A new guard. {known}.{hint}"


def doubt(name: str, others: Sequence[names.HasName], remedy: str) -> str:
    """A sentence for a name that is new but close to one of the others."""
    near = [] if names.match(name, others) else names.near_misses(name, others)
    return f" If you meant {bold(near[0])}, {remedy}." if near else ""


def start_next_day(turn: Turn) -> None:
    lines = [f"### Day {next_day(turn.records)}", f"{turn.who} starts a new day in {bold(turn.campaign.name)}."]
    for feature in turn.features:
        lines += feature.dawn(turn)
    turn.post("\n".join(lines))


def take_ready_made(turn: Turn) -> Character:
    character = samples.join(turn.records, turn.caller.user)
    for system in turn.systems:
        system.welcome(turn, character)
    return character
