"""What `ep2-melee simulate` shows: a progress bar while it plays, and then who wins."""

import sys
from contextlib import suppress

from pyengine.parsing.reading import Json
from pyengine.wording.phrases import counted, percent

BAR_WIDTH = 30
ERASE_LINE = "\r\x1b[K"


def show_progress(text: str) -> None:
    """Draw the progress bar if standard error is a terminal. A failure to draw it is ignored."""
    with suppress(OSError):
        if sys.stderr and sys.stderr.isatty():
            print(ERASE_LINE + text, end="", file=sys.stderr, flush=True)


def simulated_with_progress(scenario: Json, fights: int, tactics: str | dict[str, str]) -> Json:
    from pyengine.scenario.simulations import tallies  # The other commands do not pay for loading it.
    from pyengine.simulation.tallies import estimate

    try:
        for tally in tallies(scenario, fights, tactics):
            bar = "#" * (BAR_WIDTH * tally["fights"] // fights)
            show_progress(f"[{bar:<{BAR_WIDTH}}] {tally['fights']} of {fights} fights")
    finally:
        show_progress("")
    return estimate(tally)


def sampled(share: float) -> str:
    """A sampled share as a percentage. It is never 0% or 100%, since a sample proves neither."""
    return percent(share, possible=True, certain=False)


def simulated(result: Json) -> list[str]:
    margin = max(1, round(100 * result["margin"]))
    return [
        f"{counted(result['fights'], 'fight')}, usually of {counted(round(result['turns']), 'turn')}."
        f" Each side's chance is good to about {counted(margin, 'point')}.",
        *(f"  {side} wins {sampled(share)}" for side, share in result["wins"].items()),
        *([f"  Undecided {sampled(result['undecided'])}"] if result["undecided"] else []),
        "",
        "Fighters",
        *(
            f"  {each['name']}: down {sampled(each['down'])}, dead {sampled(each['dead'])}"
            + (f", flees or gives up {sampled(each['left'])}" if each["left"] else "")
            for each in result["fighters"]
        ),
    ]
