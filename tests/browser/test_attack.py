import re

from playwright.sync_api import expect


def charge(gm):
    """Ada charges the guard, from declaration to wound."""
    gm.tap("Attack")
    gm.choose("Charge", "Enter dice")
    gm.key_in("Ada’s attack", "45")
    gm.key_in("Dock guard’s defense", "70")
    gm.key_in("Ada’s damage", 13)
    gm.key_in("Dock guard’s wound check", "80")
    expect(gm.line).to_have_text("Ada hits Dock guard for 11 damage and a wound. Dock guard falls prone.")


def test_a_charging_sword_attack_from_declaration_to_wound(sample):
    charge(sample)
    expect(sample.dialog.get_by_text("Less 4 kinetic armor")).to_be_hidden()
    sample.unfold("How this was worked out")
    expect(sample.dialog.get_by_text("Less 4 kinetic armor (7, halved)")).to_be_visible()
    sample.choose("Done")
    expect(sample.row("Dock guard")).to_contain_text(re.compile(r"1 wound,\s+11/30 damage\s+prone"))
    sample.tap("Log")
    expect(sample.page.locator(".log-entry").first).to_contain_text("Monofilament Sword, charging")


def test_both_target_numbers_follow_the_options_and_are_itemized(sample):
    sample.tap("Attack")
    expect(sample.needs()).to_have_text(["70", "50"])
    sample.choose("Charge", "Aggressive to hit", "Melee")
    expect(sample.needs()).to_have_text(["70", "45"])
    items = ["Melee 60", "Aggressive +10", "Charging −10", "Reach +10", "Melee 45"]
    expect(sample.dialog.locator(".item")).to_have_text(items)
    expect(sample.dialog.locator(".damage-line")).to_have_text("2d10+1d6+2 against 7 armor, halved. With +1d6 Charging")
    sample.unfold("More options")
    sample.choose("Lower: Attack modifier", "Raise: Defense modifier")
    expect(sample.needs()).to_have_text(["60", "55"])


def test_the_keypad_takes_00_and_07_and_refuses_an_impossible_sum(sample):
    sample.tap("Attack")
    sample.choose("Enter dice")
    sample.key_in("Ada’s attack", "00")
    sample.key_in("Dock guard’s defense", "07")
    expect(sample.dialog.locator(".readout")).to_contain_text("Roll 2d10")
    sample.key_in("Ada’s damage", 21)
    expect(sample.dialog.get_by_role("alert")).to_have_text("2d10 can only add up to between 2 and 20, not 21")
    sample.key_in("Ada’s damage", "2")
    expect(sample.dialog.locator("output")).to_have_text(re.compile(r"2\s+\+ 2\s*= 4"))
    sample.choose("OK")
    expect(sample.line).to_have_text("Ada hits Dock guard for 4 damage.")


def test_a_miss_ends_at_once(sample):
    sample.tap("Attack")
    sample.choose("Enter dice")
    sample.key_in("Ada’s attack", "84")
    expect(sample.line).to_have_text("Ada misses Dock guard.")


def test_each_roll_can_be_typed_retyped_or_left_to_the_app(sample):
    sample.tap("Attack")
    sample.choose("Enter dice")
    sample.key_in("Ada’s attack", "54")
    expect(sample.title).to_have_text("Dock guard’s defense")
    sample.choose("Back")
    expect(sample.title).to_have_text("Ada’s attack")
    sample.page.keyboard.type("66")
    expect(sample.title).to_have_text("Dock guard’s defense")
    sample.choose("Roll this one")
    expect(sample.title).to_have_text("Ada’s damage")
    sample.choose("Roll the rest")
    expect(sample.line).to_contain_text("Ada hits Dock guard")


def test_repeating_an_attack_takes_at_most_three_taps(sample):
    sample.tap("Attack")
    # A miss, since a lucky blow would leave nobody to attack again.
    sample.choose("Enforcer", "Unarmed", "Charge", "Enter dice")
    sample.key_in("Ada’s attack", "98")
    sample.choose("Done")
    sample.select("Moth")
    sample.taps = 0
    sample.select("Ada")
    sample.tap("Attack")
    sample.choose("Roll")
    expect(sample.line).to_be_visible()
    assert sample.taps <= 3
    # The target and the weapon are remembered. The charge is not.
    expect(sample.dialog.locator("header")).to_have_text(re.compile(r"Ada attacks Enforcer\s*Unarmed\s*$"))


def test_a_double_tap_applies_an_attack_once(sample):
    sample.tap("Attack")
    roll = sample.button("Roll", sample.dialog)
    box = roll.bounding_box()
    # Two taps before the engine has answered, and one that lands on the result.
    roll.evaluate(
        """async (button, [clientX, clientY]) => {
            const tap = () => new MouseEvent("click", { bubbles: true, detail: 1, clientX, clientY });
            // Made now, so that it is stamped as a double tap however slow the machine is.
            const late = tap();
            button.dispatchEvent(tap());
            button.click();
            while (!document.querySelector(".dialog.result")) await new Promise(requestAnimationFrame);
            document.querySelector(".dialog.result .primary").dispatchEvent(late);
        }""",
        [box["x"] + 20, box["y"] + 20],
    )
    expect(sample.line).to_be_visible()
    sample.choose("Done")
    sample.tap("Log")
    expect(sample.page.locator(".log-entry", has_text="Ada attacks")).to_have_count(1)


def test_several_targets_are_rolled_apart(sample):
    sample.tap("Attack")
    sample.unfold("More options")
    sample.choose("Several targets", "Enforcer")
    expect(sample.needs()).to_have_text(["50", "50", "50", "55"])
    sample.choose("Enter dice")
    sample.key_in("Ada’s attack against Dock guard", "98")
    sample.key_in("Ada’s attack against Enforcer", "20")
    sample.key_in("Enforcer’s defense", "98")
    sample.key_in("Ada’s damage against Enforcer", 4)
    expect(sample.line).to_have_text(["Ada misses Dock guard.", "Ada hits Enforcer for 3 damage."])


def test_a_pool_point_after_the_roll_replays_the_attack(sample):
    sample.tap("Attack")
    sample.choose("Enter dice")
    sample.key_in("Ada’s attack", "86")
    sample.choose("A flip to 68 would succeed:")
    sample.key_in("Dock guard’s defense", "20")
    sample.choose("Flip to 68: a hit with two superiors")
    sample.key_in("Ada’s damage", 5)
    expect(sample.line).to_have_text("Ada hits Dock guard for 3 damage.")
    sample.choose("Done")
    sample.tap("More")
    expect(sample.dialog.locator(".facts")).to_contain_text("Vigor2/3")
    sample.choose("Close")
    sample.tap("Undo")
    expect(sample.ticker).to_contain_text("Tap a fighter")


def test_a_pool_point_before_the_roll_and_the_gms_word(sample):
    sample.tap("Attack")
    sample.unfold("More options")
    sample.choose("Add 20", under="Ada spends")
    expect(sample.needs()).to_have_text(["90", "50"])
    sample.choose("Enter dice")
    sample.key_in("Ada’s attack", "20")
    sample.key_in("Dock guard’s defense", "90")
    sample.key_in("Ada’s damage", 9)
    sample.key_in("Dock guard’s wound check", "40")
    expect(sample.line).to_contain_text("falls prone")
    sample.unfold("How this was worked out")
    sample.choose("Raise Dock guard’s wound check by 10")
    expect(sample.line).to_have_text("Ada hits Dock guard for 7 damage and a wound.")
    sample.unfold("Overrule")
    sample.choose("Call it a miss")
    expect(sample.line).to_have_text("Ada misses Dock guard.")
    expect(sample.dialog).to_contain_text("The GM rules that this fails.")
    sample.choose("Done")
    expect(sample.row("Dock guard")).to_contain_text("0/30")


def test_a_mistyped_last_roll_can_be_retyped_even_after_an_undo(sample):
    sample.tap("Attack")
    sample.choose("Charge", "Enter dice")
    sample.key_in("Ada’s attack", "82")
    sample.choose("Done")
    sample.more("Moth", "Full defense")
    sample.tap("Undo", "Ada misses Dock guard.")
    sample.choose("Back")
    sample.key_in("Ada’s attack", "28")
    sample.key_in("Dock guard’s defense", "90")
    sample.key_in("Ada’s damage", 3)
    expect(sample.line).to_have_text("Ada hits Dock guard for 1 damage.")


def test_a_bare_handed_grapple_does_not_change_the_weapon_remembered(sample):
    sample.more("Enforcer", "Grapple")
    sample.choose("Moth", "Enter dice")
    sample.key_in("Enforcer’s attack", "98")
    sample.choose("Done")
    sample.tap("Attack")
    expect(sample.dialog.locator("[aria-pressed=true]")).to_contain_text(["Moth", "Spur"])


def test_a_player_is_asked_for_their_own_rolls_only(sample):
    sample.more("Dock guard", "Right now")
    sample.choose("Surprised", "Edit the sheet", "Player", "Save")
    sample.more("Dock guard", "Harm")
    sample.fill(Damage=7)
    sample.choose("Roll")
    sample.key_in("Dock guard’s wound check", "90")
    sample.choose("Done")
    sample.more("Enforcer", "Harm")
    sample.fill(Damage=9)
    sample.choose("Roll")
    expect(sample.line).to_contain_text("Enforcer is hit for 9 damage and a wound.")
