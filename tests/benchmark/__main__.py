"""Measures the product, and fails if a figure misses its "must". Run it with: python3 build.py bench [PART ...]"""

import argparse
import os
import platform
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests import growth
from tests.benchmark import (
    best_reply,
    downloads,
    importing,
    maps,
    odds,
    playing,
    simulation,
    start,
    tactics,
    taps,
    who_wins,
)
from tests.benchmark.figures import Figure
from web.builder.chromium import on_this_machine


def measure_growth(_):
    """It prints a table of its own."""
    yield Figure("Whether any case grows faster than linearly", growth.main(), must=0)


PARTS = {
    "start": start.measure,
    "downloads": downloads.measure,
    "taps": taps.measure,
    "crowd": taps.measure_crowd,
    "map": maps.measure,
    "play": playing.measure,
    "import": importing.measure,
    "odds": odds.measure,
    "wins": who_wins.measure,
    "simulation": simulation.measure,
    "scaling": simulation.measure_scaling,
    "long-simulation": simulation.measure_memory,
    "tactics": tactics.measure,
    "best-reply": best_reply.measure,
    "growth": measure_growth,
}


def main():
    parser = argparse.ArgumentParser(prog="build.py bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
    names = parser.parse_args().parts or PARTS
    if unknown := set(names) - set(PARTS):
        parser.error(f"there is no part named {', '.join(unknown)}. There are: {', '.join(PARTS)}")
    chromium = subprocess.run([on_this_machine(), "--version"], capture_output=True, text=True, check=False).stdout
    print(f"{os.cpu_count()} {platform.machine()} cores, Python {platform.python_version()}, {chromium.strip()}")
    missed = False
    for name in names:
        print(f"\n{name}", flush=True)
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            for figure in PARTS[name](Path(scratch)):
                print(f"  {figure}", flush=True)
                missed |= figure.missed
    return missed


if __name__ == "__main__":
    sys.exit(main())
