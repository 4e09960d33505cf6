"""A job to play alone, against the computer."""

from enum import StrEnum
from functools import partial

from msgspec.structs import replace

from bot.campaign import campaigns, generation, roster
from bot.campaign.generation import Crew, Generated
from bot.core import UserError
from bot.core.design import BoardDesigner, Difficulty
from bot.core.games import GM, QUIET
from bot.core.records import Records
from bot.core.text import bold, escape, listed, quote
from bot.ui import Button, Card, Nature, Route, Style, Turn, action
from bot.ui.games import computer, solo
from bot.ui.games.system import BoardSystem
from data import campaigns as stored
from data import records

_CREW = 3


class SoloGame(StrEnum):
    HEIST = "heist"
    RAID = "raid"


@action(solo.START, Nature.READS, needs=())
async def start(turn: Turn, system: str, difficulty: Difficulty) -> None:
    await generate(turn, system, difficulty)


def is_hosted(turn: Turn) -> bool:
    return bool(_playable(turn))


def _playable(turn: Turn) -> dict[str, tuple[BoardSystem, BoardDesigner]]:
    return {
        system.key: (system, system.designer)
        for system in turn.hosted
        if isinstance(system, BoardSystem) and isinstance(system.designer, BoardDesigner)
    }


@action("play.alone", Nature.READS, needs=())
async def offer_games(turn: Turn) -> None:
    systems = [system for system, _ in _playable(turn).values()]
    lines = ["### Play alone", "A fresh job, with the computer as your GM and your crew. It teaches you as you go."]
    lines += [f"- **{system.title}**: {system.blurb}" for system in systems]
    if not systems:
        raise UserError("Whoever hosts Footpad has switched off the games that can be played alone.")
    buttons = await unfinished(turn)
    buttons += [Button(system.title, start.route(system.key, Difficulty.EASY).anywhere()) for system in systems]
    turn.refresh(Card("\n".join(lines), [buttons[0]._replace(style=Style.MAIN), *buttons[1:]]))


async def unfinished(turn: Turn) -> list[Button]:
    """A private message is gone once the app reloads, so this is the way back to a game."""
    buttons, systems = [], [system for system, _ in _playable(turn).values()]
    kinds = [system.driver.match.kind for system in systems]
    for campaign in await stored.solo_games(turn.db, int(turn.caller.user)):
        loaded = Records(kinds, await records.load(turn.db, campaign.id, [kind.kind for kind in kinds]))
        for system in systems:
            for game in system.games_in_play(loaded):
                buttons.append(Button(f"Back to {campaign.name}", Route(f"{system.key}.turn", (game.id,), campaign.id)))
    return buttons


async def generate(turn: Turn, key: str, difficulty: Difficulty) -> None:
    if key not in _playable(turn):
        raise UserError(f"The games that can be played alone are {listed(_playable(turn))}.")
    system, designer = _playable(turn)[key]
    crew = generation.ready_made_crew(designer, _CREW)
    job = partial(generation.generate, turn.kinds, designer, crew, difficulty, generation.any_seed())
    turn.sequel = partial(_begin, system, designer, crew, await turn.compute(job))


async def _begin(system: BoardSystem, designer: BoardDesigner, crew: Crew, generated: Generated, turn: Turn) -> None:
    deleted = await campaigns.make_room_for_solo(turn.db, turn.caller)
    turn.move_to(await campaigns.begin_solo(turn.db, turn.caller, generated.site.name))
    crew.save_in(turn.records)
    you, *mates = crew.characters
    you = roster.give(turn.records, you, turn.caller.user)
    site = replace(generation.install(turn.records, generated), hidden=False)
    turn.records.save(site)
    opened = designer.open(turn.records, site, [you, *mates])
    match = system.driver.match(turn.records, replace(opened.record, flow=QUIET), turn.dice)
    computer.seat(match, [GM])
    turn.undoable = False
    lines = [
        f"### {bold(site.name)}",
        quote(site.description),
        f"You are {bold(you.name)}, with {listed(escape(mate.name) for mate in mates)}. {system.goal}",
        *system.character_page(turn, you)[:1],
    ]
    for old in deleted:
        lines.append(f"-# {campaigns.MAX_SOLO_GAMES} solo games are kept, so your oldest, {bold(old.name)}, is gone.")
    await system.driver.step(turn, match, lead="\n".join(lines))
