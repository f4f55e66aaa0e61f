"""What the GM calls for: tests, stress, an ambush, effects and time, and the powers of threats."""

import pytest
from playwright.sync_api import expect

from tests.browser.horrors import HORRORS, TEAM, meet_the_horrors
from tests.browser.test_saving import with_fight


@pytest.fixture
def horrors(returning_gm, host):
    meet_the_horrors(returning_gm, host)
    yield returning_gm
    assert returning_gm.faults == []


def from_the_menu(gm, *names):
    gm.tap("Menu")
    gm.choose(*names)


def rollers(gm):
    return gm.dialog.locator(".victims tbody tr")


def roll_call(gm):
    return gm.dialog.locator(".roll-call-line")


def needs_no_scrolling(gm):
    return gm.dialog.locator(".scroll").evaluate("box => box.scrollHeight <= box.clientHeight")


def end_the_turn(gm):
    from_the_menu(gm, "End the turn")
    if gm.dialog.count():
        gm.close()


def test_a_side_rolls_a_test_on_one_sheet_with_a_line_each(horrors):
    gm = horrors
    from_the_menu(gm, "Test…")
    expect(rollers(gm)).to_have_count(3)
    expect(rollers(gm).nth(1).locator("th, td")).to_have_text(["Bo", "40", "−10", "30"])
    expect(gm.dialog.locator(".test-card")).to_have_count(0)
    gm.choose("Enter dice")
    gm.key_in("Ada’s test", "45")
    gm.reload()
    gm.key_in("Bo’s test", "31")
    gm.key_in("Cy’s test", "22")
    expect(roll_call(gm).locator(".rolled")).to_have_text(["45 against 60", "31 against 30", "22 against 50"])
    expect(roll_call(gm).locator(".verdict")).to_have_text(["Success", "Failure", "Success"])
    expect(roll_call(gm).last).to_contain_text("critical")
    assert needs_no_scrolling(gm)


def test_a_selection_or_one_fighter_rolls_any_skill(horrors):
    gm = horrors
    from_the_menu(gm, "Test…", "Exsurgents", "Jelly", "Ada", "SOM check")
    expect(rollers(gm).locator("th")).to_have_text(["Troll", "Ada"])
    gm.close()
    gm.more("Bo", "Test…")
    expect(gm.title).to_have_text("A test for Bo")
    gm.look_up("Another test", "Guns")
    expect(gm.needs()).to_have_text(["50"])
    gm.choose("Enter dice")
    gm.key_in("Bo’s test", "12")
    expect(gm.line).to_have_text("Bo succeeds.")


def test_one_tap_on_a_threats_card_rolls_its_stress_for_the_other_side(horrors):
    gm = horrors
    gm.select("Troll")
    gm.tap("More")
    expect(gm.dialog.locator(".menu-item").first).to_contain_text("SV 1d10")
    gm.choose("Roll its stress")
    expect(gm.title).to_have_text("Stress for Ada, Bo and Cy")
    expect(roll_call(gm).locator(".name")).to_have_text(["Ada", "Bo", "Cy"])


def test_the_dead_are_not_told_as_coping(returning_gm, host):
    gm = returning_gm
    meet_the_horrors(gm, host, {"name": "Di", "side": "Team", "durability": 30, "conditions": ["dead"]})
    from_the_menu(gm, "Stress…", "Di", "Roll")
    expect(roll_call(gm).last.locator(".verdict")).to_have_text("Dead")
    expect(roll_call(gm).last).not_to_contain_text("copes")


def test_moxie_ignores_a_trauma(horrors):
    gm = horrors
    gm.more("Ada", "Stress…")
    gm.choose("1d10", "Enter dice")
    gm.key_in("Ada’s WIL check", "50")
    gm.key_in("Ada’s stress", 7)
    gm.key_in("Ada’s check after the trauma", "01")
    gm.choose("Done")
    expect(gm.row("Ada")).to_contain_text("1 trauma")
    gm.more("Ada", "Test…")
    expect(gm.needs()).to_have_text(["50"])
    gm.close()
    gm.more("Ada", "Ignore a trauma")
    expect(gm.page.locator("#announcer")).to_contain_text("Moxie")
    if gm.dialog.count():
        gm.close()
    gm.more("Ada", "Test…")
    expect(gm.needs()).to_have_text(["60"])


def test_an_ambush_takes_at_most_four_taps(horrors):
    gm = horrors
    from_the_menu(gm, "Ambush…", "Exsurgents", "Roll")
    assert gm.taps <= 4
    expect(roll_call(gm).locator(".name")).to_have_text(["Troll", "Jelly"])
    gm.close()
    expect(gm.page.locator(".fighter .initiative")).to_have_count(5)


def test_a_result_passes_the_turn_on_only_once_the_go_is_spent(horrors):
    gm = horrors
    from_the_menu(gm, "Ambush…", "Enter dice")
    gm.key_in("Jelly’s Infiltrate", "55")
    for name in ("Ada", "Bo", "Cy"):
        gm.key_in(f"{name}’s Perceive", "98")
    gm.choose("Roll the rest")
    expect(gm.dialog.locator(".button.primary")).to_have_text("Done")
    gm.choose("Done")
    expect(gm.row("Bo")).to_contain_text("surprised · this turn")
    # The dice decide which of the two horrors is up, and so whether this is a blow or a shot.
    gm.touch(gm.page.locator("#fight .action-bar .primary"))
    gm.choose("Ada", "Roll")
    expect(gm.button("Next", gm.dialog)).to_be_visible()


def test_an_ambush_with_typed_dice_surprises_those_who_lose(horrors):
    gm = horrors
    from_the_menu(gm, "Ambush…", "Enter dice")
    gm.key_in("Jelly’s Infiltrate", "25")
    for name, roll in (("Ada", "38"), ("Bo", "70"), ("Cy", "12")):
        gm.key_in(f"{name}’s Perceive", roll)
    gm.choose("Roll the rest")
    expect(roll_call(gm).locator(".verdict")).to_have_text(["Alert", "Surprised", "Surprised"])
    expect(gm.dialog.locator(".die")).to_contain_text("25 against 60")
    gm.close()
    expect(gm.row("Bo")).to_contain_text("surprised")
    expect(gm.row("Ada")).not_to_contain_text("surprised")
    gm.tap("Undo")
    expect(gm.row("Bo")).not_to_contain_text("surprised")


def test_an_effect_of_ones_own_is_on_the_row_and_runs_by_itself(horrors):
    gm = horrors
    gm.more("Ada", "Add an effect…")
    gm.fill(Or_one_of_your_own="<b>Acid", Damage_a_turn="1d6", Turns=5)
    gm.choose("Add")
    assert gm.taps == 3
    gm.reload()
    if gm.dialog.count():
        gm.close()
    expect(gm.row("Ada")).to_contain_text("<b>Acid · 5 turns")
    end_the_turn(gm)
    expect(gm.row("Ada")).to_contain_text("<b>Acid · 4 turns")
    assert 1 <= int(gm.row("Ada").locator(".figures b").inner_text()) <= 6
    from_the_menu(gm, "Skip time…", "Roll", "Done")
    expect(gm.row("Ada")).not_to_contain_text("Acid")
    assert 5 <= int(gm.row("Ada").locator(".figures b").inner_text()) <= 30


def test_an_effect_says_what_is_wrong_with_it(horrors):
    gm = horrors
    gm.more("Ada", "Add an effect…")
    gm.choose("Add")
    expect(gm.dialog.get_by_role("alert")).to_have_text("Choose an effect, or name one.")
    gm.fill(Or_one_of_your_own="Acid", Turns="five")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("The “Turns” field must")


def test_skipping_an_hour_ends_a_dose_of_twitch(horrors):
    gm = horrors
    gm.more("Ada", "Add an effect…")
    gm.unfold("More options")
    gm.choose("Twitch", "Add", "Done")
    expect(gm.row("Ada")).to_contain_text("Twitch")
    from_the_menu(gm, "Skip time…", "An hour")
    expect(gm.dialog).to_contain_text("Ada: Twitch")
    gm.choose("Roll")
    expect(gm.dialog).to_contain_text("Twitch")
    gm.close()
    expect(gm.row("Ada")).not_to_contain_text("Twitch")
    expect(gm.page.locator("h1")).to_have_text("Turn 1201")


def test_a_fight_with_a_troll_and_a_jelly_leaves_nothing_on_paper(horrors):
    gm = horrors
    gm.more("Troll", "Grapple")
    gm.choose("Enter dice")
    gm.key_in("Troll’s attack", "45")
    gm.key_in("Ada’s defense", "98")
    gm.close()
    gm.more("Jelly", "Shoot")
    gm.choose("Cy", "Concentrated Spit", "Enter dice")
    gm.key_in("Jelly’s attack", "12")
    gm.key_in("Cy’s defense", "98")
    gm.close()
    expect(gm.row("Cy")).to_contain_text("Corrosion")
    end_the_turn(gm)
    gm.select("Troll")
    gm.tap("Keep hold")
    gm.choose("Fractal Gouge")
    expect(gm.dialog).to_contain_text("This attack keeps the hold on Ada.")
    gm.choose("Enter dice")
    gm.key_in("Troll’s attack", "12")
    gm.key_in("Troll’s damage", 4)
    expect(gm.dialog).not_to_contain_text("erodes-armor")
    gm.close()
    end_the_turn(gm)
    gm.reload()
    for left in ("held by Troll", "Infected", "armor 0/0"):
        expect(gm.row("Ada")).to_contain_text(left)
    expect(gm.row("Cy")).to_contain_text("armor")
    from_the_menu(gm, "Next fight")
    gm.touch(gm.dialog.locator("footer .primary"))
    gm.tab("Fight")
    expect(gm.row("Ada")).to_contain_text("Infected")
    expect(gm.row("Ada")).not_to_contain_text("held")


def test_a_power_is_a_chip_only_where_it_fits_and_can_be_paid_for(returning_gm, host):
    gm = returning_gm
    meet_the_horrors(gm, host, {"template": "predator", "name": "Predator", "pools": {"threat": 1}})
    gm.more("Ada", "Attack")
    expect(gm.button("Ferocity", gm.dialog)).to_have_count(0)
    gm.close()
    gm.more("Jelly", "Shoot")
    gm.choose("Concentrated Spit", "Tongue")
    expect(gm.button("Concentrated Spit", gm.dialog)).to_have_count(0)
    expect(gm.button("Roll", gm.dialog)).to_be_enabled()
    gm.close()
    gm.more("Predator", "Attack")
    gm.choose("Ferocity")
    expect(gm.dialog.locator(".damage-line")).to_contain_text("+1d10 Ferocity")
    gm.choose("Roll", "Done")
    gm.more("Predator", "Attack")
    expect(gm.button("Ferocity", gm.dialog)).to_have_count(0)


def test_the_head_can_be_aimed_at_only_under_a_helmet(horrors):
    gm = horrors
    gm.more("Troll", "Attack")
    gm.unfold("More options")
    gm.choose("Specific target")
    expect(gm.button("The head", gm.dialog)).to_have_count(0)
    gm.choose("Cy", under="Target")
    gm.choose("The head")
    expect(gm.dialog.locator(".damage-line")).to_contain_text("against 6 armor (10 on a superior)")
    gm.choose("Enter dice")
    gm.key_in("Troll’s attack", "45")
    gm.key_in("Cy’s defense", "98")
    gm.key_in("Troll’s damage", 15)
    # The helmet stops 10, where the body's armor would stop 6.
    expect(gm.line).to_contain_text("for 5 damage")


def test_a_suit_takes_a_blow_aimed_at_it_and_keeps_the_dent(returning_gm, host):
    gm = returning_gm
    meet_the_horrors(gm, host, TEAM[2] | {"name": "Di", "worn": ["helmet", "exowalker-frame"]})
    gm.more("Troll", "Attack")
    gm.choose("Di", under="Target")
    gm.unfold("More options")
    gm.choose("Specific target", "The head", "The suit")
    expect(gm.button("The head", gm.dialog)).to_have_attribute("aria-pressed", "false")
    gm.choose("Enter dice")
    gm.key_in("Troll’s attack", "45")
    gm.key_in("Di’s defense", "98")
    gm.key_in("Troll’s damage", 9)
    expect(gm.line).to_contain_text("Di’s Exowalker Frame takes 7 (7 of 20)")
    gm.close()
    gm.reload()
    expect(gm.row("Di")).to_contain_text("suit 7/20")
    expect(gm.row("Di").locator(".figures b")).to_have_text("0")
    gm.tap("Undo")
    expect(gm.row("Di")).not_to_contain_text("suit 7")


def test_a_warbots_shield_is_switched_on_from_its_menu_for_one_turn(returning_gm, host):
    gm = returning_gm
    meet_the_horrors(gm, host, {"template": "warbot", "name": "Warbot"})
    gm.more("Warbot", "Shockwave Shield")
    expect(gm.row("Warbot")).to_contain_text("Shield up")
    if gm.dialog.count():
        gm.close()
    end_the_turn(gm)
    expect(gm.row("Warbot")).not_to_contain_text("Shield up")


def test_only_a_large_attacker_with_a_weapon_in_hand_can_find_it_undersized(returning_gm, host):
    gm = returning_gm
    with_fight(gm, host, {"fighters": [TEAM[0], TEAM[0] | {"name": "Giant", "size": "large", "side": "Foes"}]})
    for name, offered in (("Ada", 0), ("Giant", 1)):
        gm.more(name, "Attack")
        gm.unfold("More options")
        expect(gm.button("Undersized weapon", gm.dialog)).to_have_count(offered)
        if not offered:
            gm.close()
    gm.choose("Undersized weapon")
    expect(gm.dialog.locator(".test-card").first).to_contain_text("Undersized weapon −20")
    gm.choose("Unarmed")
    expect(gm.dialog).not_to_contain_text("Undersized")


def test_first_aid_starts_on_the_worst_hurt_ally(horrors):
    gm = horrors
    gm.more("Ada", "First aid")
    expect(gm.button("Bo", gm.dialog)).to_have_attribute("aria-pressed", "true")
    gm.fill(**{"Medicine: Paramedic": 70})
    gm.choose("Enter dice")
    gm.key_in("Ada’s first aid", "12")
    gm.choose("Roll the rest")
    expect(gm.line).to_contain_text("Ada patches Bo up")


def test_someone_helpless_is_finished_off(returning_gm, host):
    gm = returning_gm
    with_fight(gm, host, {"fighters": [*TEAM, HORRORS[0], HORRORS[1] | {"conditions": ["unconscious"]}]})
    gm.more("Ada", "Finish off")
    expect(gm.title).to_have_text("Ada finishes off Jelly")
    gm.choose("Enter dice")
    gm.key_in("Ada’s attack", "12")
    gm.close()
    expect(gm.row("Jelly")).to_contain_text("dead")


def test_a_power_that_is_an_action_has_its_form(returning_gm, host):
    gm = returning_gm
    meet_the_horrors(gm, host, {"template": "wastewalker", "name": "Walker"})
    gm.more("Walker", "Infectious Mask")
    expect(gm.dialog).to_contain_text("Whoever touches its mask is infected.")
    gm.choose("Cy", "Apply", "Done")
    expect(gm.row("Cy")).to_contain_text("Infected")
