"""What reaches the players' window. These tests read the messages themselves."""

import json
import re
from random import Random

import pytest

from tests.random_gm import ask, carry_out, choose_step, random_fighter

ADA = {"name": "Ada", "side": "Team", "melee": 90, "fray": 40, "durability": 40, "pools": {"vigor": 2}}
GUARD = {"name": "Guard", "side": "Enemy", "melee": 90, "fray": 40, "durability": 30, "pools": {"threat": 2}}
SNIPER = GUARD | {"name": "Sniper", "hidden": True}
HIT = {"attack": 20, "defense": 98, "damage": 5}


def told(fight, *steps):
    """The fight after the steps, and the window's message."""
    lines = []
    for step in steps:
        reply = ask("act", fight, step=step, typed="none")
        fight, lines = reply["fight"], reply["entry"].get("told", lines)
    return fight, ask("table", fight, told=lines)


def shown(fighters, *steps):
    return told({"fighters": fighters}, *steps)[1]


def blow(by, target, **dice):
    return {"do": "attack", "by": by, "targets": [target], "dice": HIT | dice}


def hide(*names, on=True):
    return {"do": "hide", "targets": names, "on": on}


@pytest.mark.parametrize(("damage", "health"), [(0, "unhurt"), (14, "hurt"), (15, "badly hurt"), (30, "down")])
def test_a_foe_is_one_word_and_a_player_has_figures(damage, health):
    ada, guard = shown([ADA | {"damage": 7, "spent": {"vigor": 1}}, GUARD | {"damage": damage}])["rows"]
    assert (guard["health"], guard["figures"]) == (health, None)
    assert (ada["figures"]["damage"], ada["figures"]["pools"]) == (7, [{"label": "Vigor", "value": "1/2"}])


def test_a_foe_whose_dice_the_gm_rolls_is_no_player():
    boss = GUARD | {"side": "Cult", "own_dice": True}
    for party in (ADA, ADA | {"side": "Firewall", "own_dice": True}):
        assert [bool(row["figures"]) for row in shown([party, boss])["rows"]] == [True, False]


def test_only_damage_to_a_player_is_told_as_a_number():
    assert shown([ADA, GUARD], blow("Guard", "Ada"))["result"] == ["Guard hits Ada for 5 damage."]
    assert shown([ADA, GUARD], blow("Ada", "Guard"))["result"] == ["Ada hits Guard.", "Guard is hurt."]


def test_a_hidden_foes_ambush_and_hold_are_told_without_them():
    ambush = {"do": "ambush", "targets": ["Ada"], "dice": {"attack": 2, "defense": 98}}
    assert shown([ADA, SNIPER], ambush)["result"] == ["Ada is surprised."]
    assert shown([ADA, SNIPER], blow("Sniper", "Ada", attack=45) | {"do": "grapple"})["result"] == ["Ada is grabbed."]


def test_a_toxin_is_not_shown_before_it_takes_hold():
    dosed = [ADA | {"doses": [{"toxin": "twitch", "starts": starts}]} for starts in (2, 0)]
    assert [len(shown([each, GUARD])["rows"][0]["figures"]["tags"]) for each in dosed] == [0, 1]


def test_an_old_result_goes_with_a_players_next_attack():
    assert shown([ADA, GUARD, SNIPER], blow("Guard", "Ada"), blow("Ada", "Sniper"))["result"] == []


def test_someone_hidden_stays_hidden_in_the_next_fight():
    draft = {"do": "next-fight", "along": ["Ada", "Sniper"], "name": "Next"}
    step = ask("set-up", {"fighters": [ADA, SNIPER]}, draft=draft)["step"]
    assert [row["name"] for row in told({}, step)[1]["rows"]] == ["Ada"]


def test_a_targets_chip_says_how_the_players_see_them():
    guards = [GUARD | {"name": f"Guard {number}", "hidden": number == 2} for number in (1, 2, 3)]
    form = ask("form", {"fighters": [ADA, *guards]}, draft={"do": "attack", "by": "Ada"})
    chips = [(each["label"], each["hint"]) for each in form["sections"][0]["controls"][0]["options"]]
    assert chips == [("Guard 1", ""), ("Guard 3", "shown as Guard 2"), ("Guard 2", "hidden")]


def test_a_hidden_attacker_is_told_only_by_the_harm():
    assert shown([ADA, SNIPER], blow("Sniper", "Ada"))["result"] == ["Ada takes 5 damage."]
    assert shown([ADA, SNIPER], blow("Sniper", "Ada", attack=98)) == shown([ADA])


def test_a_group_is_summed_up_without_its_hidden_member():
    attacks = {"do": "together", "steps": [blow(name, "Ada") for name in ("Guard", "Thug", "Sniper")]}
    result = shown([ADA, GUARD, GUARD | {"name": "Thug"}, SNIPER], attacks)["result"]
    assert result == ["Both attacks hit Ada, for 10 damage.", "Ada takes 5 damage."]


def test_a_result_is_withheld_once_someone_in_it_is_hidden_or_a_foe():
    turncoat = {"do": "correct", "by": "Ada", "set": {"side": "Enemy"}}
    for step in (hide("Guard"), turncoat):
        assert shown([ADA, GUARD], blow("Guard", "Ada"), step)["result"] == []


def test_a_hold_by_someone_hidden_reads_as_any_other_restraint():
    assert shown([ADA, SNIPER | {"holding": "Ada"}]) == shown([ADA | {"conditions": ["grappled"]}])


def test_copies_close_ranks_in_name_and_on_the_map():
    guards = [GUARD | {"name": f"Guard {number}"} for number in (1, 2, 3)]
    face_off = {"do": "face-off", "meters": 10}
    fight, view = told({"fighters": [ADA, *guards]}, hide("Guard 2"), face_off)
    assert view == shown([ADA, *guards[:2]], face_off)
    tags = [[tag["text"] for tag in row["tags"]] for row in ask("view", fight)["rows"]]
    assert tags == [[], [], ["hidden"], ["shown as Guard 2"]]


@pytest.mark.parametrize("roll", [9, 4, 1], ids=["first", "between", "last"])
def test_a_hidden_fighters_go_is_no_gap(roll):
    seen = [ADA | {"initiative_roll": 6}, GUARD | {"initiative_roll": 2}]

    def messages(fighters):
        """Each that differs from the one before, over two turns."""
        fight, found = {"fighters": fighters}, []
        for _ in range(2 * len(fighters)):
            fight, view = told(fight, {"do": "next"})
            found += [] if view in found[-1:] else [view]
        return found

    assert messages([*seen, SNIPER | {"initiative_roll": roll}]) == messages(seen)


def with_other_secrets(random, fight):
    """The same fight to the players' eyes, with other figures for every foe, and the hidden somewhere else."""

    def changed(each):
        if each.get("side") == "Team":
            return each
        each = each | {"melee": 7, "fray": 8, "armor": {"energy": 9, "kinetic": 10}, "movement": "Walker 3/7"}
        elsewhere = {"at": [random.randint(0, 9), 77]} if "at" in each else {}
        return each | elsewhere | {"damage": 0, "wounds": 1} if each.get("hidden") else each

    return fight | {"fighters": [*map(changed, fight["fighters"])]}


@pytest.mark.parametrize("seed", range(6))
def test_no_secret_reaches_the_window_in_a_random_fight(seed, monkeypatch):
    monkeypatch.setattr("pyengine.api.SystemRandom", lambda: Random(seed))
    random, sides = Random(seed), {"Ada": "Team", "Bo": "Team", "Crab": "Enemy", "Drone": "Enemy", "Ghost": "Enemy"}
    fighters = [random_fighter(random, name) | {"side": side} for name, side in sides.items()]
    opening = (
        {"do": "new-fight", "fighters": fighters},
        hide("Ghost"),
        {"do": "face-off", "meters": [None, 4][seed % 2]},
    )
    (fight, _), lines, results = told({}, *opening), [], 0
    for _ in range(40):
        if not (step := choose_step(random, fight)):
            continue
        reply = carry_out(random, fight, step)
        fight, lines = reply["fight"], reply["entry"].get("told", lines)
        view = ask("table", fight, told=lines)
        results += bool(view["result"])
        players = {each["name"] for each in fight["fighters"] if each.get("side") == "Team"}
        hidden = {each["name"].split()[0] for each in fight["fighters"] if each.get("hidden")}
        for name in hidden - {each["name"].split()[0] for each in fight["fighters"] if not each.get("hidden")}:
            assert not re.search(rf"\b{re.escape(name)}\b", json.dumps(view))
        assert len(view["rows"]) == sum(not each.get("hidden") for each in fight["fighters"])
        assert sum(bool(row["figures"]) for row in view["rows"]) <= len(players)
        assert any(row["current"] for row in view["rows"]) or not fight.get("current") or hidden
        for line in reply["entry"].get("told", []):
            if re.search(r"\d|wound", re.sub(r"\{\d\}", "", line["words"])):
                assert line["names"][0] in players, line
        assert ask("table", with_other_secrets(random, fight), told=lines) == view
    assert results


def test_only_a_players_own_sleight_is_told():
    psychic = {"skills": {"psi": 60}, "ware": ["psi-2", "browse-thoughts"]}
    use = {"do": "sleight", "sleight": "browse-thoughts", "dice": {"attack": 20, "defense": 98, "infection": 98}}
    own = use | {"by": "Ada", "targets": ["Guard"], "reach_out": True}
    assert shown([ADA | psychic, GUARD], own)["result"] == ["Ada gets into Guard’s mind."]
    assert shown([ADA, GUARD | psychic], use | {"by": "Guard", "targets": ["Ada"]}) == shown([ADA, GUARD])
