"""A replay is the very fight that was tallied, and the tally counts what its fights did."""

from collections import Counter
from itertools import islice

import pytest

from pyengine import simulate
from pyengine.cli.simulations import simulated
from pyengine.errors import InputError
from pyengine.runtime import events
from pyengine.simulation.batches import ending_of, forget, play_batch, seed_of, summed
from pyengine.simulation.fights import Arena
from pyengine.simulation.purses import purses_of
from pyengine.simulation.replays import most_usual, replayed, told_apart
from pyengine.simulation.tactics import TACTICS
from pyengine.simulation.tallies import sides_of
from pyengine.wording.report import only, shown_once
from tests.simulation.lineups import MEDLEYS, duel, fight_of, medley, person

FAINT = {"orders": {"B": {"morale": "until-losing"}}}
GANGER = {"threat_group": "Gang", "pools": {"threat": 3}, "wielding": ["club"], "durability": 20}
HERO = person("Ada", "A", melee=80, durability=60, wielding=["monofilament-sword"], pools={"vigor": 2})
BRAWL = {"seed": 1, "fighters": [HERO, *(person(f"Ganger {n}", "B", **GANGER) for n in (1, 2, 3))]} | FAINT


@pytest.mark.parametrize("number", MEDLEYS)
def test_a_replay_ends_as_the_fight_did_without_a_log(number):
    steps = [{"do": "face-off", "meters": 15}] if number % 2 else []
    fight = fight_of(medley(number) | {"steps": steps} | (FAINT if number % 3 else {}))
    arena = Arena(fight, [TACTICS["best"]] * len(fight.fighters))
    ends = [next(filter(None, arena.play(seed_of(7, each)))) for each in range(4)]
    forget()
    # In another order, so that what the tactics remember is not the same.
    for each in reversed(range(4)):
        recording = replayed(fight, 7, each)
        assert recording.end == ends[each]
        assert recording.steps[-1].after == ends[each].fight
        assert all(isinstance(step.events[0], events.Declared) for step in recording.steps)


def test_the_tally_counts_what_the_replays_show():
    fight = fight_of(BRAWL)
    tally = summed(play_batch(fight, seed=3, fights=8), play_batch(fight, seed=3, first=8, fights=12))
    assert tally == play_batch(fight, seed=3, fights=20)
    spent, left, first, endings = Counter(), Counter(), Counter(), {}
    for number in range(20):
        _, steps, end = replayed(fight, 3, number)
        # Each point that is spent is told of once, by a note that names the pool.
        paid = (event for step in steps for event in step.events if getattr(event, "pool", None))
        spent.update(fight[event.who].sheet.side for event in paid)
        gone = (step.chosen.json for step in steps if step.chosen.step.do == "leave" or "how" in step.chosen.json)
        left.update(each["by"] for each in gone if each["by"] not in end.down)
        first.update([each.name for step in steps for each in step.after.fighters if each.out][:1])
        endings.setdefault(ending_of(end, sides_of(fight)).key, [0, number])[0] += 1
    assert spent["B"]
    assert left
    assert (tally["spent"], tally["endings"]) == (spent, endings)
    assert [(each["left"], each["first"]) for each in tally["fighters"]] == [(left[n], first[n]) for n in fight.places]


def test_a_shared_pool_counts_once_and_spent_points_not_at_all():
    fight = fight_of(BRAWL | {"steps": [{"do": "buy", "by": "Ganger 2", "what": "go-first"}]})
    assert [(each.side, each.points) for each in purses_of(fight)] == [("A", 2), ("B", 2)]


def test_the_usual_fight_is_the_nearest_to_the_medians_of_its_winner():
    tally = {"endings": {"0/1/1": [4, 0], "0/3/2": [2, 9], "0/3/4": [3, 5], "0/9/2": [3, 1], "2/3/2": [20, 2]}}
    assert [most_usual(tally, winners) for winners in ([0], [2], [None])] == [9, 2, None]
    assert most_usual(tally, [0], turns=8) == 1


def test_two_rolls_that_come_out_alike_are_both_told():
    steps = replayed(fight_of(duel()), 0, 0).steps
    rolled = next(each for step in steps for each in only(events.Tested, step.events) if not each.key.about)
    assert len(shown_once(told_apart([rolled, rolled]))) == 2


def test_simulate_says_who_leaves():
    result = simulate(BRAWL, 20)
    assert [list(each) for each in result["fighters"]] == [["name", "down", "dead", "left"]] * 4
    assert [each["left"] > 0 for each in result["fighters"]] == ["flees" in line for line in simulated(result)[-4:]]
    assert result["fighters"][0]["left"] == 0 < sum(each["left"] for each in result["fighters"])


def test_orders_for_a_side_that_is_not_there_are_refused():
    with pytest.raises(InputError, match=r"orders: no fighter is on the side .Gang"):
        simulate(duel(orders={"Gang": {"morale": "until-losing"}}), 1)


def test_a_fight_goes_on_when_the_only_one_with_an_initiative_roll_leaves():
    beaten = [person("Bo", "B", damage=29, initiative_roll=6, effects=["routed"]), person("Cy", "B", damage=29)]
    arena = Arena(fight_of({"fighters": [HERO, *beaten], "current": "Bo"} | FAINT), [TACTICS["plain"]] * 3)
    # It yields once for each go, so a fight that never ends fails here and does not hang.
    end = next(filter(None, islice(arena.play("0"), 500)))
    assert "Bo" in end.left
