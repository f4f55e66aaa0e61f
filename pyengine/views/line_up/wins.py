"""Who wins a fight as it stands, and who falls: an estimate that each request sharpens."""

from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json, whole, within
from pyengine.play.sides import finish
from pyengine.replies.wins import FighterFate, Share, SideChance, Wins
from pyengine.rules.places import has_map
from pyengine.simulation.batches import MOST_FIGHTERS, MOST_FIGHTS
from pyengine.simulation.tallies import Tally, usual_turns
from pyengine.state.between import free_name
from pyengine.state.colors import colored_sides
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.views.line_up.batch import played_on, tally_of
from pyengine.views.line_up.decided import decided
from pyengine.views.line_up.shares import ALREADY, NO_SHARE, share
from pyengine.views.line_up.showings import showings
from pyengine.wording import phrases

FEWEST_SHOWN = 5
USUAL_FIGHTS = 1000
SHARPER = 10
MOST_SIDES_NAMED = 2
ASSUMPTIONS = (
    "Whole fights, played by the rules. {tactics} Grenades, fire, toxins and bleeding that outlast the fight are "
    "played out, with the winners’ best medic. Down is unconscious or dead. {left}± is the sample’s margin, at 95%."
)
TACTICS = {
    True: "Everyone starts where they stand, and uses their cover, grenades, pools and powers.",
    False: "Everyone uses their cover, pools and powers. Without a map anyone can reach anyone, and nobody throws a "
    "grenade.",
}
LEFT = "To give up counts as fleeing. "
NO_MAP = "{}, so anyone can reach anyone, and nobody throws a grenade."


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
    if unknown := [each.name for each in fight.fighters if each.sheet.unknown]:
        return f"Too little is known of {phrases.listed(unknown)} to play the fight out."
    if len(fight.sides) < 2:
        return "There is only one side, so nobody to beat."
    if end := finish(fight):
        side = end.standing[0].sheet.side if end.standing else None
        return f"This fight is over: {f'only {side}' if side else 'nobody'} is left standing."
    if len(fight.fighters) > MOST_FIGHTERS:
        return f"Whole fights are played for up to {MOST_FIGHTERS} fighters, and this one has {len(fight.fighters)}."
    return ""


def length(tally: Tally) -> str:
    """The usual length, and how often it ends other than with one side down."""
    usual = f"Usually {phrases.counted(usual_turns(tally), 'turn')}"
    broke = sorted(tally["broke"].items(), key=lambda each: (-each[1], each[0]))[:MOST_SIDES_NAMED]
    others = [*((f"{side} flees", count) for side, count in broke), ("no winner", tally["undecided"])]
    shares = ((words, share(count, tally["fights"])) for words, count in others)
    return " · ".join([usual, *(f"{words} {it['brief']}" for words, it in shares if round(100 * it["share"]))])


def no_map(fight: Fight) -> str:
    if all(each.status.at for each in fight.fighters):
        return ""
    return NO_MAP.format("Not everyone is on the map" if has_map(fight) else "This fight has no map")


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
        gave_up = each.beaten and not each.out
        fates.setdefault(each.sheet.side, []).append(
            {
                "name": each.name,
                "color": fight.sides.get(each.sheet.side or ""),
                "down": sampled(fate["down"], already=each.out),
                "dead": sampled(fate["dead"], already=each.has(Condition.DEAD)),
                "left": sampled(fate["left"], already=gave_up) if fate["left"] or gave_up else None,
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
        "decided": decided(fight, tally) if ready else None,
        "watch": showings(fight, tally, ready=ready) if fight.sides else [],
        "no_map": no_map(fight),
        "assumptions": ASSUMPTIONS.format(tactics=TACTICS[not no_map(fight)], left=LEFT if tally["broke"] else ""),
    }


def wins_view(fight: Fight, request: Json) -> Wins:
    fight = with_sides(fight)
    if reason := refusal(fight):
        nothing = estimate_view(Fight(), tally_of(Fight(), None), 0)
        return nothing | {"refusal": reason, "tally": None, "further": None}
    until = within("until", whole(1, MOST_FIGHTS), request.get("until") or USUAL_FIGHTS)
    tally = within("tally", lambda given: tally_of(fight, given), request.get("tally"))
    return estimate_view(fight, played_on(fight, tally, until), until)
