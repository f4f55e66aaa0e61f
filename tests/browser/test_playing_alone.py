"""One character's card, at a table where the GM does not use the app."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_saving import with_fight

BERK = {
    "name": "Berk",
    "side": "Team",
    "own_dice": True,
    "melee": 60,
    "fray": 50,
    "durability": 35,
    "armor": {"kinetic": 4},
    "pools": {"vigor": 2},
    "wielding": ["monofilament-sword"],
    "ranged": ["heavy-pistol"],
    "skills": {"guns": 20},
}


@pytest.fixture
def player(returning_gm, host):
    with_fight(returning_gm, host, {"fighters": [BERK]})
    returning_gm.taps = 0
    return returning_gm


def test_the_first_screen_leads_a_player_to_their_card(gm):
    gm.tap("Play my character")
    gm.choose("Type them in")
    gm.fill(Name="Berk", Melee=60, Durability=35)
    gm.choose("Add")
    expect(gm.page.locator(".own-card")).to_contain_text("Stress")
    expect(gm.button("Attack")).to_be_enabled()


def test_an_attack_takes_three_taps_and_a_point_can_change_it(player):
    player.tap("Attack")
    player.choose("Enter dice")
    player.key_in("Berk’s attack", "45")
    player.key_in("Berk’s damage", 13)
    expect(player.line).to_have_text("Hit with one superior, unless they beat 45. 15 kinetic damage, armor-piercing.")
    player.choose("Done")
    assert player.taps == 3
    player.reload()
    player.touch(player.ticker)
    player.choose("Flip to 54:")
    expect(player.line).to_contain_text("unless they beat 54")
    player.choose("Done")
    expect(player.page.locator(".pool-point")).to_contain_text("1/2")
    player.tap("Undo")
    expect(player.page.locator(".pool-point")).to_contain_text("2/2")
    expect(player.page.locator(".fighter")).to_have_count(1)


def test_taking_a_hit_takes_four_taps(player):
    player.tap("Take a hit")
    player.touch(player.dialog.get_by_label("Damage", exact=True))
    player.fill(Damage="12 kinetic")
    player.choose("Take it")
    player.key_in("Berk’s wound check", "90")
    expect(player.line).to_have_text("Berk is hit for 8 damage and a wound. Berk falls prone.")
    player.choose("Done")
    assert player.taps == 4
    expect(player.row("Berk")).to_contain_text("8/35")


def test_a_failed_defense_leads_to_the_damage(player):
    player.tap("Defend")
    player.fill(They_rolled=40)
    player.choose("Enter dice")
    player.key_in("Berk’s defense", "12")
    expect(player.line).to_have_text("Someone hits Berk.")
    player.choose("Take the hit")
    player.fill(Damage=6)
    player.choose("Energy", "Take it", "Done")
    expect(player.row("Berk")).to_contain_text("6/35")


def test_someone_who_is_held_struggles_with_a_roll_that_is_called_out(player):
    player.tap("Grapple")
    player.choose("Enter dice")
    player.key_in("Berk’s attack", "45")
    player.choose("Done")
    expect(player.row("Berk")).to_contain_text("holds Someone")
    player.tap("Someone struggles")
    player.choose("Enter dice")
    player.key_in("Someone’s struggle", "20")
    player.choose("It is a success")
    player.key_in("Berk’s grip", "90")
    expect(player.line).to_contain_text("Someone breaks free of Berk.")


def test_the_card_counts_rounds_and_someone_stays_behind_at_the_next_fight(player):
    player.tap("Shoot")
    player.choose("Roll", "Done")
    expect(player.page.locator(".supplies")).to_contain_text("9/10")
    player.tap("Menu")
    player.choose("Next fight", "Go on")
    expect(player.page.locator(".fighter .name")).to_have_text(["Berk"])
