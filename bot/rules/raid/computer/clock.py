"""How many rounds the computer gives a raid. A larger zone gets more."""

from bot.rules.raid.geometry import Ground

_LEAST_PATIENCE = 25
_SQUARES_A_ROUND = 6


def patience(ground: Ground) -> int:
    """After this round the crew takes risks."""
    return _LEAST_PATIENCE + len(ground.floor) // _SQUARES_A_ROUND


def giving_up(ground: Ground) -> int:
    """After this one it makes for the way out."""
    return patience(ground) * 3 // 2


def last_round(ground: Ground) -> int:
    """After this one the GM ends a raid that has no person inside."""
    return patience(ground) * 2
