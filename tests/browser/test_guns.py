"""Shots and blasts, through the page."""

import re

from playwright.sync_api import expect

from tests.browser.firefight import ADA, GUARDS, VANCE
from tests.browser.test_saving import with_fight
from tests.browser.test_whole_fight import typed


def chosen(gm):
    return gm.dialog.locator("[aria-pressed=true]:visible")


def main_button(gm):
    return gm.page.locator("#fight .action-bar .primary")


def end_turn(gm):
    gm.tap("Menu")
    gm.choose("End the turn")


def grenade_on_three(gm):
    gm.more("Vance", "Throw a grenade")
    gm.choose("Cy", "Di", under="Who is near it")
    gm.fill(**{"Cy, m from it": 6, "Di, m from it": 30})


def live_frag(gm):
    gm.more("Vance", "Throw a grenade")
    gm.unfold("More options")
    gm.choose("On a timer")
    typed(gm, ("Vance’s attack", "20"))
    gm.choose("Done")
    return gm.page.get_by_role("list", name="Live grenades")


def test_the_big_button_and_the_row_follow_the_best_weapon_and_then_the_last(corridor):
    gm = corridor
    expect(gm.row("Vance")).to_contain_text("Assault Rifle 46/46")
    expect(main_button(gm)).to_contain_text("Shoot")
    gm.select("Ada")
    gm.tap("Attack")
    expect(chosen(gm)).to_contain_text(["Bo", "Diamond Axe"])
    expect(gm.dialog.get_by_role("group", name=re.compile("Mode|Distance|cover"))).to_have_count(0)
    gm.choose("Seeker Rifle")
    # It opens where this seeker can fire.
    expect(chosen(gm)).to_contain_text(["Seeker Rifle", "In range"])
    expect(gm.button("Close 10 m", gm.dialog)).to_be_disabled()
    gm.choose("Roll", "Done")
    expect(main_button(gm)).to_contain_text("Fire")
    expect(gm.row("Ada")).to_contain_text("Seeker Rifle 11/12")
    gm.tap("Undo")
    expect(main_button(gm)).to_contain_text("Attack")


def test_a_burst_is_remembered_with_its_distance_and_cover_through_a_rename_and_a_reload(corridor):
    gm = corridor
    gm.tap("Shoot")
    gm.choose("Cy", "Burst +1d10", "In range", "Minor")
    expect(gm.needs()).to_have_text(["40", "25"])
    typed(gm, ("Vance’s attack", "20"))
    gm.reload()
    gm.key_in("Cy’s defense", "90")
    expect(gm.dialog).to_contain_text("Roll 3d10")
    gm.key_in("Vance’s damage", 15)
    expect(gm.line).to_have_text("Vance hits Cy for 12 damage.")
    gm.choose("Done")
    expect(gm.row("Vance")).to_contain_text("43/46")
    expect(gm.row("Cy")).to_contain_text("minor cover")
    gm.more("Cy", "Edit the sheet")
    gm.fill(Name="Cyrus")
    gm.choose("Save")
    gm.reload()
    gm.select("Vance")
    gm.tap("Shoot")
    expect(chosen(gm)).to_contain_text(["Cyrus", "Assault Rifle", "Burst +1d10", "In range", "Minor"])


def test_a_missing_mode_is_not_shown_and_too_few_rounds_or_too_many_targets_are_disabled_with_the_reason(corridor):
    gm = corridor
    gm.tap("Shoot")
    gm.choose("Holdout")
    expect(gm.dialog.get_by_role("group", name="Mode")).not_to_contain_text(re.compile("auto", re.IGNORECASE))
    gm.choose("Burst +10")
    gm.unfold("More options")
    gm.choose("Several targets")
    gm.choose("Cy", under="Targets")
    targets = gm.dialog.get_by_role("group", name="Targets")
    expect(gm.button("Di", targets)).to_be_disabled()
    expect(targets).to_contain_text("Burst takes at most 2 targets.")
    gm.close()
    gm.select("Cy")
    gm.tap("Shoot")
    expect(gm.button("Auto +30", gm.dialog)).to_be_disabled()
    expect(gm.dialog).to_contain_text("That takes 10 rounds, and the Submachine Gun has 3 left.")


def test_an_empty_gun_offers_reload_and_a_load_can_be_changed(corridor):
    gm = corridor
    gm.select("Cy")
    gm.tap("Shoot")
    gm.choose("Burst +10")
    typed(gm, ("Cy’s attack", "95"))
    gm.choose("Done")
    expect(main_button(gm)).to_contain_text("Reload")
    gm.tap("Reload")
    expect(gm.row("Cy")).to_contain_text("31/31")
    gm.more("Di", "Change load")
    expect(gm.button("Zap", gm.dialog)).to_contain_text("half, shock")
    gm.choose("Zap", "Load")
    gm.tap("Shoot")
    expect(chosen(gm)).to_contain_text(["Submachine Gun 31/31 · Zap"])


def test_a_burst_on_two_has_one_roll_one_summary_and_one_offer(corridor):
    gm = corridor
    gm.tap("Shoot")
    gm.choose("Burst +10")
    gm.unfold("More options")
    gm.choose("Several targets")
    gm.choose("Cy", under="Targets")
    expect(gm.needs()).to_have_text(["60"])
    expect(gm.dialog.locator(".victims tbody th")).to_have_text(["Bo", "Cy"])
    typed(gm, ("Vance’s attack", "72"))
    for name in ("Bo", "Cy"):
        gm.touch(gm.dialog.locator(".offer", has_text=f"against {name}, free to look"))
        gm.key_in(f"{name}’s defense", "90")
    expect(gm.dialog.locator(".die")).to_have_count(1)
    expect(gm.line).to_have_text("Vance misses Bo. Vance misses Cy.")
    expect(gm.dialog.locator(".offer")).to_have_text([re.compile(r"Flip to 27: a hit\s+Vance’s attack, 1 Vigor")])
    gm.choose("Flip to 27:")
    gm.key_in("Vance’s damage against Bo", 10)
    gm.key_in("Vance’s damage against Cy", 11)
    expect(gm.line).to_have_text("Vance hits Bo for 7 damage. Vance hits Cy for 8 damage.")
    gm.unfold("Overrule")
    gm.choose("Call it a miss on Cy")
    expect(gm.line).to_have_text("Vance hits Bo for 7 damage. Vance misses Cy.")


def test_in_a_crowd_allies_are_folded_away_until_one_is_the_target(returning_gm, host):
    gm = returning_gm
    with_fight(gm, host, {"fighters": [VANCE, ADA, ADA | {"name": "Eve"}, *GUARDS]})
    gm.tap("Shoot")
    targets = gm.dialog.get_by_role("group", name="Target", exact=True).get_by_role("button")
    expect(targets).to_have_text(["Bo", "Cy", "Di"])
    gm.unfold("More options")
    gm.choose("Eve")
    expect(targets).to_have_text(["Bo", "Cy", "Di", "Eve"])


def test_whoever_has_traded_blows_shoots_in_melee(corridor):
    gm = corridor
    gm.select("Ada")
    gm.tap("Attack")
    typed(gm, ("Ada’s attack", "95"))
    gm.choose("Done")
    gm.select("Bo")
    gm.tap("Shoot")
    expect(chosen(gm)).to_contain_text(["Ada", "Point-blank", "In melee"])
    expect(gm.needs().first).to_have_text("50")
    gm.choose("In melee")
    expect(chosen(gm)).to_contain_text(["Ada", "Close"])
    gm.choose("Point-blank")
    expect(gm.needs().first).to_have_text("60")


def test_aim_cover_and_suppressive_fire(corridor):
    gm = corridor
    gm.more("Bo", "Aim")
    gm.choose("Ada", "Aim")
    gm.more("Bo", "Cover")
    gm.choose("Major", "Save")
    gm.tap("Shoot")
    expect(gm.dialog.locator(".test-card").first).to_contain_text(re.compile(r"From cover\s+−10\s+Aim\s+\+30"))
    gm.close()
    gm.more("Vance", "Suppress")
    typed(gm, ("Vance’s attack", "31"))
    gm.choose("Done")
    expect(gm.row("Vance")).to_contain_text("26/46")
    expect(gm.row("Vance")).to_contain_text("suppressing · rolled 31")
    gm.more("Vance", "Catch in the fire")
    typed(gm, ("Bo’s defense", "90"), ("Vance’s damage", 10))
    expect(gm.line).to_have_text("Vance hits Bo for 7 damage.")
    expect(gm.dialog.locator(".die").first).to_contain_text("Vance 31 rolled earlier")


def test_best_options_goes_from_a_blow_to_a_shot(corridor):
    gm = corridor
    gm.more("Vance", "Attack")
    gm.choose("Best options", "Most damage")
    gm.touch(gm.dialog.locator(".ranking button", has_text="Assault Rifle, burst for damage").first)
    expect(gm.title).to_have_text("Vance shoots")
    expect(chosen(gm)).to_contain_text(["Bo", "Assault Rifle", "Burst +1d10"])


def test_a_grenade_is_one_throw_and_its_victims_can_be_moved(corridor):
    gm = corridor
    grenade_on_three(gm)
    expect(gm.needs()).to_have_text(["50"])
    expect(gm.dialog.locator(".dice-card")).to_have_text("Damage 3d10+6")
    expect(gm.dialog.locator(".victims tbody th")).to_have_text(["Bo", "Cy", "Di"])
    typed(gm, ("Vance’s attack", "20"), ("Bo’s defense", "90"))
    expect(gm.dialog.locator(".so-far")).to_have_text("Bo is caught.")
    gm.key_in("The blast’s damage", 14)
    gm.key_in("Bo’s check against knockdown", "01")
    gm.key_in("Cy’s defense", "90")
    expect(gm.line).to_have_text("Bo and Cy are caught. Di is out of its reach.")
    expect(gm.dialog.locator(".news")).to_have_text(["Bo is caught for 15 damage.", "Cy is caught for 3 damage."])
    expect(gm.button("Move Bo nearer")).to_be_disabled()
    gm.choose("Move Bo further", "Move Bo further", "Move Cy further")
    expect(gm.dialog.locator(".meters")).to_have_text(["2 m", "7 m", "30 m"])
    gm.choose("Done")
    expect(gm.row("Bo")).to_contain_text("11/200")
    expect(gm.row("Cy")).to_contain_text("1/200")
    gm.tap("Undo")
    expect(gm.row("Bo")).to_contain_text("0/200")
    gm.tap("Shoot")
    expect(gm.button("Frag grenade", gm.dialog)).to_contain_text("2 left")


def test_a_distance_stops_at_nothing_even_once_a_point_takes_the_scatter_away(corridor):
    gm = corridor
    gm.more("Vance", "Throw a grenade")
    typed(gm, ("Vance’s attack", "72"), ("Vance’s scatter", 2), ("Bo’s defense", "90"), ("The blast’s damage", 3))
    gm.key_in("Bo’s check against knockdown", "01")
    expect(gm.line).to_contain_text("It comes down 2 m off the mark")
    gm.choose("Move Bo nearer")
    # The second tap lands before the button is disabled.
    gm.button("Move Bo nearer").evaluate("button => { button.click(); button.click(); }")
    gm.choose("Flip to 27:")
    expect(gm.dialog.locator(".meters")).to_have_text("0 m")
    gm.choose("Move Bo further")
    expect(gm.dialog.locator(".meters")).to_have_text("1 m")


def test_a_live_grenade_is_thrown_back_and_goes_off_at_its_time(corridor):
    gm = corridor
    live = live_frag(gm)
    expect(live).to_have_text("Frag, near Bo, goes off when turn 2 ends")
    gm.select("Bo")
    gm.tap("Throw it back")
    gm.choose("Ada")
    gm.choose("Enter dice")
    for _ in range(2):
        gm.key_in(re.compile("^Bo’s"), "00")
    gm.choose("Done")
    end_turn(gm)
    expect(live).to_be_visible()
    end_turn(gm)
    expect(gm.dialog.locator(".victim .name")).to_have_text(["Ada"])
    expect(live).to_have_count(0)


def test_a_live_grenade_is_jumped_on_and_set_off_from_its_line(corridor):
    gm = corridor
    live = live_frag(gm)
    gm.more("Di", "Jump on it")
    gm.key_in(re.compile("^Di’s"), "01")
    gm.choose("Done")
    expect(live).to_contain_text("Frag, under Di,")
    gm.touch(live.get_by_role("button"))
    expect(gm.dialog.locator(".victims tbody th")).to_have_text(["Bo", "Di"])
    gm.choose("Enter dice", "Roll the rest")
    expect(gm.line).to_contain_text("The Frag goes off.")
    expect(live).to_have_count(0)


def test_in_microgravity_range_has_no_limit_and_the_fallen_spin(corridor):
    gm = corridor
    gm.tap("Menu")
    gm.choose("Table settings", "Micro", "Save")
    expect(gm.page.locator("#top")).to_contain_text("Microgravity")
    gm.tap("Shoot")
    gm.fill(Meters=900)
    expect(gm.needs().first).to_have_text("50")
    gm.fill(Meters=5)
    gm.choose("Frag grenade")
    typed(gm, ("Vance’s attack", "20"), ("Bo’s defense", "90"), ("The blast’s damage", 14))
    gm.key_in("Bo’s check against knockdown", "90")
    gm.choose("Done")
    expect(gm.row("Bo")).to_contain_text("spinning")
    gm.select("Bo")
    expect(gm.button("Re-orient")).to_be_visible()
