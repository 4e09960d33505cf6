"""`/campaign`, `/character`, `/site` and `/guard`."""

from bot.ui import Host, TableCog


class Campaign(TableCog):
    groups = {
        "campaign": "Start and run a campaign",
        "campaign gm": "Who runs this campaign",
        "character": "Your characters",
        "site": "The places in this campaign",
        "guard": "The guards at each site",
    }


async def setup(bot: Host) -> None:
    await bot.add_cog(Campaign(bot))
