"""The Psi test, what each kind of sleight does, and what it costs the async."""

import pytest

from pyengine import resolve
from pyengine.book.sleights import SLEIGHTS
from tests.rules.fights import END_TURN, attack, effects, harm, play, refused, step

GAMMA = [name for name, each in SLEIGHTS.items() if not each.chi]
ASYNC = {"wil": 20, "skills": {"psi": 70}, "ware": ["psi-2", *GAMMA]}
# A plain success, an Infection Test that fails, and no knockdown.
WORKS = {"attack": 20, "defense": 98, "infection": 98, "wound": 1}
SPARE = {"name": "Di", "durability": 30}


def use(sleight="psychic-stab", dice=None, on="Bo", **keys):
    return attack(WORKS | (dice or {}), on=on, do="sleight", sleight=sleight, **keys)


def mind(*steps, ada=None, **rest):
    return play(*steps, ada=ASYNC | (ada or {}), **rest)


def wait(turns):
    return step("wait", turns=turns)


@pytest.mark.parametrize(
    ("keys", "needed"),
    [({"touch": True}, 90), ({"meters": 2}, 80), ({}, 70), ({"meters": 10}, 70), ({"meters": 14}, 50)],
)
def test_range_goes_by_touch_and_by_meters(keys, needed):
    assert mind(use(**keys)).needed.items() >= {"attack": needed, "defense": 45}.items()


def test_range_comes_from_the_places_and_doubles_against_an_async_or_when_pushed():
    far = {"at": [14, 0]}
    assert mind(use(), ada={"at": [0, 0]}, bo=far).needed["attack"] == 50
    assert mind(use(), ada={"at": [0, 0]}, bo=far | {"ware": ["psi"]}).needed["attack"] == 70
    assert mind(use(push="range", meters=4)).needed["attack"] == 80


@pytest.mark.parametrize(("ware", "needed"), [("cyberbrain", 40), ("animal", 40), ("smart-animal", 50)])
def test_a_pod_or_an_animal_is_harder(ware, needed):
    assert mind(use(), bo={"ware": [ware]}).needed["attack"] == needed


def test_it_takes_a_living_mind_at_each_end():
    with refused("No sleight can reach Bo"):
        mind(use(), bo={"kind": "synthmorph"})
    with refused("Ada"):
        mind(use(), ada={"ware": [*ASYNC["ware"], "cyberbrain"]})
    with refused("Ada"):
        mind(use(), ada={"ware": ["psi", "psychic-stab"]})


@pytest.mark.parametrize(("touch", "needed"), [(2, 90), (98, 80)])
def test_a_touch_is_a_touch_attack_and_a_miss_leaves_point_blank(touch, needed):
    reach = attack({"attack": touch, "defense": 98}, touch_only=True, quick=True)
    assert mind(reach, use(meters=1)).needed["attack"] == needed
    assert mind(reach, END_TURN, use(meters=1)).needed["attack"] == 80


def test_one_step_can_reach_out_and_use_the_sleight():
    touch, stab = mind(use(reach_out=True)).results
    assert (touch["needed"]["attack"], stab["needed"]["attack"]) == (80, 90)


def test_only_mental_armor_meets_a_stab():
    stab, armored = use(dice={"damage": 12}), {"armor": {"energy": 20, "kinetic": 20}}
    assert mind(stab, bo=armored).damage == 12
    assert mind(stab, bo={"ware": ["psi", "psi-armor"]}).damage == 7
    assert mind(stab | {"push": "penetration"}, bo={"ware": ["psi", "psi-armor"]}).damage == 9
    assert mind(use("psi-shield", {"potency": 4}, willing=True), stab).damage == 8


def test_a_superior_adds_a_die_and_a_critical_doubles():
    assert mind(use(dice={"attack": 40})).damage_dice == "2d10+1d6"
    assert mind(use(dice={"attack": 11, "damage": 4})).damage == 8


def test_a_nightmare_deals_stress():
    done = mind(use("nightmare", {"stress": 7, "trauma": 1}))
    assert (done.bo["stress"], done.bo["traumas"], done.bo["damage"]) == (7, 1, 0)


def test_spam_lasts_a_fifth_of_wil_in_turns_and_worsens_with_superiors():
    spam, back = use("spam", {"attack": 40}), attack(by="Bo", on="Ada")
    assert mind(spam, wait(4), back).needed["attack"] == 10
    assert mind(spam, wait(5), back).needed["attack"] == 30
    assert mind(spam | {"push": "duration"}, wait(8), back).needed["attack"] == 10


def test_short_circuit_and_pain_bring_their_conditions():
    assert {"prone", "incapacitated", "stunned"} <= set(mind(use("short-circuit")).bo["conditions"])
    assert effects(mind(use("pain")).bo) == ["pain", "fleeing"]


def test_a_blocked_sense_or_skill_is_lost_until_the_sleight_ends():
    assert "blinded" in mind(use("block-sense", about="sight")).bo["conditions"]
    assert "blinded" not in mind(use("block-sense", about="sight"), wait(5)).bo["conditions"]
    with refused("Bo"):
        mind(use("block-skill", about="melee"), attack(by="Bo", on="Ada"))


def test_a_helpful_sleight_changes_the_figures_for_its_time():
    burst = use("burst-of-adrenaline", willing=True)
    assert mind(burst).bo["pools"] == {"vigor": 1}
    assert not mind(burst, wait(81)).bo["pools"]
    back = attack(by="Bo", on="Ada")
    assert mind(use("block-pain", willing=True), back, bo={"wounds": 2}).needed["attack"] == 20
    assert mind(use("implant-skill", about="melee"), back, bo={"melee": 10}).needed["attack"] == 30


@pytest.mark.parametrize("sleight", GAMMA)
def test_every_sleight_can_be_used_and_one_that_lasts_is_on_its_target(sleight):
    row = SLEIGHTS[sleight]
    done = mind(
        use(sleight, on="Ada" if row.aim == "self" else "Bo", modifier=30),
        bo={"ware": ["animal"], "effects": [{"id": "mrdr", "left": 100}]},
    )
    assert done.hit
    assert done.ada["infection"] == 20 + row.infection
    assert row.lasts == "instant" or sleight in effects(done.ada if row.aim == "self" else done.bo)


def test_sustaining_costs_ten_on_skills_and_ends_with_either_half():
    stare = use("basilisk-stare")
    assert mind(stare, attack(on="Cy")).needed["attack"] == 50
    assert mind(stare, step("test", targets=["Ada"], skill="wil-check")).needed["test"] == 60
    assert "incapacitated" in mind(stare, wait(100)).bo["conditions"]
    for end in (step("end-effect", targets=["Ada"], effect="sustaining"), harm(40, on="Ada"), step("leave", "Ada")):
        after = {each["name"]: each for each in mind(stare, end, step("join", fighters=[SPARE])).raw["fighters"]}
        assert (effects(after["Bo"]), "incapacitated" in after["Bo"]["conditions"]) == ([], False)


def test_static_jams_all_but_a_touch():
    static = use("static", on="Ada")
    assert mind(static, use()).needed["attack"] == 30
    assert mind(static, use(touch=True)).needed["attack"] == 80


def test_a_push_hurts_and_feeds_the_infection_twice():
    pushed = use(dice={"backlash": 4}, push="power")
    done = mind(pushed)
    assert (done.needed["defense"], done.ada["damage"], done.ada["infection"]) == (23, 4, 32)
    spared = mind(pushed | {"moxie": 1}, ada={"pools": {"moxie": 1}})
    assert (spared.ada["damage"], spared.ada["pools"]) == (0, {"moxie": 0})


def test_a_critical_failure_hurts_and_a_critical_defense_locks_the_async_out():
    assert mind(use(dice={"attack": 88, "backlash": 3})).ada["damage"] == 3
    resisted = use(dice={"defense": 11})
    with refused("Ada.*Bo"):
        mind(resisted, use())
    assert mind(resisted, step("recharge", "Ada", length="long"), use()).hit


def test_an_influence_effect_is_rolled_and_named_and_its_damage_applied():
    def flare(die, **ada):
        return mind(use(dice={"infection": 20, "influence": die, "backlash": 5, "chance": 2}), ada=ada)

    assert flare(1).ada["damage"] == 5
    assert "Enhanced Behavior: Aggression (level 1)" in flare(2, strain="beast").log
    assert "Motivation: +Hoard" in flare(4, strain="architect").log


def test_a_moxie_point_spares_the_infection_test():
    done = mind(use(dice={"infection": 1, "influence": 1}, moxie=1), ada={"pools": {"moxie": 1}})
    assert (done.ada["damage"], done.ada["infection"]) == (0, 26)


def test_psi_chi_doubles_from_thirty_three():
    tough = {"ware": [*ASYNC["ware"], "high-pain-threshold"], "wounds": 2}
    assert mind(attack(), ada=tough | {"infection": 32}).needed["attack"] == 50
    assert mind(attack(), ada=tough | {"infection": 33}).needed["attack"] == 60
    assert mind(use("high-pain-threshold", on="Ada"), attack(), ada=tough).needed["attack"] == 60


def test_figures_that_have_the_doubling_already_do_not_get_it_again():
    given = {"ware": ["psi", "somatic-control"], "pools": {"vigor": 3}, "infection": 40, "chi_doubled": True}
    assert play(END_TURN, ada=given).ada["pools"] == {"vigor": 3}
    assert play(step("recharge", "Ada", length="long"), ada=given).ada["pools"] == {"vigor": 2}


def test_a_free_push_takes_sixty_six_and_costs_nothing():
    with refused("66"):
        mind(use(free_push="power"), ada={"infection": 65})
    done = mind(use(free_push="power"), ada={"infection": 66})
    assert (done.needed["defense"], done.ada["damage"], done.ada["infection"]) == (23, 0, 72)


@pytest.mark.parametrize(
    ("length", "lasting", "rating"), [("short", [], 35), ("long", [], 20), ("long", ["motivation"], 45)]
)
def test_a_recharge_eases_the_infection_unless_an_influence_lasts(length, lasting, rating):
    done = mind(step("recharge", "Ada", length=length), ada={"infection": 45, "effects": lasting})
    assert done.ada["infection"] == rating


def test_guarding_ones_mind_gives_thirty():
    assert mind(step("guard-mind", "Bo"), use()).needed["defense"] == 75


def test_an_exsurgent_has_its_sleights_and_pays_threat_for_a_push():
    fighters = [{"template": "worm", "name": "Ada"}, {"name": "Bo", "durability": 40}]
    result = resolve({"fighters": fighters, "steps": [use(dice={"infection": 1}, push="power")]})
    worm = result["fighters"][0]
    assert result["steps"][0]["results"][0]["needed"].items() >= {"attack": 70, "defense": 23}.items()
    assert (worm["damage"], worm["pools"], effects(worm)) == (0, {"threat": 2}, [])


def test_a_push_for_effect_doubles_pain_and_static():
    assert mind(use("pain", push="effect"), attack(by="Bo", on="Ada"), bo={"melee": 60}).needed["attack"] == 20
    jammer = ASYNC | {"effects": [{"id": "static", "level": 2}]}
    assert mind(use(), cy=jammer).needed["attack"] == 10


def test_only_a_temporary_sleight_is_pushed_for_duration():
    with refused("push.*instant"):
        mind(use(push="duration"))


def test_a_touch_by_someone_who_is_not_there_is_refused():
    with refused("Nobody"):
        mind(use(reach_out=True) | {"by": "Nobody"})


def test_a_touch_from_afar_is_a_charge():
    touch, _ = mind(use(reach_out=True), ada={"at": [0, 0]}, bo={"at": [15, 0]}).results
    assert touch["needed"]["attack"] == 70


def test_inhibitor_hinders_an_async_or_takes_all_their_psi():
    def dose(roll):
        return step("effect", targets=["Ada"], effect="inhibitor", dice={"effect": roll})

    assert mind(dose(40), use()).needed["attack"] == 40
    with refused("Inhibitor"):
        mind(dose(41), use())
    tough = {"ware": ["psi", "high-pain-threshold"], "wounds": 1}
    assert [mind(dose(roll), attack(), ada=tough).needed["attack"] for roll in (1, 98)] == [60, 50]
    assert mind(dose(41), step("rest", hours=6), use()).needed["attack"] == 70


def test_a_rest_ends_a_sustained_sleight():
    done = mind(use("browse-thoughts"), step("rest", hours=1))
    assert effects(done.ada) == effects(done.bo) == []


def test_a_new_name_shows_on_whoever_sustains_a_sleight_on_them():
    done = mind(use("browse-thoughts"), step("correct", "Bo", set={"name": "Bob"}))
    assert [each["name"] for each in done.ada["effects"]] == ["Sustaining Browse Thoughts on Bob"]
