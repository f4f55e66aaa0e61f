"""The controls for where an attack from afar is made: how far, and in what circumstances."""

from collections.abc import Iterator

from pyengine.actions.ranged.firing import Firing, lies_flat, melee_rule
from pyengine.advice.candidates import picked
from pyengine.book.catalogue import MODIFIERS
from pyengine.book.guns import Gun
from pyengine.parsing.reading import Json
from pyengine.replies.forms import Control, Option
from pyengine.rules import ranges
from pyengine.rules.moving import is_running
from pyengine.rules.ranges import CLOSE_METERS, Band, band_meters
from pyengine.rules.situation import Situation
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.status import COVERS
from pyengine.views import form
from pyengine.views.controls import chips, edits, field, in_one_row, option, picks, toggle, tried
from pyengine.views.form import effect
from pyengine.views.map_controls import meters_field
from pyengine.wording import phrases

BANDS = {Band.POINT_BLANK: "Point-blank", Band.CLOSE: "Close", Band.IN_RANGE: "In range", Band.BEYOND: "Beyond"}
SWITCHED = ("in_melee", "from_cover", "moving", "through_smoke")
USUAL_COVER = "moderate"
COVER_HINTS = {cover: phrases.signed(MODIFIERS["cover"].value * (place + 1)) for place, cover in enumerate(COVERS)}


def situation_in(fight: Fight, gun: Gun, draft: Json) -> Situation:
    """The situation as the rules work it out, with whatever the GM has said on the form."""
    said = picked(draft, "do", "by", "targets", "mark", "from_blast", "meters", *SWITCHED, "take_cover")
    step = form.rough_step(said, "meters", "from_blast")
    assert isinstance(step, Firing)
    return step.situation(fight, gun)


def is_mapped(fight: Fight, draft: Json) -> bool:
    """Whether the places give the attack's distance."""
    mark = draft.get("mark") or next(iter(draft.get("targets", ())), None)
    there = fight.find(mark, "mark").status.at if isinstance(mark, str) else mark
    return bool(there and fight[draft["by"]].status.at)


def typed_distance(fight: Fight, gun: Gun, draft: Json) -> Control | None:
    """On a map, this folded field is all that is left of the distance's rows."""
    return meters_field(situation_in(fight, gun, draft | {"meters": None}).meters) if is_mapped(fight, draft) else None


def distance_controls(fight: Fight, gun: Gun, draft: Json) -> Iterator[Control | None]:
    if is_mapped(fight, draft) or (fight[draft["by"]].status.at and not draft.get("targets")):
        return
    here = situation_in(fight, gun, draft)
    chosen = ranges.distance(fight, gun, here.meters).band
    unlimited = ranges.effective_range(fight, gun) is None

    def chip(band: Band, furthest: int) -> Option:
        meters = here.meters if band is chosen else furthest
        open_ended = unlimited and band is Band.IN_RANGE and meters == furthest
        reach = f"{CLOSE_METERS}+ m" if open_ended else f"{meters:g} m"
        # A second tap takes the GM's word back, so that each of a group has their own distance again.
        is_said = band is chosen and "meters" in draft
        return option(BANDS[band], edits(meters=None if is_said else meters), on=band is chosen, hint=reach)

    yield in_one_row(tried(chips("Distance", (chip(*each) for each in band_meters(fight, gun).items()))), 5)
    yield field("number", "Meters", ("meters",), here.meters, 1)


def switch(draft: Json, label: str, key: str, rule: str, *, on: bool) -> Option:
    """A tap overrules what the rules have worked out, and a second tap takes that back."""
    return option(label, edits(**{key: None if key in draft else not on}), on=on, hint=effect(rule))


def smoke_switch(draft: Json, here: Situation) -> Iterator[Option]:
    if here.through_smoke or "through_smoke" in draft:
        yield switch(draft, "Smoke", "through_smoke", "smoke", on=draft.get("through_smoke", here.through_smoke))


def full_move_switch(gun: Gun, draft: Json, here: Situation) -> Option:
    found = switch(draft, "Full move", "moving", "moving", on=here.moving)
    return found | {"hint": phrases.signed(0)} if "gyromount" in gun.traits else found


def hiding_switch(draft: Json) -> Option:
    on = "take_cover" in draft
    return option(
        "Take cover", edits(take_cover=None if on else USUAL_COVER), on=on, hint=f"first, {effect('from-cover')}"
    )


def pressing(fight: Fight, attacker: Fighter, gun: Gun, draft: Json) -> Iterator[Option]:
    """The circumstances that the fight suggests, which are kept in view."""
    here = situation_in(fight, gun, draft)
    if here.in_melee or "in_melee" in draft:
        yield switch(draft, "In melee", "in_melee", melee_rule(gun), on=here.in_melee)
    if attacker.status.cover:
        yield switch(draft, "From cover", "from_cover", "from-cover", on=here.from_cover)
    elif "take_cover" in draft or (draft["do"] == "shoot" and not here.in_melee):
        yield hiding_switch(draft)
    if is_running(attacker):
        yield full_move_switch(gun, draft, here)
    yield from smoke_switch(draft, here)
    if "fixed" in gun.traits and not lies_flat(fight, attacker):
        yield toggle("Braced", draft, ("braced",), hint="" if gun.skill is not None else f"or {effect('fixed')}")


def circumstances(fight: Fight, attacker: Fighter, gun: Gun, draft: Json) -> Iterator[Option]:
    """The chips for the circumstances that `pressing` does not keep in view."""
    here = situation_in(fight, gun, draft)
    if "in_melee" not in draft and not here.in_melee:
        yield toggle("In melee", draft, ("in_melee",), hint=effect(melee_rule(gun)))
    if not attacker.status.cover:
        yield from [hiding_switch(draft)] if draft["do"] != "shoot" and "take_cover" not in draft else []
        yield toggle("From cover", draft, ("from_cover",), hint=effect("from-cover"))
    if not is_running(attacker):
        yield full_move_switch(gun, draft, here)
    yield toggle("Indirect", draft, ("indirect",), hint=effect("indirect"))
    if {"two-handed", "fixed"} & set(gun.traits) and attacker.stats.size.step <= 0:
        yield toggle("In one hand", draft, ("one_handed",), hint=effect("one-handed"))
    if attacker.stats.size.step < 0 and "implanted" not in gun.traits:
        yield toggle("Oversized weapon", draft, ("oversized",), hint=effect("oversized"))
    if attacker.stats.size.step > 0 and gun.family and "implanted" not in gun.traits:
        yield toggle("Undersized weapon", draft, ("undersized",), hint=effect("undersized"))


def own_cover_chips(draft: Json) -> Control | None:
    """How good the cover is that the attacker takes first."""
    options = picks(("take_cover",), {cover: cover.title() for cover in COVERS}, draft.get("take_cover"), COVER_HINTS)
    return in_one_row(chips("The cover that they take", options)) if "take_cover" in draft else None
