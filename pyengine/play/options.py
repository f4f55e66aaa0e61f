"""The ways in which a fighter could go about an attack, as whole steps. Advice and the Odds tab weigh these."""

from collections.abc import Iterable, Iterator
from itertools import product

from pyengine.actions import ACTIONS, read_step
from pyengine.actions.contested import Contested
from pyengine.actions.melee.grapple import MOVES
from pyengine.actions.melee.swing import cannot_electrify
from pyengine.actions.ranged.blast import Blast, by_hand
from pyengine.actions.ranged.shoot import Shoot
from pyengine.book.catalogue import GRENADES
from pyengine.book.guns import Gun
from pyengine.book.weapons import UNARMED, Weapon
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json, schema
from pyengine.play.arsenal import Means, ranged_means
from pyengine.play.memory import in_melee
from pyengine.play.moves import RANGED
from pyengine.rules import arms, blasts, guns
from pyengine.rules.damage import extra_weapons
from pyengine.rules.pools import BEFORE_ROLL
from pyengine.rules.ranges import CLOSE_METERS, POINT_BLANK_METERS, distance
from pyengine.runtime.table import Script
from pyengine.state.conditions import DOWN, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.pending import Explosive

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
# A failed throw scatters no further however far it went, so past this the odds would flatter it.
MOST_RANGES_THROWN = 2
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
# Those that are still shown when guns take up part of the list.
MAIN_TACTICS = ("charge", "aggressive-hit", "aggressive-damage")
# What can be added to a plain shot.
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


def foe(declared: Json) -> str:
    """Whom the options are against: the first target, unless that is someone caught in their own blast."""
    targets: list[str] = declared["targets"]
    return next((name for name in targets if name != declared["by"]), targets[0])


def for_foe(declared: Json, value: object) -> object:
    """The foe's part of a value that may be given target by target."""
    if isinstance(value, dict):
        return value.get(foe(declared))
    return value[min(declared["targets"].index(foe(declared)), len(value) - 1)] if isinstance(value, list) else value


def circumstances(declared: Json, do: str = "attack") -> Json:
    """What stays the same whichever option of this kind is taken: the foe, their defense, the GM's rulings."""
    alike = (declared["do"] in RANGED) == (do in RANGED)
    kept = picked(declared, *KEPT, *KEPT_AT_RANGE, *(KEPT_ALIKE if alike else ())) | {"targets": [foe(declared)]}
    kept |= {name: for_foe(declared, kept[name]) for name in BY_TARGET if name in kept}
    if for_foe(declared, declared.get("defense")) == "none":
        kept["defense"] = "none"
    kept["modifiers"] = {purpose: for_foe(declared, each) for purpose, each in declared.get("modifiers", {}).items()}
    point = for_foe(declared, declared.get("spend", {}).get("defense"))
    kept["spend"] = {"defense": point} if point else {}
    return {name: value for name, value in kept.items() if value not in (None, {}) and name in schema(ACTIONS[do])}


def with_everyone(step: Json, declared: Json) -> Json:
    """One blast in place of another reaches the same people."""
    if not step["do"] == declared["do"] == "blast":
        return step
    step = step | picked(declared, "targets", "modifiers", *BY_TARGET)
    points = picked(declared.get("spend", {}), "defense")
    return merged(step, {"spend": points}) if points else step


def merged(step: Json, more: Json) -> Json:
    """The step with more options. The attacker's pool point joins the defender's."""
    return step | more | ({"spend": step.get("spend", {}) | more["spend"]} if "spend" in more else {})


def hold_moves(declared: Json) -> Iterator[Json]:
    return ({**picked(declared, "do", "by", "resist", "shock"), "move": move} for move in MOVES)


def within_a_move(declared: Json) -> Json | None:
    """What a blow takes from where the declared step is made: nothing more, a charge, or None if it is too far."""
    meters = declared.get("meters") or 0
    return {} if meters <= BASE_MOVE else {"charging": True} if meters <= FULL_MOVE else None


def has_a_run_up(declared: Json) -> bool:
    """Nobody charges a foe who is known to be at arm's length."""
    return bool(declared.get("meters", FULL_MOVE) > POINT_BLANK_METERS)


def as_declared(fight: Fight, declared: Json) -> Json:
    """The declared step against the foe alone, spelled as the other options are."""
    if declared["do"] in RANGED:
        start = own_gun(fight, declared)
    else:
        blow = read_step(declared)
        assert isinstance(blow, Contested)
        fighter, (_, weapon) = fight[blow.by], blow.armed(fight)
        start = {"do": declared["do"], **with_each_weapon(fighter, circumstances(declared))[weapon]}
    settled = (*schema(Script), *KEPT, *KEPT_ALIKE, *KEPT_AT_RANGE, "targets", "weapon", "draw")
    step = start | {name: value for name, value in declared.items() if name not in settled}
    point = for_foe(declared, declared.get("spend", {}).get("attack"))
    step = merged(step, {"spend": {"attack": point}}) if point in BEFORE_ROLL else step
    return in_its_mode(fight, step) if step["do"] == "shoot" else step


def own_gun(fight: Fight, declared: Json) -> Json:
    """A plain use of the declared gun or grenade. One of the fighter's guns goes by its usual name."""
    step, fighter = read_step(declared), fight[declared["by"]]
    assert isinstance(step, Shoot | Blast)
    slot = step.slot(fighter) if isinstance(step, Shoot) else step.seeker(fight)
    named = next(({"weapon": name} for name, each in guns.slots(fighter).items() if each == slot), {})
    return circumstances(declared, step.do) | picked(declared, "do", *OF_A_GUN) | named


def whence(fight: Fight, declared: Json) -> Json:
    """Where someone who has declared a blow would shoot from instead."""
    engaged = in_melee(fight, fight[declared["by"]])
    away = CLOSE_METERS if declared.get("charging") else BASE_MOVE
    meters = POINT_BLANK_METERS if fight[foe(declared)] in engaged else away
    return {"meters": meters, **({"in_melee": True} if engaged else {})}


def suits_the_distance(fight: Fight, declared: Json, means: Means) -> bool:
    """Whether a grenade or a seeker's missile would leave its user well clear, and is not a wild throw."""
    gun = (
        means.arm if isinstance(means.arm, Gun) else but(by_hand(fight[declared["by"]]), grenade=means.keys["grenade"])
    )
    if not gun.grenade or GRENADES[gun.grenade].area == "none":
        return False
    if (meters := declared.get("meters")) is None:
        return bool(declared["do"] == "blast")
    size = gun.size if gun is means.arm else fight[declared["by"]].grenade_size(gun.grenade)
    explosive = Explosive(grenade=gun.grenade, size=size)
    clear = meters > max(CLOSE_METERS, blasts.radius(explosive))
    return bool(clear and distance(fight, gun, meters).multiples <= MOST_RANGES_THROWN)


def with_each_gun(fight: Fight, declared: Json) -> Iterator[Json]:
    """A plain shot or blast with each different gun or grenade, the declared one first."""
    ranged = declared["do"] in RANGED
    own, where = (own_gun(fight, declared), {}) if ranged else ({}, whence(fight, declared))
    twins: dict[object, list[Means]] = {}
    for means in ranged_means(fight[declared["by"]]):
        if means.keys["do"] == "shoot" or suits_the_distance(fight, declared, means):
            kind = means.arm.holding(None) if isinstance(means.arm, Gun) else means.keys["grenade"]
            twins.setdefault(kind, []).append(means)
    in_use = picked(own, "weapon") or picked(own, "grenade")
    others = [
        max(group, key=lambda each: each.arm.left or 0 if isinstance(each.arm, Gun) else 0).keys
        for group in twins.values()
        if all(picked(each.keys, "weapon", "grenade") != in_use for each in group)
    ]
    if ranged:
        yield own
    for keys in others[: MOST_WEAPONS_LISTED - ranged]:
        yield circumstances(declared, keys["do"]) | where | keys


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
    past_armor = [TACTICS["bypass-armor"]] if any(target.stats.armor.values()) else []
    at_a_helmet = [{"called_shot": "specific-target", "head": True}] if target.stats.bonus["helmet"] else []
    return [*past_armor, *at_a_helmet, *(GENTLE_SHOTS if gently else ())]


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


def variations(fight: Fight, attack: Json, tactics: Iterable[str] = TACTICS) -> Iterator[Json]:
    """Each single tactic that could make a difference to a plain attack."""
    target = fight[attack["targets"][0]]
    pointless = {
        "bypass-armor": not any(target.stats.armor.values()),
        "disarm": not arms.droppable(target),
        "knockdown": target.has(Condition.PRONE),
    }
    for more in map(TACTICS.__getitem__, tactics):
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
