from playwright.sync_api import expect

MARKUP = '<img src=x onerror="alert(1)"> & {who}'


def test_a_fighter_needs_only_a_name_and_a_few_numbers(gm):
    gm.add("Ada", "Club")
    gm.add(MARKUP, Fray=45, Melee="")
    gm.tap("Attack")
    expect(gm.needs()).to_have_text(["70", "45"])
    gm.choose("Enter dice")
    gm.key_in("Ada’s attack", "98")
    expect(gm.line).to_have_text(f"Ada misses {MARKUP}.")
    expect(gm.page.locator("img[src=x]")).to_have_count(0)


def test_a_bad_field_is_named_and_nothing_changes(sample):
    sample.new_fighter()
    sample.fill(Name="Di", Durability="0")
    sample.choose("Add")
    expect(sample.dialog.get_by_role("alert")).to_have_text(
        "The “Durability” field must be a whole number from 1 to 10000, not 0."
    )
    expect(sample.dialog.get_by_label("Durability")).to_be_focused()
    expect(sample.page.locator(".fighter")).to_have_count(4)
    # Closing by mistake loses nothing either.
    sample.choose("Close")
    sample.tap("Resume")
    sample.fill(Durability=30)
    sample.choose("Add")
    expect(sample.row("Di")).to_contain_text("0/30")


def test_a_morph_ware_and_a_weapon_of_ones_own(sample):
    sample.new_fighter()
    sample.fill(Name="Di", Melee=50)
    sample.look_up("Add a weapon", "A weapon of your own…")
    sample.fill(Weapon_name="Boat hook", Damage_dice="1d10 + 1", Reach=20)
    sample.choose("Armor-piercing")
    sample.look_up("Morph", "Fury")
    sample.look_up("Add ware", "Muscle Augmentation")
    expect(sample.dialog.get_by_label("Durability")).to_have_attribute("placeholder", "50")
    sample.choose("Add")
    sample.tab("Fight")
    sample.select("Di")
    sample.tap("Attack")
    sample.choose("Ada")
    expect(sample.needs()).to_have_text(["60", "60"])
    expect(sample.dialog.locator(".damage-line")).to_have_text(
        "1d10+1d6+1 against 10 armor, halved. With +1d6 Muscle Augmentation"
    )
    sample.choose("Claws draw")
    expect(sample.dialog.locator(".damage-line")).to_contain_text("4d6 against 10 armor. With +1d6 Muscle")


def test_the_movement_follows_the_morph_until_it_is_typed_over(sample):
    sample.new_fighter()
    sample.fill(Name="Di")
    sample.look_up("Morph", "Dragonfly")
    movement = sample.dialog.get_by_label("Movement")
    expect(movement).to_have_attribute("placeholder", "Walker 2/8, Winged 8/32")
    expect(sample.dialog).to_contain_text("Movement: Walker 2/8, Winged 8/32 from Dragonfly")
    sample.fill(Movement="brisk")
    expect(sample.dialog.get_by_text("The movement “brisk” cannot be read")).to_be_visible()
    sample.fill(Movement="Rotor 8/32")
    expect(sample.dialog).not_to_contain_text("cannot be read")
    sample.choose("Add")
    sample.tab("Fight")
    sample.more("Di", "Edit the sheet")
    expect(movement).to_have_value("Rotor 8/32")


def test_a_correction_is_logged_and_can_be_undone(sample):
    sample.more("Moth", "Right now")
    sample.choose("Raise: Wounds", "Stunned")
    sample.fill(Damage=12, Stunned_through_turn=3)
    sample.choose("Edit the sheet")
    sample.fill(Name="Mothra")
    sample.choose("Save")
    expect(sample.row("Mothra")).to_contain_text("stunned · 2")
    expect(sample.ticker).to_contain_text("Damage: 0 → 12.")
    sample.tap("Undo")
    expect(sample.row("Moth")).to_contain_text("0/30")


def test_what_the_rules_forbid_is_disabled_with_its_reason(sample):
    sample.more("Enforcer", "Right now")
    sample.choose("Dazed", "Edit the sheet")
    sample.unfold("Body")
    sample.pick("Size", "Very large")
    sample.choose("Save")
    expect(sample.button("Attack")).to_be_disabled()
    expect(sample.page.get_by_role("note")).to_contain_text("Enforcer is dazed, and cannot act.")
    sample.tap("Wrong? Fix it")
    sample.choose("Dazed", "Save")
    expect(sample.button("Attack")).to_be_enabled()
    sample.select("Ada")
    sample.tap("Attack")
    sample.choose("Enforcer")
    expect(sample.button("Grapple", sample.dialog)).to_be_disabled()
    expect(sample.dialog).to_contain_text("Enforcer is two or more sizes larger than Ada, and cannot be grappled.")


def test_the_tables_switches_change_the_rules(sample):
    sample.tap("Menu")
    sample.choose("Table settings", "Static damage", "Underwater", "Save")
    sample.tap("Attack")
    expect(sample.needs()).to_have_text(["50", "30"])
    sample.choose("Enter dice")
    sample.key_in("Ada’s attack", "20")
    sample.key_in("Dock guard’s defense", "90")
    sample.key_in("Dock guard’s wound check", "01")
    expect(sample.line).to_have_text("Ada hits Dock guard for 9 damage and a wound.")
