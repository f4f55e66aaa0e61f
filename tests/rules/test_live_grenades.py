import pytest

from pyengine import resolve
from tests.rules.fights import END_TURN, HIT, MISS, attack, refused, step
from tests.rules.firefights import STATIC, blast, each, firefight, needed

# Nobody dodges.
GOES_OFF = step("end-turn", dice={"defense": 90, "damage": 20, "payload": 7})
DETONATE = GOES_OFF | {"do": "detonate"}


def lob(dice=None, **keys):
    return blast(dice or {"attack": 2}, **{"do": "lob", "on": ["Bo", "Cy"], "from_blast": [1, 2]} | keys)


def jump(roll, by="Bo", **keys):
    return step("jump-on", by, dice={"catch": roll}, **keys)


def throw_back(dice, **keys):
    return step("throw-back", "Bo", dice=dice, **keys)


def hurt(fight):
    return [fighter["damage"] for fighter in fight.raw["fighters"]]


@pytest.mark.parametrize("fuse", [1, 3])
def test_it_goes_off_once_at_the_end_of_a_later_turn(fuse):
    ticking = [lob(fuse=fuse), *[GOES_OFF] * fuse]
    assert hurt(firefight(*ticking)) == [0, 0, 0]
    assert hurt(firefight(*ticking, GOES_OFF)) == hurt(firefight(*ticking, GOES_OFF, GOES_OFF)) == [0, 24, 22]


@pytest.mark.parametrize(
    ("dice", "expected"),
    [({"attack": 40}, [25, 23]), ({"attack": 11}, [44, 42]), ({"attack": 60, "scatter": 2}, [13, 11])],
)
def test_the_throw_still_counts_when_it_goes_off(dice, expected):
    assert each(firefight(lob(dice), DETONATE, settings=STATIC), "damage") == expected


def test_the_defense_is_against_the_throw():
    fight = firefight(lob({"attack": 12}), step("detonate", dice={"defense": 13, "damage": 20}), cy={"fray": 20})
    assert (each(fight, "hit"), each(fight, "damage")) == ([False, True], [12, 22])


def test_those_near_it_can_have_changed():
    assert hurt(firefight(lob(), DETONATE | {"targets": ["Ada"], "from_blast": 4})) == [18, 0, 0]


def test_two_grenades_go_off_apart():
    assert hurt(firefight(lob(), lob(on="Ada", from_blast=0), DETONATE | {"number": 2})) == [26, 0, 0]
    assert hurt(firefight(lob(), lob(on="Ada", from_blast=0), END_TURN, GOES_OFF)) == [26, 24, 22]


@pytest.mark.parametrize(("roll", "expected"), [(45, [0, 26 + 7 - 4, 22 - 14]), (46, [0, 26 - 4, 22])])
def test_jumping_on_it_shields_the_others(roll, expected):
    assert hurt(firefight(lob(), jump(roll), DETONATE, bo={"armor": {"kinetic": 4, "energy": 9}})) == expected


def test_whoever_lies_on_it_cannot_dodge():
    assert needed(firefight(lob(), jump(1), DETONATE), "defense") == [None, 15]


@pytest.mark.parametrize(
    ("dice", "expected"),
    [
        ({"catch": 25, "attack": 30}, [26, 0, 0]),
        ({"catch": 25, "attack": 31, "scatter": 1}, [26 - 8, 0, 0]),
        ({"catch": 26}, [0, 26, 22]),
    ],
)
def test_throwing_it_back_takes_two_rolls_at_minus_20(dice, expected):
    back = throw_back(dice, targets=["Ada"])
    assert hurt(firefight(lob(), back, END_TURN, GOES_OFF, bo={"skills": {"athletics": 50}})) == expected


def test_it_can_be_thrown_clear_of_everyone():
    assert hurt(firefight(lob(), throw_back({"catch": 1, "attack": 98}), END_TURN, GOES_OFF)) == [0, 0, 0]


@pytest.mark.parametrize(("dice", "damage"), [(HIT, 26), (MISS, 0)])
def test_a_sticky_grenade_is_put_on_with_a_touch(dice, damage):
    touch = attack(dice, touch_only=True, sticky="frag")
    assert hurt(firefight(touch, END_TURN)) == [0, 0, 0]
    assert hurt(firefight(touch, END_TURN, step("end-turn", dice={"defense": 1, "damage": 20}))) == [0, damage, 0]


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([step("leave", "Bo")], [0, 22]),
        ([step("leave", "Ada")], [24, 22]),
        ([jump(1), step("leave", "Bo")], [0, 22]),
        ([step("correct", "Bo", set={"name": "Bob"})], [0, 24, 22]),
    ],
)
def test_it_outlasts_a_change_of_fighters(steps, expected):
    bystander = step("join", fighters=[{"name": "Di", "durability": 30}])
    assert hurt(firefight(bystander, lob(), *steps, END_TURN, GOES_OFF)) == [*expected, 0]


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ([DETONATE], "no live grenade"),
        ([jump(1)], "no live grenade"),
        ([lob(), DETONATE, throw_back({})], "no live grenade"),
        ([lob(), jump(1, number=2)], "at most 1"),
        ([lob(), jump(1), jump(1, by="Cy")], "is on Bo"),
        ([attack(HIT, touch_only=True, sticky="frag"), throw_back({})], "is on Bo"),
        ([attack(HIT, sticky="frag")], "touch-only"),
        ([lob(fuse=0)], "fuse"),
        ([lob(), DETONATE | {"from_blast": 3}], "targets.*required"),
        ([lob(), DETONATE | {"near_cover": True}], "targets.*required"),
    ],
)
def test_what_is_refused(steps, message):
    with refused(message):
        firefight(*steps)


def test_a_live_grenade_goes_off_on_time_in_a_later_scenario():
    earlier = firefight(END_TURN, lob(fuse=2), END_TURN).raw
    later = resolve({key: earlier[key] for key in ("fighters", "live_grenades")} | {"steps": [END_TURN, GOES_OFF]})
    assert [fighter["damage"] for fighter in later["fighters"]] == [0, 24, 22]
    assert ([it["goes_off"] for it in earlier["live_grenades"]], "live_grenades" in later) == ([2], False)
