"""Filling a plan that has fewer tasks than players."""

from collections.abc import Sequence

from bot.core import names
from bot.rules.heist.facts import Event, Terms
from bot.rules.heist.fate import FateSheet
from bot.rules.heist.game import Game
from bot.rules.heist.records import Play, Suggestion, Task, Zone
from bot.rules.heist.terms import Happened, Phase, Track

_PLAIN = (
    Suggestion("Outer Wall", "Find a way over", "Athletics", Track.PHYSICAL),
    Suggestion("Gatehouse", "Talk the porter round", "Deceive", Track.MENTAL),
    Suggestion("Key Room", "Lift the keys", "Stealth", Track.MENTAL),
    Suggestion("Inner Door", "Pick the lock", "Burglary", Track.PHYSICAL),
    Suggestion("Barred Passage", "Force the bars", "Physique", Track.PHYSICAL),
    Suggestion("Office", "Find where it is kept", "Investigate", Track.MENTAL),
    Suggestion("Lookout", "Learn the rounds", "Notice", Track.MENTAL),
    Suggestion("Servants' Hall", "Win over the staff", "Rapport", Track.MENTAL),
    Suggestion("Workshop", "Rig the winch", "Crafts", Track.PHYSICAL),
    Suggestion("Strongroom", "Take the prize", "Burglary", Track.PHYSICAL),
)


def wanted(game: Game) -> list[Suggestion]:
    """What laying out would add. The computer cannot ask for more tasks, so as the GM it has plain ones to hand."""
    play, crew = game.play, game.active()
    if play.phase is not Phase.PLANNING:
        return []
    chosen = choose(game.house.suggestions, play, len(crew))
    missing = len(crew) - (len(play.zones) - 1) - len(chosen)
    if game.computer_gm and missing > 0:
        taken = [names.Called(zone.name) for zone in play.zones] + [names.Called(one.zone) for one in chosen]
        plain = [one for one in _PLAIN if not names.match(one.zone, taken)]
        return [*suiting([game.sheets[member] for member in crew], plain)[:missing], *chosen]
    return chosen


def choose(offered: Sequence[Suggestion], play: Play, players: int) -> list[Suggestion]:
    """The final one, and then as many of the others as are needed. A zone that has a task already keeps it."""
    free = [one for one in offered if not names.match(one.zone, play.zones)]
    missing = players - (len(play.zones) - 1)
    if missing <= 0:
        return []
    if free and free[-1] == offered[-1]:
        return [*free[:-1][: missing - 1], free[-1]]
    return free[:missing]


def suiting(crew: Sequence[FateSheet], offered: Sequence[Suggestion]) -> list[Suggestion]:
    """Each of the crew in turn takes the task that they would be best at."""
    left = list(offered)
    taken: list[Suggestion] = []
    while left:
        sheet = crew[len(taken) % len(crew)]
        ratings = [sheet.skill(one.skill) for one in left]
        taken.append(left.pop(ratings.index(max(ratings))))
    return taken


def fill_the_plan(game: Game) -> None:
    play, chosen = game.play, wanted(game)
    first_new = len(play.zones)
    write(play, chosen)
    if chosen and play.final is None:
        play.final = _final(game, last_written=first_new - 1)
    for index in range(first_new, len(play.zones)):
        if task := play.zones[index].task:
            game.note(Event(Happened.TASK_SUGGESTED, zone=index, text=task.text, plan=terms(play, index, task)))


def _final(game: Game, last_written: int) -> int | None:
    """The House's own final task if it is in the plan, and otherwise the last that a person wrote."""
    zones, suggested = game.play.zones, game.house.suggestions
    prize = names.match(suggested[-1].zone, zones[1:]) if suggested else None
    return zones.index(prize) if prize else last_written or None


def write(play: Play, chosen: Sequence[Suggestion]) -> None:
    """A task waits only on one that is before it in the plan, so there can be no circle."""
    for one in chosen:
        play.zones.append(Zone(one.zone, _task(play, one)))


def task_for(game: Game, zone: str) -> Task | None:
    """What the House suggests for a zone."""
    suggested = [one for one in game.house.suggestions if names.fold(one.zone) == names.fold(zone)]
    return _task(game.play, suggested[0]) if suggested else None


def _task(play: Play, one: Suggestion) -> Task:
    earlier = names.match(one.after, play.zones[1:])
    return Task(one.text, one.skill, one.track, play.zones.index(earlier) if earlier else None)


def terms(play: Play, index: int, task: Task) -> Terms:
    after = "" if task.after is None else play.zones[task.after].name
    return Terms(task.skill, task.track, after, final=play.final == index)
