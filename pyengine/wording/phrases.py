"""Small pieces of English."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from pyengine.book.catalogue import ARMOR, GRENADES, MORPHS, TOXINS, WARE, Size
from pyengine.book.dice import Formula
from pyengine.book.effects import TURNS_A_MINUTE, TURNS_AN_HOUR, Effect
from pyengine.book.guns import AMMO, Gun
from pyengine.book.weapons import WEAPONS, Weapon
from pyengine.runtime.checks import Roll
from pyengine.state.sheet import ware_level
from pyengine.state.status import Dose, Recovery

TURNS_IN = {"hour": TURNS_AN_HOUR, "minute": TURNS_A_MINUTE, "turn": 1}
NUMBERS = ("no", "one", "two", "three", "four", "five")
SIZE_DAMAGE = {-1: "halved", -2: "at most 1"}
PART_NAMES = {
    "armor": "{part} armor",
    "pool_max": "{part} maximum",
    "until": "{part} through turn",
    "armor_lost": "{part} armor lost",
    "uses": "Uses of {part}",
    "grenades": "{part} grenades",
    "sides": "Color of {part}",
    "failed_aid": "Failed tries against {part}",
}
KEY_NAMES = {
    "som": "SOM",
    "ref": "REF",
    "int": "INT",
    "wil": "WIL",
    "cog": "COG",
    "som_check": "SOM check",
    "ref_check": "REF check",
    "wil_check": "WIL check",
    "sav": "SAV",
    "int_check": "INT check",
    "cog_check": "COG check",
    "stress_value": "Stress Value",
    "stands_off": "Meters from the others",
    "at": "Place",
    "moves_as": "Way of moving",
    "infection": "Infection Rating",
    "strain": "Sub-strain",
    "psi": "Psi",
    "mook": "Drops at one solid hit",
    "wound_threshold": "Wound Threshold",
    "death_rating": "Death Rating",
    "doses": "Toxins",
    "own_dice": "Player’s dice",
    "show_odds": "Show the odds",
    "weapons": "Carried",
    "ranged": "Guns",
    "critical_counts_as_superior": "A critical counts as two superiors",
    "modifier_cap": "Modifiers are capped",
    "extra_weapons_aid_fray": "Extra weapons help Fray",
    "area_dodge_is_opposed": "A dodge must beat an area attack",
    "wasp_needs_superior": "A wasp knife needs a superior",
}


def key_name(key: str) -> str:
    return KEY_NAMES.get(key) or key.replace("_", " ").replace("-", " ").capitalize()


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def dice(formula: Formula) -> str:
    return str(formula).replace("-", "−")


def added_dice(formula: Formula) -> str:
    """Dice with a leading sign, since a modifier may take a die away."""
    shown = dice(formula)
    return shown if shown.startswith("−") else f"+{shown}"


def percent(chance: Fraction | float, *, possible: bool | None = None, certain: bool | None = None) -> str:
    """A chance as a percentage, never rounded to 0% or 100%.

    For a float, pass whether it is `possible` and `certain`.
    """
    if chance == 1 if certain is None else certain:
        return "100%"
    if not (chance > 0 if possible is None else possible):
        return "0%"
    rounded = int(chance * 200 + 1) // 2
    return "<1%" if chance * 100 < 1 else ">99%" if chance * 100 > 99 else f"{rounded}%"


def average(amount: Fraction) -> str:
    return "<0.1" if 0 < amount * 10 < 1 else f"{float(amount):.1f}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def spelled(count: int, noun: str) -> str:
    return f"{NUMBERS[count] if count < len(NUMBERS) else count} {noun}{'' if count == 1 else 's'}"


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def full_stop(text: str) -> str:
    return text if text.endswith((".", "?", "…")) else f"{text}."


def listed(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def in_one_unit(turns: int) -> str:
    size, unit = next((size, unit) for unit, size in TURNS_IN.items() if turns % size == 0)
    return counted(turns // size, unit)


def duration(turns: int) -> str:
    """A number of turns as an exact duration."""
    if turns < 2 * TURNS_A_MINUTE:
        return counted(turns, "turn")
    minutes, seconds = divmod(turns * 60 // TURNS_A_MINUTE, 60)
    if not seconds:
        return in_one_unit(turns)
    parts = zip((*divmod(minutes, 60), seconds), ("h", "min", "s"), strict=True)
    return " ".join(f"{count} {unit}" for count, unit in parts if count)


def hours_text(hours: int) -> str:
    """`5 hours`, `30 hours`, `2 days` or `2 days and 5 hours`."""
    days, rest = divmod(hours, 24)
    if days < 2 and rest:
        return counted(hours, "hour")
    return counted(days, "day") + (f" and {counted(rest, 'hour')}" if rest else "")


def roughly(turns: int) -> str:
    """For a time that runs for hours, where the seconds would be noise. It is rounded up."""
    if turns < TURNS_A_MINUTE:
        return counted(turns, "turn")
    minutes = ceil(turns / TURNS_A_MINUTE)
    return hours_text(ceil(minutes / 60)) if minutes > 90 or minutes == 60 else counted(minutes, "minute")


def in_a_list(effect: Effect) -> str:
    """Its name among common words. That of a drug, a sleight or an influence is a proper name."""
    is_proper = effect.against or any(map(effect.flagged, ("drug", "sleight", "influence")))
    return effect.name if is_proper else effect.name.lower()


def time_left(until: int, turn: int, effect: Effect | None = None) -> str:
    """The time left, counted from this turn or from the effect's start.

    For an effect that acts at the end of each turn, it is the number of times that it will still act.
    """
    if until <= turn:
        return "this turn"
    if effect is None:
        return duration(until - turn)
    if effect.flagged("next-action"):
        return "next action"
    if effect.left is not None:
        return roughly(effect.left)
    return duration(until - max(turn, effect.starts or 0) + effect.acts_each_turn)


def effect_figures(effect: Effect, turn: int | None = None) -> str:
    """What an effect does and, from this turn on, for how long."""
    parts = {
        f"{dice(effect.damage)} a turn": effect.damage,
        f"{len(effect.under) + 1} layers": effect.under,
        "eating armor": "erodes-armor" in effect.traits,
        f"mends {effect.heals} a turn": effect.heals,
        f"{signed(effect.modifier)} on tests": effect.modifier,
        f"{signed(effect.to_hit)} to hit them": effect.to_hit,
    }
    ends = None if turn is None else effect.ends(turn)
    lasts = [] if turn is None or ends is None else [time_left(ends, turn, effect)]
    return ", ".join([*(text for text, applies in parts.items() if applies), *lasts])


def grade(roll: Roll) -> str:
    result = "success" if roll.success else "failure"
    if roll.critical:
        return f"critical {result}"
    return f"{result}, {spelled(roll.superiors, 'superior')}" if roll.superiors else result


def weapon_name(weapon: Weapon) -> str:
    """A weapon's name, with whatever it is loaded with."""
    loads = [TOXINS[toxin].name for toxin in (weapon.coating, weapon.canister) if toxin in TOXINS]
    if weapon.grenade:
        loads.append(GRENADES[weapon.grenade].name)
    elif weapon.canister == "empty":
        loads.append("empty")
    return f"{weapon.name} ({', '.join(loads)})" if loads else weapon.name


def gun_load(gun: Gun) -> str:
    """What a gun is loaded with. Standard rounds are not mentioned."""
    loads = ["railgun"] if gun.railgun and "rail" not in gun.name.lower() else []
    loads += [AMMO[gun.ammo].name] if gun.ammo != Gun.ammo else []
    loads += [GRENADES[gun.grenade].name] if gun.grenade else []
    loads += [TOXINS[gun.toxin].name] if gun.toxin else []
    return ", ".join(loads)


def gun_name(gun: Gun) -> str:
    """A gun's name, with whatever it is loaded with."""
    return f"{gun.name} ({load})" if (load := gun_load(gun)) else gun.name


def rounds_left(gun: Gun) -> str:
    return "" if gun.capacity is None else f"{gun.left}/{gun.capacity}"


def gravity_name(gravity: float) -> str:
    return f"{gravity} g" if gravity else "Microgravity"


def condition_name(condition: str, gravity: float) -> str:
    """A condition's name. In microgravity, prone is called spinning."""
    return "spinning" if condition == "prone" and not gravity else condition.replace("-", " ")


def value_text(value: object) -> str:
    """The value of any of a fighter's keys, for the log of a correction."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple) and value:
        return ", ".join(map(value_text, value))
    if isinstance(value, Weapon):
        return weapon_name(value) + ("" if value.id or not value.damage else f" {value.damage.as_json()}")
    if isinstance(value, Gun):
        figures = (
            value.skill,
            value.damage and dice(value.damage),
            rounds_left(value),
            "dropped" if value.dropped else "",
        )
        return " ".join(map(str, filter(None, (gun_name(value), *figures))))
    if isinstance(value, Recovery):
        return f"{value.treated_damage} damage and {counted(value.treated_wounds, 'wound')} past first aid"
    if isinstance(value, Effect):
        return value.name
    if isinstance(value, Dose | Size):
        return TOXINS[value.toxin].name if isinstance(value, Dose) else value.name
    return "none" if value is None or value in ("", ()) else number(value) if isinstance(value, int) else str(value)


def changed_name(key: str, part: str) -> str:
    return PART_NAMES.get(key, "{part}").format(part=key_name(part)) if part else key_name(key)


def gained_and_lost(old: tuple[object, ...], new: tuple[object, ...]) -> str:
    """Only what differs between two lists, if they have anything in common."""
    was, now = (Counter(map(value_text, each)) for each in (old, new))
    if was == now or not was & now:
        return ""
    gained, lost = (", ".join(each.elements()) for each in (now - was, was - now))
    if gained and lost:
        return f"{lost} → {gained}"
    return f"also {gained}" if gained else f"no longer {lost}"


def difference_text(key: str, part: str, before: object, after: object) -> str:
    old, new = (by_name(each) if key in ("morph", "ware", "worn") else each for each in (before, after))
    if isinstance(old, tuple) and isinstance(new, tuple) and (change := gained_and_lost(old, new)):
        return f"{changed_name(key, part)}: {change}."
    return f"{changed_name(key, part)}: {value_text(old)} → {value_text(new)}."


def by_name(ids: object) -> object:
    """The book's name for an id, or for each of several ids."""
    if isinstance(ids, tuple):
        return tuple(map(by_name, ids))
    listed_as, level = ware_level(str(ids))
    found = WARE.get(listed_as) or ARMOR.get(listed_as) or WEAPONS.get(listed_as) or MORPHS.get(listed_as)
    if not found:
        return ids
    return f"{found.name} {level}" if level > 1 else found.name
