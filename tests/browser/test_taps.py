"""How many taps the commonest tasks take. Keys are not counted, and the tests of rounds count a typed roll as one."""

import re

from playwright.sync_api import expect

from tests.browser.ambush import open_ambush
from tests.browser.skirmish import ARMS, gangers_up, open_skirmish


def type_into(gm, label, text):
    gm.touch(gm.dialog.get_by_label(label, exact=True))
    gm.page.keyboard.type(text)
    gm.settle()


def test_a_burst_at_a_target_in_cover_takes_at_most_six_taps(corridor):
    gm = corridor
    gm.select("Ada")
    gm.taps = 0
    gm.select("Vance")
    gm.tap("Shoot")
    for chip in ("Cy", "Burst +10", "Moderate"):
        expect(gm.button(chip, gm.dialog)).to_be_in_viewport(ratio=1)
        gm.choose(chip)
    gm.choose("Roll")
    expect(gm.dialog.locator("header")).to_contain_text("Vance shoots at Cy")
    expect(gm.dialog.locator(".die").first).to_contain_text("against 50")
    assert gm.taps <= 6


def test_a_grenade_on_three_takes_at_most_ten_taps(corridor):
    gm = corridor
    gm.select("Ada")
    gm.taps = 0
    gm.select("Vance")
    gm.tap("Shoot")
    gm.choose("Frag grenade")
    gm.choose("Cy", "Di", under="Who is near it")
    for name, meters in (("Bo", "1"), ("Cy", "3"), ("Di", "6")):
        type_into(gm, f"{name}, m from it", meters)
    gm.choose("In range", "Enter dice")
    gm.key_in("Vance’s attack", "20")
    for question, digits in (
        ("Bo’s defense", "90"),
        ("The blast’s damage", 20),
        ("Bo’s check against knockdown", "01"),
    ):
        gm.key_in(question, digits)
    for question, digits in (("Cy’s defense", "90"), ("Cy’s check against knockdown", "01"), ("Di’s defense", "90")):
        gm.key_in(question, digits)
    expect(gm.dialog.locator(".meters")).to_have_text(["1 m", "3 m", "6 m"])
    assert gm.taps <= 10


def type_roll(gm, question, digits):
    gm.key_in(question, digits)
    gm.taps += 1


def expect_turn(gm, turn, name):
    expect(gm.page.locator("h1")).to_have_text(f"Turn {turn}")
    expect(gm.page.locator(".fighter.current .name")).to_have_text(name)


def first_round(gm):
    gm.taps = 0
    for button in ("Attack", "Shoot", "Shoot", "Attack", "Attack"):
        gm.tap(button)
        gm.choose("Roll", "Next")
    expect_turn(gm, 2, "Ada")


def test_a_round_of_nine_rolled_by_the_app_takes_at_most_sixteen_taps(gm, host):
    first_round(open_skirmish(gm, host))
    assert gm.taps <= 16


def test_repeating_an_attack_and_passing_the_turn_takes_two_taps(gm, host):
    first_round(open_skirmish(gm, host))
    for following in ("Berk", "Cato", "Dee", "Ganger 1", "Turn 3: Ada"):
        gm.taps = 0
        gm.tap("Again")
        gm.choose(f"Next {following}")
        assert gm.taps == 2
    expect_turn(gm, 3, "Ada")


def test_five_alike_attack_one_target_in_at_most_four_taps_on_one_sheet(gm, host):
    gangers_up(gm, host).taps = 0
    gm.tap("Attack")
    gm.choose("Cato", "Roll")
    expect(gm.title).to_have_text("Ganger 1, 2, 3, 4 and 5 attack Cato")
    expect(gm.dialog.locator(".attack")).to_have_count(5)
    gm.choose("Next")
    expect_turn(gm, 2, "Ada")
    assert gm.taps == 4


def test_a_real_round_of_nine_takes_at_most_forty_five_taps(gm, host):
    """Players type their dice. Every attack of theirs lands, so that each damage roll is asked for."""
    gang = {"fray": 0, "melee": 0}
    open_skirmish(gm, host, players=True, gang=gang, **{"Ganger 5": {"conditions": ["surprised"]}}).taps = 0

    def roll_and_pass(name, damage, total):
        gm.choose("Roll")
        type_roll(gm, f"{name}’s attack", "22")
        type_roll(gm, damage, total)
        gm.choose("Next")

    gm.tap("Attack")
    gm.choose("Charge")
    roll_and_pass("Ada", "Ada’s damage", 12)
    gm.tap("Shoot")
    gm.choose("Burst +10")
    roll_and_pass("Berk", "Berk’s damage", 12)
    gm.tap("Shoot")
    gm.choose("Frag grenade")
    gm.choose("Ganger 2", "Ganger 3", under="Who is near it")
    for name, meters in (("Ganger 2", "2"), ("Ganger 3", "4")):
        type_into(gm, f"{name}, m from it", meters)
    roll_and_pass("Cato", "The blast’s damage", 12)
    gm.tap("Attack")
    gm.choose("Ganger 4")
    roll_and_pass("Dee", "Dee’s damage", 5)
    gm.tap("Attack")
    gm.choose("Spread", "Roll")
    for number, name in enumerate(ARMS, 1):
        question = f"{name}’s defense against Ganger {number}"
        if gm.title.inner_text() == question:
            gm.key_in(question, "44")
        # An attack that fails needs no defense, but the count is for the longest round.
        gm.taps += 1
    gm.choose("Next")
    expect_turn(gm, 2, "Ada")
    assert gm.taps <= 45


def test_four_imported_characters_face_five_gangers_in_at_most_fourteen_taps(gm):
    gm.tap("Add fighters", "Import")
    gm.touch(gm.dialog.get_by_label("Text to import"))
    gm.paste("Name,Melee,Fray,DUR\n" + "".join(f"{name},60,50,35\n" for name in ARMS))
    gm.taps += 1
    gm.choose("Add 4")
    gm.shelf("Threats", "Ganger")
    gm.choose("5", under="How many")
    gm.choose("Add")
    gm.tab("Fight")
    gm.tap("Initiative")
    gm.choose("Roll", "Roll the rest")
    expect(gm.dialog).to_have_count(0)
    expect(gm.page.locator(".fighter .initiative")).to_have_count(9)
    assert gm.taps <= 14
    gm.select("Ganger 3")
    expect(gm.page.locator("#fight .action-bar .primary")).to_contain_text("as a group of 5")


def type_rolls(gm, *rolls):
    for question, digits in rolls:
        type_roll(gm, question, digits)


def charge(gm):
    expect(gm.dialog).to_contain_text("12 m: a charge")
    gm.choose("Roll")
    type_rolls(gm, ("Ada’s attack", "22"), ("Ada’s damage", 12))
    expect(gm.dialog.locator("header")).to_contain_text("charging")


def scattering_grenade(gm):
    gm.choose("Frag grenade")
    expect(gm.dialog.locator(".victims tbody th")).to_have_text(["Ganger 1, 0 m", "Ganger 2, 2 m", "Ganger 3, 2 m"])
    gm.choose("Roll")
    type_rolls(gm, ("Cato’s attack", "72"), ("Cato’s scatter", 1), ("The blast’s damage", 12))
    expect(gm.line).to_contain_text("It comes down 1 m off the mark")
    expect(gm.dialog.locator(".victim .name")).to_have_count(3)


def defend(gm, attacks):
    """An attack that fails needs no defense, but the count is for the longest round."""
    while "defense" in gm.title.inner_text():
        gm.key_in(gm.title.inner_text(), "44")
    gm.taps += attacks


def test_charging_someone_twelve_meters_away_and_passing_the_turn_takes_at_most_five_taps(gm, host):
    open_ambush(gm, host, foes={"fray": 0, "melee": 0}).tap("Attack")
    charge(gm)
    gm.choose("Next")
    expect_turn(gm, 1, "Berk")
    assert gm.taps <= 5


def test_four_gangers_take_cover_and_shoot_at_two_targets_in_at_most_seven_taps(gm, host):
    """The two are the GM's own pick, and not the nearest."""
    unasked = {name: {"own_dice": None} for name in ARMS}
    open_ambush(gm, host, up="Ganger 1", **unasked).tap("Shoot")
    gm.choose("Take cover", "Spread", "Ada", "Dee", "Roll")
    expect(gm.title).to_have_text(re.compile("Ganger 1, 2, 3 and 4 shoot at (Berk and Cato|Cato and Berk)"))
    gm.choose("Next")
    expect_turn(gm, 1, "Stalker")
    expect(gm.page.locator(".fighter .tag", has_text="moderate cover")).to_have_count(4)
    assert gm.taps <= 7


def test_a_grenade_on_three_that_scatters_takes_at_most_seven_taps(gm, host):
    open_ambush(gm, host, up="Cato").tap("Shoot")
    scattering_grenade(gm)
    gm.choose("Next")
    assert gm.taps <= 7


def test_the_first_round_of_an_ambush_takes_at_most_thirty_two_taps(gm, host):
    """Four players type their dice. Every attack of theirs lands, so that each damage roll is asked for."""
    open_ambush(gm, host, foes={"fray": 0, "melee": 0}).tap("Attack")
    charge(gm)
    gm.choose("Shoot as Berk", "Ganger 4", "Burst +10", "Minor", "Roll")
    type_rolls(gm, ("Berk’s attack", "22"), ("Berk’s damage", 12))
    gm.choose("Shoot as Cato")
    scattering_grenade(gm)
    gm.choose("Attack as Dee", "Grapple", "Roll")
    type_roll(gm, "Dee’s attack", "10")
    gm.choose("Shoot as Ganger 1", "Take cover", "Roll")
    defend(gm, 4)
    expect(gm.title).to_have_text("Ganger 1, 2, 3 and 4 shoot at Ada and Dee")
    gm.choose("Attack as Stalker", "Roll")
    defend(gm, 1)
    gm.choose("Next")
    expect_turn(gm, 2, "Ada")
    assert gm.taps <= 32
