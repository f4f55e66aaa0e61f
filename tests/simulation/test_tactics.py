"""What each of the tactics does with a go."""

from random import Random

import pytest

from pyengine.actions import perform, read_step
from pyengine.actions.step import Deed
from pyengine.play.budget import caution
from pyengine.play.sides import finish
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import Table
from pyengine.simulation.best import Best
from pyengine.simulation.plain import Plain
from tests.benchmark.tactics import HABITS, TUNING, average
from tests.simulation.lineups import MEDLEYS, duel, fight_of, medley, person, steps_of_go

INITIATIVE = [{"do": "initiative"}]
BITE = {"name": "Bite", "skill": 50, "damage": "1d10", "printed": True}


def go(scenario, tactics="best"):
    fight = fight_of(scenario)
    return steps_of_go(fight, fight["Ada"], tactics)


def deeds(steps):
    return [" ".join(filter(None, map(step.get, ("do", "weapon", "what", "move")))) for step in steps]


@pytest.mark.parametrize(
    ("ada", "expected"),
    [
        ({"wielding": ["knife", "diamond-axe"], "weapons": [BITE], "ranged": ["holdout"]}, ["attack knife"]),
        ({"weapons": ["diamond-axe", BITE], "ranged": ["holdout"]}, ["attack Bite"]),
        ({"weapons": ["diamond-axe"], "ranged": ["holdout"], "ware": ["eelware"]}, ["shoot holdout"]),
        ({"ranged": [{"id": "holdout", "rounds": 0}]}, ["attack unarmed"]),
        ({"conditions": ["prone"], "pools": {"vigor": 3}}, ["stand", "attack unarmed"]),
        ({"conditions": ["prone", "grappled"]}, ["break-free"]),
        ({"conditions": ["incapacitated"]}, []),
    ],
)
def test_plain_follows_its_definition(ada, expected):
    assert deeds(go(duel(ada), "plain")) == expected


def test_plain_attacks_the_first_foe_who_is_not_out_and_takes_no_option():
    foes = [person(name, "B", conditions=[name]) for name in ("unconscious", "incapacitated", "prone")]
    assert go({"fighters": [person("Ada", "A"), *foes]}, "plain") == [
        {"do": "attack", "weapon": "unarmed", "by": "Ada", "targets": ["incapacitated"]}
    ]


@pytest.mark.parametrize(
    ("ada", "bo", "expected"),
    [
        ({"wielding": ["knife"], "weapons": ["diamond-axe"]}, {"kind": "synthmorph"}, ["attack diamond-axe"]),
        ({"melee": 5, "ranged": [{"id": "assault-rifle", "rounds": 0}]}, {}, ["reload assault-rifle"]),
        ({}, {"armor": {"kinetic": 40}}, ["grapple unarmed"]),
        ({"holding": "Bo"}, {"armor": {"kinetic": 40}}, ["hold choke"]),
        ({}, {"holding": "Ada"}, ["break-free"]),
        ({"effects": ["disoriented"]}, {}, ["shake-off"]),
        ({"effects": ["fleeing"]}, {}, []),
        ({"dropped": ["diamond-axe"]}, {}, ["pick-up diamond-axe", "attack diamond-axe"]),
        ({"pools": {"vigor": 2}, "conditions": ["prone"]}, {}, ["stand", "buy extra-action", "attack unarmed"]),
    ],
)
def test_best_does_what_the_moment_calls_for(ada, bo, expected):
    assert deeds(go(duel(ada | {"initiative": 30}, bo, steps=INITIATIVE))) == expected


def test_best_goes_for_the_frail_and_dangerous_foe():
    foes = [person("Wall", "B", durability=80), person("Blade", "B", wielding=["monofilament-sword"])]
    assert go({"fighters": [person("Ada", "A", wielding=["club"]), *foes]})[-1]["targets"] == ["Blade"]


def test_there_is_nothing_to_do_with_no_foe_left():
    assert go(duel(other={"damage": 30})) == []


@pytest.mark.parametrize("number", MEDLEYS)
def test_the_steps_of_a_go_can_be_taken_as_they_are_with_no_warning(number):
    fight, random = fight_of(medley(number) | {"steps": INITIATIVE}), Random(number)
    for _ in range(8):
        steps = steps_of_go(fight, fight[fight.current]) if fight.current and not finish(fight) else []
        for step in map(read_step, [*steps, {"do": "next"}]):
            assert not isinstance(step, Deed) or not caution(fight, step)
            perform(scene := Scene(fight, Table(random)), step)
            fight = scene.fight


def test_best_beats_plain_by_more_than_always_going_aggressive_does():
    names = ("fists", "clubs on armor", "batons", "pistols", "olympians", "a tank in front")
    matches = {name: TUNING[name] for name in names}
    best, habit = (average(each, Plain, 40, matches) for each in (Best, HABITS["aggressive for damage"]))
    assert best > max(habit, 80)


def test_best_uses_a_sleight_where_armor_stops_its_blows_and_a_mind_is_there():
    psychic = {"skills": {"psi": 70}, "ware": ["psi-2", "spam", "psychic-stab"]}
    armored = {"armor": {"kinetic": 40}}
    assert go(duel(psychic, armored))[-1]["sleight"] == "psychic-stab"
    assert "sleight" not in deeds(go(duel(psychic, armored | {"kind": "synthmorph"})))


def test_best_obeys_a_provocation():
    foes = [person("Wall", "B", durability=80), person("Blade", "B", wielding=["monofilament-sword"])]
    taunted = person("Ada", "A", wielding=["club"], effects=[{"id": "taunted", "against": "Wall"}])
    assert go({"fighters": [taunted, *foes]})[-1]["targets"] == ["Wall"]
    assert deeds(go(duel({"effects": ["calmed"]}))) == ["full-defense"]
