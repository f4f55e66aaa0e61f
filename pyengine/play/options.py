"""The ways in which a fighter could go about an attack, as whole steps. Advice and the Odds tab weigh these."""

from collections.abc import Iterator

from pyengine.actions.melee.grapple import MOVES
from pyengine.book.weapons import Weapon
from pyengine.parsing.reading import Json
from pyengine.parsing.spelling import folded
from pyengine.rules import arms
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

MOST_WEAPONS_TRIED = 8
# The circumstances of a step, which every option keeps.
KEPT = ("by", "targets", "modifier", "defense_modifier", "defense_specialized", "perceived")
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
GRAPPLE_OPTIONS: tuple[Json, ...] = ({}, {"aggressive": "hit"}, PLUS_20)


def picked(step: Json, *keys: str) -> Json:
    return {name: step[name] for name in keys if name in step}


def circumstances(declared: Json) -> Json:
    return picked(declared, *KEPT) | {"targets": declared["targets"][:1]}


def hold_moves(fight: Fight, declared: Json) -> Iterator[Json]:
    return ({"do": "hold", "by": declared["by"], "move": move} for move in MOVES)


def shots(fight: Fight, declared: Json) -> Iterator[Json]:
    """The declared shot, and one with each other gun that the shooter keeps, each with and without a pool point."""
    shot = {"do": "shoot", **circumstances(declared), **picked(declared, "defense")}
    named, kept = folded(declared.get("weapon", "")), fight[declared["by"]].sheet.ranged
    guns = [picked(declared, "weapon", "skill", "damage", "armor", "traits")]
    guns += ({"weapon": gun.name} for gun in kept if folded(gun.name) != named)
    for gun in guns[:MOST_WEAPONS_TRIED]:
        yield from (shot | gun, shot | gun | PLUS_20)


def each_weapon(fighter: Fighter) -> list[tuple[Json, Weapon]]:
    ready = [({"weapon": name}, weapon) for name, weapon in arms.by_reference(fighter.ready_weapons).items()]
    stowed = [
        ({"weapon": name, "draw": True}, each) for name, each in arms.by_reference(fighter.stowed_weapons).items()
    ]
    distinct: dict[Weapon, Json] = {}
    for keys, weapon in ready + stowed:
        distinct.setdefault(weapon, keys)
    return [(keys, weapon) for weapon, keys in distinct.items()][:MOST_WEAPONS_TRIED]


def plain_attacks(fighter: Fighter, kept: Json) -> Iterator[Json]:
    for keys, weapon in each_weapon(fighter):
        attack = {"do": "attack", **kept, **keys}
        yield attack
        if "shock" in weapon.traits:
            yield attack | {"touch_only": True}
        elif weapon.implanted:
            yield attack | {"electrify": True}


def grapples(fighter: Fighter, kept: Json) -> Iterator[Json]:
    suited = [
        keys
        for keys, weapon in each_weapon(fighter)
        if {"grapple", "grappling"} & set(weapon.traits) or ("shock" in weapon.traits and weapon.paired)
    ]
    return ({"do": "grapple", **kept, **next(iter(suited), {"weapon": "unarmed"}), **more} for more in GRAPPLE_OPTIONS)


def variations(fight: Fight, best: Json) -> Iterator[Json]:
    """Each option that could make a difference to the best plain attack."""
    target = fight[best["targets"][0]]
    pointless = {
        "bypass-armor": not any(target.stats.armor.values()),
        "disarm": not arms.droppable(target),
        "knockdown": target.has(Condition.PRONE),
    }
    for more in TACTICS.values():
        adds_dice = (
            more.get("charging") or more.get("aggressive") == "damage" or more.get("called_shot") == "bypass-armor"
        )
        if not pointless.get(more.get("called_shot", "")) and not (best.get("touch_only") and adds_dice):
            yield best | more
