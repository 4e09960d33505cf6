"""What the quiet defaults save in the sample heist, with three computer players at the real bot's buttons."""

from collections import Counter

from tests.heist.pressing import both_ways

GAMES = 20
_MEASURES = {
    "presses": "presses",
    "messages": "public messages",
    "waits": "waits in which no other player can choose a move",
    "questions": "questions",
    "declined": "invokes declined",
}


async def presses():
    quiet, ordinary = Counter(), Counter()
    for seed in range(GAMES):
        one, other = await both_ways(seed)
        print(f"  seed {seed}: {one['presses']} presses against {other['presses']}", flush=True)
        quiet += one
        ordinary += other
    print(f"a heist of {quiet['exchanges'] / GAMES:.1f} exchanges, on the mean of {GAMES}")
    for key, noun in _MEASURES.items():
        share = quiet[key] / ordinary[key]
        print(f"  {noun}: {quiet[key] / GAMES:.1f} against {ordinary[key] / GAMES:.1f}, or {share:.2f}")
