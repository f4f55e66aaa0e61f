"""The attack form, which also declares a grapple."""

from collections.abc import Iterator
from typing import Any

from pyengine.actions import ACTIONS
from pyengine.actions.melee.swing import Melee, cannot_electrify, is_small
from pyengine.advice.candidates import picked
from pyengine.book.catalogue import GRENADES
from pyengine.book.weapons import PATCH_VECTORS, UNARMED, Weapon, toxins_for
from pyengine.parsing.reading import Json, schema
from pyengine.play.arsenal import Means, arsenal, melee_means
from pyengine.play.favorites import ready_means
from pyengine.replies.forms import Control, Option
from pyengine.rules import arms
from pyengine.rules.called_shots import NEED_FORCE
from pyengine.rules.damage import extra_weapons
from pyengine.rules.hands import needs_two_hands
from pyengine.rules.holds import strikes_in_hold
from pyengine.rules.plan import Plan
from pyengine.rules.situation import Situation, in_one_hand
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.points import rounded
from pyengine.views import form
from pyengine.views.assault import (
    called_shot_chips,
    called_shot_keys,
    defenses,
    improvised_chips,
    opened_with,
    power_chips,
    weapon_chips,
    with_defense_places,
    with_fitting_powers,
)
from pyengine.views.controls import chips, edits, note, option, picks, section, select, toggle, tried
from pyengine.views.form import Form, effect
from pyengine.views.map_controls import meters_field, reaching
from pyengine.views.ranged.distance import smoke_switch
from pyengine.wording import phrases
from pyengine.wording.options import SETTLED_AHEAD


def with_weapon(fight: Fight, draft: Json) -> tuple[Json, Weapon]:
    """The draft's weapon, else the last one used if it is still in hand, else the best in hand."""
    attacker = fight[draft["by"]]
    named = arms.by_reference(arms.within_reach(attacker) if draft.get("draw") else attacker.ready_weapons)
    if draft.get("weapon") in named:
        return draft, named[draft["weapon"]]
    every = list(melee_means(attacker))
    if draft["do"] == "grapple":
        grips = (each for each in every if "grapple" in each.arm.traits and not each.stowed)
        usual = next(grips, Means(UNARMED, {"weapon": "unarmed"}))
    else:
        usual = ready_means(fight, attacker, every)
    assert isinstance(usual.arm, Weapon)
    return draft | {"draw": None} | picked(usual.keys, "weapon", "draw"), usual.arm


def too_large_for(attacker: Fighter, weapon: Weapon) -> bool:
    """Whether the weapon may have been made for smaller hands, which the table decides."""
    return attacker.stats.size.step > 0 and not weapon.part_of_body


def tidied(fight: Fight, draft: Json) -> tuple[Json, Weapon]:
    """The draft with a target and a weapon, and without the options that have stopped applying."""
    draft, weapon = with_weapon(fight, form.with_target(fight, draft))
    attacker = fight[draft["by"]]
    action = "grapple" if "grapple" in weapon.traits and not weapon.damage else draft["do"]
    draft = opened_with(fight, draft, Means(weapon, {"do": action} | picked(draft, "weapon", "draw")))
    several = bool(draft.get("several")) and action == "attack"
    applies = {
        "several": several,
        "sawing": "sawing" in weapon.traits,
        "electrify": not cannot_electrify(attacker, weapon),
        "oversized": not weapon.part_of_body,
        "undersized": too_large_for(attacker, weapon),
        "powers": action == "attack",
        "trigger": "canister" in weapon.traits,
        "patch": draft.get("touch_only"),
        "sticky": draft.get("touch_only"),
        "draw": draft.get("draw"),
        "one_handed": needs_two_hands(attacker, weapon),
        "extra_weapons": len(draft["targets"]) == 1,
    } | called_shot_keys(fight, draft)
    draft = with_fitting_powers(attacker, ("melee", *weapon.traits), draft)
    known = (*schema(ACTIONS[action]), "several", "opened")
    kept = {key: value for key, value in draft.items() if key in known and applies.get(key, True)}
    return with_defense_places(kept | {"do": action, "targets": draft["targets"][: None if several else 1]}), weapon


def bare_blow(draft: Json) -> Melee:
    """The draft's step with only what bears on its situation."""
    step = form.rough_step(picked(draft, "do", "by", "targets", "weapon", "draw", "one_handed", "meters"), "meters")
    assert isinstance(step, Melee)
    return step


def common_options(
    attacker: Fighter, weapon: Weapon, draft: Json, here: Situation, *, must_charge: bool
) -> Iterator[Option]:
    attacking = draft["do"] == "attack"
    yield toggle("Aggressive to hit", draft, ("aggressive",), "hit", effect("aggressive"))
    yield toggle("Aggressive for damage", draft, ("aggressive",), "damage", effect("aggressive-damage"))
    charging = draft.get("charging", must_charge)
    # It is the GM's word only where it differs from what the places call for.
    said = None if charging != must_charge else not charging
    yield option("Charge", edits(charging=said), on=charging, hint=effect("charging"))
    one_target = edits(targets=draft["targets"][:1], defense=None) if len(draft["targets"]) > 1 else []
    if weapon.damage or "grapple" not in weapon.traits:
        # Some threats have an attack of that name among their weapons.
        label = "Grab with it" if any(each.name == "Grapple" for each in attacker.ready_weapons) else "Grapple"
        yield option(label, [*edits(do="grapple" if attacking else "attack"), *one_target], on=not attacking)
    if attacking:
        bonus = "" if draft.get("called_shot") in NEED_FORCE else effect("touch-only")
        yield toggle("Touch only", draft, ("touch_only",), hint=bonus)
    if attacking and "sawing" in weapon.traits:
        yield toggle("Saw", draft, ("sawing",), hint=effect("sawing"))
    if "shock" in weapon.traits:
        yield form.shock_switch(draft)
    elif not cannot_electrify(attacker, weapon):
        yield toggle("Electrify", draft, ("electrify",))
    if here.one_handed:
        yield form.switch("In one hand", "one_handed", "one-handed", on=True)
    yield from smoke_switch(draft, here)
    if attacking:
        yield from power_chips(attacker, ("melee", *weapon.traits), draft)


def rare_options(
    attacker: Fighter, weapon: Weapon, draft: Json, plans: list[Plan], *, one_handed: bool
) -> Iterator[Option]:
    if draft["do"] == "attack":
        yield toggle("Several targets", draft, ("several",), hint=f"{effect('several-targets')} each")
    if needs_two_hands(attacker, weapon) and not one_handed:
        yield form.switch("In one hand", "one_handed", "one-handed", on=False)
    if is_small(attacker) and not weapon.part_of_body:
        yield toggle("Oversized weapon", draft, ("oversized",), hint=effect("oversized"))
    if too_large_for(attacker, weapon):
        yield toggle("Undersized weapon", draft, ("undersized",), hint=effect("undersized"))
    if attacker.has(Condition.BLINDED):
        yield toggle("Knows where the target is", draft, ("perceived",))
    # Best options can settle ahead what the table is otherwise asked.
    for key in (key for key in SETTLED_AHEAD if key in draft):
        yield option(phrases.sentence_case(SETTLED_AHEAD[key][draft[key]]), edits(**{key: None}), on=True)
    yield toggle("Specialization", draft, ("specialized",), hint=effect("specialization"))
    if any(plan.resisting for plan in plans):
        yield toggle("Defender’s specialization", draft, ("defense_specialized",), hint=effect("specialization"))


def touch_loads(draft: Json) -> Iterator[Control]:
    patches: dict[Any, str] = {None: "None", **toxins_for(PATCH_VECTORS)}
    yield select("Slap patch", picks(("patch",), patches, draft.get("patch")), 3)
    grenades: dict[Any, str] = {
        None: "None",
        **{each.id: each.name for each in GRENADES.values() if each.area != "none"},
    }
    yield select("Sticky grenade", picks(("sticky",), grenades, draft.get("sticky")), 3)


def attack_form(fight: Fight, draft: Json) -> Form:
    draft, weapon = tidied(fight, draft)
    attacker, attacking = fight[draft["by"]], draft["do"] == "attack"
    plans, blow = form.rough_plans(fight, draft, "meters"), bare_blow(draft)
    first = fight.find(draft["targets"][0], "targets") if draft["targets"] else None
    here, approach = blow.situation(fight, first), blow.approach(fight)
    one_handed, meters = here.one_handed, rounded((here.meters if blow.meters is None else blow.meters) or 0)
    common = common_options(attacker, weapon, draft, here, must_charge=bool(blow.as_made(fight).charging))
    both_hands = not one_handed and in_one_hand(fight, attacker, weapon) and weapon in attacker.ready_weapons
    most = extra_weapons(attacker, weapon, len(draft["targets"]), both_hands=both_hands)
    counts = {count: str(count) for count in range(most + 1)} if most else {}
    targets, other_targets = form.target_rows(fight, attacker, draft)
    victim = attacker.status.holding
    keeps_hold = attacking and draft["targets"] == [victim] and strikes_in_hold(attacker, weapon)
    drifting = toggle("Free Fall test", draft, ("free_fall",), hint="or they drift")
    grabbing = (
        [Means(weapon, {"do": "attack"} | picked(draft, "weapon", "draw"))]
        if draft.get("draw") and weapon not in attacker.stowed_weapons
        else []
    )
    in_view = [
        *(reaching(fight, draft, targets, meters, approach) if targets and approach else [targets]),
        chips("With", weapon_chips(attacker, draft, [*arsenal(attacker), *grabbing])),
        tried(chips("Options", (*common, None if fight.gravity else drifting))),
        *defenses(fight, draft, plans, "meters"),
        note(f"This attack keeps the hold on {victim}." if keeps_hold else ""),
    ]
    more = [
        other_targets,
        meters_field(here.meters) if approach else None,
        *form.gm_modifiers(),
        *form.spend_chips(fight, draft, plans),
        *(called_shot_chips(fight, draft) if attacking else ()),
        *(touch_loads(draft) if draft.get("touch_only") else ()),
        chips("Other", rare_options(attacker, weapon, draft, plans, one_handed=one_handed)),
        chips("Extra weapons", picks(("extra_weapons",), counts, draft.get("extra_weapons", most))),
        improvised_chips(attacker, draft),
    ]
    return Form(
        f"{attacker.name} {'attacks' if attacking else 'grapples'}",
        draft,
        [section("", in_view), section("More options", more, folded=True)],
    )
