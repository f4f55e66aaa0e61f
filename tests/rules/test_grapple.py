import pytest

from tests.rules.fights import END_TURN, HIT, attack, grapple, harm, play, refused, step

SUPERIOR = {"attack": 34, "defense": 98}
CRITICAL = {"attack": 11, "defense": 98, "damage": 4}
HOLD = grapple(SUPERIOR)


def break_free(dice, **keys):
    return step("break-free", "Bo", dice=dice, **keys)


def test_only_a_superior_success_holds():
    assert play(grapple(HIT)).ada["holding"] is None
    held = play(HOLD)
    assert (held.ada["holding"], held.bo["conditions"], held.damage_dice) == ("Bo", ["grappled"], None)


def test_only_a_critical_deals_damage_and_only_by_choice():
    assert play(grapple(CRITICAL)).damage == 0
    assert play(grapple(CRITICAL, deal_damage=True)).damage == 8
    assert play(grapple(SUPERIOR, deal_damage=True)).damage == 0


def test_a_critical_holds_even_where_it_is_not_superior():
    assert play(grapple(CRITICAL), settings={"critical_counts_as_superior": False}).ada["holding"] == "Bo"


def test_a_weapon_in_hand_gives_a_grappler_no_reach():
    armed = {"wielding": ["club"]}
    assert play(grapple(weapon="club"), ada=armed, bo=armed).needed == {"attack": 60, "defense": 60}


def test_a_printed_grapple_keeps_its_reach():
    tentacle = {"name": "Tentacle", "skill": 55, "reach": 10, "traits": ["grapple"], "printed": True}
    assert play(grapple(weapon="Tentacle"), ada={"weapons": [tentacle]}).needed["attack"] == 65
    named = tentacle | {"name": "Tentacle grapple", "traits": []}
    assert play(grapple(weapon="Tentacle grapple"), ada={"weapons": [named]}).needed["attack"] == 65
    with refused("can only grapple"):
        play(attack(weapon="Tentacle"), ada={"weapons": [tentacle]})


@pytest.mark.parametrize(
    ("ada", "bo", "needed"),
    [
        ({"size": "large"}, {}, 80),
        ({}, {"size": "large"}, 50),
        ({"limbs": 6}, {}, 80),
        ({}, {"limbs": 6}, 40),
        ({"limbs": 5}, {}, 60),
    ],
)
def test_size_and_limbs_count_twenty_each(ada, bo, needed):
    assert play(grapple(), ada=ada, bo=bo).needed["attack"] == needed


def test_nobody_grapples_a_swarm_or_someone_two_sizes_larger():
    with refused("two or more sizes larger"):
        play(grapple(), bo={"size": "very-large"})
    with refused("swarm"):
        play(grapple(), bo={"swarm": True})


@pytest.mark.parametrize("deed", [attack(by="Bo", on="Ada"), step("full-defense", "Bo"), step("stand", "Bo")])
def test_the_held_can_only_try_to_break_free(deed):
    with refused(r"step 2 .*Bo is held"):
        play(HOLD, deed)


def test_the_held_may_make_a_small_act_at_the_gms_call():
    assert "GM’s call" in play(HOLD, step("draw", "Bo", weapon="knife"), bo={"weapons": ["knife"]}).log


def test_both_sides_defend_at_minus_thirty_against_outsiders():
    skilled = {"melee": 90, "wielding": ["club", "club"]}
    assert play(HOLD, attack(by="Cy", on="Ada")).needed["defense"] == 30
    assert play(HOLD | {"defense": "fray"}, attack(by="Cy"), bo=skilled).needed["defense"] == 20
    assert play(HOLD, attack(by="Cy", do="shoot", skill=50, damage="1d6")).needed["defense"] == -5
    with refused("only with Fray"):
        play(HOLD, attack(by="Cy", defense="melee"))


def test_the_held_have_no_defense_against_their_holder():
    assert play(HOLD, attack()).needed == {"attack": 60}


def test_a_hold_lapses_when_a_later_turn_ends_without_it_being_kept():
    assert play(HOLD, END_TURN).ada["holding"] == "Bo"
    assert play(HOLD, END_TURN, END_TURN).ada["holding"] is None
    assert play(HOLD, END_TURN, step("hold", "Ada"), END_TURN).ada["holding"] == "Bo"


def test_a_choke_is_a_som_check_for_a_biomorph():
    choke = step("hold", "Ada", move="choke", dice={"resist": 46})
    assert play(HOLD, choke).bo["conditions"] == ["unconscious", "grappled", "prone"]
    with refused("cannot be choked"):
        play(HOLD, choke, bo={"kind": "synthmorph"})


def test_damage_in_a_hold_is_unarmed_with_no_test():
    squeeze = step("hold", "Ada", move="damage", dice={"damage": 9})
    outcome = play(
        HOLD, squeeze, ada={"limbs": 6, "ware": ["lethal"], "wielding": ["knife"]}, bo={"armor": {"kinetic": 4}}
    )
    assert (outcome.needed, outcome.damage_dice, outcome.damage) == ({}, "3d6", 5)


def test_a_knockdown_in_a_hold_is_resisted_at_minus_thirty():
    throw = step("hold", "Ada", move="knockdown", dice={"resist": 16})
    assert play(HOLD, throw | {"resist": "melee"}).needed == {"resist": 0}
    thrown = play(HOLD, throw)
    assert (thrown.needed, thrown.bo["conditions"]) == ({"resist": 15}, ["grappled", "prone"])
    assert play(HOLD, throw, step("release", "Ada"), step("stand", "Bo")).bo["conditions"] == []


def test_moving_in_a_hold_is_at_half_rate():
    assert "half Ada’s rate" in play(HOLD, step("hold", "Ada", move="move")).log


@pytest.mark.parametrize(
    "ending",
    [
        harm(35, on="Ada"),
        harm(75),
        grapple(SUPERIOR, by="Cy", on="Ada"),
        harm(0, {"shock": 90}, "Ada", traits=["shock"]),
    ],
)
def test_what_ends_a_hold(ending):
    outcome = play(HOLD, ending)
    assert outcome.ada["holding"] is None
    assert "grappled" not in outcome.bo["conditions"]


def test_breaking_free_is_melee_or_som_on_each_side():
    won = play(HOLD, break_free({"attack": 20, "defense": 90}))
    assert (won.target, won.needed, won.ada["holding"]) == ("Ada", {"attack": 45, "defense": 60}, None)
    lost = play(HOLD, break_free({"attack": 20, "defense": 30}, using="melee", holder_using="som"))
    assert (lost.needed, lost.ada["holding"]) == ({"attack": 30, "defense": 45}, "Bo")


def test_breaking_free_takes_size_and_limbs_but_nothing_else_of_the_attack():
    outcome = play(
        HOLD, break_free(HIT), ada={"size": "large", "wielding": ["club"]}, bo={"limbs": 8, "conditions": ["prone"]}
    )
    assert outcome.needed == {"attack": 45, "defense": 60}


def test_a_superior_escape_can_reverse_the_hold_if_size_allows():
    reversal = break_free(SUPERIOR, reverse=True, modifier=40)
    assert play(HOLD, reversal).bo["holding"] == "Ada"
    assert play(HOLD, break_free(SUPERIOR)).bo["holding"] is None
    assert play(HOLD, reversal, ada={"size": "very-large"}).bo["holding"] is None


def test_each_of_several_holders_must_be_broken_free_of_earliest_first():
    outcome = play(grapple(SUPERIOR, by="Cy"), HOLD, break_free(SUPERIOR, reverse=True))
    assert [each["holding"] for each in (outcome.ada, outcome.bo, outcome.cy)] == ["Bo", None, None]


def test_a_fighter_holds_one_other_at_a_time():
    outcome = play(HOLD, grapple(SUPERIOR, on="Cy"))
    assert (outcome.ada["holding"], outcome.bo["conditions"]) == ("Cy", [])
