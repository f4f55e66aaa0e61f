"""The odds of shots and blasts, against a count of the dice that uses none of our code."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import ceil

import pytest

from pyengine import forecast
from tests.rules.fights import ADA, BO, CY
from tests.rules.firefights import GUNNER, STATIC, TOUGH, blast, shoot

BOTH = ["Bo", "Cy"]
D100 = range(100)
ARMOR = 3


def odds(last, gun="medium-pistol", **top):
    armored = TOUGH | {"armor": {"kinetic": ARMOR, "energy": ARMOR}}
    fighters = [ADA | GUNNER | {"ranged": [gun]}, BO | armored, CY | armored]
    return forecast({"fighters": fighters, "steps": [last], **top})["results"]


def succeeds(roll, needed):
    return roll == 0 or (roll <= needed and roll != 99)


def critical(roll):
    return roll % 11 == 0


def contests(needed, fray):
    """The chance of each (success, critical, superiors, dodged). The attacker's base is always the higher."""
    found = Counter()
    for attack, defense in product(D100, D100):
        good = succeeds(attack, needed)
        superiors = (attack >= 33) + (attack >= 66) if good else (attack <= 66) + (attack <= 33)
        beats = good and (critical(attack), attack, critical(attack)) > (critical(defense), defense, False)
        found[good, critical(attack), 2 if critical(attack) else superiors, succeeds(defense, fray) and not beats] += 1
    return [(*kind, Fraction(count, 10_000)) for kind, count in found.items()]


def totals(sides, constant=0):
    found = Counter({constant: Fraction(1)})
    for die in sides:
        before, found = found, Counter()
        for (total, chance), face in product(before.items(), range(1, die + 1)):
            found[total + face] += chance / die
    return found.items()


def graded(sides, constant, doubled, superiors):
    return [
        (total * (1 + doubled), chance)
        for total, chance in totals(sides + ([6] * superiors if not doubled else []), constant)
    ]


def shot_endings(needed, fray, sides, *, cone=False, near_cover=False, proximity=False, found=1):
    """Each (hit, damage before armor, chance). `found` is the chance of finding a hidden target."""
    for good, doubled, superiors, dodged, chance in contests(needed, fray):
        if good and (not dodged or (cone and not near_cover)):
            yield False, 0, chance * (1 - found)
            for total, share in graded(sides, 0, doubled, superiors):
                yield not dodged, ceil(total / 2) if dodged else total, chance * share * found
        elif proximity and (good or not superiors):
            yield from ((False, total, chance * share) for total, share in totals([10]))
        else:
            yield False, 0, chance


def caught(total, meters, dodged, *, radius, uniform=False, near_cover=False):
    left = max(0, total - 2 * max(0, meters - (radius if uniform else 0)))
    if dodged:
        return False, 0 if near_cover else ceil(left / 2)
    return meters <= radius or left > 0, left


def blast_endings(needed, fray, meters, sides, constant, **shape):
    for good, doubled, superiors, dodged, chance in contests(needed, fray):
        scatters = [0] if good else [die * 2**superiors for die in range(1, 11)]
        for scatter, (total, share) in product(
            scatters, graded(sides, constant, good and doubled, superiors if good else 0)
        ):
            yield *caught(total, meters + scatter, dodged, **shape), chance * share / len(scatters)


def assert_agrees(result, endings):
    hit, damage = 0, Counter()
    for landed, total, chance in endings:
        hit += landed * chance
        damage[max(0, total - ARMOR)] += chance
    assert Fraction(result["hit"]) == hit
    assert {int(blow): Fraction(chance) for blow, chance in result["damage"].items()} == +damage
    assert Fraction(result["mean_damage"]) == sum(blow * chance for blow, chance in damage.items())


def test_a_burst_at_two_targets():
    bo, cy = odds(shoot({}, on=BOTH, mode="bf", cover=["major", None]))
    assert_agrees(bo, shot_endings(40, 25, [10, 10]))
    assert_agrees(cy, shot_endings(70, 15, [10, 10]))


def test_a_cone_with_one_target_near_cover():
    bo, cy = odds(shoot({}, on=BOTH, meters=12, near_cover=[False, True]), "torch")
    assert_agrees(bo, shot_endings(60, 25, [10] * 3, cone=True))
    assert_agrees(cy, shot_endings(60, 15, [10] * 3, cone=True, near_cover=True))


def test_a_proximity_round():
    (bo,) = odds(shoot({}, cover="major"), {"id": "holdout", "ammo": "proximity"})
    assert_agrees(bo, shot_endings(40, 25, [10, 6, 6], proximity=True))


@pytest.mark.parametrize(("gun", "sides"), [("medium-pistol", [10] * 2), ("torch", [10] * 3)])
def test_a_hidden_target(gun, sides):
    # Perceive 30 succeeds on 31 rolls, and half of the others guess right.
    found = Fraction(31, 100) + Fraction(69, 200)
    (bo,) = odds(shoot({}, hidden=True), gun)
    assert_agrees(bo, shot_endings(40, 25, sides, cone=gun == "torch", found=found))


def test_a_stun_puts_its_target_down_only_on_a_critical_failure():
    (bo,) = odds(shoot({}, traits=["stun"]), settings=STATIC)
    hit = sum(chance for good, _, _, dodged, chance in contests(70, 25) if good and not dodged)
    fumbles = sum(critical(roll) and not succeeds(roll, 45 + ARMOR) for roll in D100)
    assert Fraction(bo["down"]) == hit * fumbles / 100


def test_a_frag_grenade_with_one_target_on_its_fringe():
    bo, cy = odds(blast({}, on=BOTH, from_blast=[1, 9], modifier=-30))
    assert_agrees(bo, blast_endings(20, 25, 1, [10] * 3, 6, radius=5))
    assert_agrees(cy, blast_endings(20, 15, 9, [10] * 3, 6, radius=5))


def test_a_uniform_blast_with_one_target_near_cover():
    bo, cy = odds(blast({}, "stun", on=BOTH, from_blast=[4, 11], near_cover=[True, False]))
    assert_agrees(bo, blast_endings(50, 25, 4, [6], 2, radius=10, uniform=True, near_cover=True))
    assert_agrees(cy, blast_endings(50, 15, 11, [6], 2, radius=10, uniform=True))


def test_a_trap():
    (bo,) = odds(blast({}, by=None, from_blast=7))
    rolls = product(totals([10] * 3, 6), D100)
    assert_agrees(
        bo, ((*caught(total, 7, succeeds(roll, 25), radius=5), share / 100) for (total, share), roll in rolls)
    )
