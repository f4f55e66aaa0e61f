"""Armor mods, traits and the powers of threats, on plain fighters who are given them."""

from fractions import Fraction

import pytest

from pyengine import forecast
from pyengine.book.catalogue import ARMOR, BLASTS, DRUG_ROWS, TOXINS, WARE
from pyengine.book.effects import EFFECTS
from pyengine.book.power_table import POWERS
from pyengine.book.sleights import SLEIGHTS
from pyengine.rules.recovery import RATES
from pyengine.rules.triggers import NEEDS, VERBS
from tests.rules.fights import ADA, BO, END_TURN, HIT, attack, grapple, harm, play, refused, step, swing

HOLD = {"attack": 40, "defense": 98}
SHOOTER = {"ranged": ["medium-pistol"], "skills": {"guns": 60}}
THREAT = {"pools": {"threat": 1}}


def limb(*traits, damage="1d10"):
    return {"name": "Limb", "skill": 60, "damage": damage, "traits": list(traits), "printed": True}


def ware(*names):
    return {"ware": list(names)}


def worn(*names):
    return {"worn": list(names)}


def effects(fighter):
    return [each["id"] for each in fighter.get("effects", ())]


# The rules look these up by id, and the rest have no bearing on a fight.
BY_ID = {"anti-glare", "bad-luck", "circadian-regulation", "pain-filter", "psi", "rapid-healing"}
NO_BEARING = {"enhanced-security"}


def test_every_item_does_or_says_something():
    idle = {name for name, item in (WARE | ARMOR).items() if not item.effects and name not in POWERS}
    # A sleight can be used, and a dose is on the row with its note.
    assert idle - {*SLEIGHTS, *DRUG_ROWS, *RATES} == BY_ID | NO_BEARING


def test_every_power_names_what_exists():
    rows = [each for its in POWERS.values() for each in its]
    run = [each for each in rows if each.moment != "option"]
    assert {each.does for each in run} <= {*VERBS, "blast"}
    assert {each.value for each in run if each.does == "blast"} <= set(BLASTS)
    assert {each.needs for each in run if each.moment != "dosed"} <= set(NEEDS)
    assert {each.needs for each in run if each.moment == "dosed"} <= {toxin.type for toxin in TOXINS.values()}
    assert {each.value for each in run if each.does in ("effect", "own-effect", "run")} <= set(EFFECTS)
    assert all(each.text.format(who="", other="").endswith(".") for each in rows if each.does == "say")


@pytest.mark.parametrize(
    ("blow", "ada", "shocked"),
    [
        (attack(HIT), {}, True),
        (attack(HIT, touch_only=True), {}, True),
        (grapple(HIT), {}, True),
        (attack(), {}, False),
        (attack(HIT), {"kind": "synthmorph"}, False),
        (attack(HIT), ware("femtoswarm"), False),
        (attack(HIT, do="shoot"), SHOOTER, False),
        (attack(HIT, weapon="Limb"), {"weapons": [limb("area")]}, False),
    ],
)
def test_offensive_armor_shocks_on_contact(blow, ada, shocked):
    assert ("stunned" in play(blow, ada=ada, bo=worn("offensive")).ada["conditions"]) == shocked


def test_a_shock_from_armor_ends_a_hold_and_the_attacks_that_are_left():
    assert play(grapple(HOLD | {"shock": 98}), bo=worn("offensive")).ada["holding"] is None
    both = attack({"attack": [2, 2], "defense": [98, 98], "shock": [98, 98]}, on=["Bo", "Cy"])
    assert [each["hit"] for each in play(both, bo=worn("offensive")).results] == [True, False]


def test_reactive_armor_goes_off_five_times():
    punches = [attack(HIT | {"damage": 4, "backlash": 2})] * 7
    done = play(*punches, bo=worn("reactive"))
    assert (done.ada["damage"], done.bo["damage"]) == (5 * 2, 5 * (1 + 1) + 2 * 4)
    again = play(*punches[:4], bo=play(*punches[:3], bo=worn("reactive")).bo)
    assert again.bo["damage"] == done.bo["damage"]


def test_reactive_armor_does_not_reach_a_shooter():
    done = play(attack(HIT, do="shoot"), ada=SHOOTER, bo=worn("reactive"))
    assert (done.ada["damage"], done.bo["damage"]) == (0, done.damage + 1)


def test_ablative_armor_loses_one_to_each_hit():
    torch = limb(damage="5") | {"armor": "energy"}
    done = swing(torch, HIT, *[attack(HIT, weapon="Limb")] * 5, bo=worn("ablative"))
    assert [each["results"][0]["damage"] for each in done.raw["steps"]] == [1, 2, 3, 4, 5, 5]


@pytest.mark.parametrize(("traits", "damage"), [(["fire"], 2), ([], 10)])
def test_fireproofing_is_eight_more_against_fire(traits, damage):
    assert play(harm(12, armor="energy", traits=traits), bo=worn("fireproof")).damage == damage


@pytest.mark.parametrize(
    ("armor", "head", "stopped"),
    [(["helmet", "armor-coat"], True, 10), (["helmet", "armor-coat"], False, 8), (["body-armor"], True, 14)],
)
def test_a_helmet_against_a_shot_at_the_head(armor, head, stopped):
    done = swing(limb(damage="20"), HOLD, called_shot="specific-target", head=head, bo=worn(*armor))
    assert done.damage == 20 - stopped


@pytest.mark.parametrize(
    ("bo", "dosed"), [(worn("body-armor"), True), (worn("vacsuit-light"), False), (ware("corrosive-coating"), False)]
)
def test_what_keeps_a_patch_out(bo, dosed):
    assert ("doses" in play(attack(HIT, touch_only=True, patch="twitch"), bo=bo).bo) == dosed


def test_dmso_puts_any_toxin_on_a_patch():
    assert play(attack(HIT, touch_only=True, patch="necrosis"), ada=ware("dmso")).bo["doses"][0]["toxin"] == "necrosis"


def test_a_ballistic_shield_leaves_no_hand_free():
    assert "hands" in swing("knife", ada=worn("ballistic-shield")).raw["warnings"][0]


def test_layers_above_durability_cannot_charge():
    with refused("cannot move"):
        play(attack(charging=True), ada=worn("combat-armor", "armor-vest-heavy") | {"durability": 25})


@pytest.mark.parametrize(
    ("blow", "ada", "bo", "top", "needed"),
    [
        (attack(weapon="Limb"), {"weapons": [limb("liquid")]}, worn("lotus"), {}, (60, 80)),
        (attack(weapon="Limb"), {"weapons": [limb("liquid")]}, ware("corrosive-coating"), {}, (30, 50)),
        (attack(), {}, worn("lotus"), {}, (60, 50)),
        (grapple(), {}, ware("slip"), {}, (30, 50)),
        (attack(perceived=True), {}, worn("invisibility-cloak"), {}, (30, 50)),
        (attack(perceived=True), {}, ware("stealth-coating"), {}, (30, 50)),
        (attack(), {}, ware("vacuum-expansion"), {"environment": "vacuum"}, (70, 60)),
        (attack(), {}, ware("vacuum-expansion"), {}, (60, 50)),
        (attack(), ware("zero-g-nausea"), {}, {"gravity": 0}, (50, 50)),
        (attack(undersized=True), {"size": "large"}, {"size": "large"}, {}, (50, 50)),
        (attack(weapon="ink"), {"morph": "neo-octopus", "skills": {"athletics": 60}}, {}, {"gravity": 0}, (60, 25)),
    ],
)
def test_what_bears_on_an_attack(blow, ada, bo, top, needed):
    assert tuple(play(blow, ada=ada, bo=bo, **top).needed.values()) == needed


def test_ink_needs_water_or_microgravity():
    with refused("only in water"):
        play(attack(weapon="ink"), ada={"morph": "neo-octopus"})


def test_a_magnetic_grip_cancels_a_disarm():
    done = play(attack(HOLD, called_shot="disarm"), bo=ware("magnetic-system") | {"wielding": ["knife"]})
    assert done.needed["disarm"] == 45


@pytest.mark.parametrize(("morph", "needed"), [("splicer", 30), ("bouncer", 40), ("neo-octopus", 30 + 20 + 20)])
def test_limberness_helps_to_break_free(morph, needed):
    done = play(step("break-free", "Bo", using="melee"), ada={"holding": "Bo"}, bo={"morph": morph})
    assert done.needed["attack"] == needed


@pytest.mark.parametrize(
    ("entry", "power", "needed"),
    [
        ("enhanced-behavior-2", "enhanced-behavior", 40),
        ("restricted-behavior-3", "restricted-behavior", 30),
        ("addiction", "addiction", 50),
        ("mrdr", "mrdr", 40),
    ],
)
def test_a_penalty_that_the_gm_switches_on(entry, power, needed):
    assert play(attack(), ada=ware(entry)).needed["attack"] == 60
    assert play(step("switch-on", "Ada", power=power), attack(), ada=ware(entry)).needed["attack"] == needed


@pytest.mark.parametrize(("roll", "conditions"), [(45, []), (46, ["dazed"])])
def test_combat_paralysis_costs_the_action(roll, conditions):
    ada, up = ware("combat-paralysis") | {"initiative": 20}, step("initiative", dice={"effect": roll})
    assert play(up, ada=ada).ada["conditions"] == conditions
    assert play(up, step("end-turn", dice={"effect": 1}), ada=ada).ada["conditions"] == []


@pytest.mark.parametrize(("roll", "muddled"), [(15, False), (16, True)])
def test_the_confused_check_cog_when_they_are_up(roll, muddled):
    done = play(step("initiative", dice={"effect": roll}), ada={"conditions": ["confused"], "initiative": 20})
    assert ("Ada is confused" in done.log) == muddled


def test_energy_efficiency_allows_a_third_short_recharge():
    naps = [step("recharge", "Ada")] * 3
    assert play(*naps, ada=ware("energy-efficiency")).ada["short_recharges"] == 3


@pytest.mark.parametrize(
    ("trait", "armor", "bo", "left"),
    [
        ("infects", 0, {}, ["infected"]),
        ("infects", 20, {}, []),
        ("corrosive", 20, {}, ["corrosion"]),
        ("corrosive", 0, ware("corrosive-coating"), []),
        ("harries", 20, {}, ["harried"]),
    ],
)
def test_what_a_hit_leaves(trait, armor, bo, left):
    assert effects(swing(limb(trait), HIT, bo=bo | {"armor": {"kinetic": armor}}).bo) == left


def test_armor_meets_a_gouge_and_is_then_worn_down_by_it():
    gouges = swing(
        limb("erodes-armor", damage="7"), HIT, *[attack(HIT, weapon="Limb")] * 2, bo={"armor": {"kinetic": 10}}
    )
    assert [each["results"][0]["damage"] for each in gouges.raw["steps"]] == [0, 4, 7]


def test_a_threats_own_attack_keeps_its_hold():
    ada = {"weapons": [limb(), {"name": "Grapple", "skill": 60, "printed": True}]}
    done = play(grapple(HOLD), *[END_TURN, attack({"attack": 2, "damage": 1}, weapon="Limb")] * 3, ada=ada)
    assert (done.ada["holding"], done.needed) == ("Bo", {"attack": 60})


HEADHUNTER = {"weapons": [limb("held-only", "beheads")], "holding": "Bo"}


@pytest.mark.parametrize(("roll", "damage", "dead"), [(40, 10, True), (40, 9, False), (20, 10, False)])
def test_a_beheading_takes_a_superior_and_a_wound(roll, damage, dead):
    done = play(attack({"attack": roll, "damage": damage}, weapon="Limb"), ada=HEADHUNTER)
    assert (done.damage_dice, "dead" in done.bo["conditions"]) == ("1d10", dead)


def test_a_beheading_is_only_for_the_held():
    with refused("only for someone whom Ada holds"):
        play(attack(weapon="Limb", on="Cy"), ada=HEADHUNTER)


def test_converted_matter_adds_to_durability():
    ada = swing(limb("converts"), HIT | {"damage": 7}, bo={"armor": {"kinetic": 2}}).ada
    assert (ada["durability"], ada["death_rating"]) == (35 + 5, 53 + 5)


@pytest.mark.parametrize(("power", "dice", "left"), [("ferocity", "2d10", 0), ("second-blade", "1d10+1d6", 1)])
def test_a_power_that_adds_dice(power, dice, left):
    done = swing(limb(), HIT, powers=[power], ada=ware(power) | THREAT)
    assert (done.damage_dice, done.ada["pools"]) == (dice, {"threat": left})


def test_a_stretched_slam_takes_two_at_full_skill():
    slam = attack({}, on=["Bo", "Cy"], weapon="Limb", powers=["stretch-slam"])
    done = play(slam, ada=ware("stretch-slam") | THREAT | {"weapons": [limb("knockdown")]})
    assert [each["needed"]["attack"] for each in done.results] == [60, 60]


def test_concentrated_spit_is_told_once():
    done = swing(limb("corrosive", "liquid"), HIT, powers=["concentrated-spit"], ada=ware("concentrated-spit") | THREAT)
    assert (effects(done.bo), done.log.count("acid")) == (["strong-corrosion"], 1)


CLIMB = step("power", "Ada", power="scale-assault", targets=["Bo"], dice=HIT)
SKRIK = ware("scale-assault") | {"size": "small", "skills": {"athletics": 60}}


def test_a_climber_is_hard_to_hit_for_the_one_climbed():
    assert play(CLIMB, ada=SKRIK).needed == {"attack": 60, "defense": 50}
    # A small target, against whom they have Reach.
    assert play(CLIMB, attack(by="Bo", on="Ada"), ada=SKRIK).needed["attack"] == 30 - 10 + 10 - 30
    assert play(CLIMB, attack(by="Cy", on="Ada"), ada=SKRIK).needed["attack"] == 50 - 10 + 10


def test_a_repulsion_wave_floors_some_and_then_shields():
    wave = step("power", "Ada", power="repulsion-wave", targets=["Bo", "Cy"], dice={"knockdown": [98, 1]})
    done = play(wave, attack({"attack": 0, "defense": 98, "damage": 5}, by="Cy", on="Ada"), ada=ware("repulsion-wave"))
    assert (done.bo["conditions"], done.cy["conditions"]) == (["prone"], [])
    assert (done.needed["attack"], done.damage) == (50 - 60, 5)


@pytest.mark.parametrize(
    ("power", "condition", "left"),
    [
        ("infectious-mask", [], ["infected"]),
        ("disabler", ["incapacitated"], ["disabled"]),
        ("cuffband", ["stunned"], []),
    ],
)
def test_a_power_that_is_used_on_someone(power, condition, left):
    bo = play(step("power", "Ada", power=power, targets=["Bo"], dice={"shock": 1}), ada=ware(power)).bo
    assert (bo["conditions"], effects(bo)) == (condition, left)


@pytest.mark.parametrize(("traits", "damage"), [(["area"], 9), ([], 2)])
def test_a_diffuse_body_takes_half_from_an_area(traits, damage):
    bo = ware("diffuse-body") | {"minimum_damage": "all"}
    assert swing(limb(*traits, damage="2d10"), HIT | {"damage": 17}, bo=bo).damage == damage


@pytest.mark.parametrize(("damage", "down"), [(9, False), (10, True)])
def test_a_mook_drops_at_a_wound(damage, down):
    assert ("unconscious" in play(harm(damage), bo={"mook": True}).bo["conditions"]) == down


@pytest.mark.parametrize(
    ("asked", "ada", "bo", "said"),
    [
        (attack(), ware("dominant-limb"), {}, "Ada is using their off limb"),
        (attack(), ware("melee-mastery"), {}, "Ada may flip"),
        (attack(), worn("ballistic-shield"), {}, "both hands"),
        (attack(), ware("sonar") | {"conditions": ["blinded"]}, {}, "Ada’s sonar"),
        (attack(HIT), ware("injectors"), {}, "Ada may dose Bo"),
        (attack(HIT), {}, ware("artful-dodger"), "If Bo used Fray"),
        (attack(HIT), {}, ware("boomscatter"), "Bo may scatter"),
        (attack(HIT), {}, ware("infectious-mask"), "If Ada has touched the mask"),
        (attack(HIT, weapon="club"), {"wielding": ["club"]}, ware("corrosive-coating"), "weapon that touched Bo"),
        (attack(HIT, weapon="Limb"), {"weapons": [limb("soul-drain")]}, {}, "“soul drain”, which is no rule"),
        (attack(HOLD, called_shot="specific-target"), {}, ware("cyberlimb"), "armor 6/4"),
        (attack(HIT, touch_only=True, patch="twitch"), {}, ware("natural-immunity"), "Bo is immune to one"),
        (step("stress", targets=["Bo"], value="1/1"), {}, ware("hardening"), "one kind of stress"),
        (step("initiative"), ware("drug-glands"), {}, "Ada can release one dose"),
    ],
)
def test_what_is_not_applied_is_said(asked, ada, bo, said):
    assert said in play(asked, ada=ada, bo=bo).log


def odds(blow, ada=None, bo=None):
    (found,) = forecast({"fighters": [ADA | (ada or {}), BO | (bo or {})], "steps": [blow]})["results"]
    return {name: Fraction(found[name]) for name in ("hit", "wound", "down", "mean_damage")}


@pytest.mark.parametrize(
    ("keys", "ada", "bo", "like"),
    [
        ({}, {}, {"armor": {"kinetic": 9}, "armor_lost": {"kinetic": 9}}, (limb(), {})),
        ({}, {}, {"effects": [{"name": "Crate", "to_hit": -20}]}, (limb(), {"modifier": -20})),
        ({}, {"effects": ["coughing"]}, {}, (limb(), {"modifier": -20})),
        ({"powers": ["ferocity"]}, ware("ferocity") | THREAT, {}, (limb(damage="2d10"), {})),
    ],
)
def test_the_odds_count_what_changes_a_blow(keys, ada, bo, like):
    weapon, plain_keys = like
    expected = odds(attack({}, weapon="Limb", **plain_keys), {"weapons": [weapon]})
    assert odds(attack({}, weapon="Limb", **keys), {"weapons": [limb()]} | ada, bo) == expected


def test_the_odds_of_a_beheading():
    # Of the rolls up to 60, six are critical and 25 more are superior. A fixed 10 is a wound.
    ada = {"weapons": [limb("held-only", "beheads", damage="10")], "holding": "Bo"}
    assert odds(attack({}, weapon="Limb"), ada)["down"] == Fraction(6 + 25, 100)


def test_the_odds_count_a_mook_and_the_cost_of_reactive_armor():
    against_mook = odds(attack({}), bo={"mook": True})
    assert against_mook["down"] == against_mook["wound"] > 0
    on_the_brink = odds(attack({}), bo=worn("reactive") | {"damage": 49})
    assert on_the_brink["down"] == on_the_brink["hit"]


@pytest.mark.parametrize(
    ("asked", "ada", "bo", "message"),
    [
        (grapple(), {}, ware("lubricated"), "cannot be grappled"),
        (attack(called_shot="disarm"), {}, ware("horde"), "immune to called shots"),
        (attack(powers=["ferocity"]), {}, {}, "does not have Ferocity"),
        (attack(powers=["ferocity"]), ware("ferocity"), {}, "no Threat point"),
        (attack(powers=["stretch-slam"]), ware("stretch-slam") | THREAT, {}, "does not work with"),
        (attack(powers=["flight"]), {}, {}, "powers"),
        (CLIMB, {}, {}, "does not have Scale Assault"),
        (CLIMB, ware("scale-assault"), {}, "only to someone larger"),
        (CLIMB | {"targets": ["Ada"]}, SKRIK, {}, "their own target"),
        (CLIMB | {"targets": ["Bo", "Cy"], "dice": {}}, SKRIK, {}, "exactly one"),
        (step("power", "Ada", power="cuffband", targets=["Bo", "Bo"]), ware("cuffband"), {}, "only once"),
        (step("switch-on", "Ada", power="ferocity"), ware("ferocity"), {}, "not used in this way"),
    ],
)
def test_powers_that_cannot_be_used(asked, ada, bo, message):
    with refused(message):
        play(asked, ada=ada, bo=bo)


def test_a_repulsion_field_may_backfire_at_the_end_of_a_turn():
    def after(die):
        return play(step("end-turn", dice={"chance": die}), ada={"effects": [{"id": "repulsion", "until": 3}]})

    assert (effects(after(2).ada), "10d10" in after(2).log) == (["repulsion"], False)
    assert (effects(after(1).ada), "10d10" in after(1).log) == ([], True)


def test_a_nanoswarm_has_one_fuel_air_blast():
    dice = {"damage": 15, "defense": [98, 1], "knockdown": [98, None], "wound": [1, 1]}
    boom = step("power", "Ada", power="fuel-air-explosive", targets=["Bo", "Cy"], dice=dice)
    swarm = {"template": "self-replicating-nanoswarm", "durability": None}
    done = play(boom, ada=swarm, bo={"armor": {"energy": 10, "kinetic": 0}})
    assert [each["damage"] for each in done.raw["fighters"]] == [0, 15, 10]
    assert (done.bo["conditions"], done.cy["conditions"]) == (["prone"], [])
    with refused("used up"):
        play(boom, boom, ada=swarm)
    with refused("grenade"):
        play(step("blast", grenade="fuel-air", targets=["Bo"]))


def test_a_shockwave_shield_meets_one_blast_once_it_is_switched_on():
    shield, warbot = step("switch-on", "Bo", power="shockwave-shield"), ware("shockwave-shield") | {"durability": 500}
    boom = step("blast", grenade="high-explosive", targets=["Bo"], dice={"damage": 20, "defense": 98})
    shielded, bare = play(shield, boom, bo=warbot), play(boom, bo=warbot)
    assert (shielded.damage, "undo" in shielded.log, bare.damage, "undo" in bare.log) == (10, False, 30, True)
    assert [play(shield, between, boom, bo=warbot).damage for between in (boom, END_TURN)] == [30, 30]
    with refused("used up"):
        play(shield, bo=warbot | {"uses": {"shockwave-shield": 20}})


def test_a_predator_feels_no_pain():
    predator = {"template": "predator", "durability": None}
    assert effects(swing(limb("pain"), HIT, bo=predator).bo) == []


def test_a_shifter_grows_more_blades_and_longer_ones():
    def cut(*powers):
        return play(attack(HIT, weapon="Blade", powers=list(powers)), ada={"template": "shifter"})

    cuts = cut(), cut("second-blade", "third-blade", "long-blade")
    assert [(it.needed["attack"], it.damage_dice) for it in cuts] == [(65, "2d10+1d6"), (75, "2d10+3d6")]
