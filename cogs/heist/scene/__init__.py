"""Fate away from the board."""
