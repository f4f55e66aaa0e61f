"""Which of a tally's fights are offered for watching: a typical one, and one that goes the other way for the party."""

from typing import NamedTuple

from pyengine.play.sides import players_side
from pyengine.replies.replays import Showing
from pyengine.simulation.tallies import Tally
from pyengine.state.fight import Fight


class Sought(NamedTuple):
    title: str
    label: str
    hint: str
    # The sides that may have won it. None stands for nobody.
    winners: list[str | None]


def sought(fight: Fight, tally: Tally) -> dict[str, Sought]:
    sides = list(fight.sides)
    party = players_side(fight) if players_side(fight) in sides else sides[0]
    likeliest = max(sides, key=tally["wins"].__getitem__)
    winner = likeliest if tally["wins"][likeliest] >= tally["undecided"] else None
    foes: list[str | None] = [side for side in sides if side != party]
    # Where most fights are undecided, a loss is still the one to see, unless there were only wins.
    only_wins = tally["wins"][party] == tally["fights"] - tally["undecided"] > 0
    wins = winner != party and (winner is not None or only_wins)
    return {
        "typical": Sought("A typical fight", "Watch a fight", f"Typical: {winner or 'nobody'} wins", [winner]),
        "other": Sought(f"A win for {party}", "Watch a win", f"{party} wins", [party])
        if wins
        else Sought(f"A loss for {party}", "Watch a loss", f"{party} loses", foes),
    }


def showings(fight: Fight, tally: Tally, *, ready: bool) -> list[Showing]:
    """They are there before the estimate is `ready`, so that nothing moves when it is."""
    found: list[Showing] = []
    for which, each in sought(fight, tally).items():
        seen = sum(tally["wins"][side] if side else tally["undecided"] for side in each.winners)
        often = "" if which == "typical" else f" {f'{seen:,}' if seen else 'none'} of {tally['fights']:,}"
        hint = each.hint + often if ready else "…"
        found.append({"which": which, "label": each.label, "hint": hint, "seen": ready and seen > 0})
    return found
