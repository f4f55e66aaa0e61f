"""Over seeded random fights: every way in gives the same plan, and what a button shows is what it rolls."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from pyengine.actions import part_of, read_step
from pyengine.actions.go import deeds
from pyengine.actions.roles import Role
from pyengine.parsing.reading import plain
from pyengine.play.arsenal import arsenal
from pyengine.play.matchup import matchup
from pyengine.play.sides import foes
from pyengine.state.validation import read_fight
from pyengine.views.controls import edited
from pyengine.views.plan_cards import plans
from tests.random_gm import ask, carry_out, choose_step, fill_in, random_fighter

SEEDS = range(8)
ATTACKS = ("attack", "grapple", "shoot")
CHOICES = Role.MEANS | Role.SETTING | Role.CHOICE | Role.ONCE


@pytest.fixture(autouse=True)
def seeded_app_dice(monkeypatch):
    monkeypatch.setattr("pyengine.api.SystemRandom", lambda: Random(0))


def moments(seed):
    random = Random(seed)
    return [(fight, random) for fight in played(seed)]


@cache
def played(seed):
    """A fight of two sturdy groups, as it stands after each of some random steps. Every other one has a map."""
    random, found = Random(seed), []
    fighters = [
        random_fighter(random, name) | {"side": side, "initiative_group": side, "own_dice": False, "durability": 150}
        for side, names in (("A", ("Ada", "Bo")), ("B", ("Cy", "Di", "Ed")))
        for name in names
    ]
    # Chance alone seldom leaves anyone short of hands.
    fighters[-1] = {name: fighters[-1][name] for name in ("name", "side", "initiative_group", "own_dice", "durability")}
    fighters[-1] |= {"melee": 60, "wielding": ["diamond-axe", "knife"]}
    fight = ask("act", {}, step={"do": "new-fight", "fighters": fighters})["fight"]
    if seed % 2:
        fight = ask("act", fight, step={"do": "face-off", "meters": random.choice([3, 12])})["fight"]
    for _ in range(12):
        state = read_fight(fight)
        attacker = random.choice(state.fighters)
        draft = {"by": attacker.name} | random.choice(arsenal(attacker)).keys
        draft |= {"meters": random.choice([1, 15, 300])} if draft["do"] == "shoot" and random.random() < 0.5 else {}
        if step := fill_in(random, fight, draft) if random.random() < 0.7 else choose_step(random, fight):
            fight = carry_out(random, fight, step)["fight"]
            found.append(fight)
    return found


def by_hand(fight, step):
    """The form of this attack, once the GM has tapped the same weapon, target and choices, and said nothing else."""
    opened = ask(
        "form",
        fight,
        draft={"do": step["do"], "by": step["by"], "targets": step["targets"]} | part_of(step, Role.MEANS),
    )
    taps = dict.fromkeys(part_of(opened["draft"], Role.SETTING)) | part_of(step, CHOICES) | {"spend": step.get("spend")}
    view = ask("form", fight, draft=opened["draft"] | taps | {"several": len(step["targets"]) > 1 or None})
    assert not view["errors"]
    return view


def cards(fight, step):
    return plain(plans(read_fight(fight), read_step(step)))


def first_roll(fight, step):
    """The target number that the keypad asks for, or None if the attack is not rolled."""
    question = ask("act", fight, step=step, typed="all").get("question", {})
    return question["needed"] if question.get("key", "").startswith("attack") else None


def needed(views):
    return views[0]["acting"] and views[0]["acting"]["needed"]


def pairs(fight, random):
    """A few attacks that could be made, as matchups."""
    state = read_fight(fight)
    for attacker in random.sample(state.fighters, min(2, len(state.fighters))):
        means = random.choice([each for each in arsenal(attacker) if each.keys["do"] in ATTACKS])
        for target in random.sample(foes(state, attacker), min(1, len(foes(state, attacker)))):
            if (match := matchup(state, attacker, means, target)).allows({}):
                yield match


def test_the_form_the_keypad_and_the_odds_tab_agree_with_the_matchup():
    seen = Counter()
    for fight, random in (moment for seed in SEEDS for moment in moments(seed)):
        for match in pairs(fight, random):
            tactic, step = random.choice([each for each in match.options.items() if "spend" not in each[1]])
            view = by_hand(fight, step)
            assert view["plans"] == cards(fight, step)
            assert needed(view["plans"]) == first_roll(fight, view["step"])
            tab = ask(
                "odds",
                fight,
                draft=match.means.keys | {"by": step["by"], "target": match.target.name, "tactic": tactic},
            )
            if view["plans"][0]["odds"] and (tab["draft"]["do"], tab["draft"]["tactic"]) == (step["do"], tactic):
                assert tab["figures"][:3] == view["plans"][0]["odds"]
                seen["odds"] += 1
            here = match.situation
            seen.update(in_melee=here.in_melee, far=(here.meters or 0) > 10, one_handed=here.one_handed)
    assert min(seen.values()) >= 3, seen


def test_a_line_of_best_options_is_the_attack_that_its_taps_would_make():
    checked = 0
    for fight, random in (moment for seed in SEEDS[:4] for moment in moments(seed)[2::3]):
        for match in pairs(fight, random):
            view = by_hand(fight, match.step)
            ranked = ask("advice", fight, step=view["step"], goal="damage")["options"]
            for line in random.sample(ranked, min(3, len(ranked))):
                chosen = ask("form", fight, draft=edited(view["draft"], line["edits"]))
                if chosen["step"]["do"] == "move":
                    continue
                odds = {each["label"]: each["value"] for each in chosen["plans"][0]["odds"]}
                assert all(odds.get(each["label"], each["value"]) == each["value"] for each in line["figures"])
                if not part_of(view["step"], Role.GRIP) and chosen["step"]["do"] in ATTACKS:
                    assert by_hand(fight, chosen["step"])["plans"] == chosen["plans"]
                checked += 1
    assert checked > 50


def test_again_and_play_for_them_roll_what_the_form_would():
    seen = Counter()
    for fight, random in (moment for seed in SEEDS for moment in moments(seed)):
        state = read_fight(fight)
        sampled = random.sample(state.fighters, min(2, len(state.fighters)))
        for fighter in state.fighters:
            if offer := ask("again", fight, name=fighter.name):
                steps = offer["step"].get("steps", [offer["step"]])
                assert [cards(fight, each) for each in steps] == [by_hand(fight, each)["plans"] for each in steps]
                hits = {cards(fight, each)[0]["odds"][0]["value"] for each in steps if offer["odds"]}
                assert len(hits) != 1 or hits == {offer["odds"][0]["value"]}
                seen["again"] += 1
            if fighter not in sampled or fighter.sheet.own_dice is not False:
                continue
            view = ask("form", fight, draft={"do": "go", "by": fighter.name, "alone": True, "kept": []})
            *before, last = view["step"].get("steps", [view["step"]]) if not view["errors"] else [{"do": ""}]
            if last["do"] in ATTACKS:
                ready = ask("act", fight, step={"do": "go", "steps": before})["fight"] if before else fight
                assert view["plans"] == by_hand(ready, last)["plans"]
                assert needed(view["plans"]) == first_roll(fight, view["step"])
                seen["played"] += 1
    assert min(seen["again"], seen["played"]) > 20, seen


def test_each_of_a_group_rolls_what_they_would_alone_and_the_form_shows_it():
    seen = Counter()
    for fight, random in (moment for seed in SEEDS for moment in moments(seed)):
        for match in pairs(fight, random):
            view = ask("form", fight, draft=match.step | {"together": True})
            if view["errors"] or view["step"]["do"] != "together":
                continue
            own = [cards(fight, plain(each)) for each in deeds(read_step(view["step"]))]
            assert {needed(each) for each in own} == {needed([line]) for line in view["plans"]}
            if not part_of(view["draft"], Role.GRIP):
                assert own == [by_hand(fight, each)["plans"] for each in view["step"]["steps"]]
            seen["differ" if len(view["plans"]) > 1 else "alike"] += 1
    assert seen["differ"] > 20, seen
