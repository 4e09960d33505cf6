"""The first screen, which fits the person and the moment."""

from collections.abc import Sequence
from typing import Annotated

from bot.campaign import roster
from bot.core.design import Difficulty
from bot.core.text import bold, counted, escape, listed
from bot.core.world import Character, Site, today
from bot.ui import (
    Button,
    Card,
    Item,
    Menu,
    Nature,
    Option,
    Route,
    Style,
    Turn,
    Waiting,
    action,
    choosers,
    command,
    home,
)
from bot.ui.cards import room_for_buttons
from bot.ui.inbox import waiting_for
from bot.ui.screens.actions import open_form, open_screen, run
from bot.ui.suggestions import aside
from bot.ui.turn import INBOX
from cogs.play import alone, catalogue

_NEW_SITE, _DOSSIER = "site.new", "site.show"
_MOST_WAITING = 3
_MOST_JOBS = 3
_MOST_CREW = 8

_WELCOME = """\
### Footpad
**Run a game** for this server. Pick its rules below, and you get a site that is ready to play.
**Play alone**, with the computer as your GM and your crew.
**Just roll** any dice, with no set-up."""
_OUTSIDE_A_SERVER = """\
### Footpad
**Play alone**, with the computer as your GM and your crew, or **just roll** any dice.
-# To run a game for others, add Footpad to a server."""


@command("play", Nature.READS, offered=lambda _: False)
async def play(
    turn: Turn,
    solo: Annotated[alone.SoloGame | None, Option("Start a job at once, with the computer as GM and crew")] = None,
    difficulty: Annotated[Difficulty, Option("How hard a solo job is. Easy, if you leave it out")] = Difficulty.EASY,
) -> None:
    """Start here: run a game, take your turn, play alone or just roll"""
    if solo is None:
        await _show(turn)
    else:
        await alone.generate(turn, solo, difficulty)


@action(home.OPEN, Nature.READS)
async def go_home(turn: Turn) -> None:
    await _show(turn)


async def _show(turn: Turn) -> None:
    turn.outbox.is_home = True
    if turn.caller.personal or turn.campaign.channel is None:
        turn.refresh(await _welcome(turn))
    else:
        waiting = await waiting_for(turn)
        turn.refresh(await aside(turn, lambda: _at_the_table(turn, waiting)))


async def _welcome(turn: Turn) -> Card:
    text, menus = _OUTSIDE_A_SERVER, []
    if not turn.caller.personal:
        text, menus = _WELCOME, [_new_site_menu(turn, "Run a game…")]
    buttons = [*(await alone.unfinished(turn))[:1], *_alone(turn), _roll("Just roll")]
    return Card(text, [*menus, *buttons, catalogue.menu(turn)])


def _at_the_table(turn: Turn, waiting: Sequence[Waiting]) -> Card:
    jobs, job_buttons = _jobs(turn)
    lines = [f"### {bold(turn.campaign.name)}", _summary(turn), *jobs, *_crew(turn), *_waiting_lines(waiting)]
    buttons = _waiting_buttons(waiting)
    buttons += [button for button in job_buttons if button.route not in {other.route for other in buttons}]
    sites = turn.records.all(Site)
    menus = [choosers.of_sites(turn, sites)] if sites else []
    if turn.is_gm:
        menus.append(_new_site_menu(turn, "A new site for…"))
        buttons += _gms_buttons(turn, sites, has_a_job=bool(jobs))
    else:
        buttons += _players_buttons(turn)
    if turn.campaign.is_trial and (turn.is_gm or not roster.owned(turn.records, turn.caller.user)):
        line, button = _about_the_trial(turn)
        lines.append(line)
        buttons.append(button)
    buttons += [_roll("Roll"), Button("Recap", run.route("recap")), *_alone(turn)]
    buttons[0] = buttons[0]._replace(style=Style.MAIN)
    controls = [*menus, catalogue.menu(turn)]
    return Card("\n".join(lines), [*buttons[: room_for_buttons(controls)], *controls])


def _summary(turn: Turn) -> str:
    systems = [system.title for system in turn.played] if len(turn.played) < len(turn.systems) else []
    role = "You are the GM" if turn.is_gm else f"GM: {listed(f'<@{gm}>' for gm in turn.campaign.gms) or 'nobody'}"
    return " · ".join([f"Day {today(turn.records)}", *systems, role])


def _jobs(turn: Turn) -> tuple[list[str], list[Button]]:
    found = [(system, job) for system in turn.played for job in system.under_way(turn)]
    lines = [f"- {system.title} at {bold(job.site)}" for system, job in found[:_MOST_JOBS]]
    if len(found) > _MOST_JOBS:
        lines.append(f"- and {len(found) - _MOST_JOBS} more, under **Sites…**")
    buttons = []
    for _, job in found[:_MOST_JOBS]:
        buttons.append(Button(f"{'Go to' if job.has_joined else 'Join'} {job.site}", job.route))
        if job.board and len(found) == 1:
            buttons.append(Button("Board", job.board))
    return ["**Under way**", *lines] if lines else [], buttons


def _crew(turn: Turn) -> list[str]:
    if not turn.is_gm:
        own = roster.active(turn.records, turn.caller.user)
        if own is None:
            return ["You have no character here yet."]
        summaries = (system.character_page(turn, own)[:1] for system in turn.played)
        return [f"You are {bold(own.name)}.", *next(filter(None, summaries), [])]
    crew = turn.records.where(Character, lambda character: character.active)
    named = [escape(character.name) for character in crew[:_MOST_CREW]]
    if len(crew) > _MOST_CREW:
        named.append(f"{len(crew) - _MOST_CREW} more")
    return [f"**Crew:** {listed(named) or 'nobody yet'}."]


def _waiting_lines(waiting: Sequence[Waiting]) -> list[str]:
    lines = [f"- {item.text}" for item in waiting[:_MOST_WAITING]]
    if len(waiting) > _MOST_WAITING:
        lines.append(f"- and {counted(len(waiting) - _MOST_WAITING, 'more thing')}")
    return ["**Waiting for you**", *lines] if lines else []


def _waiting_buttons(waiting: Sequence[Waiting]) -> list[Button]:
    if len(waiting) == 1:
        return [Button("Open it", waiting[0].route)]
    return [Button(f"Inbox ({len(waiting)})", Route(INBOX))] if waiting else []


def _gms_buttons(turn: Turn, sites: Sequence[Site], *, has_a_job: bool) -> list[Button]:
    buttons = []
    unopened = next((site for site in sites if site.hidden), None)
    if unopened and not has_a_job:
        buttons.append(Button(f"See {unopened.name}", Route.to(_DOSSIER, unopened.id, 0)))
    elif len(turn.played) == 1 and not has_a_job:
        buttons.append(Button("New site", Route.to(_NEW_SITE, turn.played[0].key)))
    return [*buttons, Button("Crew", Route.to("character.page", 0)), Button("Ask for a roll", open_screen.route("ask"))]


def _players_buttons(turn: Turn) -> list[Button]:
    if own := roster.active(turn.records, turn.caller.user):
        return [Button("My character", Route.to("character.show", own.id, 0))]
    return [Button("Make a character", open_screen.route("character create"))]


def _about_the_trial(turn: Turn) -> tuple[str, Button]:
    start = open_screen.route("campaign start")
    if turn.is_gm:
        line = "-# This is a trial. Until you name it, anyone can start this server's campaign in its place."
        return line, Button("Name it", start)
    return "-# This is someone's trial. If you are this server's GM, you can start your own.", Button(
        "Run my own", start
    )


def _new_site_menu(turn: Turn, prompt: str) -> Menu:
    systems = [system for system in turn.played if system.designer]
    items = [Item(system.title, system.key, system.blurb[0].upper() + system.blurb[1:]) for system in systems]
    return Menu(prompt, Route(_NEW_SITE), items)


def _alone(turn: Turn) -> list[Button]:
    return [Button("Play alone", alone.offer_games.route().anywhere())] if alone.is_hosted(turn) else []


def _roll(label: str) -> Button:
    return Button(label, open_form.route("roll"))
