"""A sampled chance in words. It is never given as exact, as impossible or as certain."""

from math import ceil

from pyengine.replies.wins import Share
from pyengine.simulation.tallies import Z, margin

NO_SHARE: Share = {"share": 0, "low": 0, "high": 1, "word": "", "figure": "…", "margin": "", "brief": "…"}
# For what is so before any fight is played.
ALREADY: Share = {"share": 1, "low": 1, "high": 1, "word": "", "figure": "now", "margin": "", "brief": "now"}


def interval(count: int, fights: int) -> tuple[float, float]:
    """Wilson's, at 95%."""
    middle, half = (count + Z * Z / 2) / (fights + Z * Z), margin(count, fights)
    return middle - half, middle + half


def share(count: int, fights: int) -> Share:
    """What would round to nothing or to all, or pass them with its margin, is given by the far end of its interval."""
    chance, (low, high) = count / fights, interval(count, fights)
    percent, points = round(100 * chance), ceil(100 * margin(count, fights))
    word, sign, spread = "about", "~", f"±{points}"
    if percent - points < 0:
        word, sign, percent, spread = "under", "<", ceil(100 * high), ""
    elif percent + points > 100:
        word, sign, percent, spread = "over", ">", int(100 * low), ""
    return {
        "share": chance,
        "low": low,
        "high": high,
        "word": word,
        "figure": f"{percent}%",
        "margin": spread,
        "brief": f"{sign}{percent}%",
    }
