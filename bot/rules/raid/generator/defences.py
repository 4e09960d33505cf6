"""How well a zone is defended at each hardness."""

from typing import NamedTuple

from bot.rules.raid.terms import Skill

HARDEST = 30

# The hardness at which each of these is added. Nothing is ever taken away. A search tries 15 first and then 7 or 23,
# so those are about fair, easy and hard for the ready-made crew, and few games are needed to settle on a site.
_SENTRIES = (0, 0, 6, 14, 25, 29)
_PERCEPTION = (1, 3, 7, 11, 16, 21, 26, 28, 30)
_ATTACK = (2, 4, 8, 10, 13, 18, 22, 27, 30)
_SPEED = (9, 15, 24)
_LAMPS = (0, 12, 23)
_LANTERNS = (17, 20)
_ALL_AWAKE = 5
_SECOND_LOCK = 19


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
