"""Guns, ammunition and grenades in a few words, for the shelves, the editor and the Rules tab."""

from collections.abc import Callable, Iterable

from pyengine.book.catalogue import GRENADES, TOXINS, Grenade
from pyengine.book.dice import Formula
from pyengine.book.guns import AMMO, GUN_TRAITS, Ammo, Gun
from pyengine.book.weapons import TRAITS
from pyengine.state.fighter import Fighter
from pyengine.wording import phrases

FAMILY_NAMES = {"kinetic": "Kinetic guns", "beam": "Beam weapons", "spray": "Spray weapons", "seeker": "Seekers"}
MISSILE_NAMES = {"mini": "micromissile", "standard": "minimissile", "missile": "missile"}
TRAIT_NAMES = TRAITS | GUN_TRAITS | {"swarms-only": "Swarms only"}
TOXIN_NAMES = {each.id: each.name for each in TOXINS.values()}
DEALT = {"all": "", "half": "half", "none": "none"}
DOSES = {"": "", "contact": "doses on contact", "through": "doses through armor"}


def joined(parts: Iterable[str]) -> str:
    return " · ".join(filter(None, parts))


def in_a_line(figures: Iterable[str]) -> str:
    """Join figures so that a line may break between them, but not between a figure and its label."""
    return " · ".join(each.replace(" ", "\xa0") for each in figures)


def trait_name(trait: str) -> str:
    return TRAIT_NAMES.get(trait, trait.replace("-", " "))


def trait_words(traits: Iterable[str]) -> str:
    return ", ".join(trait_name(trait).lower() for trait in traits)


def dice(damage: Formula | None) -> str:
    return phrases.dice(damage) if damage else ""


def against(damage: Formula | None, armor: str) -> str:
    """The kind of armor that the damage meets. Kinetic is the usual, and is left out."""
    return "energy" if damage and armor == "energy" else ""


def modes(gun: Gun) -> str:
    """The firing modes. The default mode is left out for an attack with no capacity, such as spit."""
    return "/".join(gun.modes).upper() if gun.capacity or gun.modes != Gun.modes else ""


def handling(gun: Gun) -> list[str]:
    """Its modes, rounds and range."""
    holds = phrases.counted(gun.capacity or 0, MISSILE_NAMES[gun.size] if gun.family == "seeker" else "round")
    holds = holds if gun.rounds is None else f"{gun.rounds} of {holds}"
    return [modes(gun), holds if gun.capacity else "", f"{gun.range} m" if gun.range else ""]


def load(gun: Gun) -> str:
    """What the gun is loaded with, unless that is standard rounds."""
    missile = [GRENADES[gun.grenade].name] if gun.grenade else []
    rounds = [f"{AMMO[gun.ammo].name} rounds"] if gun.ammo != Gun.ammo else []
    toxin = [TOXIN_NAMES[gun.toxin]] if gun.toxin and TOXIN_NAMES[gun.toxin] != gun.name else []
    railgun = ["railgun"] if gun.railgun and "rail" not in gun.name.lower() else []
    return ", ".join(railgun + missile + rounds + toxin)


def gun_hint(gun: Gun) -> str:
    """A gun's figures and traits. A skill is shown only if the gun has its own."""
    damage = f"{dice(gun.damage)} {against(gun.damage, gun.armor)}".strip()
    piercing = ["armor-piercing"] if gun.railgun else []
    traits = (each for each in (*piercing, *gun.traits) if each != "concealable")
    skill = f"skill {gun.skill}" if gun.skill is not None else ""
    figures = in_a_line(filter(None, (skill, damage, *handling(gun))))
    return joined((figures, load(gun), trait_words(dict.fromkeys(traits)), "dropped" if gun.dropped else ""))


def gun_in_brief(gun: Gun) -> str:
    """A gun's figures, in the form that a threat's card uses for a melee attack."""
    skill = f"skill {gun.skill}" if gun.skill is not None else ""
    return ", ".join(
        filter(None, (skill, dice(gun.damage), load(gun), modes(gun), f"{gun.range}\xa0m" if gun.range else ""))
    )


def ranged_lines(owner: Fighter, hint: Callable[[Gun], str] = gun_hint) -> list[str]:
    """A line for each gun, and one for all the grenades."""
    lines = [f"{gun.name}: {hint(gun)}" for gun in owner.status.ranged]
    grenades = ", ".join(
        f"{count} {'standard ' if name in owner.sheet.standard_grenades else ''}{GRENADES[name].name}"
        for name, count in owner.status.grenades.items()
    )
    return lines + ([f"Grenades: {grenades}"] if grenades else [])


def ammo_damage(ammo: Ammo) -> str:
    return f"+{ammo.dice}" if ammo.dice else "−1d10" if ammo.loses_a_die else DEALT[ammo.dealt]


def ammo_use(ammo: Ammo) -> str:
    return joined(
        (
            "only on biomorphs" if ammo.biomorphs_only else "",
            DOSES[ammo.doses],
            "fits firearms and seekers" if ammo.fits_seekers else "",
        )
    )


def ammo_line(ammo: Ammo) -> str:
    damage = "no" if ammo.dealt == "none" else ammo_damage(ammo)
    return joined((damage and f"{damage} damage", trait_words(ammo.traits), ammo_use(ammo), ammo.note))


def blast_facts(grenade: Grenade) -> str:
    area = {"none": "no blast", "centered": f"centered, traits to {grenade.radius} m" if grenade.radius else "centered"}
    shape = area.get(grenade.area, f"uniform to {grenade.radius} m")
    return joined((against(grenade.damage, grenade.armor), shape, "carries a toxin" if grenade.doses else ""))


def grenade_line(grenade: Grenade) -> str:
    return joined((dice(grenade.damage), blast_facts(grenade), trait_words(grenade.traits)))
