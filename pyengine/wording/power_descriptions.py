"""What a fighter's powers do, in sentences for their card."""

from collections.abc import Iterator

from pyengine.book.catalogue import Item
from pyengine.book.guns import Gun
from pyengine.book.power_table import summary
from pyengine.book.weapons import Weapon
from pyengine.state.fighter import Fighter
from pyengine.wording.phrases import signed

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
    "immune_blinding": "It cannot be blinded.",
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
