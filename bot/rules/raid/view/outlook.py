"""What one seat knows when the computer plays it: no more than its board and panel show, and without the words."""

from collections.abc import Mapping

from bot.core.views import View
from bot.rules.raid import shadows
from bot.rules.raid.game import Game
from bot.rules.raid.geometry import Ground
from bot.rules.raid.records import Figure
from bot.rules.raid.shadows import Bits
from bot.rules.raid.terms import Facing, Measure, Picking, Question, Sight, Skill, Status
from bot.rules.raid.watchers import Watchers


class Piece(View, frozen=True):
    """A figure. For a sentry out of the intruders' sight, it is only what its mark says."""

    label: int
    """What a move calls it. The order of the labels is a secret, so they are only ever matched."""
    spots: tuple[int, ...]
    hidden: bool = False
    keys: str = ""
    facing: Facing = Facing.NORTH
    asleep: bool = False
    light: bool = False
    in_sight: bool = True
    shove: int | None = None
    """How far a sentry can be shoved, if it can even be turned."""


class Seat(View, frozen=True):
    """What only the figure's own player knows."""

    action: bool
    movement: tuple[int, ...]
    """How far each decoy could still go in this turn."""
    speed: int
    subterfuge: int
    attack: int


class Outlook(View, frozen=True):
    me: Piece
    seat: Seat
    intruders: tuple[Piece, ...]
    sentries: tuple[Piece, ...]
    ground: Ground
    watch: Watchers
    objectives: tuple[int, ...]
    ways_out: tuple[int, ...]
    locks: Mapping[int, str]
    round: int
    aware: bool
    question: Question | None
    about: int = 0
    """The square of the action that raised the question."""
    keys: Mapping[int, str] = {}
    traps: tuple[int, ...] = ()
    unsearched: tuple[Piece, ...] = ()
    """The sentries who are down, and whose pockets nobody has been through."""
    can_pick: bool = False
    unexplored: Bits = 0
    eager: bool = False
    """The move is a hint or a turn for a person, who has not come to keep a lookout."""


class Hit(View, frozen=True):
    label: int
    on_a_character: bool
    number: int
    """How many the figure has taken, with this one."""


class Standing(View, frozen=True):
    """What the GM rules from."""

    hits: tuple[Hit, ...]
    fates: frozenset[Status]
    """The intruders'."""
    objectives_left: int
    aware: bool
    overdue: bool
    """The computer's intruders have had all the time that they could need."""
    sentries_turn_is_the_gms: bool
    """Nobody is left to play a sentry by hand."""


def see_as_intruder(whole: Game, known: Game, actor: int, *, eager: bool = False) -> Outlook:
    """`known` is the raid as the intruders know it. Only what they have set eyes on comes from the whole."""
    play, figures = known.play, known.play.figures
    crew = {index: _intruder(index, figures[index]) for index in known.side(intruders=True)}
    fallen = [index for index, one in enumerate(figures) if not one.intruder and one.status is Status.DOWN]
    unsearched = sorted((i for i in fallen if not whole.play.figures[i].searched), key=lambda i: figures[i].number)
    watch = known.watch
    prompt = play.prompts[0] if play.prompts else None
    return Outlook(
        me=crew.get(actor) or _intruder(actor, figures[actor]),
        seat=_seat(known, actor),
        intruders=tuple(crew.values()),
        sentries=tuple([_sentry(index, figures[index]) for index in known.side(intruders=False)]),
        ground=watch.ground,
        watch=watch,
        objectives=tuple(known.objectives_left()),
        ways_out=known.landmarks.ways_out,
        locks={door: key for door, key in play.locked.items() if known.knows(Measure.LOCK, door)},
        round=play.round,
        aware=play.aware,
        question=prompt.question if prompt else None,
        about=prompt.target if prompt and prompt.question is Question.GIVE_UP else 0,
        keys=dict(play.keys),
        traps=tuple(known.known_traps()),
        unsearched=tuple([_sentry(index, figures[index]) for index in unsearched]),
        can_pick=play.picking is not Picking.KEY,
        unexplored=whole.unexplored,
        eager=eager,
    )


def see_as_sentry(game: Game, actor: int) -> Outlook:
    """Ruling: unaware, it knows of no decoy. Aware, it knows of those that some sentry has a line to."""
    play, figures, ground = game.play, game.play.figures, game.ground
    in_line = 0
    if play.aware:
        for sentry in game.watchers():
            in_line |= ground.sight(sentry.spots[0])
    quarry = []
    for index in game.side(intruders=True):
        one = figures[index]
        if spots := tuple(spot for spot in one.spots if not one.hidden or shadows.has(in_line, spot)):
            quarry.append(Piece(index, spots, one.hidden))
    return Outlook(
        me=_sentry(actor, figures[actor], figures[actor].keys),
        seat=_seat(game, actor),
        intruders=tuple(quarry),
        sentries=tuple([_sentry(index, figures[index]) for index in game.side(intruders=False)]),
        ground=ground,
        watch=game.watch,
        objectives=tuple(game.objectives_left()),
        ways_out=game.landmarks.ways_out,
        locks=dict(play.locked),
        round=play.round,
        aware=play.aware,
        question=None,
    )


def see_as_gm(game: Game, *, overdue: bool, sentries_turn_is_the_gms: bool) -> Standing:
    play = game.play
    return Standing(
        hits=tuple(Hit(index, one.character is not None, one.hits) for index, one in game.in_order() if one.hit),
        fates=frozenset(one.status for one in play.figures if one.intruder),
        objectives_left=len(game.objectives_left()),
        aware=play.aware,
        overdue=overdue,
        sentries_turn_is_the_gms=sentries_turn_is_the_gms,
    )


def _intruder(index: int, figure: Figure) -> Piece:
    return Piece(index, tuple(figure.spots), figure.hidden, figure.keys)


def _sentry(index: int, figure: Figure, keys: str = "") -> Piece:
    return Piece(
        label=index,
        spots=(figure.spots[0],),
        keys=keys,
        facing=figure.facing,
        asleep=figure.asleep,
        light=figure.light,
        in_sight=figure.sight is Sight.SEEN,
        shove=sum(figure.movement) if figure.shovable else None,
    )


def _seat(game: Game, actor: int) -> Seat:
    figure, sheet = game.play.figures[actor], game.sheet(actor)
    speed = sheet.score(Skill.SPEED)
    movement = figure.movement or [speed if figure.action else 0] * len(figure.spots)
    return Seat(figure.action, tuple(movement), speed, sheet.score(Skill.SUBTERFUGE), sheet.score(Skill.ATTACK))
