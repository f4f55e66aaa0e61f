"""Places, Movement Rates, and what moving does to the rest of a turn."""

from math import dist

import pytest

from pyengine import advise, forecast, resolve
from tests.rules.fights import END_TURN, refused
from tests.rules.places import STURDY, SURE, cast, labels, move, on_the_map, shoot, stab

SUPERIOR = {"attack": 40, "defense": 98}
HOLDING = {"at": [0, 0], "holding": "Bo"}


def furthest(ada=None, *before, **top):
    return -on_the_map(*before, move(away_from="Bo"), ada={"at": [0, 0]} | (ada or {}), **top).ada["at"][0]


@pytest.mark.parametrize(
    ("ada", "top", "meters"),
    [
        ({}, {}, 20),
        ({"morph": "neotenic"}, {}, 12),
        ({"morph": "neotenic", "movement": "Walker 8/32"}, {}, 32),
        ({}, {"gravity": 0.5}, 10),
        ({}, {"gravity": 0.6}, 20),
        ({"movement": "Walker 3/15"}, {"gravity": 0}, 8),
        ({"movement": "Roller 8/32"}, {"gravity": 0.16}, 32),
        ({"movement": "Walker 4/20, Winged 8/32"}, {}, 32),
        ({"movement": "Walker 4/20, Winged 8/32"}, {"environment": "vacuum"}, 20),
        ({"movement": "Walker 4/20, Winged 8/32", "moves_as": "walker"}, {}, 20),
        ({"movement": "Walker 4/20, Gas Jet 4/12"}, {}, 20),
        ({"movement": "Walker 4/20, Gas Jet 4/12"}, {"gravity": 0}, 12),
        ({"morph": "neo-octopus"}, {}, 8),
        ({"morph": "neo-octopus"}, {"environment": "underwater"}, 20),
        ({}, {"environment": "underwater"}, 4),
        ({"worn": ["body-armor", "armor-vest-heavy"]}, {}, 10),
        ({"conditions": ["dazed"]}, {}, 4),
        ({"movement": "like the wind"}, {}, 20),
    ],
)
def test_a_full_move_goes_by_the_fastest_rate_that_works_there(ada, top, meters):
    assert furthest(ada, **top) == meters


def test_standing_up_halves_the_rate_for_that_turn_alone():
    prone = {"conditions": ["prone"]}
    assert furthest(prone, move(do="stand")) == 10
    assert furthest(prone, move(do="stand"), gravity=0) == 5
    assert furthest(prone, move(do="stand"), END_TURN) == 20


def test_a_rate_that_cannot_be_read_is_kept_with_a_warning():
    played = on_the_map(ada={"at": [0, 0], "movement": "like the wind"})
    assert played.ada["movement"] == "like the wind"
    assert "“like the wind”" in played.raw["warnings"][0]


@pytest.mark.parametrize(
    "ada",
    [{"movement": "Immobile"}, *({"conditions": [each]} for each in ("grappled", "immobilized", "incapacitated"))],
)
def test_some_cannot_move_at_all(ada):
    with refused("cannot move"):
        on_the_map(move(to=[1, 0]), ada={"at": [0, 0]} | ada)


@pytest.mark.parametrize("at", [[1], [1, 2, 3], "here", [1, "2"], [1, None], [1e9, 0], [float("nan"), 0], [True, 0]])
def test_a_place_is_two_finite_numbers_within_the_limit(at):
    with refused(r"\(Ada\), at"):
        on_the_map(ada={"at": at})
    with refused("to"):
        on_the_map({"do": "place", "targets": ["Ada"], "to": at})


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({}, "is required"),
        ({"to": [1, 1], "toward": "Bo"}, "cannot go with to"),
        ({"to": [1, 1], "meters": 3}, "only for toward"),
        ({"toward": "Ada"}, "someone else"),
        ({"toward": "Zed"}, "no fighter is named"),
        ({"away_from": "Bo", "meters": 21}, "21 m, and has 20 m left"),
    ],
)
def test_a_move_says_where_to_in_one_way(keys, message):
    with refused(message):
        on_the_map(move(**keys))


def test_nothing_is_derived_for_or_against_a_fighter_without_a_place():
    played = on_the_map(stab(), shoot(), bo={}, cy=(0, 1))
    assert (labels(played), played.ada["at"]) == ({}, [0, 0])
    with refused("Bo has no place"):
        on_the_map(move(toward="Bo"), bo={})


def test_a_distance_is_rounded_and_a_place_is_not():
    assert labels(on_the_map(shoot(), bo=(10.49, 0))) == {}
    played = on_the_map(shoot(), bo=(10.5, 0))
    assert (labels(played), played.bo["at"]) == ({"Range": -10}, [10.5, 0])


def test_toward_stops_a_meter_short_and_counts_only_what_it_goes():
    played = on_the_map(move(toward="Bo"), move(away_from="Bo"), bo=(6, 8))
    assert played.ada["at"] == pytest.approx([6 - 0.6 * 12, 8 - 0.8 * 12])


def test_an_attacker_takes_a_free_spot_beside_the_target():
    played = on_the_map(stab(), cy=(9.3, 0))
    assert dist(played.ada["at"], [10, 0]) == pytest.approx(1)
    assert dist(played.ada["at"], [9.3, 0]) > 0.5


def test_with_no_gap_nobody_moves_or_leaves_cover():
    played = on_the_map(stab(), ada={"at": [8.6, 0], "cover": "minor"})
    assert (played.ada["at"], played.ada["cover"]) == ([8.6, 0], "minor")


def test_whoever_moves_leaves_their_cover_but_placing_does_not():
    ada = {"at": [6, 0], "cover": "major"}
    assert "cover" not in on_the_map(move(to=[5, 0]), ada=ada).ada
    assert "cover" not in on_the_map(stab(), ada=ada).ada
    assert on_the_map({"do": "place", "targets": ["Ada"], "to": [50, 0]}, ada=ada).ada["cover"] == "major"
    assert on_the_map(move(to=[5, 0], cover="minor"), ada=ada).ada["cover"] == "minor"


def test_a_grapple_closes_the_gap_too():
    played = on_the_map(stab(do="grapple", dice=SUPERIOR))
    assert (labels(played), played.ada["at"], played.ada["holding"]) == ({"Charging": -10}, [9, 0], "Bo")


@pytest.mark.parametrize(("charging", "modifiers"), [(True, {"Charging": -10}), (False, {})])
@pytest.mark.parametrize("far", [1, 50])
def test_the_gms_word_on_a_charge_is_never_refused(charging, modifiers, far):
    played = on_the_map(stab(charging=charging), bo=(far, 0))
    assert (labels(played), played.ada["at"]) == (modifiers, [far - 1, 0])


def test_the_gms_word_wins_over_the_places_in_a_shot_and_moves_nobody():
    played = on_the_map(move(to=[0, 9]), shoot(moving=False, in_melee=False, meters=40), cy=(0, 10))
    assert (labels(played), played.ada["at"]) == ({"Range": -20}, [0, 9])


def test_a_full_move_can_be_declared_beforehand():
    assert furthest({}, shoot(moving=True)) == 20
    assert labels(on_the_map(shoot(moving=True), shoot())) == {"Full move": -20}
    assert on_the_map(stab(charging=True), move(away_from="Bo"), bo=(3, 0)).ada["at"] == [-16, 0]


def test_after_an_attack_at_ease_only_the_rest_of_a_base_move_is_left():
    assert furthest({}, move(to=[-1, 0]), shoot()) == 4
    with refused("4 m left in this turn. They have attacked"):
        on_the_map(shoot(), stab())
    with refused("cannot run afterwards"):
        on_the_map(shoot(), move(do="rush", toward="Cy"))


def test_a_full_move_spoils_a_physical_task_but_no_defense():
    def needed(skill):
        return on_the_map(move(to=[0, 5]), {"do": "test", "targets": ["Ada"], "skill": skill}).needed["test"]

    assert [needed(skill) for skill in ("athletics", "fray", "perceive")] == [40, 50, 30]
    assert on_the_map(move(to=[5, 0]), shoot("Ada", "Bo")).needed["defense"] == 25


def test_a_medic_goes_to_the_patient():
    played = on_the_map(move(do="stabilize", targets=["Bo"], skill=60), bo={"at": [9, 0], "conditions": ["bleeding"]})
    assert (played.needed["stabilize"], played.ada["at"]) == (40, [8, 0])


@pytest.mark.parametrize(("roll", "meters"), [(98, 20), (10, 24), (40, 28)])
def test_a_rush_adds_a_base_move_and_another_for_each_superior(roll, meters):
    assert on_the_map(move(do="rush", toward="Cy", dice={"test": roll})).ada["at"] == [0, meters]
    assert on_the_map(move(do="rush", to=[0, 99], dice={"test": roll})).ada["at"] == [0, meters]


def test_a_rush_is_a_full_move_however_short_and_a_second_adds_nothing():
    rush = move(do="rush", toward="Cy", dice={"test": 10})
    assert "Full move" in labels(on_the_map(rush | {"meters": 2}, shoot()))
    assert on_the_map(rush, rush).ada["at"] == [0, 24]


@pytest.mark.parametrize(
    ("movement", "gravity", "needed"), [("Walker 4/20", 1, 60), ("Walker 4/20", 0, 40), ("Wheeled 8/40", 1, 15)]
)
def test_a_rush_takes_the_skill_of_the_way_of_moving(movement, gravity, needed):
    played = on_the_map(move(do="rush", toward="Cy"), ada={"at": [0, 0], "movement": movement}, gravity=gravity)
    assert played.needed == {"test": needed}


def test_a_holder_drags_both_at_half_their_rate():
    played = on_the_map(move(do="hold", move="move", toward="Cy"), ada=HOLDING, bo={"at": [1, 0], "cover": "minor"})
    assert (played.ada["at"], played.bo["at"], played.ada["holding"]) == ([0, 10], [1, 10], "Bo")
    assert "cover" not in played.bo
    with refused("11 m, and has 10 m left"):
        on_the_map(move(do="hold", move="move", to=[0, 11]), ada=HOLDING, bo=(1, 0))


def test_a_holder_who_walks_off_lets_go():
    assert on_the_map(move(to=[0, 3]), ada=HOLDING, bo=(1, 0)).ada["holding"] is None
    assert on_the_map(stab("Cy"), ada=HOLDING, bo=(1, 0), cy=(0, 4)).ada["holding"] is None


def test_a_hold_is_a_melee_even_with_an_ally():
    assert "In melee" in labels(on_the_map(shoot("Cy"), ada=HOLDING, bo={"at": [1, 0], "side": "A"}))


def test_a_redirect_pushes_two_meters_and_costs_the_target_no_move():
    push = stab(dice=SUPERIOR, called_shot="redirect")
    assert on_the_map(push, bo=(0, 3)).bo["at"] == [0, 5]
    assert on_the_map(push, move("Bo", away_from="Ada"), bo=(0, 3)).bo["at"] == [0, 25]


def test_several_targets_who_stand_apart_draw_a_warning():
    both = stab(["Bo", "Cy"], dice={})
    assert "warnings" not in on_the_map(both, cy=(10, 1)).raw
    played = on_the_map(both, cy=(10, 2))
    assert "not all within a meter" in played.raw["warnings"][0]
    assert [each["needed"]["attack"] for each in played.results] == [30, 30]


def test_a_cone_takes_its_range_and_its_targets_from_the_places():
    ada = {"at": [0, 0], "ranged": ["shredder"]}
    near, far = (on_the_map(shoot(weapon="shredder"), ada=ada, bo=(x, 0)).damage for x in (10, 11))
    assert near > far
    both = shoot(["Bo", "Cy"], weapon="shredder", dice={})
    assert len(on_the_map(both, ada=ada, bo=(15, 0), cy=(15, 1)).results) == 2
    with refused("one target|1 target"):
        on_the_map(both, ada=ada, bo=(9, 0), cy=(9, 1))


def test_a_group_moves_as_one_and_passes_the_turn_as_one():
    rolled = [each | {"initiative_roll": 6 - place} for place, each in enumerate(cast(cy=(10, 2))[::-1])]
    steps = [move("Cy", to=[14, 2], mates=["Bo"]), {"do": "next"}]
    played = resolve({"fighters": rolled, "current": "Cy", "steps": steps})
    assert [each["at"] for each in played["fighters"]] == [[14, 2], [14, 0], [0, 0]]
    assert "Up now: Ada" in "".join(played["steps"][1]["log"])


def test_the_sides_face_off_in_loose_lines_and_whoever_joins_stands_by_their_side():
    joiners = [STURDY | {"name": "Di", "side": "B"}, STURDY | {"name": "Ed", "side": "C"}]
    steps = [{"do": "face-off", "meters": 20}, {"do": "join", "fighters": joiners}]
    ada, bo, cy, di, ed = (each["at"] for each in on_the_map(*steps).raw["fighters"])
    assert (ada, bo, cy, di) == ([0, 0], [20, 1], [20, -1], [20, 3])
    assert min(dist(ed, each) for each in (ada, bo, cy, di)) > 15
    assert all("at" not in each for each in on_the_map({"do": "face-off"}).raw["fighters"])


def test_the_odds_of_a_charge_are_those_of_one_that_is_declared():
    placed = forecast({"fighters": cast(), "steps": [stab()]})
    assert placed == forecast({"fighters": cast({}, {}), "steps": [stab(charging=True)]})


@pytest.mark.parametrize(("far", "blows"), [(1, {False}), (4, {False}), (12, {True}), (30, set())])
def test_advice_goes_by_the_real_distance(far, blows):
    scenario = {"fighters": cast(bo=(far, 0)), "steps": [shoot()]}
    options = [each["step"] for each in advise(scenario)["options"]]
    assert {bool(each.get("charging")) for each in options if each["do"] != "shoot"} == blows
    assert all(resolve(scenario | {"steps": [each | {"dice": SURE}]}) for each in options)


@pytest.mark.parametrize(("far", "blows"), [(2, {False}), (3, {False, True}), (12, {True})])
def test_a_charge_is_advised_only_where_there_is_room_for_it(far, blows):
    options = advise({"fighters": cast(bo=(far, 0)), "steps": [stab()]})["options"]
    assert {bool(each["step"].get("charging")) for each in options if each["step"]["do"] != "shoot"} == blows


def test_standing_up_after_moving_still_halves_the_base_move():
    played = on_the_map(
        move(to=[0, 3]), move(do="stand"), shoot(), ada={"at": [0, 0], "conditions": ["prone"]}, bo=(5, 0)
    )
    assert labels(played) == {"Full move": -20}


def test_the_gms_word_does_not_move_the_immobile():
    assert on_the_map(stab(charging=False), ada={"at": [0, 0], "movement": "Immobile"}).ada["at"] == [0, 0]


def test_a_target_of_a_burst_who_stands_apart_has_their_own_range():
    played = on_the_map(shoot(["Bo", "Cy"], mode="bf", dice={}), bo=(2, 0), cy=(60, 0))
    assert [each["needed"]["attack"] for each in played.results] == [70, 40]


def test_two_pairs_of_targets_stand_apart():
    fighters = cast(bo=(3, 0), cy=(4, 0), Di=(0, 30), Ed=(0, 31))
    assert resolve({"fighters": fighters, "steps": [stab(["Bo", "Cy", "Di", "Ed"], dice={})]})["warnings"]
