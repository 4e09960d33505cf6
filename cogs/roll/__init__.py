"""`/roll`, `/odds` and `/macro`."""

from bot.core.macros import Macro
from bot.ui import TableCog


class Roll(TableCog):
    groups = {"macro": "Saved rolls"}
    kinds = (Macro,)
