"""Going without air, in vacuum, under water or smothered: holding out, blacking out, and the cold of space.

The clock is `airless_since`. It starts as the first turn without air ends, and nothing happens in its first minute.
"""

from math import ceil

from pyengine.book.dice import Formula
from pyengine.book.effects import EFFECTS, TURNS_A_MINUTE, begun
from pyengine.rules import lasting, stress
from pyengine.rules.harm import add_damage
from pyengine.rules.rolling import passes
from pyengine.rules.target_numbers import against_fear, check, from_gear
from pyengine.runtime import notes
from pyengine.runtime.checks import modifier
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

CHECK_EVERY = TURNS_A_MINUTE // 2
# What a minute of blackout counts toward the Death Rating. It is gone once they breathe again.
SUFFOCATION_A_MINUTE = 10
COLD_A_MINUTE = 2
PANIC_STRESS = Formula(d6=1)
BLACKOUTS = ("suffocating", "drowning")
ENDED_BY_AIR = ("suffocating", "panic", "cold")


def is_smothered(fighter: Fighter) -> bool:
    return any(each.flagged("smothers") for each in fighter.status.effects)


def breathes_water(fighter: Fighter) -> bool:
    return fighter.stats.aquatic or "breathes_water" in fighter.stats.bonus


def holds_out(fight: Fight, fighter: Fighter) -> int | None:
    """For how many turns their breath and their own air last here. None if for ever."""
    stats, vacuum = fighter.stats, fight.environment == "vacuum"
    bonus = stats.bonus
    if bonus["anaerobe"] or (stats.sealed and not bonus["suit_air"]):
        return None
    # Vacuum empties any lungs that are not sealed, and a mask is no seal.
    lungs = bonus["breath"] if not vacuum or stats.sealed or bonus["vacuum_sealed"] else 0
    minutes = bonus["air"] + bonus["suit_air"] * stats.sealed + lungs + (0 if vacuum else bonus["mask"])
    return TURNS_A_MINUTE * max(1, minutes)


def is_freezing(fight: Fight, fighter: Fighter) -> bool:
    return fight.environment == "vacuum" and not fighter.stats.sealed and not fighter.stats.bonus["insulated"]


def is_exposed(fight: Fight, fighter: Fighter) -> bool:
    """Whether they lack air, and that will tell on them sooner or later."""
    water = fight.environment == "underwater" and not breathes_water(fighter)
    if not (fight.environment == "vacuum" or water or is_smothered(fighter)):
        return False
    alive = fighter.stats.biomorph and not fighter.sheet.unknown and not fighter.has(Condition.DEAD)
    return alive and (holds_out(fight, fighter) is not None or is_freezing(fight, fighter))


def is_blacked_out(fighter: Fighter) -> bool:
    return any(map(fighter.is_under, BLACKOUTS))


def next_check(fight: Fight, fighter: Fighter) -> int | None:
    """The turn, from this one, at whose end they next have to hold on."""
    since, lasts = fighter.status.airless_since, holds_out(fight, fighter)
    if since is None or lasts is None or is_blacked_out(fighter):
        return None
    return next_of(since - 1 + lasts, CHECK_EVERY, fight.turn)


def next_of(start: int, every: int, turn: int) -> int:
    return start + every * max(1, ceil((turn - start) / every))


def next_event(fight: Fight, fighter: Fighter) -> int | None:
    since, exposed = fighter.status.airless_since, is_exposed(fight, fighter)
    if since is None or not exposed or fighter.is_under("panic"):
        return fight.turn if exposed or since is not None else None
    chill = None
    if is_freezing(fight, fighter):
        chill = next_of(since - 1, TURNS_A_MINUTE, fight.turn) if fighter.is_under("cold") else since + TURNS_A_MINUTE
    return min((each for each in (chill, next_check(fight, fighter)) if each is not None), default=None)


def catch_breath(scene: Scene, who: str) -> None:
    """End whatever came of the lack of air, if they have some again."""
    fighter = scene[who]
    if fighter.status.airless_since is not None and not is_exposed(scene.fight, fighter):
        scene.changing(who).status.airless_since = None
        for effect in (each for each in fighter.status.effects if each.id in ENDED_BY_AIR):
            lasting.end(scene, who, effect)


def chill(scene: Scene, who: str, turns: int) -> None:
    """`turns` is how long they have been out in it."""
    cold = scene[who].is_under("cold")
    if not is_freezing(scene.fight, scene[who]):
        lasting.end(scene, who, EFFECTS["cold"])
    elif not cold and turns > TURNS_A_MINUTE:
        lasting.affect(scene, who, EFFECTS["cold"])
    elif cold and turns % TURNS_A_MINUTE == 0:
        scene.emit(notes.Freezes, who, COLD_A_MINUTE)
        add_damage(scene, who, COLD_A_MINUTE)


def black_out(scene: Scene, who: str) -> None:
    fight, fighter = scene.fight, scene[who]
    stats = fighter.stats
    bare = fight.environment == "vacuum" and not (stats.sealed or stats.bonus["vacuum_sealed"])
    rate = SUFFOCATION_A_MINUTE * (2 if bare and not fighter.is_under("curled-up") else 1)
    minutes = max(1, ceil((stats.death_rating - max(stats.durability, fighter.status.damage)) / rate))
    drowns = fight.environment == "underwater" and not breathes_water(fighter) and not stats.sealed
    scene.update(fighter.without_effects(lambda each: each.id == "panic"))
    lasting.affect(scene, who, begun(BLACKOUTS[drowns], fight.turn, minutes * TURNS_A_MINUTE))


def keeps_head(scene: Scene, who: str) -> bool:
    fighter = scene[who]
    return passes(
        scene,
        check(scene.fight, fighter, "wil", Purpose.PANIC).plus(
            *from_gear(fighter, "stress"), *against_fear(scene.fight, fighter)
        ),
    )


def hold_on(scene: Scene, who: str, checks: int) -> None:
    test = check(scene.fight, scene[who], "som", Purpose.BREATH).plus(modifier("out-of-breath", checks))
    if not passes(scene, test):
        black_out(scene, who)
    elif not scene[who].out and not scene[who].stats.immune("stress") and not keeps_head(scene, who):
        lasting.affect(scene, who, EFFECTS["panic"])
        stress.strike(scene, who, stress.roll_stress(scene, who, PANIC_STRESS))


def breathe(scene: Scene, who: str) -> None:
    """The end of a turn."""
    catch_breath(scene, who)
    if not is_exposed(scene.fight, scene[who]):
        return
    turn, status = scene.fight.turn, scene.changing(who).status
    since = status.airless_since = turn if status.airless_since is None else status.airless_since
    chill(scene, who, turn - since + 1)
    if next_check(scene.fight, scene[who]) == turn:
        hold_on(scene, who, (turn - since + 1 - (holds_out(scene.fight, scene[who]) or 0)) // CHECK_EVERY)
    elif scene[who].is_under("panic") and keeps_head(scene, who):
        lasting.end(scene, who, EFFECTS["panic"])
