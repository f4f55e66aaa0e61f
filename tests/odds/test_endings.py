"""The odds and the real action go through one pipeline, so they cannot drift apart."""

from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

from pyengine.actions import ACTIONS, perform, read_step
from pyengine.actions.contested import Contested
from pyengine.book.catalogue import GRENADES
from pyengine.book.guns import AMMO, GUNS
from pyengine.errors import InputError, TooLarge
from pyengine.odds.blows import down_after
from pyengine.odds.chances import chances
from pyengine.parsing.frozen import FrozenMap, but
from pyengine.parsing.reading import plain
from pyengine.play.moves import moves_of
from pyengine.rules.called_shots import SECOND_SUPERIOR
from pyengine.runtime.events import Blow
from pyengine.runtime.notes import BreaksDown
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import Table
from pyengine.state.conditions import Condition
from pyengine.state.validation import read_fight
from pyengine.wording.report import only
from tests.odds.test_forecast import scenario
from tests.random_gm import carry_out, choose_step, fill_in, random_fight
from tests.rules.fights import attack, step

# A defense against a roll that is called out has no forecast.
CONTESTED = [do for do, action in ACTIONS.items() if issubclass(action, Contested) and do != "defend"]
AT_RANGE = ("shoot", "blast", "catch-in-fire", "detonate")
MOST_TRIES = 100
RUNS = 12
CASES = 20


def at_range(random, do, fight):
    """Ada's step of a kind that takes a gun or a grenade, and any step that has to come before it."""
    ada, targets = fight["fighters"][0], random.sample(["Bo", "Cy", "Di"], random.choice([1, 1, 2]))
    ada["skills"] = {"guns": 70, "athletics": 60}
    aimed = {"by": "Ada", "targets": targets, "meters": random.choice([2, 8, 20, 60])}
    grenade = random.choice([each.id for each in GRENADES.values() if each.area != "none"])
    thrown = aimed | {"grenade": grenade, "from_blast": {name: random.choice([0, 3, 12]) for name in targets}}
    if do == "blast":
        return [thrown | {"do": do}]
    if do == "detonate":
        return [thrown | {"do": "lob"}, {"do": do}]
    gun = random.choice([each for each in GUNS.values() if not each.bursts and (do == "shoot" or "fa" in each.modes)])
    ada["ranged"] = [{"id": gun.id, "ammo": random.choice([each for each in AMMO if gun.takes(each)])}]
    if do == "catch-in-fire":
        return [step("suppress", "Ada"), step(do, "Ada", targets=targets)]
    call = random.choice([None, None, *SECOND_SUPERIOR])
    return [aimed | {"do": do, "mode": random.choice(gun.modes), "called_shot": call}]


def played(random, do):
    """A fight that has gone on for a while, and a step of this kind that the rules allow in it."""
    for _ in range(MOST_TRIES):
        fight = random_fight(random)
        if do in ("hold", "break-free"):
            fight["fighters"][0]["holding"] = "Bo"
        if do == "finish-off":
            fight["fighters"][1]["conditions"] = ["unconscious"]
        for _ in range(random.randint(0, 4)):
            if taken := choose_step(random, fight):
                fight = carry_out(random, fight, taken)["fight"]
        if do == "take-hit" and fight.get("fighters"):
            fight["fighters"].append({"name": "Someone", "unknown": True})
            hit = step(do, "Someone", targets=[fight["fighters"][0]["name"]], damage="3d10", traits=["knockdown"])
            return read_fight(fight), read_step(hit | {"kind": random.choice(["blow", "shot", "area"])})
        if do == "oppose" and len(fight.get("fighters", ())) > 1:
            by, other = (each["name"] for each in fight["fighters"][:2])
            with suppress(InputError):
                taken = read_step(step(do, by, targets=[other], skill=random.choice(["deceive", "som-check"])))
                taken.plans(read_fight(fight))
                return read_fight(fight), taken
        if do in AT_RANGE and "fighters" in fight:
            with suppress(InputError):
                *before, last = map(read_step, at_range(random, do, fight))
                scene = Scene(read_fight(fight), Table(random))
                for each in before:
                    perform(scene, each)
                last.plans(scene.fight)
                return scene.fight, last
            continue
        state = read_fight(fight)
        for move in (move for each in state.fighters for move in moves_of(do, state, each) if not move.refusal()):
            # The form may have been turned to another action.
            if (taken := fill_in(random, fight, move.step)) and ACTIONS[taken["do"]] is ACTIONS[do]:
                return state, read_step(taken)
    pytest.fail(f"no fight came to a step of this kind: {do}")


def apart_from_the_blow(fight, names):
    """An ending stands for several sizes of blow, and for any length of what a failed check brings."""
    target = fight[names[-1]]
    wounds = 0 if target.has(Condition.DEAD) else target.status.wounds
    fight = fight.with_fighter(target.but(damage=0, suit_damage=0, wounds=wounds))
    # The target's armor may shock the attacker.
    for name in names:
        effects = tuple(but(each, until=None) for each in fight[name].status.effects)
        fight = fight.with_fighter(fight[name].but(until=FrozenMap(), effects=effects))
    return fight.position(names), [fight[name].sheet for name in names]


@pytest.mark.parametrize("do", CONTESTED)
def test_every_actions_real_end_state_is_among_its_forecast_endings(do, monkeypatch):
    # The odds leave out what an action costs its actor afterwards.
    monkeypatch.setattr(ACTIONS[do], "follow_up", lambda *_: None)
    random, checked = Random(do), 0
    for _ in range(CASES):
        fight, taken = played(random, do)
        with suppress(TooLarge):
            *earlier, odds = chances(fight, taken)
            # Earlier targets are forecast each in their own result.
            bystanders = [name for name in fight.places if name not in [each.target for each in (*earlier, odds)]]
            names = [*bystanders, odds.target]
            assert sum(ending.chance for ending in odds.endings) == 1
            for _ in range(RUNS):
                scene = Scene(fight, Table(random))
                perform(scene, taken)
                # The odds leave these out.
                locked_out = any(each.is_under("locked-out") for each in scene.fight.fighters)
                if locked_out or any(isinstance(each, BreaksDown) for each in scene.events):
                    continue
                dealt, real = (
                    sum(each.damage for each in only(Blow, scene.events) if each.target == odds.target),
                    scene.fight,
                )
                alike = (each for each in odds.endings if dealt in each.blows)
                assert apart_from_the_blow(real, names) in [apart_from_the_blow(each.fight, names) for each in alike]
            checked += 1
    assert checked > CASES * 0.8


SHOT = attack({}, do="shoot", skill=70, damage="2d10")


@pytest.mark.parametrize("taken", [SHOT, step("hold", "Ada", move="damage")])
def test_a_forecast_shot_or_hold_spends_the_action_and_ends_full_defense(taken):
    fight = read_fight({"fighters": scenario(ada={"conditions": ["full-defense"], "holding": "Bo"})["fighters"]})
    (odds,) = chances(fight, read_step(taken))
    ends = {
        (each.fight["Ada"].status.conditions, each.fight["Ada"].status.this_turn.complex_actions)
        for each in odds.endings
    }
    assert ends == {((), 1)}


def test_a_shot_has_a_curve_of_blows():
    fight = read_fight({"fighters": scenario(bo={"durability": 20})["fighters"]})
    curve = [each.chance for each in down_after(fight, read_step(SHOT))]
    assert curve[0] == pytest.approx(float(chances(fight, read_step(SHOT))[0].down))
    assert curve == sorted(curve)
    assert curve[-1] > 0.9


@pytest.mark.parametrize("do", CONTESTED)
def test_neither_an_action_nor_its_odds_change_the_fight_that_they_are_given(do):
    random = Random(f"given {do}")
    for _ in range(CASES // 4):
        fight, taken = played(random, do)
        before = plain(fight)
        with suppress(TooLarge):
            chances(fight, taken, brief=True)
        perform(Scene(fight, Table(random)), taken)
        assert plain(fight) == before


@pytest.mark.parametrize("do", CONTESTED)
def test_a_brief_forecast_has_the_figures_of_a_full_one(do):
    def figures(odds):
        damage = {blow: Fraction(ways, odds.out_of) for blow, ways in odds.damage_ways.items()}
        return odds.hit, odds.hold, odds.wound, odds.down, odds.ends(Condition.PRONE), damage

    random = Random(f"brief {do}")
    for _ in range(CASES // 2):
        fight, taken = played(random, do)
        with suppress(TooLarge):
            assert list(map(figures, chances(fight, taken, brief=True))) == list(map(figures, chances(fight, taken)))
