"""What decided the fights of a tally: who dealt the damage, who fell first, and the points spent."""

from collections import Counter
from typing import NamedTuple

from pyengine.replies.wins import Dealer, Decided, Finding
from pyengine.simulation.purses import purses_of
from pyengine.simulation.tallies import Fate, Tally, summed_fate
from pyengine.state.between import stem
from pyengine.state.fight import Fight
from pyengine.views.line_up.copies import so_many
from pyengine.views.line_up.shares import share

MOST_DEALERS = 6
MOST_FIRST = 3


class Kind(NamedTuple):
    """A fighter, or all of a side's numbered copies of one."""

    name: str
    copies: int
    color: str | None
    fate: Fate

    @property
    def all_of_them(self) -> str:
        return so_many(self.name, self.copies)

    @property
    def any_of_them(self) -> str:
        return f"any {self.name}" if self.copies > 1 else self.name


def kinds(fight: Fight, tally: Tally) -> list[Kind]:
    alike: dict[tuple[str, str], list[Fate]] = {}
    for each, fate in zip(fight.fighters, tally["fighters"], strict=True):
        if not each.out:
            alike.setdefault((stem(each.name), each.sheet.side or ""), []).append(fate)
    return [
        Kind(name if own[1:] else own[0]["name"], len(own), fight.sides.get(side), summed_fate(own))
        for (name, side), own in alike.items()
    ]


def average(total: int, fights: int) -> str:
    mean = total / fights
    return "<1" if 0 < mean < 1 else str(round(mean))


def dealers(everyone: list[Kind], fights: int) -> list[Dealer]:
    """Those who deal least share a bar, if there are many."""
    bars = sorted(((each.all_of_them, each.color, each.fate["dealt"]) for each in everyone), key=lambda bar: -bar[2])
    if len(bars) > MOST_DEALERS + 1:
        rest = bars[MOST_DEALERS:]
        bars[MOST_DEALERS:] = [("The rest", None, sum(dealt for *_, dealt in rest))]
    most = max(dealt for *_, dealt in bars)
    return [
        {"name": name, "color": color, "damage": average(dealt, fights), "share": dealt / most}
        for name, color, dealt in (bars if most else ())
    ]


def first_to_fall(everyone: list[Kind], fights: int) -> str:
    likeliest = sorted(everyone, key=lambda each: -each.fate["first"])[:MOST_FIRST]
    fell = ((each.any_of_them, each.fate["first"]) for each in likeliest)
    return ", ".join(f"{name} {share(count, fights)['brief']}" for name, count in fell if count) or "Nobody"


def points_spent(fight: Fight, tally: Tally) -> str:
    had = Counter[str]()
    for purse in purses_of(fight):
        had[purse.side] += purse.points
    spent = {side: average(tally["spent"].get(side, 0), tally["fights"]) for side in had}
    return ", ".join(f"{side} {spent[side]} of {points}" for side, points in had.items())


def decided(fight: Fight, tally: Tally) -> Decided:
    everyone, fights = kinds(fight, tally), tally["fights"]
    found = {"First to fall": first_to_fall(everyone, fights), "Pool points spent": points_spent(fight, tally)}
    findings: list[Finding] = [{"label": label, "text": text} for label, text in found.items() if text]
    return {"dealers": dealers(everyone, fights), "findings": findings}
