"""What a fighter's gear and powers do, for their card and for the lists to pick from."""

from collections.abc import Iterator

from pyengine.book.catalogue import DRUG_ROWS, Item
from pyengine.book.effects import TURNS_A_MINUTE
from pyengine.book.guns import Gun
from pyengine.book.power_table import POWERS, summary
from pyengine.book.sleights import SLEIGHTS
from pyengine.book.weapons import Weapon
from pyengine.state.fighter import Fighter
from pyengine.wording.phrases import key_name, roughly, signed

# The words for an item's bonuses that apply only in one situation, or that are not a number.
BONUSES = {
    "escape": "{amount} to break free.",
    "grip": "{amount} to keep hold of a weapon.",
    "microgravity": "{amount} in microgravity.",
    "surprise": "{amount} against surprise.",
    "distracted": "{amount} more when distracted.",
    "undistracted": "Never distracted.",
    "fear": "{amount} against fear.",
    "stress": "{amount} against stress.",
    "trauma_threshold": "{amount} Trauma Threshold.",
    "carrier": "Any toxin can go on a slap patch.",
    "immune_btx2": "It cancels BTX2 and Nervex.",
    "immune_nervex": "",
    "pain": "{amount} against pain.",
    "patient": "{amount} for whoever treats them.",
    "flawed": "One critical failure in ten wounds them.",
    "slippery": "{amount} to grapple them.",
    "liquids": "{amount} to dodge a liquid.",
    "liquid_attacks": "Liquids take {amount} to hit it.",
    "fire_armor": "{amount} armor against fire, even when burning.",
    "head_kinetic": "Armor 4/10 against a shot at the head.",
    "head_energy": "",
    "suit_durability": "It has Durability {figure} of its own.",
    "hands": "It takes both hands.",
    "sight": "{amount} to Perceive by sight.",
    "hearing": "{amount} to Perceive by ear.",
    "smell": "{amount} to Perceive by smell.",
    "infrared": "It sees through chameleon skin.",
    "sees_camouflage": "It sees through camouflage.",
    "camouflage": "{amount} to Infiltrate.",
    "still": "{amount} when keeping still.",
    "spotted": "{amount} to spot the wearer.",
    "immune_nanoswarm": "Nanoswarms do nothing to it.",
    "immune_adhesive": "Foam does not stick to it.",
    "nanoswarm": "A corrosive coating keeps it out.",
    "unseen": "Attacks on the wearer are blind.",
    "vacuum_size": "It is large in vacuum.",
    "half_from_area": "It takes half from an area attack, in place of the minimum.",
    "short_recharges": "A third short recharge a day.",
    "recharge_points": "{amount} point from a short recharge.",
    "immune_stress": "It takes no stress.",
    "immune_grapple": "It cannot be grappled.",
    "immune_skin": "Nothing gets in through the skin.",
    "immune_corrosion": "It does not corrode.",
    "immune_wounds": "It takes no wounds.",
    "immune_knockdown": "It cannot be knocked down.",
    "immune_shock": "It cannot be shocked.",
    "immune_called_shots": "Called shots do nothing to it.",
    "immune_armor_mods": "Armor mods do nothing to it.",
    "immune_psi": "No sleight can reach it.",
    "immune_blinding": "It cannot be blinded.",
}
# The words for the rest, where their keys would not do.
EFFECT_NAMES = {
    "melee_d6": "{amount}d6 melee damage",
    "melee_d10": "{amount}d10 melee damage",
    "swarm_d6": "{amount}d6 swarm damage",
    "energy": "{amount} energy armor",
    "kinetic": "{amount} kinetic armor",
    "wounds_ignored": "ignores a wound",
    "traumas_ignored": "ignores a trauma",
    "per_wound": "{amount} more for each wound",
    "physical": "{amount} physical actions",
    "full_move": "{amount} to a walker’s full move",
    "layers": "a layer",
    "sealed": "sealed",
    "piercing": "armor-piercing",
    "size": "enlarges the wearer",
    "has_helmet": "with a helmet",
    "helmet": "not over armor that has one",
    "hardsuit": "a hardsuit",
    "air": "air for {figure} minutes",
    "suit_air": "air for {figure} minutes",
    "mask": "air for {figure} minutes, except in vacuum",
    "breath": "holds a breath for {figure} minutes",
    "breathes_water": "breathes water",
    "vacuum_sealed": "sealed against vacuum",
    "insulated": "stands the cold of space",
    "anaerobe": "needs no air",
    "psi_on": "sleights on it take {amount}",
    "no_psi": "cannot use psi",
    "exsurgent": "has no Infection Tests, and is open to psi from twice as far",
    "psi_armor": "a third of WIL as mental armor",
    "psi_defense": "{amount} against sleights",
    "psi_sensed": "{amount} to sense them by psi",
    "scrambles": "{amount} to find them by Ego Sense",
    "psi_d6": "{amount}d6 on a psi attack",
    "jams": "jams sleights within {figure} m",
    "insanity": "but only +5 Insanity Rating",
    "know": "{amount} on Know skills",
    "acclimated": "{figure} off the penalty for high gravity",
    "allure": "{amount} to Persuade or Provoke",
    "scent": "only on a biomorph who can smell them",
    "social": "{amount} on social skills",
    "menace": "but {amount} to intimidate or taunt",
    "rattled": "{amount} against taunts and flustering",
    "swayed": "{amount} against Persuade and Provoke",
    "immune_acute_stress": "no acute stress responses",
    "biomorphs_only": "for biomorphs only",
}


def item_powers(item: Item, level: int = 1) -> str:
    bonuses = (
        BONUSES[name].format(amount=signed(amount * level), figure=amount)
        for name, amount in item.effects.items()
        if name in BONUSES
    )
    return " ".join(filter(None, (*bonuses, summary(item.id))))


def power_lines(fighter: Fighter) -> Iterator[str]:
    for item, level in fighter.stats.items:
        if text := item_powers(item, level):
            yield f"{item.name}: {text}"
    armed: list[Weapon | Gun] = [*fighter.ready_weapons, *fighter.status.ranged]
    for arm in armed:
        if text := " ".join(filter(None, map(summary, arm.traits))):
            yield f"{arm.name}: {text}"


def item_hint(item: Item) -> str:
    if item.group == "gamma":
        return SLEIGHTS[item.id].note.removesuffix(".")
    effects = (
        EFFECT_NAMES.get(name, "{amount} {name}").format(amount=signed(amount), name=key_name(name), figure=amount)
        for name, amount in item.effects.items()
        if name not in BONUSES
    )
    minutes = DRUG_ROWS.get(item.id, {}).get("minutes")
    lasts = minutes and f"for {roughly(int(minutes) * TURNS_A_MINUTE)}"
    figures = ", ".join(filter(None, (*effects, item.movement, item.note, lasts)))
    idle = "you are reminded of it when it matters" if item.id in POWERS else "no effect on the figures here"
    return ". ".join(filter(None, (figures, item_powers(item).removesuffix(".")))) or idle
