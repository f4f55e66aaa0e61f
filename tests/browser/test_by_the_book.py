"""Rules around the melee chapter that a GM meets on the page: clouds, ambushes, foam, aims and what lapses."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_gm_tools import end_the_turn, from_the_menu
from tests.browser.test_saving import with_fight

ADA = {
    "name": "Ada",
    "side": "Team",
    "melee": 60,
    "fray": 50,
    "durability": 100,
    "skills": {"guns": 60, "athletics": 50},
}
BO = {"name": "Bo", "side": "Enemy", "melee": 40, "fray": 50, "durability": 100}


@pytest.fixture
def duel(returning_gm, host):
    def begin(ada=None, bo=None, **top):
        with_fight(returning_gm, host, {"fighters": [ADA | (ada or {}), BO | (bo or {})], **top})
        returning_gm.select("Ada")
        return returning_gm

    yield begin
    assert returning_gm.faults == []


def test_corrections_to_a_scatter_go_when_a_point_makes_the_throw_a_hit(duel):
    gm = duel({"pools": {"vigor": 1}})
    gm.more("Ada", "Throw a grenade")
    gm.fill(**{"Bo, m from it": 9})
    gm.choose("Enter dice")
    for question, keys in (
        ("Ada’s attack", "72"),
        ("Ada’s scatter", 1),
        ("The blast’s damage", 20),
        ("Bo’s defense", "90"),
    ):
        gm.key_in(question, keys)
    gm.choose(*["Move Bo nearer"] * 3)
    expect(gm.dialog.locator(".meters")).to_have_text("7 m")
    gm.choose("Flip to 27:")
    expect(gm.dialog.locator(".meters")).to_have_text("9 m")
    expect(gm.line).to_contain_text("Bo is caught for 8 damage")


def test_gas_asks_for_no_dodge_in_the_open_and_bites_in_the_same_turn(duel):
    gm = duel({"grenades": {"gas-smoke": 1}})
    gm.more("Ada", "Throw a grenade")
    gm.pick("Toxin", "CR Gas")
    gm.choose("Enter dice")
    gm.key_in("Ada’s attack", "10")
    expect(gm.line).to_contain_text("Bo is dosed with CR Gas, which starts when turn 1 ends")
    gm.choose("Done")
    end_the_turn(gm)
    expect(gm.row("Bo")).not_to_contain_text("0/100")


def test_an_ambush_counts_camouflage_size_and_senses(duel):
    gm = duel(
        {"ware": ["enhanced-hearing"]}, {"size": "small", "ware": ["chameleon-skin"], "skills": {"infiltrate": 40}}
    )
    from_the_menu(gm, "Ambush…")
    expect(gm.needs()).to_have_text(["50", "10"])
    gm.choose("Still and covered")
    expect(gm.needs()).to_have_text(["70", "10"])


def test_each_watcher_is_shown_the_infiltrate_that_counts_against_them(returning_gm, host):
    gm, hider = returning_gm, BO | {"ware": ["chameleon-skin"], "skills": {"infiltrate": 40}}
    with_fight(gm, host, {"fighters": [ADA | {"ware": ["enhanced-vision"]}, ADA | {"name": "Zed"}, hider]})
    from_the_menu(gm, "Ambush…", "Still and covered")
    expect(gm.dialog.locator(".victims tbody td")).to_have_text(["20", "40", "10", "70"])
    gm.choose("Enter dice")
    gm.key_in("Bo’s Infiltrate", "60")
    gm.choose("Roll the rest")
    expect(gm.dialog.locator(".roll-call-line").last).to_contain_text("Bo’s Infiltrate: 60 against 70, success")


def test_a_perceive_test_asks_for_the_sense_only_where_it_matters(duel):
    gm = duel({"ware": ["enhanced-vision"]})
    from_the_menu(gm, "Test…")
    expect(gm.needs()).to_have_text(["40"])
    gm.choose("Hearing")
    expect(gm.needs()).to_have_text(["30"])
    gm.choose("Athletics")
    expect(gm.needs()).to_have_text(["50"])
    expect(gm.button("Hearing", gm.dialog)).to_have_count(0)


def test_a_seeker_is_aimed_and_the_aim_does_not_outlast_an_hour(duel):
    gm = duel({"ranged": [{"id": "seeker-pistol", "grenade": "frag"}]})
    gm.more("Ada", "Aim")
    gm.choose("Aim")
    expect(gm.row("Ada")).to_contain_text("aiming at Bo")
    gm.tap("Fire")
    expect(gm.needs()).to_have_text(["90"])
    gm.close()
    from_the_menu(gm, "Skip time…", "An hour", "Skip")
    expect(gm.line).to_contain_text("Ada is no longer aiming at Bo.")
    gm.close()
    expect(gm.row("Ada")).not_to_contain_text("aiming")
    gm.tap("Undo")
    expect(gm.row("Ada")).to_contain_text("aiming at Bo")


def test_layers_of_foam_show_on_the_row_and_come_off_one_by_one(duel):
    gm = duel({"conditions": ["grappled"], "effects": [{"id": "entangled", "under": [0]}, "foam"]})
    expect(gm.row("Ada")).to_contain_text("2 layers")
    gm.tap("Break free")
    gm.choose("Enter dice")
    gm.key_in(gm.title.inner_text(), "01")
    expect(gm.line).to_have_text("A layer of the foam breaks. Ada is still under 1 layer.")


def test_sawing_warns_before_the_roll_that_the_hold_will_lapse(duel):
    gm = duel({"wielding": ["vibroblade"], "holding": "Bo", "until": {"holding": 1}})
    gm.more("Ada", "Attack")
    gm.choose("Saw")
    expect(gm.dialog).to_contain_text("does not keep the hold on Bo")


def test_a_second_effect_of_one_name_is_announced(duel):
    gm = duel({"effects": [{"name": "Curse", "modifier": -10}]})
    gm.more("Ada", "Add an effect…")
    gm.fill(Or_one_of_your_own="Curse")
    expect(gm.dialog).to_contain_text("This takes the place of the Curse already on Ada.")


def test_the_table_can_let_any_success_dodge_an_area_attack(duel):
    gm = duel()
    from_the_menu(gm, "Table settings")
    gm.unfold("Rulings and colors")
    gm.choose("A dodge must beat an area attack", "Save")
    gm.more("Ada", "Throw a grenade")
    gm.choose("Enter dice")
    gm.key_in("Ada’s attack", "20")
    gm.key_in("Bo’s defense", "10")
    gm.key_in("The blast’s damage", 4)
    expect(gm.line).to_have_text("Bo dodges, but takes 5 damage.")
