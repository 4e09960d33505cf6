"""The heist's driver, and the presses that it does not handle by itself."""

from bot.core.games import GM, Move
from bot.core.world import Site
from bot.rules.heist.fate import FateSheet
from bot.rules.heist.match import HeistMatch
from bot.rules.heist.terms import ROLLED, Verb
from bot.ui import Nature, SiteName, Turn, action, command
from bot.ui.games.driver import Driver
from bot.ui.games.presses import Press
from cogs.heist import panels

DRIVER = Driver("heist", HeistMatch, panels.HeistLayout(), "A GM opens one with /heist plan. /heist roll needs none.")


@command("heist board", Nature.READS)
async def bring_board(turn: Turn, site: SiteName | None = None) -> None:
    """Bring the board to the bottom of this channel"""
    heists = [match.record for match in HeistMatch.in_play(turn.records)]
    noun = "heist"
    if site is not None:
        where = turn.records.find(Site, site)
        heists = [heist for heist in heists if heist.site == where.id]
        noun = f"heist against {where.name}"
    turn.bring_board(await turn.game_here(heists, noun, DRIVER.how_to_open))


@action("heist.deed", Nature.CHANGES)
async def choose_deed(turn: Turn, heist: str, stamp: str, _menu: str) -> None:
    """A deed that rolls leads on to its skills. Any other is played."""
    match, press = await DRIVER.by_id(turn, heist), Press.parse(turn.chosen[0], Verb)
    if press.move.verb in ROLLED:
        _ask_which_skill(turn, match, press.move)
    else:
        await DRIVER.press(turn, match, stamp, press)


def _ask_which_skill(turn: Turn, match: HeistMatch, move: Move) -> None:
    DRIVER.require_say(turn, match, move.actor)
    free = DRIVER.free(match, move.actor)
    if reason := free.refusal(move):
        DRIVER.turn_down(turn, match, move.actor, reason)
    else:
        turn.refresh(panels.which_skill(DRIVER.cards(free).seat(move.actor, turn.viewer), move))


@action("heist.orders", Nature.READS, gm=True)
async def guards_orders(turn: Turn, heist: str) -> None:
    seat = DRIVER.cards(await DRIVER.by_id(turn, heist)).seat(GM, turn.viewer)
    turn.refresh(panels.one_guards_orders(seat, int(turn.chosen[0])))


@action("heist.pick", Nature.CHANGES)
async def pick_from_first_release(turn: Turn, heist: str, stamp: str, _menu: str) -> None:
    await _press_from_first_release(turn, heist, stamp, turn.chosen[0])


@action("heist.do", Nature.CHANGES)
async def press_from_first_release(turn: Turn, heist: str, stamp: str, code: str) -> None:
    await _press_from_first_release(turn, heist, stamp, code)


async def _press_from_first_release(turn: Turn, heist: str, stamp: str, code: str) -> None:
    """Release 0.1.0 put `?` before a move to ask which skill, and `!` to confirm it."""
    match, move = await DRIVER.by_id(turn, heist), Move.parse(code.lstrip("?!"), Verb)
    if code.startswith("?"):
        _ask_which_skill(turn, match, move)
        return
    # While a roll or a hit waited, the stamp of its member's sheet followed the game's.
    stamps = [turn.records.stamp(match.record)]
    pending = match.play.roll or match.play.hit
    if pending and (sheet := turn.records.get(FateSheet, match.play.members[pending.member].character)):
        stamps.append(turn.records.stamp(sheet))
    fresh = stamp == ".".join(stamps)
    await DRIVER.press_from_first_release(turn, match, stamp, move, fresh=fresh, confirmed=code.startswith("!"))
