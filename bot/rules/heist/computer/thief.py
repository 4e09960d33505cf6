"""The computer as a thief, on its turn."""

from bot.core.games import Choice, Move
from bot.rules.heist.computer.reckoning import (
    LAST_EXCHANGE,
    Legal,
    chance,
    chance_of_being_seen,
    guess_security,
    is_hopeless,
    opposed_chance,
    share_out,
    watched_zones,
)
from bot.rules.heist.terms import MAX_DASH, MILD, OUTSIDE, Mood, Verb
from bot.rules.heist.view.seat import Job, Thief, TurnView, Watcher

P = {
    "time": 0.04,
    "impatience": 0.006,
    "later": 0.6,
    "helpgap": 0,
    "adv": 1,
    "rescue": 0.35,
    "wait": 0.75,
    "near": 2,
    "advcap": 3,
    "dash": 1,
}
_PATIENCE = 12
"""After so many exchanges a task is anyone's, since whoever is best at it may be a person with other ideas."""
_LAST_CHANCE = LAST_EXCHANGE + 20


def take_turn(seen: TurnView, legal: Legal) -> Choice | None:
    return _Turn(seen, seen.me, legal).choice() if seen.me else None


class _Turn:
    def __init__(self, seen: TurnView, me: Thief, legal: Legal) -> None:
        self.seen = seen
        self.scene = seen.scene
        self.me = me
        self.legal = legal
        self.security = guess_security(seen.scene)
        self.present = [guard for guard in seen.scene.guards if guard.zone == me.zone]

    def choice(self) -> Choice | None:
        scene, me = self.scene, self.me
        if tidy := self.loose_end():
            return tidy
        if not me.acted and not scene.sounded and (rescue := self.stop_the_alarm()):
            return rescue
        giving_up = is_hopeless(scene)
        doers = {} if giving_up else share_out(scene)
        job = self.own_job(doers) or self.job_to_help_with(doers)
        if job and job.zone == me.zone and not me.acted and (work := self.work(job, doers[job.zone])):
            return work
        if not me.moved and (step := self.travel(job, giving_up=giving_up)):
            return step
        if not me.acted and not giving_up and (deed := self.spare_action(doers)):
            return deed
        return self.wait(job)

    def first(self, verb: Verb, reason: str, target: int = 0, skill: str | None = None) -> Choice | None:
        """The move, if it is legal."""
        names = self.seen.skill_names
        move = Move(verb, self.me.actor, target, names.index(skill) if skill else 0)
        return Choice(move, reason) if move in self.legal(verb) else None

    def loose_end(self) -> Choice | None:
        scene, me = self.scene, self.me
        if self.seen.authority_owed and (claims := self.legal(Verb.AUTHORITY)):
            mine = [zone for zone, doer in share_out(scene).items() if doer is me]
            claim = min(claims, key=lambda move: (move.target not in mine, len(scene.floor.ways(OUTSIDE)[move.target])))
            return Choice(claim, "No guard can challenge you there, and you will have to go that way.")
        if scene.bodies and (disputes := self.legal(Verb.NO_BODY)):
            return Choice(disputes[0], "A guard who finds a body is alerted, so ask the GM whether there need be one.")
        if scene.exchange >= _LAST_CHANCE and me.zone != OUTSIDE:
            return self.first(Verb.CONCEDE, "There is no way out, so give yourself up on your own terms.")
        return None

    # Guards.

    def stop_the_alarm(self) -> Choice | None:
        me, ways = self.me, self.scene.floor.ways(self.me.zone)
        alerted = [guard for guard in self.scene.guards if guard.mood is Mood.ALERTED and guard.zone in ways]
        for guard in sorted(alerted, key=lambda guard: len(ways[guard.zone])):
            odds, verb, skill = self.best_against(me, guard)
            if guard.zone == me.zone:
                return self.face(guard, odds, verb, skill)
            if len(ways[guard.zone]) == 1 and not me.moved and odds > P["rescue"]:
                return self.first(Verb.WALK, "That alerted guard must be stopped before the alarm sounds.", guard.zone)
        return None

    def face(self, guard: Watcher, odds: float, verb: Verb, skill: str) -> Choice | None:
        if verb is Verb.CALM:
            return self.first(verb, "Calm this guard now, or they will run for the alarm.", guard.number, skill)
        return self.first(verb, "Take this guard out now, or they will run for the alarm.", guard.number, skill)

    def best_against(self, thief: Thief, guard: Watcher) -> tuple[float, Verb, str]:
        """The likeliest way for someone to deal with a guard, who is taken to have the usual skills."""
        edge = min(thief.fate_points, 2) - self.security
        blow = 1 if guard.hurt else MILD + 1
        leads = [
            (thief.skills.get(skill, 0) + ease, verb, skill)
            for verb, skill, ease in (
                (Verb.CALM, "Deceive", 2),
                (Verb.CALM, "Rapport", 2),
                (Verb.CALM, "Provoke", 2),
                (Verb.CALM, "Stealth", 0),
                (Verb.ATTACK, "Fight", 1 - blow),
                (Verb.ATTACK, "Shoot", 1 - blow),
            )
        ]
        lead, verb, skill = max(leads, key=lambda option: option[0])
        return opposed_chance(lead + edge), verb, skill

    # Tasks.

    def own_job(self, doers: dict[int, Thief]) -> Job | None:
        """One that can be done now comes before one that waits, and then the nearest."""
        scene, me = self.scene, self.me
        mine = [job for job in scene.jobs if doers.get(job.zone) is me]
        if len(mine) > 1:
            ways = scene.floor.ways(me.zone)
            mine.sort(key=lambda job: (job.after in doers, len(ways[job.zone])))
        return mine[0] if mine else None

    def job_to_help_with(self, doers: dict[int, Thief]) -> Job | None:
        scene, me = self.scene, self.me
        for job in scene.jobs:
            if job.zone in doers and job.after not in doers:
                if scene.exchange > _PATIENCE:
                    return job
                hard = job.opposition is not None and self.lead(job, doers[job.zone]) < P["helpgap"]
                near = len(scene.floor.ways(me.zone)[job.zone]) <= P["near"]
                if hard and near and me.skills.get(job.skill, 0) > 0:
                    return job
        return None

    def lead(self, job: Job, doer: Thief) -> int:
        """How far ahead they would be before the dice, with their fate points in mind."""
        opposition = self.security if job.opposition is None else job.opposition
        return doer.skills.get(job.skill, 0) + doer.fate_points - opposition

    def work(self, job: Job, doer: Thief) -> Choice | None:
        me = self.me
        if any(other.zone == job.after for other in self.scene.jobs):
            return None
        if doer is not me and doer.zone == me.zone:
            if me.skills.get(job.skill, 0) > 0:
                return self.first(Verb.HELP, "Your help adds 1 to their roll at this task.", doer.actor)
            return None
        if doer is not me and self.scene.exchange <= _PATIENCE:
            return None
        helpers = [one for one in self.scene.crew if one.helping == me.actor and one.skills.get(job.skill, 0) > 0]
        lead = self.lead(job, me) + len(helpers) + min(me.fate_points, 2) + 2 * self.scene.free_invokes
        if self.present and chance(lead - 1) < P["wait"] - self.scene.exchange * 0.04 and not self.scene.sounded:
            return None
        skill = job.skill if job.skill in self.seen.skill_names else self.best_skill()
        return self.first(Verb.TASK, "This task is yours, and every task must be done before you leave.", 0, skill)

    def best_skill(self) -> str:
        skills = self.me.skills
        return max(skills, key=lambda name: skills[name], default="Notice")

    # Moving.

    def travel(self, job: Job | None, *, giving_up: bool) -> Choice | None:
        scene, me, floor = self.scene, self.me, self.scene.floor
        goal = job.zone if job else OUTSIDE
        if me.zone == goal == OUTSIDE and not self.present:
            return None
        soon, later = watched_zones(scene)
        risk = chance_of_being_seen(me, self.security)
        time = P["time"] + P["impatience"] * scene.exchange + (1 if scene.sounded else 0)
        to_goal = floor.ways(goal)

        def cost(zone: int) -> float:
            now = 0 if zone in me.authority else soon.count(zone)
            ahead = [
                time * len(to_goal[there]) + P["later"] * risk * later.count(there)
                for there in (zone, *floor.neighbours[zone])
            ]
            return risk * now + min(ahead) + time * len(to_goal[zone]) / 2

        staying = cost(me.zone)
        blocked = me.zone not in me.authority and any(guard.mood is Mood.ALERTED for guard in self.present)
        options = [] if blocked else [(cost(zone), Verb.WALK, zone) for zone in floor.neighbours[me.zone]]
        if not me.acted and (blocked or not self.present) and P["dash"]:
            athletics = me.skills.get("Athletics", 0)
            for zone, way in floor.ways(me.zone).items():
                if 2 - blocked <= len(way) <= MAX_DASH and len(to_goal[zone]) < len(to_goal[me.zone]):
                    odds = chance(athletics - len(way))
                    if odds > 0.3 or blocked:
                        options.append((odds * cost(zone) + (1 - odds) * staying - 0.001 * blocked, Verb.DASH, zone))
        for price, verb, zone in sorted(options):
            if price >= staying:
                break
            if len(to_goal[zone]) >= len(to_goal[me.zone]):
                reason = "That keeps you out of the way of the patrols."
            elif job:
                reason = "That takes you toward the task that most needs you."
            elif giving_up:
                reason = "The job cannot be done now, so get out while you can."
            else:
                reason = "No task needs you now, so head Outside, where no patrol goes."
            if choice := self.first(verb, reason, zone, "Athletics" if verb is Verb.DASH else None):
                return choice
        return None

    # With nothing better to do.

    def spare_action(self, doers: dict[int, Thief]) -> Choice | None:
        scene, me = self.scene, self.me
        if self.present or scene.sounded:
            return None
        skill = self.best_skill()
        lead = me.skills.get(skill, 0) - max(2, self.security)
        if me.zone in scene.bodies:
            return self.first(Verb.HIDE_BODY, "A guard who found this body would be alerted.", 0, skill)
        if me.zone in scene.alarms:
            return self.first(Verb.DISARM, "With no guard here to see, it costs nothing to try.", 0, "Burglary")
        if lead >= P["adv"] and scene.free_invokes < P["advcap"]:
            return self.first(Verb.ADVANTAGE, "You have an action to spare, and a free invoke helps anyone.", 0, skill)
        return None

    def wait(self, job: Job | None) -> Choice | None:
        if self.me.zone == OUTSIDE and not job:
            return self.first(Verb.PASS, "You are safe Outside, so wait for the others.")
        if self.present and not self.me.acted:
            return self.first(Verb.PASS, "Failing any roll here would alert the guard, so keep still.")
        return self.first(Verb.PASS, "There is nothing more that is worth the risk in this exchange.")
