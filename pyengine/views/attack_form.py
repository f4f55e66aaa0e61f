"""The attack form, which also declares a grapple."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from pyengine.actions import ACTIONS
from pyengine.actions.melee.swing import Melee, cannot_electrify, is_small
from pyengine.actions.step import Step
from pyengine.book.catalogue import MODIFIERS
from pyengine.book.weapons import PATCH_VECTORS, Weapon, toxins_for
from pyengine.errors import InputError
from pyengine.odds import advice
from pyengine.parsing.reading import Json, schema
from pyengine.play.sides import likely_targets
from pyengine.replies.forms import Chips, Control, Edit, Option, Recall
from pyengine.rules import arms
from pyengine.rules.called_shots import NEED_FORCE, SECOND_SUPERIOR
from pyengine.rules.damage import extra_weapons, melee_damage
from pyengine.rules.hands import needs_two_hands, short_of_hands
from pyengine.rules.plan import Plan
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.views import form
from pyengine.views.controls import chips, edits, option, picks, section, select, toggle, tried
from pyengine.views.form import Form
from pyengine.wording import phrases
from pyengine.wording.options import SETTLED_AHEAD


def effect(rule: str) -> str:
    row = MODIFIERS[rule]
    return " ".join([phrases.signed(row.value)] * bool(row.value) + [f"+{row.dice}"] * bool(row.dice))


def chosen_weapon(attacker: Fighter, draft: Json) -> tuple[str, Weapon]:
    """The draft's weapon, else the last one used if it is still in hand, else the first."""
    weapons = arms.by_reference(attacker.stowed_weapons if draft.get("draw") else attacker.ready_weapons)
    wanted = draft.get("weapon") or (draft["do"] == "attack" and draft.get("recall", {}).get("weapon"))
    if wanted in weapons:
        return wanted, weapons[wanted]
    usual = arms.usual_weapon(attacker, grappling=draft["do"] == "grapple")
    return usual, arms.by_reference(attacker.ready_weapons)[usual]


def tidied(fight: Fight, draft: Json) -> tuple[Json, Weapon]:
    """The draft with a target and a weapon, and without the options that have stopped applying."""
    draft = form.with_target(fight, draft)
    attacker = fight[draft["by"]]
    name, weapon = chosen_weapon(attacker, draft)
    action = "grapple" if "grapple" in weapon.traits and not weapon.damage else draft["do"]
    several = bool(draft.get("several")) and action == "attack"
    applies = {
        "several": several,
        "sawing": "sawing" in weapon.traits,
        "electrify": not cannot_electrify(attacker, weapon),
        "oversized": not weapon.part_of_body,
        "second_superior": draft.get("second_superior") in SECOND_SUPERIOR.get(draft.get("called_shot", ""), ()),
        "trigger": "canister" in weapon.traits,
        "patch": draft.get("touch_only"),
        "brink": draft.get("called_shot") == "redirect",
        "disarm": draft.get("called_shot") == "disarm" and len(draft["targets"]) == 1,
        "extra_weapons": len(draft["targets"]) == 1,
        "defense": several or not isinstance(draft.get("defense"), list) or len(draft["targets"]) == 1,
    }
    if short_of_hands(attacker):
        draft = {"one_handed": True} | draft
    known = (*schema(ACTIONS[action]), "several")
    kept = {key: value for key, value in draft.items() if key in known and applies.get(key, True)}
    targets = draft["targets"][: None if several else 1]
    if len(targets) > 1 and not isinstance(kept.get("defense"), list):
        # A place for each target's chips to edit.
        kept["defense"] = [None] * len(targets)
    return kept | {"do": action, "weapon": name, "targets": targets}, weapon


def weapon_chips(attacker: Fighter, draft: Json) -> Iterator[Option]:
    printed = {each.name for each in attacker.ready_weapons if each.printed}
    for draw, weapons in ((None, attacker.ready_weapons), (True, attacker.stowed_weapons)):
        for name, weapon in arms.by_reference(weapons).items():
            # A pregen prints Unarmed or Eelware with its dice worked out, and the body's own would be a twin.
            if weapon.name in printed and weapon.part_of_body and not weapon.printed and name != draft["weapon"]:
                continue
            damage = melee_damage(attacker, weapon)
            hint = " ".join(["draw"] * bool(draw) + ([phrases.dice(damage.formula)] if damage else []))
            changes = edits(weapon=name, draw=draw, extra_weapons=None)
            yield option(
                phrases.weapon_name(weapon), changes, on=(name, draw) == (draft["weapon"], draft.get("draw")), hint=hint
            )


def one_hand_switch(draft: Json) -> Option:
    """Off is written down, since it is on by default for someone whose hands are full."""
    on = bool(draft.get("one_handed"))
    return option("In one hand", edits(one_handed=not on), on=on, hint=effect("one-handed"))


def common_options(attacker: Fighter, weapon: Weapon, draft: Json) -> Iterator[Option]:
    attacking = draft["do"] == "attack"
    yield toggle("Charge", draft, ("charging",), hint=effect("charging"))
    yield toggle("Aggressive", draft, ("aggressive",), "hit", effect("aggressive"))
    yield toggle("Aggressive", draft, ("aggressive",), "damage", effect("aggressive-damage"))
    one_target = edits(targets=draft["targets"][:1], defense=None) if len(draft["targets"]) > 1 else []
    yield option("Grapple", [*edits(do="grapple" if attacking else "attack"), *one_target], on=not attacking)
    if attacking:
        bonus = "" if draft.get("called_shot") in NEED_FORCE else effect("touch-only")
        yield toggle("Touch only", draft, ("touch_only",), hint=bonus)
    if attacking and "sawing" in weapon.traits:
        yield toggle("Saw", draft, ("sawing",), hint=effect("sawing"))
    if "shock" in weapon.traits:
        yield form.shock_switch(draft)
    elif not cannot_electrify(attacker, weapon):
        yield toggle("Electrify", draft, ("electrify",))
    if needs_two_hands(attacker, weapon) and draft.get("one_handed"):
        yield one_hand_switch(draft)


def rare_options(attacker: Fighter, weapon: Weapon, draft: Json, plans: list[Plan]) -> Iterator[Option]:
    if draft["do"] == "attack":
        yield toggle("Several targets", draft, ("several",), hint=f"{effect('several-targets')} each")
    if needs_two_hands(attacker, weapon) and not draft.get("one_handed"):
        yield one_hand_switch(draft)
    if is_small(attacker) and not weapon.part_of_body:
        yield toggle("Oversized weapon", draft, ("oversized",), hint=effect("oversized"))
    if attacker.has(Condition.BLINDED):
        yield toggle("Knows where the target is", draft, ("perceived",))
    # Best options can settle ahead what the table is otherwise asked.
    for key in (key for key in SETTLED_AHEAD if key in draft):
        yield option(phrases.sentence_case(SETTLED_AHEAD[key][draft[key]]), edits(**{key: None}), on=True)
    yield toggle("Specialization", draft, ("specialized",), hint=effect("specialization"))
    if any(plan.resisting for plan in plans):
        yield toggle("Defender’s specialization", draft, ("defense_specialized",), hint=effect("specialization"))


def called_shots(fight: Fight, draft: Json) -> Iterator[Control | None]:
    shots = (toggle(phrases.key_name(shot), draft, ("called_shot",), shot) for shot in SECOND_SUPERIOR)
    yield tried(chips(f"Called shot, {effect('called-shot')}", shots))
    if draft.get("called_shot") == "redirect":
        yield chips("Redirect", [toggle("Over a brink", draft, ("brink",))])
    if draft.get("called_shot") == "disarm" and len(draft["targets"]) == 1:
        target = fight.find(draft["targets"][0], "targets")
        first = next(iter(arms.droppable(target)), None)
        yield tried(
            chips(
                "Aimed at",
                (
                    option(
                        weapon.name,
                        edits(disarm=name),
                        on=draft["disarm"] == name if "disarm" in draft else weapon is first,
                    )
                    for name, weapon in arms.by_reference(arms.in_hand(target)).items()
                ),
            )
        )
    if draft.get("touch_only"):
        patches: dict[Any, str] = {None: "None", **toxins_for(PATCH_VECTORS)}
        yield select("Slap patch", picks(("patch",), patches, draft.get("patch")))


def hit_chances(fight: Fight, step: Step, plan: Plan) -> dict[str, Fraction]:
    try:
        return advice.defenses(fight, step, plan) if fight.settings.show_odds and isinstance(step, Melee) else {}
    except InputError:
        # The form gives the reason, once it has tried the step.
        return {}


def defenses(fight: Fight, draft: Json, plans: list[Plan]) -> Iterator[Chips | None]:
    if not plans:
        return
    step = form.rough_step(draft)
    for index, plan in enumerate(plans):
        path = ("defense", index) if len(plans) > 1 else ("defense",)
        changes: dict[str, list[Edit]] = {way: [(path, way)] for way in (*plan.defenses, "none")}
        yield form.defense_chips(f"{plan.target} defends with", plan, changes, hit_chances(fight, step, plan))


def attack_form(fight: Fight, draft: Json) -> Form:
    draft, weapon = tidied(fight, draft)
    attacker, attacking = fight[draft["by"]], draft["do"] == "attack"
    plans = form.rough_plans(fight, draft)
    most = extra_weapons(attacker, weapon, len(draft["targets"]))
    counts = {count: str(count) for count in range(most + 1)} if most else {}
    in_view = [
        form.target_chips(fight, draft, likely_targets(fight, attacker), several="several" in draft),
        chips("With", weapon_chips(attacker, draft)),
        tried(chips("Options", common_options(attacker, weapon, draft))),
        *defenses(fight, draft, plans),
    ]
    more = [
        *form.gm_modifiers(),
        *form.spend_chips(fight, draft, plans),
        *(called_shots(fight, draft) if attacking else ()),
        chips("Other", rare_options(attacker, weapon, draft, plans)),
        chips("Extra weapons", picks(("extra_weapons",), counts, draft.get("extra_weapons", most))),
    ]
    remember: Recall = {"target": next(iter(draft["targets"]), None)}
    if attacking:
        # A bare-handed grab must not make the next attack a punch.
        remember["weapon"] = draft["weapon"]
    return Form(
        f"{attacker.name} {'attacks' if attacking else 'grapples'}",
        draft,
        [section("", in_view), section("More options", more, folded=True)],
        remember=remember,
    )
