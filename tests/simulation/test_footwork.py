"""What `best` does with a map: where it goes, what it throws, and the reasons that it gives."""

import pytest

from pyengine import simulate
from pyengine.parsing.frozen import but
from pyengine.simulation.tactics import goes_of
from pyengine.wording.reasons import reason
from tests.simulation.lineups import fight_of, person

RIFLE = {"melee": 10, "ranged": [{"id": "assault-rifle"}]}
PISTOL = {"melee": 10, "ranged": ["medium-pistol"]}
AXE = {"wielding": ["diamond-axe"], "melee": 60}
FRAGS = {"melee": 10, "skills": {"athletics": 60}, "grenades": {"frag": 2}}


def ada(**keys):
    return person("Ada", "A", **{"at": [0, 0]} | keys)


def bo(meters, name="Bo", y=0, **keys):
    return person(name, "B", at=[meters, y], **keys)


def go(*fighters, **keys):
    """Each step of Ada's go, with its reason. The fight is as the page has it."""
    fight = but(fight_of({"fighters": fighters} | keys), literal=False)
    return [(chosen.json, reason(chosen)) for _, chosen in goes_of(fight, [fight["Ada"]])[0]]


def told(*fighters, **keys):
    return [(step["do"], step.get("meters"), why) for step, why in go(*fighters, **keys)]


def test_it_charges_a_foe_who_is_past_a_base_move():
    ((step, why),) = go(ada(**AXE), bo(15))
    assert (step["do"], step["charging"], why) == ("attack", True, "Bo is within a charge")


def test_it_charges_from_a_few_meters_only_where_that_pays():
    sure, unsure = (go(ada(melee=skill), bo(4, armor={"kinetic": 4}, kind="synthmorph"))[-1][0] for skill in (110, 20))
    assert (sure.get("charging"), unsure.get("charging")) == (True, None)


def test_it_runs_at_a_gunman_on_its_guard_and_rushes_where_that_saves_a_turn():
    assert told(ada(**AXE), bo(35, **PISTOL)) == [
        ("move", None, "out of reach: runs at Bo"),
        ("full-defense", None, "nobody in reach: stays on guard"),
    ]
    assert [do for do, *_ in told(ada(**AXE), bo(44, **PISTOL))] == ["rush"]


def test_it_lets_a_swordsman_cover_the_last_stretch_but_does_not_wait_for_ever():
    assert told(ada(**AXE), bo(30, **AXE))[0] == ("move", 8, "stops just beyond Bo’s charge")
    assert told(ada(**AXE), bo(22, **AXE))[0] == ("move", None, "out of reach: runs at Bo")


def test_it_steps_out_of_melee_to_shoot():
    move, shot = told(ada(**RIFLE), bo(1, **AXE))
    assert (move, shot[0]) == (("move", 1, "in melee: steps back to shoot"), "shoot")


def test_it_keeps_its_distance_when_it_is_faster():
    skater = ada(movement="Wheeled 8/40", **RIFLE)
    assert told(skater, bo(5, **AXE))[0] == ("move", 17, "keeps out of Bo’s reach")
    assert [do for do, *_ in told(ada(**RIFLE), bo(5, **AXE))] == ["shoot"]
    assert simulate({"seed": 1, "fighters": [skater, bo(30, **AXE)]}, 50)["wins"]["A"] == 1


def test_it_does_not_run_where_the_foe_would_only_turn_on_a_friend():
    fighters = ada(movement="Wheeled 8/40", **RIFLE), person("Al", "A", at=[0, 2]), bo(5, **AXE)
    assert [do for do, *_ in told(*fighters)] == ["shoot"]


def test_a_ganger_in_cover_stays_there_and_shoots():
    ganger = {"name": "Ada", "side": "A", "template": "ganger", "at": [0, 0], "cover": "moderate"}
    assert told(ganger, bo(10, worn=["armor-vest-light"], **RIFLE)) == [
        ("shoot", None, "has cover: stays in it and shoots")
    ]


def test_nobody_with_a_gun_leaves_cover_to_grapple_or_to_walk_up_to_a_club():
    ganger = {"name": "Ada", "side": "A", "template": "ganger", "at": [0, 0], "cover": "minor"}
    fury = {
        "name": "Bo",
        "side": "B",
        "morph": "fury",
        "melee": 65,
        "fray": 55,
        "worn": ["armor-vest-light"],
        "at": [10, 0],
    }
    assert [do for do, *_ in told(ganger, fury | AXE)] == ["shoot"]
    for shooter in (ada(cover="minor", **RIFLE), ada(**PISTOL)):
        assert [do for do, *_ in told(shooter, bo(5, wielding=["club"]))] == ["shoot"]


def test_it_closes_in_rather_than_shoot_from_where_it_cannot_hit():
    assert [do for do, *_ in told(ada(melee=10, ranged=["holdout"]), bo(300, **RIFLE))] == ["move", "full-defense"]


def test_it_does_not_run_onto_a_live_grenade():
    live = [{"grenade": "frag", "at": [20, 0], "goes_off": 1}]
    assert [do for do, *_ in told(ada(**AXE), bo(40, **RIFLE), live_grenades=live)] == ["full-defense"]


def test_someone_with_no_gun_has_to_leave_cover():
    assert go(ada(cover="major", wielding=["knife"]), bo(10, **RIFLE))[-1][0]["targets"] == ["Bo"]


def test_it_throws_a_grenade_among_foes_but_never_near_a_friend():
    foes = [bo(15, f"Bo {y}", y) for y in (-2, 0, 2)]
    step, why = go(ada(**FRAGS), *foes)[-1]
    assert (step["do"], step["mark"], why) == ("blast", "Bo 0", "the blast pays, and no friend is in it")
    for friend in ({}, {"conditions": ["unconscious"]}):
        assert go(ada(**FRAGS), person("Al", "A", at=[13, 0], **friend), *foes)[-1][0]["do"] != "blast"
    assert go(ada(**FRAGS), bo(4))[-1][0]["do"] != "blast"


def test_grenades_raise_the_chance_to_win():
    foes = [bo(20, f"Bo {y}", y, **PISTOL) for y in (-2, 0, 2)]

    def wins(grenades):
        team = [
            person(
                f"Al {y}",
                "A",
                at=[0, y],
                grenades=grenades,
                ranged=["medium-pistol"],
                skills={"guns": 50, "athletics": 60},
            )
            for y in (0, 2)
        ]
        return simulate({"seed": 1, "fighters": [*team, *foes]}, 100)["wins"]["A"]

    assert wins({"frag": 3}) > wins({}) + 0.15


def test_it_spreads_out_only_against_a_grenade():
    side = ada(**RIFLE), person("Al", "A", at=[0, 2])
    (move, why), _ = go(*side, bo(20, **FRAGS | PISTOL))
    assert (move["to"], why) == ([0, -4], "spreads out against a grenade")
    assert len(go(*side, bo(20, **PISTOL))) == 1


def test_it_gets_clear_of_a_live_grenade_and_does_not_run_back():
    live = [{"grenade": "frag", "at": [3, 0], "goes_off": 1}]
    (move, why), *rest = go(ada(**AXE), bo(4), live_grenades=live)
    assert (why, move["to"][0] < -10) == ("a live grenade: gets clear", True)
    assert all(step["do"] != "attack" and "toward" not in step for step, _ in rest)


@pytest.mark.parametrize(
    ("template", "foe", "used"),
    [
        ("shifter", {}, {"powers": ["second-blade", "third-blade", "long-blade"]}),
        ("predator", {}, {"powers": ["ferocity"]}),
        ("skrik", {"worn": ["combat-armor"]}, {"power": "scale-assault"}),
    ],
)
def test_it_uses_powers_that_have_to_be_chosen(template, foe, used):
    threat = {"name": "Ada", "side": "A", "template": template, "at": [0, 0], "ranged": [], "pools": {"threat": 6}}
    assert used.items() <= go(threat, bo(1, durability=80, kind="synthmorph", **foe))[-1][0].items()
