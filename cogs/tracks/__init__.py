"""`/track`: clocks, heat, loot, coin and conditions."""

from bot.core.tracks import Track
from bot.ui import Feature, TableCog


class Tracks(Feature):
    key = "track"
    title = "Tracks"
    kinds = (Track,)


class TracksCog(TableCog):
    feature = Tracks()
