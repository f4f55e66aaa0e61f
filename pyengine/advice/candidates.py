"""The ways in which a fighter could go about an attack, as whole steps, for `ranking` to weigh."""

from collections.abc import Iterable, Iterator
from itertools import product

from pyengine.actions import part_of, read_step
from pyengine.actions.melee.grapple import MOVES
from pyengine.actions.melee.swing import cannot_electrify
from pyengine.actions.ranged.blast import by_hand
from pyengine.actions.ranged.shoot import Shoot
from pyengine.actions.roles import Role
from pyengine.book.catalogue import GRENADES
from pyengine.book.guns import Gun
from pyengine.book.weapons import UNARMED, Weapon
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json
from pyengine.play.arsenal import RANGED, Means, means_of, ranged_means
from pyengine.play.budget import MOST_RANGES_THROWN
from pyengine.play.matchup import FIRING, STRIKING, Matchup, matchup, merged
from pyengine.play.worth import helps_to_hold
from pyengine.rules import arms, blasts
from pyengine.rules.damage import extra_weapons
from pyengine.rules.pools import BEFORE_ROLL
from pyengine.rules.ranges import CLOSE_METERS, distance
from pyengine.rules.situation import situation
from pyengine.runtime.table import for_target
from pyengine.state.conditions import DOWN, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, allied
from pyengine.state.pending import Explosive

MOST_WEAPONS_LISTED = 8
# Those that are still shown when guns take up part of the list.
MAIN_TACTICS = ("charge", "aggressive-hit", "aggressive-damage")
# How hard to swing.
SWINGS: tuple[Json, ...] = tuple(
    charge | effort
    for charge in ({}, {"charging": True})
    for effort in ({}, {"aggressive": "hit"}, {"aggressive": "damage"})
)
# Each of the others has the dice of one of these, and hits less often.
SURE_SWINGS = tuple(swing for swing in SWINGS if "aggressive" in swing)
# Each of the others hits no more often than one of these, and no harder.
HARD_SWINGS = tuple(STRIKING[name] for name in ("aggressive-hit", "aggressive-damage", "charge-damage"))
# Called shots that deal less than a plain hit does. They can be best only for taking someone alive.
# A push with damage is left out, since a knockdown deals the same.
GENTLE_SHOTS: tuple[Json, ...] = (
    *({"called_shot": shot} for shot in ("disarm", "knockdown", "specific-target")),
    {"called_shot": "disarm", "second_superior": "harder"},
    {"called_shot": "redirect", "second_superior": "harder"},
)


def picked(step: Json, *keys: str) -> Json:
    return {name: step[name] for name in keys if name in step}


def foe(declared: Json) -> str:
    """Whom the options are against: the first target, unless that is someone caught in their own blast."""
    targets: list[str] = declared["targets"]
    return next((name for name in targets if name != declared["by"]), targets[0])


def with_a_target(fight: Fight, declared: Json) -> Json:
    """A blast at a mark is weighed against the foe who is nearest to that."""
    if declared["do"] != "blast" or declared.get("targets"):
        return declared
    near = [fight[plan.target] for plan in read_step(declared).plans(fight)]
    first = min(near, key=lambda each: (each.name != declared.get("mark"), allied(each, fight[declared["by"]])))
    return {name: value for name, value in declared.items() if name != "spared"} | {"targets": [first.name]}


def with_everyone(step: Json, declared: Json) -> Json:
    """One blast in place of another reaches the same people."""
    if not step["do"] == declared["do"] == "blast":
        return step
    step = step | picked(declared, "targets", "modifiers") | part_of(declared, Role.TARGET)
    points = picked(declared.get("spend", {}), "defense")
    return merged(step, {"spend": points}) if points else step


def hold_moves(declared: Json) -> Iterator[Json]:
    return ({**picked(declared, "do", "by", "resist", "shock"), "move": move} for move in MOVES)


def instead(fight: Fight, declared: Json, means: Means) -> Matchup:
    """The declared attacker against the same foe, with this means."""
    return matchup(fight, fight[declared["by"]], means, fight[foe(declared)], declared)


def as_declared(fight: Fight, declared: Json) -> list[Json]:
    """The declared step against the foe alone, spelled as the other options are. Nothing, if it cannot reach them."""
    match = instead(fight, declared, means_of(fight, declared))
    chosen = part_of(declared, Role.SETTING | Role.CHOICE | Role.ONCE) | picked(declared, "disarm")
    if match.is_mapped and "charging" not in chosen:
        chosen |= match.closing_in
        if not match.reaches(chosen):
            return []
    point = for_target(read_step(declared).spend.get("attack"), declared["targets"].index(foe(declared)))
    step = match.choosing(chosen | ({"spend": {"attack": point}} if point in BEFORE_ROLL else {}))
    return [in_its_mode(fight, step) if step["do"] == "shoot" else step]


def suits_the_distance(match: Matchup, declared: Json) -> bool:
    """Whether a grenade or a seeker's missile would leave its user well clear, and is not a wild throw."""
    arm, thrower = match.means.arm, match.attacker
    gun = arm if isinstance(arm, Gun) else but(by_hand(thrower), grenade=match.means.keys["grenade"])
    if not gun.grenade or GRENADES[gun.grenade].area == "none":
        return False
    # Only a distance that is known will do, since one that is assumed suits whatever it is assumed for.
    meters = situation(match.fight, thrower, None, match.target, match.step.get("meters")).meters
    if meters is None:
        return bool(declared["do"] == "blast")
    size = gun.size if gun is arm else thrower.grenade_size(gun.grenade)
    clear = meters > max(CLOSE_METERS, blasts.radius(Explosive(grenade=gun.grenade, size=size)))
    return clear and distance(match.fight, gun, meters).multiples <= MOST_RANGES_THROWN


def with_each_gun(fight: Fight, declared: Json, spelled_out: Json) -> list[Json]:
    """A plain shot or blast with each different gun or grenade, the declared one first."""
    own = instead(fight, declared, means_of(fight, declared)).step if declared["do"] in RANGED else {}
    twins: dict[object, list[Matchup]] = {}
    for means in ranged_means(fight[declared["by"]]):
        match = instead(fight, declared, means)
        if means.keys["do"] == "shoot" or suits_the_distance(match, declared):
            twins.setdefault(means.arm.full if isinstance(means.arm, Gun) else means.keys["grenade"], []).append(match)
    in_use = picked(own, "weapon") or picked(own, "grenade")
    fullest = (
        max(group, key=lambda each: each.means.arm.left or 0 if isinstance(each.means.arm, Gun) else 0)
        for group in twins.values()
        if all(picked(each.step, "weapon", "grenade") != in_use for each in group)
    )
    every = [own, *(each.step for each in fullest)] if own else [each.choosing(spelled_out) for each in fullest]
    return every[:MOST_WEAPONS_LISTED]


def in_its_mode(fight: Fight, shot: Json) -> Json:
    """The shot with its mode named if it is a burst or full auto, and only then."""
    step = read_step(shot)
    assert isinstance(step, Shoot)
    mode = step.mode_of(step.gun(fight[step.by]))
    plain = {name: value for name, value in shot.items() if name not in ("mode", "concentrate")}
    return plain | ({"mode": mode.id, "concentrate": step.concentrate} if mode.rounds > 1 else {})


def ways_to_fire(fight: Fight, shot: Json) -> list[Json]:
    """Each mode and aim, the simplest first. The rules forbid those that the gun is not able for."""
    if shot["do"] == "blast":
        return [shot]
    ways = [shot | way for way in FIRING.values() if "called_shot" not in way]
    # A gun that fires nothing less than a burst has no plain shot.
    return ways if in_its_mode(fight, shot) == shot else [way for way in ways if "mode" in way]


def called_shots(target: Fighter, *, gently: bool) -> list[Json]:
    """Those that could be the best. The ones that only take damage away are for taking the target `gently`."""
    past_armor = [STRIKING["bypass-armor"]] if any(target.stats.armor.values()) else []
    at_a_helmet = [{"called_shot": "specific-target", "head": True}] if target.stats.bonus["helmet"] else []
    return [*past_armor, *at_a_helmet, *(GENTLE_SHOTS if gently else ())]


def with_each_weapon(fight: Fight, declared: Json) -> dict[Weapon, Matchup]:
    """A matchup for each different weapon, whether it is ready or has to be drawn."""
    fighter, found = fight[declared["by"]], dict[Weapon, Matchup]()
    for draw, weapons in (({}, fighter.ready_weapons), ({"draw": True}, fighter.stowed_weapons)):
        for name, weapon in arms.by_reference(weapons).items():
            if weapon not in found:
                found[weapon] = instead(fight, declared, Means(weapon, {"do": "attack", "weapon": name, **draw}))
    return found


def plain_attacks(fighter: Fighter, weapon: Weapon, attack: Json) -> Iterator[Json]:
    yield attack
    if "shock" in weapon.traits:
        yield attack | {"touch_only": True}
    elif not cannot_electrify(fighter, weapon):
        yield attack | {"electrify": True}


def plain_grapples(attacks: dict[Weapon, Json]) -> Iterator[Json]:
    """`attacks` has the plain attack with each weapon."""
    suited = (
        attack
        for weapon, attack in attacks.items()
        if {"grapple", "grappling"} & set(weapon.traits) or ("shock" in weapon.traits and weapon.paired)
    )
    bare = (attack for weapon, attack in attacks.items() if weapon.id == UNARMED.id)
    grapple = [*suited, *bare][0] | {"do": "grapple"}
    return (merged(grapple, STRIKING[name]) for name in ("plain", "aggressive-hit", "plus-20"))


def variations(fight: Fight, attack: Json, tactics: Iterable[str] = STRIKING) -> Iterator[Json]:
    """Each single tactic that could make a difference to a plain attack."""
    target = fight[attack["targets"][0]]
    pointless = {
        "bypass-armor": not any(target.stats.armor.values()),
        "disarm": not arms.droppable(target),
        "knockdown": target.has(Condition.PRONE),
    }
    for more in map(STRIKING.__getitem__, tactics):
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
    shots = [{}, *called_shots(target, gently=gently)]
    saws: list[Json] = [{}, {"sawing": True}] if "sawing" in weapon.traits else [{}]
    attacks = [{"do": "attack", **saw, **shot} for saw in saws for shot in shots]
    grapples: list[Json] = [{"do": "grapple"}] if shocks or (gently and helps_to_hold(weapon)) else []
    grapples.append({"do": "grapple", "deal_damage": True})
    holding_back: list[Json] = [{}]
    if gently:
        holding_back += ({"extra_weapons": count} for count in range(extra_weapons(fighter, weapon)))
        holding_back += [each | {"trigger": False} for each in holding_back if "canister" in weapon.traits]
    armed = keys | ({"electrify": True} if can_electrify else {})
    # Someone who is down already is most surely taken alive by a miss.
    swings = (SWINGS if target.has(*DOWN) else SURE_SWINGS) if gently else HARD_SWINGS
    for swing, kind, less in product(swings, attacks + grapples, holding_back):
        yield armed | kind | swing | less
    if shocks:
        yield from ({**armed, "touch_only": True, **STRIKING[name]} for name in ("plain", "aggressive-hit"))


def eased(step: Json) -> Iterator[Json]:
    """The step with one part of its swing left out, and with all of it. Either may be just as good."""
    swing = [name for name in ("aggressive", "charging") if name in step]
    for left_out in (swing, *([name] for name in swing if len(swing) > 1)) if swing else ():
        yield {name: value for name, value in step.items() if name not in left_out}
