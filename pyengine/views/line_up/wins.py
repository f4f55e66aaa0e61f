"""Who wins a fight as it stands, and who falls: an estimate that each request sharpens."""

from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json, whole, within
from pyengine.play.sides import finish
from pyengine.replies.wins import FighterFate, Share, SideChance, Wins
from pyengine.simulation.batches import MOST_FIGHTERS, MOST_FIGHTS
from pyengine.simulation.tallies import Tally, median
from pyengine.state.between import free_name
from pyengine.state.colors import colored_sides
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.views.line_up.batch import played_on, tally_of
from pyengine.views.line_up.shares import ALREADY, NO_SHARE, share
from pyengine.wording import phrases

FEWEST_SHOWN = 5
USUAL_FIGHTS = 1000
SHARPER = 10
ASSUMPTIONS = (
    "Whole fights, played by the rules. Everyone fights well and to the last, and {reach}. Nobody throws a grenade. "
    "Down is unconscious or dead when the fight ends. ± is the margin of the sample, at 95%."
)

REACH = {True: "starts from where they stand", False: "can reach anyone at once, however far off"}


def with_sides(fight: Fight) -> Fight:
    """A fighter without a side is on a side of their own, which takes their name."""
    taken = set(fight.sides)
    for each in (each for each in fight.fighters if each.sheet.side is None):
        taken.add(side := free_name(each.name, taken))
        fight = fight.with_fighter(each.with_sheet(side=side))
    return but(fight, sides=colored_sides(fight.fighters, fight.sides)) if len(taken) > len(fight.sides) else fight


def refusal(fight: Fight) -> str:
    if not fight.fighters:
        return "Nobody is in this fight yet."
    if len(fight.sides) < 2:
        return "There is only one side, so nobody to beat."
    if end := finish(fight):
        side = end.standing[0].sheet.side if end.standing else None
        return f"This fight is over: {f'only {side}' if side else 'nobody'} is left standing."
    if len(fight.fighters) > MOST_FIGHTERS:
        return f"Whole fights are played for up to {MOST_FIGHTERS} fighters, and this one has {len(fight.fighters)}."
    return ""


def length(tally: Tally) -> str:
    usual = f"Usually {phrases.counted(max(1, round(median(tally['turns']))), 'turn')}"
    undecided = share(tally["undecided"], tally["fights"])
    return usual + (f" · no winner {undecided['brief']}" if round(100 * undecided["share"]) > 0 else "")


def estimate_view(fight: Fight, tally: Tally, until: int) -> Wins:
    fights = tally["fights"]
    ready = fights >= FEWEST_SHOWN

    def sampled(count: int, *, already: object = False) -> Share:
        return ALREADY if already else share(count, fights) if ready else NO_SHARE

    sides: list[SideChance] = [
        {"side": side, "color": fight.sides.get(side), "wins": sampled(wins)} for side, wins in tally["wins"].items()
    ]
    fates: dict[str | None, list[FighterFate]] = {}
    for each, fate in zip(fight.fighters, tally["fighters"], strict=True):
        fates.setdefault(each.sheet.side, []).append(
            {
                "name": each.name,
                "color": fight.sides.get(each.sheet.side or ""),
                "down": sampled(fate["down"], already=each.out),
                "dead": sampled(fate["dead"], already=each.has(Condition.DEAD)),
            }
        )
    return {
        "refusal": "",
        "tally": dict(tally),
        "fights": fights,
        "until": until,
        "done": fights >= until,
        "further": min(until * SHARPER, MOST_FIGHTS) if until < MOST_FIGHTS else None,
        "ready": ready,
        "sides": sides,
        "length": length(tally) if ready else "",
        "played": f"{fights:,} fight{'s' if fights != 1 else ''}",
        "fates": [fate for side in fates.values() for fate in side],
        "assumptions": ASSUMPTIONS.format(reach=REACH[all(each.status.at for each in fight.fighters)]),
    }


def wins_view(fight: Fight, request: Json) -> Wins:
    fight = with_sides(fight)
    if reason := refusal(fight):
        nothing = estimate_view(Fight(), tally_of(Fight(), None), 0)
        return nothing | {"refusal": reason, "tally": None, "further": None}
    until = within("until", whole(1, MOST_FIGHTS), request.get("until") or USUAL_FIGHTS)
    tally = within("tally", lambda given: tally_of(fight, given), request.get("tally"))
    return estimate_view(fight, played_on(fight, tally, until), until)
