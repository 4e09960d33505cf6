"""`/site generate`: a whole hidden site, and its preview."""

from functools import partial
from typing import Annotated

from bot.campaign import campaigns, generation
from bot.campaign.generation import Crew, Generated
from bot.core import UserError, lineup
from bot.core.design import BoardDesigner, Designer, Difficulty
from bot.core.lineup import Lineup
from bot.core.text import bold, escape, listed, quote
from bot.core.world import Site, posted_at
from bot.ui import Button, Card, Menu, Nature, Option, Style, System, Tone, Turn, action, command, options
from cogs.campaign import revealing, sites, testing

_WIDE_OF_THE_MARK = 0.15


@command("site generate", Nature.READS, gm=True)
async def generate(
    turn: Turn,
    system: Annotated[str, Option("The rules system", suggest=options.systems)],
    difficulty: Annotated[Difficulty, Option("For your crew. Fair, if you leave it out")] = Difficulty.FAIR,
    seed: Annotated[int | None, Option("The same number and crew give the same site")] = None,
) -> None:
    """Make a whole site in private, with its guards, balanced for your crew"""
    await _generate(turn, options.system_called(turn, system), difficulty, seed)


@action("site.new", Nature.READS)
async def new_site(turn: Turn, system: str = "") -> None:
    """From `/play`. In a campaign that has never had a GM, this begins a trial of the system."""
    if turn.campaign.channel is not None:
        turn.require_gm()
    await _generate(turn, options.system_called(turn, system or turn.chosen[0]), Difficulty.FAIR, None)


@action("site.level", Nature.READS, gm=True)
async def another_level(turn: Turn, site: str, system: str) -> None:
    turn.records.need(Site, site)
    await _generate(turn, options.system_called(turn, system), Difficulty(turn.chosen[0]), None, in_place_of=site)


@action("site.another", Nature.READS, gm=True)
async def another(turn: Turn, site: str, system: str, difficulty: Difficulty) -> None:
    turn.records.need(Site, site)
    await _generate(turn, options.system_called(turn, system), difficulty, None, in_place_of=site)


async def _generate(
    turn: Turn, system: System, difficulty: Difficulty, seed: int | None, in_place_of: str = ""
) -> None:
    designer = system.designer
    if designer is None:
        raise UserError(f"{system.title} has no generated sites.")
    if seed is None:
        seed = generation.any_seed()
    crew = generation.crew_of(turn.records, designer)
    generated = await turn.compute(partial(generation.generate, turn.kinds, designer, crew, difficulty, seed))

    async def install(turn: Turn) -> None:
        if not turn.is_gm:
            await _begin_trial(turn, system)
        lineup.include(turn.records, system.key)
        dropped = _drop(turn, in_place_of)
        site = generation.install(turn.records, generated)
        lines = [f"### {bold(site.name)}", quote(site.description), _balance(designer, crew, difficulty, generated)]
        lines += _parts(turn, system, site)
        lines.append(f"-# Hidden until you open it. Seed {seed}.{dropped}")
        drawing = partial(system.picture_of, crew.added_to(turn.records), site, crew.characters)
        turn.refresh(Card("\n".join(lines), _controls(system, site, difficulty), Tone.SECRET, drawing=drawing))

    turn.sequel = install


async def _begin_trial(turn: Turn, system: System) -> None:
    """Somebody else may have become the GM while the site was being made."""
    if turn.campaign.channel is not None:
        turn.require_gm()
    turn.campaign = await campaigns.begin_trial(turn.db, turn.caller, turn.campaign, "First game")
    turn.records.veiled = False
    turn.records.save(Lineup((system.key,), id=Lineup.ID))


def _drop(turn: Turn, site: str) -> str:
    """One that has been revealed since its preview is the campaign's now, and stays."""
    old = turn.records.get(Site, site)
    if old is None or not old.hidden:
        return ""
    turn.records.remove(old)
    return f" It replaces {escape(old.name)}, which `/undo` brings back."


def _parts(turn: Turn, system: System, site: Site) -> list[str]:
    lines = []
    if site.notes:
        lines += ["**GM's notes**", quote(site.notes)]
    if guards := posted_at(turn.records, site.id):
        lines.append(f"Guarded by {listed(escape(guard.name) for guard in guards)}.")
    return [*lines, *system.site_page(turn, site)]


def _balance(designer: Designer, crew: Crew, difficulty: Difficulty, generated: Generated) -> str:
    chance = f"{generated.chance:.0%}"
    if isinstance(designer, BoardDesigner):
        chance = f"about {round(generated.chance * 20) / 20:.0%}"
    line = f"for {escape(crew.describe())}: the chance of {designer.measure} is **{chance}**."
    if abs(generated.chance - difficulty.chance) > _WIDE_OF_THE_MARK:
        return f"As near to {difficulty} as I could come {line}"
    return f"**{difficulty.capitalize()}** {line}"


def _controls(system: System, site: Site, difficulty: Difficulty) -> list[Button | Menu]:
    levels = options.items(level for level in Difficulty if level is not difficulty)
    return [
        Button("Open", revealing.open_job.route(site.id, system.key), Style.MAIN),
        Button("Another", another.route(site.id, system.key, difficulty)),
        Button("Edit", sites.edit_form.route(site.id)),
        Button("Test", testing.try_button.route(site.id)),
        Menu("Another, but…", another_level.route(site.id, system.key), levels),
    ]
