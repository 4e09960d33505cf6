"""What one seat knows when the computer plays it: no more than its board and panel show, and without the words."""

from collections.abc import Mapping

from bot.core.views import View
from bot.rules.raid import shadows
from bot.rules.raid.distances import Walkways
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


class Leads(View, frozen=True):
    """Where a key that nobody has seen could be."""

    unsearched: tuple[Piece, ...]
    """The sentries who are down, and whose pockets nobody has been through."""
    unexplored: Bits
    standing: tuple[Piece, ...]


class Undertaking(View, frozen=True):
    """All that the crew's sharing out of work depends on. It is the same for most moves of a round."""

    ways: Walkways
    shade: Bits
    crew: tuple[Piece, ...]
    objectives: tuple[int, ...]
    ways_out: tuple[int, ...]
    keys: tuple[tuple[int, str], ...]
    locks: tuple[tuple[int, str], ...]
    traps: tuple[int, ...]
    can_pick: bool
    aware: bool
    leads: Leads | None
    """None until a lock has been found."""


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


class IntrudersOutlook(Outlook, frozen=True):
    undertaking: Undertaking
    question: Question | None
    about: int
    """The square of the action that raised the question."""
    eager: bool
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
    """The intruders', apart from any who sit out."""
    objectives_left: int
    aware: bool
    overdue: bool
    """The computer's intruders have had all the time that they could need."""
    sentries_turn_is_the_gms: bool
    """Nobody is left to play a sentry by hand."""


def see_as_intruder(whole: Game, known: Game, actor: int, *, eager: bool = False) -> IntrudersOutlook:
    """`known` is the raid as the intruders know it. Only what they have set eyes on comes from the whole."""
    play, figures, watch = known.play, known.play.figures, known.watch
    crew = tuple([_intruder(index, figures[index]) for index in known.side(intruders=True)])
    sentries = tuple([_sentry(index, figures[index]) for index in known.side(intruders=False)])
    locks = {door: key for door, key in play.locked.items() if known.knows(Measure.LOCK, door)}
    undertaking = Undertaking(
        ways=watch.ground.walkways,
        shade=watch.ground.shade,
        crew=crew,
        objectives=tuple(known.objectives_left()),
        ways_out=known.landmarks.ways_out,
        keys=tuple(sorted(play.keys.items())),
        locks=tuple(sorted(locks.items())),
        traps=tuple(known.known_traps()),
        can_pick=play.picking is not Picking.KEY,
        aware=play.aware,
        leads=Leads(_unsearched(whole, known), whole.unexplored, sentries) if locks else None,
    )
    prompt = play.prompts[0] if play.prompts else None
    return IntrudersOutlook(
        me=_intruder(actor, figures[actor]),
        seat=_seat(known, actor),
        intruders=crew,
        sentries=sentries,
        ground=watch.ground,
        watch=watch,
        objectives=undertaking.objectives,
        ways_out=undertaking.ways_out,
        locks=locks,
        round=play.round,
        aware=play.aware,
        undertaking=undertaking,
        question=prompt.question if prompt else None,
        about=prompt.target if prompt and prompt.question is Question.GIVE_UP else 0,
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
    )


def see_as_gm(game: Game, *, overdue: bool, sentries_turn_is_the_gms: bool) -> Standing:
    play = game.play
    return Standing(
        hits=tuple(Hit(index, one.character is not None, one.hits) for index, one in game.in_order() if one.hit),
        fates=frozenset(one.status for one in play.figures if one.intruder) - {Status.AWAY},
        objectives_left=len(game.objectives_left()),
        aware=play.aware,
        overdue=overdue,
        sentries_turn_is_the_gms=sentries_turn_is_the_gms,
    )


def _unsearched(whole: Game, known: Game) -> tuple[Piece, ...]:
    fallen = [(index, one) for index, one in known.in_order() if not one.intruder and one.status is Status.DOWN]
    return tuple(_sentry(index, one) for index, one in fallen if not whole.play.figures[index].searched)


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
