"""The book's threats have the book's figures, and their ware counts once."""

import pytest

from pyengine import resolve
from pyengine.book.threats import GUN_ROWS, THREATS
from pyengine.rules.misfits import misfits
from pyengine.state.fighter import fighter
from tests.rules.fights import END_TURN, HIT, attack, grapple, play, refused, step, swing

# COG, INT and Perceive, without a bonus for any one sense.
MINDS = {
    "iktomi-kumobot": (15, 10, 40),
    "limbwalker": (10, 10, 20),
    "neurode": (30, 20, 90),
    "predator": (15, 20, 60),
    "creeper": (30, 20, 50),
    "fractal-troll": (10, 20, 60),
    "jelly": (20, 20, 60),
    "mimic-jelly": (20, 20, 60),
    "shifter": (20, 20, 50),
    "skrik": (5, 15, 40),
    "skrik-swarm": (5, 15, 40),
    "snapper": (15, 15, 40),
    "snapper-pair": (15, 15, 40),
    "snapper-cluster": (15, 15, 40),
    "wastewalker": (15, 15, 50),
    "whipper": (15, 20, 50),
    "worm": (15, 20, 60),
    "factor-ambassador": (15, 20, 50),
    "factor-guardian": (15, 15, 50),
    "embedded-ozma-agent": (20, 15, 65),
    "fractal": (30, 30, 60),
    "headhunter": (15, 20, 50),
    "puppet": (20, 15, 40),
    "self-replicating-nanoswarm": (25, 20, 50),
    "warbot": (15, 15, 50),
    "dino-pet": (5, 10, 30),
    "pollinator-swarm": (1, 15, 30),
    "squidling": (1, 10, 20),
    "guard-dog": (5, 15, 40),
    "police-baboon": (5, 15, 40),
    "rust-hound": (5, 15, 50),
    "smart-hawk": (5, 15, 50),
    "smart-monkey": (5, 15, 40),
    "smart-raccoon": (5, 15, 40),
    "swarm-cat": (5, 15, 40),
    "clown-sprite": (5, 15, 40),
    "hexanewt": (5, 15, 60),
    "guardian-angel": (10, 10, 40),
    "sentry": (10, 10, 40),
    "retriever": (10, 10, 40),
    "spider-hand": (10, 10, 40),
    "dwarf": (10, 10, 40),
    "lockbot": (10, 10, 40),
}
ROBOTS = [name for name, each in THREATS.items() if each.group == "Robot"]
SUITS = [name for name, each in THREATS.items() if each.group == "Suit"]
OURS = [name for name, each in THREATS.items() if each.ours]
# What the book suggests for each level: the best skill, Durability and the Threat pool.
LEVELS = {
    "yellow": ((40, 40), (10, 25), (0, 1)),
    "orange": ((40, 60), (30, 50), (1, 3)),
    "red": ((40, 80), (50, 100), (3, 6)),
}
DAZZLER = {"id": "piston-spike", "grenade": "dazzler"}


def built(name):
    return fighter(THREATS[name].fighter)


def playing(name, role):
    """The threat under an ordinary fighter's name."""
    return THREATS[name].fighter | {"name": role}


@pytest.mark.parametrize("name", [name for name in THREATS if name not in OURS + SUITS])
def test_a_threat_has_the_books_cog_int_and_perceive(name):
    threat = built(name)
    assert (threat.sheet.cog, threat.sheet.int, threat.stats.perceive) == MINDS[name]


@pytest.mark.parametrize("name", ROBOTS)
def test_a_robot_has_a_standard_ais_aptitudes_and_fray(name):
    stats = built(name).stats
    assert (set(stats.checks.values()), stats.initiative, stats.fray) == ({30}, 4, 30)


@pytest.mark.parametrize(
    ("name", "pools"),
    [
        ("neurode", {"insight": 8, "moxie": 3, "flex": 2}),
        ("creeper", {"insight": 8, "vigor": 5, "flex": 3}),
        ("fractal", {"insight": 3, "vigor": 3, "flex": 5}),
        ("self-replicating-nanoswarm", {"insight": 6, "vigor": 4, "flex": 3}),
    ],
)
def test_a_major_threat_has_all_of_its_pools(name, pools):
    assert built(name).stats.pool_max == pools


@pytest.mark.parametrize(("name", "roll", "hit"), [("neurode", 89, True), ("limbwalker", 21, False)])
def test_a_blinded_threat_finds_its_target_with_its_own_perceive(name, roll, hit):
    blinded = playing(name, "Ada") | {"conditions": ["blinded"]}
    assert play(attack(HIT | {"perceive": roll, "blind_miss": 1}), ada=blinded).hit is hit


@pytest.mark.parametrize(("name", "blinded"), [("warbot", False), ("sentry", False), ("retriever", True)])
def test_a_dazzler_blinds_only_a_threat_without_anti_glare(name, blinded):
    result = swing(DAZZLER, HIT | {"damage": 2, "blinding": 90}, bo=playing(name, "Bo"))
    assert ("blinded" in result.bo["conditions"]) is blinded


@pytest.mark.parametrize(
    ("name", "weapon", "printed", "unarmed"),
    [
        ("predator", "Spurs", "3d6+3", "3d6"),
        ("shifter", "Blade", "2d10+1d6", "3d6"),
        ("snapper", "Pincers", "2d10+1d6", "3d6"),
        # Eight limbs add 2d6 more.
        ("fractal-troll", "Claws", "3d10", "1d10+4d6"),
        ("iktomi-kumobot", "Claw", "4d6+3", "5d6"),
        ("warbot", "Claws", "3d10+6", "2d10+5d6"),
    ],
)
def test_a_damage_bonus_joins_only_an_attack_that_the_book_does_not_print(name, weapon, printed, unarmed):
    dice = [play(attack(HIT, weapon=each), ada=playing(name, "Ada")).damage_dice for each in (weapon, "unarmed")]
    assert dice == [printed, unarmed]


@pytest.mark.parametrize(("name", "som_check"), [("predator", 95), ("fractal-troll", 100), ("guard-dog", 60)])
def test_muscle_augmentation_adds_nothing_to_a_printed_check(name, som_check):
    assert built(name).stats.checks["som"] == som_check


@pytest.mark.parametrize("name", ["iktomi-kumobot", "warbot"])
def test_pneumatics_count_once_in_athletics(name):
    steps = step("full-defense", "Bo"), attack(defense="athletics")
    assert "defense: Athletics 60," in play(*steps, bo=playing(name, "Bo")).log


def test_the_predator_coats_a_weapon_from_its_gland():
    predator = playing("predator", "Ada") | {"wielding": ["knife"]}
    assert play(step("coat", "Ada", weapon="knife"), ada=predator).ada["wielding"][0]["coating"] == "twitch"


@pytest.mark.parametrize(("name", "needed"), [("hexanewt", 30), ("squidling", 10)])
def test_only_an_amphibian_bites_as_well_underwater(name, needed):
    biter = playing(name, "Ada") | {"size": "medium"}
    assert play(attack(weapon="Bite"), ada=biter, environment="underwater").needed["attack"] == needed


@pytest.mark.parametrize(
    ("name", "gun", "needed", "dice", "modes", "capacity", "reach"),
    [
        ("iktomi-kumobot", "Laser Pulser", 60, "2d10+2", "sa bf fa", 30, 50),
        ("predator", "Railgun Rifle", 60, "2d10+2", "sa bf fa", 91, 150),
        ("shifter", "Shredder", 55, "2d10+6", "sa bf fa", 100, 25),
        ("wastewalker", "Railgun SMG", 80, "2d10", "sa bf fa", 61, 75),
        ("neurode", "Seeker Rifle", 60, "3d10+12", "sa", 12, 75),
        ("factor-ambassador", "Agonizer (Roast)", 40, "2d10", "ss", 15, 20),
        ("factor-guardian", "Laser", 60, "4d10", "sa bf fa", 50, 120),
        ("embedded-ozma-agent", "Agonizer (Roast)", 70, "2d10", "ss", 20, 15),
        ("fractal", "Shredder", 50, "2d10+6", "sa bf fa", None, 25),
        # Its printed skill already allows for the guns being fixed.
        ("warbot", "Laser Cannon", 60, "4d10+4", "sa bf", 200, 300),
        ("warbot", "Seeker Launcher", 60, "6d10+24", "ss", 20, 300),
        ("warbot", "Torch", 60, "4d10", "ss", 100, 25),
    ],
)
def test_a_threat_shoots_as_the_book_has_it(name, gun, needed, dice, modes, capacity, reach):
    shot = play(attack(HIT, do="shoot", weapon=gun), ada=playing(name, "Ada"))
    assert (shot.needed["attack"], shot.damage_dice) == (needed, dice)
    found = next(each for each in built(name).status.ranged if each.name == gun)
    assert (" ".join(found.modes), found.capacity, found.range) == (modes, capacity, reach)


def test_a_jelly_spits_at_range_with_no_rounds_and_no_damage_of_its_own():
    spat = play(attack(HIT, do="shoot", weapon="Spit", meters=30), ada=playing("jelly", "Ada"))
    assert (spat.needed["attack"], spat.hit, spat.bo["damage"]) == (40, True, 0)
    assert [each["id"] for each in spat.bo["effects"]] == ["corrosion"]
    assert "rounds" not in spat.ada["ranged"][0]


def test_a_factors_dust_doses_whoever_breathes_it():
    dusted = play(attack(HIT, do="shoot", weapon="Factor Dust"), ada=playing("factor-guardian", "Ada"))
    assert (dusted.needed["attack"], [each["toxin"] for each in dusted.bo["doses"]]) == (65, ["factor-dust"])


def test_a_wastewalker_throws_its_grenades_with_its_athletics():
    thrown = play(attack(HIT, do="blast", grenade="frag"), ada=playing("wastewalker", "Ada"))
    assert (thrown.needed["attack"], thrown.ada["grenades"]["frag"]) == (60, 1)


@pytest.mark.parametrize(
    ("name", "infiltrate", "free_fall"),
    [("predator", 70, 60), ("headhunter", 70, None), ("skrik", None, 50), ("swarm-cat", 60, 30), ("warbot", 40, None)],
)
def test_a_threat_has_the_books_infiltrate_and_free_fall(name, infiltrate, free_fall):
    skills = built(name).sheet.skills
    assert (skills.get("infiltrate"), skills.get("free-fall")) == (infiltrate, free_fall)


def test_every_gun_belongs_to_a_threat():
    assert {row["threat"] for row in GUN_ROWS} <= set(THREATS)


@pytest.mark.parametrize("name", OURS)
def test_a_template_keeps_to_its_level_and_carries_the_books_gear(name):
    person = built(name)
    best = max(person.sheet.melee, *person.sheet.skills.values())
    figures = (best, person.stats.durability, person.stats.pool_max["threat"])
    assert all(low <= figure <= high for figure, (low, high) in zip(figures, LEVELS[THREATS[name].level], strict=True))
    assert all(each.id for each in (*person.status.wielding, *person.status.weapons, *person.status.ranged))
    assert not list(misfits(person))


def made(name, **given):
    """Ada from a template, in place of her own figures."""
    return dict.fromkeys(("melee", "fray", "durability")) | {"template": name} | given


def test_a_template_supplies_what_is_not_given_and_keeps_its_powers():
    given = {"template": "jelly", "fray": 45, "armor": {"energy": 1}, "ware": ["medichines"]}
    (jelly,) = resolve({"fighters": [given]})["fighters"]
    assert (jelly["name"], jelly["fray"], jelly["armor"]) == ("Jelly", 45, {"energy": 1, "kinetic": 12})
    assert {"medichines", "lubricated"} <= set(jelly["ware"])
    assert resolve({"fighters": [jelly]})["fighters"] == [jelly]
    with refused("template"):
        resolve({"fighters": [{"template": "jello"}]})


@pytest.mark.parametrize(
    ("name", "value", "exempt"),
    [
        ("limbwalker", "1d10/1", True),
        ("predator", "1d6+2", True),
        ("mimic-jelly", "1d10+3", True),
        ("worm", "1d6-2", True),
        ("warbot", "1d10", True),
        ("embedded-ozma-agent", "None", False),
        ("guard-dog", "None", False),
    ],
)
def test_the_stress_that_a_threat_gives_and_takes(name, value, exempt):
    assert (str(built(name).sheet.stress_value), built(name).stats.immune("stress")) == (value, exempt)


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("snapper-pair", (12, 60, 120, "large")),
        ("snapper-cluster", (30, 150, 300, "very-large")),
        ("exowalker-frame", (4, 20, 40, "medium")),
        ("hardsuit", (12, 60, 120, "large")),
        ("atlas-loader", (20, 100, 200, "very-large")),
    ],
)
def test_joined_snappers_and_suits_have_their_own_durability(name, figures):
    stats = built(name).stats
    assert (stats.wound_threshold, stats.durability, stats.death_rating, stats.size.id) == figures


def test_a_troll_gouges_whoever_it_holds_and_keeps_the_hold():
    gouge = attack({"attack": 2, "damage": 4}, weapon="Fractal Gouge")
    steps = grapple({"attack": 40, "defense": 98}, weapon="Grapple"), END_TURN, gouge, END_TURN
    done = play(*steps, ada=made("fractal-troll"), bo={"armor": {"kinetic": 6}})
    assert (done.ada["holding"], done.bo["damage"], done.bo["armor_lost"]) == ("Bo", 4, {"kinetic": 6})
    assert done.bo["effects"] == [{"id": "infected"}]


@pytest.mark.parametrize(("name", "weapon"), [("headhunter", "Behead"), ("self-replicating-nanoswarm", "Stab")])
def test_some_attacks_are_only_for_the_held(name, weapon):
    blow, bo = attack({"attack": 2, "damage": 2}, weapon=weapon), {"armor": {"kinetic": 12}}
    with refused("only for someone whom Ada holds"):
        play(blow, ada=made(name), bo=bo)
    assert play(blow, ada=made(name, holding="Bo"), bo=bo).damage == 2


def test_a_limbwalkers_necrosis_is_2d6():
    needles = attack(HIT | {"damage": 1}, weapon="Needles")
    assert play(needles, step("wait", turns=2, dice={"toxin_damage": 12}), ada=made("limbwalker")).bo["damage"] == 13


def test_a_kumobot_shocks_whoever_hits_it():
    assert "stunned" in play(attack(HIT, by="Bo", on="Ada"), ada=made("iktomi-kumobot")).bo["conditions"]


def test_a_skrik_swarm_needs_no_roll_and_harries():
    done = play(attack({"damage": 9}, weapon="Swarming"), ada=made("skrik-swarm"), bo={"armor": {"kinetic": 8}})
    assert (done.needed, done.damage, done.bo["effects"][0]["id"]) == ({}, 5, "harried")


@pytest.mark.parametrize("gun", ["sprayer", "freezer"])
def test_a_liquid_spray_slides_off_a_jelly(gun):
    bo = {"ranged": [gun], "skills": {"guns": 60}}
    assert play(attack(do="shoot", by="Bo", on="Ada"), ada=made("jelly"), bo=bo).needed["attack"] == 30
