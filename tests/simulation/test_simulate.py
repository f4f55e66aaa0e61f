"""`simulate`, and the batches that it is made of."""

import copy
import json
import subprocess
import sys
from collections import Counter
from math import sqrt
from random import Random

import pytest

from pyengine import InputError, resolve, simulate
from pyengine.simulation.batches import estimate, forget, play_batch, summed
from pyengine.simulation.fights import Arena
from pyengine.simulation.plain import Plain
from tests.simulation.lineups import duel, fight_of, medley, person

WALL = {"armor": {"energy": 99, "kinetic": 99}}
BRAWL = [
    person("Ada", "A", initiative=30, wielding=[{"id": "knife", "coating": "btx2"}], durability=20),
    person("Bo", "B", initiative=20, wielding=["shock-baton"], durability=20),
    person("Cy", "A", initiative=10, ranged=["holdout"], durability=12, skills={"guns": 30}),
    person("Di", "B", initiative=0, wielding=["diamond-axe"], durability=20),
]
ATTACKS = {"Ada": ("attack", "knife"), "Bo": ("attack", "shock-baton"), "Cy": ("shoot", "holdout")}


def is_out(fighter):
    return bool({"dead", "unconscious"} & set(fighter["conditions"]))


def through_resolve(random):
    """The brawl by the written definition of `plain`. Their Initiative is too far apart for the order to change."""
    fighters = resolve({"fighters": BRAWL})["fighters"]

    def after(*steps):
        return resolve({"fighters": fighters, "steps": list(steps), "seed": random.getrandbits(32)})["fighters"]

    while True:
        for place in range(len(fighters) + 1):
            if len({each["side"] for each in fighters if not is_out(each)}) < 2:
                return bled_out(fighters, random)
            if place == len(fighters):
                fighters = after({"do": "end-turn"})
                continue
            me = fighters[place]
            if is_out(me) or {"incapacitated", "immobilized"} & set(me["conditions"]):
                continue
            foe = next(each["name"] for each in fighters if each["side"] != me["side"] and not is_out(each))
            do, weapon = ATTACKS.get(me["name"], ("attack", "diamond-axe"))
            do, weapon = ("attack", "unarmed") if do == "shoot" and not me["ranged"][0]["rounds"] else (do, weapon)
            # A scenario starts in a new turn, so it is told who has had their go.
            order = [{"do": "initiative"}, *[{"do": "next"}] * sum(can_come_up(each) for each in fighters[:place])]
            stand = [{"do": "stand", "by": me["name"]}] if "prone" in me["conditions"] else []
            fighters = after(*order, *stand, {"do": do, "by": me["name"], "targets": [foe], "weapon": weapon})


def bled_out(fighters, random):
    """Whoever stands tries to stabilize their own side, from the next turn on."""
    aid = []
    while any("bleeding" in each["conditions"] for each in fighters):
        steps = [*aid[:1], {"do": "end-turn"}]
        fighters = resolve({"fighters": fighters, "steps": steps, "seed": random.getrandbits(32)})["fighters"]
        aid = [
            {"do": "stabilize", "by": medic["name"], "targets": [each["name"]]}
            for medic in filter(can_come_up, fighters)
            for each in fighters
            if "bleeding" in each["conditions"] and each["side"] == medic["side"]
        ]
    return fighters


def can_come_up(fighter):
    return not is_out(fighter) and "incapacitated" not in fighter["conditions"]


def test_plain_fights_end_as_often_each_way_as_those_played_through_resolve():
    random, fights, seen = Random(1), 120, Counter()
    for _ in range(fights):
        fighters = through_resolve(random)
        seen.update({each["side"] for each in fighters if not is_out(each)})
        seen.update(("down", each["name"]) for each in fighters if is_out(each))
        seen.update(("dead", each["name"]) for each in fighters if "dead" in each["conditions"])
    result = simulate({"fighters": BRAWL, "seed": 1}, 1000, "plain")
    fates = {(fate, each["name"]): each[fate] for each in result["fighters"] for fate in ("down", "dead")}
    for what, share in (result["wins"] | fates).items():
        assert abs(seen[what] / fights - share) < 0.01 + 3.5 * sqrt(share * (1 - share) / fights), what


def test_a_seed_repeats_and_the_scenario_is_left_alone():
    scenario = medley(1)
    given, result = copy.deepcopy(scenario), simulate(scenario, 20)
    assert (simulate(scenario, 20), scenario) == (result, given)
    assert list(result) == ["fights", "wins", "undecided", "margin", "turns", "fighters"]
    assert [each["name"] for each in result["fighters"]] == [each["name"] for each in scenario["fighters"]]
    assert sum(result["wins"].values()) + result["undecided"] == pytest.approx(1)


def test_initiative_is_rolled_anew_unless_it_has_been_rolled():
    deadly = {"wielding": [{"name": "Doom", "skill": 99, "damage": "99", "traits": ["auto-hit"]}]}
    assert 0.45 < simulate(duel(deadly, deadly), 300, "plain")["wins"]["A"] < 0.7
    result = simulate(duel(deadly | {"initiative_roll": 1}, deadly | {"initiative_roll": 6}), 50, "plain")
    assert (result["wins"], result["turns"]) == ({"A": 0, "B": 1}, 1)
    assert 0 < result["margin"] < 0.05


def test_whoever_has_had_their_go_does_not_get_another():
    deadly = {"wielding": [{"name": "Doom", "skill": 99, "damage": "99", "traits": ["auto-hit"]}]}
    steps = [{"do": "initiative"}, {"do": "full-defense", "by": "Ada"}]
    assert simulate(duel(deadly | {"initiative": 30}, deadly, steps=steps), 20)["wins"]["B"] == 1


@pytest.mark.parametrize("tactics", ["plain", "best"])
def test_a_fight_that_nobody_can_win_is_undecided(tactics):
    machine = WALL | {"kind": "synthmorph"}
    result = simulate(duel(machine, machine), 20, tactics)
    assert (result["undecided"], result["turns"]) == (1, 50)


def test_a_stalemate_is_seen_early_but_a_slim_chance_is_played_out():
    def goes(armor):
        fight = fight_of(duel({"armor": {"kinetic": armor}}, {"armor": {"kinetic": armor}}))
        return len(list(Arena(fight, [Plain] * 2).play("1")))

    # Only a critical, or two superiors, can deal more than 11 with a fist.
    assert goes(99) < 20 < 100 < goes(11)


def test_a_timer_that_is_still_running_is_no_stalemate():
    stuck = {"conditions": ["immobilized"]}
    assert simulate(duel(stuck | {"until": {"immobilized": 20}}, stuck), 10)["wins"]["A"] == 1


def test_a_fight_that_is_over_takes_no_turns():
    result = simulate(duel(other={"damage": 30}), 5)
    assert (result["wins"]["A"], result["turns"], result["fighters"][1]["down"]) == (1, 0, 1)


def test_a_live_grenade_goes_off_and_can_leave_nobody_standing():
    frail = {"durability": 2, "conditions": ["immobilized"]}
    grenade = {"grenade": "frag", "from_blast": {"Ada": 0, "Bo": 0}, "goes_off": 2}
    result = simulate(duel(frail, frail, live_grenades=[grenade]), 10)
    assert (result["undecided"], result["turns"], result["fighters"][0]["dead"]) == (1, 2, 1)


def test_someone_without_a_side_is_on_their_own():
    scenario = duel()
    scenario["fighters"].append(person("Cy", None))
    assert list(simulate(scenario, 5)["wins"]) == ["A", "B", "Cy (no side)"]


@pytest.mark.parametrize(
    ("scenario", "arguments", "message"),
    [
        ({"fighters": [person("Ada", "A"), person("Bo", "A")]}, (), "two sides"),
        ({"fighters": [person("Ada", None), person("Bo", None)]}, (), "two sides"),
        ({"fighters": [person(f"F{n}", "AB"[n % 2]) for n in range(41)]}, (), "at most 40"),
        ({"fighters": [person(f"F{n}", "AB"[n % 2]) for n in range(40)]}, (100_000,), "fights: times fighters"),
        *((duel(), (fights,), "fights: must be a whole number") for fights in (0, 10**9, 1.5, True, None)),
        *((duel(), (5, tactics), "tactics") for tactics in ("clever", None, [], {"C": "best"}, {"A": 1}, {1: "best"})),
    ],
)
def test_bad_input_is_turned_down(scenario, arguments, message):
    with pytest.raises(InputError, match=message):
        simulate(scenario, *arguments)


def test_the_sum_does_not_depend_on_how_the_batches_were_cut():
    fight = fight_of(medley(3))
    whole = play_batch(fight, seed=7, fights=6)
    forget()
    batches = [play_batch(fight, seed=7, seconds=0)]
    assert batches[0]["fights"] == 0
    while (done := summed(*batches)["fights"]) < 6:
        batches = [summed(*batches), json.loads(json.dumps(play_batch(fight, seed=7, first=done, seconds=0)))]
    assert summed(*batches) == whole
    assert estimate(whole)["fights"] == 6


def test_a_fight_that_was_left_unfinished_does_not_leak_into_another_batch():
    fight = fight_of(medley(3))
    expected = play_batch(fight, seed=7, fights=3)
    for _ in range(3):
        play_batch(fight, seed=8, seconds=0)
    assert play_batch(fight, seed=7, fights=3) == expected


def test_it_loads_on_first_use():
    code = "import sys, pyengine.api, pyengine.cli; sys.exit('pyengine.simulation.batches' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_sustained_sleight_ends_when_its_async_falls():
    doomed = {"durability": 10, "effects": [{"name": "Doom", "damage": 99}], "ware": ["psi-2", "basilisk-stare"]}
    fighters = [
        {"name": "Ada", "side": "A", "skills": {"psi": 60}} | doomed,
        {"name": "Di", "side": "A", "durability": 10, "melee": 30},
        {"name": "Bo", "side": "B", "durability": 60, "melee": 90, "wielding": ["diamond-axe"]},
    ]
    dice = {"attack": 20, "defense": 98, "infection": 98}
    stare = {"do": "sleight", "by": "Ada", "targets": ["Bo"], "sleight": "basilisk-stare", "dice": dice}
    assert simulate({"seed": 1, "fighters": fighters, "steps": [stare]}, 20)["wins"]["B"] == 1
