"""What each actor may do now. The buttons, Run guards and the tests all choose from these lists.

A move's target is a zone, a guard's number, a member, or a place in a list. Its detail is, for a member's roll, the
skill's place on their sheet, and for a guard's order the zone or the member.
"""

from bot.core.games import GM, Move
from bot.rules.heist import layout, rolls
from bot.rules.heist.fate import SKILLS
from bot.rules.heist.game import Game
from bot.rules.heist.records import OUTSIDE, Guard, Heading, Mood, Phase, Verb

TAKEN_OUT = -1
"""The way of absorbing a hit that does not."""
MAX_DASH = 3

_CALMING = ("Deceive", "Rapport", "Provoke", "Stealth")
_ATTACKING = ("Fight", "Shoot", "Provoke")


def legal(game: Game, actor: int) -> list[Move]:
    """While a roll or a hit waits, the only moves are the answers of whoever it waits for. The first is the default."""
    play = game.play
    if play.hit:
        ways = [*range(len(rolls.absorptions(game, play.hit))), TAKEN_OUT]
        return [Move(Verb.ABSORB, actor, way) for way in ways] if actor == play.hit.member else []
    if play.roll:
        crew = rolls.awaited(game, play.roll) is not False
        if actor != (play.roll.member if crew else GM):
            return []
        verbs = [Verb.INVOKE, *[Verb.REROLL] * bool((play.roll.crew if crew else play.roll.house).faces)]
        offered = range(len(rolls.invokables(game, play.roll, crew=crew)))
        return [Move(Verb.STAND, actor), *(Move(verb, actor, index) for verb in verbs for index in offered)]
    if play.phase is Phase.OVER:
        return []
    if actor == GM:
        return _for_the_gm(game)
    return _for_a_member(game, actor) if actor in game.active() else []


def waiting_for(game: Game) -> list[int]:
    """Whose move it is."""
    play = game.play
    if play.roll or play.hit:
        return [actor for actor in (GM, *range(len(play.members))) if legal(game, actor)]
    if play.phase is Phase.LAYING_OUT:
        return [_placer(game)]
    if play.phase is Phase.OVER:
        return []
    return (game.yet_to_act() if play.phase is Phase.CREW and not game.finished() else []) or [GM]


def _placer(game: Game) -> int:
    """The GM put the first card down, and then takes turns with the players."""
    down, active = sum(zone.cell is not None for zone in game.play.zones), game.active()
    return active[down // 2 % len(active)] if down % 2 and active else GM


def _placements(game: Game, actor: int) -> list[Move]:
    if game.play.phase is not Phase.LAYING_OUT or _placer(game) != actor:
        return []
    return [
        Move(Verb.PLACE, actor, zone, list(Heading).index(side)) for zone, side in layout.open_cells(game.play).values()
    ]


def _for_the_gm(game: Game) -> list[Move]:
    play, moves = game.play, []
    if play.phase is Phase.PLANNING and 0 < len(game.active()) == len(play.zones) - 1:
        moves += [Move(Verb.LAY_OUT, GM, by_hand) for by_hand in (False, True)]
    elif play.phase is Phase.LAYING_OUT:
        moves += [Move(Verb.LAY_OUT), *_placements(game, GM)]
    elif play.phase is Phase.READY:
        moves.append(Move(Verb.BEGIN))
    elif play.phase in (Phase.CREW, Phase.GUARDS):
        moves += [Move(Verb.RUN, GM, skip_house) for skip_house in (False, True)] if game.active() else []
        moves += [order for guard in play.guards for order in orders(game, guard)]
        disputed = (index for index, body in enumerate(play.bodies) if body.disputed)
        moves += [Move(Verb.RULE_ON_BODY, GM, index, agreed) for index in disputed for agreed in (True, False)]
    return [*moves, Move(Verb.PROMPTS), Move(Verb.END)]


def orders(game: Game, guard: Guard) -> list[Move]:
    play, moves = game.play, []
    alerted = guard.mood is Mood.ALERTED
    if not guard.moved:
        ways = (zone for zone in layout.neighbours(play, guard.zone) if zone != OUTSIDE or guard.mood is not Mood.CALM)
        moves += [Move(Verb.PATROL, GM, guard.number, zone) for zone in ways]
    if not guard.acted:
        moves += [
            Move(Verb.STRIKE if alerted else Verb.DETECT, GM, guard.number, m) for m in game.targets_in(guard.zone)
        ]
        if alerted and not play.sounded and (guard.zone == OUTSIDE or play.zones[guard.zone].alarm):
            moves.append(Move(Verb.SOUND, GM, guard.number))
    return moves + [Move(Verb.HOLD, GM, guard.number)] * (not (guard.moved and guard.acted))


def _for_a_member(game: Game, actor: int) -> list[Move]:
    play, member = game.play, game.play.members[actor]
    if play.phase in (Phase.PLANNING, Phase.LAYING_OUT):
        return _placements(game, actor)
    free_zones = (zone for zone in range(1, len(play.zones)) if zone not in member.authority)
    moves = [Move(Verb.AUTHORITY, actor, zone) for zone in free_zones] if member.authority_owed else []
    if play.phase is Phase.CREW:
        blocked = game.blocker(member, member.zone) is not None
        if not member.moved and not blocked:
            moves += [Move(Verb.WALK, actor, zone) for zone in layout.neighbours(play, member.zone)]
        if not member.acted:
            moves += _actions(game, actor, blocked=blocked)
        moves += [
            Move(Verb.NO_BODY, actor, i) for i, body in enumerate(play.bodies) if body.by == actor and not body.disputed
        ]
    return moves + [Move(Verb.CONCEDE, actor)] * (play.phase is not Phase.READY)


def _actions(game: Game, actor: int, *, blocked: bool) -> list[Move]:
    play, member, skills = game.play, game.play.members[actor], game.sheets[actor].skill_names
    here, own_skills = play.zones[member.zone], skills[len(SKILLS) :]

    def using(verb: Verb, names: tuple[str, ...] | list[str], target: int = 0) -> list[Move]:
        return [Move(verb, actor, target, skills.index(name)) for name in names]

    moves = []
    earlier = play.zones[here.task.after].task if here.task and here.task.after is not None else None
    if here.task and not here.task.done and (earlier is None or earlier.done):
        moves += using(Verb.TASK, skills)
    for guard in game.guards_in(member.zone):
        moves += using(Verb.CALM, [*_CALMING, *own_skills], guard.number) if guard.mood is not Mood.CALM else []
        moves += using(Verb.ATTACK, [*_ATTACKING, *own_skills], guard.number)
    moves += using(Verb.DISARM, ["Burglary"]) if here.alarm else []
    moves += using(Verb.HIDE_BODY, skills) if any(body.zone == member.zone for body in play.bodies) else []
    if not member.moved:
        blockers = [zone for zone in range(len(play.zones)) if game.blocker(member, zone)]
        for zone, path in layout.paths(play, member.zone, blockers).items():
            moves += using(Verb.DASH, ["Athletics"], zone) if 2 - blocked <= len(path) <= MAX_DASH else []
    moves += [*using(Verb.ADVANTAGE, skills), *using(Verb.OVERCOME, skills)]
    moves += [
        Move(Verb.HELP, actor, i) for i in game.yet_to_act() if i != actor and play.members[i].zone == member.zone
    ]
    return [*moves, Move(Verb.PASS, actor)]
