"""The ways in which a fighter could go about an attack, as whole steps. Advice and the Odds tab weigh these."""

from collections.abc import Iterator
from itertools import product

from pyengine.actions import ACTIONS
from pyengine.actions.melee.grapple import MOVES
from pyengine.actions.melee.swing import cannot_electrify
from pyengine.book.weapons import UNARMED, Weapon
from pyengine.parsing.reading import Json, schema
from pyengine.play.arsenal import ranged_means
from pyengine.play.memory import in_melee
from pyengine.play.moves import RANGED
from pyengine.rules import arms, guns
from pyengine.rules.damage import extra_weapons
from pyengine.rules.ranges import CLOSE_METERS, POINT_BLANK_METERS
from pyengine.state.conditions import DOWN, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

MOST_WEAPONS_LISTED = 8
# The circumstances of a step, which every option keeps.
KEPT = ("by", "modifier", "defense_modifier", "perceived")
# Those that say something of one kind of weapon, melee or ranged, and nothing of the other.
KEPT_ALIKE = ("defense", "specialized", "defense_specialized", "one_handed", "oversized", "braced")
KEPT_AT_RANGE = (
    *("meters", "cover", "keep_cover", "near_cover", "from_blast", "from_cover"),
    *("in_melee", "moving", "indirect", "hidden", "gun_number"),
)
BY_TARGET = ("defense", "cover", "near_cover", "from_blast")
# How far someone can go and still strike, and how far they can charge, at the usual Movement Rate.
BASE_MOVE = 4
FULL_MOVE = 20
OF_A_GUN = ("weapon", "skill", "damage", "armor", "traits", "grenade", "size", "radius", "falloff", "toxin")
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
# The same for a shot.
FIRING: dict[str, Json] = {
    "plain": {},
    "quick-aim": {"quick_aim": True},
    "burst-hit": {"mode": "bf", "concentrate": "hit"},
    "burst-damage": {"mode": "bf", "concentrate": "damage"},
    "auto-hit": {"mode": "fa", "concentrate": "hit"},
    "auto-damage": {"mode": "fa", "concentrate": "damage"},
    "bypass-armor": {"called_shot": "bypass-armor"},
}
# How hard to swing.
SWINGS: tuple[Json, ...] = tuple(
    charge | effort
    for charge in ({}, {"charging": True})
    for effort in ({}, {"aggressive": "hit"}, {"aggressive": "damage"})
)
# Each of the others has the dice of one of these, and hits less often.
SURE_SWINGS = tuple(swing for swing in SWINGS if "aggressive" in swing)
# Each of the others hits no more often than one of these, and no harder.
HARD_SWINGS = tuple(TACTICS[name] for name in ("aggressive-hit", "aggressive-damage", "charge-damage"))
# Called shots that deal less than a plain hit does. They can be best only for taking someone alive.
# A push with damage is left out, since a knockdown deals the same.
GENTLE_SHOTS: tuple[Json, ...] = (
    *({"called_shot": shot} for shot in ("disarm", "knockdown", "specific-target")),
    {"called_shot": "disarm", "second_superior": "harder"},
    {"called_shot": "redirect", "second_superior": "harder"},
)


def picked(step: Json, *keys: str) -> Json:
    return {name: step[name] for name in keys if name in step}


def for_first(declared: Json, value: object) -> object:
    """The first target's part of a value that may be given target by target."""
    if isinstance(value, dict):
        return value.get(declared["targets"][0])
    return value[0] if isinstance(value, list) else value


def circumstances(declared: Json, do: str = "attack") -> Json:
    """What stays the same whichever option of this kind is taken: the first target, their defense, the GM's rulings."""
    alike = (declared["do"] in RANGED) == (do in RANGED)
    kept = picked(declared, *KEPT, *KEPT_AT_RANGE, *KEPT_ALIKE * alike) | {"targets": declared["targets"][:1]}
    kept |= {name: for_first(declared, kept[name]) for name in BY_TARGET if name in kept}
    kept["modifiers"] = {purpose: for_first(declared, each) for purpose, each in declared.get("modifiers", {}).items()}
    point = for_first(declared, declared.get("spend", {}).get("defense"))
    kept["spend"] = {"defense": point} if point else {}
    return {name: value for name, value in kept.items() if value not in (None, {}) and name in schema(ACTIONS[do])}


def merged(step: Json, more: Json) -> Json:
    """The step with more options. The attacker's pool point joins the defender's."""
    return step | more | ({"spend": step.get("spend", {}) | more["spend"]} if "spend" in more else {})


def hold_moves(declared: Json) -> Iterator[Json]:
    return ({**picked(declared, "do", "by", "resist", "shock"), "move": move} for move in MOVES)


def within_a_move(declared: Json) -> Json | None:
    """What a blow takes from where the declared step is made: nothing more, a charge, or None if it is too far."""
    meters = declared.get("meters") or 0
    return {} if meters <= BASE_MOVE else {"charging": True} if meters <= FULL_MOVE else None


def with_each_gun(fight: Fight, declared: Json) -> Iterator[Json]:
    """A plain shot or blast with each gun, the declared one first. Grenades are for a target who is not close."""
    fighter, target = fight[declared["by"]], fight[declared["targets"][0]]
    engaged = declared["do"] not in RANGED and in_melee(fight, fighter)
    where: Json = {"in_melee": True, **({"meters": POINT_BLANK_METERS} if target in engaged else {})} if engaged else {}
    own = picked(declared, "do", *OF_A_GUN) if declared["do"] in RANGED else None
    named = guns.lookup(fighter, own["weapon"]) if own and "weapon" in own else None
    others = [each.keys for each in ranged_means(fighter) if not named or each.arm != named.gun]
    far = declared["do"] == "blast" or (declared.get("meters") or 0) > CLOSE_METERS
    for keys in [*filter(None, [own]), *(each for each in others if each != own)][:MOST_WEAPONS_LISTED]:
        if keys["do"] == "shoot" or far:
            yield circumstances(declared, keys["do"]) | where | keys


def ways_to_fire(fight: Fight, shot: Json, *, gently: bool) -> Iterator[Json]:
    """Every mix of options for one gun, the simplest first. The rules forbid those that need a mode which it lacks."""
    if shot["do"] == "blast":
        yield shot
        return
    armored = any(fight[shot["targets"][0]].stats.armor.values())
    for call in ({}, *[FIRING["bypass-armor"]] * armored, *GENTLE_SHOTS * gently):
        yield from (shot | way | call for way in FIRING.values() if "called_shot" not in way)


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
    # Someone who is down already is most surely taken alive by a miss.
    swings = (SWINGS if target.has(*DOWN) else SURE_SWINGS) if gently else HARD_SWINGS
    for swing, kind, less in product(swings, attacks + grapples, holding_back):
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
