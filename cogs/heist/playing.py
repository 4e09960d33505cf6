"""The board, the private panels and the one action that every move goes through."""

from collections.abc import Sequence
from itertools import groupby

from bot.campaign import roster
from bot.core import UserError
from bot.core.games import GM, Move
from bot.core.names import MAX_NAME
from bot.core.records import Records
from bot.core.text import bold, escape, listed, plain
from bot.core.world import Character
from bot.rules.heist import engine, fate, layout, moves, staging
from bot.rules.heist.game import Happened
from bot.rules.heist.records import Heist, Phase, Status, Verb
from bot.ui import Button, Card, Field, Form, Item, Menu, Nature, Picture, Style, Tone, Turn, action
from bot.ui.campaign import take_ready_made
from bot.ui.cards import MAX_ITEMS
from bot.ui.games import Controls
from cogs.heist import picture, seating, wording
from cogs.heist.seating import Job

_STALE = "The heist has moved on since that button was made, so nothing was done.\n"
_LOOKED_OVER = (Verb.CONCEDE, Verb.END)


def board(records: Records, heist: str) -> Card:
    job = Job(records, records.need(Heist, heist))
    play = job.play
    crew = [wording.member(job, index) for index, member in enumerate(play.members) if member.character]
    heading = wording.recap(job) if play.ending else f"### {bold(job.title)}\n{_status(job)}"
    text = "\n".join([heading, *wording.zones(job, with_ways=False), *crew, *wording.aspects(job)])
    buttons = [Button("My turn", my_turn.route(heist), Style.MAIN), Button("Join", join.route(heist))]
    buttons += [*_gms_next_step(job), Button("Map in text", in_text.route(heist)), Button("GM", gm_panel.route(heist))]
    return Card(
        text,
        [] if play.ending else buttons,
        picture=Picture(picture.draw(job), plain("\n".join([heading, *wording.zones(job)]))),
    )


def _status(job: Job) -> str:
    play, waiting = job.play, listed(bold(job.name(actor)) for actor in moves.waiting_for(job.game))
    if play.phase is Phase.PLANNING:
        tasks, crew = len(play.zones) - 1, len(job.game.active())
        return f"Press **Join**, `/heist case` the House, and write one `/heist task` each: {tasks} of {crew} so far."
    if play.phase is Phase.LAYING_OUT:
        return f"{waiting} places {bold(play.zones[layout.unplaced(play)[0]].name)}."
    if play.phase is Phase.READY:
        return "The cards are down. The GM can swap and rename them, and then **Begin**."
    if all(member.status is Status.BENCHED for member in play.members):
        return "Press **Join** to take a character."
    if play.hit or play.roll:
        return f"{waiting} {'chooses how to take the hit' if play.hit else 'can still invoke'}."
    if job.game.finished():
        return f"That is the job: **{job.game.ending()}**, once the GM ends it."
    return f"{'**The alarm has sounded.** ' * play.sounded}Exchange {play.exchange}. Waiting for: {waiting}."


def _button(job: Job, move: Move, style: Style = Style.PLAIN) -> Button:
    return Button(wording.label(job, move), do.route(*job.step, str(move)), style)


def _items(job: Job, offered: Sequence[Move], *verbs: Verb) -> list[Item]:
    return [Item(wording.label(job, move), str(move)) for move in offered if move.verb in verbs]


def _gms_next_step(job: Job) -> list[Button]:
    """The one press that moves things on."""
    offered = moves.legal(job.game, GM)
    wanted = (Verb.END,) if job.play.exchange and job.game.finished() else (Verb.LAY_OUT, Verb.BEGIN, Verb.RUN)
    style = Style.MAIN if moves.waiting_for(job.game) == [GM] else Style.PLAIN
    return [_button(job, move, style) for move in offered if move.verb in wanted][:1]


def _answers(job: Job) -> Controls:
    """The choices of whoever a roll or a hit is waiting for. A GM can press them too."""
    offered = [move for actor in moves.waiting_for(job.game) for move in moves.legal(job.game, actor)]
    return [
        *(
            _button(job, move, Style.PLAIN if n else Style.MAIN)
            for n, move in enumerate(offered)
            if move.verb in (Verb.STAND, Verb.ABSORB)
        ),
        *job.menu(pick, "Invoke for +2…", _items(job, offered, Verb.INVOKE)),
        *job.menu(pick, "Reroll by invoking…", _items(job, offered, Verb.REROLL)),
    ]


def _by_skill(job: Job, group: Sequence[Move]) -> list[Move]:
    """A task's own skill first, and otherwise the best."""
    sheet, task = job.game.sheets[group[0].actor], job.play.zones[job.play.members[group[0].actor].zone].task
    usual = {Verb.TASK: task.skill if task else "", Verb.HIDE_BODY: "Deceive"}.get(Verb(group[0].verb))
    return sorted(
        group, key=lambda m: (sheet.skill_names[m.detail] != usual, -sheet.skill(sheet.skill_names[m.detail]))
    )


def _member_controls(job: Job, actor: int, *, for_gm: bool) -> Controls:
    offered = moves.legal(job.game, actor)
    buttons: Controls = []
    others = []
    for (verb, _), moved in groupby(offered, key=lambda move: (move.verb, move.target)):
        group = list(moved)
        group = _by_skill(job, group) if verb in engine.ROLLED else group
        if verb in (Verb.TASK, Verb.DISARM):
            buttons.append(_button(job, group[0], Style.MAIN))
        if verb in engine.ROLLED and len(group) > 1:
            name = "The task, with another skill" if verb is Verb.TASK else wording.label(job, group[0])
            others.append(Item(name, f"?{group[0]}"))
        elif verb in (Verb.HELP, Verb.NO_BODY, Verb.CONCEDE):
            others.append(Item(wording.label(job, group[0]), str(group[0])))
    ways = [
        Item(wording.label(job, move), str(move), _ahead(job, move.target))
        for move in offered
        if move.verb is Verb.WALK
    ]
    ways += [
        Item(wording.label(job, m), str(m), wording.odds(job, m, for_gm=for_gm)) for m in offered if m.verb is Verb.DASH
    ]
    buttons += [_button(job, move) for move in offered if move.verb is Verb.PASS]
    return [
        *job.menu(pick, "Move…", ways),
        *job.menu(pick, "Do something else…", [*others[: MAX_ITEMS - 1], *others[MAX_ITEMS - 1 :][-1:]]),
        *job.menu(pick, "Claim authority…", _items(job, offered, Verb.AUTHORITY)),
        *job.menu(pick, "Place the card…", _items(job, offered, Verb.PLACE)),
        *buttons,
    ]


def _ahead(job: Job, zone: int) -> str:
    there = job.play.zones[zone]
    facts = [there.task.text] if there.task and not there.task.done else []
    return " · ".join(
        [*(f"Guard {guard.number}" for guard in job.game.guards_in(zone)), *facts, *filter(None, [there.alarm])]
    )


def _orders(job: Job, offered: Sequence[Move]) -> Controls:
    if len(orders := _items(job, offered, *engine.ORDERS)) <= MAX_ITEMS:
        return job.menu(pick, "Give a guard an order…", orders)
    idle = dict.fromkeys(move.target for move in offered if move.verb in engine.ORDERS)
    guards = [Item(f"Guard {number}", str(number)) for number in idle]
    return [Menu("Give a guard an order…", guards_orders.route(job.heist.id), guards[:MAX_ITEMS])]


def _gm_controls(job: Job) -> Controls:
    play, offered = job.play, moves.legal(job.game, GM)
    cards = [Item(zone.name, str(index)) for index, zone in enumerate(play.zones) if zone.cell]
    controls = [
        *job.menu(pick, "Place the card…", _items(job, offered, Verb.PLACE)),
        *_orders(job, offered),
    ]
    if play.phase is Phase.READY:
        controls += [
            Menu("Swap two cards…", swap.route(job.heist.id), cards, exactly=2),
            Menu("Rename…", rename.route(job.heist.id), cards),
        ]
    members = [Item(job.name(index), str(index)) for index in job.game.active() if moves.legal(job.game, index)]
    controls += [Menu("Play for…", play_for.route(job.heist.id), members)] * bool(members)
    controls += job.menu(pick, "Rule on a body…", _items(job, offered, Verb.RULE_ON_BODY))
    plain_verbs = (Verb.LAY_OUT, Verb.BEGIN, Verb.RUN, Verb.PROMPTS, Verb.END)
    return controls + [
        _button(job, move, Style.PLAIN if n else Style.MAIN)
        for n, move in enumerate(offered)
        if move.verb in plain_verbs
    ]


def show_panel(turn: Turn, job: Job, actor: int, lead: str = "") -> None:
    """Only what is legal now, for one member or for the GM."""
    play, house = job.play, job.game.house
    if play.ending:
        turn.refresh(lead + wording.recap(job))
        return
    if actor == GM:
        lines = [
            f"Security {fate.rung(house.security)} · {play.gm_fate_points} fate points",
            wording.guard_skills(house),
        ]
        lines += [] if play.exchange else wording.too_hard(house, [job.game.sheets[i] for i in job.game.active()])
    else:
        lines = [wording.member(job, actor), *wording.zone_line(job, play.members[actor].zone)]
        task = [move for move in moves.legal(job.game, actor) if move.verb is Verb.TASK]
        lines += [f"-# {escape(wording.odds(job, _by_skill(job, task)[0], for_gm=False))}"] if task else []
    if play.roll or play.hit:
        mine = any(job.may_move(turn.viewer, waited) for waited in moves.waiting_for(job.game))
        controls = _answers(job) if mine else []
    else:
        controls = _gm_controls(job) if actor == GM else _member_controls(job, actor, for_gm=turn.is_gm)
    again = gm_panel.route(job.heist.id) if actor == GM else my_turn.route(job.heist.id)
    turn.refresh(Card(lead + "\n".join([*lines, _status(job)]), [*controls, Button("Refresh", again)], Tone.SECRET))


def _own_seat(turn: Turn, job: Job) -> int:
    mine = job.played_by(turn.caller.user)
    if not mine and not turn.is_gm:
        raise UserError("You are not in this heist. Press Join on its board.")
    waited = [member for member in mine if member in moves.waiting_for(job.game)]
    return [*waited, *[GM] * turn.is_gm, *mine][0]


@action("heist.turn", Nature.READS)
async def my_turn(turn: Turn, heist: str) -> None:
    job = await seating.by_id(turn, heist)
    show_panel(turn, job, _own_seat(turn, job))


@action("heist.gm", Nature.READS, gm=True)
async def gm_panel(turn: Turn, heist: str) -> None:
    show_panel(turn, await seating.by_id(turn, heist), GM)


@action("heist.for", Nature.READS, gm=True)
async def play_for(turn: Turn, heist: str) -> None:
    job = await seating.by_id(turn, heist)
    show_panel(turn, job, job.require_say(turn.viewer, int(turn.chosen[0])))


@action("heist.text", Nature.READS)
async def in_text(turn: Turn, heist: str) -> None:
    turn.reply("\n".join(wording.zones(await seating.by_id(turn, heist))) or "There are no cards yet.")


@action("heist.orders", Nature.READS, gm=True)
async def guards_orders(turn: Turn, heist: str) -> None:
    """One guard at a time, for when all their orders would not fit a menu."""
    job, number = await seating.by_id(turn, heist), int(turn.chosen[0])
    theirs = _items(job, [move for move in moves.legal(job.game, GM) if move.target == number], *engine.ORDERS)
    controls = [*job.menu(pick, "Give the order…", theirs), Button("Back", gm_panel.route(heist))]
    turn.refresh(Card(f"Guard {number} {'awaits orders' if theirs else 'can do nothing now'}.", controls, Tone.SECRET))


@action("heist.board", Nature.READS)
def bring_board(turn: Turn, heist: str) -> None:
    turn.bring_board(turn.records.need(Heist, heist))


@action("heist.join", Nature.CHANGES)
async def join(turn: Turn, heist: str) -> None:
    job = await seating.by_id(turn, heist)
    if job.play.ending:
        raise UserError("That heist is over.")
    character = roster.active(turn.records, turn.caller.user)
    if character is None or _must_borrow(turn, job, character):
        character = take_ready_made(turn)
        job = await seating.by_id(turn, heist)
        if staging.member_of(job.play, character) is not None:
            turn.post(f"{turn.who} joins as {bold(character.name)}.", turn.entry.channel)
            return
    index = staging.member_of(job.play, character)
    if index is not None and job.play.members[index].status is Status.BENCHED and not turn.is_gm:
        raise UserError(f"{character.name} is on the bench until the GM brings them back, with /heist crew.")
    if job.play.players and index is None and not turn.is_gm:
        raise UserError("The cards are down, so only the GM can add a player now, with /heist crew.")
    staging.join(turn.records, job.game, character)
    job.save()
    turn.post(f"{turn.playing(character)} joins the heist.", turn.entry.channel)


def _must_borrow(turn: Turn, job: Job, own: Character) -> bool:
    """It is too late for a player's own character, but a ready-made one is free."""
    free = any(one and one.ready_made and one.owner is None for one in job.cast)
    return free and bool(job.play.players) and own not in job.cast and not turn.is_gm


@action("heist.pick", Nature.CHANGES)
async def pick(turn: Turn, heist: str, stamp: str, _menu: str) -> None:
    await _do(turn, heist, stamp, turn.chosen[0])


@action("heist.do", Nature.CHANGES)
async def do(turn: Turn, heist: str, stamp: str, move: str) -> None:
    await _do(turn, heist, stamp, move)


async def _do(turn: Turn, heist: str, stamp: str, code: str) -> None:
    """`?` before a move asks which skill, and `!` confirms one that cannot be taken back."""
    job, move = await seating.by_id(turn, heist), Move.parse(code.lstrip("?!"), Verb)
    job.require_say(turn.viewer, move.actor)
    if stamp != job.step[1]:
        show_panel(turn, job, move.actor, _STALE)
    elif code.startswith("?"):
        group = _by_skill(job, [m for m in moves.legal(job.game, move.actor) if m[:3] == move[:3]] or [move])
        told = [wording.odds(job, m, for_gm=turn.is_gm).partition(": ") for m in group]
        skills = [Item(skill, str(m), odds) for m, (skill, _, odds) in zip(group, told, strict=True)]
        back = Button("Back", my_turn.route(heist))
        turn.refresh(
            Card(
                f"{escape(wording.label(job, move))}. With which skill?",
                [*job.menu(pick, "Skill…", skills), back],
                Tone.SECRET,
            )
        )
    elif move.verb in _LOOKED_OVER and not code.startswith("!") and not (move.verb is Verb.END and job.game.finished()):
        confirm(turn, job, move)
    else:
        make(turn, job, move)


def confirm(turn: Turn, job: Job, move: Move) -> None:
    staging.require_quiet(job.play)
    move.require_among(moves.legal(job.game, move.actor))
    question = f"End the heist now, as **{job.game.ending()}**?"
    if move.verb is Verb.CONCEDE:
        question = f"{bold(job.name(move.actor))} is captured and leaves the heist, earning fate points. Concede?"
    turn.refresh(Card(question, [Button(wording.label(job, move), do.route(*job.step, f"!{move}"), Style.DANGER)]))


def make(turn: Turn, job: Job, move: Move, opposition: int | None = None, text: str = "") -> None:
    """Make a move, tell the table, and offer the next step."""
    before = moves.waiting_for(job.game)
    engine.apply(job.game, move, opposition=opposition, text=text)
    job.save()
    if turn.pressed_in_private or move.verb in (Verb.PROMPTS, Verb.LAY_OUT):
        show_panel(turn, job, move.actor)
    if move.verb is not Verb.PROMPTS:
        tell_the_table(turn, job, before)


def tell_the_table(turn: Turn, job: Job, waited_for: Sequence[int]) -> None:
    game, heist = job.game, job.heist.id
    fresh = any(event.what is Happened.EXCHANGE for event in game.events)
    board_follows = fresh and turn.entry.channel == turn.caller.channel
    status = [] if job.play.ending or board_follows else [f"-# {_status(job)}"]
    text, secret = (
        "\n".join([*(wording.tell(job, e, for_gm=gm) for e in game.events), *status]) for gm in (False, True)
    )
    waiting = moves.waiting_for(game)
    controls: Controls = [
        Button("My turn", my_turn.route(heist), Style.MAIN),
        Button("Board", bring_board.route(heist)),
    ]
    if job.play.roll or job.play.hit:
        controls = _answers(job)
    elif waiting == [GM]:
        controls = [*_gms_next_step(job), Button("My turn", my_turn.route(heist)), controls[1]]
    controls += [_button(job, move) for move in moves.legal(game, GM) if move.verb is Verb.RULE_ON_BODY][:2]
    called = [job.character(a) for a in waiting if fresh or a not in waited_for or job.play.roll or job.play.hit]
    called += [None] * any(event.what is Happened.BODY_DISPUTED for event in game.events)
    rolled = [event.roll for event in game.events if event.roll and event.roll.crew_acts]
    tone = wording.TONES[fate.outcome(rolled[-1].shifts)] if rolled else Tone.PLAIN
    turn.narrate(Card(text, [] if job.play.ending else controls, tone, turn.players_of(called)), secret)
    if board_follows:
        turn.bring_board(job.heist)


@action("heist.swap", Nature.CHANGES, gm=True)
async def swap(turn: Turn, heist: str) -> None:
    job = await seating.by_id(turn, heist)
    staging.require_quiet(job.play)
    staging.swap(job.play, *(staging.on_the_table(job.play, int(card)) for card in turn.chosen))
    job.save()
    show_panel(turn, job, GM)


@action("heist.rename", Nature.READS, gm=True)
async def rename(turn: Turn, heist: str) -> None:
    play = (await seating.by_id(turn, heist)).play
    zone = staging.on_the_table(play, int(turn.chosen[0]))
    turn.ask(
        Form(
            "Rename the card",
            save_name.route(heist, zone),
            [Field("name", "Its name", play.zones[zone].name, MAX_NAME)],
        )
    )


@action("heist.name", Nature.CHANGES, gm=True)
async def save_name(turn: Turn, heist: str, zone: int) -> None:
    job = await seating.by_id(turn, heist)
    staging.rename(job.play, staging.on_the_table(job.play, zone), turn.fields["name"])
    job.save()
    show_panel(turn, job, GM)
