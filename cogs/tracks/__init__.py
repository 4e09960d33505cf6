"""`/track`: clocks, heat, loot, coin and conditions."""

from bot.core.tracks import Track
from bot.ui import Feature, Host, TableCog


class Tracks(Feature):
    key = "track"
    title = "Tracks"
    kinds = (Track,)


class TracksCog(TableCog):
    feature = Tracks()


async def setup(bot: Host) -> None:
    await bot.add_cog(TracksCog(bot))
