"""`/recap`: the campaign as a story, the GM's notes on it, and its chronicle."""

from bot.campaign.notes import Note
from bot.ui import TableCog


class Recap(TableCog):
    kinds = (Note,)
