import re

from tests.rules.fights import END_TURN, HIT, attack, grapple, harm, play, refused, step

NEXT = step("next")


def roll(*dice):
    return step("initiative", targets=["Ada", "Bo", "Cy"], dice={"initiative": list(dice)})


def up(outcome):
    """Whose turn came, in order. A bar is the end of a turn."""
    found = re.findall(r"Up now: (\w+)|extra action: (\w+)|(Turn) \d+ ends", outcome.log)
    return " ".join("|" if ends else name or f"+{extra}" for name, extra, ends in found)


def test_initiative_is_a_d6_plus_a_fifth_of_ref_and_int_less_wounds():
    outcome = play(
        roll(1, 2, 3), ada={"ref": 20, "int": 18, "ware": ["reflex-boosters"]}, bo={"wounds": 2}, cy={"initiative": 4}
    )
    assert re.findall(r"for Initiative (\d+)", outcome.log) == ["12", "6", "7"]


def test_the_highest_goes_first_and_ties_go_to_ref():
    assert up(play(roll(1, 3, 3), *[NEXT] * 3, cy={"ref": 20, "int": 10})) == "Cy Bo Ada | Cy"


def test_a_change_of_order_neither_gives_nor_costs_an_action():
    wounded = harm(14, {"wound": 1}, on="Ada")
    assert up(play(roll(4, 3, 3), NEXT, wounded, *[NEXT] * 4)) == "Ada Bo Cy | Bo Cy Ada"


def test_those_who_cannot_act_are_skipped():
    assert up(play(roll(3, 2, 1), *[NEXT] * 3, bo={"conditions": ["surprised"]})) == "Ada Cy | Ada Bo"


def test_whoever_delays_cuts_in_and_keeps_that_count():
    outcome = play(roll(6, 4, 2), step("delay", "Ada"), NEXT, step("cut-in", "Ada"), *[NEXT] * 4)
    assert up(outcome) == "Ada Bo Cy Ada Cy | Bo Ada Cy"


def test_cutting_in_after_someone_has_acted_gives_them_no_second_action():
    outcome = play(roll(6, 4, 2), step("delay", "Ada"), attack(by="Bo", on="Cy"), step("cut-in", "Ada"), NEXT)
    assert up(outcome) == "Ada Bo Ada Cy"
    with refused("only after delaying"):
        play(roll(6, 4, 2), step("cut-in", "Bo"))


def test_vigor_buys_going_first_and_an_extra_action_for_one_turn():
    bought = step("buy", "Cy", what="go-first"), step("buy", "Cy", what="extra-action")
    assert up(play(roll(3, 2, 1), *bought, *[NEXT] * 4, cy={"pools": {"vigor": 2}})).endswith("Ada Bo +Cy | Ada")


def test_fighters_join_and_leave_in_mid_fight():
    join = step("join", fighters=[{"name": "Di", "durability": 30}], dice={"initiative": 6})
    assert up(play(roll(3, 2, 1), join, step("leave", "Ada"), NEXT)) == "Ada Di Bo"


def test_surprise_ends_with_the_turn():
    assert play(END_TURN, bo={"conditions": ["surprised", "dazed"]}).bo["conditions"] == ["dazed"]


def test_a_correction_is_logged_and_a_hold_follows_a_new_name():
    outcome = play(grapple(HIT | {"attack": 40}), step("correct", "Bo", set={"name": "Bob", "damage": 4}))
    assert (outcome.ada["holding"], outcome.bo["damage"]) == ("Bob", 4)
    assert "Damage: 0 → 4." in outcome.log


def test_correcting_the_damage_undoes_a_death_but_conditions_cannot_deny_it():
    assert play(harm(80), step("correct", "Bo", set={"damage": 8})).bo["conditions"] == ["prone"]
    with refused("Lower the damage first"):
        play(harm(80), step("correct", "Bo", set={"conditions": []}))


def test_correcting_the_damage_undoes_a_knockout_that_came_of_it():
    assert play(harm(50, {"bleed": 90}), step("correct", "Bo", set={"damage": 5})).bo["conditions"] == ["prone"]


def test_a_correction_is_logged_in_the_games_words():
    changes = {"pools": {"vigor": 1}, "armor": {"kinetic": 5}, "wielding": [{"id": "knife", "coating": "btx2"}]}
    log = play(step("correct", "Bo", set=changes), bo={"morph": "fury"}).log
    assert "Kinetic armor: 3 → 5. Vigor: 4 → 1. Wielding: none → Knife (BTX2)." in log


def test_the_table_can_change_in_mid_fight():
    change = step("set-table", environment="underwater", settings={"modifier_cap": False})
    assert play(change, attack(modifier=-60)).needed["attack"] == -20
