"""`/play`: the one command to remember, and all that it leads to."""

from bot.ui import TableCog
from bot.ui.screens import actions, menus


class Play(TableCog):
    also = (actions, menus)
