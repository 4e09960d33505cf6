"""The commands for a raid under way, and the GM's last word on any of it."""

from enum import StrEnum
from typing import Annotated

from bot.core import UserError, names
from bot.core.games import GM, Move
from bot.core.text import bold, escape, listed, plain
from bot.core.world import Site, amended, today
from bot.rules.raid import engine, geometry, moves, sites
from bot.rules.raid.checks import Skill
from bot.rules.raid.geometry import Facing
from bot.rules.raid.records import MAX_INTRUDERS, Ending, Raid, Status, Verb
from bot.ui import Actor, Button, Card, Item, Nature, OddsOnly, Option, SiteName, Turn, action, command
from bot.ui.games import NO_CHANGE
from cogs.raid import playing, seating, wording
from cogs.raid.preparing import Score
from cogs.raid.seating import Job
from cogs.raid.zones import SquareName, zone_at


class Outcome(StrEnum):
    SUCCESS = "job done"
    ENDED = "called off"
    BATTLE = "a battle"
    CHASE = "a chase"


class Change(StrEnum):
    LIGHT = "add or remove a light"
    DOOR = "open or shut the door"
    TRAP = "add or remove a trap"


async def _figures(turn: Turn) -> list[str]:
    job = await seating.here(turn)
    return [job.name(index) for index in range(len(job.play.figures))]


async def _squares(turn: Turn) -> list[Item]:
    job = await seating.here(turn)
    actor = _actor(turn, job, turn.fields.get("character"))
    spots, offered = job.play.figures[actor].spots, moves.legal(job.game, actor)
    wanted = [int(turn.fields["decoy"]) - 1] if turn.fields.get("decoy") in ("1", "2") else range(len(spots))
    labels: dict[str, str] = {}
    for spot in (spot for spot in wanted if spot < len(spots)):
        for item in playing.destinations(job, actor, spot, offered):
            labels.setdefault(item.label.partition(":")[0], item.label)
    return [Item(label, square) for square, label in labels.items()]


FigureName = Annotated[str, Option("A figure on the board", suggest=_figures)]


def _named(job: Job, name: str) -> int:
    called = [names.Called(job.name(index)) for index in range(len(job.play.figures))]
    return called.index(names.find(name, called, "figure"))


def _actor(turn: Turn, job: Job, character: str | None) -> int:
    actor = job.actor_of(turn.acting(character)) if character else playing.own_figure(turn, job)
    if actor == GM:
        raise UserError("None of your figures is due to act. Name a character, or use the GM button on the board.")
    return actor


def _require_no_question(job: Job) -> None:
    if job.play.prompts:
        raise UserError(f"First, {plain(wording.status(job))} They, or the GM, can answer from My turn.")


def _take(turn: Turn, job: Job, options: list[Move], why_not: str, *, odds: bool = False) -> None:
    if not options:
        _require_no_question(job)
        raise UserError(why_not)
    if odds:
        turn.reply(f"### The odds\n{escape(wording.label(job, options[0]))}. {wording.odds(job, options[0])}")
    else:
        playing.make(turn, job, options[0])


@command("raid start", Nature.CHANGES, gm=True)
async def start(
    turn: Turn,
    site: SiteName,
    intruders: Annotated[
        int, Option("Reverse the roles: the players are the watch, against this many", 0, MAX_INTRUDERS)
    ] = 0,
    entry: Annotated[str | None, Option("Where those intruders come in, such as A9")] = None,
) -> None:
    """Open a raid on a site in this channel, for players to join"""
    where, running = turn.records.find(Site, site), seating.open_raids(turn.records)
    zone = zone_at(turn, where)
    if any(raid.site == where.id for raid in running):
        raise UserError(f"There is a raid on {where.name} already. /raid board brings it here.")
    await turn.require_free_channel(running, Raid.noun)
    if found := sites.hot_spot(turn.records, where.id):
        sites.require_its_turn(*found)
        if alongside := [
            s.name for s in found[0].spots if s.stage == found[1].stage and s != found[1] and s.succeeded is None
        ]:
            turn.post(f"{bold(found[1].name)} runs at the same time as {escape(listed(alongside))}.")
    job = Job(
        turn.records, Raid(where.id, sites.set_up(zone, today(turn.records), players_watch=bool(intruders))), turn.dice
    )
    way_in = None if entry is None else zone.chart.square(entry)
    if way_in is not None and not (intruders and way_in in zone.chart.where("E")):
        raise UserError(f"The GM's intruders come in at an entry: {wording.squares(zone.chart.where('E'))}.")
    for _ in range(intruders):
        job.game.admit(None, way_in)
    engine.carry_on(job.game)
    job.save()
    turn.bring_board(job.raid)


@command("raid board", Nature.READS)
async def board(turn: Turn, site: SiteName | None = None) -> None:
    """Bring the board to the bottom of this channel"""
    where = None if site is None else turn.records.find(Site, site)
    raids = [raid for raid in seating.open_raids(turn.records) if where is None or raid.site == where.id]
    turn.bring_board(await turn.game_here(raids, Raid.noun, "A GM opens one with /raid start."))


@command("raid move", Nature.CHANGES)
async def move(
    turn: Turn,
    square: Annotated[str, Option("Where to, such as C4. The safest path is taken", suggest=_squares)],
    decoy: Annotated[int | None, Option("Which decoy. Otherwise the one that gets there more safely", 1, 2)] = None,
    character: Actor = None,
) -> None:
    """Move yourself, or one of your decoys"""
    job = await seating.here(turn)
    actor, end = _actor(turn, job, character), job.game.chart.square(square)
    options = [
        m
        for m in moves.legal(job.game, actor)
        if m.verb is Verb.GO and m.target == end and decoy in (None, m.detail + 1)
    ]
    paths = {m: moves.routes(job.game, actor, m.detail)[end] for m in options}
    options.sort(key=lambda m: (moves.steps_seen(moves.exposure(job.game, actor, m.detail), paths[m]), len(paths[m])))
    _take(turn, job, options, f"There is no way to {geometry.name(end)} with the movement that is left this turn.")


@command("raid vanish", Nature.CHANGES)
async def vanish(turn: Turn, character: Actor = None, odds: OddsOnly = False) -> None:
    """Hide as two decoys, or add a second"""
    job = await seating.here(turn)
    options = [m for m in moves.legal(job.game, _actor(turn, job, character)) if m.verb is Verb.VANISH]
    _take(
        turn,
        job,
        options,
        "Vanishing takes your action, fewer than two decoys, and no enemy with a clear line to you.",
        odds=odds,
    )


@command("raid attack", Nature.CHANGES)
async def attack(
    turn: Turn,
    target: FigureName,
    decoy: Annotated[int | None, Option("From which decoy, or at which", 1, 2)] = None,
    character: Actor = None,
    odds: OddsOnly = False,
) -> None:
    """Attack. From hiding it is a surprise attack, which reveals you"""
    job = await seating.here(turn)
    legal, victim = moves.legal(job.game, _actor(turn, job, character)), _named(job, target)
    options = [m for m in legal if m.verb is Verb.ATTACK and m.target == victim and decoy in (None, m.detail + 1)]
    _take(
        turn,
        job,
        options,
        "An attack takes your action and a line to an enemy. A decoy must be within reach.",
        odds=odds,
    )


@command("raid end", Nature.CHANGES, gm=True)
async def end(turn: Turn, outcome: Annotated[Outcome | None, Option("How it ends")] = None) -> None:
    """End the raid, or call it a battle or a chase"""
    job = await seating.here(turn)
    if outcome is None:
        buttons = [Button(one.capitalize(), end_as.route(job.raid.id, one)) for one in Outcome]
        turn.reply(Card(f"How does the raid on {bold(job.title)} end?", buttons))
    else:
        _end(turn, job, outcome)


@action("raid.end", Nature.CHANGES, gm=True)
async def end_as(turn: Turn, raid: str, outcome: Outcome) -> None:
    _end(turn, await seating.by_id(turn, raid), outcome)
    turn.refresh("The raid is over. `/undo` takes that back.")


def _end(turn: Turn, job: Job, outcome: Outcome) -> None:
    job.play.prompts.clear()
    playing.make(turn, job, Move(Verb.END, GM, list(Ending).index(Ending[outcome.name])), with_panel=False)


async def _in_hand(turn: Turn) -> Job:
    job = await seating.here(turn)
    _require_no_question(job)
    return job


def _ruled(turn: Turn, job: Job, what: str) -> None:
    if job.play == job.raid.play and not job.game.events:
        raise UserError(NO_CHANGE)
    before = moves.waiting_for(job.game)
    job.game.sweep()
    engine.carry_on(job.game)
    job.save()
    turn.reply("Done.")
    if what or job.game.events:
        playing.tell_the_table(turn, job, before, f"{turn.who} sets {what} by hand." * bool(what))


@command("raid figure", Nature.CHANGES, gm=True)
async def figure(
    turn: Turn,
    name: FigureName,
    square: SquareName | None = None,
    facing: Annotated[Facing | None, Option("Which way it looks")] = None,
    status: Annotated[Status | None, Option("Its state")] = None,
    asleep: Annotated[bool | None, Option("Whether it is asleep")] = None,
    light: Annotated[bool | None, Option("Whether it carries a light")] = None,
    hidden: Annotated[bool | None, Option("For an intruder: whether it is hidden")] = None,
    interference: Annotated[bool, Option("Give it interference")] = False,
    skill: Annotated[Skill | None, Option("For a figure of the GM's: the score to change")] = None,
    score: Score = None,
) -> None:
    """Move, turn or change any figure on the board"""
    job = await _in_hand(turn)
    index = _named(job, name)
    one = job.play.figures[index] = amended(
        job.play.figures[index], facing=facing, status=status, asleep=asleep, light=light
    )
    if skill and score and one.character is None:
        one.scores[skill] = score
    elif skill or score:
        raise UserError("Give both a skill and its score. A character's scores are on their sheet.")
    if square is not None:
        one.spots, one.movement = [job.game.chart.square(square)], []
    if hidden is not None and one.intruder and hidden != one.hidden:
        one.hidden = True
        if not hidden:
            job.game.reveal(index, one.spots[0])
    if interference:
        job.game.interfere(index)
    _ruled(turn, job, "" if skill else bold(job.name(index)))


@command("raid square", Nature.CHANGES, gm=True)
async def square_command(
    turn: Turn, square: SquareName, change: Annotated[Change, Option("What changes there")]
) -> None:
    """Move a light, work a door or lay a trap during a raid"""
    job = await _in_hand(turn)
    play, at = job.play, job.game.chart.square(square)
    if change is Change.DOOR and at not in job.game.chart.doors:
        raise UserError(f"There is no door at {geometry.name(at)}.")
    squares = {Change.LIGHT: play.lights, Change.DOOR: play.shut, Change.TRAP: play.traps}[change]
    squares[:] = sorted(set(squares) ^ {at})
    if change is Change.DOOR:
        play.locked.pop(at, None)
    _ruled(turn, job, "" if change is Change.TRAP else geometry.name(at))
