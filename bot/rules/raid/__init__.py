"""Raid, as a state machine on a grid: `moves` lists what is legal, and `engine` applies one move."""
