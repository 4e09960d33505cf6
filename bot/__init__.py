"""Footpad, the Discord dice bot for heists."""
