"""The forms of a grenade or a missile: throwing it, throwing it back, and setting it off."""

from collections.abc import Iterator
from typing import Any

from pyengine.actions import ACTIONS
from pyengine.actions.ranged.blast import by_hand
from pyengine.actions.ranged.live import ThrowBack
from pyengine.advice.candidates import picked
from pyengine.book.catalogue import GRENADES, TOXINS, Grenade
from pyengine.book.guns import Gun
from pyengine.errors import InputError
from pyengine.parsing.reading import Json, schema
from pyengine.play.arsenal import Means
from pyengine.play.sides import likely_targets
from pyengine.replies.forms import Control, Option
from pyengine.rules import blasts, fuses, guns, toxins
from pyengine.rules.moving import pace
from pyengine.rules.places import has_map
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.pending import Explosive
from pyengine.views import form
from pyengine.views.assault import opened_with, weapon_chips
from pyengine.views.controls import chips, edits, field, in_one_row, note, option, picks, section, select, toggle
from pyengine.views.form import Form
from pyengine.views.place_forms import PACES
from pyengine.views.ranged.distance import circumstances, distance_controls, own_cover_chips, pressing, typed_distance
from pyengine.views.ranged.marks import TYPED, Marking, likely_mark, marking, open_ground, with_mark
from pyengine.wording import grenades, phrases

WITH_A_BLAST = {each.id: each for each in GRENADES.values() if each.area != "none"}
USUAL_GRENADE = "frag"
THROWN_SIZES = {"mini": "Minigrenade", "standard": "Standard"}
FIRED_SIZES = {"mini": "Micromissile", "standard": "Minimissile", "missile": "Missile"}


def with_places(draft: Json) -> Json:
    known = (*schema(ACTIONS[draft["do"]]), "opened")
    kept = {key: value for key, value in draft.items() if key in known and key != "defense"}
    if "targets" not in draft:
        return kept
    return kept | {key: form.by_target(draft, key, draft["targets"]) for key in ("from_blast", "near_cover")}


def is_on_the_map(fight: Fight, draft: Json) -> bool:
    return bool(fight[draft["by"]].status.at) if "by" in draft else has_map(fight)


def listing(fight: Fight, draft: Json, fewest: int) -> Marking:
    """Without a map, the GM says who is near it, and how near."""
    return Marking([victim_chips(fight, draft, fewest), *victim_distances(draft)], [near_cover_chips(fight, draft)])


def victim_chips(fight: Fight, draft: Json, fewest: int) -> Control | None:
    thrower = fight.by_name.get(draft.get("by", ""))
    everyone = [*likely_targets(fight, thrower), thrower] if thrower else fight.fighters
    return form.target_chips(fight, draft, everyone, several=True, label="Who is near it", fewest=fewest)


def victim_distances(draft: Json) -> Iterator[Control]:
    for name in draft.get("targets", ()):
        yield field("number", f"{name}, m from it", ("from_blast", name), 0)


def near_cover_chips(fight: Fight, draft: Json) -> Control | None:
    near = {
        name: draft.get("near_cover", {}).get(name, bool(fight.find(name, "targets").status.cover))
        for name in draft.get("targets", ())
    }
    options = (option(name, [(("near_cover", name), not on)], on=on) for name, on in near.items())
    return chips("Within a meter of cover, so that a dodge takes nothing", options)


def grenade_hint(grenade: str) -> str:
    known = GRENADES[grenade]
    return f"{known.name}, {phrases.dice(known.damage)}" if known.damage else known.name


def grenade_of(draft: Json, gun: Gun | None) -> Grenade:
    return GRENADES[draft.get("grenade") or (gun and gun.grenade) or USUAL_GRENADE]


def explosive_controls(draft: Json, gun: Gun | None, thrower: Fighter | None) -> Iterator[Control | None]:
    grenade = grenade_of(draft, gun)
    size = draft.get("size", gun.size if gun else thrower.grenade_size(grenade.id) if thrower else Explosive.size)
    sizes = FIRED_SIZES if gun else THROWN_SIZES if "by" in draft else THROWN_SIZES | {"missile": "Missile"}
    yield in_one_row(chips("Size", picks(("size",), sizes, size)))
    if grenade.area == "uniform":
        full = blasts.full_radius(Explosive(grenade=grenade.id, size=size))
        yield field("number", "Shrink the radius to", ("radius",), full, 3)
    else:
        yield field("number", "Damage lost a meter", ("falloff",), blasts.FALLOFF, 3)


def toxin_select(draft: Json, gun: Gun | None) -> Control | None:
    loads: dict[Any, str] = {None: TOXINS[gun.toxin].name if gun and gun.toxin else "None"}
    loads |= {each.id: each.name for each in TOXINS.values() if toxins.OUTSIDE_VECTORS.intersection(each.vectors)}
    return select("Toxin", picks(("toxin",), loads, draft.get("toxin"))) if grenade_of(draft, gun).doses else None


def grenade_select(draft: Json, gun: Gun | None) -> Control:
    chosen, cleared = draft.get("grenade") or (gun and gun.grenade), edits(radius=None, falloff=None)
    options = (option(grenade_hint(name), [*edits(grenade=name), *cleared], on=name == chosen) for name in WITH_A_BLAST)
    return select("Missile" if gun else "Grenade", options)


def timer_controls(draft: Json) -> Iterator[Control | None]:
    timed = draft["do"] == "lob"
    ways = [option("On impact", edits(do="blast"), on=not timed), option("On a timer", edits(do="lob"), on=timed)]
    yield in_one_row(chips("It goes off", ways), 4)
    if timed:
        yield field("number", "Turns to go", ("fuse",), 1)


def thrower_controls(fight: Fight, thrower: Fighter, gun: Gun, draft: Json, *more: Option) -> Iterator[Control | None]:
    yield from distance_controls(fight, gun, draft)
    quick_aim = [toggle("Quick aim", draft, ("quick_aim",), hint=form.effect("quick-aim"))] if gun.family else []
    yield chips("Options", (*more, *quick_aim, *pressing(fight, thrower, gun, draft)))


def other_weapons(thrower: Fighter, draft: Json) -> Iterator[Option]:
    """Whoever is the mark stays the target."""
    mark = draft.get("mark")
    back = edits(targets=[mark], mark=None) if isinstance(mark, str) else []
    return (each | {"edits": [*each["edits"], *back]} for each in weapon_chips(thrower, draft))


def blast_form(fight: Fight, draft: Json) -> Form:
    thrower, mapped = fight.find(draft["by"], "by") if "by" in draft else None, is_on_the_map(fight, draft)
    slot = guns.lookup(thrower, draft["weapon"]) if thrower and draft.get("weapon") else None
    gun = slot.gun if slot else None
    unchosen = False
    if thrower and not (mapped and "mark" in draft):
        # A target that another form has only assumed is no choice of the GM's, unless it has been aimed at.
        assumed = form.with_target(fight, draft | {"targets": []})["targets"]
        draft = form.with_target(fight, draft)
        unchosen = (
            mapped and draft["targets"] == assumed and not (thrower.status.sights and thrower.status.sights.aimed)
        )
    if gun and "targets" in draft:
        draft = opened_with(fight, draft, Means(gun, picked(draft, "do", "weapon")))
    carried = thrower.status.grenades if thrower else {}
    if not gun or not gun.grenade:
        draft = {"grenade": next((each for each in carried if each in WITH_A_BLAST), USUAL_GRENADE)} | draft
    draft = {key: value for key, value in draft.items() if gun or key not in ("weapon", "quick_aim")}
    draft = with_places(with_mark(draft) if mapped else {"targets": []} | draft)
    draft = likely_mark(fight, draft) if unchosen else draft
    listed, arm = gun.grenade if gun else draft["grenade"] in carried, thrower and (gun or by_hand(thrower))
    plans = form.rough_plans(fight, draft, *TYPED)
    near = marking(fight, draft) if mapped else listing(fight, draft, fewest=1)
    in_view = [
        near.in_view[0],
        chips("With", other_weapons(thrower, draft)) if thrower and (gun or listed) else None,
        None if listed else grenade_select(draft, gun),
        toxin_select(draft, gun),
        *near.in_view[1:],
        *(thrower_controls(fight, thrower, arm, draft) if thrower and arm else ()),
    ]
    more = [
        *(timer_controls(draft) if thrower else ()),
        grenade_select(draft, gun) if listed else None,
        *explosive_controls(draft, gun, thrower),
        *near.more,
        *((typed_distance(fight, arm, draft), own_cover_chips(draft)) if arm else ()),
        *form.gm_modifiers()[not thrower : 1 + (draft["do"] == "blast")],
        *form.spend_chips(fight, draft, plans),
        chips("Other", circumstances(fight, thrower, arm, draft)) if thrower and arm else None,
    ]
    title = f"{thrower.name} {'fires' if gun else 'throws'}" if thrower else "A trap or a blast"
    unaimed = InputError("Choose where it goes off." if mapped else "Choose who is near it.")
    errors = [] if draft.get("targets") or draft.get("mark") else [unaimed]
    return Form(title, draft, [section("", in_view), section("More options", more, folded=True)], errors=errors)


def throw_back_form(fight: Fight, draft: Json) -> Form:
    thrower, number, mapped = fight[draft["by"]], draft.get("number", 1), is_on_the_map(fight, draft)
    draft = with_places(with_mark(draft) if mapped else {"targets": []} | draft)
    dive = ThrowBack(do="throw-back", by=thrower.name, number=number)
    way, there = dive.way(fight), dive.arrived(fight)
    clear = list(open_ground(there, there[thrower.name])) if mapped else None
    draft = {"mark": clear} | draft if clear else draft
    near = marking(there, draft, label="Back at") if mapped else listing(fight, draft, fewest=0)
    away = option("Away from everyone", edits(mark=clear), on=draft.get("mark") == clear)
    in_view = [
        note(f"{way.meters} m to get to it: {PACES[pace(fight, thrower, way.meters)]}." if way and way.meters else ""),
        *near.in_view,
        *thrower_controls(there, there[thrower.name], by_hand(thrower), draft, *[away] * mapped),
    ]
    more = [*(() if mapped else near.more), form.gm_modifiers("Throw")[0]]
    sections = [section("", in_view), section("More options", more, folded=True)]
    return Form(f"{thrower.name} throws the {grenades.name(fight, number)} back", draft, sections)


def detonate_form(fight: Fight, draft: Json) -> Form:
    number = draft.get("number", 1)
    explosive = fuses.live_grenade(fight, number)
    if explosive.at:
        near = marking(fight, draft := with_places(with_mark(draft)))
    else:
        said = {"targets": list(explosive.from_blast), "from_blast": dict(explosive.from_blast)}
        draft = with_places(said | {"near_cover": dict.fromkeys(explosive.near_cover, True)} | draft)
        near = listing(fight, draft, fewest=0)
    title, sections = f"The {grenades.name(fight, number)} goes off now", [section("", [*near.in_view, *near.more])]
    return Form(title, draft, sections, verb="Set it off")
