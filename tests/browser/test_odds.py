from playwright.sync_api import expect


def test_the_attack_dialog_shows_live_odds_and_the_safer_defense(sample):
    sample.tap("Attack")
    expect(sample.dialog.locator(".odds-line")).to_have_text("hit 57% wound 51% down 24%")
    sample.choose("Charge")
    expect(sample.dialog.locator(".odds-line")).to_have_text("hit 47% wound 46% down 29%")
    expect(sample.dialog.get_by_role("group", name="Fray is safer")).to_contain_text("45 · hit 50%")


def test_one_tap_on_a_best_option_fills_the_dialog(sample):
    sample.tap("Attack")
    sample.choose("Charge", "Best options")
    first = sample.dialog.locator(".ranking li").first
    expect(first).to_contain_text("Monofilament Sword, aggressive for damage, +20 from a pool down 56%")
    expect(first).to_contain_text("hit back 9%, 1 Vigor, −10 Fray")
    sample.choose("Take them alive")
    expect(first).to_contain_text("Grapple, aggressive to hit, +20 from a pool taken alive 57%")
    sample.touch(first)
    expect(sample.title).to_have_text("Ada grapples")
    expect(sample.dialog.locator(".odds-line")).to_contain_text("hold 57%")
    sample.choose("Enter dice")
    sample.key_in("Ada’s attack", "75")
    sample.key_in("Dock guard’s defense", "90")
    sample.choose("Done")
    sample.tap("Keep hold")
    sample.choose("Best options", "Choke")
    expect(sample.dialog.locator(".odds-line")).to_contain_text("down 54%")


def test_the_odds_tab_charts_any_two_fighters_and_leaves_the_fight_alone(sample):
    page = sample.page
    sample.tap("Odds")
    expect(page.locator(".chart").first).to_contain_text("Wound Threshold 6")
    expect(page.locator(".chart").first).to_contain_text("Durability left 30")
    expect(page.get_by_role("table", name="Damage past armor").get_by_role("row", name="0 43%")).to_be_attached()
    curves = page.get_by_role("table", name="being down")
    expect(curves.get_by_role("row").nth(1)).to_have_text("124%9%")
    expect(page.locator(".odds")).to_contain_text("either fighter stands up")
    sample.tap("Aggressive for damage")
    expect(curves.get_by_role("row").nth(1)).to_contain_text("40%")
    page.get_by_role("combobox", name="Attacker").select_option(label="Enforcer")
    page.get_by_role("combobox", name="Target").select_option(label="Moth")
    expect(page.locator(".key span")).to_have_text(["Enforcer downs Moth", "Moth downs Enforcer"])
    sample.tap("Log")
    expect(page.locator(".log-entry")).to_have_count(1)


def test_a_table_can_hide_the_odds(sample):
    sample.tap("Menu")
    sample.choose("Table settings", "Show the odds", "Save")
    sample.tap("Attack")
    expect(sample.needs()).to_have_text(["70", "50"])
    expect(sample.dialog).not_to_contain_text("%")
    expect(sample.button("Best options")).to_have_count(0)
    sample.choose("Close")
    sample.tap("Odds", "Show the odds")
    expect(sample.page.locator(".chart")).to_have_count(2)


def test_absurd_dice_get_a_clear_answer_and_can_still_be_rolled(sample):
    sample.more("Ada", "Shoot")
    sample.fill(Skill=50, Damage_dice="90d10")
    expect(sample.dialog).to_contain_text("The odds are too large to work out")
    sample.choose("Roll")
    expect(sample.line).to_be_visible()
