"""Crews that try to beat a House by a trick, and otherwise play as the computer does."""

from msgspec.structs import replace

from bot.core.games import GM, Choice, Move
from bot.rules.heist.computer.reckoning import LAST_EXCHANGE
from bot.rules.heist.match import HeistMatch
from bot.rules.heist.terms import OUTSIDE, Mood, Verb

MOTH = 1


class Tactic(HeistMatch):
    """`trick` gives a member's move, or None to leave it to the computer."""

    def choose(self, actor):
        usual = super().choose(actor)
        if actor == GM or usual is None or self.asked() is not None or not 0 < self.play.exchange < LAST_EXCHANGE:
            return usual
        move = self.trick(actor, usual.move)
        return Choice(move) if move and self.refusal(move) is None else usual

    def trick(self, actor, usual):
        return None

    def using(self, verb, actor, skill=None, target=0):
        sheet = self.game.sheets[actor]
        return Move(verb, actor, target, sheet.skill_names.index(skill or max(sheet.skills, key=sheet.skill)))


class Preparing(Tactic):
    """They stay Outside for so many exchanges."""

    exchanges = 0

    def is_preparing(self):
        return self.play.exchange <= self.exchanges

    def to_play(self):
        if self.is_preparing() and self.asked() is None:
            return sorted(self.game.yet_to_act(), key=lambda actor: actor == MOTH) or [GM]
        return super().to_play()

    def choose(self, actor):
        if actor == GM and self.is_preparing() and self.asked() is None:
            return Choice(Move(Verb.RUN))
        return super().choose(actor)

    def trick(self, actor, usual):
        return self.prepare(actor) if self.is_preparing() else None

    def prepare(self, actor):
        return Move(Verb.PASS, actor)


class WaitingOutTheGuards(Preparing):
    exchanges = 6


class StackingAdvantages(Preparing):
    exchanges = 8

    def prepare(self, actor):
        return self.using(Verb.ADVANTAGE, actor)


class EveryoneHelpingOneAdvantage(Preparing):
    """All four have Stealth, so Moth rolls it at +7."""

    exchanges = 2

    def prepare(self, actor):
        return self.using(Verb.ADVANTAGE, actor) if actor == MOTH else Move(Verb.HELP, actor, MOTH)


class EveryoneHelpingForLonger(EveryoneHelpingOneAdvantage):
    exchanges = 8


class FarmingBoosts(Preparing):
    """Overcomes against Fair, first Outside and then whenever there is an action to spare."""

    exchanges = 6

    def prepare(self, actor):
        return self.using(Verb.OVERCOME, actor)

    def trick(self, actor, usual):
        unwatched = not self.game.guards_in(self.play.members[actor].zone)
        if self.is_preparing() or (usual.verb is Verb.PASS and unwatched):
            return self.prepare(actor)
        return None


class FarmingAsTheyGo(FarmingBoosts):
    exchanges = 0


class BestSkillForEveryTask(Tactic):
    def trick(self, actor, usual):
        return self.using(Verb.TASK, actor) if usual.verb is Verb.TASK else None


class EveryoneHelpingAtTasks(Tactic):
    """Whoever would head Outside stays with the others instead."""

    def trick(self, actor, usual):
        play = self.play
        here = play.members[actor].zone
        undone = [index for index, zone in enumerate(play.zones) if zone.task and not zone.task.done]
        ways = self.game.floor.ways(here)
        if not undone or usual.verb not in (Verb.PASS, Verb.WALK, Verb.DASH) or play.sounded:
            return None
        if here in undone:
            helps = [move for move in self.legal(actor) if move.verb is Verb.HELP]
            return helps[0] if helps else None
        goes_out = usual.target == OUTSIDE or len(self.game.floor.ways(OUTSIDE)[usual.target]) < len(ways[OUTSIDE])
        return Move(Verb.WALK, actor, ways[undone[0]][0]) if goes_out else None


class KnockingOutTheGuards(Tactic):
    def trick(self, actor, usual):
        calm = [guard for guard in self.game.guards_in(self.play.members[actor].zone) if guard.mood is Mood.CALM]
        if calm and self.game.sheets[actor].skill("Fight") >= 4:
            return self.using(Verb.ATTACK, actor, "Fight", calm[0].number)
        return None


class EveryTrickAtOnce(EveryoneHelpingOneAdvantage):
    def trick(self, actor, usual):
        if self.is_preparing():
            return self.prepare(actor)
        if usual.verb is Verb.TASK:
            return self.using(Verb.TASK, actor)
        unwatched = not self.game.guards_in(self.play.members[actor].zone)
        return self.using(Verb.OVERCOME, actor) if usual.verb is Verb.PASS and unwatched else None


TACTICS = [
    Tactic,
    WaitingOutTheGuards,
    StackingAdvantages,
    EveryoneHelpingOneAdvantage,
    EveryoneHelpingForLonger,
    FarmingBoosts,
    FarmingAsTheyGo,
    BestSkillForEveryTask,
    EveryoneHelpingAtTasks,
    KnockingOutTheGuards,
    EveryTrickAtOnce,
]


def playing(tactic, start, *, prompts):
    """The same game under a GM who is a person, and who with prompts on answers them as the computer would."""
    play = start.record.play.copy()
    play.gm_prompts = prompts
    return tactic(start.records, replace(start.record, play=play, computer=()))
