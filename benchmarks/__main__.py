import asyncio
import os
import platform
import sys

from benchmarks import engine, service

PARTS = {
    "roll": engine.rolling,
    "odds": engine.exact_odds,
    "rate": lambda: asyncio.run(service.rate()),
    "scale": lambda: asyncio.run(service.scale()),
    "load": lambda: asyncio.run(service.under_load()),
}

print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
for name in sys.argv[1:] or PARTS:
    print(f"\n{name}", flush=True)
    PARTS[name]()
