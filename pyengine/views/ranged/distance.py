"""The controls for where an attack from afar is made: how far, and in what circumstances."""

from collections.abc import Iterator
from math import floor

from pyengine.actions.ranged.firing import lies_flat
from pyengine.book.catalogue import MODIFIERS
from pyengine.book.guns import FURTHEST, Gun
from pyengine.parsing.reading import Json
from pyengine.play.memory import in_melee, last_step
from pyengine.replies.forms import Control, Option
from pyengine.rules import ranges
from pyengine.rules.ranges import CLOSE_METERS, POINT_BLANK_METERS, Band
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.status import COVERS
from pyengine.views.controls import as_number, chips, edits, field, in_one_row, option, toggle, tried
from pyengine.views.form import effect
from pyengine.wording import phrases

BANDS = {Band.POINT_BLANK: "Point-blank", Band.CLOSE: "Close", Band.IN_RANGE: "In range", Band.BEYOND: "Beyond"}
# Stands for any distance past close, for a weapon whose range has no limit.
FAR = 50
COVER_HINTS = {cover: phrases.signed(MODIFIERS["cover"].value * (place + 1)) for place, cover in enumerate(COVERS)}


def with_distance(fight: Fight, attacker: Fighter, gun: Gun, draft: Json) -> Json:
    """A form that has just opened starts in melee if the attacker is, else as far off as last time, else close."""
    if draft.get("placed"):
        return draft
    engaged, last = in_melee(fight, attacker), last_step(fight, attacker)
    at_arms_length = any(each.name in draft.get("targets", ()) for each in engaged) and draft["do"] == "shoot"
    meters = last["meters"] if isinstance(last.get("meters"), int | float) else CLOSE_METERS
    meters = POINT_BLANK_METERS if at_arms_length else meters
    # A seeker cannot fire that near, and should not open on a refusal.
    too_near = (
        CLOSE_METERS if "no-close" in gun.traits else POINT_BLANK_METERS if "no-point-blank" in gun.traits else -1
    )
    if meters <= too_near:
        meters = next((each for each in band_meters(fight, gun).values() if each > too_near), meters)
    start: Json = {"meters": meters, "placed": True}
    return start | ({"in_melee": True} if engaged and draft["do"] == "shoot" else {}) | draft


def band_meters(fight: Fight, gun: Gun) -> dict[Band, int]:
    """The furthest that each band goes. For the last, that is twice the range."""
    limit, near = ranges.effective_range(fight, gun), {Band.POINT_BLANK: POINT_BLANK_METERS, Band.CLOSE: CLOSE_METERS}
    if limit is None:
        return near | {Band.IN_RANGE: FAR}
    far = {Band.IN_RANGE: floor(limit), Band.BEYOND: max(floor(2 * limit), CLOSE_METERS + 1)}
    return near | {band: meters for band, meters in far.items() if CLOSE_METERS < meters <= FURTHEST}


def distance_controls(fight: Fight, gun: Gun, draft: Json) -> Iterator[Control | None]:
    typed = as_number(draft.get("meters"))
    chosen = ranges.distance(fight, gun, typed).band if isinstance(typed, int | float) else None
    unlimited = ranges.effective_range(fight, gun) is None

    def chip(band: Band, meters: int) -> Option:
        reach = f"{CLOSE_METERS}+ m" if unlimited and band is Band.IN_RANGE else f"{meters} m"
        return option(BANDS[band], edits(meters=meters), on=band is chosen, hint=reach)

    yield in_one_row(tried(chips("Distance", (chip(*each) for each in band_meters(fight, gun).items()))), 5)
    yield field("number", "Meters", ("meters",), "any", 1)


def switch(label: str, draft: Json, key: str, rule: str, *, usually: bool) -> Option:
    """For an option that is on unless it is written down as off."""
    on = bool(draft.get(key, usually))
    return option(label, edits(**{key: not on}), on=on, hint=effect(rule))


def pressing(fight: Fight, attacker: Fighter, gun: Gun, draft: Json) -> Iterator[Option]:
    """The circumstances that the fight suggests, which are kept in view."""
    if "in_melee" in draft:
        yield switch("In melee", draft, "in_melee", melee_rule(gun), usually=False)
    if attacker.status.cover:
        yield switch("From cover", draft, "from_cover", "from-cover", usually=True)
    if "fixed" in gun.traits and not lies_flat(fight, attacker):
        yield toggle("Braced", draft, ("braced",), hint="" if gun.skill is not None else f"or {effect('fixed')}")


def melee_rule(gun: Gun) -> str:
    return "in-melee-long" if "long" in gun.traits else "in-melee"


def circumstances(attacker: Fighter, gun: Gun, draft: Json) -> Iterator[Option]:
    if "in_melee" not in draft:
        yield toggle("In melee", draft, ("in_melee",), hint=effect(melee_rule(gun)))
    if not attacker.status.cover:
        yield toggle("From cover", draft, ("from_cover",), hint=effect("from-cover"))
    yield toggle(
        "Full move", draft, ("moving",), hint=phrases.signed(0) if "gyromount" in gun.traits else effect("moving")
    )
    yield toggle("Indirect", draft, ("indirect",), hint=effect("indirect"))
    if {"two-handed", "fixed"} & set(gun.traits) and attacker.stats.size.step <= 0:
        yield toggle("In one hand", draft, ("one_handed",), hint=effect("one-handed"))
    if attacker.stats.size.step < 0 and "implanted" not in gun.traits:
        yield toggle("Oversized weapon", draft, ("oversized",), hint=effect("oversized"))
    if attacker.stats.size.step > 0 and gun.family and "implanted" not in gun.traits:
        yield toggle("Undersized weapon", draft, ("undersized",), hint=effect("undersized"))
