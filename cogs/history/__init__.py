"""`/history` and `/undo`: the two uses of the journal."""

from bot.ui import TableCog


class History(TableCog):
    pass
