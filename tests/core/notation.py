"""Pieces of notation, for building text at random."""

OPENINGS = [
    *("4d6", "4d6", "3d10", "1d20+4", "4dF", "(1d4)d6", "{2d8+2d6}", "{3d6}", "(1d6,1d8,3)", "max(1d4,2)"),
    *("fitd2", "4cod", "dd66", "sw8", "attack", "2 3d6", "s 2d6", "(Parry) 1d20", "1d6 ! hit; 2d6"),
]

_WORDS = """
    0 1 2 3 6 20 1.5 d d d6 4d6 2d20 4dF d% w6 к6 k kh kl km dl dh p pl r ro rr ra ir rg irg rol1 rah2 e ie ! !! !p !!p
    !o i u uo mi ma t tl cs f ds c t4 f1 f=1 c3 adv1 dis2 s sa sd ns nr ul >> << > < >= <= = != + - * / // % ^ ** ( )
    { } , ; # x [a] /* */ adv dis vs dc floor( abs( min( max( word alien fudge gb sr2 fitd0 cpr dndstats ² −
"""
FRAGMENTS = _WORDS.split() + [" "] * 10
