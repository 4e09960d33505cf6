"""The one driver of every board game. A cog gives it a `Match` and a `Layout`, and subclasses `BoardSystem`."""
