"""How many rounds the computer gives a raid. A larger zone gets more."""

_LEAST_PATIENCE = 25
_SQUARES_A_ROUND = 6


def patience(floor: frozenset[int]) -> int:
    """After this round the crew takes risks."""
    return _LEAST_PATIENCE + len(floor) // _SQUARES_A_ROUND


def giving_up(floor: frozenset[int]) -> int:
    """After this one it makes for the way out."""
    return patience(floor) * 3 // 2


def last_round(floor: frozenset[int]) -> int:
    """After this one the GM ends a raid that has no person inside."""
    return patience(floor) * 2
