"""`/roll`, `/odds` and `/macro`."""

from bot.core.macros import Macro
from bot.ui import Host, TableCog


class Roll(TableCog):
    groups = {"macro": "Saved rolls"}
    kinds = (Macro,)


async def setup(bot: Host) -> None:
    await bot.add_cog(Roll(bot))
