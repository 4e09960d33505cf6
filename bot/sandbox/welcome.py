"""The card on which the browser demo opens. Its buttons are the bot's own, and anyone may press each."""

from bot.core.design import Difficulty
from bot.sandbox.table import Sandbox
from bot.ui import Button, Card, Route, Style, home
from bot.ui.cards import Post
from bot.ui.games import solo
from bot.ui.screens.actions import open_form

_TEXT = """\
### Welcome to Footpad
This is the real bot on a pretend Discord, and you play everyone in it: GM, Ada, Bo and Cy.

**You start as GM.** To be someone else, use **Viewing as** at the top of the page. Each person sees only their own \
secrets.

**Roll some dice**, or **play a solo job** with the computer as your GM and your crew. `/play` is the way to run a \
game for the others, to join one, or to go back to one."""
_KEPT = "-# Your games are kept for next time. The channel's old messages are not."
_NOT_KEPT = "-# Nothing is kept when the demo stops, unless you start it with `--db FILE`."


async def post(sandbox: Sandbox, *, kept: bool) -> None:
    buttons = [
        Button("Roll some dice", open_form.route("roll").anywhere()),
        Button("Play a solo job", Route.to(solo.START, "heist", Difficulty.EASY).anywhere(), Style.MAIN),
        home.BUTTON._replace(label="Open /play"),
    ]
    card = Card(f"{_TEXT}\n{_KEPT if kept else _NOT_KEPT}", buttons)
    await sandbox.as_the_bot(sandbox.bot.desk.couriers.to(sandbox.channel.id).post(Post(card), "", as_layout=True))
