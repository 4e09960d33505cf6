"""Fate away from the board: rolls, aspects, compels, harm and the passing of time."""
