"""The small forms around a gun: aiming, suppressive fire, its load, and cover."""

from typing import Any

from pyengine.actions.ranged.suppress import Suppress, can_suppress
from pyengine.advice.candidates import picked
from pyengine.book.catalogue import GRENADES
from pyengine.book.guns import AMMO, MEDIA, Ammo
from pyengine.errors import InputError
from pyengine.parsing.reading import Json
from pyengine.play.sides import likely_targets
from pyengine.replies.forms import Control
from pyengine.rules import guns
from pyengine.rules.clouds import is_in_cone, is_in_fire
from pyengine.rules.places import place_of
from pyengine.state.fight import Fight
from pyengine.views import form
from pyengine.views.action_forms import titled
from pyengine.views.controls import chips, edits, picks, section, select
from pyengine.views.form import Form
from pyengine.views.map import fire_area
from pyengine.views.map_controls import map_control
from pyengine.views.ranged.distance import distance_controls, typed_distance
from pyengine.wording import phrases

DEALT = {"half": "half", "none": "no damage"}


def aim_form(fight: Fight, draft: Json) -> Form:
    draft, shooter = form.with_target(fight, draft), fight[draft["by"]]
    controls = [form.target_chips(fight, draft, likely_targets(fight, shooter))]
    return Form(f"{shooter.name} takes aim", draft, [section("", controls)], verb="Aim")


def mark_controls(fight: Fight, draft: Json) -> tuple[Json, list[Control | None]]:
    """Where suppressive fire is laid down, and whom its cone covers."""
    shooter = fight[draft["by"]]
    others = [each for each in likely_targets(fight, shooter) if each.status.at]
    draft = {"mark": others[0].name} | draft if others else draft
    step = form.rough_step(picked(draft, "do", "by", "mark"))
    assert isinstance(step, Suppress)
    end, apex = step.far_end(fight), place_of(shooter)
    inside = [each.name for each in others if end and is_in_cone(apex, end, place_of(each))]
    areas, on_token = [fire_area(shooter, end)] if end else [], {it.name: edits(mark=it.name) for it in others}
    return draft, [
        form.fighter_chips(fight, shooter, "Around", others, "mark", draft.get("mark")),
        map_control("Or tap the map", "mark", shooter, step.spot(fight), on_token=on_token, marked=inside, areas=areas),
    ]


def suppress_form(fight: Fight, draft: Json) -> Form:
    shooter = fight[draft["by"]]
    suited = {name: gun for name, (gun, _) in guns.slots(shooter).items() if can_suppress(gun)}
    if not suited:
        raise InputError(f"{shooter.name} has no gun with full auto.")
    name = draft["weapon"] if draft.get("weapon") in suited else next(iter(suited))
    draft = draft | {"weapon": name}
    draft, marking = mark_controls(fight, draft) if shooter.status.at else (draft, [])
    names, hints = (
        {key: words(gun) for key, gun in suited.items()} for words in (phrases.gun_name, phrases.rounds_left)
    )
    controls = [
        chips("With", picks(("weapon",), names, name, hints)),
        *marking,
        *distance_controls(fight, suited[name], draft),
    ]
    more = [
        typed_distance(fight, suited[name], draft),
        form.gm_modifiers()[0],
        *form.spend_chips(fight, draft, form.rough_plans(fight, draft, "meters")),
    ]
    return Form(
        f"{shooter.name} suppresses", draft, [section("", controls), section("More options", more, folded=True)]
    )


def catch_in_fire_form(fight: Fight, draft: Json) -> Form:
    shooter = fight[draft["by"]]
    others = likely_targets(fight, shooter)
    exposed = (each for each in others if is_in_fire(shooter, each.status.at))
    draft = {"targets": [each.name for each in (*exposed, *others)[:1]]} | draft
    controls = [
        form.target_chips(fight, draft, others, several=True, label="Who is out of cover"),
        form.gm_modifiers()[1],
    ]
    return Form(f"{shooter.name}’s suppressive fire", draft, [section("", controls)])


def ammo_hint(ammo: Ammo) -> str:
    """What it does that its name does not say."""
    changes = [
        phrases.added_dice(ammo.dice) if ammo.dice.highest else "",
        "−1 die" if ammo.loses_a_die else "",
        DEALT.get(ammo.dealt, ""),
        *(trait for trait in ammo.traits if trait not in ammo.id),
    ]
    return ", ".join(filter(None, changes)) + (" to biomorphs" if ammo.biomorphs_only else "")


def load_form(fight: Fight, draft: Json) -> Form:
    gun = guns.find(fight[draft["by"]], draft.get("weapon")).gun
    controls: list[Control | None] = []
    if "one-medium" in gun.traits:
        draft = {"set_for": guns.medium(fight)} | draft
        controls.append(chips("Set for", picks(("set_for",), titled(*MEDIA), draft["set_for"])))
    else:
        draft = {"ammo": gun.ammo} | draft
        rounds = {each.id: each.name for each in AMMO.values() if gun.takes(each.id)}
        hints = {name: ammo_hint(AMMO[name]) for name in rounds}
        controls.append(chips("Rounds", picks(("ammo",), rounds, draft["ammo"], hints)))
    if gun.family == "seeker":
        missiles: dict[Any, str] = {} if gun.grenade else {None: "Chosen when fired"}
        missiles |= {each.id: each.name for each in GRENADES.values()}
        controls.append(select("Missiles", picks(("grenade",), missiles, draft.get("grenade", gun.grenade))))
    return Form(f"Load the {gun.name}", draft, [section("", controls)], verb="Load")
