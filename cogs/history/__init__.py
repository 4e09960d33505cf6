"""`/history` and `/undo`: the two uses of the journal."""

from bot.ui import Host, TableCog


class History(TableCog):
    pass


async def setup(bot: Host) -> None:
    await bot.add_cog(History(bot))
