"""The board, the private panels and the one action that every move goes through."""

from collections.abc import Sequence
from dataclasses import replace

from bot.campaign import roster
from bot.core import UserError
from bot.core.games import GM, Move
from bot.core.records import Records
from bot.core.text import bold, escape, listed, plain
from bot.rules.raid import engine, geometry, intruding, moves
from bot.rules.raid.game import Happened
from bot.rules.raid.geometry import Facing
from bot.rules.raid.records import Measure, Raid, Verb
from bot.ui import Button, Card, Item, Menu, Nature, Picture, Style, Tone, Turn, action
from bot.ui.campaign import take_ready_made
from bot.ui.cards import MAX_ITEMS
from bot.ui.checks import chances
from bot.ui.games import Controls
from bot.ui.offload import offload
from cogs.raid import picture, seating, wording
from cogs.raid.seating import Job
from cogs.raid.view import View

_STALE = "The raid has moved on since that button was made, so nothing was done.\n"
_PARTS_OF_A_TURN = ("an action", "a snap (a quick check)", "a guard (to duck)")
_LEAVES = "leaves the zone"
# The selector keeps the diagonals from being shown as emoji, which the other four never are.
_PAD: tuple[dict[str, Facing | None], ...] = (
    {"↖\ufe0e": Facing.NORTH_WEST, "↑": Facing.NORTH, "↗\ufe0e": Facing.NORTH_EAST},
    {"←": Facing.WEST, "End turn": None, "→": Facing.EAST},
    {"↙\ufe0e": Facing.SOUTH_WEST, "↓": Facing.SOUTH, "↘\ufe0e": Facing.SOUTH_EAST},
)


def drawn(job: Job, *, for_gm: bool, state: str = "", moving: int | None = None) -> Picture:
    view, names = View.of(job.game, for_gm=for_gm), [job.name(i) for i in range(len(job.play.figures))]
    state = state or job.play.ending or f"{'AWARE · ' * job.play.aware}Round {job.play.round}"
    return Picture(
        picture.draw(view, job.title, state, names, moving),
        plain(" ".join([f"A map of {job.title}.", *_described(job, view)])),
    )


def _described(job: Job, view: View) -> list[str]:
    return [*(wording.figure(job, i, full=view.full) for i in range(len(job.play.figures))), *wording.features(view)]


def board(records: Records, raid: str) -> Card:
    job = Job(records, records.need(Raid, raid))
    view = View.of(job.game, for_gm=False)
    lines = (
        [wording.recap(job)]
        if job.play.ending
        else [f"### {bold(job.title)}", wording.status(job), *_described(job, view)]
    )
    lines += [f"A {edge} from {escape(name)}." for name, edge in job.game.edges]
    buttons = [Button("My turn", my_turn.route(raid), Style.MAIN), Button("Join", join.route(raid)), *_run(job)]
    buttons += [Button("Map in text", in_text.route(raid)), Button("GM", panel.route(raid, GM, 0))]
    return Card("\n".join(lines), [] if job.play.ending else buttons, picture=drawn(job, for_gm=False))


def _button(job: Job, move: Move, style: Style = Style.PLAIN) -> Button:
    return Button(wording.label(job, move), do.route(*job.step, str(move)), style)


def _run(job: Job) -> list[Button]:
    style = Style.MAIN if moves.waiting_for(job.game) == [GM] else Style.PLAIN
    return [_button(job, move, style) for move in moves.legal(job.game, GM) if move.verb is Verb.RUN]


def _shoving(job: Job, offered: Sequence[Move]) -> Controls:
    def items(verb: Verb) -> list[Item]:
        return [Item(wording.label(job, move), str(move)) for move in offered if move.verb is verb]

    return [
        *job.menu(pick, "Move the sentry…", items(Verb.SHOVE)),
        *job.menu(pick, "Turn the sentry…", items(Verb.TURN)),
    ]


def _answers(job: Job) -> Controls:
    offered = moves.legal(job.game, job.play.prompts[0].figure)
    buttons = [
        _button(job, move, Style.PLAIN if n else Style.MAIN)
        for n, move in enumerate(offered)
        if move.verb is Verb.ANSWER
    ]
    return [*buttons, *_shoving(job, offered)]


def destinations(job: Job, actor: int, spot: int, offered: Sequence[Move]) -> list[Item]:
    """Where one decoy can go, marked safe or seen. A menu shows only the first: landmarks, then the furthest safe."""
    game, found = job.game, []
    if not any(move.verb is Verb.GO and move.detail == spot for move in offered):
        return []
    intruder = job.play.figures[actor].intruder
    exposure = moves.exposure(game, actor, spot)
    goals = [square for square in game.chart.where("O") if square not in job.play.taken]
    for square, path in moves.routes(game, actor, spot).items():
        seen = intruder and moves.steps_seen(exposure, path) > 0
        landmark = _landmark(job, square, goals) if intruder else ""
        notes = ["seen" if seen else "safe"] * intruder + [landmark] * bool(landmark)
        notes += ["trap"] * game.knows(Measure.TRAP, square)
        notes += ["through a door"] * any(step in job.play.shut for step in path)
        item = Item(
            f"{geometry.name(square)}{': ' * bool(notes)}{', '.join(notes)}",
            str(Move(Verb.GO, actor, square, spot)),
            f"By {wording.squares(path)}",
        )
        wanted = not goals if landmark == _LEAVES else bool(landmark)
        found.append((not wanted, seen, -len(path), square, item))
    return [item for *_, item in sorted(found)]


def _landmark(job: Job, square: int, goals: Sequence[int]) -> str:
    if job.game.chart.marks[square] in "EX":
        return _LEAVES
    if square in job.play.keys:
        return "a key"
    return "by an objective" if any(job.game.ground.in_reach(square, goal) for goal in goals) else ""


def _figure_controls(job: Job, actor: int, spot: int, offered: Sequence[Move]) -> Controls:
    game, figure, exposure = job.game, job.play.figures[actor], moves.exposure(job.game, actor, spot)
    raid, controls = job.raid.id, Controls()
    for row, arrows in enumerate(_PAD if Move(Verb.DONE, actor) in offered else (), start=2):
        for arrow, facing in arrows.items():
            square = figure.spots[spot] + (facing.offset if facing is not None else 0)
            move = Move(Verb.DONE, actor) if facing is None else Move(Verb.GO, actor, square, spot)
            one_step = facing is None or (move in offered and square in game.ground.steps(figure.spots[spot]))
            seen = facing is not None and one_step and figure.intruder and exposure([square])
            style = Style.MAIN if facing is None else Style.DANGER if seen else Style.PLAIN
            out = facing is not None and one_step and figure.intruder and game.chart.marks[square] in "EX"
            controls.append(
                Button(
                    arrow + (" out" if out else " seen" * seen), do.route(*job.step, str(move)), style, row, one_step
                )
            )
    if len(figure.spots) > 1 and Move(Verb.DONE, actor) in offered:
        controls.append(Button("Other decoy", panel.route(raid, actor, 1 - spot), row=2))
    if any(move.verb is Verb.TURN for move in offered):
        controls.append(Button("Shove", shove_panel.route(raid), row=3))
    controls.append(Button("Refresh", panel.route(raid, actor, spot), row=4))
    rank = [
        Verb.OBJECTIVE,
        Verb.CHECK,
        Verb.TAKE,
        Verb.UNLOCK,
        Verb.VANISH,
        Verb.DOOR,
        Verb.SEARCH,
        Verb.SPOT,
        Verb.ATTACK,
        Verb.FACE,
        Verb.DISTRACT,
    ]
    actions = [m for verb in rank for m in offered if m.verb is verb and (verb is not Verb.DOOR or m.detail == spot)]
    items = [Item(wording.label(job, move), str(move), wording.odds(job, move)) for move in actions[:MAX_ITEMS]]
    return [
        *job.menu(pick, "Go to…", destinations(job, actor, spot, offered)),
        *job.menu(pick, "Act…", items),
        *controls,
    ]


def _gm_controls(job: Job, offered: Sequence[Move]) -> Controls:
    raid = job.raid.id
    figures = [Item(job.name(i), str(i)) for i in range(len(job.play.figures)) if moves.legal(job.game, i)]
    return [
        *[Menu("Play for…", play_for.route(raid), figures[:MAX_ITEMS])] * bool(figures),
        *job.menu(pick, "End the raid…", [Item(wording.label(job, m), str(m)) for m in offered if m.verb is Verb.END]),
        *_run(job),
        *_rulings(job),
        Button("Refresh", panel.route(raid, GM, 0)),
    ]


def _rulings(job: Job) -> list[Button]:
    return [_button(job, move) for move in moves.legal(job.game, GM) if move.verb is Verb.RULE][:4]


def show_panel(turn: Turn, job: Job, actor: int, spot: int = 0, lead: str = "") -> None:
    """Only what is legal now, beside the map as this person may see it."""
    play, moving = job.play, None
    if play.ending:
        turn.refresh(lead + wording.recap(job))
        return
    offered = moves.legal(job.game, actor)
    if actor == GM:
        lines = _described(job, View.of(job.game, for_gm=True))
    elif Move(Verb.DONE, actor) not in offered:
        lines, spot = [wording.figure(job, actor, full=True)], 0
    else:
        figure = play.figures[actor]
        spot = min(spot, len(figure.spots) - 1)
        moving = figure.spots[spot]
        left = [
            name for name, has in zip(_PARTS_OF_A_TURN, (figure.action, figure.snap, figure.guard), strict=True) if has
        ]
        left += [f"{figure.movement[spot]} movement"] if figure.movement else []
        lines = [
            wording.figure(job, actor, full=True),
            f"Moving from {geometry.name(moving)}. You have {listed(left) or 'nothing'} left.",
        ]
        if figure.hidden and figure.action:
            lines.append(
                f"-# Acting hidden takes a subterfuge snap: {chances(intruding.snap(job.game, actor).check.odds())}"
            )
    if play.prompts:
        controls = _answers(job) if job.may_move(turn.viewer, play.prompts[0].figure) else []
    else:
        controls = _gm_controls(job, offered) if actor == GM else _figure_controls(job, actor, spot, offered)
    text = lead + "\n".join([*lines, wording.status(job)])
    turn.refresh(Card(text, controls, Tone.SECRET, drawing=lambda: drawn(job, for_gm=turn.is_gm, moving=moving)))


def own_figure(turn: Turn, job: Job) -> int:
    """The caller's figure that is waited for, or else any of theirs. A GM's are those that no player has."""
    mine, waiting = job.played_by(turn.caller.user), moves.waiting_for(job.game)
    if not mine and not turn.is_gm:
        raise UserError("You are not in this raid. Press Join on its board.")
    due = [i for i in waiting if i in mine or (turn.is_gm and not ((c := job.character(i)) and c.owner))]
    return [*due, *mine, GM][0]


@action("raid.turn", Nature.READS)
async def my_turn(turn: Turn, raid: str) -> None:
    job = await seating.by_id(turn, raid)
    show_panel(turn, job, own_figure(turn, job))


@action("raid.panel", Nature.READS)
async def panel(turn: Turn, raid: str, actor: int, spot: int) -> None:
    job = await seating.by_id(turn, raid)
    show_panel(turn, job, job.require_say(turn.viewer, actor), spot)


@action("raid.for", Nature.READS, gm=True)
async def play_for(turn: Turn, raid: str) -> None:
    job = await seating.by_id(turn, raid)
    show_panel(turn, job, job.require_say(turn.viewer, int(turn.chosen[0])))


@action("raid.shove", Nature.READS)
async def shove_panel(turn: Turn, raid: str) -> None:
    """One sentry at a time, since each has a menu's worth of squares."""
    job = await seating.by_id(turn, raid)
    actor = next((i for i in job.game.side(intruders=True) if job.may_move(turn.viewer, i)), None)
    if actor is None:
        raise UserError("Only an intruder in this raid can shove a sentry.")
    if not (offered := [move for move in moves.legal(job.game, actor) if move.verb in (Verb.SHOVE, Verb.TURN)]):
        raise UserError("No sentry can be shoved now.")
    sentries = list(dict.fromkeys(move.target for move in offered))
    chosen = next((index for index in map(int, turn.chosen) if index in sentries), sentries[0])
    others = [Item(job.name(index), str(index), chosen=index == chosen) for index in sentries[:MAX_ITEMS]]
    controls = [
        *[Menu("Which sentry…", shove_panel.route(raid), others)] * (len(others) > 1),
        *_shoving(job, [m for m in offered if m.target == chosen]),
    ]
    card = Card(
        "A sentry that lost its check is yours to move and turn, until one of you next moves or acts.",
        [*controls, Button("Back", panel.route(raid, actor, 0))],
    )
    turn.refresh(replace(card, drawing=lambda: drawn(job, for_gm=turn.is_gm)))


@action("raid.text", Nature.READS)
async def in_text(turn: Turn, raid: str) -> None:
    job = await seating.by_id(turn, raid)
    view = View.of(job.game, for_gm=False)
    turn.reply("\n".join([*await offload(lambda: wording.grid(view), quick=True), *_described(job, view)]))


@action("raid.board", Nature.READS)
def bring_board(turn: Turn, raid: str) -> None:
    turn.bring_board(turn.records.need(Raid, raid))


@action("raid.join", Nature.CHANGES)
async def join(turn: Turn, raid: str) -> None:
    job = await seating.by_id(turn, raid)
    if job.play.ending:
        raise UserError("That raid is over.")
    entry = next((square for square in job.entries if str(square) in turn.chosen), None)
    if entry is None and len(job.entries) > 1:
        ways = [Item(f"{geometry.name(s)}: {'seen' if job.game.watched(s) else 'safe'}", str(s)) for s in job.entries]
        turn.reply(Card("There is more than one way in.", [Menu("Go in at…", join.route(raid), ways[:MAX_ITEMS])]))
        return
    newcomer = roster.active(turn.records, turn.caller.user) is None
    character = take_ready_made(turn) if newcomer else turn.acting(None)
    job = await seating.by_id(turn, raid)
    if not (newcomer and job.played_by(turn.caller.user)):
        job.join(character, entry)
        job.save()
    tell_the_table(turn, job, moves.waiting_for(job.game), f"{turn.playing(character)} joins the raid.")


@action("raid.pick", Nature.CHANGES)
async def pick(turn: Turn, raid: str, stamp: str, _menu: str) -> None:
    await _do(turn, raid, stamp, turn.chosen[0])


@action("raid.do", Nature.CHANGES)
async def do(turn: Turn, raid: str, stamp: str, move: str) -> None:
    await _do(turn, raid, stamp, move)


async def _do(turn: Turn, raid: str, stamp: str, code: str) -> None:
    job, move = await seating.by_id(turn, raid), Move.parse(code, Verb)
    job.require_say(turn.viewer, move.actor)
    if stamp != job.step[1]:
        show_panel(turn, job, move.actor, lead=_STALE)
    else:
        make(turn, job, move, with_panel=turn.pressed_in_private)


def make(turn: Turn, job: Job, move: Move, *, with_panel: bool = True) -> None:
    before = moves.waiting_for(job.game)
    engine.apply(job.game, move)
    job.save()
    if with_panel:
        actor = own_figure(turn, job) if move.verb in (Verb.DONE, Verb.RUN) else move.actor
        show_panel(turn, job, actor, _next_to_move(job, move))
    # A quiet step only moves a token on the board.
    quiet = all(event.what in (Happened.MOVED, Happened.TURNED) for event in job.game.events)
    if not (with_panel and quiet and set(moves.waiting_for(job.game)) <= set(before)):
        tell_the_table(turn, job, before)
    else:
        turn.sum_up("\n".join(wording.tell(job, event, for_gm=False) for event in job.game.events))


def _next_to_move(job: Job, move: Move) -> int:
    """The decoy that has just moved, until it can go no further and the other can."""
    if move.verb not in (Verb.GO, Verb.DOOR):
        return 0
    left = job.play.figures[move.actor].movement
    return 1 - move.detail if len(left) > 1 and left[1 - move.detail] and not left[move.detail] else move.detail


def tell_the_table(turn: Turn, job: Job, waited_for: Sequence[int], lead: str = "") -> None:
    game, raid = job.game, job.raid.id
    status = [] if job.play.ending else [f"-# {wording.status(job)}"]
    text, secret = (
        "\n".join(filter(None, [lead, *(wording.tell(job, e, for_gm=gm) for e in game.events), *status]))
        for gm in (False, True)
    )
    waiting = moves.waiting_for(game)
    outwitted = any(
        e.what in (Happened.CHECKED, Happened.TURNED) and job.play.figures[e.figure].shovable for e in game.events
    )
    controls: Controls = [
        *(_run(job) if waiting == [GM] else []),
        Button("My turn", my_turn.route(raid)),
        *[Button("Shove", shove_panel.route(raid))] * outwitted,
        Button("Board", bring_board.route(raid)),
    ]
    controls = [] if job.play.ending else _answers(job) if job.play.prompts else [*controls, *_rulings(job)]
    fresh = any(event.what is Happened.ROUND for event in game.events)
    called = [job.character(actor) for actor in waiting if fresh or job.play.prompts or actor not in waited_for]
    called += [None] * any(event.what in (Happened.HIT, Happened.EXCHANGE, Happened.TRAPPED) for event in game.events)
    tone = Tone.BAD if any(event.what is Happened.REVEALED for event in game.events) else Tone.PLAIN
    turn.narrate(Card(text, controls, tone, turn.players_of(called)), secret)
    if fresh and turn.entry.channel == turn.caller.channel:
        turn.bring_board(job.raid)
