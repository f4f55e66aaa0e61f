"""The Rules tab's content, from the engine's data. Its text takes every figure from the engine too."""

import tomllib
from typing import Any, NamedTuple

from jinja2 import Environment

from pyengine.actions import pools
from pyengine.actions.gm import harm as falls
from pyengine.actions.gm import rest, tests, time
from pyengine.actions.ranged import firing
from pyengine.book import catalogue, effects, sleights
from pyengine.book import guns as book_guns
from pyengine.book.objects import OBJECTS, Structure
from pyengine.book.weapons import TRAITS, WEAPON_ROWS, WEAPONS
from pyengine.rules import (
    blasts,
    breathing,
    called_shots,
    clouds,
    damage,
    defense,
    guns,
    harm,
    infection,
    lingering,
    moving,
    places,
    psi,
    ranges,
    recovery,
    shots,
    situation,
    traits,
)
from pyengine.runtime import checks
from pyengine.state import passing, pending, stats, status
from pyengine.state.settings import Settings
from pyengine.views.set_up import gun_lines
from pyengine.wording import phrases
from pyengine.wording.power_descriptions import item_hint

MODULES = (checks, damage, defense, harm, traits, called_shots, stats, status, pools, time)
RANGED_MODULES = (book_guns, effects, guns, ranges, shots, blasts, firing, pending)
MAP_MODULES = (places, moving, situation, clouds, lingering)
PSI_AND_HAZARDS = (sleights, psi, infection, passing, tests, falls, breathing, recovery, rest)
APPLIES = {
    "attack": "To the attack",
    "defense": "To the defense",
    "both": "To either side",
    "shot": "To a shot or a throw",
    "damage": "To damage",
    "grapple": "In a grapple",
    "psi": "To psi",
    "every test": "To any test",
    "check": "To checks",
}


class Listed(NamedTuple):
    name: str
    lines: tuple[str, ...]
    figure: str


def figures() -> dict[str, Any]:
    modules = (*PSI_AND_HAZARDS, *MAP_MODULES, *RANGED_MODULES, *MODULES)
    constants = {name: value for module in modules for name, value in vars(module).items() if name.isupper()}
    return constants | {
        "signed": phrases.signed,
        "cone_targets": list(shots.CONE_TARGETS.values()),
        "mod": lambda rule: phrases.signed(catalogue.MODIFIERS[rule].value),
        "dice": lambda rule: str(catalogue.MODIFIERS[rule].dice),
    }


def effect(rule: catalogue.Rule) -> str:
    value = f"±{rule.value}" if rule.id == "cap" else phrases.signed(rule.value)
    joint = " or " if rule.id in (mode.rule for mode in book_guns.MODES.values()) else ", "
    return joint.join(([value] if rule.value else []) + ([f"+{rule.dice}"] if rule.dice else [])) or "varies"


def weapon_row(weapon_id: str, trait_rules: dict[str, str]) -> dict[str, Any]:
    """A weapon's row. Each of its `traits` is a pair: a label, and the id of the rule that it links to."""
    weapon, row = WEAPONS[weapon_id], WEAPON_ROWS[weapon_id]
    traits = [(f"Reach {weapon.reach}", "reach")] if weapon.reach else []
    traits += [(TRAITS[trait], trait_rules[trait]) for trait in weapon.traits]
    shown = weapon.damage.as_json().replace("-", "−") if weapon.damage else "none"
    return {"id": weapon_id, "name": weapon.name, "damage": shown, "traits": traits, "note": row["note"]}


def ranged_tables(trait_rules: dict[str, str]) -> dict[str, list[dict[str, Any]]]:
    """Guns by family, then what they fire. Each row is laid out as a weapon's is."""

    def row(name: str, shown: str, facts: str, traits: tuple[str, ...], note: str) -> dict[str, Any]:
        links = [(gun_lines.trait_name(trait), trait_rules[trait]) for trait in traits]
        return {"name": name, "damage": shown or "none", "facts": facts, "traits": links, "note": note}

    tables: dict[str, list[dict[str, Any]]] = {heading: [] for heading in gun_lines.FAMILY_NAMES.values()}
    for name, gun in book_guns.GUNS.items():
        shown = "missile’s" if gun.family == "seeker" else gun_lines.dice(gun.damage)
        facts = " · ".join(filter(None, (gun_lines.against(gun.damage, gun.armor), *gun_lines.handling(gun))))
        note = book_guns.GUN_ROWS[name]["note"]
        tables[gun_lines.FAMILY_NAMES[gun.family or ""]].append(row(gun.name, shown, facts, gun.traits, note))
    tables["Ammunition"] = [
        row(each.name, gun_lines.ammo_damage(each) or "as the gun", gun_lines.ammo_use(each), each.traits, each.note)
        for each in book_guns.AMMO.values()
    ]
    tables["Grenades and missiles"] = [
        row(each.name, gun_lines.dice(each.damage), gun_lines.blast_facts(each), each.traits, each.note)
        for each in catalogue.GRENADES.values()
    ]
    return tables


def toxin_row(toxin: catalogue.Toxin) -> Listed:
    parts = [f"{toxin.damage} damage for {phrases.counted(toxin.damage_turns, 'turn')}."] if toxin.damage else []
    if toxin.check:
        parts.append(f"{toxin.check.upper()} check or {toxin.failure}.")
    if toxin.modifier:
        parts.append(f"{phrases.signed(toxin.modifier)} on every test.")
    kind = f"{toxin.type.title()}: {', '.join(toxin.vectors)}"
    return Listed(toxin.name, (kind, " ".join([*parts, toxin.note])), phrases.duration(toxin.turns))


def drug_row(drug: str) -> Listed:
    item, turns = catalogue.WARE[drug], effects.usual_turns(drug)
    does = phrases.full_stop(phrases.sentence_case(item_hint(item)))
    return Listed(item.name, (does,), phrases.duration(turns) if turns else "until ended")


def sleight_row(sleight: sleights.Sleight) -> Listed:
    lasts = sleight.lasts if sleight.lasts in ("instant", "sustained") else f"a fifth of WIL in {sleight.lasts}"
    facts = filter(None, ("Quick" if sleight.quick else "Complex", lasts, str(sleight.dice or "")))
    return Listed(sleight.name, (" · ".join(facts), sleight.note), f"+{sleight.infection}")


def object_row(thing: Structure) -> Listed:
    wounds = f", Wound Threshold {thing.wound_threshold}" if thing.wound_threshold else ""
    armor = "Armor {energy}/{kinetic}".format(**thing.body.frame)
    return Listed(thing.body.name, (f"Durability {thing.body.durability}{wounds}",), armor)


def healing_row(rate: recovery.Rate) -> Listed:
    wounds = f"Then a wound in {phrases.hours_text(rate.wound_hours)}." if rate.wound_hours else "It heals no wounds."
    turns = effects.usual_turns(rate.id) if rate.id in catalogue.DRUG_ROWS else None
    dose = f" A dose lasts {phrases.duration(turns)}." if turns else ""
    return Listed(rate.name, (wounds + dose,), f"{rate.dice} in {phrases.hours_text(rate.hours)}")


def lists() -> list[tuple[str, tuple[str, str], list[Listed]]]:
    """Each table's heading, its columns and its rows."""
    gamma = (each for each in sleights.SLEIGHTS.values() if not each.chi)
    return [
        ("Toxins", ("Toxin", "Lasts"), list(map(toxin_row, catalogue.TOXINS.values()))),
        ("Drugs", ("Drug", "Lasts"), sorted(map(drug_row, catalogue.DRUG_ROWS.keys() - recovery.RATES.keys()))),
        ("Sleights", ("Psi-gamma sleight", "Infection"), list(map(sleight_row, gamma))),
        ("Objects", ("Object", "Energy/kinetic"), list(map(object_row, OBJECTS.values()))),
        ("Healing", ("By", "Damage"), list(map(healing_row, recovery.RATES.values()))),
    ]


def reference(jinja: Environment) -> dict[str, Any]:
    book, known = tomllib.loads(catalogue.data_file("reference.toml")), figures()

    def filled(text: str) -> str:
        return jinja.overlay(autoescape=False).from_string(text).render(known)

    for chapter in book["chapter"]:
        for entry in chapter["entry"]:
            entry["text"] = [filled(paragraph) for paragraph in entry["text"].strip().split("\n\n")]
            entry["rulings"] = [filled(ruling) for ruling in entry.get("rulings", ())]
    rules = catalogue.MODIFIERS.values()
    groups = {"weapon": "Weapons", "implant": "Melee ware", "unarmed": "Bare hands", "improvised": "Improvised weapons"}
    return {
        "chapters": book["chapter"],
        "switches": [
            {"id": name, "name": phrases.key_name(name), "text": filled(text), "on": getattr(Settings(), name)}
            for name, text in book["switches"].items()
        ],
        "modifiers": {
            heading: [
                {"id": each.id, "name": each.label, "effect": effect(each), "text": each.when}
                for each in rules
                if each.applies == applies
            ]
            for applies, heading in APPLIES.items()
        },
        "weapons": {
            heading: [weapon_row(name, book["traits"]) for name, row in WEAPON_ROWS.items() if row["group"] == group]
            for group, heading in groups.items()
        },
        "guns": ranged_tables(book["traits"]),
        "sizes": [
            {"name": size.name, "modifier": phrases.signed(size.modifier), "damage": size_damage(size)}
            for size in catalogue.SIZES.values()
        ],
        "lists": lists(),
    }


def size_damage(size: catalogue.Size) -> str:
    return f"+{size.damage}" if size.damage else phrases.SIZE_DAMAGE.get(size.step, "as rolled")
