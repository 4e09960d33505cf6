"""The dice engine against d20, and the odds against icepool."""

import subprocess
import sys
import time
from itertools import count
from statistics import geometric_mean

import d20

from bot.core import roll

EXPRESSIONS = ("1d20+5", "4d6kh3", "2d20kh1+7", "8d6", "10d10e10", "100d6", "(1d8+4)*2")
ODDS = {
    "3d6": "3 @ d(6)",
    "20d6": "20 @ d(6)",
    "100d6": "100 @ d(6)",
    "4d6kh3": "d(6).highest(4, 3)",
    "10d10kh5": "d(10).highest(10, 5)",
    "20d20kh10": "d(20).highest(20, 10)",
    "10d10t7": "10 @ (d(10) >= 7)",
    "50d10t8": "50 @ (d(10) >= 8)",
}
_CALLS, _ROUNDS = 100, 40
_fresh = count(1000)


def _seconds_each(engine, texts):
    """In processor time, which other work on the machine disturbs least."""
    start = time.process_time()
    for text in texts:
        str(engine(text))
    return (time.process_time() - start) / len(texts)


def rolling():
    """Never-seen text is the expression plus a number that neither engine has met, so no cache can help."""
    for kind, text in (("repeated", str), ("never-seen", lambda expression: f"{expression}+{next(_fresh)}")):
        ratios = []
        for expression in EXPRESSIONS:
            times = {roll: [], d20.roll: []}
            for _ in range(_ROUNDS):
                for engine, seconds in times.items():
                    seconds.append(_seconds_each(engine, [text(expression) for _ in range(_CALLS)]))
            ours, theirs = map(min, times.values())
            ratios.append(theirs / ours)
            print(f"  {kind} {expression}: {ours * 1e6:.1f} µs, d20 {theirs * 1e6:.1f} µs, {ratios[-1]:.1f}×")
        print(f"{kind}: {geometric_mean(ratios):.1f}× d20, from {min(ratios):.1f}× to {max(ratios):.1f}×")


def _first_call(imports, call):
    program = f"import time; {imports}; s = time.process_time(); {call}; print(time.process_time() - s)"
    return min(float(subprocess.check_output([sys.executable, "-c", program])) for _ in range(5))


def exact_odds():
    """Each in a new process, and each through to a fraction for every total."""
    ratios = []
    for text, theirs in ODDS.items():
        ours = _first_call("from bot.core import odds", f"dict(odds({text!r}))")
        peer = _first_call("from icepool import d", f"({theirs}).probabilities()")
        ratios.append(peer / ours)
        print(f"  {text}: {ours * 1e3:.2f} ms, icepool {peer * 1e3:.2f} ms, {ratios[-1]:.1f}×")
    print(f"first call: {geometric_mean(ratios):.1f}× icepool")
