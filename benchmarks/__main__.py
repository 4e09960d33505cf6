import asyncio
import os
import platform
import sys

from benchmarks import engine, limits, players, service, stalls, storage

PARTS = {
    "roll": engine.rolling,
    "odds": engine.exact_odds,
    "players": players.decisions,
    "rate": lambda: asyncio.run(service.rate()),
    "scale": lambda: asyncio.run(service.scale()),
    "load": lambda: asyncio.run(service.under_load()),
    "stalls": lambda: asyncio.run(stalls.stalls()),
    "limits": lambda: asyncio.run(limits.refusals()),
    "disk": lambda: asyncio.run(storage.growth_of_games()),
}

print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
for name in sys.argv[1:] or PARTS:
    print(f"\n{name}", flush=True)
    PARTS[name]()
