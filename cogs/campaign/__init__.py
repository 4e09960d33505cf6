"""`/campaign`, `/character`, `/site` and `/guard`."""

from bot.ui import TableCog


class Campaign(TableCog):
    groups = {
        "campaign": "Start and run a campaign",
        "campaign gm": "Who runs this campaign",
        "character": "Your characters",
        "site": "The places in this campaign",
        "guard": "The guards at each site",
    }
