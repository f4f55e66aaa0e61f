"""The forms of every action but the attack."""

from typing import Any

from pyengine.actions.care import needs_first_aid
from pyengine.actions.finishing import can_be_finished
from pyengine.actions.gear import Coat
from pyengine.actions.gm.harm import fall_dice
from pyengine.actions.pools import SHORT_RECHARGE, short_recharges
from pyengine.advice.candidates import picked
from pyengine.book.catalogue import MODIFIERS
from pyengine.book.objects import OBJECTS
from pyengine.book.power_table import POWERS
from pyengine.book.weapons import ARMOR_TYPES, COATING_VECTORS, TRAITS, toxins_for
from pyengine.errors import InputError
from pyengine.parsing.reading import Json, schema
from pyengine.play.arsenal import arsenal
from pyengine.play.favorites import ready_means
from pyengine.play.sides import likely_targets, patients
from pyengine.replies.forms import Chips, Control, Option, Path
from pyengine.rules import arms
from pyengine.rules.target_numbers import PARAMEDIC
from pyengine.state.colors import COLORS
from pyengine.state.fight import ENVIRONMENTS, Fight
from pyengine.state.fighter import Fighter, allied
from pyengine.state.settings import Settings
from pyengine.views import form, selection
from pyengine.views.controls import (
    as_number,
    chips,
    edits,
    field,
    in_one_row,
    note,
    option,
    picks,
    section,
    select,
    stepper,
    toggle,
    toggled,
    tried,
)
from pyengine.views.form import Form
from pyengine.views.own_dice import table_rollers
from pyengine.wording import phrases

RANGED_TRAITS = ("armor-piercing", "knockdown", "shock", "stun", "pain", "blinding", "fire")
GRAVITIES = {0: "Micro", 0.16: "Luna", 0.38: "Mars", 1: "Earth"}
USUAL_FALLS = (2, 5, 8, 20)
USUAL_SWITCHES = ("show_odds", "static_damage")
INJECTABLE = toxins_for(COATING_VECTORS)


def titled(*names: str) -> dict[Any, str]:
    return {name: phrases.key_name(name) for name in names}


def trait_chips(path: Path, chosen: list[str], offered: tuple[str, ...] = RANGED_TRAITS) -> Chips | None:
    def chip(trait: str) -> Option:
        return option(TRAITS.get(trait, trait), [(path, toggled(chosen, trait))], on=trait in chosen)

    return chips("Traits", map(chip, dict.fromkeys((*offered, *chosen))))


def harm_form(fight: Fight, draft: Json) -> Form:
    draft = selection.opened(draft)
    who, folded = selection.placed(draft, selection.who_controls(fight, draft, selection.living(fight)))
    in_view = [
        field("text", "Damage", ("damage",), "12, or 2d10", 3),
        field("text", "From", ("source",), "a crash", 3),
        chips("Against armor", picks(("armor",), titled("none", *ARMOR_TYPES), draft.get("armor", "none"))),
        *who,
        trait_chips(("traits",), draft.get("traits", [])),
        chips("Or", [option("A fall…", edits(do="fall"), hint="by its height")]) if fight.gravity else None,
    ]
    errors = [] if draft.get("targets") else [InputError("Choose who is harmed.")]
    sections = [section("", in_view), section("More options", folded, folded=True)]
    return Form(selection.title_for("Direct harm", "to", draft), draft, sections, verb="Apply", errors=errors)


def fall_form(fight: Fight, draft: Json) -> Form:
    draft = {"meters": USUAL_FALLS[1]} | selection.opened(draft)
    who, folded = selection.placed(draft, selection.who_controls(fight, draft, selection.living(fight)))
    heights = {meters: f"{meters} m" for meters in USUAL_FALLS}
    hints = {meters: phrases.dice(fall_dice(meters, fight.gravity)) for meters in USUAL_FALLS}
    in_view = [
        in_one_row(chips("From", picks(("meters",), heights, as_number(draft["meters"]), hints)), 5),
        field("number", "Meters", ("meters",), "", 1),
        *who,
    ]
    sections = [section("", in_view), section("More options", folded, folded=True)]
    return Form(selection.title_for("A fall", "for", draft), draft, sections, errors=selection.nobody(draft))


def object_form(fight: Fight, draft: Json) -> Form:
    draft = {"object": next(iter(OBJECTS))} | draft
    names = {kind: each.body.name for kind, each in OBJECTS.items()}
    hints = {
        kind: "{energy}/{kinetic} · ".format(**it.body.frame) + str(it.body.durability) for kind, it in OBJECTS.items()
    }
    controls = [chips("Armor E/K, and the damage that destroys it", picks(("object",), names, draft["object"], hints))]
    return Form("An object", draft, [section("", controls)], verb="Add")


def stabilize_form(fight: Fight, draft: Json) -> Form:
    medic = fight.find(draft["by"], "by")
    bleeding = patients(fight, medic)
    draft = {"targets": [each.name for each in bleeding[:1]]} | draft
    controls: list[Control | None] = [
        form.target_chips(fight, draft, bleeding),
        field("number", "Medicine: Paramedic", ("skill",), medic.sheet.skills.get(PARAMEDIC, "untrained"), 3),
        stepper("Modifier", ("modifier",), 10, signed=True),
        chips("With", [toggle("Meds", draft, ("meds",), hint=phrases.signed(MODIFIERS["meds"].value))]),
        *form.spend_chips(fight, draft, form.rough_plans(fight, draft, "skill")),
    ]
    return Form(
        f"{medic.name} stabilizes {phrases.listed(draft['targets']) or 'someone'}", draft, [section("", controls)]
    )


def first_aid_form(fight: Fight, draft: Json) -> Form:
    medic = fight.find(draft["by"], "by")
    hurt = sorted(
        filter(needs_first_aid, fight.fighters), key=lambda each: (not allied(each, medic), -each.status.damage)
    )
    draft = {"targets": [each.name for each in hurt[:1]]} | draft
    controls: list[Control | None] = [
        form.target_chips(fight, draft, hurt, label="Patient"),
        field("number", "Medicine: Paramedic", ("skill",), medic.sheet.skills.get(PARAMEDIC, "untrained"), 3),
        stepper("Modifier", ("modifier",), 10, signed=True),
        *form.spend_chips(fight, draft, form.rough_plans(fight, draft, "skill")),
    ]
    return Form(f"{medic.name} treats injuries", draft, [section("", controls)])


def power_form(fight: Fight, draft: Json) -> Form:
    fighter = fight.find(draft["by"], "by")
    if "power" not in draft:
        raise InputError("is required", "power")
    power, draft = POWERS[draft["power"]][0], form.with_target(fight, draft)
    controls = [
        note(power.text),
        form.target_chips(fight, draft, likely_targets(fight, fighter), several=not power.check),
        *form.spend_chips(fight, draft, form.rough_plans(fight, draft)),
    ]
    return Form(f"{fighter.name}: {power.name}", draft, [section("", controls)], verb="Apply")


def finish_off_form(fight: Fight, draft: Json) -> Form:
    fighter = fight.find(draft["by"], "by")
    helpless = [each for each in likely_targets(fight, fighter) if can_be_finished(each)]
    every = [each for each in arsenal(fighter) if each.keys["do"] in ("attack", "shoot")]
    usual = {} if "weapon" in draft else picked(ready_means(fight, fighter, every).keys, "weapon", "draw")
    draft = {"targets": [each.name for each in helpless[:1]], **usual} | draft
    weapons = (
        option(
            each.arm.name,
            edits(weapon=each.keys["weapon"], draw=each.keys.get("draw")),
            on=picked(each.keys, "weapon", "draw") == picked(draft, "weapon", "draw"),
            hint="draw" if each.stowed else "",
        )
        for each in every
    )
    controls = [
        note("With time to spare, a success kills, and a failure deals the most that the dice can."),
        form.target_chips(fight, draft, helpless),
        chips("With", weapons),
    ]
    return Form(
        f"{fighter.name} finishes off {phrases.listed(draft['targets']) or 'someone'}", draft, [section("", controls)]
    )


def patient_of(fight: Fight, draft: Json) -> Fighter:
    if not draft.get("targets"):
        raise InputError("must name a fighter", "targets")
    return fight.find(draft["targets"][0], "targets")


def wake_form(fight: Fight, draft: Json) -> Form:
    ways = picks(("stimulant",), {None: "Shaking them", True: "A stimulant"}, draft.get("stimulant"))
    return Form(f"Wake {patient_of(fight, draft).name}", draft, [section("", [tried(chips("By", ways))])], verb="Wake")


def heal_form(fight: Fight, draft: Json) -> Form:
    patient = patient_of(fight, draft)
    controls: list[Control | None] = [
        stepper(f"Damage, of {patient.status.damage}", ("damage",)),
        stepper(f"Wounds, of {patient.status.wounds}", ("wounds",)),
        chips("Or", [option("Everything", edits(damage=patient.status.damage, wounds=patient.status.wounds))]),
    ]
    return Form(f"Heal {patient.name}", draft, [section("", controls)], verb="Heal")


def coat_form(fight: Fight, draft: Json) -> Form:
    fighter = fight.find(draft["by"], "by")
    weapons = {name: phrases.weapon_name(each) for name, each in arms.by_reference(Coat.at_hand(fighter)).items()}
    gland: dict[Any, str] = (
        {None: f"{INJECTABLE[fighter.sheet.gland]}, from the gland"} if fighter.sheet.gland in INJECTABLE else {}
    )
    draft = {"weapon": next(iter(weapons), None)} | ({} if gland else {"toxin": "twitch"}) | draft
    controls: list[Control | None] = [
        chips("Weapon", picks(("weapon",), weapons, draft["weapon"])),
        chips("Toxin", picks(("toxin",), gland | INJECTABLE, draft.get("toxin"))),
    ]
    return Form(f"{fighter.name} coats a weapon", draft, [section("", controls)], verb="Coat")


def recharge_form(fight: Fight, draft: Json) -> Form:
    fighter = fight.find(draft["by"], "by")
    left = max(0, short_recharges(fighter) - fighter.status.short_recharges)
    hints = {"short": f"{SHORT_RECHARGE}, {left} left today", "long": "everything"}
    lengths = picks(("length",), titled(*hints), draft.get("length", "short"), hints)
    return Form(f"{fighter.name} recharges", draft, [section("", [chips("Recharge", lengths)])], verb="Recharge")


def initiative_form(fight: Fight, draft: Json) -> Form:
    chosen = form.chosen_targets(draft)
    options = [option("Everyone", edits(targets=None), on=not chosen)]
    for each in (each for each in fight.combatants if not each.sheet.unknown):
        changes = [form.toggling(chosen, each.name)]
        options.append(
            option(each.name, changes, on=each.name in chosen) | {"color": fight.sides.get(each.sheet.side or "")}
        )
    return Form("Initiative", draft, [section("", [chips("Roll for", options)])])


def gravity_controls(fight: Fight, draft: Json) -> list[Control | None]:
    chosen = as_number(draft.get("gravity", fight.gravity))
    hints = {gravity: f"{gravity} g" for gravity in GRAVITIES}
    places = chips("Gravity", picks(("gravity",), GRAVITIES, chosen, hints))
    return [
        places and places | {"span": 5, "even": True},
        field("number", "In g", ("gravity",), fight.gravity, 1) | {"signed": True},
    ]


def table_form(fight: Fight, draft: Json) -> Form:
    switches = {name: getattr(fight.settings, name) for name in schema(Settings)} | draft.get("settings", {})
    flips = {
        name: option(phrases.key_name(name), [(("settings", name), not on)], on=on) for name, on in switches.items()
    }
    in_view: list[Control | None] = [
        table_rollers(fight, draft.get("own_dice", {})),
        chips("Where", picks(("environment",), titled(*ENVIRONMENTS), draft.get("environment", fight.environment))),
        *gravity_controls(fight, draft),
        chips("Switches", [flips.pop(name) for name in USUAL_SWITCHES]),
    ]
    more: list[Control | None] = [
        chips("Rulings", flips.values()),
        *(
            select(f"Color of {side}", picks(("sides", side), titled(*COLORS), color), span=3)
            for side, color in (fight.sides | draft.get("sides", {})).items()
        ),
    ]
    sections = [section("", in_view), section("Rulings and colors", more, folded=True)]
    return Form("Table settings", draft, sections, verb="Save")
