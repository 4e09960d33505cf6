"""How well a zone is defended at each hardness."""

from typing import NamedTuple

from bot.rules.raid.terms import Skill

HARDEST = 30

# The hardness at which each of these is added. Nothing is ever taken away.
_SENTRIES = (0, 0, 6, 12, 19, 26)
_PERCEPTION = (1, 4, 7, 10, 13, 16, 20, 24, 28)
_ATTACK = (2, 5, 8, 11, 14, 17, 21, 25, 29)
_SPEED = (23, 30)
_LAMPS = (0, 9, 22)
_LANTERNS = (15, 27)
_ALL_AWAKE = 3
_SECOND_LOCK = 18


class Defences(NamedTuple):
    sentries: int
    scores: dict[Skill, int]
    lamps: int
    lanterns: int
    """How many sentries carry one."""
    second_lock: bool
    sleeper: bool


def at(hardness: int) -> Defences:
    def count(steps: tuple[int, ...]) -> int:
        return sum(hardness >= step for step in steps)

    return Defences(
        sentries=count(_SENTRIES),
        scores={
            Skill.PERCEPTION: 6 + count(_PERCEPTION),
            Skill.ATTACK: 6 + count(_ATTACK),
            Skill.SPEED: 4 + count(_SPEED),
        },
        lamps=count(_LAMPS),
        lanterns=count(_LANTERNS),
        second_lock=hardness >= _SECOND_LOCK,
        sleeper=hardness < _ALL_AWAKE,
    )
