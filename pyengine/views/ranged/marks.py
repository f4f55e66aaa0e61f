"""Aiming an explosive on the map: its mark, and who is in it."""

from collections.abc import Iterator
from typing import NamedTuple

from pyengine.actions.ranged.blast import AroundAMark, Priming
from pyengine.actions.ranged.live import Detonate, ThrowBack
from pyengine.book.catalogue import BLASTS
from pyengine.errors import InputError
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json
from pyengine.play.sides import likely_targets
from pyengine.replies.forms import Control, Option
from pyengine.rules import blast_areas, blasts
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, allied
from pyengine.state.pending import STEEPEST_FALLOFF, Explosive
from pyengine.views import form
from pyengine.views.controls import chips, edits, note, option
from pyengine.views.group_form import toggled
from pyengine.views.map import blast_area
from pyengine.views.map_controls import map_control
from pyengine.wording import phrases

TYPED = ("meters", "from_blast", "radius", "falloff", "fuse")


class Marking(NamedTuple):
    """A form's controls for a mark: those in view, its options, and those that are folded."""

    in_view: list[Control | None]
    options: list[Option]
    more: list[Control | None]


def with_mark(draft: Json) -> Json:
    """A target that comes from another form becomes the mark."""
    rest = {name: value for name, value in draft.items() if name not in ("targets", "from_blast")}
    return rest | ({"mark": draft["targets"][0]} if draft.get("targets") else {})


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


def friendly_fire(fight: Fight, thrower: Fighter, inside: list[str], near: list[str]) -> Iterator[Control | None]:
    within, fringe = ([name for name in names if allied(fight[name], thrower)] for names in (inside, near))
    fringe = [name for name in fringe if name not in within]
    parts = [
        f"{where}: {phrases.listed(names)}." for where, names in (("In it", within), ("At its fringe", fringe)) if names
    ]
    yield note(" ".join(("Their own side too.", *parts)) if parts else "", "grave")


def marking(fight: Fight, draft: Json, *, label: str = "At") -> Marking:
    thrower, step = fight.by_name.get(draft.get("by", "")), form.rough_step(draft, *TYPED)
    assert isinstance(step, AroundAMark)
    explosive, mark = explosive_of(fight, step), draft.get("mark")
    everyone = [each for each in (likely_targets(fight, thrower) if thrower else fight.fighters) if each.status.at]
    likely = [it for it in everyone if not thrower or it.name == mark or not (it.out or allied(it, thrower))]
    reached = blast_areas.near(fight, explosive) if explosive else []
    near = [name for name in reached if name not in step.spared]
    inside = [name for name in blast_areas.near(fight, explosive, at_most=False) if name in near] if explosive else []
    fresh = edits(meters=None)
    on_token = {each.name: [*edits(mark=each.name), *fresh] for each in everyone}
    areas = blast_area(fight, explosive) if explosive else []
    at = areas[0]["at"] if areas else None
    in_view = [
        form.fighter_chips(fight, thrower, label, likely, "mark", mark, fresh) if step.do != "detonate" else None,
        map_control("Or tap where", "mark", thrower, at, also=fresh, on_token=on_token, marked=inside, areas=areas),
        *(friendly_fire(fight, thrower, inside, near) if thrower else ()),
    ]
    options = []
    if thrower and explosive and isinstance(step, Priming):
        friends = {name for name in near if allied(fight[name], thrower)}
        if change := friends and dialed_back(fight, explosive, friends):
            options.append(option("Dial it back", edits(**change), hint="to spare them"))
    spared = list(step.spared)
    walls = (option(name, edits(spared=toggled(spared, name) or None), on=name in spared) for name in reached)
    return Marking(in_view, options, [chips("Behind a wall, and out of it", walls) if step.do != "lob" else None])
