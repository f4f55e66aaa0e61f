"""What a body makes of harm: swarms, jellies and fractals, coatings, and the ware that keeps someone alive."""

import pytest

from pyengine import import_fighters
from pyengine.state.fighter import fighter
from tests.rules.fights import END_TURN, HIT, attack, grapple, harm, play, refused, step, swing
from tests.rules.firefights import STATIC, blast, firefight, shoot

SWARM = {"morph": "swarmanoid"}
SLIME = {"minimum_damage": "kinetic"}
HOLD = {"attack": 40, "defense": 98}


def threat(name):
    return {"template": name, "melee": None, "fray": None, "durability": None}


def suffering(effect, bo, rolled):
    return play(END_TURN | {"dice": {"effect_damage": rolled}}, bo={"effects": [effect]} | bo).bo["damage"]


@pytest.mark.parametrize(
    ("effect", "bo", "damage"),
    [
        ("burning", SWARM, 6),
        ("strong-corrosion", SWARM, 1),
        ("burning", {"minimum_damage": "all"}, 2),
        ("strong-corrosion", SLIME, 11),
        ("burning", {"effects": ["burning", "repulsion"], "durability": 999}, 11),
    ],
)
def test_lasting_damage_meets_the_body_as_a_blow_does(effect, bo, damage):
    assert suffering(effect, bo, 11) == damage


def test_reactive_armor_is_one_more_blow_to_a_swarm():
    done = play(attack({"backlash": 6}, weapon="swarm"), ada=SWARM, bo={"worn": ["reactive"]})
    assert done.ada["damage"] == 1 + 1


def test_a_fire_goes_out_when_the_air_does():
    done = play(step("set-table", environment="vacuum"), bo={"effects": ["burning"]})
    assert (done.bo["damage"], done.bo.get("effects", [])) == (0, [])
    assert suffering("thermite", {"durability": 999}, 10) == 20


def test_thermite_adds_up_toward_wounds():
    burn = END_TURN | {"dice": {"effect_damage": 3, "wound": 0}}
    bo = play(step("effect", targets=["Bo"], effect="thermite"), burn, burn, burn, bo={"durability": 90}).bo
    assert (bo["damage"], bo["wounds"]) == (39, 39 // 18)


@pytest.mark.parametrize(
    ("weapon", "damage"),
    [
        ("knife", 3),
        ("club", 6),
        ("unarmed", 6),
        ({"name": "Cleaver", "damage": "1d10"}, 1),
        ({"name": "Maul", "damage": "1d10", "traits": ["blunt"]}, 6),
        ({"name": "Shock Baton", "damage": "1d10", "skill": 60, "printed": True}, 6),
    ],
)
def test_a_jelly_takes_the_minimum_from_a_blade_and_all_of_a_club(weapon, damage):
    assert swing(weapon, HIT | {"damage": 6}, bo=SLIME).damage == damage


@pytest.mark.parametrize(
    ("act", "gun", "damage"),
    [
        (shoot, "medium-pistol", 2),
        (shoot, {"name": "Musket", "damage": "2d10"}, 2),
        (shoot, "shredder", 16),
        (blast, [], 16),
    ],
)
def test_a_jelly_takes_the_minimum_from_a_bullet_and_all_of_a_grenade(act, gun, damage):
    assert firefight(act(HIT | {"damage": 10}), gun=gun, bo=SLIME).damage == damage


@pytest.mark.parametrize(("bo", "damage"), [({}, 8 + 12), (SWARM, 1 + 1), ({"minimum_damage": "all"}, 3 + 2)])
def test_a_canister_meets_the_body_too(bo, damage):
    dice = HIT | {"damage": 6, "payload": 12}
    assert swing("wasp-knife", dice, bo=bo, environment="vacuum").damage == damage


def test_a_freezer_hurts_a_swarm_more_each_time_and_does_nothing_to_a_creeper():
    shot = shoot(HIT | {"damage": 10}, meters=12)
    bo = firefight(shot, shot, gun="freezer", bo=SWARM).bo
    assert (bo["damage"], bo["effects"]) == (20, [{"id": "scrambled", "modifier": -20}])
    creeper = firefight(shot, gun="freezer", bo=threat("creeper")).bo
    assert (creeper["damage"], creeper.get("effects", [])) == (0, [])


def test_each_layer_of_foam_takes_its_own_check():
    first, second = (shoot({"attack": roll, "defense": 98, "entangling": 90}, meters=5) for roll in (2, 40))
    tear = step("break-free", "Bo", dice={"attack": 1})
    once, twice = (firefight(first, second, *[tear] * count, gun="freezer") for count in (1, 2))
    assert (once.needed["attack"], once.bo["conditions"]) == (45 - 30 - 10, ["grappled"])
    assert (twice.needed["attack"], twice.bo["conditions"]) == (45 - 30, [])
    assert "still under 1 layer" in once.log
    assert firefight(first, second, step("wait", turns=14_401), gun="freezer").bo["conditions"] == []


@pytest.mark.parametrize(
    ("armor", "rolled", "lost"), [((4, 2), 2, (1, 1)), ((4, 4), 3, (1, 2)), ((9, 1), 6, (5, 1)), ((1, 9), 6, (1, 5))]
)
def test_disassembly_shares_its_loss(armor, rolled, lost):
    bo = {"armor": dict(zip(("energy", "kinetic"), armor, strict=True))}
    done = play(attack(HIT | {"damage": rolled}, weapon="Disassembly"), ada=threat("fractal"), bo=bo)
    assert (done.bo["armor_lost"]["energy"], done.bo["armor_lost"]["kinetic"]) == lost


def test_a_minimissile_adds_its_die_to_heap_and_the_books_figure_to_a_static_blast():
    assert firefight(shoot(), gun={"id": "seeker-rifle-minimissiles", "grenade": "heap"}).damage_dice == "4d10+12"
    assert firefight(blast(size="standard"), settings=STATIC).damage == 23 + 5


@pytest.mark.parametrize(
    ("sheet", "rating"),
    [
        ({"morph": "exalt", "ware": ["respirocytes"]}, 53 + 8),
        ({"morph": "splicer", "ware": ["respirocytes", "hardened-skeleton", "brutalitea"]}, 45 + 24),
        ({"morph": "exalt", "ware": ["toughness"]}, 60),
        ({"morph": "synth", "ware": ["hardened-skeleton"]}, 80 + 10),
        ({"durability": 40, "ware": ["hardened-skeleton"]}, 53 + 8),
        ({"durability": 35, "death_rating": 53, "ware": ["brutalitea"], "added": ["brutalitea"]}, 53 + 8),
        ({"durability": 40, "death_rating": 60, "ware": ["hardened-skeleton"]}, 60),
    ],
)
def test_ware_adds_what_it_prints_to_a_death_rating(sheet, rating):
    assert fighter({"name": "Bo"} | sheet).stats.death_rating == rating


@pytest.mark.parametrize(
    ("bo", "before", "asleep"),
    [
        ({"wounds": 4}, [], True),
        ({"wounds": 3}, [], False),
        ({"wounds": 4}, [step("wait", turns=1199)], True),
        ({"wounds": 4}, [step("wait", turns=1200)], False),
        ({"wounds": 4}, [step("wait", turns=600)] * 2, False),
        ({"wounds": 3}, [step("wait", turns=600), harm(10, {"wound": 0}), step("wait", turns=600)], True),
        ({"wounds": 4, "kind": "synthmorph"}, [], False),
    ],
)
def test_medichines_bring_stasis_at_five_wounds_in_an_hour(bo, before, asleep):
    done = play(*before, harm(10, {"wound": 0}), bo={"ware": ["medichines"]} | bo)
    assert ("unconscious" in done.bo["conditions"]) == asleep


@pytest.mark.parametrize(
    ("weapon", "ada", "corrodes"),
    [
        ("unarmed", {}, True),
        ("claws", {}, True),
        ("knife", {}, False),
        ("unarmed", {"ware": ["corrosive-coating"]}, False),
    ],
)
def test_a_jellys_acid_gets_on_whoever_hits_it_with_their_body(weapon, ada, corrodes):
    done = swing(weapon, HIT, ada=ada, bo=threat("jelly"))
    assert [each["id"] for each in done.ada.get("effects", ())] == (["corrosion"] if corrodes else [])


def test_a_jelly_in_vacuum_is_large_in_every_way():
    tongue = attack(HIT, weapon="Tongue")
    done = play(tongue, ada=threat("jelly"), environment="vacuum")
    assert (done.needed["attack"], done.damage_dice) == (40 + 10, "2d10+3")
    engulf = grapple(weapon="Engulf")
    assert play(engulf, ada=threat("jelly"), environment="vacuum").needed["attack"] == 50 + 20


def test_a_nanoswarm_does_nothing_to_a_jelly():
    done = play(attack({}, weapon="Disassembly"), ada=threat("self-replicating-nanoswarm"), bo=threat("jelly"))
    assert (done.bo["damage"], done.bo.get("armor_lost")) == (0, None)


@pytest.mark.parametrize(("size", "hurt"), [("medium", True), ("large", False)])
def test_a_snappers_slam_works_only_up_to_medium_size(size, hurt):
    slam = attack(HIT | {"knockdown": 98}, weapon="Crushing Slam")
    bo = play(slam, ada=threat("snapper-pair"), bo={"size": size, "durability": 500}).bo
    assert (bo["damage"] > 0, "prone" in bo["conditions"]) == (hurt, hurt)


@pytest.mark.parametrize(
    ("name", "weapon", "needed"),
    [
        ("warbot", "Stomp", 50 + 20),
        ("fractal-troll", "Fractal Gouge", 70 + 10),
        ("snapper", "Pincers", 65 + 10),
        ("snapper-pair", "Pincers", 65 + 20),
    ],
)
def test_a_printed_reach_includes_the_creatures_size(name, weapon, needed):
    assert play(attack(weapon=weapon), ada=threat(name)).needed["attack"] == needed


def test_a_club_lengthens_a_large_fighters_reach_even_when_it_is_printed():
    club = {"name": "Club", "skill": 60, "damage": "2d10", "reach": 10, "printed": True}
    assert swing(club, ada={"size": "large"}).needed["attack"] == 60 + 20


def test_a_creeper_has_to_touch_what_it_converts():
    missed = play(attack(weapon="Convert Matter"), ada=threat("creeper"))
    assert (missed.needed["attack"], missed.hit) == (70 + 10, False)


OFFENSIVE = {"worn": ["offensive"]}
HOLDING = {"holding": "Bo"}
SHOCKED = {"shock": 0}


@pytest.mark.parametrize(
    ("act", "ada", "bo", "who"),
    [
        (grapple(HOLD | SHOCKED), OFFENSIVE, {}, "Bo"),
        (grapple(HIT | SHOCKED), OFFENSIVE, {}, "Bo"),
        (attack(HIT | SHOCKED), OFFENSIVE, {}, "Bo"),
        (grapple(HOLD | SHOCKED), {}, OFFENSIVE, "Ada"),
        (step("hold", "Ada", dice=SHOCKED), HOLDING | OFFENSIVE, {}, "Bo"),
        (step("hold", "Ada", move="damage", dice=SHOCKED), HOLDING | OFFENSIVE, {}, "Bo"),
        (step("hold", "Ada", move="move", dice=SHOCKED), HOLDING, OFFENSIVE, "Ada"),
        (step("hold", "Ada", move="damage", dice=SHOCKED), HOLDING, OFFENSIVE, "Ada"),
    ],
)
def test_offensive_armor_shocks_whoever_it_touches_once(act, ada, bo, who):
    done = play(act, ada=ada, bo=bo)
    assert [each["name"] for each in (done.ada, done.bo) if "stunned" in each["conditions"]] == [who]
    assert done.log.count("goes off") == 1


def test_a_factor_from_a_stat_block_makes_its_dust_too():
    block = "Slug\nInitiative: 6 • Fray: 25 • AV: 2/3\nWT: 6 • DUR: 30 • DR: 45\nWare: Poison Gland (Factor Dust Toxin)"
    assert import_fighters(block)[0]["gland"] == "factor-dust"


def test_first_aid_takes_longer_for_each_wound_and_is_not_for_a_shell():
    aid = step("first-aid", "Ada", targets=["Bo"], skill=60)
    done = play(aid, bo={"damage": 20, "wounds": 2})
    assert (done.needed["stabilize"], "takes 30 minutes" in done.log) == (60, True)
    with refused("first aid is for biomorphs"):
        play(aid, bo={"damage": 20, "kind": "synthmorph"})


def test_the_books_threat_from_a_stat_block_fights_like_ours():
    worm = "Worm\nFray: 50\nWT: 7 • DUR: 35 • DR: 53\nPerceive: 50 (60)\nPsi-Chi Sleights: Heightened Awareness"
    warbot = "Warbot\nFray: 50\nWT: 16 • DUR: 80 • DR: 160\nStomp: 50, DV 5d10, Reach (+20)"
    assert import_fighters(worm)[0]["skills"]["perceive"] == 60
    assert import_fighters(warbot)[0]["weapons"][0]["traits"] == ["blunt"]
    snapper = "Snapper\nFray: 40\nWT: 6 • DUR: 30 • DR: 60\nCrushing Slam: 65, DV 4d10\nWare: Enhanced Hearing/Vision"
    (found,) = import_fighters(snapper)
    assert "crushing" in found["weapons"][0]["traits"]
    assert {"enhanced-hearing", "enhanced-vision"} <= set(found["ware"])


@pytest.mark.parametrize("name", ["jelly", "creeper"])
def test_acid_does_nothing_to_what_does_not_corrode(name):
    done = play(step("effect", targets=["Bo"], effect="scrappers-gel"), END_TURN, bo=threat(name))
    assert (done.bo["damage"], "Bo is proof against it" in done.log) == (0, True)


@pytest.mark.parametrize(("bo", "needed"), [({}, 10), ({"ware": ["grin"]}, 20), ({"ware": ["grin"], "wounds": 1}, 10)])
def test_high_gravity_is_ignored_as_wounds_are(bo, needed):
    heavy = step("effect", targets=["Bo"], effect="heavy")
    assert play(heavy, attack(by="Bo", on="Ada"), bo=bo, gravity=1.4).needed["attack"] == needed
