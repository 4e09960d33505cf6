"""Every dialect's spelling of a modifier, before it is given a meaning."""

import re
from enum import IntEnum, auto

from msgspec import Struct

from bot.core.notation.syntax import Faces

MODIFIER = re.compile(
    r"""
      (?P<name>
          (?: k[hlm] | [dp][hl] | ie ) (?![<>=])
        | (?: min? | max? | irg? | rg | r[oa][hl] | tl? | d | adv | dis | c ) (?=[0-9])
        | (?: ra | p | cs | f ) (?= [0-9] | (?:[<>]=?|==?) -?[0-9] )
        | (?: >> | << ) (?=\ *[0-9]) \ *
        | !!p(?![hl]) | !! | !o | !p(?![hl]) | ! | e | k(?![hlm]) | r[or]? | ds | i (?=[0-9]|[<>]=?[0-9])
        | (?= (?:[<>]=?|=) [0-9]+ \ * f (?:[<>]=?|=)? [0-9] )
      )
      (?: (?P<comparison> [<>]=? | ==? ) (?P<operand> -?[0-9]+ ) | (?P<number> [0-9]+ ) )?
    | (?P<word> adv(?:antage)? | dis(?:adv(?:antage)?)? ) (?![a-z0-9])
    | (?P<bare> k[hlm] | [dp][hl] | ie | i | uo? | c(?!f|s(?![ad])) | ns | sa | sd(?![0-9hl]) | s )
    """,
    re.VERBOSE,
)
"""One modifier.

`name` is empty for a comparison that counts dice because failures follow it, as in `5d10>=7f1`. `bare` matches those
that a comparison may touch without belonging to them, as in `2d20kh>=15`.
"""

_AT_LEAST = {"ie", "t", ">>", "rg", "irg", "c"}
_AT_MOST = {"ir", "tl", "<<", "f", "i"}


class Stage(IntEnum):
    """When a modifier is given its meaning. Those of one stage go in the order written."""

    AS_WRITTEN = auto()
    EXTRA_DICE = auto()
    TARGET = auto()
    BESIDE_TARGET = auto()
    CANCELLING = auto()


_STAGES = dict.fromkeys(("t", "tl", "cs", ">>", "<<", ""), Stage.TARGET) | dict.fromkeys(
    ("f", "ds"), Stage.BESIDE_TARGET
)
_STAGES_WITH_A_NUMBER = _STAGES | dict.fromkeys(("adv", "dis"), Stage.EXTRA_DICE)
_STAGES_WITHOUT_ONE = _STAGES | {"c": Stage.CANCELLING}


class Written(Struct, frozen=True):
    """A modifier as it was typed."""

    name: str
    comparison: str
    number: int | None
    at: int
    spaced: bool
    stage: Stage

    def __str__(self) -> str:
        return f"{self.name}{self.comparison}{'' if self.number is None else self.number}"

    @property
    def faces(self) -> Faces:
        """The faces that its number selects."""
        number = self.number or 0
        if self.comparison == ">":
            return Faces(number + 1, None)
        if self.comparison == "<":
            return Faces(None, number - 1)
        if self.comparison == ">=" or (not self.comparison and self.name in _AT_LEAST):
            return Faces(number, None)
        if self.comparison == "<=" or (not self.comparison and self.name in _AT_MOST):
            return Faces(None, number)
        return Faces(number, number)


def written_as(match: re.Match[str], spaced: bool) -> Written:
    name, comparison, operand, number, word, bare = match.groups("")
    name, digits = name.rstrip() or bare or word[:3], operand or number
    stage = (_STAGES_WITH_A_NUMBER if digits else _STAGES_WITHOUT_ONE).get(name, Stage.AS_WRITTEN)
    return Written(name, comparison, int(digits) if digits else None, match.start(), spaced, stage)
