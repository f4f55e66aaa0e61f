"""Again, a group's attack, and the end of a fight."""

import re

from playwright.sync_api import expect

from tests.browser.skirmish import GANGERS, gangers_up, open_skirmish

DOWN = {"damage": 30, "durability": 30, "conditions": ["unconscious", "prone"]}


def again(gm):
    return gm.page.locator(".again")


def attacks(gm):
    return gm.dialog.locator(".attack")


def big_button(gm):
    return gm.page.locator("#fight .action-bar .primary")


def test_again_names_the_attack_with_its_options_and_odds_and_survives_a_reload(gm, host):
    open_skirmish(gm, host)
    expect(big_button(gm)).to_have_text("Attack as Ada")
    expect(again(gm)).to_have_count(0)
    gm.tap("Attack")
    gm.choose("Ganger 2", "Touch only", "Roll", "Done")
    expect(again(gm)).to_have_count(0)
    gm.tap(*["Next"] * 9)
    gm.reload()
    gm.select("Ada")
    expect(again(gm)).to_have_text(re.compile(r"Again attack Ganger 2\s+Diamond Axe, touch.*\s+\d+%\s+hit"))
    gm.select("Berk")
    expect(again(gm)).to_have_count(0)


def test_again_works_without_initiative_but_not_after_a_charge(sample):
    sample.tap("Attack")
    sample.choose("Touch only", "Roll", "Done")
    expect(again(sample)).to_contain_text("attack Dock guard")
    sample.tap("Attack")
    sample.choose("Charge", "Roll", "Done")
    sample.tap("Undo")
    expect(again(sample)).to_contain_text("touch")
    sample.tap("Redo")
    expect(again(sample)).to_have_count(0)


def test_a_group_is_one_summary_and_one_undo(gm, host):
    gangers_up(gm, host)
    before = gm.page.locator(".fighters").text_content()
    gm.tap("Attack")
    gm.choose("Roll")
    expect(gm.line.first).to_contain_text(re.compile("five attacks (hits?|miss) Ada"))
    expect(attacks(gm).nth(2).locator(".dice")).to_be_hidden()
    gm.unfold("Ganger 3")
    expect(attacks(gm).nth(2).locator(".dice")).to_be_visible()
    gm.choose("Undo")
    assert gm.page.locator(".fighters").text_content() == before


def test_whoever_is_left_out_is_up_next(gm, host):
    gangers_up(gm, host).tap("Attack")
    gm.choose("3", under="Together with")
    expect(gm.title).to_have_text("Ganger 1, 2, 4 and 5 attack")
    gm.choose("Roll", "Next Ganger 3")
    expect(big_button(gm)).to_have_text("Attack as Ganger 3")


def test_one_of_a_group_can_attack_alone(gm, host):
    gangers_up(gm, host).tap("Attack")
    gm.choose("Nobody", "Roll")
    expect(gm.title).to_have_text("Ganger 1 attacks Ada")
    gm.choose("Next Ganger 2")
    expect(big_button(gm)).to_have_text("Attack as a group of 4")


def test_an_empty_gun_does_not_hold_up_the_group(gm, host):
    gang = {"wielding": [], "ranged": ["submachine-gun"]}
    gangers_up(gm, host, gang=gang, **{"Ganger 4": {"ranged": [{"id": "submachine-gun", "rounds": 0}]}}).tap("Shoot")
    expect(gm.title).to_have_text("Ganger 1, 2, 3 and 5 shoot")
    gm.choose("Roll", "Next Ganger 4")
    expect(big_button(gm)).to_have_text(re.compile("as Ganger 4"))


def test_a_player_defends_in_turn_across_a_reload_and_spends_a_point_on_one_attack(gm, host):
    gangers_up(gm, host, Ada={"pools": {"vigor": 2}}, team={"own_dice": True}).tap("Attack")
    gm.choose("Enter dice")
    for name in GANGERS:
        gm.key_in(f"{name}’s attack against Ada", "30" if name == "Ganger 2" else "10")
        if name == "Ganger 3":
            gm.reload()
        gm.key_in(f"Ada’s defense against {name}", "84" if name == "Ganger 2" else "40")
        if name == "Ganger 2":
            gm.key_in("Ganger 2’s damage against Ada", 6)
    expect(gm.line.first).to_contain_text("One of five attacks hits Ada, for")
    gm.unfold("Ganger 2")
    gm.touch(attacks(gm).nth(1).locator(".offer").first)
    expect(gm.line.first).to_have_text("All five attacks miss Ada.")
    gm.choose("Next")
    expect(gm.row("Ada")).to_contain_text("0/400")


def test_again_follows_a_renamed_target(gm, host):
    gangers_up(gm, host).tap("Attack")
    gm.choose("Roll", "Next")
    gm.more("Ada", "Edit the sheet")
    gm.fill(Name="<b>Ava")
    gm.choose("Save")
    gm.select("Ganger 1")
    expect(again(gm)).to_contain_text("5 attack <b>Ava")
    gm.tap("Again")
    expect(attacks(gm)).to_have_count(5)


def test_the_end_lists_the_hurt_and_offers_first_aid_and_the_next_fight(gm, host):
    bleeding = DOWN | {"damage": 32, "wounds": 2, "conditions": ["unconscious", "prone", "bleeding"]}
    open_skirmish(gm, host, gang=DOWN, Berk={"damage": 9}, Dee=bleeding)
    ending = gm.page.locator(".ending")
    expect(ending.locator("h2")).to_have_text("Team is left standing")
    expect(ending.locator("dt")).to_have_text(["Bleeding out", "Down", "Hurt"])
    expect(ending.locator("dd")).to_have_text(
        [re.compile(r"Dee \(dead in \d+ turns"), "Ganger 1, 2, 3, 4 and 5", "Berk"]
    )
    expect(gm.button("Attack")).to_have_count(0)
    gm.tap("Stabilize")
    gm.fill(**{"Medicine: Paramedic": 60})
    gm.choose("Enter dice")
    gm.key_in(gm.title.inner_text(), "20")
    gm.choose("Done")
    expect(ending.locator("dt")).to_have_text(["Down", "Hurt"])
    expect(big_button(gm)).to_have_text("First aid as Ada")
    gm.tap("Next fight")
    gm.touch(gm.dialog.locator("footer .primary"))
    expect(gm.row("Berk")).to_be_visible()
    expect(ending).to_have_count(0)


def test_a_toast_leaves_the_last_result_in_view(sample):
    sample.tap("Attack")
    sample.choose("Roll", "Done")
    sample.tap("Attack")
    sample.choose("Enter dice")
    sample.close()
    expect(sample.page.locator(".toast")).to_be_visible()
    expect(sample.ticker).to_be_in_viewport(ratio=1)


def test_single_keys_play_a_go_and_repeat_it(gm, host):
    open_skirmish(gm, host)
    for key in "arn" + "n" * 8 + "g":
        gm.page.keyboard.press(key)
        gm.settle()
    expect(gm.title).to_have_text("Ada attacks Ganger 1")
    expect(gm.page.locator("h1")).to_have_text("Turn 2")
