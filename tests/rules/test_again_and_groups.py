"""What the play layer offers to save taps: the last attack again, and a group's attack."""

import json

import pytest

from pyengine.api import handle
from pyengine.errors import Forbidden
from pyengine.play.again import again
from pyengine.play.groups import group_of, step_for
from pyengine.play.trial import trial
from pyengine.state.validation import read_fight
from tests.rules.fights import ADA, BO, CY, HIT, attack, harm, step

ARMED = ADA | {"wielding": ["knife"], "skills": {"guns": 50}, "ranged": ["medium-pistol"], "grenades": {"frag": 2}}


def after(*steps, fighters=(ARMED, BO, CY)):
    fight = {"fighters": list(fighters)}
    for each in steps:
        fight = json.loads(handle(json.dumps({"ask": "act", "fight": fight, "step": each})))["reply"]["fight"]
    return read_fight(fight)


def test_the_last_attack_comes_again_with_its_options_and_without_its_dice_or_points():
    fight = after(attack(weapon="knife", aggressive="damage", modifiers={"attack": 10}))
    assert again(fight, fight["Ada"]) == {
        "do": "attack",
        "by": "Ada",
        "targets": ["Bo"],
        "weapon": "knife",
        "aggressive": "damage",
    }


def test_it_follows_a_rename_of_either_fighter():
    fight = after(attack(), step("correct", "Ada", set={"name": "Eve"}), step("correct", "Bo", set={"name": "Max"}))
    assert again(fight, fight["Eve"]) == {"do": "attack", "by": "Eve", "targets": ["Max"], "weapon": "unarmed"}


@pytest.mark.parametrize(
    "steps",
    [
        [],
        [attack(charging=True)],
        [attack(), harm(60)],
        [attack(), step("leave", "Bo")],
        [attack(weapon="knife"), step("drop", "Ada")],
        [attack(do="shoot", mode="fa")],
        [attack({"attack": 40, "defense": 98}, do="grapple")],
        [attack({}, do="blast", grenade="dazzler")],
    ],
    ids=["none yet", "a charge", "fallen", "gone", "weapon lost", "too few rounds", "already held", "a grenade"],
)
def test_it_is_not_offered_once_it_makes_no_sense(steps):
    fight = after(*steps)
    assert again(fight, fight["Ada"]) is None


def test_a_shot_comes_again_at_the_cover_that_its_target_now_has():
    fight = after(attack(do="shoot", cover="major", keep_cover=True), step("take-cover", "Bo"))
    assert "cover" not in again(fight, fight["Ada"])


def gang(**keys):
    return [
        {"name": f"Thug {n}", "durability": 30, "initiative_group": "Gang"} | keys.get(f"n{n}", {}) for n in range(1, 5)
    ]


def test_a_group_is_those_of_it_who_are_ready():
    fighters = [*gang(n3={"conditions": ["surprised"]}, n4={"damage": 30}), BO]
    fight = after(fighters=fighters)
    assert [each.name for each in group_of(fight, fight["Thug 2"])] == ["Thug 2", "Thug 1"]
    assert group_of(fight, fight["Thug 3"]) == group_of(fight, fight["Bo"]) == []
    acted = after(step("initiative"), attack(HIT, by="Thug 1"), fighters=fighters)
    assert group_of(acted, acted["Thug 2"]) == []


def test_each_member_uses_the_leads_weapon_if_they_have_it_and_the_same_choices():
    arms = {"n1": {"wielding": ["club"]}, "n2": {"weapons": ["club"]}, "n3": {"wielding": ["monofilament-sword"]}}
    fight = after(fighters=[*gang(**arms), BO, CY])
    lead = {
        "do": "attack",
        "by": "Thug 1",
        "targets": ["Bo"],
        "weapon": "club",
        "aggressive": "hit",
        "defense": "melee",
    }
    steps = [step_for(fight, fight[name], lead, fight[at]) for name, at in (("Thug 2", "Cy"), ("Thug 3", "Bo"))]
    assert steps == [
        {"do": "attack", "by": "Thug 2", "targets": ["Cy"], "weapon": "club", "draw": True, "aggressive": "hit"},
        {
            "do": "attack",
            "by": "Thug 3",
            "targets": ["Bo"],
            "weapon": "monofilament-sword",
            "aggressive": "hit",
            "defense": "melee",
        },
    ]
    assert trial(fight, {"do": "together", "steps": [lead, *steps]}).error is None


@pytest.mark.parametrize(
    "effect", ["calmed", {"id": "intimidated", "against": "Bo"}, {"id": "taunted", "against": "Cy"}]
)
def test_someone_who_is_provoked_neither_joins_in_nor_repeats_against_it(effect):
    swayed = step("effect", targets=["Thug 2"], effect=effect)
    fight = after(attack(by="Thug 2"), swayed, fighters=[*gang(), BO, CY])
    assert again(fight, fight["Thug 2"]) is None
    with pytest.raises(Forbidden):
        step_for(fight, fight["Thug 2"], attack(by="Thug 1"), fight["Bo"])


def test_a_shot_comes_again_through_a_door_only_while_it_stands():
    steps = step("object", object="door"), attack(do="shoot", through="Door", perceived=True)
    there, gone = after(*steps), after(*steps, step("leave", "Door"))
    assert [again(each, each["Ada"]).get("through") for each in (there, gone)] == ["Door", None]


def test_a_harmful_sleight_comes_again_without_its_push():
    psychic = ADA | {"skills": {"psi": 60}, "ware": ["psi-2", "psychic-stab"]}
    stab = attack({"attack": 98, "defense": 98, "backlash": 1, "infection": 98}, do="sleight", sleight="psychic-stab")
    fight = after(stab | {"push": "power"}, fighters=[psychic, BO])
    assert again(fight, fight["Ada"]) == {"do": "sleight", "by": "Ada", "targets": ["Bo"], "sleight": "psychic-stab"}
