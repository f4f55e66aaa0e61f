"""What lasts from one go to the next: full defense, going aggressive, a hold, a delay and being incapacitated."""

import pytest

from tests.rules.fights import END_TURN, HIT, MISS, attack, grapple, harm, play, refused, step

NEXT = step("next")
ROLL = step("initiative", dice={"initiative": 3})
# Ada goes first, then Bo, then Cy.
IN_ORDER = {"ada": {"initiative": 9, "pools": {"vigor": 2}}, "bo": {"initiative": 5}, "cy": {"initiative": 1}}
STANCES = {"full-defense": step("full-defense", "Ada"), "aggressive": attack(aggressive="hit")}
SHOCK = {"traits": ["shock"], "dice": {"shock": 90}}


@pytest.mark.parametrize("stance", STANCES)
def test_a_stance_lasts_until_its_owner_is_next_up(stance):
    assert play(ROLL, STANCES[stance], NEXT, NEXT, **IN_ORDER).ada["conditions"] == [stance]
    assert play(ROLL, STANCES[stance], NEXT, NEXT, NEXT, **IN_ORDER).ada["conditions"] == []


@pytest.mark.parametrize("stance", STANCES)
def test_a_stance_ends_with_the_following_turn_at_the_latest(stance):
    assert play(STANCES[stance], END_TURN).ada["conditions"] == [stance]
    assert play(STANCES[stance], END_TURN, END_TURN).ada["conditions"] == []
    assert play(END_TURN, END_TURN, ada={"conditions": [stance]}).ada["conditions"] == []


@pytest.mark.parametrize("stance", STANCES)
def test_a_stance_does_not_outlast_being_helpless(stance):
    assert stance not in play(STANCES[stance], harm(0, on="Ada", **SHOCK)).ada["conditions"]
    assert play(ada={"conditions": [stance, "immobilized"]}).ada["conditions"] == ["immobilized"]


def test_an_extra_action_ends_going_aggressive_but_not_full_defense():
    extra = (step("buy", "Ada", what="extra-action"), NEXT, NEXT, NEXT)
    assert play(ROLL, STANCES["full-defense"], *extra, attack(), **IN_ORDER).ada["conditions"] == ["full-defense"]
    assert play(ROLL, STANCES["aggressive"], *extra, **IN_ORDER).ada["conditions"] == []
    assert play(STANCES["full-defense"], attack()).ada["conditions"] == []


def test_rolling_initiative_again_is_not_coming_up_again():
    assert play(ROLL, STANCES["full-defense"], ROLL, **IN_ORDER).ada["conditions"] == ["full-defense"]


HELD_SINCE_LAST_TURN = (grapple({"attack": 40, "defense": 90}), END_TURN)


@pytest.mark.parametrize(
    "deed", [attack(), attack(on="Cy"), step("full-defense", "Ada"), attack(do="shoot", skill=50, damage="1d6")]
)
def test_a_holder_who_does_something_else_lets_go_first(deed):
    outcome = play(*HELD_SINCE_LAST_TURN, deed)
    assert outcome.ada["holding"] is None
    assert "Ada has let go of Bo" in outcome.log


def test_the_victim_who_is_let_go_can_defend():
    assert play(*HELD_SINCE_LAST_TURN, attack()).needed["defense"] == 50


@pytest.mark.parametrize(
    "deeds",
    [
        [step("hold", "Ada"), attack()],
        [step("buy", "Ada", what="extra-action"), attack()],
        [attack(weapon="vibroblade", sawing=True)],
        [step("stow", "Ada")],
    ],
)
def test_a_hold_survives_once_kept_and_an_extra_action_a_saw_or_a_quick_action(deeds):
    assert (
        play(*HELD_SINCE_LAST_TURN, *deeds, ada={"wielding": ["vibroblade"], "pools": {"vigor": 1}}).ada["holding"]
        == "Bo"
    )


def test_an_extra_action_pays_for_one_other_deed_only():
    deeds = (step("buy", "Ada", what="extra-action"), attack(), attack())
    assert play(*HELD_SINCE_LAST_TURN, *deeds, ada={"pools": {"vigor": 1}}).ada["holding"] is None


@pytest.mark.parametrize(("before", "victim"), [([], "Bo"), ([NEXT, NEXT], "Bo"), ([step("delay", "Ada")], "Ada")])
def test_one_turn_incapacitated_costs_exactly_one_go(before, victim):
    def goes(*steps):
        log = play(ROLL, *before, *steps, END_TURN, *[NEXT] * 12, **IN_ORDER).log
        return log.split("Turn 1 ends")[1].split("Turn 3 ends")[0].count(f"Up now: {victim}")

    had_a_go_left = before != [NEXT, NEXT]
    assert goes() - goes(harm(0, on=victim, **SHOCK)) + had_a_go_left == 1


def test_nobody_delays_after_acting_and_acting_ends_a_delay():
    with refused("Ada has taken their action"):
        play(ROLL, attack(), step("delay", "Ada"), **IN_ORDER)
    with refused("can cut in only after delaying"):
        play(ROLL, step("delay", "Ada"), attack(HIT | MISS), step("cut-in", "Ada"), **IN_ORDER)


@pytest.mark.parametrize("stance", STANCES)
def test_going_first_catches_the_stance_of_whoever_was_up(stance):
    fighters = IN_ORDER | {"bo": {"initiative": 5, "pools": {"vigor": 1}}}
    steps = (ROLL, STANCES[stance], NEXT, NEXT, NEXT, step("buy", "Bo", what="go-first"))
    assert play(*steps, **fighters).ada["conditions"] == [stance]
    assert play(*steps, NEXT, **fighters).ada["conditions"] == []
