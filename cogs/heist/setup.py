"""The GM's preparation: the House, opening a heist, and laying out its cards."""

from typing import Annotated

from msgspec.structs import replace

from bot.campaign import roster
from bot.core import UserError
from bot.core.games import GM, Move
from bot.core.names import MAX_NAME
from bot.core.text import bold
from bot.core.world import MAX_NOTES, Character, Site
from bot.rules.heist import planning
from bot.rules.heist.fate import FateSheet
from bot.rules.heist.match import HeistMatch
from bot.rules.heist.records import MAX_ALARMS, MAX_DETAILS, MAX_GUARD_ASPECTS, MAX_ZONES, Heist, House, Play
from bot.rules.heist.terms import HIGHEST, Verb
from bot.rules.heist.view.pages import see_house
from bot.ui import Field, Form, Nature, Option, SiteName, Turn, action, command
from cogs.heist.board import DRIVER
from cogs.heist.options import card_names, phrases
from cogs.heist.wording import pages

GuardSkill = Annotated[int | None, Option("The guards' skill, no higher than Security", 0, HIGHEST)]


@command("heist house", Nature.CHANGES, gm=True)
def edit_house(
    turn: Turn,
    site: SiteName,
    security: Annotated[int | None, Option("Its one skill: 3 is a country manor, 7 a king's vault", 0, HIGHEST)] = None,
    details: Annotated[
        str | None, Option("Secrets for the casing to uncover, with a semicolon between each", longest=MAX_NOTES)
    ] = None,
    aspects: Annotated[
        str | None, Option("The guards' aspects, with a semicolon between each", longest=MAX_NOTES)
    ] = None,
    notice: GuardSkill = None,
    empathy: GuardSkill = None,
    fight: GuardSkill = None,
    athletics: GuardSkill = None,
    zones: Annotated[
        str | None, Option("Names for its cards, such as: Cells; Yard; Warden's Office", longest=MAX_NOTES)
    ] = None,
    alarms: Annotated[str | None, Option("Names for its alarms, such as: Klaxon; Dogs")] = None,
) -> None:
    """Make a site a House, or change it"""
    where = roster.site_called(turn.records, site)
    before = turn.records.get(House, where.id)
    if before is None and security is None:
        raise UserError(f"{where.name} is not a House yet, so give its security.")
    house = before or House(0, id=where.id)
    if security is not None:
        house = house.with_security(security)
    if details is not None:
        house = house.with_details(phrases(details, MAX_DETAILS, "A detail"))
    skills = {"Notice": notice, "Empathy": empathy, "Fight": fight, "Athletics": athletics}
    given = {name: value for name, value in skills.items() if value is not None}
    house = replace(house, guard_skills=house.guard_skills | given)
    if aspects is not None:
        house = replace(house, guard_aspects=phrases(aspects, MAX_GUARD_ASPECTS, "An aspect"))
    if zones is not None:
        house = replace(house, zones=card_names(zones, MAX_ZONES, "A zone's name"))
    if alarms is not None:
        house = replace(house, alarms=card_names(alarms, MAX_ALARMS, "An alarm's name"))
    house.check(turn.records)
    turn.records.save(house)
    for match in HeistMatch.in_play(turn.records):
        if match.record.site == where.id:
            turn.redraw_board(match.record)

    crew = [sheet for sheet in turn.records.all(FateSheet) if turn.records.need(Character, sheet.id).owner]
    turn.reply("\n".join([f"### {bold(where.name)}", *pages.house(see_house(house, turn.viewer, crew))]))


@command("heist plan", Nature.CHANGES, gm=True)
async def plan(turn: Turn, site: SiteName) -> None:
    """Open a heist against a House in this channel, for players to join and plan"""
    await open_plan(turn, turn.records.find(Site, site))


async def open_plan(turn: Turn, where: Site) -> None:
    if turn.records.get(House, where.id) is None:
        raise UserError(f"{where.name} is not a House yet. Give it a Security with /heist house.")
    running = [match.record for match in HeistMatch.in_play(turn.records)]
    if any(heist.site == where.id for heist in running):
        raise UserError(f"There is a heist against {where.name} already. /heist board brings it here.")
    await turn.require_free_channel(running, Heist.noun)
    heist = Heist(where.id, Play(), flow=turn.first_flow)
    turn.records.save(heist)
    turn.sum_up(f"A heist is opened against {bold(where.name)}.")
    turn.bring_board(heist)


@command("heist start", Nature.CHANGES, gm=True)
async def start(turn: Turn, by_hand: Annotated[bool, Option("Take turns placing the cards")] = False) -> None:
    """Lay out the cards for the plan"""
    match = await DRIVER.here(turn)
    planning.require_whole_plan(match.game)
    await DRIVER.play(turn, match, Move(Verb.LAY_OUT, GM, int(by_hand)), with_panel=True)
    turn.bring_board(match.record)


@action("heist.swap", Nature.CHANGES, gm=True)
async def swap(turn: Turn, heist: str) -> None:
    match = await DRIVER.by_id(turn, heist)
    planning.require_quiet(match.play)
    one, other = map(int, turn.chosen)
    planning.swap(match.game, one, other)
    await DRIVER.step(turn, match, panel_for=GM)


@action("heist.rename", Nature.READS, gm=True)
async def ask_for_name(turn: Turn, heist: str) -> None:
    play = (await DRIVER.by_id(turn, heist)).play
    zone = planning.on_the_table(play, int(turn.chosen[0]))
    field = Field("name", "Its name", play.zones[zone].name, MAX_NAME)
    turn.ask(Form("Rename the card", rename.route(heist, zone), [field]))


@action("heist.name", Nature.CHANGES, gm=True)
async def rename(turn: Turn, heist: str, zone: int) -> None:
    match = await DRIVER.by_id(turn, heist)
    planning.rename(match.game, zone, turn.fields["name"])
    await DRIVER.step(turn, match, panel_for=GM)
