"""The ways in which a fighter could go about an attack, as whole steps. Advice and the Odds tab weigh these."""

from collections.abc import Iterator
from itertools import product

from pyengine.actions.melee.grapple import MOVES
from pyengine.actions.melee.swing import cannot_electrify
from pyengine.book.weapons import UNARMED, Weapon
from pyengine.parsing.reading import Json
from pyengine.parsing.spelling import folded
from pyengine.rules import arms
from pyengine.rules.damage import extra_weapons
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

MOST_WEAPONS_LISTED = 8
# The circumstances of a step, which every option keeps.
KEPT = (
    "by",
    "modifier",
    "defense_modifier",
    "modifiers",
    "perceived",
    "specialized",
    "defense_specialized",
    "one_handed",
    "oversized",
)
PLUS_20: Json = {"spend": {"attack": "plus-20"}}
# What can be added to a plain attack, by id.
TACTICS: dict[str, Json] = {
    "plain": {},
    "aggressive-hit": {"aggressive": "hit"},
    "aggressive-damage": {"aggressive": "damage"},
    "charge": {"charging": True},
    "charge-hit": {"charging": True, "aggressive": "hit"},
    "charge-damage": {"charging": True, "aggressive": "damage"},
    "bypass-armor": {"called_shot": "bypass-armor"},
    "disarm": {"called_shot": "disarm"},
    "knockdown": {"called_shot": "knockdown"},
    "touch": {"touch_only": True},
    "saw": {"sawing": True},
    "plus-20": PLUS_20,
}
# How hard to swing.
SWINGS: tuple[Json, ...] = tuple(
    charge | effort
    for charge in ({}, {"charging": True})
    for effort in ({}, {"aggressive": "hit"}, {"aggressive": "damage"})
)
# Each of the others hits no more often than one of these, and no harder.
HARD_SWINGS = tuple(TACTICS[name] for name in ("aggressive-hit", "aggressive-damage", "charge-damage"))
# Called shots that deal less than a plain hit does. They can be best only for taking someone alive.
GENTLE_SHOTS: tuple[Json, ...] = (
    *({"called_shot": shot} for shot in ("disarm", "knockdown", "redirect", "specific-target")),
    {"called_shot": "disarm", "second_superior": "harder"},
    {"called_shot": "redirect", "second_superior": "harder"},
)


def picked(step: Json, *keys: str) -> Json:
    return {name: step[name] for name in keys if name in step}


def circumstances(declared: Json) -> Json:
    """What stays the same whichever option is taken: the first target, their defense, and the GM's rulings."""

    def for_first(value: object) -> object:
        return value[0] if isinstance(value, list) else value

    kept = picked(declared, *KEPT) | {"targets": declared["targets"][:1], "defense": for_first(declared.get("defense"))}
    kept["modifiers"] = {purpose: for_first(value) for purpose, value in declared.get("modifiers", {}).items()}
    kept["spend"] = {"defense": point} if (point := for_first(declared.get("spend", {}).get("defense"))) else {}
    return {name: value for name, value in kept.items() if value}


def merged(step: Json, more: Json) -> Json:
    """The step with more options. The attacker's pool point joins the defender's."""
    return step | more | ({"spend": step.get("spend", {}) | more["spend"]} if "spend" in more else {})


def hold_moves(declared: Json) -> Iterator[Json]:
    return ({**picked(declared, "do", "by", "resist", "shock"), "move": move} for move in MOVES)


def shots(fight: Fight, declared: Json) -> Iterator[Json]:
    """The declared shot, and one with each other gun that the shooter keeps."""
    shot = {"do": "shoot", **circumstances(declared)}
    named, kept = folded(declared.get("weapon", "")), fight[declared["by"]].sheet.ranged
    guns = [picked(declared, "weapon", "skill", "damage", "armor", "traits")]
    guns += ({"weapon": gun.name} for gun in kept if folded(gun.name) != named)
    return (shot | gun for gun in guns[:MOST_WEAPONS_LISTED])


def with_each_weapon(fighter: Fighter, kept: Json) -> dict[Weapon, Json]:
    """The keys that put each different weapon to use, whether it is ready or has to be drawn."""
    found: dict[Weapon, Json] = {}
    for draw, weapons in (({}, fighter.ready_weapons), ({"draw": True}, fighter.stowed_weapons)):
        for name, weapon in arms.by_reference(weapons).items():
            keys = {key: value for key, value in kept.items() if key != "oversized" or not weapon.part_of_body}
            found.setdefault(weapon, keys | {"weapon": name, **draw})
    return found


def plain_attacks(fighter: Fighter, weapon: Weapon, keys: Json) -> Iterator[Json]:
    attack = {"do": "attack", **keys}
    yield attack
    if "shock" in weapon.traits:
        yield attack | {"touch_only": True}
    elif not cannot_electrify(fighter, weapon):
        yield attack | {"electrify": True}


def helps_to_hold(weapon: Weapon) -> bool:
    """Whether a grapple with this weapon can differ from a bare-handed one, damage aside."""
    return (
        weapon.id == UNARMED.id or weapon.skill != UNARMED.skill or bool({"grapple", "grappling"} & set(weapon.traits))
    )


def plain_grapples(fighter: Fighter, kept: Json) -> Iterator[Json]:
    weapons = with_each_weapon(fighter, kept)
    suited = (
        keys
        for weapon, keys in weapons.items()
        if {"grapple", "grappling"} & set(weapon.traits) or ("shock" in weapon.traits and weapon.paired)
    )
    grapple = {"do": "grapple", **next(suited, weapons.get(UNARMED, kept))}
    return (merged(grapple, TACTICS[name]) for name in ("plain", "aggressive-hit", "plus-20"))


def variations(fight: Fight, attack: Json) -> Iterator[Json]:
    """Each single tactic that could make a difference to a plain attack."""
    target = fight[attack["targets"][0]]
    pointless = {
        "bypass-armor": not any(target.stats.armor.values()),
        "disarm": not arms.droppable(target),
        "knockdown": target.has(Condition.PRONE),
    }
    for more in TACTICS.values():
        adds_dice = (
            more.get("charging") or more.get("aggressive") == "damage" or more.get("called_shot") == "bypass-armor"
        )
        if not pointless.get(more.get("called_shot", "")) and not (attack.get("touch_only") and adds_dice):
            yield merged(attack, more)


def combinations(fight: Fight, weapon: Weapon, keys: Json, *, gently: bool) -> Iterator[Json]:
    """Every mix of options that could be the best with this weapon, the simplest first, and without pool points.

    More damage and more shock never make it less likely that the target goes down. So the options that only take damage
    away are left out, unless the target is to be taken `gently`. The rules may still forbid some of these.
    """
    fighter, target = fight[keys["by"]], fight[keys["targets"][0]]
    can_electrify = "shock" not in weapon.traits and not cannot_electrify(fighter, weapon)
    shocks = can_electrify or "shock" in weapon.traits
    shots: list[Json] = [
        {},
        *[{"called_shot": "bypass-armor"}] * any(target.stats.armor.values()),
        *GENTLE_SHOTS * gently,
    ]
    saws: list[Json] = [{}, {"sawing": True}] if "sawing" in weapon.traits else [{}]
    attacks = [{"do": "attack", **saw, **shot} for saw in saws for shot in shots]
    grapples: list[Json] = [{"do": "grapple"}] * (shocks or (gently and helps_to_hold(weapon))) + [
        {"do": "grapple", "deal_damage": True}
    ]
    holding_back: list[Json] = [{}]
    if gently:
        holding_back += ({"extra_weapons": count} for count in range(extra_weapons(fighter, weapon)))
        holding_back += [each | {"trigger": False} for each in holding_back if "canister" in weapon.traits]
    armed = keys | ({"electrify": True} if can_electrify else {})
    for swing, kind, less in product(SWINGS if gently else HARD_SWINGS, attacks + grapples, holding_back):
        yield kind | armed | swing | less
    if shocks:
        yield from (
            {"do": "attack", **armed, "touch_only": True, **TACTICS[name]} for name in ("plain", "aggressive-hit")
        )


def eased(step: Json) -> Iterator[Json]:
    """The step with one part of its swing left out, and with all of it. Either may be just as good."""
    swing = [name for name in ("aggressive", "charging") if name in step]
    for left_out in (swing, *([name] for name in swing if len(swing) > 1)) if swing else ():
        yield {name: value for name, value in step.items() if name not in left_out}
