import asyncio
import os
import platform
import sys

from benchmarks import deadlines, engine, limits, players, presses, service, stalls, storage

PARTS = {
    "roll": engine.rolling,
    "odds": engine.exact_odds,
    "players": players.decisions,
    "presses": lambda: asyncio.run(presses.presses()),
    "rate": lambda: asyncio.run(service.rate()),
    "scale": lambda: asyncio.run(service.scale()),
    "load": lambda: asyncio.run(service.under_load()),
    "stalls": lambda *only: asyncio.run(stalls.stalls(*only)),
    "deadlines": lambda: asyncio.run(deadlines.falling_due()),
    "limits": lambda: asyncio.run(limits.refusals()),
    "disk": lambda: asyncio.run(storage.growth_of_games()),
}

# Words that are no part's name are the arguments of the part before them.
wanted = []
for word in sys.argv[1:] or PARTS:
    if word in PARTS:
        wanted.append([word])
    elif wanted and wanted[-1][0] == "stalls":
        wanted[-1].append(word)
    else:
        sys.exit(f"There is no part called {word}. The parts are: {', '.join(PARTS)}.")

print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
failed = []
for name, *arguments in wanted:
    print(f"\n{name}", flush=True)
    if PARTS[name](*arguments) is False:
        failed.append(name)
if failed:
    sys.exit(f"Short of its targets: {', '.join(failed)}.")
