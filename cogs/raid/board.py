"""The raid's driver, and the presses that it does not handle by itself."""

from bot.core import UserError
from bot.core.games import Move
from bot.core.text import bold
from bot.core.world import Site, Viewer, sheet_of
from bot.rules.raid import casing, geometry
from bot.rules.raid.match import RaidMatch
from bot.rules.raid.records import RaidSheet
from bot.rules.raid.terms import Skill, Verb
from bot.ui import Button, Card, Field, Form, Nature, SiteName, Style, Turn, action, command
from bot.ui.games.driver import Driver
from cogs.raid import panels


class RaidDriver(Driver[RaidMatch]):
    def awaited_seats(self, match: RaidMatch, viewer: Viewer) -> list[int]:
        """The table is never told that a raid waits for an unseen sentry, but the GM is led to each in turn."""
        by_hand = [actor for actor in match.sentries_by_hand() if viewer.is_gm and not match.is_computers(actor)]
        return by_hand or super().awaited_seats(match, viewer)

    def show_arrival(self, turn: Turn, match: RaidMatch, actor: int) -> None:
        who = match.character(actor)
        if who is None or not casing.is_in_time(match.play):
            super().show_arrival(turn, match, actor)
            return
        sheet, routes = sheet_of(turn.records, RaidSheet, who), self.cards(match).routes
        skill = max((Skill.SCHOLARSHIP, Skill.APPEARANCE), key=sheet.score)
        text = (
            f"You are {bold(who.name)}. Before you move, you can case the place: 3d6, at or under your {skill} of "
            f"{sheet.score(skill)}. A success marks some of its defences on the board, and a failure alerts the site."
        )
        case = Button("Case the site", routes.to("case", actor, skill), Style.MAIN)
        turn.refresh(Card(text, [case, Button("My turn", routes.to("turn"))]))


DRIVER = RaidDriver("raid", RaidMatch, panels.RaidLayout(), "A GM opens one with /raid start.")


@command("raid board", Nature.READS)
async def bring_board(turn: Turn, site: SiteName | None = None) -> None:
    """Bring the board to the bottom of this channel"""
    raids = [match.record for match in RaidMatch.in_play(turn.records)]
    if site is not None:
        where = turn.records.find(Site, site)
        raids = [raid for raid in raids if raid.site == where.id]
    turn.bring_board(await turn.game_here(raids, "raid", DRIVER.how_to_open))


@action("raid.shove", Nature.READS)
async def shove(turn: Turn, raid: str) -> None:
    match = await DRIVER.by_id(turn, raid)
    inside = map(match.seats.actor, match.game.side(intruders=True))
    intruders = [actor for actor in inside if match.may_move(turn.viewer, actor)]
    if not intruders:
        raise UserError("Only an intruder in this raid can shove a sentry.")
    match = DRIVER.free(match, intruders[0])
    if not match.offers_to(Verb.TURN, intruders[0], turn.viewer):
        raise UserError("No sentry can be shoved now.")
    wanted = int(turn.chosen[0]) if turn.chosen else None
    turn.refresh(panels.shoving(DRIVER.cards(match).seat(intruders[0], turn.viewer), wanted))


@action("raid.vanish", Nature.READS)
async def choose_where_to_vanish(turn: Turn, raid: str, actor: int) -> None:
    match = await DRIVER.by_id(turn, raid)
    DRIVER.require_say(turn, match, actor)
    free = DRIVER.free(match, actor)
    if refusal := free.refusal(Move(Verb.VANISH, actor)):
        DRIVER.turn_down(turn, match, actor, refusal)
    else:
        turn.refresh(panels.vanishing(DRIVER.cards(free).seat(actor, turn.viewer)))


@action("raid.head", Nature.READS)
async def ask_where(turn: Turn, raid: str, actor: int) -> None:
    match = await DRIVER.by_id(turn, raid)
    DRIVER.require_say(turn, match, actor)
    nearest = "".join(geometry.name(move.target) for move in DRIVER.free(match, actor).errands(actor)[:1])
    field = Field("square", "Which square, such as C4", nearest, 10)
    turn.ask(Form("Head for…", set_out.route(raid, actor), [field]))


@action("raid.heading", Nature.CHANGES)
async def set_out(turn: Turn, raid: str, actor: int) -> None:
    match = await DRIVER.by_id(turn, raid)
    DRIVER.require_say(turn, match, actor)
    move = Move(Verb.HEAD, actor, match.game.chart.square(turn.fields.get("square", "")))
    await DRIVER.play_or_hold(turn, match, move)


@action("raid.pick", Nature.CHANGES)
async def pick_from_first_release(turn: Turn, raid: str, stamp: str, _menu: str) -> None:
    await _press_from_first_release(turn, raid, stamp, turn.chosen[0])


@action("raid.do", Nature.CHANGES)
async def press_from_first_release(turn: Turn, raid: str, stamp: str, move: str) -> None:
    await _press_from_first_release(turn, raid, stamp, move)


async def _press_from_first_release(turn: Turn, raid: str, stamp: str, move: str) -> None:
    match = await DRIVER.by_id(turn, raid)
    fresh = stamp == turn.records.stamp(match.record)
    await DRIVER.press_from_first_release(turn, match, stamp, Move.parse(move, Verb), fresh=fresh)
