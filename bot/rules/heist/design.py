"""Making a House from a theme, and opening a heist in it for the computer to play."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.core.design import BoardDesigner, Draft
from bot.core.games import GM, Move
from bot.core.records import Records
from bot.core.simulation import Tally, simulate
from bot.core.themes import Approach, Job
from bot.core.world import Character, Site
from bot.rules.heist import sample, suggestions
from bot.rules.heist.fate import FateSheet
from bot.rules.heist.match import HeistMatch
from bot.rules.heist.records import (
    BELOW_SECURITY,
    MAX_ALARMS,
    MAX_PLAYERS,
    Design,
    Detail,
    Heist,
    House,
    Play,
    Suggestion,
)
from bot.rules.heist.terms import HIGHEST, Ending, Phase, Track, Verb

_SKILLS = {
    Approach.CLIMB: ("Athletics", Track.PHYSICAL),
    Approach.SNEAK: ("Stealth", Track.MENTAL),
    Approach.TALK: ("Deceive", Track.MENTAL),
    Approach.LOCK: ("Burglary", Track.PHYSICAL),
    Approach.FORCE: ("Physique", Track.PHYSICAL),
    Approach.WITS: ("Notice", Track.MENTAL),
}


class _Step(NamedTuple):
    """One of the steps from a point of Security to the next."""

    guards_edge: Mapping[str, int]
    """How much better than usual the guards are."""
    cased: bool
    """Whether one detail is known from the start, for the crew to invoke."""
    in_order: bool
    """Whether the final task waits on another."""


_STEPS = (
    _Step({"Notice": -2, "Empathy": -1, "Fight": -1, "Athletics": -1}, cased=True, in_order=False),
    _Step({"Notice": -1}, cased=True, in_order=False),
    _Step({"Notice": -1}, cased=False, in_order=True),
    _Step({}, cased=False, in_order=True),
)
_LEVELS = 8
"""Points of Security, which start from a little below the crew's skill at their tasks."""
_FEWEST_TRIALS = 20
_TRIAL_DECISIONS = 3_500
"""A hardness is judged by as many games as take this many moves, since a large crew's games are far longer."""


class HeistDesigner(BoardDesigner):
    ready_made = sample.CREW
    hardest = _LEVELS * len(_STEPS) - 2
    plans = 2
    measure = "a clean getaway"
    win = Ending.CLEAN
    trial_games = 160
    round_noun = "exchange"

    def furnish(self, draft: Draft, hardness: int) -> None:
        theme, chooser = draft.theme, draft.chooser
        sheets = [draft.records.need(FateSheet, character.id) for character in draft.crew]
        level, step = hardness // len(_STEPS), _STEPS[hardness % len(_STEPS)]
        tasks = _tasks(draft, sheets, in_order=step.in_order)
        in_the_plan = [*tasks[: len(sheets) - 1], tasks[-1]]
        skill = sum(max(sheet.skill(task.skill) for sheet in sheets) for task in in_the_plan) // len(in_the_plan)
        # A large crew has more guards to meet, and more tasks to go wrong.
        lowest = skill - (4 if len(sheets) > len(self.ready_made) else 3)
        security = min(HIGHEST, max(0, lowest + level))
        rooms = [room for room in theme.rooms if room not in [task.zone for task in tasks]]
        zones = chooser.sample(rooms, MAX_PLAYERS)
        first, *others = chooser.sample(theme.details, 3)
        house = House(
            security,
            details=(Detail(first, known=step.cased), *map(Detail, others)),
            guard_skills={
                name: max(0, security - BELOW_SECURITY[name] + edge) for name, edge in step.guards_edge.items()
            },
            guard_aspects=tuple(chooser.sample(theme.guard_aspects, 2)),
            zones=tuple(zones),
            alarms=tuple(chooser.sample(theme.alarms, MAX_ALARMS)),
            suggestions=tuple(tasks),
            design=Design(theme.shape, chooser.randrange(10_000)),
            id=draft.site.id,
        )
        draft.records.save(house)
        for _ in sheets:
            draft.post_guard()

    def is_ready(self, records: Records, site: Site) -> bool:
        return records.get(House, site.id) is not None

    def open(self, records: Records, site: Site, crew: Sequence[Character]) -> HeistMatch:
        """A heist that is open there already lends its plan, and its board too if nobody has moved on it."""
        planned = [one.play for one in records.all(Heist) if one.site == site.id and not HeistMatch.is_over(one)]
        play = _fresh_start(planned[0], len(crew)) if planned else Play()
        match = HeistMatch(records, Heist(site.id, play, computer=(GM,)))
        for character in crew:
            match.add(character)
        if play.phase is Phase.PLANNING:
            match.apply(Move(Verb.LAY_OUT))
        match.apply(Move(Verb.BEGIN))
        match.game.events.clear()
        match.store()
        return match

    def chance(self, records: Records, site: Site, crew: Sequence[Character], seed: str) -> float:
        start, tally = self.open(records.copy(), site, crew), Tally()
        for game in range(self.trial_games):
            tally.add(simulate(start, [f"{seed} {game}"]))
            hopeless = tally.games >= _FEWEST_TRIALS // 2 and not tally.endings[self.win]
            if hopeless or (tally.games >= _FEWEST_TRIALS and tally.decisions >= _TRIAL_DECISIONS):
                break
        return tally.share(self.win)

    def furnish_sample(self, records: Records, site: Site) -> None:
        records.save(replace(sample.HOUSE, id=site.id))

    def set_security(self, records: Records, site: Site, security: int) -> bool:
        """The guards have the usual skills for it."""
        records.save(replace(records.need(House, site.id), security=security, guard_skills={}))
        return True


def _tasks(draft: Draft, crew: Sequence[FateSheet], *, in_order: bool) -> list[Suggestion]:
    """Enough for the largest crew, with those that suit this one first and the prize last."""
    jobs = [job for job in draft.theme.tasks if job.room != draft.prize.room]
    drawn = [_suggestion(job) for job in draft.chooser.sample(jobs, min(len(jobs), MAX_PLAYERS - 1))]
    prize = _suggestion(draft.prize)
    # Whoever is best at the final task has that to do, and so chooses last.
    tasks = suggestions.suiting(sorted(crew, key=lambda sheet: sheet.skill(prize.skill)), drawn)
    return [*tasks, replace(prize, after=tasks[0].zone) if in_order else prize]


def _suggestion(job: Job) -> Suggestion:
    return Suggestion(job.room, job.task, *_SKILLS[job.approach])


def _fresh_start(planned: Play, players: int) -> Play:
    old = planned.copy()
    if old.sample and old.players != players:
        return Play()
    if (old.phase is Phase.READY or old.sample) and old.players == players:
        return Play(
            Phase.READY,
            players,
            zones=old.zones,
            final=old.final,
            guards=old.guards,
            guards_seen=old.guards_seen,
            gm_fate_points=old.gm_fate_points,
            named=old.named,
        )
    tasks = [
        Suggestion(zone.name, task.text, task.skill, task.track, old.zones[task.after].name if task.after else "")
        for _, zone in sorted(enumerate(old.zones), key=lambda card: card[0] == old.final)
        if (task := zone.task)
    ]
    play = Play()
    suggestions.write(play, suggestions.choose(tasks, play, players))
    if old.final and len(play.zones) > 1:
        play.final = len(play.zones) - 1
    return play
