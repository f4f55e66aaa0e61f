"""One attack, with no set-up."""

from playwright.sync_api import expect

from tests.browser.test_saving import GET_RECORDS


def saved(gm):
    return gm.page.evaluate(GET_RECORDS)


def charging_sword(gm):
    gm.touch(gm.dialog.get_by_label("Melee", exact=True))
    gm.fill(Melee=60)
    gm.choose("Sword", "Charge")


def test_a_first_visit_takes_five_taps_to_a_charging_sword_attack_and_saves_nothing(gm):
    before = saved(gm)
    gm.tap("One attack")
    charging_sword(gm)
    expect(gm.needs()).to_have_text(["50", "?"])
    gm.choose("Enter dice")
    assert gm.taps == 5
    gm.key_in("Your fighter’s attack", "45")
    gm.key_in("Your fighter’s damage", 13)
    expect(gm.line).to_have_text("Hit with one superior, unless they beat 45. 15 kinetic damage, armor-piercing.")
    gm.choose("Type their roll")
    gm.key_in("Someone’s defense", "46")
    gm.key_in("Someone’s defense: 46", 50)
    expect(gm.line).to_have_text("Your fighter misses Someone.")
    gm.choose("Done")
    gm.fill(Fray=50, Kinetic_armor=6, Durability=30)
    expect(gm.dialog.locator(".odds-line")).to_contain_text("wound")
    assert saved(gm) == before


def test_it_has_an_address_and_outlasts_a_reload(returning_gm, host):
    gm = returning_gm
    gm.visit(f"{host.url}#attack")
    charging_sword(gm)
    gm.reload()
    expect(gm.needs()).to_have_text(["50", "?"])
    gm.back()
    expect(gm.dialog).to_have_count(0)
    assert gm.page.url.endswith("#fight")
    gm.reload()
    expect(gm.dialog).to_have_count(0)


def test_it_leaves_the_open_fight_as_it_was(sample):
    before = saved(sample)
    sample.tap("Menu")
    sample.choose("One attack")
    sample.look_up("Attacker", "Ada")
    sample.look_up("Target", "Ganger")
    sample.choose("Enter dice")
    sample.close()
    sample.choose("Roll")
    expect(sample.title).to_have_text("Ada attacks Ganger")
    sample.choose("Done")
    assert saved(sample) == before
    sample.choose("Save as a fight")
    sample.shelf("Fights", "One attack")
    expect(sample.page.locator(".fighter .name")).to_have_text(["Ada", "Ganger"])


def test_a_typed_attacker_can_be_kept_as_a_character(gm):
    gm.tap("One attack")
    charging_sword(gm)
    gm.choose("Keep the attacker")
    gm.fill(Name="Berk", Durability=35)
    gm.choose("Add")
    gm.tap("Attack")
    expect(gm.needs()).to_have_text(["60", "?"])
    expect(gm.dialog.locator(".damage-line")).to_contain_text("2d10+2")
