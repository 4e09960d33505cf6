"""The computer as a thief, on its turn."""

from collections.abc import Sequence

from bot.core.games import Choice
from bot.rules.heist.computer import reckoning, routes
from bot.rules.heist.computer.reckoning import LAST_EXCHANGE, chance
from bot.rules.heist.terms import ALERTED, OUTSIDE, Verb
from bot.rules.heist.view.seat import Job, Legal, Thief, TurnView, Watcher

_CAUTION = 6
"""How many exchanges a thief would wait rather than be seen for certain. It has halved by `_NERVE` exchanges."""
_NERVE = 16
_LINGERING = 2
"""In exchanges, the cost of staying idle under a guard's eye."""
_WORTH_A_RESCUE = 0.35
_WORTH_A_WITNESS = 0.7
"""The chance of success at which a task is tried in front of a guard. It falls as time goes by."""
_WITHIN_CALL = 2
"""Steps. Nobody comes from further off to help."""
_PATIENCE = 12
"""After so many exchanges a task is anyone's, since whoever is best at it may be a person with other ideas."""
_LAST_CHANCE = LAST_EXCHANGE + 15
_ENOUGH_INVOKES = 3


def take_turn(seen: TurnView, legal: Legal) -> Choice | None:
    return _Turn(seen, legal).choice()


class _Turn:
    def __init__(self, seen: TurnView, legal: Legal) -> None:
        self.seen = seen
        self.scene = seen.scene
        self.me = seen.me
        self.legal = legal
        self.present: list[Watcher] = []
        self.runners: list[Watcher] = []
        for guard in seen.scene.guards:
            if guard.zone == seen.me.zone:
                self.present.append(guard)
            if guard.mood is ALERTED:
                self.runners.append(guard)

    def choice(self) -> Choice | None:
        scene, me = self.scene, self.me
        if tidy := self.loose_end():
            return tidy
        if self.runners and not me.acted and not scene.sounded and (rescue := self.stop_the_alarm()):
            return rescue
        giving_up = bool(scene.jobs) and reckoning.is_hopeless(scene)
        doers = {} if giving_up else reckoning.share_out(scene)
        job = (self.own_job(doers) or self.job_to_help_with(doers)) if doers else None
        if job and job.zone == me.zone and not me.acted and (work := self.work(job, doers)):
            return work
        if not me.moved and (step := self.travel(job, giving_up=giving_up)):
            return step
        if not me.acted and not self.present and not giving_up and (deed := self.spare_action()):
            return deed
        return self.wait(job)

    @property
    def security(self) -> int:
        return reckoning.guess_security(self.scene)

    def do(self, verb: Verb, reason: str, target: int = 0, skill: str | None = None) -> Choice | None:
        """None if it is not legal."""
        move = self.legal.move(verb, target, skill)
        return Choice(move, reason) if move else None

    def loose_end(self) -> Choice | None:
        scene, me = self.scene, self.me
        if self.seen.authority_owed and (claims := self.legal.moves(Verb.AUTHORITY)):
            mine = [zone for zone, doer in reckoning.share_out(scene).items() if doer is me]
            ways_in = scene.floor.ways(OUTSIDE)
            claim = min(claims, key=lambda move: (move.target not in mine, len(ways_in[move.target])))
            return Choice(claim, "No guard can challenge you there, and you will have to go that way.")
        if scene.bodies and (disputes := self.legal.moves(Verb.NO_BODY)):
            return Choice(disputes[0], "A guard who finds a body is alerted, so ask the GM whether there need be one.")
        if scene.exchange >= _LAST_CHANCE and me.zone != OUTSIDE:
            return self.do(Verb.CONCEDE, "There is no way out, so give yourself up on your own terms.")
        return None

    # Guards.

    def stop_the_alarm(self) -> Choice | None:
        me, runners = self.me, self.runners
        for guard in runners:
            if guard.zone == me.zone:
                return self.face(guard)
        for guard in runners:
            within_reach = not me.moved and guard.zone in self.scene.floor.neighbours[me.zone]
            if within_reach and reckoning.best_against(me, guard, self.security)[0] > _WORTH_A_RESCUE:
                return self.do(Verb.WALK, "That alerted guard must be stopped before the alarm sounds.", guard.zone)
        return None

    def face(self, guard: Watcher) -> Choice | None:
        _, verb, skill = reckoning.best_against(self.me, guard, self.security)
        if verb is Verb.CALM:
            return self.do(verb, "Put this guard at ease now, or they will run for the alarm.", guard.number, skill)
        return self.do(verb, "Take this guard out now, or they will run for the alarm.", guard.number, skill)

    # Tasks.

    def own_job(self, doers: dict[int, Thief]) -> Job | None:
        """One that can be done now comes before one that waits, and then the nearest."""
        mine = [job for job in self.scene.jobs if doers[job.zone] is self.me]
        if len(mine) > 1:
            ways = self.scene.floor.ways(self.me.zone)
            mine.sort(key=lambda job: (job.after in doers, len(ways[job.zone])))
        return mine[0] if mine else None

    def job_to_help_with(self, doers: dict[int, Thief]) -> Job | None:
        scene, me = self.scene, self.me
        for job in scene.jobs:
            if job.after in doers or me.skills.get(job.skill, 0) < 1:
                continue
            if scene.exchange > _PATIENCE:
                return job
            if job.opposition is not None:
                near = len(scene.floor.ways(me.zone)[job.zone]) <= _WITHIN_CALL
                if near and _lead(job, doers[job.zone]) < 1:
                    return job
        return None

    def work(self, job: Job, doers: dict[int, Thief]) -> Choice | None:
        scene, me, doer = self.scene, self.me, doers[job.zone]
        if job.after in doers:
            return None
        if doer is not me and doer.zone == me.zone and not doer.acted:
            return self.do(Verb.HELP, "Your help adds 1 to their roll at this task.", doer.actor)
        if doer is not me and scene.exchange <= _PATIENCE:
            return None
        helpers = [one for one in scene.crew if one.helping == me.actor and one.skills.get(job.skill, 0) > 0]
        lead = _lead(job, me) + len(helpers) + 2 * scene.free_invokes
        if self.present and not scene.sounded and chance(lead - 1) < _WORTH_A_WITNESS - scene.exchange / LAST_EXCHANGE:
            return None
        skill = job.skill if self.legal.has_skill(job.skill) else _best_skill(me)
        return self.do(Verb.TASK, "Every task must be done before you leave, and you can try this one.", 0, skill)

    # Moving.

    def travel(self, job: Job | None, *, giving_up: bool) -> Choice | None:
        scene, me = self.scene, self.me
        goal = job.zone if job else OUTSIDE
        if me.zone == goal == OUTSIDE and not self.present:
            return None
        risk = 0 if scene.sounded else reckoning.chance_of_being_seen(me, self.security)
        caution = round(risk * _CAUTION * _NERVE / (_NERVE + scene.exchange))
        delays = routes.delays(scene.floor, scene.guards if caution else (), goal, caution)
        verb, zone = self.best_step(delays)
        if zone == me.zone:
            return None
        to_goal = scene.floor.ways(goal)
        if len(to_goal[zone]) >= len(to_goal[me.zone]):
            reason = "That keeps you out of the way of the patrols."
        elif job:
            reason = "That takes you toward the task that most needs you."
        elif giving_up:
            reason = "The job cannot be done now, so get out while you can."
        else:
            reason = "No task needs you now, so head Outside, where no patrol goes."
        return self.do(verb, reason, zone, "Athletics" if verb is Verb.DASH else None)

    def best_step(self, delays: Sequence[float]) -> tuple[Verb, int]:
        """A walk to where they are already means staying put."""
        me, floor = self.me, self.scene.floor
        blockers = [guard.zone for guard in self.runners if guard.zone not in me.authority] if self.runners else []
        blocked = me.zone in blockers
        staying = least = delays[me.zone]
        if self.present:
            # Whatever they came for, it is not being done, and a guard is about to look.
            staying = least = staying + _LINGERING
        best = Verb.WALK, me.zone
        for zone in () if blocked else floor.neighbours[me.zone]:
            if delays[zone] < least:
                least, best = delays[zone], (Verb.WALK, zone)
        if me.acted or (self.present and not blocked):
            return best
        athletics = me.skills.get("Athletics", 0)
        for zone, way in floor.dashes(me.zone, tuple(sorted(set(blockers)))).items():
            if delays[zone] < least:
                # A dash takes the action, so it is an exchange slower than it seems when it ends at a task.
                arriving = delays[zone] if zone == OUTSIDE or delays[zone] > 1 else 1
                odds = chance(athletics - len(way)) or (0.01 if blocked else 0)
                if (expected := odds * arriving + (1 - odds) * staying) < least:
                    least, best = expected, (Verb.DASH, zone)
        return best

    # With nothing better to do, and no guard to see it fail.

    def spare_action(self) -> Choice | None:
        scene, me = self.scene, self.me
        if scene.sounded:
            return None
        if me.zone in scene.bodies:
            return self.do(Verb.HIDE_BODY, "A guard who found this body would be alerted.", 0, "Deceive")
        if me.zone in scene.alarms:
            return self.do(Verb.DISARM, "With no guard here to see, it costs nothing to try.", 0, "Burglary")
        lead = max(me.skills.values(), default=0) - max(2, self.security) - scene.advantages_tried
        if lead > 0 and scene.free_invokes < _ENOUGH_INVOKES:
            reason = "You have an action to spare and good odds, and a free invoke helps anyone."
            return self.do(Verb.ADVANTAGE, reason, 0, _best_skill(me))
        return None

    def wait(self, job: Job | None) -> Choice | None:
        if self.me.acted:
            return self.do(Verb.PASS, "No step from here would leave you better placed.")
        if self.me.zone == OUTSIDE and not job:
            return self.do(Verb.PASS, "You are safe Outside, so wait for the others.")
        if self.present:
            return self.do(Verb.PASS, "Failing any roll here would alert the guard, so keep still.")
        return self.do(Verb.PASS, "Nothing more is worth the risk in this exchange.")


def _lead(job: Job, doer: Thief) -> int:
    """How far ahead they would be before the dice. A fate point counts 1, since some must be kept for the guards."""
    return doer.skills.get(job.skill, 0) + doer.fate_points - (job.opposition or 0)


def _best_skill(thief: Thief) -> str:
    return max(thief.skills, key=lambda name: thief.skills[name], default="Notice")
