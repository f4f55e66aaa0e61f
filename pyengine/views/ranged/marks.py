"""Aiming an explosive on the map: its mark, and who is in it."""

from typing import NamedTuple

from pyengine.actions.ranged.blast import AroundAMark, Exploding, Priming, by_hand
from pyengine.actions.ranged.live import Detonate, ThrowBack
from pyengine.book.catalogue import BLASTS
from pyengine.errors import InputError
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json
from pyengine.play.sides import foes, likely_targets
from pyengine.replies.forms import Control
from pyengine.rules import blast_areas, blasts
from pyengine.rules.places import AROUND, nearest_first, place_of
from pyengine.rules.ranges import effective_range
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, allied
from pyengine.state.pending import STEEPEST_FALLOFF, Explosive
from pyengine.state.points import UP, Point, meters_between, onward, turned
from pyengine.views import form
from pyengine.views.controls import chips, edits, note, option, toggled
from pyengine.views.map import blast_area
from pyengine.views.map_controls import map_control
from pyengine.wording import phrases

TYPED = ("meters", "from_blast", "radius", "falloff", "fuse")
MARKS_WEIGHED = 6
# How many foes it takes to make up for catching one.
A_FRIEND = 3
# Far enough for any grenade, where little slows a throw.
LONGEST_THROW = 50


class Marking(NamedTuple):
    """A form's controls for a mark: those in view, and those that are folded."""

    in_view: list[Control | None]
    more: list[Control | None]


def with_mark(draft: Json) -> Json:
    """A target that comes from another form becomes the mark."""
    rest = {name: value for name, value in draft.items() if name not in ("targets", "from_blast")}
    return rest | ({"mark": draft["targets"][0]} if draft.get("targets") else {})


def likely_mark(fight: Fight, draft: Json) -> Json:
    """Of the nearest few foes, the mark that catches the most of them, and the fewest of the thrower's side."""
    thrower, step = fight[draft["by"]], form.rough_step(draft, *TYPED)
    assert isinstance(step, AroundAMark)
    if not (explosive := explosive_of(fight, step)):
        return draft

    def worth(foe: Fighter) -> int:
        inside = map(fight.__getitem__, blast_areas.near(fight, but(explosive, at=foe.status.at), at_most=False))
        return sum(-A_FRIEND if allied(each, thrower) else not each.out for each in inside)

    near = [each for each in nearest_first(thrower, foes(fight, thrower)) if each.status.at][:MARKS_WEIGHED]
    return draft | {"mark": max(near, key=worth).name} if near else draft


def open_ground(fight: Fight, thrower: Fighter) -> Point:
    """Of the points that are a whole throw away, the one that is furthest from anyone."""
    here, others = place_of(thrower), [each.status.at for each in fight.fighters if each.status.at]
    meters = min(int(effective_range(fight, by_hand(thrower)) or LONGEST_THROW), LONGEST_THROW)
    spots = (onward(here, turned(UP, degrees), meters) for degrees in AROUND)
    # The thrower is as far from each, so the next nearest decides.
    return max(spots, key=lambda spot: sorted(meters_between(spot, at) for at in others))


def explosive_of(fight: Fight, step: AroundAMark) -> Explosive | None:
    try:
        if isinstance(step, ThrowBack):
            return step.placed(fight, step.loose_grenade(fight))
        assert isinstance(step, Priming | Detonate)
        return step.explosive(fight)
    except InputError:
        return None


def dialed_back(fight: Fight, explosive: Explosive, friends: set[str]) -> Json | None:
    """The least change to the blast that keeps it off all of these."""
    tries: list[Json] = [{"falloff": each} for each in range(blasts.FALLOFF + 1, STEEPEST_FALLOFF + 1)]
    if BLASTS[explosive.grenade].area == "uniform":
        tries = [{"radius": each} for each in range(blasts.full_radius(explosive) - 1, 0, -1)]
    return next((it for it in tries if friends.isdisjoint(blast_areas.near(fight, but(explosive, **it)))), None)


def friendly_fire(
    fight: Fight, step: AroundAMark, explosive: Explosive, friends: list[str], inside: list[str]
) -> list[Control | None]:
    """A warning that names those of the thrower's side whom it reaches, and the way to spare them."""
    groups = {
        "in it": [it for it in friends if it in inside],
        "at its fringe": [it for it in friends if it not in inside],
    }
    said = [
        f"{phrases.listed(names)} {'are' if names[1:] else 'is'} {where}." for where, names in groups.items() if names
    ]
    change = dialed_back(fight, explosive, set(friends)) if isinstance(step, Priming) else None
    dial = option("Dial it back", edits(**change), hint="a quick action") if change else None
    return [note(" ".join(said), "warning"), chips("To spare them", [dial])]


def marking(fight: Fight, draft: Json, *, label: str = "At") -> Marking:
    thrower, step = fight.by_name.get(draft.get("by", "")), form.rough_step(draft, *TYPED)
    assert isinstance(step, AroundAMark)
    explosive, mark = explosive_of(fight, step), draft.get("mark")
    everyone = [each for each in (likely_targets(fight, thrower) if thrower else fight.fighters) if each.status.at]
    likely = [it for it in everyone if not thrower or it.name == mark or not (it.out or allied(it, thrower))]
    reached = blast_areas.near(fight, explosive) if explosive else []
    near = [name for name in reached if name not in step.spared]
    inside = [name for name in blast_areas.near(fight, explosive, at_most=False) if name in near] if explosive else []
    friends = [name for name in near if thrower and allied(fight[name], thrower)]
    fresh = edits(meters=None)
    on_token = {each.name: [*edits(mark=each.name), *fresh] for each in everyone}
    areas = blast_area(fight, explosive) if explosive else []
    at = areas[0]["at"] if areas else None
    in_view = [
        form.fighter_chips(fight, thrower, label, likely, "mark", mark, fresh) if step.do != "detonate" else None,
        *(friendly_fire(fight, step, explosive, friends, inside) if explosive and friends else ()),
        map_control("Or tap the map", "mark", thrower, at, also=fresh, on_token=on_token, marked=inside, areas=areas),
    ]
    spared = list(step.spared)
    walls = (option(name, edits(spared=toggled(spared, name) or None), on=name in spared) for name in reached)
    return Marking(in_view, [chips("Behind a wall, and out of it", walls) if isinstance(step, Exploding) else None])
