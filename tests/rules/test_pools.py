import pytest

from tests.rules.fights import END_TURN, HIT, attack, harm, play, refused, step, swing

RICH = {"pools": {"vigor": 3, "flex": 1}}


def buy(what, **keys):
    return step("buy", "Ada", what=what, **keys)


def test_twenty_before_the_roll_lies_outside_the_cap():
    assert play(attack(modifier=80, spend={"attack": "plus-20"}), ada=RICH).needed["attack"] == 140


def test_ignoring_modifiers_drops_good_and_bad_but_keeps_the_dice():
    outcome = swing("club", HIT, ada=RICH | {"wounds": 3}, charging=True, spend={"attack": "ignore-modifiers"})
    assert (outcome.needed["attack"], outcome.damage_dice) == (60, "1d10+1d6")


def test_either_side_can_flip_after_the_roll():
    assert play(attack({"attack": 84, "defense": 90}, spend={"attack": "flip"}), ada=RICH).damage_dice == "2d6"
    assert not play(attack({"attack": 20, "defense": 84}, spend={"defense": "flip"}), bo=RICH).hit
    with refused("Bad Luck"):
        play(attack(spend={"attack": "flip"}), ada=RICH | {"ware": ["bad-luck"]})


def test_an_upgrade_adds_a_superior_up_to_two():
    assert play(attack(HIT, spend={"attack": "upgrade"}), ada=RICH).damage_dice == "2d6"
    at_most = play(attack({"attack": 70, "defense": 98}, modifier=20, spend={"attack": "upgrade"}), ada=RICH)
    assert (at_most.damage_dice, at_most.ada["pools"]["vigor"]) == ("3d6", 2)


def test_a_downgrade_makes_a_critical_failure_plain():
    knife = {"id": "knife", "coating": "twitch"}
    assert swing(knife, {"attack": 88}, ada=RICH, spend={"attack": "downgrade"}).ada["wielding"] == [knife]


def test_a_point_comes_from_vigor_then_threat_then_flex():
    pools = {"pools": {"vigor": 1, "threat": 1, "flex": 1, "moxie": 1}}
    spent = attack(spend={"attack": "plus-20"})
    assert play(spent, spent, ada=pools).ada["pools"] == {"vigor": 0, "threat": 0, "flex": 1, "moxie": 1}
    with refused("step 4 .*no Vigor, Threat or Flex"):
        play(*[spent] * 4, ada=pools)


def test_moxie_pays_for_a_wil_check():
    dosed = {"pools": {"vigor": 1, "moxie": 1}, "doses": [{"toxin": "neuropath", "starts": 1}]}
    assert play(END_TURN | {"spend": {"toxin": "plus-20"}}, bo=dosed).bo["pools"] == {"vigor": 1, "moxie": 0}


def test_a_group_shares_one_threat_pool():
    member = {"threat_group": "Guards"}
    outcome = play(harm(10, on="Cy", spend={"wound": "plus-20"}), bo=member | {"pools": {"threat": 2}}, cy=member)
    assert outcome.bo["pools"] == outcome.cy["pools"] == {"threat": 1}


def test_ware_adds_to_a_morphs_pools_but_not_to_given_ones():
    assert play(ada={"morph": "olympian", "ware": ["neurachem"]}).ada["pools"]["vigor"] == 5
    assert play(ada={"morph": "olympian", "ware": ["neurachem"], "pools": {"vigor": 1}}).ada["pools"]["vigor"] == 1


def test_vigor_buys_off_a_wound_and_boosts_skills_until_a_recharge():
    bought = buy("ignore-wound"), buy("boost", points=2)
    assert play(*bought, attack(), ada=RICH | {"wounds": 1}).needed["attack"] == 70
    assert play(*bought, step("recharge", "Ada"), attack(), ada=RICH | {"wounds": 1}).needed["attack"] == 50


@pytest.mark.parametrize(
    ("steps", "ada", "message"),
    [
        ([buy("go-first")], {"pools": {"flex": 3}}, "no Vigor or Threat"),
        ([buy("extra-action")] * 3, RICH, "more than 2 extra"),
        ([buy("boost")] * 3, RICH, "more than 2 points"),
        ([buy("ignore-wound")] * 2, RICH | {"wounds": 5, "ware": ["pain-tolerance-2"]}, "more than 3 wounds"),
        ([step("recharge", "Ada")] * 3, RICH, "short recharges"),
    ],
)
def test_the_limits_of_a_pool(steps, ada, message):
    with refused(message):
        play(*steps, ada=ada)


def test_a_short_recharge_is_shared_out_and_a_long_one_fills_everything():
    drained = {"pools": {"vigor": 0, "flex": 0}, "pool_max": {"vigor": 3, "flex": 1}}
    short = step("recharge", "Ada", dice={"recharge": 2}, share={"flex": 1})
    assert play(short, ada=drained).ada["pools"] == {"vigor": 1, "flex": 1}
    assert play(short | {"dice": {"recharge": 6}}, ada=drained).ada["pools"] == RICH["pools"]
    assert play(step("recharge", "Ada", length="long"), ada=drained).ada["pools"] == RICH["pools"]
