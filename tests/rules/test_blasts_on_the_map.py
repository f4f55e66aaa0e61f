"""Grenades, clouds and suppressive fire, where everyone has a place."""

from collections import Counter
from fractions import Fraction

import pytest

from pyengine import forecast, resolve
from tests.rules.fights import END_TURN, refused
from tests.rules.places import cast, labels, move, on_the_map, shoot, stab, throw

FAR = {"bo": (30, 0), "cy": (30, 5)}
NO_DODGE = END_TURN | {"dice": {"defense": 98}}
LOBBED = throw(do="lob", mark="Bo", modifier=40)
SMOKE = throw("gas-smoke", mark=[0, 30], radius=5)


def hurt(played):
    return [each["damage"] for each in played.raw["fighters"]]


def test_a_blast_mentions_only_those_whom_it_reaches():
    played = on_the_map(throw(mark=[30, 2]), **FAR)
    assert ([each["target"] for each in played.results], hurt(played)) == (["Bo", "Cy"], [0, 23, 21])
    assert labels(played) == {"Range": -20}


def test_targets_limit_whom_it_catches_and_the_first_is_its_mark():
    assert hurt(on_the_map(throw(targets=["Cy", "Bo"], dice={"attack": 1}), bo=(5, 0), cy=(8, 0))) == [0, 21, 27]


def test_a_given_distance_from_the_blast_wins_and_scatters_as_it_always_did():
    miss = {"attack": 98, "scatter": 2, "direction": 3}
    assert hurt(on_the_map(throw(dice=miss, mark="Bo", from_blast={"Cy": 1}), **FAR)) == [0, 23, 21]


def test_a_wall_spares_whoever_the_gm_says():
    assert hurt(on_the_map(throw(mark="Bo", spared=["Bo"]), **FAR)) == [0, 0, 17]


def test_each_superior_failure_doubles_the_scatter():
    miss = {"attack": 60, "scatter": 3, "direction": 6}
    assert hurt(on_the_map(throw(dice=miss, mark="Bo"), **FAR))[1] == 27 - 2 * 6


def test_a_blast_without_a_place_needs_targets():
    with refused("targets: is required"):
        on_the_map(throw(mark="Bo"), bo={})


def test_a_forecast_counts_every_direction():
    """Against each way that the dice can fall, for a bystander who cannot dodge."""
    scenario = {"fighters": cast(bo=(14, 0), cy=(17, 4)), "settings": {"static_damage": True}}
    blast, dealt = throw(mark="Bo"), Counter()
    # Each roll stands for all those of its grade.
    grades = Counter((roll <= 50, roll % 11 == 0, roll >= 33 if roll <= 50 else roll <= 66) for roll in range(100))
    rolls = {(roll <= 50, roll % 11 == 0, roll >= 33 if roll <= 50 else roll <= 66): roll for roll in range(100)}
    for grade, roll in rolls.items():
        for scatter, direction in ((die, way) for die in range(1, 11) for way in range(1, 7)):
            dice = {"attack": roll, "scatter": scatter, "direction": direction}
            dealt[resolve(scenario | {"steps": [blast | {"dice": dice}]})["fighters"][2]["damage"]] += grades[grade]
    (odds,) = (each for each in forecast(scenario | {"steps": [blast]})["results"] if each["target"] == "Cy")
    assert odds["damage"] == {str(damage): str(Fraction(ways, 6000)) for damage, ways in sorted(dealt.items())}


def test_a_live_grenade_catches_whoever_is_near_when_it_goes_off():
    played = on_the_map(LOBBED, **FAR)
    assert played.raw["live_grenades"][0]["at"] == [30, 0]
    away, closer = move("Bo", away_from="Ada"), move(toward="Bo")
    assert hurt(on_the_map(LOBBED, END_TURN, away, closer, NO_DODGE, **FAR)) == [7, 0, 17]


def test_a_sticky_grenade_goes_where_its_bearer_goes():
    stuck = stab(touch_only=True, sticky="plasmaburst")
    played = on_the_map(stuck, END_TURN, move("Bo", to=[3, 19]), NO_DODGE, bo=(3, 0), cy=(3, 21))
    assert (played.ada["damage"], played.cy["damage"]) == (0, 23)


def test_throwing_it_back_takes_the_move_to_get_there():
    back = move("Cy", "throw-back", mark="Ada", dice={"catch": 0, "attack": 0})
    played = on_the_map(LOBBED, back, bo=(12, 0), cy=(12, 8))
    assert (played.cy["at"], played.raw["live_grenades"][0]["at"]) == ([12, 0], [0, 0])
    assert played.log.count("Full move −20") == 2
    with refused("would have to go 29 m"):
        on_the_map(LOBBED, back, bo=(12, 0), cy=(12, 30))


def test_whoever_jumps_on_it_lies_there():
    played = on_the_map(LOBBED, move("Cy", "jump-on", dice={"catch": 0}), END_TURN, NO_DODGE, **FAR)
    assert (played.cy["at"], hurt(played)) == ([30, 0], [0, 17, 33])


def test_taking_the_map_away_leaves_a_live_grenade_its_distances():
    (live,) = on_the_map(LOBBED, {"do": "face-off"}, **FAR).raw["live_grenades"]
    assert (live["from_blast"], "at" in live) == ({"Bo": 0, "Cy": 5}, False)


@pytest.mark.parametrize(("bo", "smoky"), [((0, 60), True), ((0, 27), True), ((0, 20), False), ((20, 60), False)])
def test_smoke_is_minus_twenty_to_see_into_or_through(bo, smoky):
    assert labels(on_the_map(SMOKE, shoot(), bo=bo)).get("Smoke") == (-20 if smoky else None)


def test_smoke_counts_on_a_blow_and_on_sight_unless_the_gm_says_otherwise():
    inside = {"bo": (0, 29), "cy": (0, 30)}
    assert labels(on_the_map(SMOKE, stab("Cy", "Bo"), **inside)) == {"Smoke": -20}
    assert labels(on_the_map(SMOKE, stab("Cy", "Bo", through_smoke=False), **inside)) == {}
    look = {"do": "test", "targets": ["Bo"], "skill": "perceive", "sense": "sight"}
    assert labels(on_the_map(SMOKE, look, **inside), "test") == {"Smoke": -20}


def test_smoke_stays_for_three_minutes_unless_it_is_cleared():
    assert on_the_map(SMOKE, {"do": "wait", "turns": 60}).raw["clouds"][0]["until"] == 1
    for gone in ({"do": "wait", "turns": 61}, {"do": "clear-cloud"}):
        assert "clouds" not in on_the_map(SMOKE, gone).raw
    assert "clouds" not in on_the_map(SMOKE, environment="vacuum").raw


def test_gas_doses_whoever_is_in_it_once_and_is_gone_after_three_turns():
    gas, walk_in = SMOKE | {"toxin": "btx2"}, move("Cy", to=[0, 33])
    played = on_the_map(gas, END_TURN, walk_in, END_TURN, END_TURN, bo=(0, 30), cy=(0, 45))
    assert [len(each.get("doses", ())) for each in played.raw["fighters"]] == [0, 1, 1]
    late = on_the_map(gas, *[END_TURN] * 4, walk_in, END_TURN, cy=(0, 45))
    assert "doses" not in late.cy
    assert "Smoke" not in labels(on_the_map(gas, shoot(), bo=(0, 60)))


def test_a_dazzler_goes_on_blinding_those_who_stay_near_it():
    dazzle, fails = throw("dazzler", {"attack": 1, "blinding": 1}, mark="Bo", radius=5), {"dice": {"blinding": 98}}
    assert on_the_map(dazzle, END_TURN | fails).bo["conditions"] == []
    played = on_the_map(dazzle, END_TURN, END_TURN | fails)
    assert (played.ada["conditions"], played.bo["conditions"]) == ([], ["blinded"])
    assert on_the_map(dazzle, END_TURN, move("Bo", away_from="Ada"), END_TURN | fails).bo["conditions"] == []


def test_a_cloud_can_start_another_scenario():
    first = on_the_map(SMOKE, END_TURN, bo=(0, 60)).raw
    again = resolve({"fighters": first["fighters"], "clouds": first["clouds"], "steps": [shoot()]})
    assert "Smoke −20" in "".join(again["steps"][0]["log"])


def test_suppressive_fire_takes_its_range_from_its_mark_and_covers_a_cone():
    suppress = move(do="suppress", weapon="assault-rifle", mark="Bo", dice={"attack": 1})
    assert "Range −10" in on_the_map(suppress, **FAR).log
    for cy, caught in (((30, 5), True), ((30, 15), False), ((50, 0), False)):
        log = on_the_map(suppress, move("Cy", away_from="Bo", meters=1), bo=(30, 0), cy=cy).log
        assert ("in Ada’s suppressive fire" in log) == caught


@pytest.mark.parametrize("step", [LOBBED, throw(targets=["Bo", "Cy"])])
def test_a_wall_is_refused_where_it_could_spare_nobody(step):
    with refused("spared: is only for"):
        on_the_map(step | {"spared": ["Cy"]})
